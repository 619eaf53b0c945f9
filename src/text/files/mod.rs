//! Files of boards, with whatever else their rows hold.
//!
//! `top` chooses a file's form once, from its first lines. `csv` and `json` cut it into rows, whose
//! meaning `columns` finds and `row` reads.

mod columns;
mod csv;
mod json;
mod lines;
mod reader;
mod record;
mod rivals;
mod row;
mod top;
mod values;

pub use reader::{Reader, read_values};
pub use record::{ColumnsUsed, Fields, Label, ReadOptions, Record, Wants};
