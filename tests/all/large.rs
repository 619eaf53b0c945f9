//! Large boards: short paths, and pattern tables beyond 4x4.

use std::num::NonZeroUsize;
use std::time::Duration;

use proptest::prelude::*;
use tilebase::search::{Algorithm, Heuristic, Limits};
use tilebase::table::{Folder, TableId};
use tilebase::verify::{Reading, Verdict, check};
use tilebase::{Board, Goal, Order, Pool, Size, SolveError, Solver, Tablebase};

use crate::reference::{self, board, parse, random, replay, seeded_config, shuffled, walk};

const PATTERN_SIZES: [(usize, usize); 7] = [(2, 7), (5, 3), (8, 2), (4, 4), (3, 6), (4, 5), (5, 5)];

fn usual_goal(rows: usize, cols: usize) -> Board {
    Goal::Last.board(Size::new(rows, cols).unwrap()).unwrap()
}

fn with_tables(tables: &Tablebase, goal: &Board) -> Solver {
    TableId::for_goal(goal, false)
        .into_iter()
        .for_each(|id| drop(tables.build(id, false).unwrap()));
    Solver::new(tables, goal)
}

#[track_caller]
fn assert_reaches(solver: &Solver, start: &Board, letters: &str) {
    assert_eq!(
        replay(start.tiles(), start.size().cols(), letters).as_deref(),
        Some(solver.goal().tiles()),
        "{start}"
    );
}

/// Compares the tables for a goal with each of some blank cells against Manhattan IDA*.
fn check_tables((rows, cols): (usize, usize), blanks: impl Iterator<Item = usize>) {
    let random = &mut random(7);
    for blank in blanks {
        let mut goal = shuffled(rows * cols, random);
        let old = goal.iter().position(|&tile| tile == 0).unwrap();
        goal.swap(old, blank);
        let solver = with_tables(&Tablebase::in_memory(), &board(rows, cols, &goal));
        for moves in [0, 1, 12, 27, 34, 35, 36, 38] {
            let start = board(rows, cols, &walk(&goal, cols, moves, random));
            let first = solver.solve_counted(&start, Some(Order::default())).unwrap().path;
            let expected = reference::ida_star(start.tiles(), &goal, cols);
            assert_eq!(first.to_string(), expected, "{start} to {}", solver.goal());
            let any = solver.solve(&start).unwrap();
            assert_eq!(any.len(), first.len());
            assert_reaches(&solver, &start, &any.to_string());
        }
    }
}

#[test]
fn the_2x7_tables_agree_with_the_reference() {
    check_tables((2, 7), [13, 4].into_iter());
}

/// One blank cell for each set of mirror images.
fn check_each_class((rows, cols): (usize, usize)) {
    let is_class = |&cell: &usize| {
        let (row, col) = (cell / cols, cell % cols);
        2 * row < rows && 2 * col < cols && (rows != cols || row <= col)
    };
    check_tables((rows, cols), (0..rows * cols).filter(is_class));
}

#[test]
#[ignore = "builds over 1 GB of tables, one set at a time"]
fn the_pattern_tables_up_to_4x5_agree_with_the_reference() {
    PATTERN_SIZES.into_iter().filter(|&size| size != (5, 5)).for_each(check_each_class);
}

#[test]
#[ignore = "takes minutes"]
fn every_5x5_table_agrees_with_the_reference() {
    check_each_class((5, 5));
}

#[test]
#[ignore = "builds the 5x5 tables"]
fn a_published_5x5_length_is_proved() {
    // The 25th board of Korf and Felner (2002).
    let start = parse("3 17 9 8 24/1 11 12 14 0/5 4 22 13 16/21 15 6 7 10/20 23 2 18 19");
    let solver = with_tables(&Tablebase::in_memory(), &Goal::First.board(start.size()).unwrap());
    let path =
        solver.with_limits(Limits::default().with_timeout(Duration::MAX)).solve(&start).unwrap();
    assert_eq!(path.len(), 81);
}

