//! Patterns in a solver's failures that point to a fault which students often make.

use super::cause::Symptom;
use super::conventions::{Answered, few};
use crate::text::{Answer, Doubt, Replay};
use crate::verify::judging::{Grader, Judgement, Standing, Truth, Verdict};
use crate::verify::running::Outcome;
use crate::{Board, Move};

/// A solver that says "unsolvable" on a shallower board has not merely reached a limit.
const LEAST_LIMIT: u32 = 5;

pub(super) fn symptom(
    grader: &Grader<'_>,
    answers: &[Answered<'_>],
    outcomes: &[Outcome],
) -> Option<Symptom> {
    let judgements: Vec<&Judgement> = outcomes.iter().map(|outcome| &outcome.judgement).collect();
    let failures: Vec<&Judgement> =
        judgements.iter().copied().filter(|judgement| judgement.failed()).collect();
    let has_right_search =
        judgements.iter().any(|judgement| judgement.needs_search() && judgement.passed);
    if has_right_search && failures.iter().all(|judgement| judgement.is_on_solved_board()) {
        return Some(Symptom::OnlySolvedBoard);
    }
    if has_right_search && failures.iter().all(|judgement| !judgement.solvable) {
        return commonest_verdict(&failures).map(Symptom::OnlyUnsolvableBoards);
    }

    // From here on, only the boards that need a search and got an answer count.
    let is_answered = |judgement: &&Judgement| {
        judgement.needs_search() && judgement.standing() != Standing::TooSlow
    };
    let answered: Vec<&Judgement> = judgements.into_iter().filter(is_answered).collect();
    let failures: Vec<&Judgement> = failures.into_iter().filter(is_answered).collect();
    match commonest_verdict(&failures)? {
        Verdict::Suboptimal => too_long(&answered),
        Verdict::FalseUnsolvable if counts_blank_in_inversions(grader.goal, outcomes) => {
            Some(Symptom::CountsBlankInInversions)
        }
        Verdict::FalseUnsolvable => gives_up(&answered),
        Verdict::WrongEnd | Verdict::IllegalMove
            if failures.iter().all(|one| is_one_move_short(one)) =>
        {
            Some(Symptom::OneMoveShort)
        }
        Verdict::IllegalMove => wraps_around(grader, answers).then_some(Symptom::WrapsAround),
        Verdict::Unreadable => repeats_one_board(grader, answers).then_some(Symptom::SameBoard),
        _ => None,
    }
}

fn commonest_verdict(judgements: &[&Judgement]) -> Option<Verdict> {
    let mut counts = std::collections::BTreeMap::<Verdict, usize>::new();
    for judgement in judgements {
        *counts.entry(judgement.verdict).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(verdict, _)| verdict)
}

fn too_long(answered: &[&Judgement]) -> Option<Symptom> {
    const FAR: u32 = 8;
    let long: Vec<_> =
        answered.iter().filter(|one| one.failed() && one.verdict == Verdict::Suboptimal).collect();
    // A length that is too high may be a miscount, and shows nothing about the search.
    if !long.iter().all(|one| one.has_path) {
        return None;
    }
    let is_far =
        |one: &&&&Judgement| one.optimal_length.is_some_and(|least| one.length > Some(FAR * least));
    Some(Symptom::TooLong {
        boards: long.len(),
        solved: long.len() + answered.iter().filter(|one| one.passed).count(),
        is_far: 2 * long.iter().filter(is_far).count() > long.len(),
    })
}

fn gives_up(answered: &[&Judgement]) -> Option<Symptom> {
    let refused: Vec<_> =
        answered.iter().filter(|one| one.verdict == Verdict::FalseUnsolvable).collect();
    if refused.len() == answered.len()
        && answered.iter().any(|one| one.optimal_length < Some(LEAST_LIMIT))
    {
        return Some(Symptom::NeverFindsPath);
    }
    let depth = refused.iter().filter_map(|one| one.optimal_length).min()?;
    let as_deep = answered.iter().filter(|one| one.optimal_length >= Some(depth)).count();
    let is_limit = depth >= LEAST_LIMIT && 3 * refused.len() >= 2 * as_deep;
    is_limit.then_some(Symptom::StopsAtDepth { depth, boards: refused.len() })
}

/// The blank counts as the lowest tile, 0, or as the highest. Either adds its cell to the parity.
fn counts_blank_in_inversions(goal: &Board, outcomes: &[Outcome]) -> bool {
    let says_unsolvable = |outcome: &Outcome| outcome.judgement.verdict == Verdict::FalseUnsolvable;
    let has_odd_cell = |outcome: &Outcome| (outcome.board.blank() + goal.blank()) % 2 == 1;
    let mut answered = outcomes.iter().filter(|outcome| {
        outcome.judgement.solvable && (outcome.judgement.passed || says_unsolvable(outcome))
    });
    answered.clone().filter(|outcome| says_unsolvable(outcome)).count() >= 3
        && answered.all(|outcome| says_unsolvable(outcome) == has_odd_cell(outcome))
}

fn is_one_move_short(judgement: &Judgement) -> bool {
    match judgement.length {
        Some(length) => judgement.has_path && Some(length + 1) == judgement.optimal_length,
        // A path that has lost its only move cannot be read.
        None => judgement.verdict == Verdict::Unreadable && judgement.optimal_length == Some(1),
    }
}

fn wraps_around(grader: &Grader<'_>, answers: &[Answered<'_>]) -> bool {
    let mut illegal = Vec::new();
    for (board, text) in few(answers, grader.goal) {
        if let Answer::Path { replay, .. } = grader.grade(board, Truth::Unsolvable, text).answer
            && replay.legal < replay.length
        {
            illegal.push(replay);
        }
    }
    illegal.len() >= 2 && illegal.iter().all(stops_at_side)
}

fn stops_at_side(replay: &Replay) -> bool {
    match replay.moves.get(replay.legal) {
        Some(step) => matches!(step, Move::Left | Move::Right),
        // Tiles and boards give no direction for an illegal move.
        None => replay.end.after(Move::Left).is_none() || replay.end.after(Move::Right).is_none(),
    }
}

fn repeats_one_board(grader: &Grader<'_>, answers: &[Answered<'_>]) -> bool {
    let few = few(answers, grader.goal);
    let repeats = |&&(board, text): &&Answered<'_>| {
        grader.grade(board, Truth::Unsolvable, text).doubt == Some(Doubt::SameBoard)
    };
    2 * few.iter().filter(repeats).count() > few.len()
}
