//! Boards and answers as people write them. `docs/input.md` and `docs/check.md` state the rules.
//!
//! [`Reader`] streams the records of a file. One board, goal, size, order, move or path is read with
//! [`str::parse`], or with [`parse_board`] and [`parse_goal`] if its size is known.
//!
//! ```
//! use tilebase::text::Reader;
//!
//! let csv = "id,board\na,413726580\nb,\"[[8,6,7],[2,5,4],[3,None,1]]\"\n";
//! let boards: Vec<_> = Reader::new(csv.as_bytes(), None).map(|r| r.board.unwrap()).collect();
//! assert_eq!(boards[1].to_string(), "8 6 7/2 5 4/3 0 1");
//! ```

pub(crate) mod answers;
pub(crate) mod boards;
mod characters;
mod csv;
mod error;
mod files;
mod json;
mod lexer;
pub(crate) mod names;
mod notation;
mod single;

pub use answers::{Answer, Dialect, Doubt, MoveWords, Pattern, Replay};
pub use boards::parse_goal;
pub use characters::Encoding;
pub use error::ParseError;
pub use files::{ColumnsUsed, Fields, Label, ReadOptions, Reader, Record, Wants};
pub use notation::{BoardFormat, Notation};
pub use single::{parse_board, parse_puzzle};

pub(crate) use notation::push_number;

/// This module's share of [`crate::internal`].
pub(crate) mod internal {
    pub use super::boards::parse_puzzle as parse_plain_puzzle;
    pub use super::names::is_blank_word;
    pub use super::notation::push_number;
}
