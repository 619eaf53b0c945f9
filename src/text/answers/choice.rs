//! From everything that could be an answer to the readings that must be judged.

use std::ops::Range;

use super::answer::{Answer, Candidate, Doubt};
use super::chooser::Chooser;
use super::drafts::{Build, Draft};
use super::findings::{Called, Length};
use super::steps::{Step, Steps};
use crate::puzzle::Board;

/// Two lengths that differ are enough to show a doubt.
const MOST_LENGTHS: usize = 2;

/// Why there is no reading, and the text that is to blame.
pub(super) type Doubted = (Doubt, Range<usize>);

impl Chooser<'_> {
    /// The paths and any "unsolvable", as rivals to an answer that is marked elsewhere.
    pub(super) fn rivals(mut self, last_only: bool) -> Result<Vec<Candidate>, Doubted> {
        let skipped = if last_only { self.found.drafts.len().saturating_sub(1) } else { 0 };
        let unsolvable = self
            .says_unsolvable()
            .filter(|_| !last_only)
            .map(|span| Candidate::sure(Answer::Unsolvable, span));
        let paths = self.found.drafts.drain(skipped..).map(|draft| reading(draft, None));
        paths.chain(unsolvable.map(Ok)).collect()
    }

    /// `is_marked` says that the text was marked as the answer.
    pub(super) fn readings(mut self, is_marked: bool) -> Result<Vec<Candidate>, Doubted> {
        let is_last_word = |empty: &mut Draft| {
            empty.is_labelled
                && self.found.drafts.last().is_some_and(|last| last.span.end <= empty.span.start)
        };
        if let Some(empty) = self.found.empty_path.take_if(is_last_word) {
            self.found.drafts.push(empty);
        }
        let stated = self.found.lengths.iter().find(|length| {
            length.called != Called::Depth && (length.value > 0 || self.is_solved())
        });
        let beside = self
            .found
            .drafts
            .first()
            .map(|draft| &draft.span)
            .or(stated.map(|length| &length.span));
        if let Some(said) = self.says_unsolvable() {
            let later = self.found.loose_length.as_ref().filter(|span| span.start > said.start);
            return match beside.or(later) {
                Some(other) => Err((
                    Doubt::Contradiction,
                    said.start.min(other.start)..said.end.max(other.end),
                )),
                None => Ok(vec![Candidate::sure(Answer::Unsolvable, said)]),
            };
        }
        let is_answered = beside.is_some() || (self.is_solved() && self.found.empty_path.is_some());
        match self.found.no_value.clone() {
            Some(nothing) if is_answered && nothing.may_be_noise => {}
            Some(nothing) if is_answered || self.found.statement.is_some() => {
                return Err((Doubt::Contradiction, nothing.span));
            }
            Some(nothing) => {
                return self.alone(&nothing.span).map(|()| {
                    vec![Candidate {
                        is_in_words: false,
                        ..Candidate::sure(Answer::Unsolvable, nothing.span)
                    }]
                });
            }
            None => {}
        }
        if self.found.drafts.is_empty() { self.without_path(is_marked) } else { self.paths() }
    }

    /// A length, `None` or an empty line is cheap to hit by chance, so it must stand alone.
    fn alone(&self, span: &Range<usize>) -> Result<(), Doubted> {
        match (&self.trace, &self.found.unread) {
            (Some(trace), _) => Err((Doubt::Trace, trace.clone())),
            (_, Some(unread)) => Err((
                if span.is_empty() { Doubt::NoAnswer } else { Doubt::NotAlone },
                unread.clone(),
            )),
            _ => Ok(()),
        }
    }

    fn paths(mut self) -> Result<Vec<Candidate>, Doubted> {
        let mut drafts = std::mem::take(&mut self.found.drafts);
        let last = &drafts[drafts.len() - 1];
        if let Some(trace) =
            self.trace.clone().filter(|trace| !last.is_labelled || trace.start > last.span.start)
        {
            return Err((Doubt::Trace, trace));
        }
        // Pieces that solve the board only together may be one path, so none of them is called wrong.
        let joined = |forms: &[Build]| {
            let pieces = || drafts.iter().filter(|draft| forms.contains(&draft.form));
            let steps: Vec<_> = pieces().flat_map(|draft| draft.steps.clone()).collect();
            let span = pieces().next()?.span.start..pieces().next_back()?.span.end;
            (pieces().count() > 1 && self.solves(&steps)).then_some(Draft {
                steps,
                span,
                ..Draft::default()
            })
        };
        let is_failing = !self.solves(&last.steps);
        let whole = is_failing
            .then(|| {
                joined(&[Build::Run, Build::Series, Build::List])
                    .or_else(|| joined(&[Build::Series]))
            })
            .flatten();
        if last.is_labelled {
            let earlier = drafts
                .iter()
                .rfind(|draft| draft.steps != last.steps && draft.steps.len() != last.steps.len());
            let since = earlier.map_or(0, |draft| draft.span.end);
            self.found.lengths.retain(|length| length.span.start >= since);
            drafts.drain(..drafts.len() - 1);
        }
        let lists = drafts.iter().filter(|draft| draft.form == Build::List).count();
        drafts
            .iter_mut()
            .for_each(|draft| draft.is_unsure |= draft.form == Build::List && lists > 1);
        let mut readings = Vec::new();
        for draft in whole.into_iter().chain(drafts).flat_map(|draft| self.split(draft)) {
            for claimed in self.claims(draft.steps.len()) {
                let mut path = reading(draft.clone(), claimed.map(|length| length.value))?;
                // A length that disagrees is part of what was read.
                if let Some(length) =
                    claimed.filter(|length| length.value != self.expected(draft.steps.len()))
                {
                    path.span =
                        path.span.start.min(length.span.start)..path.span.end.max(length.span.end);
                }
                readings.push(path);
            }
        }
        Ok(readings)
    }

    /// A run over several lines may be several paths: different ones that each solve the board are a
    /// list of solutions, and a first line that solves it alone is a reading too.
    fn split(&self, draft: Draft) -> Vec<Draft> {
        if draft.form != Build::Run
            || draft.ends.len() < 2
            || draft.is_garbled
            || !self.solves(&draft.steps[..draft.ends[0]])
        {
            return vec![draft];
        }
        let starts = std::iter::once(&0).chain(&draft.ends);
        let parts: Vec<_> =
            starts.zip(&draft.ends).map(|(&start, &end)| &draft.steps[start..end]).collect();
        let part = |steps: &[Step]| Draft {
            steps: steps.to_vec(),
            span: draft.span.clone(),
            ..Draft::default()
        };
        match parts.windows(2).all(|pair| pair[0] != pair[1] && self.solves(pair[1])) {
            true => parts.into_iter().map(part).collect(),
            false => vec![part(parts[0]), draft.clone()],
        }
    }

    /// The length that goes with a path of so many moves.
    fn expected(&self, moves: usize) -> u64 {
        (moves as u64).saturating_add_signed(self.context.length_offset.into())
    }

    /// The lengths that may be claimed for a path.
    fn claims(&self, moves: usize) -> Vec<Option<&Length>> {
        let (labelled, bare) = (self.stated(Called::Length), self.stated(Called::Nothing));
        let agreeing = bare.iter().copied().find(|length| length.value == self.expected(moves));
        match (bare.first(), agreeing) {
            _ if !labelled.is_empty() => labelled.into_iter().map(Some).collect(),
            // A number with no label may as well count the nodes.
            (Some(first), None) => vec![Some(first), None],
            _ => vec![agreeing],
        }
    }

    /// The first few different lengths of one kind.
    fn stated(&self, called: Called) -> Vec<&Length> {
        let mut distinct: Vec<&Length> = Vec::new();
        for length in self.found.lengths.iter().take(64).filter(|length| length.called == called) {
            if distinct.len() < MOST_LENGTHS
                && distinct.iter().all(|other| other.value != length.value)
            {
                distinct.push(length);
            }
        }
        distinct
    }

    fn without_path(mut self, is_marked: bool) -> Result<Vec<Candidate>, Doubted> {
        if let Some(mut empty) = self.found.empty_path.take() {
            // On an unsolved board, a label may head a path that was not understood.
            empty.is_unsure |= self.found.unread.is_some() || self.trace.is_some();
            self.found.drafts.push(empty);
            return self.paths();
        }
        if let Some(best) = self.found.lengths.iter().map(|length| length.called).min() {
            let is_candidate = |length: &&Length| length.called <= best.max(Called::Nothing);
            let mut lengths: Vec<_> = self.found.lengths.iter().filter(is_candidate).collect();
            lengths.dedup_by_key(|length| length.value);
            self.alone(&lengths[0].span)?;
            if let Some(tile) = lengths.iter().find(|length| {
                length.value != 1
                    && self.solves_alone(length.value)
                    && length.called == Called::Nothing
            }) {
                return Err((Doubt::TileOrLength, tile.span.clone()));
            }
            return Ok(lengths
                .into_iter()
                .map(|length| Candidate::sure(Answer::Length(length.value), length.span.clone()))
                .collect());
        }
        if let Some(legend) = self.found.legend.take().filter(|legend| self.solves(&legend.steps)) {
            return Ok(vec![reading(legend, None)?]);
        }
        self.alone(&(0..0))?;
        let has_no_lines = self.context.habits.has_line_for_each_step();
        let is_echo = self.found.boards.iter().all(|shown| shown.0 == *self.context.goal)
            && !self.found.boards.is_empty();
        let is_empty_path = self.found.has_empty_line || has_no_lines || is_echo || is_marked;
        let span = self.found.boards.first().map_or(0..0, |shown| shown.1.clone());
        match self.is_solved() && is_empty_path {
            true => Ok(vec![Candidate::sure(
                Answer::Path { steps: Steps::of(Vec::new()), claimed: None },
                span,
            )]),
            false => Err((Doubt::NoAnswer, 0..0)),
        }
    }
}

fn reading(draft: Draft, claimed: Option<u64>) -> Result<Candidate, Doubted> {
    if draft.is_garbled {
        return Err((Doubt::NotAllMoves, draft.span));
    }
    let boards: Option<Vec<Board>> = draft
        .steps
        .iter()
        .map(|step| {
            step.board
                .as_deref()
                .filter(|_| step.direction.is_none() && step.tile.is_none())
                .cloned()
        })
        .collect();
    let steps = boards
        .filter(|boards| !boards.is_empty())
        .map_or_else(|| Steps::of(draft.steps), Steps::Boards);
    Ok(Candidate {
        is_sure: !draft.is_unsure,
        is_series: draft.form == Build::Series,
        ..Candidate::sure(Answer::Path { steps, claimed }, draft.span)
    })
}
