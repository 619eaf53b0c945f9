//! The calls that a game needs.

use tilebase::report::{Hints, Solution};
use tilebase::{Board, Pool, Solver};
use wasm_bindgen::prelude::*;

use crate::failure::{Answer, Failure, answer};
use crate::options::{Options, Puzzle};
use crate::{parse_puzzle, rows};

/// A shuffle draws at most so many boards for each cell, until one has its blank at home.
const DRAWS_PER_CELL: u64 = 100;

#[wasm_bindgen]
pub fn solvable(board: &str, options: &str) -> Result<bool, Failure> {
    let puzzle = Puzzle::read(board, options)?;
    Ok(puzzle.board.can_reach(puzzle.solver.goal()))
}

#[wasm_bindgen]
pub fn distance(board: &str, options: &str) -> Result<u32, Failure> {
    Puzzle::read(board, options)?.ask(Solver::distance)
}

#[wasm_bindgen]
pub fn solve(board: &str, options: &str) -> Answer {
    let puzzle = Puzzle::read(board, options)?;
    let options = &puzzle.options;
    let notation = options.notation()?;
    let method = options.method()?;
    let solved = puzzle.ask(|solver, board| solver.solve_by(board, &method))?;
    answer(&Solution::new(&puzzle.board, puzzle.solver.goal(), &solved, notation))
}

#[wasm_bindgen]
pub fn hints(board: &str, options: &str) -> Answer {
    let puzzle = Puzzle::read(board, options)?;
    let options = &puzzle.options;
    let notation = options.notation()?;
    let method = options.method()?;
    let mut hints = puzzle.ask(|solver, board| Hints::find(solver, board, method, notation))?;
    // The one move of a short path is the best that is known. `optimal` says whether that is proved.
    for hint in hints.moves.iter_mut() {
        hint.best |= options.any_length;
    }
    answer(&hints)
}

#[wasm_bindgen]
pub fn apply(board: &str, moves: &str, options: &str) -> Answer {
    let options = Options::read(options)?;
    let (board, _) = parse_puzzle(board, options.size)?;
    answer(&rows(&options.notation()?.apply(&board, moves)?))
}

#[wasm_bindgen]
pub fn shuffle(options: &str) -> Answer {
    let options = Options::read(options)?;
    let solver = options.solver()?;
    let depths = options.depths();
    let goal = solver.goal();
    if options.blank_home
        && let Some(depths) = &depths
        && !depths.clone().any(|depth| depth % 2 == 0 && depth != 2)
    {
        return Err(Failure::of_input("with the blank at home, the depth must be even, and not 2"));
    }
    // A shuffle that leaves the board solved is none, unless it must.
    let is_fit = |board: &Board| {
        (board != goal || depths == Some(0..=0))
            && (!options.blank_home || board.blank() == goal.blank())
    };
    let (pool, count) =
        depths.clone().map_or((Pool::Solvable, 2), |depths| (Pool::Depths(depths), 1));
    for draw in 0..DRAWS_PER_CELL * goal.size().cells() as u64 {
        // Later draws change the seed's highest bits, so that seeds 1 and 2 do not share a board.
        let drawn = solver.sample(&pool, count, options.seed ^ draw.reverse_bits())?;
        if let Some(board) = drawn.into_iter().find(is_fit) {
            return answer(&rows(&board));
        }
    }
    Err(Failure::of_input("no such board was found; allow other depths"))
}
