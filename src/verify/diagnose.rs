//! Looking for one other convention under which every answer of a failed run is right.

use std::fmt;

use super::judge::{Reading, Truth, Verdict, judge, replay};
use crate::search::Heuristic;
use crate::text::{Answer, Notation};
use crate::{Board, Goal, Solver};

/// A mix-up: the goal and the reading under which the solver is right.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The solver's goal, if it is not ours.
    pub goal: Option<Goal>,
    /// The reading that fits.
    pub reading: Reading,
    asked: Reading,
}

impl Diagnosis {
    /// Each difference in words, with the option that would fit.
    fn differences(&self) -> Vec<(String, String)> {
        let (fits, asked) = (self.reading, self.asked);
        let mover = if fits.notation == Notation::Tile { "tile" } else { "blank" };
        let goal = self.goal.as_ref().map(Goal::to_string).unwrap_or_default();
        let quoted = shlex::try_quote(&goal).unwrap_or_default();
        let (order, reverse) = if fits.reversed {
            ("in reverse order", "--reversed")
        } else {
            ("from the first move", "no --reversed")
        };
        let error = if fits.length_offset > asked.length_offset { "high" } else { "low" };
        let differences = [
            (self.goal.is_some(), format!("the goal is {goal}"), format!("--goal {quoted}")),
            (
                fits.notation != asked.notation,
                format!("its directions name the {mover}'s motion"),
                format!("--notation {mover}"),
            ),
            (
                fits.reversed != asked.reversed,
                format!("its paths are listed {order}"),
                reverse.into(),
            ),
            (
                fits.length_offset != asked.length_offset,
                format!("every length that it states is off by one (too {error})"),
                format!("--length-offset={}", fits.length_offset),
            ),
            (
                fits.any_length != asked.any_length,
                "paths need not be shortest".into(),
                "--any-length".into(),
            ),
        ];
        differences
            .into_iter()
            .filter(|difference| difference.0)
            .map(|(_, words, option)| (words, option))
            .collect()
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (words, options): (Vec<_>, Vec<_>) = self.differences().into_iter().unzip();
        write!(
            f,
            "Every answer is right if {}. If that is intended, run again with {}",
            words.join(" and "),
            options.join(" ")
        )
    }
}

/// The simplest mix-up that fits all the answers. Boards that got none do not count.
pub(super) fn diagnose(
    solver: &Solver,
    answers: &[(&Board, Answer)],
    asked: Reading,
) -> Option<Diagnosis> {
    let flipped = if asked.notation == Notation::Tile { Notation::Blank } else { Notation::Tile };
    let mut candidates = Vec::new();
    for (notation, reversed) in [asked.notation, flipped]
        .into_iter()
        .flat_map(|notation| [false, true].map(|r| (notation, r)))
    {
        for (step, any_length) in
            [0, 1, -1].into_iter().flat_map(|step| [asked.any_length, true].map(|any| (step, any)))
        {
            let reading = Reading {
                notation,
                reversed,
                length_offset: asked.length_offset.saturating_add(step),
                any_length,
            };
            let goals = other_goals(solver.goal(), answers, reading).into_iter().map(Some);
            candidates.extend([None].into_iter().chain(goals).map(|goal| Diagnosis {
                goal,
                reading,
                asked,
            }));
        }
    }
    candidates.sort_by_key(|candidate| candidate.differences().len());
    let simplest = candidates.into_iter().find(|candidate| fits(solver, answers, candidate))?;
    // Paths that are merely too long are a fault, and not a mix-up.
    let is_mix_up = simplest.goal.is_some()
        || Reading { any_length: asked.any_length, ..simplest.reading } != asked;
    is_mix_up.then_some(simplest)
}

/// The usual goals, and the board on which the first two paths both end.
fn other_goals(ours: &Board, answers: &[(&Board, Answer)], reading: Reading) -> Vec<Goal> {
    let mut ends = answers.iter().filter_map(|(board, answer)| match answer {
        Answer::Path { steps, .. } => Some(replay(board, steps, reading, |_| ()).end),
        _ => None,
    });
    let shared_end =
        ends.next().filter(|first| Some(first) == ends.next().as_ref()).map(Goal::Board);
    let is_other = |goal: &Goal| goal.board(ours.size()).is_ok_and(|board| board != *ours);
    Goal::USUAL.into_iter().chain(shared_end).filter(is_other).collect()
}

fn fits(solver: &Solver, answers: &[(&Board, Answer)], candidate: &Diagnosis) -> bool {
    let other = candidate.goal.as_ref().and_then(|goal| goal.board(solver.goal().size()).ok());
    let solver = other.map_or_else(|| solver.clone(), |goal| solver.for_goal(&goal));
    let (goal, reading) = (solver.goal(), candidate.reading);
    // Most candidates fail on parity or on replay, before they can cost a table or a search.
    let is_plausible = |&(board, ref answer): &(&Board, Answer)| {
        let least = Heuristic::Manhattan.estimate(board, goal).unwrap_or(0);
        let truth = if board.can_reach(goal) { Truth::AtLeast(least) } else { Truth::Unsolvable };
        let judgement = judge(board, goal, truth, answer, reading);
        !judgement.failed() && judgement.length.is_none_or(|length| length % 2 == least % 2)
    };
    let mut solutions = 0;
    let is_right = |&(board, ref answer): &(&Board, Answer)| {
        let judgement =
            Truth::of(&solver, board).map(|truth| judge(board, goal, truth, answer, reading));
        judgement.is_ok_and(|judgement| {
            solutions += usize::from(judgement.verdict != Verdict::Unsolvable && board != goal);
            judgement.passed
        })
    };
    answers.iter().all(is_plausible) && answers.iter().all(is_right) && solutions > 0
}
