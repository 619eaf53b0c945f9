//! Joining the steps of several clauses into paths.

use std::ops::Range;

use crate::text::answers::clauses::outline;
use crate::text::answers::facts::{Fact, FactKind, Steps};
use crate::text::answers::labels::Label;
use crate::text::answers::replay::{Mover, Step};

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
    fn new(facts: &[Fact], place: usize, steps: &Steps, heading: Option<Label>) -> WrittenPath {
        let has_own_label = !matches!(steps.label, Label::None | Label::Step);
        // The start board may be step 1.
        let follows_board = facts[..place].iter().rev().take(3).any(Fact::is_board);
        let highest_first = if follows_board { 2 } else { 1 };
        WrittenPath {
            steps: steps.steps.clone(),
            label: if has_own_label { steps.label } else { heading.unwrap_or(steps.label) },
            facts: place..place + 1,
            span: steps.start..facts[place].span.end,
            has_gap: steps.first_number() > Some(highest_first),
            last_number: steps.last_number(),
            parts: 1,
        }
    }

    /// Rule 10: a wrong path can be called wrong if its label is known or absent, no number in it could
    /// be a count, and it is not several lines that could each be a path.
    pub(super) fn is_plain(&self) -> bool {
        let is_one_path = self.parts == 1
            || self.last_number.is_some()
            || (self.has_one_step_each() && !self.may_start_with_count());
        self.label != Label::Unknown && is_one_path && !self.has_mover(Mover::Number)
    }

    pub(super) fn has_mover(&self, mover: Mover) -> bool {
        self.steps.iter().any(|step| step.first.mover == Some(mover))
    }

    /// Whether the first of several lines with a tile on each could also be the number of the others.
    pub(super) fn may_start_with_count(&self) -> bool {
        let Some(Step { first, .. }) = self.steps.first() else { return false };
        first.direction.is_none() && first.tile.map(usize::from) == Some(self.parts - 1)
    }

    fn has_one_step_each(&self) -> bool {
        self.parts == self.steps.len()
    }

    /// Whether the steps of a later clause go on with it. `between` is all that stands before them.
    fn goes_on_with(&self, next: &Steps, has_same_label: bool, between: &[Fact]) -> bool {
        let starts_again = match (self.last_number, next.first_number()) {
            (Some(last), Some(first)) => first <= last.min(1),
            (None, Some(_)) => true,
            (_, None) => false,
        };
        if starts_again || is_interruption(between) {
            return false;
        }
        let is_one_more = self.has_one_step_each() && next.steps.len() == 1;
        if !matches!(next.label, Label::None | Label::Step) {
            return is_one_more && has_same_label;
        }
        // A long path may be wrapped over several lines.
        let is_wrapped = !self.has_one_step_each() && !self.steps.is_empty();
        is_one_more || is_wrapped || next.numbers.is_some()
    }

    fn add(&mut self, facts: &[Fact], place: usize, next: &Steps) {
        if let Some(first) = next.first_number() {
            self.has_gap |= Some(first - 1) != self.last_number;
        }
        self.steps.extend(&next.steps);
        self.facts.end = place + 1;
        self.span.end = facts[place].span.end;
        self.last_number = next.last_number().or(self.last_number);
        self.parts += 1;
    }
}

/// Whether some facts end a path. With a board, any heading may stand between two steps.
fn is_interruption(between: &[Fact]) -> bool {
    let has_prose = between.iter().any(|fact| fact.is_prose() && !fact.is_length());
    let has_path_label = between.iter().any(|fact| fact.kind == FactKind::Heading(Label::Path));
    has_path_label || (has_prose && !between.iter().any(Fact::is_board))
}

/// The paths among some facts. `heading` is the label of the first path, unless it has its own.
pub(super) fn written_paths(
    facts: &[Fact],
    text: &str,
    mut heading: Option<Label>,
) -> Vec<WrittenPath> {
    let mut paths = Vec::<WrittenPath>::new();
    let mut last_label = "";
    let arrow = arrow_between_boards(facts, text);
    for (place, fact) in facts.iter().enumerate() {
        let FactKind::Steps(steps) = &fact.kind else {
            // A path's label holds until a path comes. An unknown one is only for the next line.
            if heading != Some(Label::Path) {
                heading = match fact.kind {
                    FactKind::Heading(label @ (Label::Path | Label::Unknown)) => Some(label),
                    _ => None,
                };
            }
            continue;
        };
        if arrow == Some(text[fact.span.clone()].trim()) {
            continue;
        }
        let label = &text[fact.span.start..steps.start.max(fact.span.start)];
        let continued = paths.last_mut().filter(|path| {
            let has_same_label = steps.steps.len() == 1 && is_same_label(label, last_label);
            path.goes_on_with(steps, has_same_label, &facts[path.facts.end..place])
        });
        match continued {
            Some(path) => path.add(facts, place, steps),
            None => paths.push(WrittenPath::new(facts, place, steps, heading)),
        }
        heading = None;
        last_label = label;
    }
    paths
}

/// Their numbers may differ.
fn is_same_label(one: &str, other: &str) -> bool {
    one == other || outline(one).words == outline(other).words
}

/// The arrow that is drawn between all the boards, and so is no move.
fn arrow_between_boards<'t>(facts: &[Fact], text: &'t str) -> Option<&'t str> {
    let is_between =
        |three: &&[Fact]| three[0].is_board() && three[1].is_steps() && three[2].is_board();
    let mut arrows =
        facts.windows(3).filter(is_between).map(|three| text[three[1].span.clone()].trim());
    let first = arrows.next()?;
    (["↓", "→"].contains(&first) && arrows.all(|other| other == first)).then_some(first)
}
