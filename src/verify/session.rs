//! A whole run: detect how to run and read the solver, try the boards, and explain the failures.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use super::batch::BatchAnswers;
use super::counterexample::{Counterexample, nearer};
use super::detector::{Attempt, Fit, InputDetector};
use super::diagnose::{Diagnosis, diagnose};
use super::error::VerifyError;
use super::grader::Grader;
use super::judge::{Truth, Verdict};
use super::matching::Match;
use super::options::Options;
use super::outcome::{Outcome, Totals};
use super::output_format::OutputFormat;
use super::plan::{Case, Plan};
use super::probes;
use super::report::{Detected, EndedBy, Report};
use super::runner::{Results, Runner};
use super::subject::{Channel, Reply, Request, Subject};
use crate::advice::Setting;
use crate::{Solver, parallel};

/// The default sample for a program that is built again for each board.
const COUNT_WHEN_REBUILT: usize = 48;

/// The search for a shallower board with one verdict ends after this time.
const TIME_FOR_NEARER: Duration = Duration::from_secs(15);

/// Runs a solver and judges its answers. `progress` is told how many boards of how many are done.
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
    solver.require_single_metric()?;
    subject.dialect()?;
    if options.reading.search.is_some() && solver.goal().size().cells() > Match::MOST_CELLS {
        let advice = Setting::Match.which("works up to 10 cells");
        return Err(VerifyError::Setup("BFS and DFS cannot finish on boards this large", advice));
    }
    let deadline =
        options.total_timeout.map(|timeout| solver.limits().clock.now().saturating_add(timeout));
    let request = Request { deadline, ..Request::new(solver) };
    let (cases, others) = (options.plan.cases(solver)?, subject.with_each_format(solver.goal())?);
    let mut formats: Vec<&S> =
        if others.is_empty() { vec![subject] } else { others.iter().collect() };
    let mut detector =
        InputDetector { solver, options, request, cases: &cases, tried: Vec::new(), slowest: None };
    let session = Session { solver, options, request, cases: &cases, blank: None, progress };
    if options.batch {
        // A batch may be slow to start, so other formats are tried only if the first makes no sense.
        formats.retain(|format| {
            !matches!(format.format().channel, Channel::Source(_) | Channel::Guessed)
        });
        if let Some(report) = session.in_batch(formats[0])? {
            let is_sensible = |outcome: &Outcome| {
                outcome.judgement.length > Some(0) || outcome.judgement.verdict == Verdict::Timeout
            };
            if report.totals.failed == 0 || report.outcomes.iter().any(is_sensible) {
                return Ok(report);
            }
            let best = detector.try_formats(&formats)?.swap_remove(0);
            let is_better = best.fit > Fit::Answers && !std::ptr::eq(best.subject, formats[0]);
            return Ok(is_better
                .then(|| session.in_batch(best.subject))
                .transpose()?
                .flatten()
                .unwrap_or(report));
        }
    }
    let attempts = detector.try_formats(&formats)?;
    let Attempt { subject, solver, blank, .. } = &attempts[0];
    let own_cases = match (subject.format().channel, &options.plan) {
        (Channel::Source(source), &Plan::Sample { ref depths, unsolvable, seed, .. })
            if source.is_rebuilt && options.left_open.count =>
        {
            Some(
                Plan::Sample {
                    count: COUNT_WHEN_REBUILT,
                    depths: depths.clone(),
                    unsolvable,
                    seed,
                }
                .cases_with_blank(solver, *blank)?,
            )
        }
        (Channel::Source(_), plan) => Some(plan.cases_with_blank(solver, *blank)?),
        _ => None,
    };
    let (request, cases) =
        (Request { goal: solver.goal(), ..request }, own_cases.as_deref().unwrap_or(&cases));
    Session { solver, request, cases, blank: *blank, ..session }.one_by_one(&attempts, detector)
}

