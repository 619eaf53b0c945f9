//! A whole run: probe the solver, learn its habits, try the boards, and explain the failures.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::batch::Answers;
use super::counterexample::{Counterexample, nearer};
use super::diagnose::{Diagnosis, diagnose};
use super::error::VerifyError;
use super::judge::{Truth, Verdict};
use super::learn::{Learner, Learnt};
use super::listener::Listener;
use super::outcome::{Outcome, Totals};
use super::plan::Case;
use super::probes::{self, Reach, Scout, TriedWay};
use super::subject::{Asking, Ending, Reply, Subject};
use super::trial::{Examiner, Options, Results};
use crate::text::Dialect;
use crate::text::answers::Habits;
use crate::{Board, Solver, parallel};

/// The result of [`verify`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Each board that was tried, shallowest first.
    pub outcomes: Vec<Outcome>,
    /// Their totals.
    pub totals: Totals,
    /// The boards that were left because the solver had died, kept timing out, or was not understood.
    pub not_run: usize,
    /// How many of all the boards, run or not, were solved already, solvable otherwise, and unsolvable.
    pub(super) planned: [usize; 3],
    /// One for each failing verdict, the commonest first.
    pub counterexamples: Vec<Counterexample>,
    /// The first of those.
    pub counterexample: Option<Counterexample>,
    /// A mix-up that explains every failure.
    pub diagnosis: Option<Diagnosis>,
    /// The solver's habits.
    pub learnt: Learnt,
    /// If no way of giving it a board got a sensible answer, those that were tried.
    pub tried: Vec<TriedWay>,
}

impl Report {
    /// Whether every board was tried, and passed.
    pub fn passed(&self) -> bool {
        self.totals.passed == self.totals.boards && self.not_run == 0
    }
}

/// Runs a solver and judges its answers. `progress` hears how many boards of how many are done.
///
/// ```no_run
/// use tilebase::verify::{Options, Program, verify};
///
/// let solver = tilebase::Solver::in_memory(&"123456780".parse()?);
/// let program = Program::new(["python3", "astar.py"]);
/// let report = verify(&solver, &program, &Options::default(), &|_, _| ())?;
/// assert!(report.passed());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn verify<S: Subject>(
    solver: &Solver,
    subject: &S,
    options: &Options,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Report, VerifyError> {
    subject.dialect()?;
    let (cases, limits) = (options.plan.cases(solver)?, solver.limits());
    let asking = Asking { goal: solver.goal(), stop: &limits.stop, clock: &limits.clock };
    let session = Session {
        solver,
        options,
        asking,
        cases: &cases,
        progress: &|done| progress(done, cases.len()),
    };
    match if options.batch { session.in_batch(subject, true)? } else { None } {
        Some(report) => Ok(report),
        None => session.one_by_one(subject),
    }
}

/// Tries boards until one gets a verdict.
type Seek<'a> = dyn Fn(&[Case], Verdict) -> Result<Results, VerifyError> + 'a;

struct Session<'a> {
    solver: &'a Solver,
    options: &'a Options,
    asking: Asking<'a>,
    cases: &'a [Case],
    progress: &'a (dyn Fn(usize) + Sync),
}

