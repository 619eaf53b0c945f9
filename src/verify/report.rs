//! What a run found.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Checked, Diagnosis, Judgement, Verdict};
use crate::{Board, Path};

/// One board's result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The board.
    pub board: Board,
    /// The verdict on the solver's answer.
    pub judgement: Judgement,
    /// How long the solver took; in a batch, the time since its last answer.
    pub time: Duration,
}

/// The shallowest board found on which the solver fails.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample {
    /// The board.
    pub board: Board,
    /// The verdict, and where the answer went wrong.
    pub checked: Checked,
    /// The start and end of what the solver said.
    pub output: String,
    /// The end of what else it printed.
    pub errors: String,
    /// How it ended, if that is part of the failure.
    pub ending: Option<String>,
    /// A right answer, if the board is solvable and within reach.
    pub solution: Option<Path>,
    /// A POSIX shell command that runs the solver on this board.
    pub rerun: String,
}

/// The result of [`verify`](super::verify).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Each board that was tried, shallowest first.
    pub outcomes: Vec<Outcome>,
    /// Their totals.
    pub totals: Totals,
    /// The boards that were left because the solver had died or kept timing out.
    pub not_run: usize,
    /// Present whenever a board failed.
    pub counterexample: Option<Counterexample>,
    /// A mix-up that explains every failure.
    pub diagnosis: Option<Diagnosis>,
}

impl Report {
    /// Whether every board was tried, and passed.
    pub fn passed(&self) -> bool {
        self.totals.passed == self.totals.boards && self.not_run == 0
    }
}

/// Judgements, counted by verdict and by depth.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Totals {
    /// All of them.
    pub boards: usize,
    /// Those that passed.
    pub passed: usize,
    /// Those known to be wrong.
    pub failed: usize,
    /// Those that had a path to replay.
    pub paths: usize,
    /// Those that had a length and no path.
    pub lengths_only: usize,
    /// The count for each verdict that was given.
    pub verdicts: BTreeMap<Verdict, usize>,
    /// The boards of known distance, indexed by it.
    pub depths: Vec<DepthTotals>,
    /// The solvable boards whose distance is out of reach.
    pub beyond_reach: DepthTotals,
    /// The unsolvable boards.
    pub unsolvable: DepthTotals,
}

/// The judgements at one depth.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct DepthTotals {
    /// All of them.
    pub boards: usize,
    /// Those that passed.
    pub passed: usize,
    /// The solver's time for all of them.
    pub time: Duration,
    /// Its longest time for one.
    pub slowest: Duration,
}

impl Totals {
    /// Counts one more judgement.
    pub fn add(&mut self, judgement: &Judgement, time: Duration) {
        self.boards += 1;
        self.passed += usize::from(judgement.passed);
        self.failed += usize::from(judgement.failed());
        self.paths += usize::from(judgement.has_path);
        self.lengths_only += usize::from(!judgement.has_path && judgement.length.is_some());
        *self.verdicts.entry(judgement.verdict).or_default() += 1;
        let row = match judgement.optimal_length.map(|depth| depth as usize) {
            Some(depth) => {
                self.depths.resize(self.depths.len().max(depth + 1), DepthTotals::default());
                &mut self.depths[depth]
            }
            None if judgement.solvable => &mut self.beyond_reach,
            None => &mut self.unsolvable,
        };
        row.boards += 1;
        row.passed += usize::from(judgement.passed);
        row.time += time;
        row.slowest = row.slowest.max(time);
    }
}
