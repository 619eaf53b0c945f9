//! The classic searches, with the counters that courses grade. None of them needs a table.
//!
//! ```
//! use tilebase::search::Algorithm;
//! use tilebase::{Board, Order, Solver};
//!
//! let solver = Solver::in_memory(&"012345678".parse()?);
//! let board: Board = "125340678".parse()?;
//! let found = solver.search(&board, Algorithm::Bfs, Order::default())?;
//! assert_eq!((found.path.len(), found.counters.expanded), (3, 10));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod algorithm;
mod astar;
mod automaton;
mod deepening;
mod explorer;
mod heuristic;
mod limits;
mod patterns;
mod ranked;
mod trace;
mod tree;
mod uninformed;
mod weight;

pub use algorithm::{Algorithm, Search};
pub use heuristic::{Heuristic, OwnHeuristic};
pub use limits::{Counters, GaveUp, Limit, Limits, Progress, StrongerTables};
pub use trace::{Expansion, Node, Trace};
pub use weight::{Weight, WeightError};

pub(crate) use limits::{Wanted, Watch};
pub(crate) use patterns::{Request, search as with_patterns};

use crate::puzzle::{Board, Order, Path};
use heuristic::Estimator;
use ranked::RankedTree;
use trace::{NoTrace, Recorder, TraceRecorder};
use tree::HashedTree;

/// What one run of a search is asked.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    /// It is known to be solvable.
    pub(crate) start: &'a Board,
    pub(crate) goal: &'a Board,
    pub(crate) order: Order,
}

impl Search {
    pub(crate) fn run(&self, task: Task<'_>, watch: &mut Watch<'_>) -> Result<Path, GaveUp> {
        self.run_with(task, watch, &mut NoTrace)
    }

    /// Runs until it has made so many expansions, or ends.
    pub(crate) fn trace(&self, task: Task<'_>, expansions: usize, watch: &mut Watch<'_>) -> Trace {
        let mut recorder = TraceRecorder::new(self, task, expansions);
        let found = self.run_with(task, watch, &mut recorder);
        recorder.finish(found.ok())
    }

    fn run_with(
        &self,
        task: Task<'_>,
        watch: &mut Watch<'_>,
        recorder: &mut impl Recorder,
    ) -> Result<Path, GaveUp> {
        let weight = self.algorithm.weight().unwrap_or(Weight::ONE);
        let estimator =
            || Estimator::new(self.algorithm.heuristic(), self.own_heuristic.clone(), task.goal);
        let is_depth_first = self.algorithm == Algorithm::Dfs;
        watch.lower_bound = Heuristic::Manhattan.estimate(task.start, task.goal).unwrap_or(0);
        match self.algorithm {
            Algorithm::Dfs | Algorithm::Bfs => {
                let limit = if is_depth_first { self.depth_limit } else { None };
                // With a limit, a board may have to be opened again, which the ranked tree cannot do.
                let ranked = if limit.is_none() { RankedTree::new(task) } else { None };
                match ranked {
                    Some(tree) => {
                        uninformed::search(tree, task, is_depth_first, limit, watch, recorder)
                    }
                    None => uninformed::search(
                        HashedTree::new(task),
                        task,
                        is_depth_first,
                        limit,
                        watch,
                        recorder,
                    ),
                }
            }
            Algorithm::Greedy(_) => astar::search(task, &estimator(), None, watch, recorder),
            Algorithm::Ucs | Algorithm::AStar(_) | Algorithm::WeightedAStar(..) => {
                astar::search(task, &estimator(), Some(weight), watch, recorder)
            }
            Algorithm::Iddfs | Algorithm::IdaStar(_) | Algorithm::WeightedIdaStar(..) => {
                let paths =
                    deepening::search(task, &estimator(), weight, Wanted::First, watch, recorder);
                Ok(paths?.swap_remove(0))
            }
        }
    }
}

/// The best search for a solvable board that has no table: IDA* with linear conflict.
pub(crate) fn without_tables(
    task: Task<'_>,
    wanted: Wanted,
    watch: &mut Watch<'_>,
) -> Result<Vec<Path>, GaveUp> {
    let estimator = Estimator::new(Some(Heuristic::LinearConflict), None, task.goal);
    deepening::search(task, &estimator, Weight::ONE, wanted, watch, &mut NoTrace)
}
