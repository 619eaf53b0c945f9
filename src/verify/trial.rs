//! Running a solver over many boards.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use super::check::explain;
use super::diagnose::diagnose;
use super::judge::judge;
use super::nearer::nearer;
use super::plan::Case;
use super::program::{Ending, Run, Runner};
use super::{
    Counterexample, Judgement, Outcome, Plan, Program, Reading, Report, Totals, Verdict,
    VerifyError,
};
use crate::text::{Answer, Steps};
use crate::{Board, Solver, parallel};

/// A run ends once timeouts have cost this much, so that a solver that hangs cannot take an hour.
const PATIENCE: Duration = Duration::from_secs(60);
/// The most bytes of long paths that are kept for a diagnosis.
const MOST_KEPT: usize = 64 << 20;

/// How a solver is tried.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The boards.
    pub plan: Plan,
    /// How its answers are read.
    pub reading: Reading,
    /// One process gets every board, a line each, and answers each with a line.
    pub batch: bool,
    /// How many runs at once; by default one for each core.
    pub jobs: Option<NonZeroUsize>,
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
pub fn verify(
    solver: &Solver,
    program: &Program,
    options: &Options,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Report, VerifyError> {
    let trial =
        Trial { solver, runner: Runner::new(program, solver.goal(), options.batch)?, options };
    let cases = options.plan.cases(solver)?;
    let mut results = trial.run(&cases, false, &|done| progress(done, cases.len()))?;
    let diagnosis = results.failure.as_ref().and_then(|_| {
        let answers: Vec<_> = results.answers(&cases, &trial).collect();
        diagnose(solver, &answers, options.reading)
    });
    let counterexample =
        results.failure.take().map(|failure| trial.counterexample(failure, &cases)).transpose()?;
    let (not_run, mut totals) = (cases.len() - results.outcomes.len(), Totals::default());
    results.outcomes.iter().for_each(|outcome| totals.add(&outcome.judgement, outcome.time));
    Ok(Report { outcomes: results.outcomes, totals, not_run, counterexample, diagnosis })
}

struct Trial<'a> {
    solver: &'a Solver,
    runner: Runner<'a>,
    options: &'a Options,
}

/// Everything about the first board that failed.
struct Failure {
    board: Board,
    answer: Answer,
    judgement: Judgement,
    output: String,
    errors: String,
    ending: Option<Ending>,
}

#[derive(Default)]
struct Results {
    outcomes: Vec<Outcome>,
    failure: Option<Failure>,
    /// The answers of single runs, with their cases' indexes.
    kept: Vec<(usize, Answer)>,
    kept_bytes: usize,
    /// A batch's answers are read again if they are needed.
    batch: Option<super::batch::Batch>,
}

impl Results {
    fn add(
        &mut self,
        case: &Case,
        answer: &Answer,
        judgement: Judgement,
        time: Duration,
        output: &[u8],
        run: &Run,
    ) {
        self.outcomes.push(Outcome { board: case.board.clone(), judgement, time });
        if judgement.failed() && self.failure.is_none() {
            let is_to_blame = matches!(judgement.verdict, Verdict::Timeout | Verdict::Crash)
                || run.ending == Ending::Flooded;
            self.failure = Some(Failure {
                board: case.board.clone(),
                answer: answer.clone(),
                judgement,
                output: shorten(output),
                errors: run.errors.clone(),
                ending: is_to_blame.then_some(run.ending),
            });
        }
    }

    fn keep(&mut self, answer: Answer) {
        self.kept_bytes += match &answer {
            Answer::Unreadable => return,
            Answer::Path { steps: Steps::Directions(moves), .. } => moves.len(),
            Answer::Path { steps: Steps::Tiles(tiles), .. } => tiles.len(),
            Answer::Path { steps: Steps::Boards(boards), .. } => size_of_val(&boards[..]),
            _ => 0,
        };
        if self.kept_bytes <= MOST_KEPT {
            self.kept.push((self.outcomes.len() - 1, answer));
        }
    }

    /// Every answer that could be read.
    fn answers<'a>(
        &'a self,
        cases: &'a [Case],
        trial: &'a Trial<'_>,
    ) -> impl Iterator<Item = (&'a Board, Answer)> {
        let replies = self.batch.iter().flat_map(|batch| {
            batch.replies(&trial.runner, |index, line| trial.read_line(&cases[index], line))
        });
        let from_batch =
            cases.iter().zip(replies).filter_map(|(case, reply)| Some((&case.board, reply.value?)));
        self.kept
            .iter()
            .map(|(index, answer)| (&cases[*index].board, answer.clone()))
            .chain(from_batch)
    }
}

