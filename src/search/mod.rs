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
mod deepening;
mod fifteen;
mod heuristic;
mod limits;
mod tree;
mod uninformed;

pub use heuristic::Heuristic;
pub use limits::{Counters, GaveUp, Limit, Limits, Progress};

pub(crate) use fifteen::search as with_patterns;
pub(crate) use limits::{Wanted, Watch};

use crate::puzzle::{Board, Order, Path};

/// A search that needs no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

impl Algorithm {
    /// Every search, with every heuristic.
    pub fn all() -> impl Iterator<Item = Algorithm> {
        let informed = [Algorithm::AStar, Algorithm::IdaStar].map(|with| Heuristic::ALL.map(with));
        [Algorithm::Dfs, Algorithm::Bfs, Algorithm::Iddfs].into_iter().chain(informed.concat())
    }

    /// Its name in the manual.
    pub fn name(self) -> &'static str {
        match self {
            Algorithm::Dfs => "dfs",
            Algorithm::Bfs => "bfs",
            Algorithm::Iddfs => "iddfs",
            Algorithm::AStar(_) => "astar",
            Algorithm::IdaStar(_) => "idastar",
        }
    }

    /// The estimate that guides it.
    pub fn heuristic(self) -> Option<Heuristic> {
        match self {
            Algorithm::AStar(heuristic) | Algorithm::IdaStar(heuristic) => Some(heuristic),
            _ => None,
        }
    }

    /// Whether its paths are always shortest.
    pub fn is_optimal(self) -> bool {
        self != Algorithm::Dfs
    }

    /// Whether it keeps every board that it has seen, so that memory can run out.
    pub fn stores_boards(self) -> bool {
        matches!(self, Algorithm::Dfs | Algorithm::Bfs | Algorithm::AStar(_))
    }

    /// Solves a board that is known to be solvable.
    pub(crate) fn run(
        self,
        board: &Board,
        goal: &Board,
        order: Order,
        watch: &mut Watch<'_>,
    ) -> Result<Path, GaveUp> {
        let deepen = |heuristic, watch| {
            let mut paths = deepening::search(board, goal, heuristic, order, Wanted::First, watch)?;
            Ok(paths.swap_remove(0))
        };
        match self {
            Algorithm::Dfs => uninformed::dfs(board, goal, order, watch),
            Algorithm::Bfs => uninformed::bfs(board, goal, order, watch),
            Algorithm::AStar(heuristic) => astar::search(board, goal, heuristic, order, watch),
            Algorithm::Iddfs => deepen(None, watch),
            Algorithm::IdaStar(heuristic) => deepen(Some(heuristic), watch),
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
    deepening::search(board, goal, Some(Heuristic::LinearConflict), order, wanted, watch)
}
