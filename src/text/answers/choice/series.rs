//! Shown boards as a path: the last series of them that follows move by move from the start.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::shown::{Shown, is_one_move, is_printed_like_previous, swapped_tile, text_before};
use crate::puzzle::Board;
use crate::text::answers::answer::{Doubt, Unparsed};
use crate::text::answers::dialect::Context;
use crate::text::answers::facts::{Fact, FactKind};
use crate::text::answers::labels::Label;
use crate::text::answers::replay::{Replay, Step};

/// A text may repeat the question, and then show its result. More copies of a board are steps.
pub(super) const MOST_COPIES: usize = 2;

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
    text: &str,
    context: &Context<'_>,
) -> Result<Option<Series>, Unparsed> {
    let heading = series_heading(facts, context);
    let mut shown = Shown::all(facts, heading.unwrap_or(0), context);
    if let Some(repeated) = only_repeated(&shown, context) {
        return Err(Doubt::SameBoard.at(&facts[repeated.last_fact].span));
    }
    if context.reversed {
        shown.reverse();
    }
    if let Some(goal) = start_of_backward_path(&shown, context) {
        return Err(Doubt::Backwards.at(&facts[goal.first_fact].span));
    }
    // Whatever was printed before a reversed path comes after its goal now.
    if context.reversed
        && let Some(goal) = shown.iter().position(|one| one.board == context.goal)
    {
        shown.truncate(goal + 1);
    }
    let shown = without_question(&shown, text, context);
    if shown.is_empty() || is_only_question(shown, context) {
        return Ok(None);
    }

    let Some(first) = start_of_path(shown, text, context) else {
        return Err(Doubt::Trace.at(&first_break(shown, facts, text, context)));
    };
    let path = &shown[first..];
    let one_end = path[0].first_fact;
    let other_end = path[path.len() - 1].first_fact;
    let places = one_end.min(other_end)..one_end.max(other_end) + 1;
    let span = facts[places.start].span.start..facts[places.end - 1].span.end;
    Ok(Some(Series { replay: replay(path, context), facts: places, span, heading }))
}

/// The place of the last path's label with boards below it. "Solution found:" above the last board
/// alone is none, unless the board is solved already, so that its whole path is that one board.
pub(super) fn series_heading(facts: &[Fact], context: &Context<'_>) -> Option<usize> {
    let is_heading = |fact: &Fact| fact.kind == FactKind::Heading(Label::Path);
    let is_other_board =
        |fact: &Fact| matches!(&fact.kind, FactKind::Board(board) if board != context.goal);
    let needs_no_move = context.board == context.goal && !facts.iter().any(is_other_board);
    let mut end = facts.iter().rposition(Fact::is_board)?;
    if !needs_no_move {
        end = facts[..end].iter().rposition(Fact::is_board)?;
    }
    let mut heading = facts[..end].iter().rposition(is_heading)?;
    // Each board may have the label. Then the path starts at the first of them.
    while heading >= 2 && is_heading(&facts[heading - 2]) && facts[heading - 1].is_board() {
        heading -= 2;
    }
    Some(heading)
}

/// The start or the goal, if it is shown at every step and no other board is.
fn only_repeated<'s, 'f>(shown: &'s [Shown<'f>], context: &Context<'_>) -> Option<&'s Shown<'f>> {
    let is_end = |one: &Shown<'_>| one.board == context.board || one.board == context.goal;
    let needs_more_boards =
        context.board != context.goal && !is_one_move(context.board, context.goal);
    if !needs_more_boards || !shown.iter().all(is_end) {
        return None;
    }
    shown.iter().find(|one| one.copies > MOST_COPIES)
}

/// The first of the last boards, if those lead from the goal back to the start. The goal itself may
/// have been left out, as when it stands after a prompt that names it.
fn start_of_backward_path<'s, 'f>(
    shown: &'s [Shown<'f>],
    context: &Context<'_>,
) -> Option<&'s Shown<'f>> {
    let (boards, fewest) = match shown.iter().rposition(|one| one.board == context.goal) {
        // The goal and then the start alone may only repeat the question.
        Some(goal) => (&shown[goal..], 3),
        None => (shown, 2),
    };
    let [first, .., last] = boards else { return None };
    let leaves_goal = first.board == context.goal
        || (first.board != context.board && is_one_move(context.goal, first.board));
    if boards.len() < fewest || !leaves_goal || last.board != context.board {
        return None;
    }
    let is_linked = boards.windows(2).all(|pair| is_one_move(pair[0].board, pair[1].board));
    is_linked.then_some(&boards[0])
}

/// Leaves out the start and the goal where they only repeat the question, before or after the path.
fn without_question<'s, 'f>(
    mut shown: &'s [Shown<'f>],
    text: &str,
    context: &Context<'_>,
) -> &'s [Shown<'f>] {
    let start = context.board;
    let goal = context.goal;
    if let [.., end, first, second] = shown
        && [end.board, first.board, second.board] == [goal, start, goal]
    {
        shown = &shown[..shown.len() - 2];
    }
    // A menu may show the start again, in its own way.
    if let [_, .., end, last] = shown
        && [end.board, last.board] == [goal, start]
        && !is_printed_like_previous(shown, shown.len() - 1, text)
    {
        shown = &shown[..shown.len() - 1];
    }
    match shown {
        [first, second]
            if first.board == start && second.board == goal && is_one_move(start, goal) =>
        {
            shown
        }
        [first, second, rest @ ..] if first.board == start && second.board == goal => rest,
        [first, rest @ ..] if first.board == goal && start != goal && !rest.is_empty() => rest,
        _ => shown,
    }
}

