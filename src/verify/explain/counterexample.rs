//! The shallowest board that shows one kind of failure.

use std::cmp::Reverse;

use indexmap::IndexSet;

use crate::verify::boards::{Plan, sorted};
use crate::verify::error::VerifyError;
use crate::verify::judging::{Case, Checked, Graded, Truth, Verdict, explain, shortened};
use crate::verify::running::{EndedBy, Failure, Results, Runner, Schedule};
use crate::verify::subject::{Finish, Subject};
use crate::{Board, Path, Solver};

/// The search for a shallower failure may add a third to the run, within these limits.
const FEWEST_NEARER: usize = 30;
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

#[derive(Default)]
pub(in crate::verify) struct Counterexamples {
    /// Wrong answers first, and the commonest verdict first among those.
    pub(in crate::verify) all: Vec<Counterexample>,
    /// Whether a board that failed was answered rightly when it was run again.
    pub(in crate::verify) is_inconsistent: bool,
}

/// One for each failing verdict. `fixed_blank` is the only cell in which the solver's blank may be.
pub(in crate::verify) fn counterexamples<S: Subject>(
    solver: &Solver,
    runner: &Runner<'_, S>,
    results: &Results,
    plan: &Plan,
    fixed_blank: Option<usize>,
) -> Result<Counterexamples, VerifyError> {
    let finder = Finder { solver, runner, results, plan, fixed_blank };
    let mut found = Counterexamples::default();
    for (&verdict, failure) in &results.failures {
        let mut shallower = None;
        if finder.may_run_again(verdict, failure) {
            found.is_inconsistent |= finder.passes_now(&failure.case)?;
            shallower = finder.shallower(&failure.case, verdict)?;
        }
        found.all.push(finder.counterexample(verdict, shallower.as_ref().unwrap_or(failure)));
    }
    found
        .all
        .sort_by_key(|example| (example.checked.judgement.standing(), Reverse(example.boards)));
    Ok(found)
}

struct Finder<'a, S> {
    solver: &'a Solver,
    runner: &'a Runner<'a, S>,
    results: &'a Results,
    plan: &'a Plan,
    fixed_blank: Option<usize>,
}

impl<S: Subject> Finder<'_, S> {
    fn may_run_again(&self, verdict: Verdict, failure: &Failure) -> bool {
        let request = &self.runner.request;
        failure.is_about_board
            && verdict != Verdict::Timeout
            && matches!(self.results.ended_by, EndedBy::LastBoard | EndedBy::BrokenBatch)
            && !request.is_out_of_time()
            && !request.stop.is_requested()
    }

    fn passes_now(&self, case: &Case) -> Result<bool, VerifyError> {
        if self.runner.is_batch {
            return Ok(false);
        }
        match self.runner.request.ask(self.runner.subject, &case.board) {
            Ok(reply) => Ok(self.runner.grader.grade_reply(case, &reply).judgement.passed),
            // The report is still wanted.
            Err(VerifyError::Interrupted) => Ok(false),
            Err(error) => Err(error),
        }
    }

    fn shallower(&self, failed: &Case, verdict: Verdict) -> Result<Option<Failure>, VerifyError> {
        if self.runner.request.stop.is_requested() {
            return Ok(None);
        }
        let nearer = self.nearer_boards(failed)?;
        if nearer.is_empty() {
            return Ok(None);
        }
        let schedule = Schedule { sought: Some(verdict), ..Schedule::default() };
        let mut results = self.runner.run(&nearer, &schedule, &|_| ())?;
        Ok(results.failures.remove(&verdict).filter(|failure| failure.is_about_board))
    }

    /// Untried boards nearer the goal than a failure, and like it: those on one of its shortest paths,
    /// then, where distances are cheap, those a few moves around these.
    fn nearer_boards(&self, failed: &Case) -> Result<Vec<Case>, VerifyError> {
        let Truth::Distance(depth) = failed.truth else { return Ok(Vec::new()) };
        let Ok(path) = self.solver.solve(&failed.board) else { return Ok(Vec::new()) };
        let allowed = self.plan.depths().map_or(0, |depths| *depths.start())..depth;
        let mut boards = IndexSet::new();
        let mut board = failed.board.clone();
        for &step in path.iter().take(allowed.len()) {
            board.slide(step);
            boards.insert(board.clone());
        }
        let most = (self.results.outcomes.len() / 3).clamp(FEWEST_NEARER, MOST_NEARER);
        let mut next = 0;
        while self.solver.has_full_table() && next < boards.len() && boards.len() < most {
            for around in boards[next].neighbours() {
                if allowed.contains(&self.solver.distance(&around)?) {
                    boards.insert(around);
                }
            }
            next += 1;
        }
        for outcome in &self.results.outcomes {
            boards.swap_remove(&outcome.board);
        }
        boards.retain(|board| self.fixed_blank.is_none_or(|cell| cell == board.blank()));
        sorted(self.solver, boards)
    }

    fn counterexample(&self, verdict: Verdict, failure: &Failure) -> Counterexample {
        let Failure { case, reply, is_about_board } = failure;
        let grader = &self.runner.grader;
        let graded = if *is_about_board {
            grader.grade_reply(case, reply)
        } else {
            Graded::without_answer(case.truth, verdict)
        };
        let is_ending_at_fault = matches!(verdict, Verdict::Timeout | Verdict::Crash)
            || reply.finish() == Finish::Flooded;
        let mut solution = None;
        if graded.judgement.optimal_length.is_some() && grader.reading.search.is_none() {
            solution = self.solver.solve(&case.board).ok();
        }
        let judgements = self.results.outcomes.iter().map(|outcome| &outcome.judgement);
        Counterexample {
            board: case.board.clone(),
            checked: explain(self.solver, &case.board, &graded),
            boards: judgements
                .filter(|judgement| judgement.verdict == verdict && judgement.failed())
                .count(),
            output: shortened(&reply.output),
            errors: reply.errors.clone(),
            ending: is_ending_at_fault.then(|| reply.ending.to_string()),
            solution,
            rerun: self.runner.subject.rerun(&case.board, &self.runner.request),
        }
    }
}
