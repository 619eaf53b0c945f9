//! `tilebase verify`

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::autograder::{self, ReportFormat};
use super::face::{Explained, Flags};
use super::options::{ANSWER_COLUMNS, InputArgs, PuzzleArgs, ReadingArgs, hide, seconds};
use super::output::{self, Format, Page};
use super::running::{CommandArgs, Context, PlanArgs, ProgramArgs};
use super::status::Status;
use super::{console, typed};
use crate::internal::words::printable;
use crate::internal::{OutcomeRow, Purpose};
use crate::report::{Grade, VerifySummary};
use crate::search::Heuristic;
use crate::verify::{
    Event, Match, Options, Program, Report, Skill, VerifyError, Weights, verify_with,
};
use crate::{Order, Solver};

#[derive(clap::Args)]
#[command(mut_args(hide(ANSWER_COLUMNS)))]
pub(super) struct Args {
    /// The form of the report
    #[arg(long, short, value_enum, default_value_t)]
    format: ReportFormat,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    command: CommandArgs,
}

// What `verify` and `grade` share.
#[derive(clap::Args)]
pub(super) struct RunArgs {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Run one process: a board a line in, an answer a line out
    #[arg(long)]
    batch: bool,
    /// Its path and its count of expansions must be those of this search
    #[arg(long = "match", value_name = "SEARCH", value_parser = Match::NAMES)]
    search: Option<String>,
    /// With --match astar, its heuristic [default: manhattan]
    #[arg(long, value_enum, value_name = "NAME", requires = "search")]
    heuristic: Option<Heuristic>,
    /// With --match bfs or dfs, the order in which it tries the blank's moves [default: UDLR]
    #[arg(long, value_name = "UDLR", requires = "search")]
    order: Option<Order>,
    /// The limit for a whole run [default: none; with --format gradescope, 480]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) total_timeout: Option<Duration>,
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
    pub(super) program: ProgramArgs,
}

/// A run of `verify`, with its options read.
pub(super) struct VerifyJob {
    pub(super) solver: Solver,
    pub(super) program: Program,
    pub(super) options: Options,
    pub(super) weights: Weights,
}

impl VerifyJob {
    pub(super) fn grade(&self, name: &str, report: &Report) -> Grade {
        Grade::new(name, report, self.weights, self.options.reading.notation, &Flags)
    }

    pub(super) fn grade_for_error(&self, name: &str, error: &VerifyError) -> Grade {
        let skills = self.options.skills(&self.solver).unwrap_or(Skill::USUAL.into());
        Grade::not_run(name, error, &skills, self.weights, &Flags)
    }
}

impl RunArgs {
    /// Whether a file on our standard input is what the user types for the program.
    pub(super) fn takes_typed_file(&self) -> bool {
        !self.plan.reads_stdin() && self.program.function.function.is_none()
    }

    pub(super) fn job(self, command: Vec<OsString>, context: &Context<'_>) -> Result<VerifyJob> {
        let mut options = Options::default().with_reading(self.reading.reading());
        if let Some(search) = self.search()? {
            options.reading = options.reading.with_match(search);
        }
        options.batch = self.batch;
        options.jobs = context.tables.jobs;
        options.total_timeout = self.total_timeout;
        options.left_open = self.plan.left_open(&self.puzzle);
        let (solver, plan) =
            self.plan.resolve(&self.puzzle, &self.files, context, Purpose::Verify)?;
        options.plan = plan;

        let mut program =
            self.program.program(command, &self.files, solver.goal().size(), context.launcher)?;
        program.moves = self.reading.moves;
        program.unsolvable = self.reading.unsolvable;
        program.validate(solver.goal(), options.batch).explained()?;
        options.validate(&solver, &program).explained()?;
        Ok(VerifyJob { solver, program, options, weights: self.weights })
    }

    fn search(&self) -> Result<Option<Match>> {
        let Some(search) =
            self.search.as_ref().and_then(|name| Match::new(name, self.order.unwrap_or_default()))
        else {
            return Ok(None);
        };
        if search.has_one_path() {
            ensure!(
                self.heuristic.is_none(),
                "--heuristic goes with --match astar; BFS and DFS have none"
            );
        } else {
            ensure!(
                self.order.is_none(),
                "--match astar allows any order of moves, so leave out --order"
            );
        }
        Ok(Some(self.heuristic.map_or(search, Match::astar)))
    }
}

impl Args {
    pub(super) fn job(self, context: &Context<'_>) -> Result<VerifyJob> {
        self.run.job(self.command.command, context)
    }

    pub(super) fn run(mut self, context: &Context<'_>) -> Result<Status> {
        let format = self.format;
        let weights = self.run.weights;
        self.run.total_timeout = self.run.total_timeout.or(format.usual_total_timeout());
        let job = self
            .job_here(context)
            .or_else(|error| autograder::report_error(format, error, weights))?;

        let result = context
            .supervisor
            .supervise_and_return(|| verify_with(&job.solver, &job.program, &job.options, &show))?;
        let status = match result {
            Ok(report) => write(format, &job, &report),
            Err(error) => write_error(format, &job, error),
        };
        context.supervisor.end_if_signalled();
        status
    }

    /// For a program in the current folder.
    fn job_here(self, context: &Context<'_>) -> Result<VerifyJob> {
        self.run.program.function.require_file()?;
        let takes_typed_file = self.run.takes_typed_file();
        let is_graded = self.format.is_for_autograder();
        let mut job = self.job(context)?;
        if takes_typed_file {
            typed::take_from_stdin(&mut job.program)?;
        }
        job.options.is_graded = is_graded;
        Ok(job)
    }
}

fn show(event: Event<'_>) {
    if let Event::Progress { done, total } = event {
        console::bar("verifying", done as u64, total as u64);
    } else if let Some(sentence) = event.sentence() {
        console::say(sentence);
    }
}

fn write(format: ReportFormat, job: &VerifyJob, report: &Report) -> Result<Status> {
    // One wrong answer settles the question, whatever else stayed undecided.
    let status = match (report.passed(), report.failed()) {
        (true, _) => Status::Yes,
        (false, true) => Status::No,
        (false, false) => Status::GaveUp,
    };
    if format.is_for_autograder() {
        return autograder::write(format, &job.grade("", report), status);
    }
    let summary = VerifySummary::new(report, job.options.reading.notation, &Flags);
    let mut page = Page::new(format.plain(), true);
    match page.format {
        Format::Text => page.line(summary.text(output::canvas())),
        Format::Csv => {
            for outcome in &report.outcomes {
                page.row(&OutcomeRow::from(outcome));
            }
            console::say_lines(&(summary.conclusion() + "\n"));
        }
        Format::Json => {
            for outcome in report.outcomes.iter().filter(|outcome| !outcome.judgement.passed) {
                page.row(&OutcomeRow::from(outcome));
            }
            page.object(&summary);
        }
    }
    page.finish(status)
}

fn write_error(format: ReportFormat, job: &VerifyJob, error: VerifyError) -> Result<Status> {
    if let VerifyError::Build { printed, .. } = &error {
        console::say_lines(&printed.lines().map(|line| printable(line) + "\n").collect::<String>());
    }
    // An autograder always gets a report.
    if format.is_for_autograder() {
        autograder::write(format, &job.grade_for_error("", &error), Status::Trouble)?;
    }
    Err(error).explained()
}
