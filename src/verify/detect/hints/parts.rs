//! The parts that a program's output has on every board, such as one for each of its searches.

use indexmap::IndexSet;

use crate::text::answers::outline;
use crate::verify::judging::Counter;

/// Results come last, so only so many lines at the end of an output are looked at.
const MOST_LINES: usize = 300;
const MOST_HEADINGS: usize = 40;
/// A part may have so many more headings inside it, unless it runs to the end.
const MOST_INSIDE: usize = 2;

/// The text after the last copy of one heading, up to the next. Without one, it runs to that end of the
/// output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Part<'a> {
    after: Option<&'a str>,
    before: Option<&'a str>,
    /// Whether the first heading stands several times in an output.
    is_repeated: bool,
}

impl Part<'_> {
    pub(super) const WHOLE: Part<'static> = Part { after: None, before: None, is_repeated: false };

    pub(super) fn of<'o>(&self, mut output: &'o str) -> Option<&'o str> {
        if let Some(heading) = self.after {
            output = output.rsplit_once(heading)?.1;
        }
        if let Some(heading) = self.before {
            output = output.split_once(heading)?.0;
        }
        Some(output)
    }

    /// A regular expression that picks out the same text.
    pub(super) fn pattern(&self) -> String {
        let skipped = if self.is_repeated { ".*" } else { "" };
        let start = self.after.map_or(r"\A".into(), regex::escape);
        match self.before {
            Some(heading) => format!("(?s){skipped}{start}(.*?){}", regex::escape(heading)),
            None => format!("(?s){skipped}{start}(.*)"),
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
            let after = borders[start];
            let is_short = width <= MOST_INSIDE + 1 || end == last;
            if is_short && !after.is_some_and(names_counter) {
                let is_repeated = after.is_some_and(|heading| count(outputs[0], heading) > 1);
                parts.push(Part { after, before: borders[end], is_repeated });
            }
        }
    }
    parts
}

/// Patterns for the rows of some boards, with none of the text around them.
pub(super) fn patterns_for_rows(columns: usize) -> [String; 2] {
    let with_no_letter = r"^[^\pL\n]*\d[^\pL\n]*$".to_owned();
    // pandas starts each row with a label, and the line above the rows with a space.
    let after_label = format!(r"^\w((?: +\S+){{{columns}}}) *$");
    [with_no_letter, after_label]
}

/// What follows `Nodes expanded:` is no answer, even if it equals the length.
fn names_counter(heading: &str) -> bool {
    let words = outline(heading).words;
    Counter::may_be_named_in(&words, words.matches('#').count())
}

fn count(output: &str, text: &str) -> usize {
    output.matches(text).count()
}

/// The starts of lines that stand equally often in each output, in the order of their last copies.
fn headings<'a>(outputs: &[&'a str]) -> Vec<&'a str> {
    let shortest = outputs.iter().min_by_key(|output| output.len()).unwrap_or(&"");
    let is_steady = |text: &str| {
        let usual = count(shortest, text);
        outputs.iter().all(|output| count(output, text) == usual)
    };
    let mut headings = IndexSet::new();
    for line in shortest.lines().rev().take(MOST_LINES) {
        let line = line.trim();
        let words = line.split(|c: char| c.is_ascii_digit()).next().unwrap_or(line).trim_end();
        // `Step 1:` stands once in each output, but the number of steps changes.
        let is_numbered = !words.is_empty() && words != line;
        if is_numbered && !is_steady(words) {
            continue;
        }
        let label = line.split_inclusive([':', '=']).next().unwrap_or(line);
        // A number at its end may be another on a deeper board, as a time is.
        let whole = line.trim_end_matches(|c: char| c.is_ascii_digit() || " .".contains(c));
        // A list may start with an item that is no move, as `['Init', 'Left']` does.
        let first_item = line.split_inclusive(',').next().unwrap_or(line);
        let first_word = line.split_inclusive(' ').next().unwrap_or(line);

        let starts = [label, words, whole, first_item, first_word].into_iter();
        let steady = starts.filter(|start| start.contains(char::is_alphabetic) && is_steady(start));
        headings.extend(steady.min_by_key(|start| count(shortest, start)));
    }
    headings.truncate(MOST_HEADINGS);
    headings.into_iter().rev().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Pattern;

    const OUTPUTS: [&str; 2] = [
        "Part 1 (BFS)\nStep 1: R\nTook 3 ms\nPart 2 (A*): R\nTook 1 ms\nNodes expanded: 1\n",
        "Part 1 (BFS)\nStep 1: R\nStep 2: D\nTook 4 ms\nPart 2 (A*): RD\nTook 2 ms\nNodes expanded: 2\n",
    ];

    #[test]
    fn a_heading_stands_equally_often_in_every_output() {
        assert_eq!(headings(&OUTPUTS), ["Part 1 (BFS)", "Part 2 (A*):", "Took", "Nodes expanded:"]);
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
