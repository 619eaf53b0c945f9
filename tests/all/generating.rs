//! Drawing and listing boards.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use tilebase::{Board, GenerateError, Goal, Pool, Size, Solver};

use crate::reference::{self, parse};

fn listed(solver: &Solver, pool: &Pool) -> HashSet<Board> {
    let mut boards = HashSet::new();
    let flow = solver.for_each_board(pool, |board| {
        if boards.insert(board) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(flow, Ok(ControlFlow::Continue(())), "a board came twice");
    boards
}

#[test]
fn pools_hold_exactly_the_right_boards() {
    for goal in ["3 1 4 7/2 6 0 5", "2 0/4 5/1 3", "283164705"].map(parse) {
        let (solver, truth) =
            (Solver::in_memory(&goal), reference::distances(goal.tiles(), goal.size().cols()));
        let depth = |board: &Board| truth.get(board.tiles()).copied();
        let within = listed(&solver, &Pool::Depths(7..=9));
        assert_eq!(within.len(), truth.values().filter(|depth| (7..=9).contains(*depth)).count());
        assert!(within.iter().all(|board| matches!(depth(board), Some(7..=9))));
        assert_eq!(
            HashSet::from_iter(solver.sample(&Pool::Depths(7..=9), within.len(), 1).unwrap()),
            within
        );
        for (pool, is_solvable) in [(Pool::Solvable, true), (Pool::Unsolvable, false)] {
            let (all, sample) = (listed(&solver, &pool), solver.sample(&pool, 300, 1).unwrap());
            assert_eq!(
                (all.len(), HashSet::<&Board>::from_iter(&sample).len()),
                (truth.len(), 300)
            );
            assert!(all.iter().chain(&sample).all(|board| depth(board).is_some() == is_solvable));
        }
    }
}

#[test]
fn a_halved_table_lists_the_right_boards() {
    let goal = parse("4 9 1 7 3/2 0 8 5 6");
    for board in Solver::in_memory(&goal).sample(&Pool::Depths(13..=13), 50, 0).unwrap() {
        assert_eq!(reference::ida_star(board.tiles(), goal.tiles(), 5).len(), 13);
    }
}

#[test]
fn draws_are_uniform() {
    let solver = Solver::in_memory(&parse("1 2/3 0"));
    for (pool, boards) in [(Pool::Solvable, 12), (Pool::Unsolvable, 12), (Pool::Depths(4..=6), 5)] {
        let mut counts = HashMap::<Board, u32>::new();
        (0..1000 * boards).for_each(|seed| {
            *counts.entry(solver.sample(&pool, 1, seed).unwrap().remove(0)).or_default() += 1
        });
        // Four standard deviations.
        assert!(
            counts.len() as u64 == boards
                && counts.values().all(|count| count.abs_diff(1000) < 125),
            "{counts:?}"
        );
    }
}

#[test]
fn a_seed_gives_the_same_boards_everywhere() {
    let solver = Solver::in_memory(&parse("123456780"));
    let drawn = |solver: &Solver, pool| {
        solver
            .sample(&pool, 2, 7)
            .unwrap()
            .iter()
            .map(Board::to_string)
            .collect::<Vec<_>>()
            .join(", ")
    };
    assert_eq!(drawn(&solver, Pool::Depths(20..=20)), "2 8 4/6 0 7/1 5 3, 6 4 2/8 5 3/1 7 0");
    assert_eq!(drawn(&solver, Pool::Solvable), "3 7 8/2 5 6/4 1 0, 6 7 2/5 4 3/8 1 0");
}

#[test]
fn impossible_requests_say_what_there_is() {
    let solver = Solver::in_memory(&parse("123456780"));
    assert_eq!(
        solver.sample(&Pool::Depths(31..=40), 3, 0),
        Err(GenerateError::TooFew { wanted: 3, available: 2 })
    );
    assert_eq!(
        solver.sample(&Pool::Depths(32..=32), 1, 0),
        Err(GenerateError::TooDeep { max_depth: 31 })
    );
    let size = Size::new(5, 5).unwrap();
    let large = Solver::in_memory(&Goal::Last.board(size).unwrap());
    assert_eq!(large.stats().err(), Some(GenerateError::NoFullTable(size)));
    assert!(matches!(
        large.sample(&Pool::Solvable, usize::MAX, 0),
        Err(GenerateError::TooMany { .. })
    ));
    assert!(
        large
            .sample(&Pool::Solvable, 50, 0)
            .unwrap()
            .iter()
            .all(|board| board.can_reach(large.goal()))
    );
}
