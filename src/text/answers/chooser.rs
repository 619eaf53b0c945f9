//! What the findings mean for one board: which numbers are tiles, and which boards a path.

use std::ops::Range;

use super::answer::Context;
use super::drafts::{Build, Draft};
use super::findings::{Called, Findings, Length};
use super::habits::PathHabit;
use super::shown::{Series, are_swaps, series};
use super::statements::Statement;
use super::steps::{Step, Steps, as_tile, move_between};
use crate::text::notation::Notation;

/// The findings in one stretch of text, about one board.
pub(super) struct Chooser<'a> {
    pub(super) found: Findings,
    pub(super) context: &'a Context<'a>,
    /// Boards that no moves join.
    pub(super) trace: Option<Range<usize>>,
}

impl<'a> Chooser<'a> {
    pub(super) fn new(found: Findings, context: &'a Context<'a>) -> Chooser<'a> {
        let mut chooser = Chooser { found, context, trace: None };
        chooser.drop_counters();
        chooser.settle_numbers();
        chooser.add_boards();
        chooser
    }

    pub(super) fn solves(&self, steps: &[Step]) -> bool {
        let Context { board, goal, notation, reversed, .. } = *self.context;
        let replay = Steps::of(steps.to_vec()).replay(board, notation, reversed, |_, _| ());
        replay.made == replay.length && replay.end == *goal
    }

    pub(super) fn is_solved(&self) -> bool {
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

    pub(super) fn solves_alone(&self, tile: u64) -> bool {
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

    pub(super) fn says_unsolvable(&self) -> Option<Range<usize>> {
        match self.found.statement.clone()? {
            (Statement::Unsolvable, span) => Some(span),
            (Statement::NoneFound, span) if !self.found.speaks_of_limit => Some(span),
            _ => None,
        }
    }
}
