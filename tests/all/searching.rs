//! The classic searches and their heuristics.

use std::collections::HashSet;
use std::time::Duration;

use tilebase::search::{Algorithm, Heuristic, Limit, Limits};
use tilebase::{Goal, Order, Pool, Size, SolveError, Solver};

use crate::reference::{self, board, parse, random, replay, shuffled, step, walk};

#[test]
fn every_search_agrees_with_the_table() {
    let random = &mut random(5);
    for (rows, cols, order) in
        [(3, 3, "UDLR"), (3, 3, "RDLU"), (2, 2, "LURD"), (2, 4, "DLRU"), (3, 2, "UDLR")]
    {
        let goal = shuffled(rows * cols, random);
        let (solver, order) =
            (Solver::in_memory(&board(rows, cols, &goal)), order.parse().unwrap());
        for moves in [0, 1, 2, 9, 14, 23] {
            let start = board(rows, cols, &walk(&goal, cols, moves, random));
            let first = solver.solve_counted(&start, Some(order)).unwrap().path;
            for algorithm in Algorithm::all() {
                let path = solver.search(&start, algorithm, order).unwrap().path;
                assert_eq!(replay(start.tiles(), cols, &path.to_string()), Some(goal.clone()));
                match algorithm {
                    Algorithm::Dfs => {
                        let letters = path.to_string();
                        let visit = |tiles: &mut Vec<u8>, letter| {
                            *tiles = step(tiles, cols, letter)?;
                            Some(tiles.clone())
                        };
                        let boards: HashSet<_> =
                            letters.chars().scan(start.tiles().to_vec(), visit).collect();
                        assert!(
                            boards.len() == path.len() && !boards.contains(start.tiles()),
                            "DFS met a board twice"
                        );
                    }
                    Algorithm::Greedy(_) => assert_eq!(path.len() % 2, first.len() % 2),
                    Algorithm::AStar(_) => assert_eq!(path.len(), first.len()),
                    _ => assert_eq!(path, first, "{algorithm:?} on {start}"),
                }
            }
        }
    }
}

#[test]
fn counters_follow_the_documented_rules() {
    let (solver, start) = (Solver::in_memory(&parse("012345678")), parse("125340678"));
    let counters = |algorithm| {
        let counters = solver.search(&start, algorithm, Order::default()).unwrap().counters;
        (counters.expanded, counters.generated, counters.max_frontier, counters.max_depth)
    };
    assert_eq!(counters(Algorithm::Bfs), (10, 30, 12, 4));
    assert_eq!(counters(Algorithm::Dfs), (181_437, 483_832, 42_913, 66_125));
    // The estimate is exact here, so only the three boards of the path are expanded.
    assert_eq!(counters(Algorithm::AStar(Heuristic::Manhattan)), (3, 8, 4, 3));
    assert_eq!(counters(Algorithm::IdaStar(Heuristic::Manhattan)).0, 3);
}

#[test]
fn the_heuristics_are_admissible_and_consistent_on_every_3x3_board() {
    for goal in ["123456780", "102345678", "123804765"].map(parse) {
        for (tiles, distance) in reference::distances(goal.tiles(), 3) {
            let estimates = |tiles: &[u8]| {
                Heuristic::USUAL
                    .map(|heuristic| heuristic.estimate(&board(3, 3, tiles), &goal).unwrap())
            };
            let here @ [misplaced, manhattan, conflict] = estimates(&tiles);
            assert_eq!(
                misplaced as usize,
                tiles.iter().zip(goal.tiles()).filter(|&(a, b)| *a != 0 && a != b).count()
            );
            assert_eq!(manhattan, reference::manhattan(&tiles, goal.tiles(), 3));
            assert!(manhattan <= conflict && conflict <= distance, "{tiles:?}");
            for next in "DR".chars().filter_map(|letter| reference::step(&tiles, 3, letter)) {
                assert!(here.iter().zip(estimates(&next)).all(|(a, b)| a.abs_diff(b) <= 1));
            }
        }
    }
    // Three reversed pairs, but only two tiles need leave the row.
    assert_eq!(
        Heuristic::LinearConflict.estimate(&parse("321456780"), &parse("123456780")),
        Some(8)
    );
}

#[test]
fn every_search_stops_at_its_limits() {
    let goal = Goal::Last.board(Size::new(12, 12).unwrap()).unwrap();
    let start = Solver::in_memory(&goal).sample(&Pool::Solvable, 1, 0).unwrap().remove(0);
    let limit_met = |algorithm, limits| match Solver::in_memory(&goal).with_limits(limits).search(
        &start,
        algorithm,
        Order::default(),
    ) {
        Err(SolveError::GaveUp(gave_up)) => (gave_up.limit, gave_up.counters.memory),
        other => panic!("{algorithm:?} gave {other:?}"),
    };
    for algorithm in Algorithm::all() {
        assert_eq!(
            limit_met(algorithm, Limits::default().with_timeout(Duration::from_millis(5))).0,
            Limit::Time
        );
        if algorithm.stores_boards() {
            let (limit, memory) = limit_met(algorithm, Limits::default().with_memory(500_000));
            assert!(limit == Limit::Memory && memory <= 500_000);
        }
    }
}

#[test]
fn a_comparison_has_a_trial_for_each_method() {
    let solver = Solver::in_memory(&parse("123456780"));
    let comparison = solver
        .compare(&parse("123405678"), &[Algorithm::Dfs, Algorithm::Bfs], Order::default())
        .unwrap();
    let lengths: Vec<_> = comparison.trials.iter().map(|trial| trial.length.unwrap()).collect();
    assert!(matches!(lengths[..], [14, (15..), 14]) && comparison.optimal_length == Some(14));
    assert_eq!(
        solver.search(&parse("123456870"), Algorithm::Bfs, Order::default()),
        Err(SolveError::Unsolvable)
    );
}

#[test]
fn a_weight_bounds_the_excess_and_saves_work() {
    let solver = Solver::in_memory(&"123456780".parse().unwrap());
    let boards = solver.sample(&tilebase::Pool::Solvable, 40, 1).unwrap();
    let manhattan = tilebase::search::Heuristic::Manhattan;
    let totals = |algorithm: Algorithm| {
        boards.iter().fold((0, 0), |(moves, work), start| {
            let found = solver.search(start, algorithm, Default::default()).unwrap();
            assert_eq!(
                replay(start.tiles(), 3, &found.path.to_string()).as_deref(),
                Some(solver.goal().tiles())
            );
            let most = algorithm
                .weight()
                .map(|weight| weight.get() * f64::from(solver.distance(start).unwrap()));
            assert!(
                most.is_none_or(|most| found.path.len() as f64 <= most),
                "{algorithm:?} on {start}"
            );
            (moves + found.path.len(), work + found.counters.expanded)
        })
    };
    for plain in [Algorithm::AStar(manhattan), Algorithm::IdaStar(manhattan)] {
        let ((shortest, most_work), (longer, less_work)) =
            (totals(plain), totals(plain.weighted("2".parse().unwrap())));
        assert!(shortest < longer && less_work < most_work, "{plain:?}");
    }
    assert!(totals(Algorithm::Greedy(manhattan)).1 < totals(Algorithm::AStar(manhattan)).1);
}
