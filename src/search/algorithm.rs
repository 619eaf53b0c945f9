//! The classic searches by name, and their settings.

use super::heuristic::{Heuristic, OwnHeuristic};
use super::weight::Weight;

/// A search that needs no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Depth-first search. Its paths are valid, but often tens of thousands of moves long.
    Dfs,
    /// Breadth-first search.
    Bfs,
    /// Uniform-cost search. Every move costs 1, so it expands the same boards as BFS.
    Ucs,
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
    pub const NAMES: [&str; 8] =
        ["table", "dfs", "bfs", "ucs", "iddfs", "astar", "idastar", "greedy"];

    /// Every search that has no weight, with every heuristic.
    pub fn all() -> impl Iterator<Item = Algorithm> {
        let informed = [Algorithm::AStar, Algorithm::IdaStar, Algorithm::Greedy]
            .map(|with| Heuristic::ALL.map(with));
        [Algorithm::Dfs, Algorithm::Bfs, Algorithm::Ucs, Algorithm::Iddfs]
            .into_iter()
            .chain(informed.concat())
    }

    /// The searches that have one of some names and, if they use one, one of some heuristics, each
    /// with every weight. An empty list rules out only `ucs` and `euclidean`, which add little.
    pub fn choose(names: &[&str], heuristics: &[Heuristic], weights: &[Weight]) -> Vec<Algorithm> {
        let is_named = |own: &Algorithm| {
            (names.is_empty() && *own != Algorithm::Ucs) || names.contains(&own.name())
        };
        let heuristics = if heuristics.is_empty() { &Heuristic::USUAL } else { heuristics };
        let is_allowed =
            |own: &Algorithm| own.heuristic().is_none_or(|own| heuristics.contains(&own));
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
            Algorithm::Ucs => "ucs",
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
}

/// An algorithm with its settings. Every call that takes one also takes a plain [`Algorithm`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Search {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// The depth below which DFS does not go.
    pub depth_limit: Option<u32>,
    /// The caller's estimate, in place of the algorithm's.
    pub own_heuristic: Option<OwnHeuristic>,
}

impl From<Algorithm> for Search {
    fn from(algorithm: Algorithm) -> Search {
        Search { algorithm, depth_limit: None, own_heuristic: None }
    }
}

impl Search {
    /// DFS that finds a path whenever there is one of at most `limit` moves.
    pub fn depth_limited(limit: u32) -> Search {
        Search { depth_limit: Some(limit), ..Algorithm::Dfs.into() }
    }

    /// The same search with the caller's estimate, if it uses one.
    #[must_use]
    pub fn with_heuristic(self, own: OwnHeuristic) -> Search {
        Search { own_heuristic: self.algorithm.heuristic().map(|_| own), ..self }
    }

    /// The name of the estimate that guides it.
    pub fn heuristic_name(&self) -> Option<&str> {
        let own = self.own_heuristic.as_ref().map(OwnHeuristic::name);
        own.or(self.algorithm.heuristic().map(Heuristic::name))
    }

    /// Whether its paths are always shortest. That is not known for the caller's estimate.
    pub fn is_optimal(&self) -> bool {
        self.algorithm.is_optimal() && self.own_heuristic.is_none()
    }
}
