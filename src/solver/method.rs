//! Which method answers a board, and which settings go together. The command line and the bindings all
//! ask here.

use super::core::Solver;
use super::error::SolveError;
use super::short::ShortPath;
use crate::advice::{Conflict, Setting};
use crate::puzzle::{Board, Metric, Order, Path};
use crate::search::{Algorithm, Counters, Heuristic, OwnHeuristic, Search, Trace, Weight};

/// What a user has said about the method.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "each field is the option of the same name in the manual")]
pub struct MethodSettings {
    /// One of [`Algorithm::NAMES`].
    pub algorithm: Option<String>,
    pub heuristic: Option<Heuristic>,
    pub own_heuristic: Option<OwnHeuristic>,
    pub weight: Option<Weight>,
    pub depth_limit: Option<u32>,
    pub trace: Option<usize>,
    pub order: Option<Order>,
    pub all: bool,
    pub any_length: bool,
    pub effort: Option<u32>,
    pub metric: Metric,
}

/// A way to find a path.
#[derive(Clone, Debug, PartialEq)]
pub enum Method {
    /// The table's path, or the first shortest one in an order.
    Shortest(Option<Order>),
    /// Every shortest path.
    All(Order),
    /// A short path, with some effort.
    Short(u32),
    /// A classic search.
    Search(Search, Order),
}

/// What a method has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved {
    /// The path; of all the shortest ones, the first.
    pub path: Path,
    /// How its moves are counted.
    pub metric: Metric,
    /// Whether it is proved that no path is shorter.
    pub is_optimal: bool,
    /// For a short path, the length that no path is below.
    pub lower_bound: Option<u32>,
    /// The work of any search.
    pub counters: Option<Counters>,
    /// Every shortest path, if they were asked for.
    pub all: Option<Vec<Path>>,
}

impl MethodSettings {
    /// The effort for a short path, whether it is asked for or stands in for a search that gave up.
    pub fn effort(&self) -> u32 {
        self.effort.unwrap_or(ShortPath::USUAL_EFFORT)
    }

    /// The method, unless the settings contradict each other.
    #[inline(always)]
    pub fn method(&self) -> Result<Method, Conflict> {
        let heuristics = [self.heuristic.unwrap_or(Heuristic::Manhattan)];
        let search = self
            .algorithm
            .as_deref()
            .and_then(|name| Algorithm::choose(&[name], &heuristics, &[]).pop());
        let needs_search =
            |problem| Err(Conflict::new(problem, Setting::Algorithm.which("chooses the search")));
        match search {
            _ if (self.heuristic.is_some() || self.own_heuristic.is_some())
                && search.and_then(Algorithm::heuristic).is_none() =>
            {
                needs_search("a heuristic guides only astar, idastar and greedy")
            }
            _ if self.weight.is_some()
                && !matches!(search, Some(Algorithm::AStar(_) | Algorithm::IdaStar(_))) =>
            {
                needs_search("only astar and idastar have a weight")
            }
            _ if self.depth_limit.is_some() && search != Some(Algorithm::Dfs) => {
                needs_search("only dfs has a depth limit")
            }
            None if self.trace.is_some() => needs_search("a lookup has no steps to show"),
            _ if self.trace > Some(Trace::MOST_EXPANSIONS) => Err(Conflict::new(
                "a trace has at most 200,000 expansions",
                Setting::Trace.which("needs a lower number"),
            )),
            _ if !self.metric.is_single()
                && (search.is_some() || self.all || self.order.is_some() || self.any_length) =>
            {
                Err(Conflict::new(
                    "in the multi-tile metric, there is one shortest path from the table",
                    Setting::Metric
                        .which("must be single for a search, an order, all paths or any length"),
                ))
            }
            Some(_) if self.all => Err(Conflict::new(
                "a classic search finds only one path",
                Setting::All.which("works only with the table"),
            )),
            _ if self.any_length && (search.is_some() || self.all || self.order.is_some()) => {
                Err(Conflict::new(
                    "a short path has its own search",
                    Setting::AnyLength
                        .which("goes with no algorithm and no order, and gives one path"),
                ))
            }
            Some(search) => Ok(Method::Search(
                Search {
                    algorithm: search.weighted(self.weight.unwrap_or(Weight::ONE)),
                    depth_limit: self.depth_limit,
                    own_heuristic: self.own_heuristic.clone(),
                },
                self.order.unwrap_or_default(),
            )),
            None if self.any_length => Ok(Method::Short(self.effort())),
            None if self.all => Ok(Method::All(self.order.unwrap_or_default())),
            None => Ok(Method::Shortest(self.order)),
        }
    }
}

impl Solved {
    /// A path that is known to be a shortest one.
    #[inline]
    pub fn shortest(path: Path) -> Solved {
        Solved {
            path,
            metric: Metric::Single,
            is_optimal: true,
            lower_bound: None,
            counters: None,
            all: None,
        }
    }
}

impl From<ShortPath> for Solved {
    fn from(short: ShortPath) -> Solved {
        Solved {
            is_optimal: short.is_optimal(),
            lower_bound: Some(short.lower_bound),
            ..Solved::shortest(short.path)
        }
    }
}

impl Solver {
    /// The trace of a classic search, if one is wanted, with the path that it has found.
    #[inline]
    pub fn trace_by(
        &self,
        board: &Board,
        method: &Method,
        expansions: Option<usize>,
        path: Option<&Path>,
    ) -> Result<Option<Trace>, SolveError> {
        let (Method::Search(search, order), Some(expansions)) = (method, expansions) else {
            return Ok(None);
        };
        let mut trace = self.trace(board, search.clone(), *order, expansions)?;
        if let Some(path) = path {
            trace.mark_path(path);
        }
        Ok(Some(trace))
    }

    /// Solves a board by some method.
    // Inlined, it leaves out the methods that a small program never asks for.
    #[inline(always)]
    pub fn solve_by(&self, board: &Board, method: &Method) -> Result<Solved, SolveError> {
        Ok(match *method {
            Method::Shortest(order) => {
                let found = self.solve_counted(board, order)?;
                Solved {
                    metric: self.metric(),
                    counters: (!self.has_full_table()).then_some(found.counters),
                    ..Solved::shortest(found.path)
                }
            }
            Method::All(order) => {
                let all = self.solve_all(board, order)?;
                Solved { path: all[0].clone(), all: Some(all), ..Solved::shortest(Path::default()) }
            }
            Method::Short(effort) => self.short_path(board, effort)?.into(),
            Method::Search(ref search, order) => {
                let found = self.search(board, search.clone(), order)?;
                // Only a table can prove a path that the caller's own estimate has found.
                let is_proved = search.own_heuristic.is_some()
                    && self.has_full_table()
                    && self.distance(board)? as usize == found.path.len();
                Solved {
                    is_optimal: search.is_optimal() || is_proved,
                    counters: Some(found.counters),
                    ..Solved::shortest(found.path)
                }
            }
        })
    }
}
