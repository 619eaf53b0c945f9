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
mod drawing;
mod grade;
mod growth;
mod hint;
mod plot;
mod progress;
mod rows;
mod solution;
mod stats;
mod svg;
#[cfg(not(target_family = "wasm"))]
mod tables;
mod totals;
mod verdict;
mod verify;
pub mod words;

pub use audit::{AuditRow, AuditSummary};
pub use autograder::{Gradescope, GradescopeTest};
pub use check::{CheckRow, CheckSummary, GroupTotals};
pub use compare::{Averages, MethodRow};
pub use drawing::{Canvas, Panel, panels};
pub use grade::{Grade, Gradebook, PartRow};
pub use growth::Growth;
pub use hint::{HintLine, HintRow, HintedPath, Hints};
pub use rows::{BadRecord, Labels, Real, Tabular, csv_header};
pub use solution::{KeyRow, Solution, Unreachable, Work};
pub use stats::{DepthRow, StatsSummary};
pub use svg::{MOST_DRAWN_MOVES, picture};
#[cfg(not(target_family = "wasm"))]
pub use tables::{FolderRow, TableRow};
pub use totals::{DepthCount, Tally};
pub use verify::{CounterexampleRow, OutcomeRow, ReadingSummary, VerifySummary, WayRow};
