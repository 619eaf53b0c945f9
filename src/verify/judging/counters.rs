//! The counters that a search prints, found by their names.

use crate::search::Counters;
use crate::text::answers::outline;
use crate::text::names::is_in;

/// The words of a counter's name, in the singular. Each name needs one word from each of its lists.
const NAMES: [(Counter, &[&str]); 4] = [
    (Counter::Expanded, &["expanded expansion"]),
    (Counter::Generated, &["generated"]),
    (Counter::MaxFrontier, &["max maximum greatest", "frontier fringe queue stack"]),
    (Counter::MaxDepth, &["max maximum greatest", "depth"]),
];
/// The only other words that may be in a name.
const FILLERS: &str = "node state board number num no of the total count size search : = #";
/// A label with one of these words counts the work of a search, although courses differ on how.
const WORK: &str = "expanded expansion generated visited explored iteration max maximum greatest frontier \
    fringe queue heuristic";
/// The same for a word after the number.
const UNITS_OF_WORK: &str = "node state board expansion iteration";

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

impl Counter {
    pub(super) fn of(self, counters: &Counters) -> u64 {
        match self {
            Counter::Expanded => counters.expanded,
            Counter::Generated => counters.generated,
            Counter::MaxFrontier => counters.max_frontier,
            Counter::MaxDepth => counters.max_depth.into(),
        }
    }

    /// A name is known only if every word is.
    fn named(label: &str) -> Option<Counter> {
        let words: Vec<&str> =
            label.split_whitespace().filter(|word| !is_in(FILLERS, word)).collect();
        let has_word_from = |list: &&str| words.iter().any(|word| is_in(list, word));
        let (counter, _) = NAMES
            .into_iter()
            .find(|(_, lists)| words.len() == lists.len() && lists.iter().all(has_word_from))?;
        Some(counter)
    }

    /// Whether one number in the outline of a line counts work, and so is never the length of a path.
    pub(in crate::verify) fn may_be_named_in(outline: &str, number: usize) -> bool {
        let mut parts = outline.split('#').skip(number);
        let before = parts.next().unwrap_or_default();
        match parts.next().and_then(|after| after.split_whitespace().next()) {
            Some("move" | "step") => false,
            Some(unit) if is_in(UNITS_OF_WORK, unit) => true,
            _ => before.split_whitespace().any(|word| is_in(WORK, word)),
        }
    }
}

/// The last value of each counter that a text gives. A name stands before its number or, if that is
/// the only one in its line, on either side.
pub(super) fn printed_counters(text: &str) -> Vec<(Counter, i64)> {
    let mut found = Vec::<(Counter, i64)>::new();
    for line in text.split(['\n', ';']) {
        if !line.contains(char::is_numeric) || !line.contains(char::is_alphabetic) {
            continue;
        }
        let outline = outline(line);
        let labels: Vec<&str> = if outline.numbers.len() == 1 {
            vec![&outline.words]
        } else {
            outline.words.split('#').collect()
        };
        for (label, number) in labels.into_iter().zip(outline.numbers) {
            if let Some(counter) = Counter::named(label)
                && let Some(number) = number
            {
                found.retain(|(known, _)| *known != counter);
                found.push((counter, number));
            }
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
