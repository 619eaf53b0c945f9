//! One answer, judged and explained.

use super::judge::{Judgement, Reading, Truth, Verdict, judge, replay};
use crate::text::Answer;
use crate::{Board, Path, SolveError, Solver};

/// A judgement, and where the answer went wrong. Moves are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// The verdict.
    pub judgement: Judgement,
    /// The length that was stated beside a path.
    pub claimed_length: Option<u64>,
    /// The first move that cannot be made.
    pub first_illegal_move: Option<usize>,
    /// The first move that leads away from the goal.
    pub first_wasted_move: Option<usize>,
    /// The board just before the illegal move, else the wasted one; or where a short path stops.
    pub turning_point: Board,
    /// A shortest path from there, if the answer was not optimal and one is within reach.
    pub continuation: Option<Path>,
}

/// Judges the text of an answer by replaying it, so any of the optimal paths is accepted.
///
/// An empty text is an empty path. A search that gives up makes the verdict [`Verdict::Valid`] or
/// [`Verdict::Unknown`], and not an error.
pub fn check(
    solver: &Solver,
    board: &Board,
    text: &str,
    reading: Reading,
) -> Result<Checked, SolveError> {
    let truth = Truth::of(solver, board)?;
    let answer = Answer::parse_line(text, board, solver.goal(), reading.notation);
    let judgement = judge(board, solver.goal(), truth, &answer, reading);
    Ok(explain(solver, board, &answer, judgement, reading))
}

pub(super) fn explain(
    solver: &Solver,
    board: &Board,
    answer: &Answer,
    judgement: Judgement,
    reading: Reading,
) -> Checked {
    let mut checked = Checked {
        judgement,
        claimed_length: None,
        first_illegal_move: None,
        first_wasted_move: None,
        turning_point: board.clone(),
        continuation: None,
    };
    if let Answer::Path { steps, claimed } = answer {
        checked.claimed_length = *claimed;
        // A move past the optimal length is wasted whatever it does.
        let distance = judgement.optimal_length.map(|distance| distance as usize);
        let mut boards = vec![(0, board.clone())];
        let replay = replay(board, steps, reading, |next| {
            boards.extend(
                distance
                    .is_some_and(|distance| boards.len() <= distance + 1)
                    .then(|| (boards.len(), next.clone())),
            );
        });
        if let Some(distance) = distance.filter(|_| judgement.verdict != Verdict::Optimal) {
            // Once a move is wasted, every later board is behind schedule.
            let mut is_certain = true;
            let on_time = boards.partition_point(|(made, board)| {
                let left = solver.distance(board).inspect_err(|_| is_certain = false);
                left.is_ok_and(|left| made + left as usize == distance)
            });
            checked.first_wasted_move = (is_certain && on_time < boards.len()).then_some(on_time);
        }
        checked.first_illegal_move = (replay.made < replay.length).then_some(replay.made + 1);
        checked.turning_point = match (checked.first_illegal_move, checked.first_wasted_move) {
            (None, Some(wasted)) => boards.swap_remove(wasted - 1).1,
            _ => replay.end,
        };
    }
    if judgement.optimal_length.is_some() && judgement.verdict != Verdict::Optimal {
        checked.continuation = solver.solve(&checked.turning_point).ok();
    }
    checked
}
