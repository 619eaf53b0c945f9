//! The result of a run.

use super::counterexample::Counterexample;
use super::detector::TriedFormat;
use super::diagnose::Diagnosis;
use super::matching::Match;
use super::outcome::{Outcome, Totals};
use super::subject::{InputFormat, SourceNotes};
use crate::Board;

/// The result of [`verify`](super::verify).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The goal of the run, which a program's source may have given.
    pub goal: Board,
    /// The search that the solver had to be.
    pub search: Option<Match>,
    /// Each board that was tried, shallowest first.
    pub outcomes: Vec<Outcome>,
    /// Their totals.
    pub totals: Totals,
    /// The boards that were left.
    pub not_run: usize,
    /// Why they were left.
    pub ended_by: EndedBy,
    /// How many of all the boards, run or not, were solved already, solvable otherwise, and unsolvable.
    pub(super) planned: [usize; 3],
    /// One for each failing verdict, the commonest first.
    pub counterexamples: Vec<Counterexample>,
    /// The first of those.
    pub counterexample: Option<Counterexample>,
    /// A mix-up that explains every failure.
    pub diagnosis: Option<Diagnosis>,
    /// What was found out about the solver.
    pub detected: Detected,
}

impl Report {
    /// Whether every board was tried, and passed.
    pub fn passed(&self) -> bool {
        self.totals.passed == self.totals.boards && self.not_run == 0
    }
}

/// What ended a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EndedBy {
    /// Its last board, or a solver that had died or kept timing out.
    Solver,
    /// No input format got a sensible answer.
    NoFormat,
    /// The solver has another goal.
    OtherGoal,
    /// [`Options::total_timeout`](super::Options::total_timeout).
    TotalTimeout,
}

/// What `verify` found out about a solver.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Detected {
    /// How it is given a board.
    pub format: InputFormat,
    /// The cell in which its source has the blank's place, so that every board had its blank there.
    pub blank: Option<usize>,
    /// Lines that it prints around every answer, as they were on one board.
    pub boilerplate: Vec<String>,
    /// The line that gives its length under a label of its own, and that number.
    pub length: Option<(String, i64)>,
    /// Its words for unsolvable.
    pub unsolvable: Option<String>,
    /// It prints the boards of its search, and they were left out.
    pub has_trace: bool,
    /// It writes in its folder, so its runs took turns.
    pub runs_alone: bool,
    /// What it prints does not depend on the board that it is given.
    pub ignores_input: bool,
    /// A board that failed was answered rightly when it was run again.
    pub is_inconsistent: bool,
    /// If no input format got a sensible answer, those that were tried.
    pub tried: Vec<TriedFormat>,
    /// In that case, what its source shows.
    pub source: SourceNotes,
}
