//! `tilebase verify`

use anyhow::Result;

use super::console;
use super::face::{Explained, Flags};
use super::options::{InputArgs, PuzzleArgs, ReadingArgs, TableArgs, watched_limits};
use super::output::{self, Format, Page};
use super::running::{PlanArgs, ProgramArgs};
use super::signals::Supervisor;
use super::status::Status;
use crate::report::{OutcomeRow, VerifySummary};
use crate::verify::{Options, Plan, verify};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The form of the report: json has a line for each failure, then a summary; csv a row for each board
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
    /// Run one process: a board a line in, an answer a line out
    #[arg(long)]
    batch: bool,
    #[command(flatten)]
    plan: PlanArgs,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    files: InputArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

impl Args {
    pub(super) fn run(self, tables: &TableArgs) -> Result<Status> {
        let (supervisor, mut options) = (Supervisor::default(), Options::default());
        let limits = watched_limits().with_stop(supervisor.stop());
        let solver;
        (solver, options.plan) =
            self.plan.resolve(&self.puzzle, (tables, &self.files, limits), |_| Plan::default())?;
        (options.reading, options.batch, options.jobs) =
            (self.reading.reading(), self.batch, tables.jobs);
        let mut program = self.program.program(&self.files);
        program.moves = self.reading.moves;
        let progress = |done, total| console::bar("verifying", done as u64, total as u64);
        let report =
            supervisor.supervise(|| verify(&solver, &program, &options, &progress))?.explained()?;

        let (summary, mut page) = (
            VerifySummary::new(&report, options.reading.notation, &Flags),
            Page::new(self.format, true),
        );
        match self.format {
            Format::Text => page.line(summary.text(solver.goal(), output::canvas())),
            Format::Csv => {
                report.outcomes.iter().for_each(|outcome| page.row(&OutcomeRow::from(outcome)));
                console::say_lines(&(summary.conclusion() + "\n"));
            }
            Format::Json => {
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
