//! The shallowest board that shows one kind of failure.

use std::ops::RangeInclusive;

use indexmap::IndexSet;

use super::check::{Checked, explain, shortened};
use super::error::VerifyError;
use super::grader::{Graded, Grader};
use super::judge::{Truth, Verdict};
use super::plan::{Case, sorted};
use super::runner::Failure;
use super::subject::Ending;
use crate::{Board, Path, Solver};

/// The most boards tried in the search for a shallower failure.
const MOST_NEARER: usize = 200;

/// The shallowest board found on which the solver gets one failing verdict.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample {
    /// The board.
    pub board: Board,
    /// The verdict, and where the answer went wrong.
    pub checked: Checked,
    /// How many of the run's boards got that verdict.
    pub boards: usize,
    /// The start and end of what the solver said.
    pub output: String,
    /// The end of what else it printed.
    pub errors: String,
    /// How it ended, if that is part of the failure.
    pub ending: Option<String>,
    /// A right answer, if the board is solvable and within reach, and no search must be matched.
    pub solution: Option<Path>,
    /// How to run the solver on this board; empty for a closure.
    pub rerun: String,
}

impl Counterexample {
    pub(super) fn new(
        solver: &Solver,
        grader: &Grader<'_>,
        failure: &Failure,
        verdict: Verdict,
        boards: usize,
        rerun: String,
    ) -> Counterexample {
        let Failure { case: Case { board, truth }, reply, is_about_board } = failure;
        let graded = match is_about_board {
            true => grader.grade_reply(board, *truth, reply),
            false => Graded::without_answer(*truth, verdict),
        };
        let is_to_blame =
            matches!(verdict, Verdict::Timeout | Verdict::Crash) || reply.ending == Ending::Flooded;
        Counterexample {
            board: board.clone(),
            checked: explain(solver, board, &graded),
            boards,
            output: shortened(&reply.output),
            errors: reply.errors.clone(),
            ending: is_to_blame.then(|| reply.ending.to_string()),
            solution: graded
                .judgement
                .optimal_length
                .filter(|_| grader.reading.search.is_none())
                .and_then(|_| solver.solve(board).ok()),
            rerun,
        }
    }
}

/// Untried boards nearer the goal than a failure, and like it: those on one of its shortest paths,
/// then, where distances are cheap, those a few moves around these. All lie within `depths`,
/// and have their blank in the cell `blank`.
pub(super) fn nearer(
    solver: &Solver,
    failed: &Case,
    depths: Option<&RangeInclusive<u32>>,
    (tried, blank): (&[Case], Option<usize>),
) -> Result<Vec<Case>, VerifyError> {
    let (Truth::Distance(depth), Ok(path)) = (failed.truth, solver.solve(&failed.board)) else {
        return Ok(Vec::new());
    };
    let allowed = depths.map_or(0, |depths| *depths.start())..depth;
    let on_path = path
        .iter()
        .scan(failed.board.clone(), |board, &step| board.slide(step).map(|_| board.clone()));
    let mut boards: IndexSet<Board> = on_path.take(allowed.len()).collect();
    let mut next = 0;
    while solver.has_full_table() && next < boards.len() && boards.len() < MOST_NEARER {
        for around in boards[next].neighbours() {
            if allowed.contains(&solver.distance(&around)?) {
                boards.insert(around);
            }
        }
        next += 1;
    }
    for case in tried.iter().take_while(|case| case.truth < failed.truth) {
        boards.swap_remove(&case.board);
    }
    sorted(
        solver,
        boards.into_iter().filter(|board| blank.is_none_or(|cell| cell == board.blank())),
    )
}
