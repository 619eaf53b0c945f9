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
#[doc(hidden)]
pub mod words;

pub use audit::AuditSummary;
pub use check::CheckRow;
pub use grade::Grade;
pub use growth::Growth;
pub use hint::Hints;
pub use solution::Solution;
pub use stats::StatsSummary;
pub use svg::{picture, picture_in};
pub use verify::VerifySummary;
// The fields of the types above, and what only the command line and the bindings need.
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub use tables::{FolderRow, TableRow};
#[doc(hidden)]
pub use {
    audit::AuditRow,
    check::{CheckSummary, GroupTotals},
    compare::{Averages, MethodRow},
    counterexample::CounterexampleRow,
    detected::{DetectedSummary, TriedRow},
    drawing::{Canvas, Panel, panels},
    grade::{PartRow, RubricTest},
    gradebook::Gradebook,
    hint::{HintLine, HintRow, HintedPath},
    rows::{Answering, BadRecord, Labels, Real, Tabular},
    solution::{KeyRow, Unreachable, WithMetric, Work},
    stats::DepthRow,
    svg::MOST_DRAWN_MOVES,
    totals::{DepthCount, Tally},
    trace::TraceRow,
    verify::OutcomeRow,
};
