//! From what a user says about the boards to a plan. The command line and the bindings all use this.

use std::ops::RangeInclusive;

use super::plan::Plan;
use crate::advice::Setting;
use crate::solver::Solvers;
use crate::verify::error::VerifyError;
use crate::{Board, Solver};

/// What the boards are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A sample of 300, by default.
    Verify,
    /// Every solvable board up to 10 cells, and a sample beyond.
    Audit,
}

/// The settings that choose boards.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "each field is the option of the same name in the manual")]
pub struct Selection {
    pub count: Option<usize>,
    pub all: bool,
    pub depths: Option<RangeInclusive<u32>>,
    pub seed: u64,
    pub solvable_only: bool,
    /// The user's own boards, and the solver that they share.
    listed: Option<(Solver, Vec<Board>)>,
}

impl Selection {
    /// Adds one of the user's own boards, with the solver for its size and goal.
    pub fn add(&mut self, board: Board, solver: &Solver) -> Result<(), VerifyError> {
        let (shared, boards) = self.listed.get_or_insert_with(|| (solver.clone(), Vec::new()));
        let split = Setting::Boards.which("needs a list for each");
        if shared.goal() != solver.goal() {
            return Err(VerifyError::Setup(
                "one run has one size and one goal, and this board's differ from the first's",
                split,
            ));
        } else if boards.len() as u64 == Plan::MOST_BOARDS {
            return Err(VerifyError::TooMany {
                boards: Plan::MOST_BOARDS + 1,
                limit: Plan::MOST_BOARDS,
            });
        } else if !self.solvable_only || board.can_reach(solver.goal()) {
            boards.push(board);
        }
        Ok(())
    }

    /// The solver and the boards.
    pub fn plan(self, solvers: &Solvers, purpose: Purpose) -> Result<(Solver, Plan), VerifyError> {
        let Selection { count, all, depths, seed, solvable_only, listed } = self;
        if let Some((solver, boards)) = listed {
            return match all || count.is_some() || depths.is_some() {
                true => Err(VerifyError::Setup(
                    "a list of boards is used whole, with no count or depth",
                    Setting::Boards.which("gives it"),
                )),
                false => Ok((solver, Plan::Boards(boards))),
            };
        } else if all && count.is_some() {
            return Err(VerifyError::Setup(
                "all the boards are not a sample",
                Setting::Count.which("must be left out"),
            ));
        }
        let solver = solvers.usual()?;
        let usual = match purpose {
            Purpose::Verify => Some(Plan::DEFAULT_COUNT),
            Purpose::Audit if solver.goal().size().cells() <= 10 => None,
            Purpose::Audit => Some(if solver.has_full_table() { 20_000 } else { 500 }),
        };
        let unsolvable = purpose == Purpose::Verify && !solvable_only;
        let plan = match count.or(usual) {
            Some(count) if !all => Plan::Sample { count, depths, unsolvable, seed },
            _ => Plan::All { depths, unsolvable },
        };
        Ok((solver, plan))
    }
}
