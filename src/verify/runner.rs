//! Asking a solver about many boards, and grading what it says.

use std::collections::{BTreeMap, HashMap};
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::batch::BatchAnswers;
use super::error::VerifyError;
use super::grader::Grader;
use super::judge::{Judgement, Truth, Verdict};
use super::outcome::{Excerpt, Outcome};
use super::plan::Case;
use super::subject::{Ending, Reply, Request, Subject};
use crate::{Board, parallel};

/// The timeouts after which no more solvable boards are tried, and no more unsolvable ones: so many,
/// or those that take so long. A solver that hangs then cannot take an hour.
const PATIENCE: [(u32, Duration); 2] =
    [(30, Duration::from_secs(60)), (4, Duration::from_secs(20))];
/// The most bytes of answers that are kept for a diagnosis.
const MOST_KEPT: usize = 64 << 20;

/// The first board that got some failing verdict.
pub(super) struct Failure {
    pub(super) case: Case,
    pub(super) reply: Reply,
    /// Whether the reply alone earns the verdict. A batch that breaks off may do so at any board.
    pub(super) is_about_board: bool,
}

#[derive(Default)]
pub(super) struct Results {
    pub(super) outcomes: Vec<Outcome>,
    pub(super) failures: BTreeMap<Verdict, Failure>,
    /// The answers that came in full, and for each its outcome's index and its place in that text.
    pub(super) output: String,
    pub(super) answers: Vec<(usize, Range<usize>)>,
}

impl Results {
    #[inline]
    pub(super) fn add(
        &mut self,
        case: &Case,
        (judgement, read): (Judgement, Excerpt),
        time: Duration,
        failure: impl FnOnce() -> Failure,
    ) {
        self.outcomes.push(Outcome { board: case.board.clone(), judgement, time, read });
        if judgement.failed() {
            self.failures.entry(judgement.verdict).or_insert_with(failure);
        }
    }

    pub(super) fn add_reply(&mut self, case: &Case, graded: (Judgement, Excerpt), reply: Reply) {
        let has_ended = !matches!(graded.0.verdict, Verdict::Timeout | Verdict::Crash)
            && reply.ending != Ending::Flooded;
        let span = self.output.len()..self.output.len() + reply.output.len();
        if has_ended && !span.is_empty() && span.end <= MOST_KEPT {
            self.answers.push((self.outcomes.len(), span));
            self.output.push_str(&reply.output);
        }
        self.add(case, graded, reply.time, || Failure {
            case: case.clone(),
            reply,
            is_about_board: true,
        });
    }
}

/// A solver whose input format is settled.
pub(super) struct Runner<'a, S> {
    pub(super) subject: &'a S,
    pub(super) request: Request<'a>,
    pub(super) grader: Grader<'a>,
    pub(super) is_batch: bool,
    pub(super) jobs: usize,
    /// The replies that it has given already. They count, and their boards are not asked again.
    pub(super) known: &'a HashMap<Board, Reply>,
}

impl<S: Subject> Runner<'_, S> {
    /// Tries the boards, until one gets the verdict that is `sought`. Every answer counts.
    pub(super) fn run(
        &self,
        cases: &[Case],
        sought: Option<Verdict>,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Results, VerifyError> {
        if self.is_batch
            && let Some(answers) =
                BatchAnswers::ask(self.subject, &self.request, &self.grader, cases, progress)?
        {
            return Ok(answers.grade(&self.grader, cases, self.request.is_out_of_time()));
        }
        let kind = |case: &Case| usize::from(case.truth == Truth::Unsolvable);
        let (mut results, mut lost) = (Results::default(), [Duration::ZERO; 2]);
        let has_given_up = [false; 2].map(AtomicBool::new);
        let work = |case: &'_ Case| -> Result<_, VerifyError> {
            let reply = match self.known.get(&case.board) {
                Some(reply) => reply.clone(),
                None if has_given_up[kind(case)].load(Relaxed) || self.request.is_out_of_time() => {
                    return Ok(None);
                }
                None => self.ask(&case.board)?,
            };
            let is_cut_short = reply.ending == Ending::TimedOut
                && self.request.is_out_of_time()
                && !self.known.contains_key(&case.board);
            Ok((!is_cut_short).then(|| {
                (
                    case.clone(),
                    self.grader.grade_reply(&case.board, case.truth, &reply).summary(),
                    reply,
                )
            }))
        };
        let flow = parallel::map_in_order(self.jobs, self.in_order(cases), work, |result| {
            let result = result
                .map_or_else(|error| ControlFlow::Break(Some(error)), ControlFlow::Continue)?;
            // Runs that were under way when we gave up are left out, so that the number of jobs changes nothing.
            let is_late = |(case, _, reply): &(Case, _, Reply)| {
                has_given_up[kind(case)].load(Relaxed) && reply.ending == Ending::TimedOut
            };
            let Some((case, graded, reply)) = result.filter(|result| !is_late(result)) else {
                return ControlFlow::Continue(());
            };
            if reply.ending == Ending::TimedOut {
                let (most, patience) = PATIENCE[kind(&case)];
                lost[kind(&case)] += reply.time.clamp(patience / most, patience);
                has_given_up[kind(&case)].store(lost[kind(&case)] >= patience, Relaxed);
            }
            let is_found = graded.0.failed() && sought == Some(graded.0.verdict);
            results.add_reply(&case, graded, reply);
            progress(results.outcomes.len());
            if is_found { ControlFlow::Break(None) } else { ControlFlow::Continue(()) }
        });
        flow.break_value().flatten().map_or(Ok(results), Err)
    }

    /// Shallowest first. If the run may be cut short, the unsolvable boards are spread among the others.
    fn in_order<'c>(
        &self,
        cases: &'c [Case],
    ) -> impl Iterator<Item = &'c Case> + Send + use<'c, S> {
        let (solvable, unsolvable) =
            cases.split_at(cases.partition_point(|case| case.truth != Truth::Unsolvable));
        let spacing = if self.request.deadline.is_some() {
            solvable.len() / (2 * unsolvable.len() + 1)
        } else {
            solvable.len()
        };
        let mut unsolvable = unsolvable.iter();
        let mut solvable = solvable.chunks(spacing.max(1));
        let rounds = std::iter::from_fn(move || match (solvable.next(), unsolvable.next()) {
            (None, None) => None,
            (some, one) => Some(some.into_iter().flatten().chain(one)),
        });
        rounds.flatten()
    }

    pub(super) fn ask(&self, board: &Board) -> Result<Reply, VerifyError> {
        if self.request.stop.is_requested() {
            return Err(VerifyError::Interrupted);
        }
        self.subject.ask(board, &self.request)
    }
}
