//! `tilebase verify`

use std::ffi::OsString;

use anyhow::Result;

use super::console;
use super::face::{Explained, Flags};
use super::function::Launcher;
use super::options::{InputArgs, PuzzleArgs, ReadingArgs, TableArgs, watched_limits};
use super::output::{self, Format, Page};
use super::running::{CommandArgs, PlanArgs, ProgramArgs};
use super::signals::Supervisor;
use super::status::Status;
use crate::Solver;
use crate::report::{Grade, OutcomeRow, VerifySummary};
use crate::verify::{Options, Plan, Program, Weights, verify};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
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
    /// The points for each part of a score
    #[arg(
        long,
        value_name = "PART=N,...",
        default_value = "reaches_goal=40,shortest=35,unsolvable=15,solved=10"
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
        let (solver, plan) =
            self.plan.resolve(&self.puzzle, (tables, &self.files, limits), |_| Plan::default())?;
        let mut options = Options::default().with_plan(plan).with_reading(self.reading.reading());
        (options.batch, options.jobs) = (self.batch, tables.jobs);
        let mut program =
            self.program.program(command, &self.files, solver.goal().size(), launcher)?;
        program.moves = self.reading.moves;
        Ok((solver, program, options))
    }
}

impl Args {
    pub(super) fn run(self, tables: &TableArgs, launcher: Option<&Launcher>) -> Result<Status> {
        self.run.program.function.require_file()?;
        let (supervisor, weights) = (Supervisor::default(), self.run.weights);
        let (solver, program, options) =
            self.run.resolve(self.command.command, tables, &supervisor, launcher)?;
        let progress = |done, total| console::bar("verifying", done as u64, total as u64);
        let report =
            supervisor.supervise(|| verify(&solver, &program, &options, &progress))?.explained()?;

        let grade = || Grade::new("", &report, weights, options.reading.notation, &Flags);
        let format = match self.format {
            VerifyFormat::Json => Format::Json,
            VerifyFormat::Csv => Format::Csv,
            _ => Format::Text,
        };
        let (summary, mut page) = (
            VerifySummary::new(&report, options.reading.notation, &Flags),
            Page::new(format, true),
        );
        match self.format {
            VerifyFormat::Gradescope => page.object(&grade().gradescope()),
            VerifyFormat::Junit => page.line(grade().junit()),
            VerifyFormat::Text => page.line(summary.text(solver.goal(), output::canvas())),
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
