#![doc = include_str!("../docs/library.md")]

pub mod advice;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod cli;
mod control;
#[doc(hidden)]
pub mod internal;
mod parallel;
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
    Board, BoardError, Goal, GoalSizeError, Metric, Move, Order, Path, Size, SizeError, Unsolvable,
};
pub use solver::{
    Comparison, Found, GenerateError, Hint, Method, MethodSettings, Pool, ShortPath, SolveError,
    Solved, Solver, Stats, Trial,
};
pub use table::Tablebase;

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
