#![doc = include_str!("../docs/library.md")]

pub mod advice;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
#[doc(hidden)]
pub mod cli;
mod control;
#[doc(hidden)]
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
pub use puzzle::{Board, BoardError, Goal, Metric, Move, Order, Path, Size, Unsolvable};
pub use solver::{
    Comparison, Found, GenerateError, Hint, Pool, ShortPath, SolveError, Solver, Stats,
};
// The fields of the types above, and what only the command line and the bindings need.
pub use table::Tablebase;
#[doc(hidden)]
pub use {
    puzzle::{GoalSizeError, SizeError},
    solver::{Method, MethodSettings, Solved, Solvers, Trial},
};

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
