//! A short path for any solvable board.
//!
//! Placing the far line and shrinking the board always gives a path. A beam search gives a much
//! shorter one, but can stall; then a line is placed, and the beam goes on with what is left. Only
//! integers and counted work decide anything, so the path is the same everywhere.

mod beam;
mod conflicts;
mod guide;
mod placing;
mod task;

use std::sync::LazyLock;
use std::time::Duration;

use self::task::Task;
use super::core::Solver;
use super::error::SolveError;
use crate::puzzle::{Board, Move, Order, Path};
use crate::search::{Heuristic, Wanted, Watch};
use crate::table::Tablebase;

/// A board of this many cells is finished from a table, which takes a millisecond to build.
const TABLE_CELLS: usize = 9;
/// The expansions at effort 1: of the search for a proof, and of the beam.
const PROOF_WORK: u64 = 200_000;
const BEAM_WORK_PER_SQUARED_CELL: u64 = 9_000;
const MOST_BEAM_WORK: u64 = 40_000_000;

/// A path to the goal, and how much shorter another could be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShortPath {
    /// The blank's moves.
    pub path: Path,
    /// It is proved that no path is shorter than this.
    pub lower_bound: u32,
}

impl ShortPath {
    /// The effort that suits most uses: about a second for 5x5.
    pub const USUAL_EFFORT: u32 = 1;

    /// Whether it is proved to be a shortest path.
    pub fn is_optimal(&self) -> bool {
        self.path.len() == self.lower_bound as usize
    }

    fn proved(path: Path) -> ShortPath {
        ShortPath { lower_bound: path.len() as u32, path }
    }
}

impl Solver {
    /// A short path, in time proportional to `effort`; at 0 there is no search. It uses no pattern
    /// table and no time limit, and is the same on every machine.
    ///
    /// For hints, keep the path until the player leaves it: paths found afresh could lead in a circle.
    pub fn short_path(&self, board: &Board, effort: u32) -> Result<ShortPath, SolveError> {
        self.require_single_metric()?;
        self.require_solvable(board)?;
        if self.has_full_table() {
            return self.solve(board).map(ShortPath::proved);
        }
        let effort = u64::from(effort);
        let cells = board.size().cells() as u64;
        let estimate = Heuristic::LinearConflict.estimate(board, &self.goal).unwrap_or(0);
        let mut best = ShortPath {
            path: self.finish(Task::new(board, &self.goal), 0)?,
            lower_bound: estimate,
        };
        if effort == 0 {
            return Ok(best);
        }
        let untimed = self.limits().clone().with_timeout(Duration::MAX);
        let mut watch = Watch::start(&untimed);
        watch.allowance = PROOF_WORK * effort;
        match self.without_tables(board, Order::default(), Wanted::First, watch) {
            Ok((mut paths, _)) => return Ok(ShortPath::proved(paths.swap_remove(0))),
            Err(gave_up) => best.lower_bound = estimate.max(gave_up.lower_bound),
        }
        let work = MOST_BEAM_WORK.min(BEAM_WORK_PER_SQUARED_CELL * cells * cells) * effort;
        // A beam's path is about half as long as the placed one.
        let levels = (best.path.len() as u64 / 2).max(best.lower_bound.into()).max(cells);
        let searched = self.finish(Task::new(board, &self.goal), work / levels)?;
        if searched.len() < best.path.len() {
            best.path = searched;
        }
        Ok(best)
    }

    /// Solves a task with a beam of some width, or with none.
    fn finish(&self, mut task: Task, width: u64) -> Result<Path, SolveError> {
        static SMALL_TABLES: LazyLock<Tablebase> = LazyLock::new(Tablebase::in_memory);
        let mut is_worth_searching = true;
        while task.size.cells() > TABLE_CELLS {
            if width > 0 && is_worth_searching && !task.is_solved() {
                let moves =
                    beam::search(&task, width, &self.limits().stop).ok_or(SolveError::Stopped)?;
                for step in moves {
                    task.slide(step);
                }
            }
            let before = task.moves.len();
            task = placing::place_far_line(task);
            is_worth_searching = task.moves.len() > before;
        }
        let (board, goal) = task.boards();
        let last = Solver::new(&SMALL_TABLES, &goal).solve(&board)?;
        Ok(without_undoing(task.moves.into_iter().chain(last)))
    }
}

fn without_undoing(moves: impl Iterator<Item = Move>) -> Path {
    let mut kept: Vec<Move> = Vec::new();
    for step in moves {
        if kept.pop_if(|last| *last == step.opposite()).is_none() {
            kept.push(step);
        }
    }
    kept[..].into()
}
