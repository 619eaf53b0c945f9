#![doc = include_str!("../docs/library.md")]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod parallel;
mod puzzle;
pub mod search;
mod solver;
pub mod table;
pub mod text;
pub mod verify;

pub use puzzle::{
    Board, BoardError, Goal, GoalSizeError, Move, Order, Path, Size, SizeError, Unsolvable,
};
pub use solver::{Comparison, Found, GenerateError, Hint, Pool, SolveError, Solver, Stats, Trial};
pub use table::Tablebase;

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