#[test]
fn a_default_set_is_within_its_size_for_every_blank() {
    for (rows, cols) in PATTERN_SIZES {
        for blank in 0..rows * cols {
            let mut goal = usual_goal(rows, cols).tiles().to_vec();
            goal.swap(blank, rows * cols - 1);
            let bytes: usize = TableId::for_goal(&board(rows, cols, &goal), false)
                .iter()
                .map(|id| id.bytes())
                .sum();
            let most = if rows * cols < 25 { 200_000_000 } else { 300_000_000 };
            assert!((1..=most).contains(&bytes), "{rows}x{cols}, blank {blank}: {bytes}");
        }
    }
}

#[test]
fn pruning_and_threads_change_no_path() {
    let goal = usual_goal(4, 4);
    let tables = Tablebase::in_memory();
    with_tables(&tables, &goal);
    let [one, three] = [1, 3].map(|jobs| {
        Solver::new(&tables.clone().with_jobs(NonZeroUsize::new(jobs).unwrap()), &goal)
    });
    let mut most_work = 0;
    for (start, order) in one
        .sample(&Pool::Solvable, 60, 1)
        .unwrap()
        .iter()
        .zip(["UDLR", "RDLU", "LURD"].iter().cycle())
    {
        let order: Order = order.parse().unwrap();
        let found = one.solve_counted(start, Some(order)).unwrap();
        assert_eq!(three.solve_counted(start, Some(order)).as_ref(), Ok(&found));
        let any = one.solve_counted(start, None).unwrap();
        assert_eq!(
            (any.path.len(), three.solve_counted(start, None)),
            (found.path.len(), Ok(any.clone()))
        );
        assert_reaches(&one, start, &any.path.to_string());
        // The search for all paths refuses no run of moves, and has one thread.
        assert_eq!(one.solve_all(start, order).unwrap()[0], found.path);
        assert_reaches(&one, start, &found.path.to_string());
        most_work = most_work.max(found.counters.expanded);
    }
    assert!(most_work > 100_000, "no search was long enough to be shared out: {most_work}");
}

