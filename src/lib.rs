#![doc = include_str!("../docs/library.md")]

pub mod advice;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
pub mod cli;
mod control;
pub mod parallel;
mod puzzle;
pub mod report;
#[cfg(not(target_family = "wasm"))]
pub mod run;
pub mod search;
mod solver;
pub mod table;
pub mod text;
pub mod verify;

pub use control::{Clock, Stop};
pub use puzzle::{
    Board, BoardError, Goal, GoalSizeError, Move, Order, Path, Size, SizeError, Unsolvable,
};
pub use solver::{
    Comparison, Found, GenerateError, Hint, Pool, ShortPath, SolveError, Solver, Solvers, Stats,
    Trial,
};
pub use table::Tablebase;

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
