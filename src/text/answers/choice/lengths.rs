//! The lengths that a text states.

use std::ops::Range;

use crate::text::answers::clauses::outline;
use crate::text::answers::facts::{Evidence, Fact, FactKind};
use crate::text::answers::labels::Label;

/// Looking at a few of the boards' headings is enough, since they are all alike.
const MOST_HEADINGS: usize = 4;

pub(super) struct StatedLength {
    pub(super) number: u64,
    pub(super) evidence: Evidence,
    pub(super) span: Range<usize>,
}

/// `series` has the places of the facts of a path that is shown as boards. A line that comes with each
/// of those, such as `Moves: 2`, is a heading and no length.
pub(super) fn stated_lengths(
    facts: &[Fact],
    text: &str,
    series: &Range<usize>,
) -> Vec<StatedLength> {
    let words = |fact: &Fact| outline(&text[fact.span.clone()]).words;
    let inside = facts[series.clone()].iter().filter(|fact| fact.is_length());
    let headings: Vec<String> = inside.take(MOST_HEADINGS).map(words).collect();

    let mut lengths = Vec::new();
    for (place, fact) in facts.iter().enumerate() {
        let FactKind::Length(number, mut evidence) = fact.kind else { continue };
        if series.contains(&place) || (!headings.is_empty() && headings.contains(&words(fact))) {
            continue;
        }
        // A number on a line of its own belongs to the label above it.
        if evidence == Evidence::Bare && place > 0 {
            match facts[place - 1].kind {
                FactKind::Heading(Label::Unknown) => continue,
                FactKind::Heading(Label::Path) => evidence = Evidence::Labelled,
                _ => {}
            }
        }
        lengths.push(StatedLength { number, evidence, span: fact.span.clone() });
    }
    lengths
}