#[test]
fn a_board_near_the_goal_and_a_short_path_build_nothing() {
    let folder = tempfile::TempDir::new().unwrap();
    let tables = Tablebase::in_folder(Folder::new(folder.path()));
    for (rows, cols) in PATTERN_SIZES {
        let solver = Solver::new(&tables, &usual_goal(rows, cols));
        let near = board(rows, cols, &walk(solver.goal().tiles(), cols, 20, &mut random(1)));
        assert_reaches(&solver, &near, &solver.solve(&near).unwrap().to_string());
        solver.short_path(&solver.sample(&Pool::Solvable, 1, 0).unwrap()[0], 0).unwrap();
    }
    let solver = Solver::new(&tables, &usual_goal(5, 5))
        .with_limits(Limits::default().with_timeout(Duration::ZERO));
    let result = solver.solve(&solver.sample(&Pool::Solvable, 1, 0).unwrap()[0]);
    assert!(
        matches!(result, Err(SolveError::GaveUp(gave_up)) if gave_up.stronger_tables.is_some())
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_short_path_is_near_the_optimum_and_claims_no_more_than_it_proves() {
    // The first boards of Korf (1985) and of Korf and Felner (2002), and their distances.
    for (start, optimum) in [
        ("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", 57),
        ("14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13", 95),
    ] {
        let start = parse(start);
        let solver = Solver::in_memory(&Goal::First.board(start.size()).unwrap());
        let short = solver.short_path(&start, 1).unwrap();
        assert_reaches(&solver, &start, &short.path.to_string());
        assert!(
            (optimum..=optimum + 4).contains(&short.path.len())
                && (short.lower_bound as usize) < optimum
                && !short.is_optimal(),
            "{short:?}"
        );
    }
    let solver = Solver::in_memory(&usual_goal(7, 9));
    let near = board(7, 9, &walk(solver.goal().tiles(), 9, 18, &mut random(3)));
    let short = solver.short_path(&near, 1).unwrap();
    assert!(
        short.is_optimal()
            && short.path
                == solver
                    .search(&near, Algorithm::IdaStar(Heuristic::Manhattan), Order::default())
                    .unwrap()
                    .path
    );
}

#[test]
fn an_answer_longer_than_our_own_is_suboptimal() {
    let solver = Solver::in_memory(&usual_goal(5, 5))
        .with_limits(Limits::default().with_timeout(Duration::ZERO));
    let start = &solver.sample(&Pool::Solvable, 1, 2).unwrap()[0];
    let placed = solver.short_path(start, 0).unwrap().path.to_string();
    let judgement = check(&solver, start, &placed, Reading::default()).unwrap().judgement;
    assert_eq!((judgement.verdict, judgement.optimal_length), (Verdict::Suboptimal, None));
    assert!(judgement.best_length < judgement.length);
}

#[test]
fn a_wrong_answer_does_not_wait_for_a_proof() {
    // With no limit on its time, a search would not end.
    let limits = Limits::default().with_timeout(Duration::MAX);
    let solver = Solver::in_memory(&usual_goal(6, 6)).with_limits(limits);
    let start = &solver.sample(&Pool::Solvable, 1, 2).unwrap()[0];
    for (answer, verdict) in [
        ("UUUUUU", Verdict::IllegalMove),
        ("", Verdict::WrongEnd),
        ("length: 3", Verdict::TooShort),
        ("unsolvable", Verdict::FalseUnsolvable),
        ("What a board!", Verdict::Unreadable),
    ] {
        let judgement = check(&solver, start, answer, Reading::default()).unwrap().judgement;
        assert_eq!((judgement.verdict, judgement.optimal_length), (verdict, None));
    }
    // Near the goal, it still gets every detail.
    let near = board(6, 6, &walk(solver.goal().tiles(), 6, 5, &mut random(1)));
    let checked = check(&solver, &near, "", Reading::default()).unwrap();
    assert_eq!(checked.continuation.map(|path| path.len()), Some(5));
}

#[test]
#[ignore = "takes a minute"]
fn the_beam_solves_every_kind_of_shape() {
    for (rows, cols, goal) in [
        (2, 20, Goal::Last),
        (128, 2, Goal::First),
        (3, 14, Goal::Snail),
        (9, 9, Goal::Snail),
        (16, 16, Goal::Last),
    ] {
        let solver = Solver::in_memory(&goal.board(Size::new(rows, cols).unwrap()).unwrap());
        let start = &solver.sample(&Pool::Solvable, 1, 0).unwrap()[0];
        let [placed, searched] =
            [0, 1].map(|effort| solver.short_path(start, effort).unwrap().path);
        assert_reaches(&solver, start, &searched.to_string());
        // On the longest and thinnest boards the beam gains nothing, and the placed path is kept.
        assert!(
            searched.len() < placed.len() || (rows == 128 && searched == placed),
            "{rows}x{cols}: {} against {}",
            searched.len(),
            placed.len()
        );
    }
}

proptest! {
    #![proptest_config(seeded_config(400))]

    #[test]
    fn placing_solves_any_board_for_any_goal(
        (rows, cols) in prop_oneof![(2..=7usize, 2..=7usize), (2..=16usize, 2..=16usize), (2..=2usize, 7..=128usize)],
        seed in any::<u64>(),
        is_near in any::<bool>(),
    ) {
        prop_assume!(rows * cols > 12);
        let random = &mut random(seed);
        let solver = Solver::in_memory(&board(rows, cols, &shuffled(rows * cols, random)));
        let near = board(rows, cols, &walk(solver.goal().tiles(), cols, 30, random));
        let start = if is_near { near } else { solver.sample(&Pool::Solvable, 1, seed).unwrap().remove(0) };
        let short = solver.short_path(&start, 0).unwrap();
        assert_reaches(&solver, &start, &short.path.to_string());
        let manhattan = reference::manhattan(start.tiles(), solver.goal().tiles(), cols);
        let known = if is_near { short.path.len().min(30) } else { short.path.len() };
        prop_assert!(manhattan <= short.lower_bound && short.lower_bound as usize <= known);
    }
}
