//! The order in which boards are run, and when a slow solver is spared the rest.

use indexmap::IndexSet;

use crate::Board;
use crate::verify::judging::{Case, Truth, Verdict};

/// The boards up to this depth run before any other. They show the plainest faults.
const FIRST_DEPTH: u32 = 3;

/// How a list of boards is run.
#[derive(Default)]
pub(in crate::verify) struct Schedule {
    /// The boards that run early, since they expose the usual mistakes.
    pub(in crate::verify) early: IndexSet<Board>,
    /// The run ends at the first board with this verdict.
    pub(in crate::verify) sought: Option<Verdict>,
    pub(in crate::verify) patience: Patience,
}

/// After so many timeouts in a row, the boards that are at least as deep are left.
#[derive(Clone, Copy)]
pub(in crate::verify) struct Patience {
    solvable: usize,
    unsolvable: usize,
}

impl Patience {
    /// For a score: a board that hangs must cost no more than one that crashes.
    pub(in crate::verify) const FULL: Patience = Patience { solvable: 6, unsolvable: 6 };
    /// Most programs that hang on one unsolvable board hang on all.
    pub(in crate::verify) const USUAL: Patience = Patience { solvable: 6, unsolvable: 2 };
    const LEAST: Patience = Patience { solvable: 1, unsolvable: 1 };
}

impl Default for Patience {
    fn default() -> Patience {
        Patience::LEAST
    }
}

impl Schedule {
    /// `cases` come shallowest first, and the unsolvable ones last. If the run may be cut short, those
    /// are spread among the others, so that each part of a score has some boards.
    pub(super) fn order<'c>(&self, cases: &'c [Case], may_be_cut_short: bool) -> Vec<&'c Case> {
        let (solvable, unsolvable) =
            cases.split_at(cases.partition_point(|case| case.truth != Truth::Unsolvable));
        let mut solvable: Vec<&Case> = solvable.iter().collect();
        solvable.sort_by_key(|case| {
            case.truth > Truth::Distance(FIRST_DEPTH) && !self.early.contains(&case.board)
        });

        let mut unsolvable = unsolvable.iter();
        let spacing = if may_be_cut_short {
            solvable.len() / (2 * unsolvable.len() + 1)
        } else {
            solvable.len()
        };
        let mut order = Vec::with_capacity(cases.len());
        for some in solvable.chunks(spacing.max(1)) {
            order.extend(some);
            order.extend(unsolvable.next());
        }
        order.extend(unsolvable);
        order
    }
}

/// Counts the timeouts in a row, for solvable boards and for unsolvable ones.
pub(super) struct Timeouts {
    solvable: Streak,
    unsolvable: Streak,
}

#[derive(Default)]
struct Streak {
    limit: usize,
    /// The boards that have timed out since the last that did not.
    boards: Vec<Truth>,
    /// Boards that are this deep or deeper are left.
    given_up_at: Option<Truth>,
}

impl Timeouts {
    pub(super) fn new(patience: Patience) -> Timeouts {
        Timeouts {
            solvable: Streak { limit: patience.solvable, ..Streak::default() },
            unsolvable: Streak { limit: patience.unsolvable, ..Streak::default() },
        }
    }

    pub(super) fn has_given_up(&self, case: &Case) -> bool {
        let streak =
            if case.truth == Truth::Unsolvable { &self.unsolvable } else { &self.solvable };
        streak.given_up_at.is_some_and(|depth| case.truth >= depth)
    }

    pub(super) fn count(&mut self, case: &Case, verdict: Verdict) {
        let streak =
            if case.truth == Truth::Unsolvable { &mut self.unsolvable } else { &mut self.solvable };
        if verdict != Verdict::Timeout {
            streak.boards.clear();
            return;
        }
        streak.boards.push(case.truth);
        if streak.boards.len() == streak.limit {
            streak.given_up_at = streak.boards.drain(..).min();
        }
    }
}
