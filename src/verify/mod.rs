//! Judging other people's answers, solvers and heuristics against the true distances.
//!
//! ```
//! use tilebase::verify::{Reading, Verdict, check};
//! use tilebase::{Board, Solver};
//!
//! let solver = Solver::in_memory(&"123456780".parse()?);
//! let board: Board = "123456078".parse()?;
//! let checked = check(&solver, &board, "Right, Up, Down, Right", Reading::default())?;
//! assert_eq!(checked.judgement.verdict, Verdict::Suboptimal);
//! assert_eq!(checked.first_wasted_move, Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod boards;
mod choice;
mod detect;
mod ending;
mod error;
mod event;
mod explain;
mod judging;
mod options;
pub(crate) mod recipe;
mod report;
mod running;
mod score;
mod session;
mod subject;
#[cfg(test)]
mod tests;

pub use audit::{Audit, AuditDepth, Inconsistency, Likeness, Overestimate, audit, audit_values};
pub use boards::{Mistake, Plan};
pub use choice::Choice;
pub use detect::{AnswerKind, Behaviour, Clues, Hint, RightAnswers, TriedRecipe, Undriven};
pub use ending::Ending;
pub use error::VerifyError;
pub use event::{Event, Observer};
pub use explain::{Cause, Counterexample, Coverage, Diagnosis, Symptom};
pub use judging::{
    Checked, Counter, Difference, Headway, Judgement, Match, Reading, Remedy, Standing, Verdict,
    check, check_missing, check_with,
};
pub use options::{LeftOpen, Options};
pub use recipe::{Dialogue, Example, GoalPlace, Place, Recipe, Slot, Template, Text};
pub use report::{Detected, Report};
pub use running::{DepthTotals, EndedBy, Excerpt, Outcome, Totals};
pub use score::{Credit, Part, Skill, Weights, WeightsError};
pub use session::{verify, verify_with};
pub use subject::{
    CommandInput, Interface, Reply, Request, StdinUse, Subject, Transcript, WrittenFile,
};

#[cfg(not(target_family = "wasm"))]
pub use crate::run::Program;

/// This module's share of [`crate::internal`].
pub(crate) mod internal {
    pub use super::audit::audit_within;
    pub use super::boards::{Purpose, Selection};
    pub use super::judging::check_if_wrong;
}
