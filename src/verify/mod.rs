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
mod diagnose;
mod error;
mod estimate;
mod fitting;
mod judge;
mod learn;
mod listener;
mod mistakes;
mod outcome;
mod plan;
mod probes;
mod score;
mod session;
mod subject;
mod trial;

pub use audit::{Audit, AuditDepth, Inconsistency, Overestimate, audit, audit_values};
pub use check::{Checked, Headway, check, check_with};
pub use counterexample::Counterexample;
pub use diagnose::Diagnosis;
pub use error::VerifyError;
pub use judge::{Judgement, Reading, Verdict};
pub use learn::Learnt;
pub use mistakes::Mistake;
pub use outcome::{DepthTotals, Excerpt, Outcome, Totals};
pub use plan::Plan;
pub use probes::TriedWay;
pub use score::{Showing, Skill, Weights, WeightsError};
pub use session::{Report, verify};
pub use subject::{Asking, Choice, Ending, Reply, Subject, Transcript};
pub use trial::Options;

#[cfg(not(target_family = "wasm"))]
pub use crate::run::Program;
