//! The 3x3 library calls, on one thread.

use std::hint::black_box;

use slidy::solver::solver::Solver as _;
use slidy::solver::{Solver3x3Mtm, Solver3x3Stm};
use tilebase::{Board, Metric, Pool, Solver};

use crate::timing::{Target, race, row};
use crate::{baselines, peer};

const BOARDS: usize = 100_000;
/// A* is too slow for all of them.
const SEARCHED: usize = 500;

const ROUNDS: usize = 15;

fn new_solvers(goal: &Board) -> Vec<Solver> {
    let solvers: Vec<_> = (0..ROUNDS).map(|_| Solver::in_memory(goal)).collect();
    assert!(solvers.iter().all(|solver| solver.distance(goal) == Ok(0)));
    solvers
}

pub fn run() {
    let goal: Board = "123456780".parse().unwrap();
    let [ours, slidy, hashed] = race(
        15,
        [
            &mut || assert_eq!(Solver::in_memory(&goal).distance(&goal), Ok(0)),
            &mut || drop(black_box(Solver3x3Stm::default())),
            &mut || assert_eq!(baselines::hash_map_bfs().len(), 181_440),
        ],
    );
    row("3x3 build, in memory", ours, "slidy", slidy, Target::Faster(30.0));
    row("", ours, "hash-map BFS", hashed, Target::None);

    let (solver, peer_solver, map) =
        (Solver::in_memory(&goal), Solver3x3Stm::default(), baselines::hash_map_bfs());
    let boards = solver.sample(&Pool::Solvable, BOARDS, 1).unwrap();
    let puzzles: Vec<_> =
        boards.iter().map(|board| peer::puzzle(board.tiles().iter().copied())).collect();
    let packed: Vec<_> = boards.iter().map(|board| baselines::pack(board.tiles())).collect();
    for ((board, path), key) in boards.iter().zip(solver.solve_batch(&boards)).zip(&packed) {
        let (mut end, path) = (board.clone(), path.unwrap());
        assert!(
            path.iter().all(|&step| end.slide(step).is_some())
                && end == goal
                && path.len() == usize::from(map[key])
        );
    }

    // Every timed pass must also add up to the right number of moves.
    let total =
        |count: usize| packed[..count].iter().map(|key| usize::from(map[key])).sum::<usize>();
    let (all, some) = (total(BOARDS), total(SEARCHED));
    let moves_in_loop = |solver: &Solver| -> usize {
        boards.iter().map(|board| black_box(solver.solve(board).unwrap()).len()).sum()
    };
    let moves_in_batch = |solver: &Solver| {
        let mut moves = 0;
        solver.solve_each(
            &boards,
            |board| board,
            |_, path| moves += black_box(path.unwrap()).len(),
        );
        moves
    };
    // A new solver has yet to pack its paths. Its table is built, as slidy's is.
    let mut for_loops = new_solvers(&goal);
    let mut for_batches = new_solvers(&goal);
    let times = race(
        ROUNDS,
        [
            &mut || assert_eq!(moves_in_loop(&for_loops.pop().unwrap()), all),
            &mut || assert_eq!(moves_in_batch(&for_batches.pop().unwrap()), all),
            &mut || assert_eq!(moves_in_loop(&solver), all),
            &mut || {
                assert_eq!(
                    boards
                        .iter()
                        .map(|board| solver.distance(board).unwrap() as usize)
                        .sum::<usize>(),
                    all
                )
            },
            &mut || {
                assert_eq!(
                    puzzles
                        .iter()
                        .map(|puzzle| peer_solver.solve(puzzle).unwrap().len_stm::<usize>())
                        .sum::<usize>(),
                    all
                )
            },
            &mut || assert_eq!(total(black_box(BOARDS)), all),
            &mut || {
                assert_eq!(
                    packed[..SEARCHED]
                        .iter()
                        .map(|&key| baselines::a_star(key) as usize)
                        .sum::<usize>(),
                    some
                )
            },
        ],
    );
    let [path, batch, packed_path, distance, slidy, hashed, searched] =
        times.map(|time| time / BOARDS as f64);
    row("A path in a loop, packing included", path, "slidy", slidy, Target::Faster(45.0));
    row("", path, "pathfinding's A*", searched * (BOARDS / SEARCHED) as f64, Target::None);
    row("A path in a batch, packing included", batch, "slidy", slidy, Target::Faster(45.0));
    row("A path once they are packed", packed_path, "slidy", slidy, Target::Faster(45.0));
    row("One distance", distance, "`HashMap` lookup", hashed, Target::None);
}

pub fn multi_tile() {
    let goal: Board = "123456780".parse().unwrap();
    let new = || Solver::in_memory(&goal).with_metric(Metric::Multi).unwrap();
    let [ours, slidy] = race(
        9,
        [&mut || assert_eq!(new().distance(&goal), Ok(0)), &mut || {
            drop(black_box(Solver3x3Mtm::default()))
        }],
    );
    row("3x3 build, multi-tile", ours, "slidy", slidy, Target::Faster(20.0));

    let (solver, peer_solver) = (new(), Solver3x3Mtm::default());
    let boards = solver.sample(&Pool::Solvable, BOARDS, 1).unwrap();
    let puzzles: Vec<_> =
        boards.iter().map(|board| peer::puzzle(board.tiles().iter().copied())).collect();
    let ours = || boards.iter().map(|board| solver.solve(board).unwrap());
    let theirs = || puzzles.iter().map(|puzzle| peer_solver.solve(puzzle).unwrap());
    assert!(
        ours()
            .map(|path| Metric::Multi.length(&path))
            .eq(theirs().map(|path| path.len_mtm::<usize>()))
    );
    let times = race(
        9,
        [&mut || ours().for_each(|path| drop(black_box(path))), &mut || {
            theirs().for_each(|path| drop(black_box(path)))
        }],
    );
    let [ours, slidy] = times.map(|time| time / BOARDS as f64);
    row("One optimal path, multi-tile", ours, "slidy", slidy, Target::Faster(10.0));
}