impl Trial<'_> {
    fn run<'c>(
        &self,
        cases: &'c [Case],
        until_failure: bool,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Results, VerifyError> {
        let mut results =
            Results { outcomes: Vec::with_capacity(cases.len()), ..Results::default() };
        if self.options.batch {
            self.run_batch(cases, &mut results, progress)?;
            return Ok(results);
        }
        let mut lost = Duration::ZERO;
        let work = |case: &'c Case| {
            self.runner.run(&case.board).map(|run| (case, self.judge_run(case, &run), run))
        };
        let flow = parallel::map_in_order(
            parallel::threads(self.options.jobs),
            cases.iter(),
            work,
            |result| {
                let (case, (answer, judgement), run) = match result {
                    Ok(result) => result,
                    Err(error) => return ControlFlow::Break(Some(error)),
                };
                results.add(case, &answer, judgement, run.time, &run.output, &run);
                results.keep(answer);
                progress(results.outcomes.len());
                if run.ending == Ending::TimedOut {
                    lost = lost.saturating_add(self.runner.program.timeout.max(PATIENCE / 30));
                }
                let is_over = lost >= PATIENCE || (until_failure && results.failure.is_some());
                if is_over { ControlFlow::Break(None) } else { ControlFlow::Continue(()) }
            },
        );
        flow.break_value().flatten().map_or(Ok(results), Err)
    }

    fn judge_run(&self, case: &Case, run: &Run) -> (Answer, Judgement) {
        let (goal, notation) = (self.solver.goal(), self.options.reading.notation);
        let status = match run.ending {
            Ending::Exited(status) if status.code().is_some() => status,
            ending => return (Answer::Unreadable, case.truth.with(verdict_for(ending))),
        };
        let parse = |text: &str| Answer::parse(text, &case.board, goal, notation);
        let mut answer =
            self.runner.pick(&run.output).map_or(Answer::Unreadable, |text| parse(&text));
        // "Unsolvable" is often said apart from the usual answer: outside the pattern, or as a
        // one-line error message. A stack trace that mentions the word is still a crash.
        let aside = Some(run.errors.trim()).filter(|errors| !errors.contains('\n'));
        let says_unsolvable = |text: &str| parse(text) == Answer::Unsolvable;
        let is_missed = |_: &String| says_unsolvable(&String::from_utf8_lossy(&run.output));
        if answer == Answer::Unreadable
            && (aside.is_some_and(says_unsolvable)
                || self.runner.program.pattern.as_ref().is_some_and(is_missed))
        {
            answer = Answer::Unsolvable;
        }
        if !status.success() && answer != Answer::Unsolvable {
            return (Answer::Unreadable, case.truth.with(Verdict::Crash));
        }
        let judgement = judge(&case.board, goal, case.truth, &answer, self.options.reading);
        (answer, judgement)
    }

    fn read_line(&self, case: &Case, line: &str) -> Option<Answer> {
        let answer = Answer::parse_line(
            line,
            &case.board,
            self.solver.goal(),
            self.options.reading.notation,
        );
        (!matches!(answer, Answer::Unreadable)).then_some(answer)
    }

    fn run_batch(
        &self,
        cases: &[Case],
        results: &mut Results,
        progress: &dyn Fn(usize),
    ) -> Result<(), VerifyError> {
        let is_answer = |line: &str| self.read_line(&cases[0], line).is_some();
        let batch =
            self.runner.run_batch(cases.iter().map(|case| &case.board), is_answer, progress)?;
        let (run, mut replies) = (
            &batch.run,
            batch.replies(&self.runner, |index, line| self.read_line(&cases[index], line)),
        );
        for (index, case) in cases.iter().enumerate() {
            let Some(reply) = replies.next() else {
                let output = if index == 0 { &run.output[..] } else { b"" };
                results.add(
                    case,
                    &Answer::Unreadable,
                    case.truth.with(verdict_for(run.ending)),
                    Duration::ZERO,
                    output,
                    run,
                );
                break;
            };
            let answer = reply.value.unwrap_or(Answer::Unreadable);
            let mut judgement =
                judge(&case.board, self.solver.goal(), case.truth, &answer, self.options.reading);
            // Whatever goes wrong after the last answer is laid at the last board's door. Exit
            // status 1 is let through, as it often means that some board was unsolvable.
            if index + 1 == cases.len() && !judgement.failed() {
                if run.ending == Ending::Flooded || replies.next().is_some() {
                    let text =
                        [reply.text, b"\n(and then more answers than there were boards)"].concat();
                    results.add(
                        case,
                        &Answer::Unreadable,
                        case.truth.with(Verdict::Unreadable),
                        reply.time,
                        &text,
                        run,
                    );
                    break;
                } else if matches!(run.ending, Ending::Exited(status) if !matches!(status.code(), Some(0 | 1)))
                {
                    judgement = case.truth.with(Verdict::Crash);
                }
            }
            results.add(case, &answer, judgement, reply.time, reply.text, run);
        }
        drop(replies);
        results.batch = Some(batch);
        Ok(())
    }

    fn counterexample(
        &self,
        mut failure: Failure,
        tried: &[Case],
    ) -> Result<Counterexample, VerifyError> {
        // A batch that breaks off may do so after any board, so another run would show nothing.
        let is_about_board = |failure: &Failure| {
            !self.options.batch || failure.answer != Answer::Unreadable && failure.ending.is_none()
        };
        let nearer = if is_about_board(&failure) {
            nearer(self.solver, &failure.board, failure.judgement.optimal_length, tried)?
        } else {
            Vec::new()
        };
        if !nearer.is_empty() {
            failure =
                self.run(&nearer, true, &|_| ())?.failure.filter(is_about_board).unwrap_or(failure);
        }
        let Failure { board, answer, judgement, output, errors, ending } = failure;
        Ok(Counterexample {
            checked: explain(self.solver, &board, &answer, judgement, self.options.reading),
            solution: judgement.optimal_length.and_then(|_| self.solver.solve(&board).ok()),
            rerun: self.runner.rerun(&board),
            ending: ending.map(|ending| ending.to_string()),
            board,
            output,
            errors,
        })
    }
}

/// The verdict for a board that a run left without an answer.
fn verdict_for(ending: Ending) -> Verdict {
    match ending {
        Ending::TimedOut => Verdict::Timeout,
        Ending::Exited(status) if !status.success() => Verdict::Crash,
        Ending::Exited(_) | Ending::Flooded => Verdict::Unreadable,
    }
}

fn shorten(output: &[u8]) -> String {
    const KEPT: usize = 400;
    let text = String::from_utf8_lossy;
    match output.len().checked_sub(2 * KEPT) {
        Some(cut @ 1..) => format!(
            "{} [{cut} bytes left out] {}",
            text(&output[..KEPT]),
            text(&output[KEPT + cut..])
        ),
        _ => text(output).into(),
    }
}