/// The start alone is no path. The goal alone is one only if it takes one move or none.
fn is_only_question(shown: &[Shown<'_>], context: &Context<'_>) -> bool {
    let [only] = shown else { return false };
    if context.board == context.goal {
        return false;
    }
    only.board == context.board
        || (only.board == context.goal && !is_one_move(context.board, context.goal))
}

/// Which of the boards is the first of the path; `None` if there is no path, or it is in doubt.
fn start_of_path(shown: &[Shown<'_>], text: &str, context: &Context<'_>) -> Option<usize> {
    let mut first = start_of_last_chain(shown, context);
    // A chain that comes back to a board may be the end of a trace, and then the path.
    if comes_back(&shown[first..], context.board) {
        first = start_of_last_style(shown, first, text).unwrap_or(first);
    }
    let path = &shown[first..];
    let shows_start = path[0].board == context.board;
    if !shows_start && !is_one_move(context.board, path[0].board) {
        return None;
    }
    if first == 0 {
        return Some(0);
    }
    // Other boards come before it, so it must plainly be a series of its own.
    let has_new_style =
        path.len() == 1 || text_before(shown, first, text) != text_before(shown, first + 1, text);
    let is_path = if replay(path, context).reaches(context.goal) {
        shows_start || has_new_style
    } else {
        shows_start && path.len() > 1 && has_own_heading(shown, first, text)
    };
    is_path.then_some(first)
}

/// Whether the text before a board stands before no other.
pub(super) fn has_own_heading(shown: &[Shown<'_>], index: usize, text: &str) -> bool {
    let heading = text_before(shown, index, text);
    (1..shown.len()).all(|other| other == index || text_before(shown, other, text) != heading)
}

/// The first of the last boards in which each follows from the one before.
fn start_of_last_chain(shown: &[Shown<'_>], context: &Context<'_>) -> usize {
    let mut first = shown.len() - 1;
    while first > 0 {
        let before = shown[first - 1].board;
        let after = shown[first].board;
        // A path ends at the goal. If the start comes next, another one begins.
        let starts_again = before == context.goal && after == context.board;
        if starts_again || swapped_tile(before, after).is_none() {
            break;
        }
        first -= 1;
    }
    first
}

/// The start counts as shown before the chain.
fn comes_back(chain: &[Shown<'_>], start: &Board) -> bool {
    let mut seen = FxHashSet::from_iter([start, chain[0].board]);
    !chain[1..].iter().all(|one| seen.insert(one.board))
}

/// The last board after `first` that is printed in a new way, after two that were printed alike. The
/// very last board does not count, since the goal may have a heading of its own.
fn start_of_last_style(shown: &[Shown<'_>], first: usize, text: &str) -> Option<usize> {
    let is_like_previous = |index| is_printed_like_previous(shown, index, text);
    (first + 1..shown.len() - 1)
        .rfind(|&index| is_like_previous(index - 1) && !is_like_previous(index))
}

fn replay(path: &[Shown<'_>], context: &Context<'_>) -> Replay {
    let mut steps = Vec::new();
    let mut before = context.board;
    for next in path {
        if let Some(tile) = swapped_tile(before, next.board) {
            steps.push(Step::of_tile(tile));
        }
        before = next.board;
    }
    Replay::of_steps(context.board, &steps, context.notation)
}

/// The first board that does not follow from those before it. If a board there has a mistake in its
/// tiles, it was not read as a board, and its own text is to blame and not the next board.
fn first_break(
    shown: &[Shown<'_>],
    facts: &[Fact],
    text: &str,
    context: &Context<'_>,
) -> Range<usize> {
    let mut before = context.board;
    let mut facts_before = 0;
    for next in shown {
        if next.board != before && swapped_tile(before, next.board).is_none() {
            let between = facts.get(facts_before..next.first_fact).unwrap_or_default();
            let unread = unread_board(between, text, context);
            return unread.unwrap_or(facts[next.first_fact].span.clone());
        }
        before = next.board;
        facts_before = next.last_fact + 1;
    }
    facts[shown[shown.len() - 1].first_fact].span.clone()
}

/// The text of the facts that are rows of numbers, if those are about as many as a board has.
fn unread_board(facts: &[Fact], text: &str, context: &Context<'_>) -> Option<Range<usize>> {
    let digits = |fact: &Fact| text[fact.span.clone()].bytes().filter(u8::is_ascii_digit).count();
    let size = context.board.size();
    let rows: Vec<&Fact> = facts.iter().filter(|fact| digits(fact) + 1 >= size.cols()).collect();
    if rows.iter().map(|row| digits(row)).sum::<usize>() + 2 < size.cells() {
        return None;
    }
    Some(rows.first()?.span.start..rows.last()?.span.end)
}
