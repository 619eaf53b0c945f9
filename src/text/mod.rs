//! Boards and answers as people write them. `docs/input.md` states the rules.
//!
//! [`Reader`] streams the boards of a file. One board, goal, size or order is read with
//! [`str::parse`], or with [`parse_board`] and [`parse_goal`] if its size is known.
//!
//! ```
//! use tilebase::text::Reader;
//!
//! let csv = "id,board\na,413726580\nb,\"[[8,6,7],[2,5,4],[3,None,1]]\"\n";
//! let boards: Vec<_> = Reader::new(csv.as_bytes(), None).map(|r| r.board.unwrap()).collect();
//! assert_eq!(boards[1].to_string(), "8 6 7/2 5 4/3 0 1");
//! ```

mod answer;
mod columns;
mod csv;
mod error;
mod grid;
mod grouping;
mod heading;
mod json;
mod lines;
mod nest;
mod notation;
mod phrases;
mod plain;
mod quick;
mod reader;
mod record;
mod segment;
mod sequence;
mod tokens;
mod values;
mod words;

pub use answer::{Answer, Steps};
pub use error::ParseError;
pub use notation::{BoardFormat, Notation};
pub use plain::{parse_board, parse_goal};
pub use reader::Reader;
pub use record::{Fields, Label, Record};
pub use values::read_values;

#[cfg(feature = "cli")]
pub(crate) use notation::push_number;
