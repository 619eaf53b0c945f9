//! Judging an answer, and comparing the searches.

use serde_json::{Value, json};
use tilebase::Order;
use tilebase::internal::{self, Averages, words};
use tilebase::report::CheckRow;
use tilebase::search::{Algorithm, Heuristic};
use tilebase::text::Dialect;
use tilebase::verify::{self, Checked, Reading, Remedy};
use wasm_bindgen::prelude::*;

use crate::failure::{Answer, Failure, Page, answer};
use crate::options::{Options, Puzzle};
use crate::rows;

#[wasm_bindgen]
pub fn check(board: &str, text: &str, options: &str) -> Answer {
    let puzzle = Puzzle::read(board, options)?;
    let reading = reading(&puzzle.options)?;
    let checked = puzzle.ask(|solver, board| verify::check(solver, board, text, reading))?;
    answer(&report(&puzzle, text, reading, &checked))
}

/// As [`check`], but null unless the answer is wrong whatever the optimum. It never takes long.
#[wasm_bindgen]
pub fn check_if_wrong(board: &str, text: &str, options: &str) -> Answer {
    let puzzle = Puzzle::read(board, options)?;
    let reading = reading(&puzzle.options)?;
    let checked =
        puzzle.ask(|solver, board| internal::check_if_wrong(solver, board, text, reading))?;
    answer(&checked.map(|checked| report(&puzzle, text, reading, &checked)))
}

fn reading(options: &Options) -> Result<Reading, Failure> {
    let mut reading = Reading::default().with_notation(options.notation()?);
    reading.any_length = options.any_length;
    reading.reversed = options.reversed;
    Ok(reading)
}

/// The verdict, the board on which the answer went wrong, and any settings that would put it right.
fn report(puzzle: &Puzzle, text: &str, reading: Reading, checked: &Checked) -> Value {
    let board = &puzzle.board;
    let goal = puzzle.solver.goal();
    let notation = reading.notation;
    let point = &checked.turning_point;
    let path = checked.moves.as_deref().unwrap_or_default();
    let tile_of = |step| point.clone().slide(step);
    let fault = checked.first_illegal_move.or(checked.first_wasted_move);
    let wrong_step = fault.and_then(|number| path.get(number - 1).copied());
    let mut row = json!(CheckRow::new(board, goal, checked, notation, &Page));
    row["turning_point"] = json!({
        "board": rows(point),
        "wrong_tile": wrong_step.and_then(tile_of),
        "wrong_direction": wrong_step.map(|step| step.name()),
        "better_tile": checked.continuation.as_ref().and_then(|path| tile_of(*path.first()?)),
        "losses": checked.losses(),
        "correction": checked.correction(notation),
    });
    row["read_line"] = json!(checked.line);
    let mut remedy = Remedy::for_length(board, checked);
    if remedy.is_none() && checked.judgement.failed() {
        remedy = Remedy::find(board, goal, text, reading, &Dialect::default());
    }
    row["remedy"] = json!(remedy.map(|remedy| {
        json!({ "goal": remedy.goal, "notation": remedy.notation, "reversed": remedy.reversed })
    }));
    row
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
