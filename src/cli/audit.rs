//! `tilebase audit`

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context as _, Result, anyhow, ensure};

use super::console;
use super::face::{Explained, explain};
use super::inputs::Inputs;
use super::options::{InputArgs, PuzzleArgs, TableArgs, hide, watched_limits};
use super::output::{Format, Page};
use super::running::{CommandArgs, Context, PlanArgs, ProgramArgs};
use super::status::Status;
use crate::Solver;
use crate::internal::{Purpose, Solvers, audit_within};
use crate::report::AuditSummary;
use crate::search::Heuristic;
use crate::text::{ColumnsUsed, Wants};
use crate::verify::{Plan, Program, Subject, VerifyError, audit_values};

#[derive(clap::Args)]
#[command(mut_args(hide(&["answer_column", "source", "solvable_only"])))]
pub(super) struct Args {
    /// A file of boards and values (`board: value` lines, CSV or JSON), in place of a program
    #[arg(long, short, value_name = "FILE", conflicts_with_all = ["command", "function", "count", "all", "depth", "boards"])]
    input: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The form of the report
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
    /// Its values must equal those of this heuristic
    #[arg(long = "match", value_enum, value_name = "NAME")]
    claimed: Option<Heuristic>,
    /// An audit always runs one process, a board a line in and a number a line out
    #[arg(long, hide = true)]
    batch: bool,
    #[command(flatten)]
    plan: PlanArgs,
    #[command(flatten)]
    files: InputArgs,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    command: CommandArgs,
}

/// An audit of a program, with its options read.
pub(super) struct AuditJob {
    solver: Solver,
    plan: Plan,
    pub(super) program: Program,
    claimed: Option<Heuristic>,
}

impl AuditJob {
    pub(super) fn run(
        &self,
        program: &Program,
        total_timeout: Option<Duration>,
        progress: &dyn Fn(usize, usize),
    ) -> Result<AuditSummary, VerifyError> {
        let found = audit_within(&self.solver, program, &self.plan, total_timeout, progress)?;
        Ok(AuditSummary::new(&found, self.solver.goal(), None).with_match(&found, self.claimed))
    }
}

impl Args {
    pub(super) fn run(self, context: &Context<'_>) -> Result<Status> {
        let mut page = Page::new(self.format, true);
        let summaries = match &self.input {
            Some(file) => self.of_file(file, context.tables)?,
            None => vec![self.of_program(context)?],
        };
        for summary in &summaries {
            let heading = if summaries.len() > 1 {
                format!("For the goal {}\n", summary.goal)
            } else {
                String::new()
            };
            match page.format {
                Format::Text => page.line(heading + &summary.text()),
                Format::Json => page.object(summary),
                Format::Csv => {
                    for depth in &summary.depths {
                        page.row(depth);
                    }
                    console::say_lines(&(heading + &summary.findings() + "\n"));
                }
            }
        }
        page.finish(if summaries.iter().all(|summary| summary.passed) {
            Status::Yes
        } else {
            Status::No
        })
    }

    fn of_program(self, context: &Context<'_>) -> Result<AuditSummary> {
        ensure!(
            !self.command.command.is_empty() || self.program.function.function.is_some(),
            "give a program after --, or a file of values with --input"
        );
        self.program.function.require_file()?;
        let job = self.job(context)?;
        let progress = |done, total| console::bar("auditing", done as u64, total as u64);
        context.supervisor.supervise(|| job.run(&job.program, None, &progress))?.explained()
    }

    pub(super) fn job(self, context: &Context<'_>) -> Result<AuditJob> {
        ensure!(
            self.input.is_none(),
            "--input reads one file, and so cannot test a submission; give a program after --"
        );
        let (solver, plan) =
            self.plan.resolve(&self.puzzle, &self.files, context, Purpose::Audit)?;
        let program = self.program.program(
            self.command.command,
            &self.files,
            solver.goal().size(),
            context.launcher,
        )?;
        program.validate(solver.goal(), true).explained()?;
        program.dialect().explained()?;
        Ok(AuditJob { solver, plan, program, claimed: self.claimed })
    }

    /// An audit for each goal in the file.
    fn of_file(&self, file: &Path, tables: &TableArgs) -> Result<Vec<AuditSummary>> {
        let (solvers, options) =
            self.puzzle.solvers(tables, watched_limits(), &self.files, Wants::Values)?;
        let mut by_goal = indexmap::IndexMap::<_, (Solver, Vec<_>)>::new();
        let mut columns = None;
        for batch in Inputs::file(file, options) {
            for records in batch.records.chunk_by(Solvers::is_shared) {
                let (_, solver) = solvers
                    .open(&records[0])
                    .map_err(|error| anyhow!(batch.origin.blame(&records[0], &explain(&error))))?;
                let pairs = records.iter().filter_map(|record| {
                    record.board.clone().ok().zip(record.fields.as_ref()?.value)
                });
                let (_, values) =
                    by_goal.entry(solver.goal().clone()).or_insert((solver, Vec::new()));
                values.extend(pairs);
            }
            columns = Some(batch.columns).filter(|columns| *columns != ColumnsUsed::default());
        }
        let summary = |(solver, values): (Solver, Vec<_>)| {
            let found = audit_values(&solver, values)
                .explained()
                .with_context(|| file.display().to_string())?;
            Ok(AuditSummary::new(&found, solver.goal(), columns.clone())
                .with_match(&found, self.claimed))
        };
        by_goal.into_values().map(summary).collect()
    }
}
