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
mod child;
mod diagnose;
mod error;
mod judge;
mod nearer;
mod plan;
mod program;
mod report;
mod scratch;
mod trial;

pub use audit::{Audit, AuditDepth, Inconsistency, Overestimate, audit, audit_values};
pub use check::{Checked, check};
pub use diagnose::Diagnosis;
pub use error::VerifyError;
pub use judge::{Judgement, Reading, Verdict};
pub use plan::Plan;
#[cfg(feature = "cli")]
pub(crate) use program::MOST_OUTPUT;
pub use program::Program;
pub use report::{Counterexample, DepthTotals, Outcome, Report, Totals};
pub use trial::{Options, verify};