#[derive(Clone, Copy)]
struct Session<'a> {
    solver: &'a Solver,
    options: &'a Options,
    request: Request<'a>,
    cases: &'a [Case],
    blank: Option<usize>,
    progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl Session<'_> {
    /// Its output format is detected from its own lines. `None` if it takes one board at a time.
    fn in_batch<S: Subject>(&self, subject: &S) -> Result<Option<Report>, VerifyError> {
        let (dialect, progress) =
            (&subject.dialect()?, |done| (self.progress)(done, self.cases.len()));
        let grader = Grader {
            goal: self.request.goal,
            reading: self.options.reading,
            dialect,
            format: &OutputFormat::default(),
        };
        let Some(answers) =
            BatchAnswers::ask(subject, &self.request, &grader, self.cases, &progress)?
        else {
            return Ok(None);
        };
        let mut format = OutputFormat::detect(
            &grader,
            &answers.samples(self.cases, &probes::among(self.cases, self.request.goal)),
        );
        format.ignores_input = answers.are_all_the_same();
        let (grader, known) = (Grader { format: &format, ..grader }, &HashMap::new());
        let results = answers.grade(&grader, self.cases, self.request.is_out_of_time());
        self.report(
            &Runner { subject, request: self.request, grader, is_batch: true, jobs: 1, known },
            results,
            true,
        )
        .map(Some)
    }

    fn one_by_one<S: Subject>(
        &self,
        attempts: &[Attempt<'_, S>],
        mut detector: InputDetector<'_>,
    ) -> Result<Report, VerifyError> {
        let (best, subject) = (&attempts[0], attempts[0].subject);
        let notes = if matches!(best.fit, Fit::Right(2.., _)) {
            None
        } else {
            Some(subject.source_notes(self.request.goal))
        };
        let other_goal = notes
            .as_ref()
            .map(|notes| detector.other_goal(attempts, notes.goal.clone()))
            .transpose()?
            .flatten();
        let (files, probes) = (subject.shared_files(), self.probes(best)?);
        let samples = self.ask_probes(best, &probes, other_goal.is_some())?;
        let runs_alone = files != subject.shared_files();

        let dialect = &subject.dialect()?;
        let grader = Grader {
            goal: self.request.goal,
            reading: self.options.reading,
            dialect,
            format: &OutputFormat::default(),
        };
        let mut format = OutputFormat::detect(&grader, &samples);
        let is_solved = |(case, reply): &(&Case, Reply)| {
            let graded =
                Grader { format: &format, ..grader }.grade_reply(&case.board, case.truth, reply);
            graded.judgement.passed && graded.is_solution()
        };
        let has_ignored_board =
            best.replies[0].has_ignored_stdin && subject.format().channel == Channel::Stdin;
        let is_suited = other_goal.is_none()
            && !has_ignored_board
            && (best.fit >= Fit::Searches
                || samples.iter().filter(|sample| is_solved(sample)).count() > 1);
        format.ignores_input = !is_suited && other_goal.is_none() && best.fit == Fit::IgnoresInput;

        let known =
            samples.iter().map(|(case, reply)| (case.board.clone(), reply.clone())).collect();
        let jobs = if runs_alone { 1 } else { parallel::threads(self.options.jobs) };
        let runner = Runner {
            subject,
            request: self.request,
            grader: Grader { format: &format, ..grader },
            is_batch: false,
            jobs,
            known: &known,
        };
        let (results, is_whole) = self.run(&runner, &probes, is_suited)?;
        let mut report = self.report(&runner, results, is_whole)?;
        report.detected.runs_alone = runs_alone;
        if let Some(goal) = other_goal.filter(|_| !report.passed()) {
            report.diagnosis = Some(Diagnosis::of_goal(goal, self.options.reading));
            report.ended_by = EndedBy::OtherGoal;
        } else if !is_whole {
            report.detected.blank = None;
            (report.detected.tried, report.detected.source) =
                (detector.tried, notes.unwrap_or_default());
            report.ended_by = EndedBy::NoFormat;
        }
        Ok(report)
    }

    /// The probes of an attempt, and unsolvable ones if the run has such boards.
    fn probes<S>(&self, best: &Attempt<'_, S>) -> Result<Vec<Case>, VerifyError> {
        let mut probes = best.probes.clone();
        let unsolvable = probes::choose(self.solver, self.cases, self.blank)?
            .into_iter()
            .filter(|case| case.truth == Truth::Unsolvable);
        probes.retain(|case| case.truth != Truth::Unsolvable);
        probes.extend(unsolvable);
        Ok(probes)
    }

    /// Asks about the other probes in turn, with nothing else running. One timeout or flood of a kind is enough.
    fn ask_probes<'p, S: Subject>(
        &self,
        best: &Attempt<'_, S>,
        probes: &'p [Case],
        is_needless: bool,
    ) -> Result<Vec<(&'p Case, Reply)>, VerifyError> {
        let mut samples: Vec<(&Case, Reply)> =
            probes.iter().zip(best.replies.iter().cloned()).collect();
        for case in probes.iter().skip(samples.len()).filter(|_| !is_needless) {
            let has_hung = |(other, reply): &(&Case, Reply)| {
                reply.is_cut_off()
                    && (other.truth != Truth::Unsolvable || case.truth == Truth::Unsolvable)
            };
            if !samples.iter().any(has_hung) && !self.request.is_out_of_time() {
                let reply = best.subject.ask(&case.board, &self.request)?;
                samples.extend(Some((case, reply)).filter(|_| !self.request.is_out_of_time()));
            }
        }
        samples.sort_by_key(|sample| sample.0.truth);
        Ok(samples)
    }

    /// The results, and whether all the boards were tried. If no format suits, the probes are enough.
    fn run<S: Subject>(
        &self,
        runner: &Runner<'_, S>,
        probes: &[Case],
        is_suited: bool,
    ) -> Result<(Results, bool), VerifyError> {
        if !is_suited {
            let mut few: Vec<Case> = self
                .cases
                .iter()
                .filter(|case| runner.known.contains_key(&case.board))
                .cloned()
                .collect();
            if !few.iter().any(|case| case.truth != Truth::Unsolvable) {
                few.insert(
                    0,
                    self.cases
                        .iter()
                        .find(|case| case.depth() != Some(0))
                        .unwrap_or(&self.cases[0])
                        .clone(),
                );
                few.dedup_by_key(|case| case.board.clone());
            }
            let results = runner.run(&few, None, &|_| ())?;
            if !results.failures.is_empty() {
                return Ok((results, false));
            }
        }
        let mut results =
            runner.run(self.cases, None, &|done| (self.progress)(done, self.cases.len()))?;
        // A probe that is no board of the sample still keeps it from passing, if it could have been one.
        let could_be_drawn = |case: &&Case| match &self.options.plan {
            Plan::Sample { depths, .. } => depths.as_ref().is_none_or(|depths| {
                case.depth().is_some_and(|depth| depths.contains(&(depth as u32)))
            }),
            _ => false,
        };
        for case in probes.iter().filter(could_be_drawn) {
            if let Some(reply) =
                runner.known.get(&case.board).filter(|_| results.failures.is_empty())
            {
                let graded = runner.grader.grade_reply(&case.board, case.truth, reply).summary();
                if graded.0.failed() {
                    results.add_reply(case, graded, reply.clone());
                }
            }
        }
        Ok((results, true))
    }

    /// With `may_search`, the solver is run again, to find shallower failures and see if they repeat.
    fn report<S: Subject>(
        &self,
        runner: &Runner<'_, S>,
        mut results: Results,
        may_search: bool,
    ) -> Result<Report, VerifyError> {
        let (grader, is_out_of_time) = (&runner.grader, self.request.is_out_of_time());
        let mut totals = Totals::default();
        results.outcomes.iter().for_each(|outcome| totals.add(&outcome.judgement, outcome.time));
        let answers = results
            .answers
            .iter()
            .map(|(index, span)| (&results.outcomes[*index].board, &results.output[span.clone()]));
        let diagnosis = (totals.failed > 0 && !grader.format.ignores_input)
            .then(|| diagnose(self.solver, grader, &answers.collect::<Vec<_>>(), &results.outcomes))
            .flatten();
        let (mut counterexamples, mut is_inconsistent) = (Vec::new(), false);
        for (verdict, mut failure) in std::mem::take(&mut results.failures) {
            if may_search && failure.is_about_board && !self.request.is_out_of_time() {
                let Case { board, truth } = &failure.case;
                is_inconsistent |= !runner.is_batch
                    && verdict != Verdict::Timeout
                    && grader.grade_reply(board, *truth, &runner.ask(board)?).judgement.passed;
                let nearer = nearer(
                    self.solver,
                    &failure.case,
                    self.options.plan.depths(),
                    (self.cases, self.blank),
                )?;
                let deadline = self.request.clock.now() + self.request.timeout(TIME_FOR_NEARER);
                let runner = Runner {
                    request: Request { deadline: Some(deadline), ..self.request },
                    ..*runner
                };
                let found = (!nearer.is_empty() && verdict != Verdict::Timeout)
                    .then(|| runner.run(&nearer, Some(verdict), &|_| ()))
                    .transpose()?;
                let shallower = found.and_then(|mut found| found.failures.remove(&verdict));
                failure = shallower.filter(|shallower| shallower.is_about_board).unwrap_or(failure);
            }
            let boards = results
                .outcomes
                .iter()
                .filter(|outcome| {
                    outcome.judgement.verdict == verdict && outcome.judgement.failed()
                })
                .count();
            let rerun = runner.subject.rerun(&failure.case.board, self.request.goal);
            counterexamples.push(Counterexample::new(
                self.solver,
                grader,
                &failure,
                verdict,
                boards,
                rerun,
            ));
        }
        counterexamples.sort_by_key(|example| Reverse(example.boards));
        let order = |outcome: &Outcome| {
            (!outcome.judgement.solvable, outcome.judgement.optimal_length.unwrap_or(u32::MAX))
        };
        if !results.outcomes.is_sorted_by_key(order) {
            results.outcomes.sort_by_key(order);
        }
        let count = |truth| self.cases.iter().filter(|case| case.truth == truth).count();
        let (solved, unsolvable) = (count(Truth::Distance(0)), count(Truth::Unsolvable));
        let said_unsolvable = results
            .outcomes
            .iter()
            .rfind(|outcome| outcome.judgement.verdict == Verdict::Unsolvable);
        let detected = Detected {
            format: runner.subject.format(),
            blank: self.blank,
            boilerplate: grader.format.boilerplate_examples.clone(),
            length: grader.format.length_example.clone(),
            unsolvable: said_unsolvable.map(|outcome| outcome.read.as_str().into()),
            has_trace: grader.format.has_trace,
            ignores_input: grader.format.ignores_input,
            is_inconsistent,
            ..Detected::default()
        };
        Ok(Report {
            goal: self.request.goal.clone(),
            not_run: self.cases.len().saturating_sub(results.outcomes.len()),
            ended_by: if is_out_of_time { EndedBy::TotalTimeout } else { EndedBy::Solver },
            search: self.options.reading.search,
            planned: [solved, self.cases.len() - solved - unsolvable, unsolvable],
            outcomes: results.outcomes,
            totals,
            counterexample: counterexamples.first().cloned(),
            counterexamples,
            diagnosis,
            detected,
        })
    }
}
