//! Joining the steps of several clauses into paths.

use std::ops::Range;

use super::clauses::outline;
use super::facts::{Fact, FactKind, Label, Steps};
use super::steps::{Mover, Step};

/// A path as it was written.
pub(super) struct WrittenPath {
    pub(super) steps: Vec<Step>,
    pub(super) label: Label,
    /// The places of its facts, from the first to the last.
    pub(super) facts: Range<usize>,
    pub(super) span: Range<usize>,
    /// Whether a numbered step is missing.
    pub(super) has_gap: bool,
    last_number: Option<u64>,
    /// The clauses that it was joined from.
    parts: usize,
}

impl WrittenPath {
    /// Whether a wrong path can be called wrong: its label is known or absent, no number in it could be
    /// a count, and it is not several lines that could each be a path.
    pub(super) fn is_plain(&self) -> bool {
        self.label != Label::Unknown
            && (self.parts == 1
                || self.last_number.is_some()
                || (self.has_one_step_each() && !self.may_start_with_count()))
            && self.steps.iter().all(|step| step.mover != Some(Mover::Number))
    }

    /// Whether the first of several lines with a tile on each could also be the number of the others.
    pub(super) fn may_start_with_count(&self) -> bool {
        let first = self.steps.first().filter(|first| first.direction.is_none());
        first.and_then(|first| first.tile).is_some_and(|tile| usize::from(tile) + 1 == self.parts)
    }

    fn has_one_step_each(&self) -> bool {
        self.parts == self.steps.len()
    }

    /// Whether the steps of a later clause go on with it. `between` is all that stands before them.
    fn goes_on_with(&self, next: &Steps, has_same_label: bool, between: &[Fact]) -> bool {
        let has = |test: fn(&FactKind) -> bool| between.iter().any(|fact| test(&fact.kind));
        let starts_again = next.numbers.as_ref().is_some_and(|numbers| {
            self.last_number.is_none_or(|last| *numbers.start() <= last.min(1))
        });
        let is_one_more = self.has_one_step_each() && next.steps.len() == 1;
        let is_alike = match next.label {
            Label::None | Label::Step => {
                is_one_more
                    || (!self.has_one_step_each() && !self.steps.is_empty())
                    || next.numbers.is_some()
            }
            _ => is_one_more && has_same_label,
        };
        let is_interrupted = has(|kind| {
            matches!(
                kind,
                FactKind::Prose { .. } | FactKind::Doubt { .. } | FactKind::Heading(Label::Unknown)
            )
        }) && !has(|kind| matches!(kind, FactKind::Board(_)));
        is_alike
            && !starts_again
            && !is_interrupted
            && !has(|kind| *kind == FactKind::Heading(Label::Path))
    }
}

/// The paths among some facts. `label` is that of the first path, unless it has its own.
pub(super) fn written_paths(
    facts: &[Fact],
    text: &str,
    mut heading: Option<Label>,
) -> Vec<WrittenPath> {
    let (mut paths, mut last_label) = (Vec::<WrittenPath>::new(), "");
    let arrow = arrow_between_boards(facts, text);
    for (place, fact) in facts.iter().enumerate() {
        let steps = match &fact.kind {
            FactKind::Steps(_) if Some(text[fact.span.clone()].trim()) == arrow => continue,
            FactKind::Steps(steps) => steps,
            &FactKind::Heading(label @ (Label::Path | Label::Unknown))
                if heading != Some(Label::Path) =>
            {
                heading = Some(label);
                continue;
            }
            _ => {
                heading = heading.filter(|&label| label == Label::Path);
                continue;
            }
        };
        let label = &text[fact.span.start..steps.start.max(fact.span.start)];
        let has_same_label = steps.steps.len() == 1
            && (label == last_label || outline(label).words == outline(last_label).words);
        let (first, last) = steps.numbers.clone().map(|numbers| numbers.into_inner()).unzip();
        match paths.last_mut() {
            Some(path)
                if path.goes_on_with(steps, has_same_label, &facts[path.facts.end..place]) =>
            {
                path.has_gap |= first.is_some_and(|first| Some(first - 1) != path.last_number);
                path.steps.extend(&steps.steps);
                (path.facts.end, path.span.end) = (place + 1, fact.span.end);
                (path.last_number, path.parts) = (last.or(path.last_number), path.parts + 1);
            }
            _ => paths.push(WrittenPath {
                steps: steps.steps.clone(),
                label: heading
                    .filter(|_| matches!(steps.label, Label::None | Label::Step))
                    .unwrap_or(steps.label),
                facts: place..place + 1,
                span: steps.start..fact.span.end,
                // The start board may be step 1.
                has_gap: first.is_some_and(|first| {
                    first
                        > 1 + u64::from(
                            facts[..place]
                                .iter()
                                .rev()
                                .take(3)
                                .any(|fact| matches!(fact.kind, FactKind::Board(_))),
                        )
                }),
                last_number: last,
                parts: 1,
            }),
        }
        (heading, last_label) = (None, label);
    }
    paths
}

/// The arrow that is drawn between all the boards, and so is no move.
fn arrow_between_boards<'t>(facts: &[Fact], text: &'t str) -> Option<&'t str> {
    let is_board = |fact: &Fact| matches!(fact.kind, FactKind::Board(_));
    let between = facts.windows(3).filter(|three| {
        is_board(&three[0]) && matches!(three[1].kind, FactKind::Steps(_)) && is_board(&three[2])
    });
    let mut arrows = between.map(|three| text[three[1].span.clone()].trim());
    arrows.next().filter(|&first| ["↓", "→"].contains(&first) && arrows.all(|other| other == first))
}
