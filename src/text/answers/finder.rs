//! What is remembered while a text is read: the findings so far, and what waits for its value.

use std::ops::Range;

use super::clauses::{Clause, End, Item};
use super::drafts::{Draft, STEP_WORDS, Written};
use super::findings::{Called, Findings, Length};
use super::habits::{Habits, LineHabit};
use super::labels::{LABEL_WORDS, OpenLabel, names_path, shape_of};
use super::lexicon::Sense;
use super::tokens::Token;

pub(super) struct Finder<'a> {
    pub(super) text: &'a str,
    pub(super) habits: &'a Habits,
    pub(super) found: Findings,
    pub(super) label: Option<OpenLabel<'a>>,
    /// A path's label that no path has followed yet.
    pub(super) heading: Option<Range<usize>>,
    /// The number of the step that comes next.
    pub(super) index: Option<u64>,
    /// The step that the rest of this sentence may say more about.
    pub(super) step: Option<Written>,
    /// What this line is known to be for.
    pub(super) habit: Option<LineHabit>,
    /// Whether this line has one clause, beside its numbers and boards.
    pub(super) is_lone: bool,
    /// Whether the last line ended with a move.
    pub(super) follows_move: bool,
    /// The first word of the last step, if that was on the last line that had words.
    pub(super) last_opening: Option<&'a Token>,
}

impl<'a> Finder<'a> {
    /// Takes the waiting label, and tells whether it or the clause's own words announce the path.
    pub(super) fn take_path_label(&mut self, clause: &Clause<'_>) -> bool {
        let (label, heading) = (self.label.take(), self.heading.take());
        let is_known = self.habit.is_some_and(|habit| habit.holds_path) && label.is_some();
        let is_announced = label.map_or(heading.is_some(), |label| label.names_path());
        is_known
            || (clause.items.len() < 16 && names_path(clause))
            || (is_announced && clause.has_only(&[&STEP_WORDS[..], &LABEL_WORDS].concat()))
    }

    pub(super) fn await_value(&mut self, clause: &'a Clause<'a>) {
        // A prompt, then a label, on one line.
        if self.label.as_ref().is_some_and(|label| !label.is_above && !label.names_path()) {
            self.label = None;
        }
        self.drop_label(false);
        self.label = Some(OpenLabel { clause, is_above: false });
    }

    /// Deals with a label that has got no value. `is_last` says that nothing else can be its value.
    pub(super) fn drop_label(&mut self, is_last: bool) {
        let Some(label) = self.label.take() else { return };
        let (clause, last) = (label.clause, label.clause.words().next_back());
        if last.is_some_and(|last| last.means(&[Sense::Path])) {
            self.found.empty_path =
                Some(Draft { span: clause.span(), is_unsure: !is_last, ..Draft::default() });
            self.heading = label.names_path().then(|| clause.span()).filter(|_| !is_last);
        } else if !label.is_whole() && !self.habits.frame.contains_key(&shape_of(clause)) {
            self.found.unread.get_or_insert(clause.span());
        }
    }

    /// Takes a length such as "solved in 5 moves".
    pub(super) fn length_in_words(&mut self, clause: &Clause<'_>) -> bool {
        let has_unit =
            |pair: &[Item<'_>]| pair[0].number().filter(|_| pair[1].means(&[Sense::Unit]));
        let is_labelled = |pair: &[Item<'_>]| {
            pair[1].number().filter(|_| pair[0].means(&[Sense::Length]) && clause.end == End::Colon)
        };
        let value = clause.items.windows(2).find_map(|pair| has_unit(pair).or(is_labelled(pair)));
        let value =
            value.filter(|_| clause.has_only(&LABEL_WORDS) && clause.numbers().count() == 1);
        value.map(|value| self.length(value, clause.span(), Called::Length, Some(clause))).is_some()
    }

    pub(super) fn length(
        &mut self,
        value: u64,
        span: Range<usize>,
        called: Called,
        label: Option<&Clause<'_>>,
    ) {
        let label = label
            .into_iter()
            .flat_map(Clause::words)
            .filter_map(Token::word)
            .collect::<Vec<_>>()
            .join(" ");
        self.found.lengths.push(Length { value, span, called, label });
    }

    pub(super) fn leave_unread(&mut self, clause: &Clause<'_>) {
        if self.habit.is_some() {
            return;
        }
        let span = clause.span();
        match &mut self.found.unread {
            Some(unread)
                if unread.end <= span.start
                    && self.text[unread.end..]
                        .get(..span.start - unread.end)
                        .is_some_and(|between| between.len() <= 3 && !between.contains('\n')) =>
            {
                unread.end = span.end
            }
            unread => drop(unread.get_or_insert(span.clone())),
        }
        if clause.items.len() > 64 {
            return self.found.speaks_of_limit |=
                clause.items[..64].iter().any(|item| item.means(&[Sense::Limit]));
        }
        self.found.speaks_of_limit |= clause.has(&[Sense::Limit]);
        let counts_moves = clause
            .items
            .windows(2)
            .any(|pair| pair[0].number().is_some() && pair[1].means(&[Sense::Unit]));
        // A count of the moves to some other goal says nothing of this one.
        let is_elsewhere =
            clause.words().any(|word| matches!(word.word(), Some("first" | "last" | "snail")))
                && clause.words().any(|word| word.word() == Some("goal"));
        if counts_moves && !is_elsewhere {
            self.found.loose_length = Some(span);
        }
    }
}
