//! Clauses that have directions in them: runs of moves, and steps.

use std::ops::Range;

use super::clauses::{Clause, End, Item, Run, RunKind};
use super::drafts::{Build, Draft, STEP_WORDS, Written};
use super::finder::Finder;
use super::findings::Called;
use super::labels::{LABEL_WORDS, index_of, names_path};
use super::lexicon::Sense;
use super::tokens::{Spelling, Token};
use crate::text::notation::Notation;

impl<'a> Finder<'a> {
    pub(super) fn run(&mut self, clause: &Clause<'_>, run: &Run, span: &Range<usize>) {
        let subject = |clause: &Clause<'_>| {
            let word = clause.words().take(16).find(|word| {
                word.means(&[Sense::Blank, Sense::Tile]) && word.span.start < span.start
            })?;
            Some(if word.means(&[Sense::Blank]) { Notation::Blank } else { Notation::Tile })
        };
        let notation = subject(clause).or_else(|| {
            subject(self.label.as_ref().filter(|label| label.clause.items.len() <= 4)?.clause)
        });
        let is_bare = self.label.is_none() && clause.items.len() == 1;
        let is_prose = run.spelling == Spelling::Names
            && clause.items.len() > 1
            && (clause.items.len() > 16
                || !clause.has_only(&[&STEP_WORDS[..], &LABEL_WORDS].concat()));
        if is_prose
            && run.moves.len() == 1
            && (clause.items.len() > 64 || !clause.has(&[Sense::Motion]))
        {
            return self.leave_unread(clause);
        }
        let is_labelled = self.take_path_label(clause);
        let mut draft = Draft::new(Build::Run, span.start, is_labelled);
        match run.kind {
            RunKind::Legend => {
                draft.extend(run, span.end, notation);
                return self.found.legend = Some(Draft { is_unsure: true, ..draft });
            }
            RunKind::Choice if run.spelling == Spelling::Names && !is_labelled => {
                return self.leave_unread(clause);
            }
            _ => {}
        }
        let goes_on = |last: &mut Draft| {
            is_bare
                && self.follows_move
                && last.spelling == Some(run.spelling)
                && last.form != Build::List
        };
        draft = self.found.drafts.pop_if(goes_on).unwrap_or(draft);
        draft.extend(run, span.end, notation);
        draft.is_garbled |= run.kind != RunKind::Path || is_hedged(clause, run, span);
        draft.is_unsure |= is_prose
            || (clause.items.len() <= 16
                && clause.has(&[Sense::Tile])
                && clause.numbers().next().is_some());
        self.found.drafts.push(draft);
        self.follows_move = false;
    }

    /// A clause with one direction: a path of one move, a step, or prose.
    pub(super) fn lone_move(
        &mut self,
        clause: &'a Clause<'a>,
        run: &Run,
        span: &Range<usize>,
        clauses: usize,
    ) {
        let is_bare = clause.words().next().is_none();
        // "Right, let me think" is hardly a step, so it goes on with no other path.
        let is_interjection = is_bare
            && clause.end == End::Comma
            && clauses > 1
            && run.spelling == Spelling::Names
            && self.index.is_none();
        let continues_run =
            is_bare
                && !is_interjection
                && self.follows_move
                && self.index.is_none()
                && self.found.drafts.last().is_some_and(|last| {
                    last.form == Build::Run && last.spelling == Some(run.spelling)
                });
        let is_labelled_here = self.label.as_ref().is_some_and(|label| {
            !label.is_above
                && (label.names_path() || self.habit.is_some_and(|habit| habit.holds_path))
        });
        if continues_run
            || (is_bare && is_labelled_here)
            || (names_path(clause)
                && !clause.has(&[Sense::Motion, Sense::Blank])
                && clause.items.last().is_some_and(|last| !last.is_word()))
        {
            self.run(clause, run, span);
            return self.numbers_beside_moves(clause);
        }
        let mut before = clause.words().filter(|word| word.span.start < span.start);
        let is_plain = clause.has_only(&STEP_WORDS) || run.spelling == Spelling::Capitals;
        let is_count = clause.items.windows(2).any(|pair| {
            pair[0].number().is_some() && pair[1].token().and_then(Token::word) == Some("moves")
        }) && !clause.has(&[Sense::Tile, Sense::Blank]);
        let is_hedged = clause.items.first().is_some_and(|first| !first.is_word())
            && clause.has(&[Sense::StepHedge]);
        if is_count
            || !(is_plain
                || is_hedged
                || self.index.is_some()
                || before.any(|word| word.means(&[Sense::Motion])))
        {
            return self.leave_unread(clause);
        }
        if is_interjection {
            let mut draft = Draft { is_unsure: true, ..Draft::new(Build::Run, span.start, false) };
            draft.extend(run, span.end, None);
            return self.found.drafts.push(draft);
        }
        let mut written = self.start_step();
        written.add(clause);
        self.open_series(&written).spelling = is_bare.then_some(run.spelling);
        (self.step, self.last_opening) = (Some(written), clause.words().next());
        if clause.end == End::Colon {
            self.end_step();
        }
    }

    /// Starts a step with its number, and with what its label says.
    pub(super) fn start_step(&mut self) -> Written {
        let mut written = Written::default();
        written.index = self.index.take();
        match self.label.take() {
            Some(label) if label.names_path() => self.heading = Some(label.clause.span()),
            Some(label) if label.clause.has_only(&STEP_WORDS) => written.add(label.clause),
            // Before the first step it may be a prompt. Before later ones it must stay the same.
            Some(label)
                if !label.is_above
                    && self.found.drafts.last().is_some_and(|last| last.form == Build::Series) =>
            {
                written.is_unsure = label.clause.numbers().next().is_none()
            }
            _ => {}
        }
        written
    }

    /// The series that a step belongs to.
    pub(super) fn open_series(&mut self, written: &Written) -> &mut Draft {
        let is_labelled = self.heading.take().is_some();
        let goes_on = |last: &Draft| {
            last.form == Build::Series
                && !is_labelled
                && !written.index.is_some_and(|index| last.is_restarted_by(index))
        };
        if !self.found.drafts.last().is_some_and(goes_on) {
            self.found.drafts.push(Draft::new(Build::Series, written.span.start, is_labelled));
        }
        self.found.drafts.last_mut().expect("one was there or has been added")
    }

    /// Adds `(swap with 5)` or `(5)` to the step before it.
    pub(super) fn adds_to_step(&mut self, clause: &Clause<'_>, is_in_brackets: bool) -> bool {
        let is_plain =
            clause.items.iter().all(|item| item.means(&STEP_WORDS) || item.number().is_some());
        let swaps =
            clause.words().any(|word| word.word().is_some_and(|word| word.starts_with("swap")));
        let is_length = clause.has(&[Sense::Unit]) && clause.items[0].number().is_some();
        let is_hedge = clause.items.len() <= 2
            && clause.has(&[Sense::StepHedge])
            && clause.items.iter().all(|item| !matches!(item, Item::Run(..)));
        let adds = is_hedge
            || (is_plain && (is_in_brackets || swaps) && !is_length && clause.end != End::Colon);
        self.step
            .as_mut()
            .filter(|step| adds && step.step.direction.is_some())
            .map(|step| step.add(clause))
            .is_some()
    }

    pub(super) fn end_step(&mut self) {
        if let (Some(written), Some(series)) = (self.step.take(), self.found.drafts.last_mut()) {
            series.ends.extend(series.spelling.map(|_| series.steps.len() + 1));
            series.push(written);
        }
    }

    pub(super) fn numbers_beside_moves(&mut self, clause: &Clause<'_>) {
        if clause.items.len() <= 16
            && !self.length_in_words(clause)
            && clause.words().next().is_none()
        {
            clause
                .numbers()
                .for_each(|value| self.length(value, clause.span(), Called::Nothing, None));
        }
    }

    /// A line shaped like the steps before it, but with no move, spoils their series.
    pub(super) fn note_stranger(&mut self, clauses: &'a [Clause<'a>]) {
        let [first, rest @ ..] = clauses else { return };
        let has_step = clauses
            .iter()
            .flat_map(|clause| &clause.items)
            .any(|item| !item.is_word() && item.number().is_none());
        let has_strange_word = clauses.iter().any(|clause| {
            !clause.has_only(&[&STEP_WORDS[..], &LABEL_WORDS, &[Sense::Endpoint]].concat())
                || clause.words().any(|word| word.word() == Some("a") && clause.items.len() == 1)
        });
        let Some(draft) = self
            .found
            .drafts
            .last_mut()
            .filter(|_| self.habit.is_none() && !has_step && has_strange_word)
        else {
            return;
        };
        let is_lone_item = match (&first.items[..], rest, draft.spelling) {
            ([only], [], Some(spelling))
                if self.follows_move && draft.ends.len() == draft.steps.len() =>
            {
                (only.span().len() == 1) == (spelling != Spelling::Names)
            }
            _ => false,
        };
        let is_next = draft.form == Build::Series
            && index_of(first).is_some_and(|index| Some(index) == draft.next_index());
        let opens_alike = first.end != End::Colon
            && self.last_opening.is_some_and(|opening| {
                opening.means(&[Sense::Motion])
                    && first.words().next().map(Token::word) == Some(opening.word())
            });
        if is_lone_item || is_next || opens_alike {
            (draft.is_garbled, draft.span.end) =
                (true, clauses[clauses.len() - 1].span().end.max(draft.span.end));
        }
    }
}

/// Whether the words near a run deny it, or repeat its last move.
fn is_hedged(clause: &Clause<'_>, run: &Run, span: &Range<usize>) -> bool {
    const NEAR: usize = 8;
    let at = clause.items.partition_point(|item| item.span().start < span.start);
    let near = &clause.items[at.saturating_sub(NEAR)..clause.items.len().min(at + 1 + NEAR)];
    let next_word = clause.items[at + 1..].iter().take(2).find(|item| item.is_word());
    near.iter().any(|item| {
        item.means(&[Sense::Denial]) || (run.moves.len() == 1 && item.means(&[Sense::StepHedge]))
    }) || next_word.is_some_and(|word| word.means(&[Sense::StepHedge]))
}
