//! The parts that a program's output has on every board, such as one for each of its searches.

use crate::text::answers::outline;
use crate::verify::judging::Counter;

/// Results come last, so only so many lines at the end of an output are looked at.
const MOST_LINES: usize = 300;
const MOST_HEADINGS: usize = 40;
/// A part may have so many more headings inside it, unless it runs to the end.
const MOST_INSIDE: usize = 2;

/// The text between two headings. Without one, it runs to that end of the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Part<'a> {
    after: Option<&'a str>,
    before: Option<&'a str>,
}

impl Part<'_> {
    pub(super) fn of<'o>(&self, mut output: &'o str) -> Option<&'o str> {
        if let Some(heading) = self.after {
            output = output.split_once(heading)?.1;
        }
        if let Some(heading) = self.before {
            output = output.split_once(heading)?.0;
        }
        Some(output)
    }

    /// A regular expression that picks out the same text.
    pub(super) fn pattern(&self) -> String {
        let start = self.after.map_or(r"\A".into(), regex::escape);
        match self.before {
            Some(heading) => format!("(?s){start}(.*?){}", regex::escape(heading)),
            None => format!("(?s){start}(.*)"),
        }
    }
}

/// The smallest parts come first, and the later one first among equals.
pub(super) fn candidates<'a>(outputs: &[&'a str]) -> Vec<Part<'a>> {
    let mut borders = vec![None];
    borders.extend(headings(outputs).into_iter().map(Some));
    borders.push(None);
    let last = borders.len() - 1;

    let mut parts = Vec::new();
    for width in 1..last {
        for start in (0..=last - width).rev() {
            let end = start + width;
            let is_counter = borders[start].is_some_and(names_counter);
            if !is_counter && (width <= MOST_INSIDE + 1 || end == last) {
                parts.push(Part { after: borders[start], before: borders[end] });
            }
        }
    }
    parts
}

/// What follows `Nodes expanded:` is no answer, even if it equals the length.
fn names_counter(heading: &str) -> bool {
    let words = outline(heading).words;
    Counter::may_be_named_in(&words, words.matches('#').count())
}

/// The starts of lines that stand once in each output, in their order.
fn headings<'a>(outputs: &[&'a str]) -> Vec<&'a str> {
    let shortest = outputs.iter().min_by_key(|output| output.len()).unwrap_or(&"");
    let mut headings = Vec::new();
    for line in shortest.lines().rev().take(MOST_LINES) {
        let line = line.trim();
        let label = line.split_inclusive([':', '=']).next().unwrap_or(line);
        let words = before_number(line);
        // `Step 1:` stands once in each output, but the number of steps changes.
        let count = |output: &&str| output.matches(words).count();
        let is_numbered = !words.is_empty() && words != line;
        if is_numbered && outputs.iter().any(|output| count(output) != count(shortest)) {
            continue;
        }
        let is_heading = |text: &&str| {
            text.contains(char::is_alphabetic)
                && outputs.iter().all(|output| output.matches(*text).count() == 1)
        };
        // A number at its end may be another on a deeper board, as a time is.
        let whole = line.trim_end_matches(|c: char| c.is_ascii_digit() || " .".contains(c));
        // A list may start with an item that is no move, as `['Init', 'Left']` does.
        let first_item = line.split_inclusive(',').next().unwrap_or(line);
        headings.extend([label, words, whole, first_item].into_iter().find(is_heading));
    }
    headings.truncate(MOST_HEADINGS);
    headings.reverse();
    headings
}

fn before_number(line: &str) -> &str {
    line.split(|c: char| c.is_ascii_digit()).next().unwrap_or(line).trim_end()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Pattern;

    const OUTPUTS: [&str; 2] = [
        "Part 1 (BFS)\nStep 1: R\nTook 3 ms\nPart 2 (A*): R\nNodes expanded: 1\n",
        "Part 1 (BFS)\nStep 1: R\nStep 2: D\nTook 4 ms\nPart 2 (A*): RD\nNodes expanded: 2\n",
    ];

    #[test]
    fn a_heading_stands_once_in_every_output() {
        assert_eq!(headings(&OUTPUTS), ["Part 1 (BFS)", "Took", "Part 2 (A*):", "Nodes expanded:"]);
    }

    #[test]
    fn a_pattern_picks_out_its_part() {
        let parts = candidates(&OUTPUTS);
        assert!(parts.iter().any(|part| part.of(OUTPUTS[1]) == Some(" RD\n")));
        assert!(parts.iter().all(|part| part.after != Some("Nodes expanded:")));
        for part in parts {
            let pattern: Pattern = part.pattern().parse().unwrap();
            let text = part.of(OUTPUTS[1]).unwrap();
            assert_eq!(pattern.pick(OUTPUTS[1]), Some(format!("{text}\n")), "{part:?}");
        }
    }
}
