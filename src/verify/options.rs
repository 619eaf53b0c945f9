//! How a solver is tried.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::boards::Plan;
use super::judging::Reading;

/// How a solver is tried. The solver's [`Limits`](crate::search::Limits) hold the way to stop it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The boards.
    pub plan: Plan,
    /// How its answers are read.
    pub reading: Reading,
    /// One process gets every board, a line each, and answers each with a line.
    pub batch: bool,
    /// How many runs at once; by default one for each core.
    pub jobs: Option<NonZeroUsize>,
    /// The limit for the whole run. The boards that are left then are not run.
    pub total_timeout: Option<Duration>,
    /// What the program's example may decide, unless it is graded.
    pub left_open: LeftOpen,
    /// Whether the run gives a score. The task is then fixed: the goal, the size and the boards come
    /// from these options alone, and every board is tried.
    pub is_graded: bool,
}

/// The settings that the user has not chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LeftOpen {
    /// The goal in the example is used.
    pub goal: bool,
    /// So is the size of its board.
    pub size: bool,
    /// The sample is smaller if the program must be built for each board.
    pub count: bool,
}

impl Options {
    /// What the program's example may decide in this run.
    pub(super) fn open(&self) -> LeftOpen {
        if self.is_graded { LeftOpen::default() } else { self.left_open }
    }

    /// The same options with other boards.
    #[must_use]
    pub fn with_plan(self, plan: Plan) -> Options {
        Options { plan, ..self }
    }

    /// The same options with another reading.
    #[must_use]
    pub fn with_reading(self, reading: Reading) -> Options {
        Options { reading, ..self }
    }
}
