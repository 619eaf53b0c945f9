//! Looking for other conventions, or another search, under which a failed run is right.

use super::cause::{Cause, Coverage};
use crate::text::Answer;
use crate::verify::judging::{Grader, Match, Reading, Remedy, Truth, Verdict};
use crate::verify::running::Outcome;
use crate::{Board, Goal, Solver};

/// A few answers are enough to tell, if they are spread over the depths.
const MOST_COMPARED: usize = 40;

/// A board, and the text that a solver gave for it.
pub(super) type Answered<'a> = (&'a Board, &'a str);

/// Some answers, evenly spread, on boards that are not solved already.
pub(super) fn few<'a>(answers: &[Answered<'a>], goal: &Board) -> Vec<Answered<'a>> {
    let spacing = answers.len().div_ceil(MOST_COMPARED).max(1);
    answers.iter().copied().step_by(spacing).filter(|(board, _)| *board != goal).collect()
}

/// Another search, or another order of moves, that gives the answers.
pub(super) fn other_search(grader: &Grader<'_>, answers: &[Answered<'_>]) -> Option<Cause> {
    let asked = grader.reading.search?;
    let mut few = few(answers, grader.goal);
    few.retain(|(board, _)| board.can_reach(grader.goal));
    let fits = |search: &Match| {
        let grader =
            Grader { reading: grader.reading.with_match(*search).with_any_length(true), ..*grader };
        let is_same = |&(board, text): &Answered<'_>| {
            let judgement =
                grader.grade(board, Truth::without_table(board, grader.goal), text).judgement;
            // With no count, a path fits any search that has this path.
            judgement.passed || (judgement.verdict == Verdict::Uncounted && search.has_one_path())
        };
        few.iter().all(is_same)
    };
    if few.is_empty() || fits(&asked) {
        return None;
    }
    asked.others().into_iter().find(fits).map(|found| Cause::OtherSearch { asked, found })
}

/// The simplest conventions under which nearly all of the answers are right.
pub(super) fn other_convention(
    solver: &Solver,
    grader: &Grader<'_>,
    answers: &[Answered<'_>],
    outcomes: &[Outcome],
) -> Option<Cause> {
    let few = few(answers, grader.goal);
    let mut goals = Goal::USUAL.to_vec();
    goals.extend(shared_end(grader, &few).map(Goal::Board));
    // A path of any length shows which conventions it follows.
    let lenient = Reading { search: None, ..grader.reading }.with_any_length(true);
    let remedy = Remedy::simplest(grader.goal, lenient, &goals, |goal, reading| {
        let needs_path = Remedy::between(lenient, reading).is_about_path();
        let reading = Reading { require_path: reading.require_path || needs_path, ..reading };
        are_nearly_all_right(solver, &Grader { goal, reading, ..*grader }, &few)
    })?;
    if remedy.changes() == 0 {
        return None;
    }

    let solver = solver.for_goal(&remedy.goal_for(grader.goal));
    let reading = remedy.reading_for(Reading { search: None, ..grader.reading });
    let grader = Grader { goal: solver.goal(), reading, ..*grader };
    let mut right = 0;
    let mut too_long = 0;
    for &(board, text) in answers {
        let judgement = grader.grade(board, Truth::of(&solver, board).ok()?, text).judgement;
        right += usize::from(judgement.passed);
        too_long += usize::from(
            !judgement.passed && judgement.has_path && judgement.verdict == Verdict::Suboptimal,
        );
    }
    let boards = outcomes.len();
    let coverage = if right == boards {
        Coverage::All
    } else if too_long > 0 {
        Coverage::LongPaths { reaching: right + too_long, boards }
    } else {
        Coverage::Some { right, boards }
    };
    Some(Cause::Convention { remedy, coverage })
}

/// The board on which the first two paths both end.
fn shared_end(grader: &Grader<'_>, answers: &[Answered<'_>]) -> Option<Board> {
    let mut ends = Vec::new();
    for &(board, text) in answers {
        if let Answer::Path { replay, .. } = grader.grade(board, Truth::Unsolvable, text).answer {
            ends.push(replay.end);
        }
        if let [first, second] = &ends[..] {
            return (first == second).then(|| first.clone());
        }
    }
    None
}

/// Four answers in five must be right, and one of them a solution. Text with no answer in it does not count.
fn are_nearly_all_right(solver: &Solver, grader: &Grader<'_>, answers: &[Answered<'_>]) -> bool {
    let most_wrong = answers.len() / 5;
    // Most conventions fail on parity or on replay, before they can cost a table or a search.
    let is_impossible = |&&(board, text): &&Answered<'_>| {
        let graded = grader.grade(board, Truth::without_table(board, grader.goal), text);
        let steps = board.size().steps(board.blank(), grader.goal.blank()) as u32;
        let has_wrong_parity =
            graded.judgement.length.is_some_and(|length| length % 2 != steps % 2);
        !graded.has_no_answer() && (graded.judgement.failed() || has_wrong_parity)
    };
    if answers.iter().filter(is_impossible).nth(most_wrong).is_some() {
        return false;
    }
    let solver = solver.for_goal(grader.goal);
    let mut wrong = 0;
    let mut solutions = 0;
    for &(board, text) in answers {
        let Ok(truth) = Truth::of(&solver, board) else { return false };
        let graded = grader.grade(board, truth, text);
        if graded.judgement.passed {
            solutions += usize::from(graded.is_solution());
        } else if !graded.has_no_answer() {
            wrong += 1;
        }
    }
    wrong <= most_wrong && solutions > wrong
}
