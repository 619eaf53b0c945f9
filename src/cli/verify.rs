//! `tilebase verify`

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;

use super::console;
use super::face::{Explained, Flags};
use super::function::Launcher;
use super::options::{InputArgs, PuzzleArgs, ReadingArgs, TableArgs, seconds, watched_limits};
use super::output::{self, Format, Page};
use super::running::{CommandArgs, PlanArgs, ProgramArgs};
use super::signals::Supervisor;
use super::status::Status;
use crate::report::words::printable;
use crate::report::{Grade, OutcomeRow, VerifySummary};
use crate::text::Notation;
use crate::verify::{
    Match, Options, Program, Purpose, Reading, Report, Skill, VerifyError, Weights, verify,
};
use crate::{Order, Solver};

/// Gradescope ends a run after 10 minutes, and then gives 0 and no report.
const GRADESCOPE_TIMEOUT: Duration = Duration::from_secs(480);

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum VerifyFormat {
    /// For people
    #[default]
    Text,
    /// A line for each failure, then a summary
    Json,
    /// A row for each board
    Csv,
    /// Gradescope's results.json, with a score
    Gradescope,
    /// JUnit XML, with a test for each part of the score
    Junit,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// The form of the report
    #[arg(long, short, value_enum, default_value_t)]
    format: VerifyFormat,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    command: CommandArgs,
}

/// What `verify` and `grade` share.
#[derive(clap::Args)]
pub(super) struct RunArgs {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Run one process: a board a line in, an answer a line out
    #[arg(long)]
    batch: bool,
    /// Its path, and the counters that it prints, must be those of this search
    #[arg(long = "match", value_name = "SEARCH", value_parser = Match::NAMES)]
    search: Option<String>,
    /// The order in which that search tries the blank's moves [default: UDLR]
    #[arg(long, value_name = "UDLR", requires = "search")]
    order: Option<Order>,
    /// The limit for a whole run [default: none; with --format gradescope, 480]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    total_timeout: Option<Duration>,
    /// The points for each part of a score
    #[arg(
        long,
        value_name = "PART=N,...",
        default_value = "reaches_goal=40,shortest=35,unsolvable=15,solved=10,search=25"
    )]
    pub(super) weights: Weights,
    #[command(flatten)]
    plan: PlanArgs,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    files: InputArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

impl RunArgs {
    pub(super) fn resolve(
        self,
        command: Vec<OsString>,
        tables: &TableArgs,
        supervisor: &Supervisor,
        launcher: Option<&Launcher>,
    ) -> Result<(Solver, Program, Options)> {
        let limits = watched_limits().with_stop(supervisor.stop());
        let left_open = self.plan.left_open(&self.puzzle);
        let (solver, plan) =
            self.plan.resolve(&self.puzzle, (tables, &self.files, limits), Purpose::Verify)?;
        let search = self.search.and_then(|name| Match::new(&name, self.order.unwrap_or_default()));
        let reading = search.into_iter().fold(self.reading.reading(), Reading::with_match);
        let mut options = Options::default().with_plan(plan).with_reading(reading);
        (options.batch, options.jobs) = (self.batch, tables.jobs);
        (options.total_timeout, options.left_open) = (self.total_timeout, left_open);
        let mut program =
            self.program.program(command, &self.files, solver.goal().size(), launcher)?;
        (program.moves, program.unsolvable) = (self.reading.moves, self.reading.unsolvable);
        Ok((solver, program, options))
    }
}

impl Args {
    pub(super) fn run(mut self, tables: &TableArgs, launcher: Option<&Launcher>) -> Result<Status> {
        let (format, weights) = (self.format, self.run.weights);
        if format == VerifyFormat::Gradescope {
            self.run.total_timeout.get_or_insert(GRADESCOPE_TIMEOUT);
        }
        let mut failure = None;
        match self.verify(tables, launcher, &mut failure) {
            Ok((report, notation)) => format.write(&report, weights, notation),
            // An autograder always gets a report.
            Err(error) if matches!(format, VerifyFormat::Gradescope | VerifyFormat::Junit) => {
                let grade = failure.unwrap_or_else(|| {
                    Grade::failed("", &format!("{error:#}"), "", true, &Skill::USUAL, weights)
                });
                let mut page = Page::new(Format::Text, true);
                format.write_grade(&grade, &mut page);
                page.finish(Status::Trouble).and(Err(error))
            }
            Err(error) => Err(error),
        }
    }

    /// If the program cannot be run, `failure` gets its grade.
    fn verify(
        self,
        tables: &TableArgs,
        launcher: Option<&Launcher>,
        failure: &mut Option<Grade>,
    ) -> Result<(Report, Notation)> {
        self.run.program.function.require_file()?;
        let (supervisor, weights) = (Supervisor::default(), self.run.weights);
        let (solver, program, options) =
            self.run.resolve(self.command.command, tables, &supervisor, launcher)?;
        let progress = |done, total| console::bar("verifying", done as u64, total as u64);
        let error = match supervisor.supervise(|| verify(&solver, &program, &options, &progress))? {
            Ok(report) => return Ok((report, options.reading.notation)),
            Err(error) => error,
        };
        let skills = options.skills(&solver).unwrap_or(Skill::USUAL.into());
        *failure = Some(Grade::not_run("", &error, &skills, weights, &Flags));
        if let VerifyError::Build { printed, .. } = &error {
            console::say_lines(
                &printed.lines().map(|line| printable(line) + "\n").collect::<String>(),
            );
        }
        Err(error).explained()
    }
}

impl VerifyFormat {
    fn write_grade(self, grade: &Grade, page: &mut Page) {
        if self == VerifyFormat::Junit {
            page.line(grade.junit().trim_end())
        } else {
            page.object(&grade.gradescope())
        }
    }

    fn write(self, report: &Report, weights: Weights, notation: Notation) -> Result<Status> {
        let format = match self {
            VerifyFormat::Json => Format::Json,
            VerifyFormat::Csv => Format::Csv,
            _ => Format::Text,
        };
        let (summary, mut page) =
            (VerifySummary::new(report, notation, &Flags), Page::new(format, true));
        match self {
            VerifyFormat::Gradescope | VerifyFormat::Junit => {
                self.write_grade(&Grade::new("", report, weights, notation, &Flags), &mut page)
            }
            VerifyFormat::Text => page.line(summary.text(output::canvas())),
            VerifyFormat::Csv => {
                report.outcomes.iter().for_each(|outcome| page.row(&OutcomeRow::from(outcome)));
                console::say_lines(&(summary.conclusion() + "\n"));
            }
            VerifyFormat::Json => {
                let unpassed = report.outcomes.iter().filter(|outcome| !outcome.judgement.passed);
                unpassed.for_each(|outcome| page.row(&OutcomeRow::from(outcome)));
                page.object(&summary);
            }
        }
        // One wrong answer settles the question, whatever else stayed undecided.
        page.finish(match summary.failed {
            _ if summary.passed => Status::Yes,
            0 => Status::GaveUp,
            _ => Status::No,
        })
    }
}
