//! Whether an answer is that of one particular search: the same path, and the same counters.

use super::judge::Reading;
use crate::search::{Algorithm, Counters, Limits, Search, Task, Watch};
use crate::text::answers::outline;
use crate::{Board, Move, Order};

/// The words of a counter's name, in the singular. Each name needs one word from each of its lists.
const NAMES: [(Counter, &[&str]); 4] = [
    (Counter::Expanded, &["expanded expansion"]),
    (Counter::Generated, &["generated"]),
    (Counter::MaxFrontier, &["max maximum greatest", "frontier fringe queue stack"]),
    (Counter::MaxDepth, &["max maximum greatest", "depth"]),
];
/// The only other words that may be in a name.
const FILLERS: &str = "node state board number num no of the total count size search : = #";

/// The search that a solver must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// The order in which it tries the blank's moves.
    pub order: Order,
}

/// One of the four [`Counters`] that courses grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs, reason = "each is the counter of its name")]
pub enum Counter {
    Expanded,
    Generated,
    MaxFrontier,
    MaxDepth,
}

/// The first thing in which an answer differs from the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants describe their fields")]
pub enum Difference {
    /// The paths part at this move, counted from 1, where the search's has `ours` of `length` moves.
    Path { number: usize, ours: Option<Move>, length: usize },
    /// The paths are the same, but a counter is not.
    Counter { counter: Counter, theirs: i64, ours: u64 },
}

impl Match {
    /// The searches that can be asked for. With the order fixed, each has only one right result.
    pub const NAMES: [&str; 2] = ["bfs", "dfs"];
    /// Beyond this, neither search is sure to end.
    pub(super) const MOST_CELLS: usize = 10;

    /// `None` unless the name is one of [`Match::NAMES`].
    pub fn new(name: &str, order: Order) -> Option<Match> {
        let algorithm =
            [Algorithm::Bfs, Algorithm::Dfs].into_iter().find(|own| own.name() == name)?;
        Some(Match { algorithm, order })
    }

    /// Compares a path that solves a board, and the counters in the text around it.
    pub(super) fn difference(
        self,
        start: &Board,
        goal: &Board,
        path: &[Move],
        text: &str,
    ) -> Option<Difference> {
        let limits = Limits::default();
        let mut watch = Watch::start(&limits);
        let ours = Search::from(self.algorithm)
            .run(Task { start, goal, order: self.order }, &mut watch)
            .unwrap_or_default();
        if *ours != *path {
            let shared = ours.iter().zip(path).take_while(|(ours, theirs)| ours == theirs).count();
            return Some(Difference::Path {
                number: shared + 1,
                ours: ours.get(shared).copied(),
                length: ours.len(),
            });
        }
        printed_counters(text).into_iter().find_map(|(counter, theirs)| {
            let ours = counter.of(&watch.counters);
            (u64::try_from(theirs) != Ok(ours)).then_some(Difference::Counter {
                counter,
                theirs,
                ours,
            })
        })
    }

    /// The searches that a solver may be instead, the likeliest first.
    pub(super) fn others(self) -> impl Iterator<Item = Match> {
        let moves = |code: usize| [6, 4, 2, 0].map(|shift| Move::ALL[code >> shift & 3]);
        let orders = move || {
            [self.order].into_iter().chain((0..256).filter_map(move |code| Order::new(moves(code))))
        };
        let other = if self.algorithm == Algorithm::Bfs { Algorithm::Dfs } else { Algorithm::Bfs };
        let uninformed = [self.algorithm, other]
            .into_iter()
            .flat_map(move |algorithm| orders().map(move |order| Match { algorithm, order }));
        let informed = Algorithm::choose(&["astar", "greedy"], &[], &[])
            .into_iter()
            .map(move |algorithm| Match { algorithm, ..self });
        uninformed.chain(informed).filter(move |&other| other != self)
    }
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

impl Counter {
    fn of(self, counters: &Counters) -> u64 {
        [counters.expanded, counters.generated, counters.max_frontier, counters.max_depth.into()]
            [self as usize]
    }

    /// A name is known only if every word is.
    fn named(label: &str) -> Option<Counter> {
        let is_in = |list: &str, word: &str| list.split(' ').any(|own| own == word);
        let words = || label.split_whitespace().filter(|word| !is_in(FILLERS, word));
        let fits = |lists: &[&str]| {
            words().count() == lists.len()
                && lists.iter().all(|list| words().any(|word| is_in(list, word)))
        };
        NAMES.into_iter().find(|name| fits(name.1)).map(|name| name.0)
    }
}

/// The last value of each counter that a text gives. A name stands before its number or, if that is
/// the only one in its line, on either side.
fn printed_counters(text: &str) -> Vec<(Counter, i64)> {
    let mut found = Vec::<(Counter, i64)>::new();
    for line in text
        .split(['\n', ';'])
        .filter(|line| line.contains(char::is_numeric) && line.contains(char::is_alphabetic))
    {
        let (words, numbers) = outline(line);
        let labels: Vec<&str> =
            if numbers.len() == 1 { vec![&words] } else { words.split('#').collect() };
        for (counter, number) in labels
            .into_iter()
            .zip(numbers)
            .filter_map(|(label, number)| Counter::named(label).zip(number))
        {
            found.retain(|known| known.0 != counter);
            found.push((counter, number));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counters_are_read_under_their_usual_names() {
        use Counter::*;
        for (text, expected) in [
            (
                "nodes_expanded: 10\nsearch_depth: 3\nmax_search_depth: 4",
                vec![(Expanded, 10), (MaxDepth, 4)],
            ),
            ("181,437 nodes expanded", vec![(Expanded, 181_437)]),
            (
                "expanded 10, generated 30, greatest frontier 12",
                vec![(Expanded, 10), (Generated, 30), (MaxFrontier, 12)],
            ),
            ("Expanded: 1\nExpanded: 2\nMax queue size = 7", vec![(Expanded, 2), (MaxFrontier, 7)]),
            ("Nodes visited: 11\nfringe_size: 9\nExpanded per second: 4\nDepth limit: 9", vec![]),
        ] {
            assert_eq!(printed_counters(text), expected, "{text}");
        }
    }
}
