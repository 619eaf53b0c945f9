//! The boards that a program prints as it searches. They are a trace, and may be left out, only if
//! they link the start to the goal: move by move, and in any order.

use rustc_hash::FxHashSet;

use super::series::{MOST_COPIES, has_own_heading, last_series, series_heading};
use super::shown::{Shown, is_one_move};
use crate::puzzle::Board;
use crate::text::answers::answer::Doubt;
use crate::text::answers::dialect::Context;
use crate::text::answers::facts::{Fact, Facts};

/// What the boards of one output are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Boards {
    /// There are none, or they must be judged as they are.
    NoTrace,
    /// The first so many facts are a trace, and a path follows it.
    TraceThenPath(usize),
    /// All of them are a trace, which takes so many facts.
    Trace(usize),
    /// They follow one another as a path does, and they also link the start to the goal.
    PathOrTrace(usize),
}

pub(crate) fn classify_boards(all: &Facts<'_>, context: &Context<'_>) -> Boards {
    let facts = &all.facts[..];
    // Boards under a path's label are never a trace.
    if let Some(heading) = series_heading(facts, context) {
        return trace_before(&facts[..heading]);
    }
    let Some(last_board) = facts.iter().rposition(Fact::is_board) else { return Boards::NoTrace };
    let end = last_board + 1;
    match last_series(facts, &all.text, context) {
        Ok(Some(series)) => {
            let replay = &series.replay;
            let trace = trace_before(&facts[..series.facts.start]);
            if replay.legal == replay.length && is_one_move(&replay.end, context.goal) {
                // A search often stops when it takes the goal, and does not print it.
                Boards::Trace(end)
            } else if trace != Boards::NoTrace {
                trace
            } else if is_trace(all, context) {
                Boards::PathOrTrace(end)
            } else {
                Boards::NoTrace
            }
        }
        Err(unparsed) if unparsed.doubt == Doubt::Trace && is_trace(all, context) => {
            Boards::Trace(end)
        }
        _ => Boards::NoTrace,
    }
}

/// The start and the goal before a path only repeat the question. More boards are a trace.
fn trace_before(facts: &[Fact]) -> Boards {
    match facts.iter().rposition(Fact::is_board) {
        Some(last) if facts.iter().filter(|fact| fact.is_board()).count() > 2 => {
            Boards::TraceThenPath(last + 1)
        }
        _ => Boards::NoTrace,
    }
}

fn is_trace(all: &Facts<'_>, context: &Context<'_>) -> bool {
    let shown = Shown::all(&all.facts, 0, context);
    if shown.last().is_some_and(|last| last.copies > MOST_COPIES) {
        return false;
    }
    // If the start is shown again under a heading of its own, a path begins there. A trace before
    // that path cannot make up for what it lacks.
    let last_start = shown.iter().rposition(|one| one.board == context.board).unwrap_or(0);
    let is_path_after_trace = last_start > 2
        && last_start + 2 < shown.len()
        && has_own_heading(&shown, last_start, &all.text);
    let first = if is_path_after_trace { last_start } else { 0 };
    links_start_to_goal(shown[first..].iter().map(|one| one.board).collect(), context)
}

/// The start and the goal count as shown.
fn links_start_to_goal(mut unvisited: FxHashSet<&Board>, context: &Context<'_>) -> bool {
    let mut open = vec![context.board.clone()];
    while let Some(board) = open.pop() {
        if board == *context.goal {
            return true;
        }
        for next in board.neighbours() {
            if unvisited.remove(&next) || next == *context.goal {
                open.push(next);
            }
        }
    }
    false
}
