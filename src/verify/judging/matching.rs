//! Whether an answer is that of one particular search.

use super::counters::{Counter, printed_counters};
use super::expansions::possible_expansions;
use super::verdict::{Reading, Verdict};
use crate::search::{Algorithm, Heuristic, Limits, Search, Task, Watch};
use crate::{Board, Move, Order};

/// The search that a solver must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// The order in which it tries the blank's moves. That of A* is free.
    pub order: Order,
}

/// The first thing in which an answer differs from the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants describe their fields")]
pub enum Difference {
    /// The paths part at this move, counted from 1, where the search's has `ours` of `length` moves.
    Path { number: usize, ours: Option<Move>, length: usize },
    /// The paths are the same, but a counter is not.
    Counter { counter: Counter, theirs: i64, ours: u64 },
    /// The path is not a shortest one, as that of the search is.
    Length,
    /// The count of expansions is not one that the search can have, however it breaks ties.
    Expansions { theirs: i64, least: u64, most: u64 },
    /// Nothing differs, but there is no count of expansions. Other searches may have the same path.
    NoCount,
}

impl Difference {
    pub(super) fn verdict(self) -> Verdict {
        if self == Difference::NoCount { Verdict::Uncounted } else { Verdict::DifferentSearch }
    }
}

impl Match {
    /// The searches that can be asked for.
    pub const NAMES: [&str; 3] = ["bfs", "dfs", "astar"];
    /// Beyond this, they are not sure to end.
    pub(in crate::verify) const MOST_CELLS: usize = 10;

    /// `None` unless the name is one of [`Match::NAMES`]. A* gets Manhattan distance.
    pub fn new(name: &str, order: Order) -> Option<Match> {
        let algorithms = [Algorithm::Bfs, Algorithm::Dfs, Algorithm::AStar(Heuristic::Manhattan)];
        let algorithm = algorithms.into_iter().find(|own| own.name() == name)?;
        Some(Match { algorithm, order })
    }

    /// A* with a heuristic, and with any way to break ties.
    pub fn astar(heuristic: Heuristic) -> Match {
        Match { algorithm: Algorithm::AStar(heuristic), order: Order::default() }
    }

    /// Whether it has only one right path, and one right value for each counter.
    pub fn has_one_path(self) -> bool {
        !matches!(self.algorithm, Algorithm::AStar(_) | Algorithm::Ucs)
    }

    /// Compares a path that solves a board, and the counters in the text around it.
    pub(super) fn difference(
        self,
        start: &Board,
        goal: &Board,
        path: &[Move],
        text: &str,
    ) -> Option<Difference> {
        let counters = printed_counters(text);
        let expanded = counters.iter().find(|(counter, _)| *counter == Counter::Expanded);
        let difference = match expanded {
            _ if self.has_one_path() => self.difference_from_ours(start, goal, path, &counters),
            Some(&(_, count)) => self.impossible_count(start, goal, path.len(), count),
            None => None,
        };
        if difference.is_none() && expanded.is_none() {
            return Some(Difference::NoCount);
        }
        difference
    }

    fn difference_from_ours(
        self,
        start: &Board,
        goal: &Board,
        path: &[Move],
        counters: &[(Counter, i64)],
    ) -> Option<Difference> {
        let limits = Limits::default();
        let mut watch = Watch::start(&limits);
        let task = Task { start, goal, order: self.order };
        let ours = Search::from(self.algorithm).run(task, &mut watch).unwrap_or_default();
        if *ours != *path {
            let shared = ours.iter().zip(path).take_while(|(ours, theirs)| ours == theirs).count();
            return Some(Difference::Path {
                number: shared + 1,
                ours: ours.get(shared).copied(),
                length: ours.len(),
            });
        }
        for &(counter, theirs) in counters {
            let ours = counter.of(&watch.counters);
            if u64::try_from(theirs) != Ok(ours) {
                return Some(Difference::Counter { counter, theirs, ours });
            }
        }
        None
    }

    fn impossible_count(
        self,
        start: &Board,
        goal: &Board,
        length: usize,
        theirs: i64,
    ) -> Option<Difference> {
        let possible = match self.algorithm.heuristic() {
            Some(heuristic) => possible_expansions(start, goal, length, heuristic.towards(goal)),
            None => expansions_without_heuristic(start, goal, length),
        };
        let Some(possible) = possible else { return Some(Difference::Length) };
        let (least, most) = possible.into_inner();
        // A program may count the goal too.
        let is_possible =
            u64::try_from(theirs).is_ok_and(|count| (least..=most + 1).contains(&count));
        if is_possible { None } else { Some(Difference::Expansions { theirs, least, most }) }
    }

    /// The searches that a solver may be instead, the likeliest first.
    pub(in crate::verify) fn others(self) -> Vec<Match> {
        let mut orders = vec![self.order];
        for code in 0..256 {
            // Each pair of bits is one move.
            orders.extend(Order::new([6, 4, 2, 0].map(|shift| Move::ALL[code >> shift & 3])));
        }
        let mut uninformed = [Algorithm::Bfs, Algorithm::Dfs];
        uninformed.sort_by_key(|&algorithm| algorithm != self.algorithm);

        let mut others = Vec::new();
        for algorithm in uninformed {
            others.extend(orders.iter().map(|&order| Match { algorithm, order }));
        }
        let heuristics = [
            Heuristic::Manhattan,
            Heuristic::Misplaced,
            Heuristic::LinearConflict,
            Heuristic::Euclidean,
        ];
        let rest = [heuristics.map(Algorithm::AStar), heuristics.map(Algorithm::Greedy)];
        for algorithm in rest.into_iter().flatten().chain([Algorithm::Ucs]) {
            others.push(Match { algorithm, ..self });
        }
        others.retain(|&other| other != self);
        others
    }
}

/// A search with no heuristic may see the goal when it makes it, and so spare the last level but one.
fn expansions_without_heuristic(
    start: &Board,
    goal: &Board,
    length: usize,
) -> Option<std::ops::RangeInclusive<u64>> {
    let early = possible_expansions(start, goal, length, |board| f64::from(board != goal))?;
    let late = possible_expansions(start, goal, length, |_| 0.0)?;
    Some(*early.start()..=*late.end())
}

impl Reading {
    /// The same reading, for a solver that must be one search. It then needs a path, and that of DFS
    /// may have any length.
    #[must_use]
    pub fn with_match(self, search: Match) -> Reading {
        let any_length = self.any_length || !search.algorithm.is_optimal();
        Reading { search: Some(search), require_path: true, any_length, ..self }
    }
}
