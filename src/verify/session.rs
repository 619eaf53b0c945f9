//! A whole run, in three steps: detect how to drive the solver, run the boards, and explain the failures.

use super::boards::{Plan, traps};
use super::detect::{self, Detection, Found, GoalOrigin, Undriven};
use super::error::VerifyError;
use super::event::{Event, Observer};
use super::explain::{Cause, Counterexamples, Diagnosis, counterexamples, diagnose};
use super::judging::{Case, Grader, Match, OutputFormat, Verdict};
use super::options::Options;
use super::recipe::Recipe;
use super::report::{Detected, Report};
use super::running::{BatchAnswers, EndedBy, Excerpt, Patience, Results, Runner, Schedule};
use super::subject::{Request, Subject};
use crate::advice::Setting;
use crate::{Solver, parallel};

/// The default sample for a program that is built again for each board.
const COUNT_WHEN_REBUILT: usize = 48;
/// A solver that has shown no sense gets so many boards, and the rest only if one of them is right.
const FIRST_FEW: usize = 3;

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
    let observer = |event: Event<'_>| {
        if let Event::Progress { done, total } = event {
            progress(done, total);
        }
    };
    let report = verify_with(solver, subject, options, &observer)?;
    if solver.limits().stop.is_requested() {
        return Err(VerifyError::Interrupted);
    }
    Ok(report)
}

/// As [`verify`], with each [`Event`] as it happens. If the run is stopped once its boards have
/// begun, the result is a report on those so far.
pub fn verify_with<S: Subject>(
    solver: &Solver,
    subject: &S,
    options: &Options,
    observer: Observer<'_>,
) -> Result<Report, VerifyError> {
    options.validate(solver, subject)?;
    let clock = &solver.limits().clock;
    let deadline = options.total_timeout.map(|timeout| clock.now().saturating_add(timeout));
    let request = Request { deadline, ..Request::new(solver) };
    let cases = options.plan.cases(solver)?;
    let prepared = subject.prepare(&request, options.is_graded)?;
    let subject = prepared.as_ref().unwrap_or(subject);

    let session = Session { solver, subject, options, request, observer };
    if options.batch
        && let Some(report) = session.in_batch(&cases)?
    {
        return Ok(report);
    }
    match detect::detect(subject, options, request, observer)? {
        Detection::Found(found) => session.one_by_one(&found, cases),
        Detection::NotFound(undriven) => Ok(session.without_recipe(*undriven, &cases)),
    }
}

impl Options {
    /// Refuses what could not work for any solver.
    pub fn validate(&self, solver: &Solver, subject: &impl Subject) -> Result<(), VerifyError> {
        solver.require_single_metric()?;
        subject.dialect()?;
        if self.reading.search.is_some() && solver.goal().size().cells() > Match::MOST_CELLS {
            let advice = Setting::Match.which("works up to 10 cells");
            return Err(VerifyError::Setup(
                "a search cannot be matched on boards this large",
                advice,
            ));
        }
        Ok(())
    }
}

struct Session<'a, S> {
    solver: &'a Solver,
    subject: &'a S,
    options: &'a Options,
    request: Request<'a>,
    observer: Observer<'a>,
}

