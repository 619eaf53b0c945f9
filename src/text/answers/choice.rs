//! From everything that could be an answer to the readings that must be judged.

use std::ops::Range;

use super::drafts::{Build, Draft};
use super::findings::{Called, Findings, Length};
use super::habits::PathHabit;
use super::shown::{Series, are_swaps, series};
use super::statements::Statement;
use super::steps::{Step, Steps, as_tile, move_between};
use super::{Answer, Candidate, Context, Doubt};
use crate::puzzle::Board;
use crate::text::notation::Notation;

/// Two lengths that differ are enough to show a doubt.
const MOST_LENGTHS: usize = 2;

/// Why there is no reading, and the text that is to blame.
pub(super) type Doubted = (Doubt, Range<usize>);

/// The findings in one stretch of text, about one board.
pub(super) struct Chooser<'a> {
    found: Findings,
    context: &'a Context<'a>,
    /// Boards that no moves join.
    trace: Option<Range<usize>>,
}

impl<'a> Chooser<'a> {
    pub(super) fn new(found: Findings, context: &'a Context<'a>) -> Chooser<'a> {
        let mut chooser = Chooser { found, context, trace: None };
        chooser.drop_counters();
        chooser.settle_numbers();
        chooser.add_boards();
        chooser
    }

    fn solves(&self, steps: &[Step]) -> bool {
        let Context { board, goal, notation, reversed, .. } = *self.context;
        let replay = Steps::of(steps.to_vec()).replay(board, notation, reversed, |_, _| ());
        replay.made == replay.length && replay.end == *goal
    }

    fn is_solved(&self) -> bool {
        self.context.board == self.context.goal
    }

    fn expects_tiles(&self) -> bool {
        self.context.notation == Notation::Numbers || self.context.habits.path == PathHabit::Tiles
    }

    /// Drops the numbers that come with each board or step: its size, its depth or its cost.
    fn drop_counters(&mut self) {
        let Findings { lengths, boards, drafts, .. } = &mut self.found;
        let side = self.context.board.size().rows() as u64;
        let is_size_line = |length: &Length| {
            let next = boards.get(boards.partition_point(|board| board.1.start < length.span.end));
            length.label.is_empty()
                && length.value == side
                && next.is_some_and(|next| next.1.start <= length.span.end + 4)
        };
        if lengths.iter().filter(|length| is_size_line(length)).count() >= boards.len() {
            lengths.retain(|length| !is_size_line(length));
        }
        let steps = boards.len().max(
            drafts
                .iter()
                .filter(|draft| draft.form == Build::Series)
                .map(|draft| draft.steps.len())
                .sum(),
        );
        let mut counts = std::collections::HashMap::<String, usize>::new();
        lengths.iter().for_each(|length| *counts.entry(length.label.clone()).or_default() += 1);
        lengths.retain(|length| steps < 2 || length.label.is_empty() || counts[&length.label] < 2);
    }

    /// Decides which numbers are tiles.
    fn settle_numbers(&mut self) {
        for mut draft in std::mem::take(&mut self.found.drafts) {
            if let Some(as_tiles) = draft.with_numbers_as_tiles() {
                let names_only_numbers =
                    draft.steps.iter().all(|step| step.direction.is_none() && step.tile.is_none());
                if !draft.numbers_are_not_tiles()
                    || (self.solves(&as_tiles.steps) && !self.solves(&draft.steps))
                {
                    draft = as_tiles;
                } else if names_only_numbers {
                    continue; // They head something else, such as boards.
                }
            }
            // Numbers that are not called a path are one only if they could be.
            let cells = self.context.board.size().cells();
            let are_tiles = draft
                .steps
                .iter()
                .all(|step| step.tile.is_some_and(|tile| (1..cells).contains(&tile.into())));
            if draft.form == Build::List
                && !draft.is_labelled
                && (!are_tiles || (draft.is_unsure && !self.solves(&draft.steps)))
            {
                self.found.unread.get_or_insert(draft.span);
            } else {
                draft.is_unsure |=
                    draft.form == Build::List && !draft.is_labelled && draft.steps.len() < 3;
                self.found.drafts.push(draft);
            }
        }
        if self.found.drafts.is_empty() {
            let tiles = self.lone_tiles();
            self.found.drafts.extend(tiles);
        }
    }

    /// Numbers that each stand alone, where they are tiles, perhaps after their count.
    fn lone_tiles(&mut self) -> Option<Draft> {
        let draft_of = |lengths: &[&Length]| {
            let tiles: Vec<_> = lengths.iter().map(|length| length.value).collect();
            Some(Draft::of_tiles(
                &tiles,
                lengths.first()?.span.start..lengths.last()?.span.end,
                false,
            ))
        };
        let lengths = &self.found.lengths;
        let is_said_to_be_one =
            lengths.iter().any(|length| length.value == 1 && length.called == Called::Length);
        let is_whole_path = |length: &&Length| {
            (length.value != 1 || length.called != Called::Length || self.expects_tiles())
                && self.solves_alone(length.value)
        };
        let bare: Vec<_> =
            lengths.iter().filter(|length| length.called == Called::Nothing).collect();
        let draft = match (lengths.iter().rfind(is_whole_path), &bare[..]) {
            (Some(tile), [] | [_]) if self.expects_tiles() || is_said_to_be_one => {
                draft_of(&[tile])?
            }
            (_, [count, tiles @ ..]) if self.expects_tiles() => {
                let all = draft_of(&bare)?;
                if count.value == tiles.len() as u64 && !self.solves(&all.steps) {
                    draft_of(tiles)?
                } else {
                    all
                }
            }
            _ => return None,
        };
        self.found.lengths.retain(|length| !draft.span.contains(&length.span.start));
        Some(draft)
    }

    fn solves_alone(&self, tile: u64) -> bool {
        let step = move_between(self.context.board, self.context.goal);
        step.is_some() && self.context.board.move_of_tile(as_tile(tile)) == step
    }

    /// Adds the series of boards, as a path of its own or to the steps that stand among them.
    fn add_boards(&mut self) {
        let (Context { board: start, goal, reversed, .. }, shown) =
            (*self.context, &self.found.boards);
        let Some((first, last)) = shown.first().zip(shown.last()) else { return };
        let span = first.1.start..last.1.end;
        let boards =
            match series(shown.iter().map(|shown| &shown.0).collect(), start, goal, reversed) {
                Series::Path(boards) => boards,
                Series::Broken(boards)
                    if self.is_stated(boards.len())
                        || (are_swaps(start, &boards) && boards.last() == Some(&goal)) =>
                {
                    boards
                }
                Series::Broken(_) => return self.trace = Some(span),
                Series::Echo => {
                    let goals = || shown.iter().filter(|shown| shown.0 == *goal);
                    let is_shown_as_step = self.context.habits.path == PathHabit::Boards
                        || goals().any(|shown| !shown.2) && self.found.unread.is_none()
                        || goals().count() > 1;
                    let has_other_answer = !self.found.drafts.is_empty()
                        || self.found.no_value.is_some()
                        || self.says_unsolvable().is_some();
                    if has_other_answer
                        || !is_shown_as_step
                        || move_between(start, goal).is_none()
                        || goals().next().is_none()
                    {
                        return;
                    }
                    vec![goal]
                }
            };
        let mut steps: Vec<_> = boards
            .into_iter()
            .map(|board| Step { board: Some(Box::new(board.clone())), ..Step::default() })
            .collect();
        if reversed {
            steps.reverse();
        }
        let is_among = |draft: &&mut Draft| {
            draft.form == Build::Series
                && draft.steps.len() == steps.len()
                && draft.span.start < span.end
                && span.start < draft.span.end
        };
        if let Some(draft) = self.found.drafts.iter_mut().find(is_among) {
            draft.steps.iter_mut().zip(steps).for_each(|(step, shown)| step.board = shown.board);
            return draft.span.end = draft.span.end.max(span.end);
        }
        let place = self.found.drafts.partition_point(|draft| draft.span.start < span.end);
        self.found
            .drafts
            .insert(place, Draft { form: Build::Series, steps, span, ..Draft::default() });
    }

    fn is_stated(&self, moves: usize) -> bool {
        self.found.lengths.iter().any(|length| length.value == moves as u64)
    }

    fn says_unsolvable(&self) -> Option<Range<usize>> {
        match self.found.statement.clone()? {
            (Statement::Unsolvable, span) => Some(span),
            (Statement::NoneFound, span) if !self.found.speaks_of_limit => Some(span),
            _ => None,
        }
    }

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