impl Session<'_> {
    fn scout<'p>(&'p self, probes: &'p [Case]) -> Scout<'p> {
        Scout { asking: self.asking, reading: self.options.reading, probes }
    }

    fn listener<'l>(&'l self, dialect: &'l Dialect, habits: &'l Habits) -> Listener<'l> {
        Listener { goal: self.asking.goal, reading: self.options.reading, dialect, habits }
    }

    fn one_by_one<S: Subject>(&self, given: &S) -> Result<Report, VerifyError> {
        let probes = probes::choose(self.solver, self.cases)?;
        let found = self.scout(&probes).find_way(given)?;
        let (subject, mut known) = (found.other.as_ref().unwrap_or(given), found.replies);
        let (dialect, no_habits) = (subject.dialect()?, Habits::default());
        let listener = self.listener(&dialect, &no_habits);
        self.ask_probes(subject, &probes, &mut known)?;
        let answered = || probes.iter().filter_map(|case| Some((case, known.get(&case.board)?)));
        let (habits, learnt) = Learner::new(listener, answered()).learn();
        let listener = Listener { habits: &habits, ..listener };
        let mut examiner = Examiner {
            subject,
            asking: self.asking,
            listener,
            jobs: parallel::threads(self.options.jobs),
            known: &known,
        };

        let solves = |(case, reply): (&Case, &Reply)| {
            let heard = listener.hear_reply(&case.board, case.truth, reply);
            heard.judgement.passed && heard.is_solution()
        };
        let is_suited = found.reach >= Reach::Sensible || answered().any(solves);
        let quick = if is_suited {
            None
        } else {
            Some(examiner.run(&self.own_probes(&known), None, &|_| ())?)
        };
        let (results, tried) = match quick.filter(|results| !results.failures.is_empty()) {
            Some(results) => (results, found.tried),
            None => (examiner.run(self.cases, None, self.progress)?, Vec::new()),
        };
        examiner.jobs = if results.ran_alone { 1 } else { examiner.jobs };
        let search = |cases: &[Case], verdict| {
            if tried.is_empty() {
                examiner.run(cases, Some(verdict), &|_| ())
            } else {
                Ok(Results::default())
            }
        };
        let mut report = self.report(subject, &listener, results, learnt, &search)?;
        if report
            .counterexample
            .as_ref()
            .is_some_and(|first| first.checked.judgement.verdict == Verdict::Unreadable)
            && dialect.pattern.is_none()
        {
            let slot = Learner::new(listener, answered()).optimum_slot();
            report.diagnosis =
                report.diagnosis.or_else(|| Diagnosis::of_slot(&slot?, listener.reading));
        }
        Ok(Report { tried, ..report })
    }

    /// Asks about each probe in turn, with nothing else running. One timeout of a kind is enough.
    fn ask_probes<S: Subject>(
        &self,
        subject: &S,
        probes: &[Case],
        known: &mut HashMap<Board, Reply>,
    ) -> Result<(), VerifyError> {
        let has_hung = |known: &HashMap<Board, Reply>, like: &Case| {
            let mut alike = probes
                .iter()
                .filter(|case| case.truth != Truth::Unsolvable || like.truth == Truth::Unsolvable);
            alike.any(|case| {
                known.get(&case.board).is_some_and(|reply| reply.ending == Ending::TimedOut)
            })
        };
        for case in probes {
            if !known.contains_key(&case.board) && !has_hung(known, case) {
                known.insert(case.board.clone(), subject.probe(&case.board, &self.asking)?);
            }
        }
        Ok(())
    }

    /// The run's boards that have been probed, or else its first.
    fn own_probes(&self, known: &HashMap<Board, Reply>) -> Vec<Case> {
        let probed: Vec<_> =
            self.cases.iter().filter(|case| known.contains_key(&case.board)).cloned().collect();
        let first = self
            .cases
            .iter()
            .find(|case| case.truth != Truth::Distance(0))
            .unwrap_or(&self.cases[0]);
        if probed.is_empty() { vec![first.clone()] } else { probed }
    }

    /// A batch may be slow to start, so its habits are learnt from its own lines.
    fn in_batch<S: Subject>(
        &self,
        subject: &S,
        may_guess: bool,
    ) -> Result<Option<Report>, VerifyError> {
        let (dialect, no_habits) = (subject.dialect()?, Habits::default());
        let listener = self.listener(&dialect, &no_habits);
        let Some(answers) =
            Answers::ask(subject, &self.asking, &listener, self.cases, self.progress)?
        else {
            return Ok(None);
        };
        let samples = answers.samples(self.cases, &probes::among(self.cases, self.asking.goal));
        let (habits, learnt) =
            Learner::new(listener, samples.iter().map(|(case, reply)| (*case, reply))).learn();
        let listener = Listener { habits: &habits, ..listener };
        let results = answers.judge(&listener, self.cases);

        let is_sensible = |outcome: &Outcome| {
            outcome.judgement.length > Some(0) || outcome.judgement.verdict == Verdict::Timeout
        };
        if may_guess && !results.failures.is_empty() && !results.outcomes.iter().any(is_sensible) {
            let found = self.scout(&probes::choose(self.solver, self.cases)?).find_way(subject)?;
            if let Some(other) =
                found.other.filter(|other| found.reach == Reach::Right && !other.is_last_resort())
            {
                return self.in_batch(&other, false);
            }
        }
        let search = |cases: &[Case], _| {
            let answers = Answers::ask(subject, &self.asking, &listener, cases, &|_| ())?;
            Ok(answers.map(|answers| answers.judge(&listener, cases)).unwrap_or_default())
        };
        self.report(subject, &listener, results, learnt, &search).map(Some)
    }

    fn report<S: Subject>(
        &self,
        subject: &S,
        listener: &Listener<'_>,
        results: Results,
        learnt: Learnt,
        search: &Seek<'_>,
    ) -> Result<Report, VerifyError> {
        let mut totals = Totals::default();
        results.outcomes.iter().for_each(|outcome| totals.add(&outcome.judgement, outcome.time));
        let answers = results
            .answers
            .iter()
            .map(|(index, span)| (&results.outcomes[*index].board, &results.said[span.clone()]));
        let diagnosis = (totals.failed > 0)
            .then(|| diagnose(self.solver, listener, &answers.collect::<Vec<_>>()))
            .flatten()
            .or_else(|| {
                Diagnosis::of_mistake(self.asking.goal, &results.outcomes, listener.reading)
            });
        let mut counterexamples = Vec::new();
        for (verdict, mut failure) in results.failures {
            let nearer =
                nearer(self.solver, &failure.case, self.options.plan.depths(), self.cases)?;
            if failure.is_about_board && !nearer.is_empty() {
                let shallower = search(&nearer, verdict)?.failures.remove(&verdict);
                failure = shallower.filter(|shallower| shallower.is_about_board).unwrap_or(failure);
            }
            let boards = results
                .outcomes
                .iter()
                .filter(|outcome| {
                    outcome.judgement.verdict == verdict && outcome.judgement.failed()
                })
                .count();
            let rerun = subject.rerun(&failure.case.board, self.asking.goal);
            counterexamples.push(Counterexample::new(
                self.solver,
                listener,
                &failure,
                verdict,
                boards,
                rerun,
            ));
        }
        counterexamples.sort_by_key(|example| Reverse(example.boards));
        let count = |truth| self.cases.iter().filter(|case| case.truth == truth).count();
        let (solved, unsolvable) = (count(Truth::Distance(0)), count(Truth::Unsolvable));
        Ok(Report {
            not_run: self.cases.len() - results.outcomes.len(),
            planned: [solved, self.cases.len() - solved - unsolvable, unsolvable],
            outcomes: results.outcomes,
            totals,
            counterexample: counterexamples.first().cloned(),
            counterexamples,
            diagnosis,
            learnt: Learnt { way: subject.way(), runs_alone: results.ran_alone, ..learnt },
            tried: Vec::new(),
        })
    }
}
