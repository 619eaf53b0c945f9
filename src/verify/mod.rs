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
mod batch;
mod check;
mod counterexample;
mod detector;
mod diagnose;
mod error;
mod estimate;
mod grader;
mod judge;
mod matching;
mod mistakes;
mod options;
mod outcome;
mod output_format;
mod plan;
mod probes;
mod prompts;
mod remedy;
mod report;
mod runner;
mod score;
mod selection;
mod session;
mod subject;

pub use audit::{Audit, audit, audit_values};
pub use check::{Checked, check, check_with};
pub use counterexample::Counterexample;
pub use diagnose::Diagnosis;
pub use error::VerifyError;
pub use judge::{Judgement, Reading, Verdict};
pub use matching::Match;
pub use options::Options;
pub use outcome::Outcome;
pub use plan::Plan;
pub use report::Report;
pub use score::Weights;
pub use session::verify;
pub use subject::{Ending, Reply, Request, Subject};
// The fields of the types above, and what only the command line and the bindings need.
#[doc(hidden)]
pub use {
    audit::{AuditDepth, Inconsistency, Likeness, Overestimate},
    check::{Headway, check_missing},
    detector::TriedFormat,
    matching::{Counter, Difference},
    mistakes::Mistake,
    options::LeftOpen,
    outcome::{DepthTotals, Excerpt, Totals},
    report::{Detected, EndedBy},
    score::{Part, Skill, WeightsError},
    selection::{Purpose, Selection},
    subject::{Channel, Choice, InputFormat, SourceBoard, SourceNotes, Transcript},
};

#[cfg(not(target_family = "wasm"))]
pub use crate::run::Program;
#[doc(hidden)]
pub use {check::check_if_wrong, remedy::Remedy};
