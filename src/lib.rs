//! A tablebase for the 8-puzzle and its relatives.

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
