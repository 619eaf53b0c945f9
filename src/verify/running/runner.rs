//! Asking a solver about many boards, several at a time.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::batch::BatchAnswers;
use super::outcome::Excerpt;
use super::results::{EndedBy, Results};
use super::schedule::{Schedule, Timeouts};
use crate::parallel::{self, lock};
use crate::verify::detect::Probed;
use crate::verify::error::VerifyError;
use crate::verify::event::{Event, Observer};
use crate::verify::judging::{Case, Grader, Judgement, Standing};
use crate::verify::subject::{Finish, Reply, Request, Subject};

/// A solver whose recipe is settled.
pub(in crate::verify) struct Runner<'a, S> {
    pub(in crate::verify) subject: &'a S,
    pub(in crate::verify) request: Request<'a>,
    pub(in crate::verify) grader: Grader<'a>,
    pub(in crate::verify) is_batch: bool,
    pub(in crate::verify) jobs: usize,
    /// The replies that it has given already. They count, and their boards are not asked again.
    pub(in crate::verify) known: &'a [Probed],
}

/// What became of one board.
enum Step {
    Answered {
        judgement: Judgement,
        read: Excerpt,
        reply: Reply,
    },
    /// The solver has timed out too often.
    GivenUp,
    OutOfTime,
}

impl<S: Subject> Runner<'_, S> {
    /// Every answer counts. If the user stops the run, the results are those so far.
    pub(in crate::verify) fn run(
        &self,
        cases: &[Case],
        schedule: &Schedule,
        observer: Observer<'_>,
    ) -> Result<Results, VerifyError> {
        if self.is_batch
            && let Some(answers) =
                BatchAnswers::ask(self.subject, &self.request, &self.grader, cases, observer)?
        {
            return Ok(answers.grade(&self.grader, cases));
        }
        let timeouts = Mutex::new(Timeouts::new(schedule.patience));
        let mut results = Results::default();
        let order = schedule.order(cases, self.request.deadline.is_some());
        let work = |case| (case, self.try_board(case, &timeouts));
        let flow = parallel::map_in_order(self.jobs, order.into_iter(), work, |(case, step)| {
            let step = match step {
                Ok(step) => step,
                Err(error) => return ControlFlow::Break(Err(error)),
            };
            record(&mut results, case, step, &timeouts, observer);
            observer(Event::Progress { done: results.outcomes.len(), total: cases.len() });
            if schedule.sought.is_some_and(|verdict| results.failures.contains_key(&verdict)) {
                return ControlFlow::Break(Ok(()));
            }
            ControlFlow::Continue(())
        });
        match flow {
            ControlFlow::Break(Err(VerifyError::Interrupted)) => {
                results.ended_by = EndedBy::Interrupt
            }
            ControlFlow::Break(Err(error)) => return Err(error),
            ControlFlow::Break(Ok(())) | ControlFlow::Continue(()) => {}
        }
        Ok(results)
    }

    fn try_board(&self, case: &Case, timeouts: &Mutex<Timeouts>) -> Result<Step, VerifyError> {
        let reply =
            if let Some(probe) = self.known.iter().find(|probe| probe.case.board == case.board) {
                probe.reply.clone()
            } else if lock(timeouts).has_given_up(case) {
                return Ok(Step::GivenUp);
            } else if self.request.is_out_of_time() {
                return Ok(Step::OutOfTime);
            } else {
                let reply = self.request.ask(self.subject, &case.board)?;
                // The whole run's limit is no verdict on a board.
                if reply.finish() == Finish::TimedOut && self.request.is_out_of_time() {
                    return Ok(Step::OutOfTime);
                }
                reply
            };
        let graded = self.grader.grade_reply(case, &reply);
        let judgement = graded.judgement;
        let read = Excerpt::new(graded.read());
        Ok(Step::Answered { judgement, read, reply })
    }
}

fn record(
    results: &mut Results,
    case: &Case,
    step: Step,
    timeouts: &Mutex<Timeouts>,
    observer: Observer<'_>,
) {
    let has_given_up = lock(timeouts).has_given_up(case);
    match step {
        // Runs that were under way when we gave up are left out, so that the number of jobs changes no
        // score. A wrong answer is never left out.
        Step::Answered { judgement, read, reply }
            if !has_given_up || judgement.standing() == Standing::Wrong =>
        {
            lock(timeouts).count(case, judgement.verdict);
            if judgement.failed() && !results.failures.contains_key(&judgement.verdict) {
                observer(Event::FirstFailure { board: &case.board, judgement: &judgement });
            }
            results.add_reply(case, judgement, read, reply);
        }
        Step::OutOfTime if !has_given_up => results.ended_by = EndedBy::TotalTimeout,
        _ => results.too_slow.push(case.truth),
    }
}
