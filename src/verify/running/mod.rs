//! The second step of a run: asking a solver about every board, and grading what it says. Nothing is
//! detected here.

mod batch;
mod lines;
mod outcome;
mod results;
mod runner;
mod schedule;

pub(super) use batch::BatchAnswers;
pub(super) use lines::{LineKind, match_lines, timed_lines};
pub use outcome::{DepthTotals, Excerpt, Outcome, Totals};
pub use results::EndedBy;
pub(super) use results::{Failure, Results};
pub(super) use runner::Runner;
pub(super) use schedule::{Patience, Schedule};
