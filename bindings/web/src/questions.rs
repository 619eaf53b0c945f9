//! The calls of the module.

use serde_json::json;
use tilebase::report::{Averages, CheckRow, Hints, Solution, words};
use tilebase::search::{Algorithm, Heuristic};
use tilebase::verify::{self, Reading};
use tilebase::{Order, Pool, Solver};
use wasm_bindgen::prelude::*;

use crate::failure::{Answer, Failure, Page, answer};
use crate::options::{Options, Puzzle};
use crate::rows;

#[wasm_bindgen]
pub fn distance(board: &str, options: &str) -> Result<u32, Failure> {
    Puzzle::read(board, options)?.ask(Solver::distance)
}

#[wasm_bindgen]
pub fn solve(board: &str, options: &str) -> Answer {
    let (puzzle, options) = (Puzzle::read(board, options)?, Options::read(options)?);
    let notation = options.notation()?;
    let method = options.method()?;
    let solved = puzzle.ask(|solver, board| solver.solve_by(board, &method))?;
    answer(&Solution::new(&puzzle.board, puzzle.solver.goal(), &solved, notation))
}

#[wasm_bindgen]
pub fn hints(board: &str, options: &str) -> Answer {
    let (puzzle, options) = (Puzzle::read(board, options)?, Options::read(options)?);
    let notation = options.notation()?;
    let method = options.method()?;
    answer(&puzzle.ask(|solver, board| Hints::find(solver, board, method, notation))?)
}

#[wasm_bindgen]
pub fn shuffle(options: &str) -> Answer {
    let options = Options::read(options)?;
    let solver = options.solver()?;
    let drawn = match options.depth {
        Some(depth) => solver.sample(&Pool::Depths(depth..=depth), 1, options.seed)?,
        None => solver.sample(&Pool::Solvable, 2, options.seed)?,
    };
    // A shuffle that leaves the board solved is none.
    let board = drawn.iter().find(|&board| board != solver.goal()).unwrap_or(solver.goal());
    answer(&rows(board))
}

/// The verdict, and the board on which the answer went wrong.
#[wasm_bindgen]
pub fn check(board: &str, text: &str, options: &str) -> Answer {
    let (puzzle, options) = (Puzzle::read(board, options)?, Options::read(options)?);
    let notation = options.notation()?;
    let reading = Reading::default().with_notation(notation).with_any_length(options.any_length);
    let checked = puzzle.ask(|solver, board| verify::check(solver, board, text, reading))?;
    let (point, path) = (&checked.turning_point, checked.moves.as_deref().unwrap_or_default());
    let tile_of = |step| point.clone().slide(step);
    let fault = checked.first_illegal_move.or(checked.first_wasted_move);
    let wrong_step = fault.and_then(|number| path.get(number - 1).copied());
    let mut row =
        json!(CheckRow::new(&puzzle.board, puzzle.solver.goal(), &checked, notation, &Page));
    row["turning_point"] = json!({
        "board": rows(point),
        "wrong_tile": wrong_step.and_then(tile_of),
        "wrong_direction": wrong_step.map(|step| step.name()),
        "better_tile": checked.continuation.as_ref().and_then(|path| tile_of(*path.first()?)),
        "losses": checked.losses(),
        "correction": checked.correction(notation),
    });
    answer(&row)
}

#[wasm_bindgen]
pub fn compare(board: &str, options: &str) -> Answer {
    let puzzle = Puzzle::read(board, options)?;
    let algorithms = [Algorithm::AStar(Heuristic::Manhattan), Algorithm::Bfs, Algorithm::Dfs];
    let mut averages = Averages::new(&algorithms);
    averages
        .add(&puzzle.ask(|solver, board| solver.compare(board, &algorithms, Order::default()))?);
    answer(&averages.rows())
}

/// `1.2 ms`
#[wasm_bindgen]
pub fn duration(seconds: f64) -> String {
    words::duration(seconds).replace("us", "µs")
}
