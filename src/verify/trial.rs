//! Asking a solver about many boards, one at a time.

use std::collections::{BTreeMap, HashMap};
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use super::error::VerifyError;
use super::judge::{Judgement, Reading, Truth, Verdict};
use super::listener::Listener;
use super::outcome::{Excerpt, Outcome};
use super::plan::{Case, Plan};
use super::subject::{Asking, Ending, Reply, Subject};
use crate::{Board, parallel};

/// A run ends once timeouts have cost this much, so that a solver that hangs cannot take an hour.
const PATIENCE: Duration = Duration::from_secs(60);
const MOST_TIMEOUTS: u32 = 30;
/// The most bytes of answers that are kept for a diagnosis.
const MOST_KEPT: usize = 64 << 20;

/// How a solver is tried. The solver's [`Limits`](crate::search::Limits) hold the way to stop it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The boards.
    pub plan: Plan,
    /// How its answers are read.
    pub reading: Reading,
    /// One process gets every board, a line each, and answers each with a line.
    pub batch: bool,
    /// How many runs at once; by default one for each core. No verdict depends on it.
    pub jobs: Option<NonZeroUsize>,
}

impl Options {
    /// The same options with other boards.
    #[must_use]
    pub fn with_plan(self, plan: Plan) -> Options {
        Options { plan, ..self }
    }

    /// The same options with another reading.
    #[must_use]
    pub fn with_reading(self, reading: Reading) -> Options {
        Options { reading, ..self }
    }
}

/// The first board that got some failing verdict.
pub(super) struct Failure {
    pub(super) case: Case,
    pub(super) reply: Reply,
    /// Whether the reply alone earns the verdict. A batch that breaks off may do so at any board.
    pub(super) is_about_board: bool,
}

/// A judgement, and the text that earned it.
pub(super) type Graded = (Judgement, Excerpt);

#[derive(Default)]
pub(super) struct Results {
    pub(super) outcomes: Vec<Outcome>,
    pub(super) failures: BTreeMap<Verdict, Failure>,
    /// The answers that came in full, and for each its outcome's index and its place in that text.
    pub(super) said: String,
    pub(super) answers: Vec<(usize, Range<usize>)>,
    pub(super) ran_alone: bool,
}

impl Results {
    #[inline]
    pub(super) fn add(
        &mut self,
        case: &Case,
        (judgement, read): Graded,
        time: Duration,
        failure: impl FnOnce() -> Failure,
    ) {
        self.outcomes.push(Outcome { board: case.board.clone(), judgement, time, read });
        if judgement.failed() {
            self.failures.entry(judgement.verdict).or_insert_with(failure);
        }
    }

    fn add_reply(&mut self, case: &Case, (judgement, read): Graded, reply: Reply) {
        let has_ended = !matches!(judgement.verdict, Verdict::Timeout | Verdict::Crash)
            && reply.ending != Ending::Flooded;
        if has_ended
            && !reply.output.is_empty()
            && self.said.len() + reply.output.len() <= MOST_KEPT
        {
            self.answers
                .push((self.outcomes.len(), self.said.len()..self.said.len() + reply.output.len()));
            self.said.push_str(&reply.output);
        }
        self.add(case, (judgement, read), reply.time, || Failure {
            case: case.clone(),
            reply,
            is_about_board: true,
        });
    }
}

/// A solver whose way of taking a board is settled.
pub(super) struct Examiner<'a, S> {
    pub(super) subject: &'a S,
    pub(super) asking: Asking<'a>,
    pub(super) listener: Listener<'a>,
    pub(super) jobs: usize,
    /// The replies that it has given already, each with nothing else running.
    pub(super) known: &'a HashMap<Board, Reply>,
}

/// Why a run of boards ended early.
enum Halt {
    Enough,
    /// A board failed beside other runs, but not alone.
    Interference,
    Error(VerifyError),
}

impl<S: Subject> Examiner<'_, S> {
    /// Tries the boards in order, until one gets the verdict that is `sought`.
    ///
    /// A solver may keep a scratch file, or be slowed by its twin. So a failure counts only if it
    /// happens again with nothing else running, and if it does not, every board is run alone.
    pub(super) fn run(
        &self,
        cases: &[Case],
        sought: Option<Verdict>,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Results, VerifyError> {
        let (mut results, mut lost) = (Results::default(), Duration::ZERO);
        let (company, has_timed_out_alone) = (RwLock::new(()), AtomicBool::new(false));
        let work = |index: usize| {
            let case = &cases[index];
            let judged = |reply: Reply| {
                (case, self.listener.hear_reply(&case.board, case.truth, &reply).graded(), reply)
            };
            let ask = || self.ask(&case.board).map(judged).map_err(Halt::Error);
            if let Some(reply) = self.known.get(&case.board) {
                return Ok(judged(reply.clone()));
            }
            let shared = company.read().unwrap_or_else(PoisonError::into_inner);
            let first = ask()?;
            drop(shared);
            // One timeout that is confirmed speaks for the rest, which would double the wait.
            let is_believed =
                || first.1.0.verdict == Verdict::Timeout && has_timed_out_alone.load(Relaxed);
            if self.jobs == 1 || !first.1.0.failed() || is_believed() {
                return Ok(first);
            }
            let _alone = company.write().unwrap_or_else(PoisonError::into_inner);
            if is_believed() {
                return Ok(first);
            }
            let again = ask()?;
            has_timed_out_alone.fetch_or(again.1.0.verdict == Verdict::Timeout, Relaxed);
            if again.1.0.verdict == first.1.0.verdict { Ok(again) } else { Err(Halt::Interference) }
        };
        let flow = parallel::map_in_order(self.jobs, 0..cases.len(), work, |result| {
            let (case, (judgement, read), reply) =
                result.map_or_else(ControlFlow::Break, ControlFlow::Continue)?;
            if reply.ending == Ending::TimedOut {
                lost = lost.saturating_add(reply.time.max(PATIENCE / MOST_TIMEOUTS));
            }
            results.add_reply(case, (judgement, read), reply);
            progress(results.outcomes.len());
            let is_enough =
                lost >= PATIENCE || (judgement.failed() && sought == Some(judgement.verdict));
            if is_enough { ControlFlow::Break(Halt::Enough) } else { ControlFlow::Continue(()) }
        });
        match flow.break_value() {
            None => Ok(results),
            Some(Halt::Enough) => {
                // The unsolvable boards come last, but some have been asked about already.
                let left = &cases[results.outcomes.len()..];
                for case in
                    left.iter().filter(|case| sought.is_none() && case.truth == Truth::Unsolvable)
                {
                    if let Some(reply) = self.known.get(&case.board) {
                        results.add_reply(
                            case,
                            self.listener.hear_reply(&case.board, case.truth, reply).graded(),
                            reply.clone(),
                        );
                    }
                }
                Ok(results)
            }
            Some(Halt::Error(error)) => Err(error),
            Some(Halt::Interference) => Ok(Results {
                ran_alone: true,
                ..Examiner { jobs: 1, ..*self }.run(cases, sought, progress)?
            }),
        }
    }

    pub(super) fn ask(&self, board: &Board) -> Result<Reply, VerifyError> {
        if self.asking.stop.is_requested() {
            return Err(VerifyError::Interrupted);
        }
        self.subject.ask(board, &self.asking)
    }
}
