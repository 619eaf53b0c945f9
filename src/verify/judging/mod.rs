//! The verdict on one answer. Nothing here runs a solver.
//!
//! `grader` has a text read, with `output_format` leaving out what a program prints around its answer.
//! `verdict` replays the answer, `matching` compares it with a search, and `check` says where it went
//! wrong. `remedy` asks whether it would be right under other conventions.

mod check;
mod counters;
mod expansions;
mod grader;
mod matching;
mod output_format;
mod remedy;
mod verdict;

pub use check::{Checked, Headway, check, check_if_wrong, check_missing, check_with};
pub(super) use check::{explain, shortened};
pub use counters::Counter;
pub(super) use grader::{Graded, Grader};
pub use matching::{Difference, Match};
pub(super) use output_format::{
    LengthPlace, OutputFormat, Role, Shows, may_be_other_numbers, outline_of, transpose_boards,
};
pub use remedy::Remedy;
pub(super) use verdict::{Case, Truth};
pub use verdict::{Judgement, Reading, Standing, Verdict};
