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

mod astar;
mod automaton;
mod deepening;
mod heuristic;
mod limits;
mod patterns;
mod tree;
mod uninformed;
mod weight;

pub use heuristic::Heuristic;
pub use limits::{Counters, GaveUp, Limits};
pub use weight::Weight;
// The fields of the types above.
#[doc(hidden)]
pub use {
    limits::{Limit, Progress, StrongerTables},
    weight::WeightError,
};

pub(crate) use limits::{Wanted, Watch};
pub(crate) use patterns::{Request, search as with_patterns};

use crate::puzzle::{Board, Order, Path};

/// A search that needs no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Depth-first search. Its paths are valid, but often tens of thousands of moves long.
    Dfs,
    /// Breadth-first search.
    Bfs,
    /// Iterative-deepening depth-first search.
    Iddfs,
    /// A*.
    AStar(Heuristic),
    /// Iterative-deepening A*.
    IdaStar(Heuristic),
    /// Greedy best-first search: the least estimate first, whatever the depth.
    Greedy(Heuristic),
    /// A* with a weight on the estimate.
    WeightedAStar(Heuristic, Weight),
    /// IDA* with a weight on the estimate.
    WeightedIdaStar(Heuristic, Weight),
}

impl Algorithm {
    /// The names in the manual. `table` is no search, but the solver's own method.
    pub const NAMES: [&str; 7] = ["table", "dfs", "bfs", "iddfs", "astar", "idastar", "greedy"];

    /// Every search that has no weight, with every heuristic.
    pub fn all() -> impl Iterator<Item = Algorithm> {
        let informed = [Algorithm::AStar, Algorithm::IdaStar, Algorithm::Greedy]
            .map(|with| Heuristic::ALL.map(with));
        [Algorithm::Dfs, Algorithm::Bfs, Algorithm::Iddfs].into_iter().chain(informed.concat())
    }

    /// The searches that have one of some names and, if they use one, one of some heuristics, each
    /// with every weight. An empty list rules nothing out.
    pub fn choose(names: &[&str], heuristics: &[Heuristic], weights: &[Weight]) -> Vec<Algorithm> {
        let is_named = |own: &Algorithm| names.is_empty() || names.contains(&own.name());
        let is_allowed = |own: &Algorithm| {
            heuristics.is_empty() || own.heuristic().is_none_or(|own| heuristics.contains(&own))
        };
        let weights = if weights.is_empty() { &[Weight::ONE] } else { weights };
        let mut chosen = Vec::new();
        for plain in Algorithm::all().filter(is_named).filter(is_allowed) {
            for weighted in weights.iter().map(|&weight| plain.weighted(weight)) {
                if !chosen.contains(&weighted) {
                    chosen.push(weighted);
                }
            }
        }
        chosen
    }

    /// Its name in the manual.
    pub fn name(self) -> &'static str {
        match self {
            Algorithm::Dfs => "dfs",
            Algorithm::Bfs => "bfs",
            Algorithm::Iddfs => "iddfs",
            Algorithm::AStar(_) | Algorithm::WeightedAStar(..) => "astar",
            Algorithm::IdaStar(_) | Algorithm::WeightedIdaStar(..) => "idastar",
            Algorithm::Greedy(_) => "greedy",
        }
    }

    /// The estimate that guides it.
    pub fn heuristic(self) -> Option<Heuristic> {
        match self {
            Algorithm::AStar(heuristic)
            | Algorithm::IdaStar(heuristic)
            | Algorithm::Greedy(heuristic)
            | Algorithm::WeightedAStar(heuristic, _)
            | Algorithm::WeightedIdaStar(heuristic, _) => Some(heuristic),
            _ => None,
        }
    }

    /// The weight on its estimate, if it has one.
    pub fn weight(self) -> Option<Weight> {
        match self {
            Algorithm::WeightedAStar(_, weight) | Algorithm::WeightedIdaStar(_, weight) => {
                Some(weight)
            }
            _ => None,
        }
    }

    /// The same search with a weight, if it is A* or IDA*.
    #[must_use]
    pub fn weighted(self, weight: Weight) -> Algorithm {
        match self {
            Algorithm::AStar(heuristic) if weight != Weight::ONE => {
                Algorithm::WeightedAStar(heuristic, weight)
            }
            Algorithm::IdaStar(heuristic) if weight != Weight::ONE => {
                Algorithm::WeightedIdaStar(heuristic, weight)
            }
            other => other,
        }
    }

    /// Whether its paths are always shortest.
    pub fn is_optimal(self) -> bool {
        !matches!(self, Algorithm::Dfs | Algorithm::Greedy(_)) && self.weight() <= Some(Weight::ONE)
    }

    /// Whether it keeps every board that it has seen, so that memory can run out.
    pub fn stores_boards(self) -> bool {
        !matches!(self, Algorithm::Iddfs | Algorithm::IdaStar(_) | Algorithm::WeightedIdaStar(..))
    }

    /// Solves a board that is known to be solvable.
    pub(crate) fn run(
        self,
        board: &Board,
        goal: &Board,
        order: Order,
        watch: &mut Watch<'_>,
    ) -> Result<Path, GaveUp> {
        let weight = self.weight().unwrap_or(Weight::ONE);
        match self {
            Algorithm::Dfs => uninformed::dfs(board, goal, order, watch),
            Algorithm::Bfs => uninformed::bfs(board, goal, order, watch),
            Algorithm::Greedy(heuristic) => {
                astar::search(board, goal, (heuristic, None), order, watch)
            }
            Algorithm::AStar(heuristic) | Algorithm::WeightedAStar(heuristic, _) => {
                astar::search(board, goal, (heuristic, Some(weight)), order, watch)
            }
            Algorithm::Iddfs | Algorithm::IdaStar(_) | Algorithm::WeightedIdaStar(..) => {
                Ok(deepening::search(
                    board,
                    goal,
                    (self.heuristic(), weight),
                    order,
                    Wanted::First,
                    watch,
                )?
                .swap_remove(0))
            }
        }
    }
}

/// The best search for a solvable board that has no table: IDA* with linear conflict.
pub(crate) fn without_tables(
    board: &Board,
    goal: &Board,
    order: Order,
    wanted: Wanted,
    watch: &mut Watch<'_>,
) -> Result<Vec<Path>, GaveUp> {
    deepening::search(
        board,
        goal,
        (Some(Heuristic::LinearConflict), Weight::ONE),
        order,
        wanted,
        watch,
    )
}
