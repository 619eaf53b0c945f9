//! Files of boards, with whatever else their rows hold.
//!
//! `form` chooses a file's form once, from its first lines. `csv` and `json` cut it into rows of
//! fields. `columns` finds what their names mean, and `row` makes a record of each row.

mod columns;
mod csv;
mod families;
mod form;
mod json;
mod reader;
mod record;
mod row;
mod source;
mod values;

pub use reader::Reader;
pub use record::{ColumnsUsed, Fields, Label, ReadOptions, Record, Wants};
