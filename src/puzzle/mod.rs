//! The puzzle itself: sizes, boards, moves, goals and parity.

mod board;
mod goal;
mod metric;
mod moves;
mod parity;
mod path;
mod size;

pub(crate) use board::blank_if_valid;
pub use board::{Board, BoardError};
pub use goal::{Goal, GoalSizeError};
pub use metric::Metric;
pub(crate) use moves::Exit;
pub use moves::{Move, Order};
pub use parity::Unsolvable;
pub use path::Path;
pub use size::{Size, SizeError};