impl<S: Subject> Session<'_, S> {
    fn without_recipe(&self, undriven: Undriven, cases: &[Case]) -> Report {
        let mut results = Results::default();
        results.ended_by = EndedBy::NoRecipe;
        let mut report =
            Report::new(self.solver.goal(), self.options.reading.search, cases, results);
        report.detected.undriven = Some(undriven);
        report
    }

    fn one_by_one(&self, found: &Found, mut cases: Vec<Case>) -> Result<Report, VerifyError> {
        // What the user has left open, the example decides.
        let solver = match found.goal_origin {
            GoalOrigin::Example => self.solver.for_goal(&found.goal),
            GoalOrigin::Task | GoalOrigin::Program => self.solver.clone(),
        };
        let mut plan = self.options.plan.clone();
        let is_rebuilt = found.recipe.example().is_some_and(|example| example.text.needs_build);
        if is_rebuilt && self.options.open().count {
            plan = plan.with_count(COUNT_WHEN_REBUILT);
        }
        if is_rebuilt || found.goal_origin == GoalOrigin::Example {
            cases = plan.cases(&solver)?;
        }

        let runner = self.runner(&solver, found);
        let results = self.run(&solver, &runner, found, &plan, &cases)?;
        let fixed_blank = if self.options.is_graded { None } else { found.fixed_blank };
        let mut report = self.explain(&solver, &runner, results, &plan, &cases, fixed_blank)?;
        report.detected.describe(found);
        if found.goal_origin == GoalOrigin::Program
            && found.clues.hint.is_none()
            && !report.passed()
        {
            report.diagnosis =
                Some(Diagnosis::of_probes(&found.goal, found.reading, self.options.reading));
        }
        if self.options.is_graded {
            report.under_own_conventions =
                self.under_own_conventions(found, &report)?.map(Box::new);
        }
        Ok(report)
    }

    fn runner<'r>(&'r self, solver: &'r Solver, found: &'r Found) -> Runner<'r, S> {
        let goal = solver.goal();
        Runner {
            subject: self.subject,
            request: Request { goal, recipe: &found.recipe, ..self.request },
            grader: Grader {
                goal,
                reading: self.options.reading,
                dialect: &found.dialect,
                format: &found.output.format,
            },
            is_batch: false,
            jobs: if found.runs_alone { 1 } else { parallel::threads(self.options.jobs) },
            known: &found.probes,
        }
    }

    fn run(
        &self,
        solver: &Solver,
        runner: &Runner<'_, S>,
        found: &Found,
        plan: &Plan,
        cases: &[Case],
    ) -> Result<Results, VerifyError> {
        // For a score, everyone gets every board, and no other.
        if self.options.is_graded {
            return runner.run(
                cases,
                &Schedule { patience: Patience::FULL, ..Schedule::default() },
                self.observer,
            );
        }
        let has_other_goal = found.goal_origin == GoalOrigin::Program;
        if has_other_goal || !found.is_understood || found.clues.hint.is_some() {
            let mut results =
                runner.run(&first_few(cases, found), &Schedule::default(), &|_| ())?;
            if results.outcomes.iter().all(|outcome| outcome.judgement.failed()) {
                results.too_slow.clear();
                results.ended_by =
                    if has_other_goal { EndedBy::OtherGoal } else { EndedBy::NoSense };
                return Ok(results);
            }
        }
        let mut schedule = Schedule { patience: Patience::USUAL, ..Schedule::default() };
        if plan.has_traps() {
            schedule.early = traps(solver.goal());
        }
        let mut results = match found.fixed_blank {
            Some(cell) => {
                runner.run(&plan.cases_with_blank(solver, cell)?, &schedule, self.observer)?
            }
            None => runner.run(cases, &schedule, self.observer)?,
        };
        if results.failures.is_empty() && !has_other_goal {
            add_failed_probe(&mut results, runner, plan);
        }
        Ok(results)
    }

    fn explain(
        &self,
        solver: &Solver,
        runner: &Runner<'_, S>,
        results: Results,
        plan: &Plan,
        cases: &[Case],
        fixed_blank: Option<usize>,
    ) -> Result<Report, VerifyError> {
        let diagnosis = diagnose(solver, &runner.grader, &results);
        let Counterexamples { all, is_inconsistent } =
            counterexamples(solver, runner, &results, plan, fixed_blank)?;
        let mut report = Report::new(solver.goal(), self.options.reading.search, cases, results);
        report.counterexample = all.first().cloned();
        report.counterexamples = all;
        report.diagnosis = diagnosis.filter(|diagnosis| diagnosis.fits(&report.counterexamples));
        report.detected.is_inconsistent = is_inconsistent;
        Ok(report)
    }

    /// The same boards again, or the same kind for another goal, under the conventions that a diagnosis
    /// has found. This gives the score that the solver would have had.
    fn under_own_conventions(
        &self,
        found: &Found,
        report: &Report,
    ) -> Result<Option<Report>, VerifyError> {
        let Some(Diagnosis { cause: Cause::Convention { remedy, .. }, reading, .. }) =
            &report.diagnosis
        else {
            return Ok(None);
        };
        let solver = self.solver.for_goal(&remedy.goal_for(self.solver.goal()));
        let cases = self.options.plan.cases(&solver)?;
        let mut runner = self.runner(&solver, found);
        runner.grader.reading = *reading;
        let results = runner.run(
            &cases,
            &Schedule { patience: Patience::FULL, ..Schedule::default() },
            &|_| (),
        )?;
        Ok(Some(Report::new(solver.goal(), reading.search, &cases, results)))
    }

    /// A batch may be slow to start, so other recipes are tried only if the first makes no sense.
    /// `None` if the solver takes one board at a time.
    fn in_batch(&self, cases: &[Case]) -> Result<Option<Report>, VerifyError> {
        let likeliest = detect::likeliest_recipe(&self.subject.interface(), self.solver.goal())?;
        let Some(report) = self.batch_with(&likeliest, cases)? else { return Ok(None) };
        let makes_sense = report.outcomes.iter().any(|outcome| {
            outcome.judgement.length > Some(0) || outcome.judgement.verdict == Verdict::Timeout
        });
        if report.passed() || makes_sense {
            return Ok(Some(report));
        }
        if let Detection::Found(found) =
            detect::detect(self.subject, self.options, self.request, self.observer)?
            && found.is_understood
            && found.recipe.options() != likeliest.options()
        {
            return self.batch_with(&found.recipe, cases);
        }
        Ok(Some(report))
    }

    /// Its output format is learned from its own lines.
    fn batch_with(&self, recipe: &Recipe, cases: &[Case]) -> Result<Option<Report>, VerifyError> {
        let goal = self.solver.goal();
        let request = Request { recipe, ..self.request };
        let dialect = recipe.complete(self.subject.dialect()?);
        let grader = Grader {
            goal,
            reading: self.options.reading,
            dialect: &dialect,
            format: &OutputFormat::default(),
        };
        let Some(answers) =
            BatchAnswers::ask(self.subject, &request, &grader, cases, self.observer)?
        else {
            return Ok(None);
        };
        if let Some(line) = answers.only_line() {
            return Ok(Some(self.without_recipe(Undriven::with_same_output(recipe, line), cases)));
        }
        let output =
            detect::learn(&grader, &answers.samples(cases, &detect::probes_among(cases, goal)));
        let grader = Grader { format: &output.format, ..grader };
        let results = answers.grade(&grader, cases);
        let runner =
            Runner { subject: self.subject, request, grader, is_batch: true, jobs: 1, known: &[] };
        let mut report =
            self.explain(self.solver, &runner, results, &self.options.plan, cases, None)?;
        report.detected =
            Detected { recipe: recipe.clone(), is_understood: true, ..report.detected }
                .with_output(&output);
        Ok(Some(report))
    }
}

/// The first boards that need a move, and that the solver can be given.
fn first_few(cases: &[Case], found: &Found) -> Vec<Case> {
    let is_fit = |case: &&Case| {
        case.depth() != Some(0) && found.fixed_blank.is_none_or(|cell| cell == case.board.blank())
    };
    let few: Vec<Case> = cases.iter().filter(is_fit).take(FIRST_FEW).cloned().collect();
    if few.is_empty() { cases[..1].to_vec() } else { few }
}

/// A probe that is no board of the sample still keeps it from passing, if it could have been one.
fn add_failed_probe<S>(results: &mut Results, runner: &Runner<'_, S>, plan: &Plan) {
    for probe in runner.known.iter().filter(|probe| plan.could_draw(&probe.case)) {
        let graded = runner.grader.grade_reply(&probe.case, &probe.reply);
        if graded.judgement.failed() {
            results.add_reply(
                &probe.case,
                graded.judgement,
                Excerpt::new(graded.read()),
                probe.reply.clone(),
            );
            return;
        }
    }
}
