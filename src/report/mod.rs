//! Results as values. Each is a serde type with the fields that the manual gives for JSON, can say
//! itself in words, and where it is a row can be written as CSV.
//!
//! A sentence that names a setting takes a [`Face`](crate::advice::Face), which spells it.
//!
//! ```
//! use tilebase::report::Solution;
//! use tilebase::text::Notation;
//! use tilebase::{Board, Solver};
//!
//! let solver = Solver::in_memory(&"123456780".parse()?);
//! let board: Board = "123456078".parse()?;
//! let solution = Solution::of_path(&board, solver.goal(), &solver.solve(&board)?, Notation::Blank);
//! assert_eq!(serde_json::to_value(&solution)?["moves"], "RR");
//! assert_eq!(solution.sentence(&tilebase::advice::PlainWords), "2 moves (optimal): RR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod autograder;
mod check;
mod clues;
mod compare;
mod counterexample;
mod detected;
mod diagnosis;
mod drawing;
mod grade;
mod gradebook;
mod growth;
mod hint;
mod layout;
mod plot;
mod progress;
mod review;
mod rows;
mod solution;
mod stats;
mod svg;
#[cfg(not(target_family = "wasm"))]
mod tables;
mod totals;
mod trace;
mod tree;
mod undriven;
mod verdict;
mod verify;
pub(crate) mod words;

pub use audit::{AuditRow, AuditSummary};
pub use check::CheckRow;
pub use compare::MethodRow;
pub use counterexample::CounterexampleRow;
pub use detected::{DetectedSummary, TriedRow};
pub use drawing::Canvas;
pub use grade::{Grade, PartRow, RubricTest};
pub use growth::Growth;
pub use hint::{HintLine, HintRow, HintedPath, Hints};
pub use rows::{Labels, Real};
pub use solution::{Solution, Unreachable, Work};
pub use stats::{DepthRow, StatsSummary};
pub use svg::{picture, picture_in};
pub use totals::{DepthCount, Tally};
pub use trace::TraceRow;
pub use verify::VerifySummary;

/// This module's share of [`crate::internal`].
pub(crate) mod internal {
    pub use super::check::{CheckSummary, GroupTotals};
    pub use super::compare::Averages;
    pub use super::drawing::{Panel, panels};
    pub use super::gradebook::Gradebook;
    pub use super::rows::{Answering, BadRecord, Tabular};
    pub use super::solution::{KeyRow, WithMetric};
    pub use super::svg::MOST_DRAWN_MOVES;
    #[cfg(not(target_family = "wasm"))]
    pub use super::tables::{FolderRow, TableRow};
    pub use super::verify::OutcomeRow;
}
