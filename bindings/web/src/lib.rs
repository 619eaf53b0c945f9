//! The library as WebAssembly. Options come in as JSON and results go out as JSON; `module/` gives
//! both their types.

mod failure;
mod game;
mod history;
mod host;
mod options;
mod questions;
mod tracing;

use tilebase::Board;

fn rows(board: &Board) -> Vec<&[u8]> {
    board.rows().collect()
}
