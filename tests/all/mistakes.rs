//! The default sample against each textbook mistake, planted in an A* of this file's own.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use tilebase::verify::{Mistake, Options, Plan, verify};
use tilebase::{Board, Goal, Size, Solver};

use crate::reference::{Tiles, manhattan, step};

#[derive(Clone, Copy, Debug)]
enum Ties {
    First,
    Last,
    LeastEstimate,
    Tiles,
}

fn estimate(tiles: &[u8], goal: &[u8], mistake: Mistake) -> usize {
    let home = |cell: usize| goal.iter().position(|&tile| tile == tiles[cell]).unwrap();
    let (valid, cells) =
        (manhattan(tiles, goal, 3) as usize, || (0..9usize).filter(|&cell| tiles[cell] != 0));
    let in_conflict = |a: usize, b: usize| {
        let share = |line: fn(usize) -> usize| {
            [b, home(a), home(b)].iter().all(|&cell| line(cell) == line(a))
        };
        (a < b) != (home(a) < home(b)) && (share(|cell| cell / 3) || share(|cell| cell % 3))
    };
    match mistake {
        Mistake::CountsBlank => (0..9usize)
            .map(|cell| (cell / 3).abs_diff(home(cell) / 3) + (cell % 3).abs_diff(home(cell) % 3))
            .sum(),
        Mistake::ConflictsTwice => {
            valid + 2 * cells().flat_map(|a| cells().filter(move |&b| in_conflict(a, b))).count()
        }
        Mistake::AddsMisplaced => valid + cells().filter(|&cell| home(cell) != cell).count(),
        Mistake::Squared => cells()
            .map(|cell| {
                (cell / 3).abs_diff(home(cell) / 3).pow(2)
                    + (cell % 3).abs_diff(home(cell) % 3).pow(2)
            })
            .sum(),
        _ => valid,
    }
}

fn a_star(
    start: &[u8],
    goal: &[u8],
    (mistake, ties, order, reopens): (Mistake, Ties, &str, bool),
) -> String {
    let mut paths = HashMap::<Tiles, String>::from([(start.to_vec(), String::new())]);
    let (mut open, mut closed, mut turn) =
        (BinaryHeap::from([Reverse((0, 0, start.to_vec()))]), HashSet::new(), 0);
    while let Some(Reverse((_, _, tiles))) = open.pop().filter(|first| first.0.2 != goal) {
        if !closed.insert(tiles.clone()) {
            continue;
        }
        for (letter, next) in
            order.chars().filter_map(|letter| Some((letter, step(&tiles, 3, letter)?)))
        {
            let path = format!("{}{letter}", paths[&tiles]);
            let may_improve = mistake != Mistake::FirstPath && (reopens || !closed.contains(&next));
            if paths.get(&next).is_none_or(|known| may_improve && path.len() < known.len()) {
                let left = estimate(&next, goal, mistake);
                turn += 1;
                let rank = [turn, -turn, left as i64, 0][ties as usize];
                closed.remove(&next);
                open.push(Reverse((path.len() + left, rank, next.clone())));
                paths.insert(next, path);
            }
        }
    }
    paths.remove(goal).unwrap()
}

#[test]
#[ignore = "slow"]
fn each_mistake_is_caught_under_each_order_and_mostly_named() {
    let (mut runs, mut named) = (0, 0);
    let plan = Plan::Sample {
        count: Plan::DEFAULT_COUNT,
        depths: Some(0..=20),
        unsolvable: false,
        seed: 1,
    };
    let orders = [
        (Ties::First, "UDLR", true),
        (Ties::Last, "LURD", false),
        (Ties::LeastEstimate, "RDLU", true),
        (Ties::Tiles, "DLRU", true),
    ];
    for mistake in [
        Mistake::CountsBlank,
        Mistake::ConflictsTwice,
        Mistake::AddsMisplaced,
        Mistake::Squared,
        Mistake::FirstPath,
    ] {
        for (index, (ties, order, reopens)) in orders.into_iter().enumerate() {
            // With the oldest first, the first path to a board is a shortest one.
            if mistake == Mistake::FirstPath && matches!(ties, Ties::First) {
                continue;
            }
            let solver =
                Solver::in_memory(&Goal::USUAL[index % 2].board(Size::EIGHT_PUZZLE).unwrap());
            // Reopening boards hides a counted blank.
            let can_fail_anyway = mistake != Mistake::CountsBlank;
            let variant = (mistake, ties, order, reopens && can_fail_anyway);
            let faulty = |board: &Board| a_star(board.tiles(), solver.goal().tiles(), variant);
            let report =
                verify(&solver, &faulty, &Options::default().with_plan(plan.clone()), &|_, _| ())
                    .unwrap();
            let diagnosed = report.diagnosis.as_ref().and_then(|diagnosis| diagnosis.mistake);
            assert!(
                !report.passed() && diagnosed.is_none_or(|found| found == mistake),
                "{variant:?}: {} failed, {diagnosed:?}",
                report.totals.failed
            );
            (runs, named) = (runs + 1, named + usize::from(diagnosed.is_some()));
        }
    }
    assert!(4 * named >= 3 * runs, "{named} of {runs}");
}
