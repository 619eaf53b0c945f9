//! Clauses that have no direction in them: numbers, lists, boards and words.

use std::ops::Range;

use super::clauses::{Clause, End, Item};
use super::drafts::{Draft, STEP_WORDS};
use super::finder::Finder;
use super::findings::{Called, NoValue};
use super::habits::PathHabit;
use super::labels::{LABEL_WORDS, OpenLabel, called, index_of, names_path};
use super::lexicon::Sense;
use super::tokens::{Kind, Token};

impl<'a> Finder<'a> {
    pub(super) fn without_moves(&mut self, clause: &'a Clause<'a>) {
        if let Some(index) = index_of(clause) {
            self.drop_label(false);
            return self.index = Some(index);
        }
        let mut values = clause.items.iter().filter(|item| !item.is_word());
        let (value, is_only) = (values.next(), values.next().is_none());
        let is_plain_step = clause.has_only(&STEP_WORDS)
            && clause.end != End::Colon
            && clause.items[0].is_word()
            && clause.has(&[Sense::Motion, Sense::Tile])
            && !clause.has(&[Sense::Path]);
        let is_numbered_tile =
            self.index.is_some() && clause.items.len() == 1 && clause.end != End::Colon;
        match value {
            Some(item)
                if item.number().is_some() && is_only && (is_plain_step || is_numbered_tile) =>
            {
                let mut written = self.start_step();
                written.add(clause);
                self.open_series(&written).spelling = None;
                (self.step, self.last_opening) = (Some(written), clause.words().next());
            }
            _ if clause.end == End::Colon => {
                self.length_in_words(clause);
                self.await_value(clause);
            }
            Some(Item::List(numbers, span)) if is_only => self.list(clause, numbers, span),
            Some(Item::Token(token)) if is_only => self.value(clause, token),
            _ if clause.items.iter().all(|item| {
                item.token().is_some_and(|token| matches!(token.kind, Kind::Board(_)))
            }) =>
            {
                self.label = None
            }
            _ => self.words(clause),
        }
    }

    fn list(&mut self, clause: &Clause<'_>, numbers: &[u64], span: &Range<usize>) {
        let is_bare = self.label.as_ref().is_none_or(|label| label.is_above)
            && clause.words().next().is_none();
        let is_labelled = self.take_path_label(clause);
        if self.habit.is_some() && !is_labelled && self.habits.path != PathHabit::Tiles {
            return;
        }
        let mut draft = Draft::of_tiles(numbers, span.clone(), is_labelled);
        draft.is_unsure = !(is_labelled || (is_bare && self.is_lone));
        if draft.is_unsure {
            self.leave_unread(clause);
        }
        self.found.drafts.push(draft);
    }

    /// A clause with one number, board or the like.
    fn value(&mut self, clause: &Clause<'_>, token: &Token) {
        let is_alone = clause.items.len() == 1;
        let label = self
            .label
            .take_if(|label| is_alone || !label.is_above || matches!(token.kind, Kind::Board(_)));
        self.drop_label(false);
        let named = label.as_ref().map_or(clause, |label| label.clause);
        let span = named.span().start..clause.span().end;
        let is_statistic = label.as_ref().is_some_and(|label| {
            !label.is_above
                && clause.items.len() <= 2
                && !clause.items[0].is_word()
                && !names_path(label.clause)
        });
        let has_move = named.items.iter().any(|item| matches!(item, Item::Run(..)));
        let is_whole = !has_move && named.has_only(&LABEL_WORDS) && clause.has_only(&LABEL_WORDS);
        match (&token.kind, called(named).or(called(clause)).filter(|_| is_whole)) {
            (Kind::EmptyList, _) => {
                self.found.empty_path = Some(Draft {
                    span,
                    is_unsure: !is_whole,
                    is_labelled: names_path(named),
                    ..Draft::default()
                })
            }
            (Kind::Board(_), _)
                if is_alone || clause.has_only(&[Sense::Filler, Sense::Tail, Sense::Endpoint]) =>
            {
                self.heading = label.filter(OpenLabel::names_path).map(|label| label.clause.span())
            }
            (Kind::Number(_), _) if is_whole && self.length_in_words(clause) => {}
            (&Kind::Number(value), Some(called))
                if clause.items[clause.items.len() - 1].number().is_some() =>
            {
                self.length(value, span, called, Some(named))
            }
            (&Kind::Number(value), None) if is_alone && label.is_none() && self.is_lone => {
                self.length(value, span, Called::Nothing, None)
            }
            (Kind::MinusOne, called) if called.is_some() || (is_alone && label.is_none()) => {
                self.found.no_value = Some(NoValue { span, may_be_noise: false })
            }
            (Kind::Number(_) | Kind::MinusOne | Kind::Measure, _) if is_statistic => {}
            (Kind::Measure, _) if is_alone || clause.has_only(&[Sense::Filler]) => {}
            _ => {
                label.iter().for_each(|label| self.leave_unread(label.clause));
                self.leave_unread(clause);
            }
        }
    }

    /// A clause of words, or with several values.
    fn words(&mut self, clause: &Clause<'_>) {
        let label = self.label.take_if(|label| !label.is_above || clause.items.len() == 1);
        self.drop_label(false);
        let is_nothing = matches!(&clause.items[..], [only] if only.means(&[Sense::Nothing]));
        let is_own = |label: &OpenLabel<'_>| label.is_whole() && called(label.clause).is_some();
        let is_flag = matches!(&clause.items[..], [only] if matches!(only.token().and_then(Token::word), Some("true" | "yes" | "false" | "no")));
        if is_nothing && label.as_ref().is_none_or(is_own) && self.habit.is_none() {
            let span =
                label.as_ref().map_or(clause, |label| label.clause).span().start..clause.span().end;
            self.found.no_value = Some(NoValue { span, may_be_noise: label.is_none() });
        } else if !(is_flag && label.as_ref().is_some_and(OpenLabel::is_whole)) {
            let is_plain = clause
                .items
                .iter()
                .all(|item| item.means(&LABEL_WORDS) || item.means(&[Sense::Endpoint]))
                && clause.span().len() > 1;
            label
                .iter()
                .filter(|label| !label.is_whole() || !is_plain)
                .for_each(|label| self.leave_unread(label.clause));
            if !is_plain {
                self.leave_unread(clause);
            }
        }
    }
}
