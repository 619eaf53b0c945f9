//! Shown boards as a path: the last series of them that follows move by move from the start.

use std::ops::Range;

use super::facts::{Fact, FactKind, Label};
use super::steps::{Replay, Step};
use super::{Context, Doubt, Unparsed};
use crate::puzzle::Board;

pub(super) struct Series {
    pub(super) replay: Replay,
    /// The places of its facts, from the first board to the last.
    pub(super) facts: Range<usize>,
    pub(super) span: Range<usize>,
    /// The place of the path's label above it.
    pub(super) heading: Option<usize>,
}

/// `None` if no board is shown but the start and the goal.
pub(super) fn last_series(
    facts: &[Fact],
    context: &Context<'_>,
) -> Result<Option<Series>, Unparsed> {
    let (start, goal) = (context.board, context.goal);
    let heading = series_heading(facts);
    let mut shown = Vec::<(usize, &Board)>::new();
    for (place, fact) in facts.iter().enumerate().skip(heading.unwrap_or(0)) {
        let is_named_goal = || {
            shown.len() < 2 && place > 0 && facts[place - 1].kind == FactKind::Heading(Label::Goal)
        };
        match &fact.kind {
            FactKind::Board(board) if board == goal && start != goal && is_named_goal() => {}
            FactKind::Board(board) if shown.last().is_none_or(|last| last.1 != board) => {
                shown.push((place, board))
            }
            _ => {}
        }
    }
    // After the path, the question may be shown again.
    if matches!(shown[..], [.., end, first, second] if [end.1, first.1, second.1] == [goal, start, goal])
    {
        shown.truncate(shown.len() - 2);
    }
    let repeated = repeated_start_and_goal(&shown, context);
    let shown = &mut shown[repeated..];
    if context.reversed {
        shown.reverse();
    }
    // A path ends at the goal. If the start comes next, another one begins.
    let is_linked = |pair: &&[(usize, &Board)]| {
        swapped_tile(pair[0].1, pair[1].1).is_some() && (pair[0].1, pair[1].1) != (goal, start)
    };
    let links = shown.windows(2).rev().take_while(is_linked).count();
    let (strays, series) = shown.split_at(shown.len().saturating_sub(links + 1));
    let (Some(&(first, first_board)), Some(&(last, _))) = (series.first(), series.last()) else {
        return Ok(None);
    };
    let places = first.min(last)..first.max(last) + 1;
    let span = facts[places.start].span.start..facts[places.end - 1].span.end;
    let is_from_start = first_board == start || is_one_move(start, first_board);
    if strays.is_empty()
        && series.len() == 1
        && start != goal
        && (first_board == start || (first_board == goal && !is_from_start))
    {
        return Ok(None);
    }
    let boards = series.iter().map(|shown| shown.1);
    let tiles = [start]
        .into_iter()
        .chain(boards.clone())
        .zip(boards)
        .filter_map(|(before, after)| swapped_tile(before, after));
    let replay =
        Replay::of_steps(start, &tiles.map(Step::of_tile).collect::<Vec<_>>(), context.notation);
    match is_from_start && (strays.is_empty() || replay.reaches(goal)) {
        true => Ok(Some(Series { replay, facts: places, span, heading })),
        false => Err(Doubt::Trace.at(&facts[first].span)),
    }
}

/// How many of the first facts are the trace of a search: all up to the path, or else up to the last
/// board. Boards under a path's label are never a trace.
pub(crate) fn trace_length(facts: &[Fact], context: &Context<'_>) -> usize {
    let is_board = |fact: &Fact| matches!(fact.kind, FactKind::Board(_));
    let end = match (last_series(facts, context), series_heading(facts)) {
        (_, Some(heading)) => heading,
        (Ok(Some(series)), _) if series.replay.reaches(context.goal) => series.facts.start,
        _ => facts.len(),
    };
    facts[..end].iter().rposition(is_board).map_or(0, |last| last + 1)
}

/// The place of the last path's label with boards below it. "Solution found:" above the last board
/// alone is none.
fn series_heading(facts: &[Fact]) -> Option<usize> {
    let mut boards =
        facts.iter().enumerate().filter(|(_, fact)| matches!(fact.kind, FactKind::Board(_)));
    let is_heading = |fact: &Fact| fact.kind == FactKind::Heading(Label::Path);
    let last = facts[..boards.nth_back(1)?.0].iter().rposition(is_heading)?;
    // Each board may have the label.
    let is_labelled =
        |pair: &&[Fact]| is_heading(&pair[0]) && matches!(pair[1].kind, FactKind::Board(_));
    Some(last - 2 * facts[..last].rchunks_exact(2).take_while(is_labelled).count())
}

/// How many of the first boards only repeat the question.
fn repeated_start_and_goal(shown: &[(usize, &Board)], context: &Context<'_>) -> usize {
    let (start, goal) = (context.board, context.goal);
    match shown {
        [first, second, rest @ ..]
            if (first.1, second.1) == (start, goal)
                && (!rest.is_empty() || !is_one_move(start, goal)) =>
        {
            2
        }
        [first, _, ..] if first.1 == goal && start != goal && !context.reversed => 1,
        _ => 0,
    }
}

/// The tile that has changed places with the blank, near or far, if nothing else has changed.
fn swapped_tile(before: &Board, after: &Board) -> Option<u8> {
    let changes = before.tiles().iter().zip(after.tiles()).filter(|(old, new)| old != new).count();
    (changes == 2 && before.blank() != after.blank()).then(|| before.tiles()[after.blank()])
}

fn is_one_move(before: &Board, after: &Board) -> bool {
    swapped_tile(before, after).is_some_and(|tile| before.move_of_tile(tile).is_some())
}
