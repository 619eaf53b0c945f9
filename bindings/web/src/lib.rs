//! The library as WebAssembly. Options come in as JSON and results go out as JSON; `module/` gives
//! both their types.

#[cfg(feature = "full")]
mod checking;
mod failure;
#[cfg(feature = "full")]
mod game;
#[cfg(feature = "full")]
mod history;
mod host;
mod options;
mod questions;
#[cfg(feature = "full")]
mod tracing;

use tilebase::Board;
#[cfg(not(feature = "full"))]
use tilebase::internal::parse_plain_puzzle as parse_puzzle;
#[cfg(feature = "full")]
use tilebase::text::parse_puzzle;

fn rows(board: &Board) -> Vec<&[u8]> {
    board.rows().collect()
}
