//! `tilebase audit`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::chart::{counted, grouped, table};
use super::options::watched_limits;
use super::output::{self, Format, Page, Value};
use super::running::{PlanArgs, ProgramArgs};
use super::{PuzzleArgs, Status, TableArgs, console, inputs};
use crate::text::{Record, read_values};
use crate::verify::{Audit, AuditDepth, Plan, audit, audit_values};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A file of `board: value` lines, in place of a program
    #[arg(long, short, value_name = "FILE", conflicts_with_all = ["command", "count", "all", "depth", "boards"])]
    input: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The form of the report
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
    /// An audit always runs one process, a board a line in and a number a line out
    #[arg(long, hide = true)]
    batch: bool,
    #[command(flatten)]
    plan: PlanArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

impl Args {
    pub(super) fn run(self, tables: &TableArgs) -> Result<Status> {
        let found = match &self.input {
            Some(file) => audit_file(file, &self.puzzle, tables)?,
            None => {
                ensure!(
                    !self.program.command.is_empty(),
                    "give a program after --, or a file of values with --input"
                );
                let seed = self.plan.seed;
                let (solver, plan) = self
                    .plan
                    .resolve(&self.puzzle, tables, |solver| Plan::for_audit(solver, seed))?;
                let progress = |done, total| console::bar("auditing", done as u64, total as u64);
                self.program.supervise(|program| audit(&solver, program, &plan, &progress))?
            }
        };
        let mut page = Page::new(self.format, true);
        match self.format {
            Format::Text => {
                page.line(format_args!("{}\n\n{}", depth_table(&found), findings(&found)))
            }
            Format::Json => summary(&found, &mut page),
            Format::Csv => {
                found.depths.iter().for_each(|depth| page.row(&depth_row(depth)));
                console::say_lines(&(findings(&found) + "\n"));
            }
        }
        let status = if found.overestimates == 0 { Status::Yes } else { Status::No };
        output::status_if_closed(status);
        page.flush().map(|()| status)
    }
}

fn audit_file(file: &Path, puzzle: &PuzzleArgs, tables: &TableArgs) -> Result<Audit> {
    let solvers = puzzle.solvers(tables, watched_limits())?;
    let mut values: Vec<(crate::Board, f64)> = Vec::new();
    read_values(inputs::open(file), solvers.size, |line, pair| {
        let place = || format!("{}: line {line}", file.display());
        let (board, value) = pair.with_context(place)?;
        let size = values.first().map_or(board.size(), |first| first.0.size());
        ensure!(
            board.size() == size,
            "{}: this board is {} but the first is {size}; audit one size at a time",
            place(),
            board.size()
        );
        values.push((board, value));
        Ok(())
    })?;
    let first = Record::bare(1, Ok(values.first().context("there are no values")?.0.clone()));
    let (_, solver) = solvers.open(&first).map_err(|problem| anyhow!(problem))?;
    audit_values(&solver, values).with_context(|| file.display().to_string())
}

fn depth_row(depth: &AuditDepth) -> [(&'static str, Value<'_>); 6] {
    [
        ("depth", depth.depth.into()),
        ("boards", depth.boards.into()),
        ("min", depth.min.into()),
        ("mean", depth.mean.into()),
        ("max", depth.max.into()),
        ("overestimates", depth.overestimates.into()),
    ]
}

fn summary(audit: &Audit, page: &mut Page) {
    let overestimate = audit.first_overestimate.as_ref().map(|over| {
        Value::object([
            ("board", (&over.board).into()),
            ("value", over.value.into()),
            ("optimal_length", over.distance.into()),
        ])
    });
    let inconsistency = audit.first_inconsistency.as_ref().map(|jump| {
        Value::object([
            ("board", (&jump.board).into()),
            ("value", jump.value.into()),
            ("move", Value::text(jump.step)),
            ("next", (&jump.next).into()),
            ("next_value", jump.next_value.into()),
        ])
    });
    page.row(&[
        ("boards", audit.boards.into()),
        ("exhaustive", audit.exhaustive.into()),
        ("admissible", (audit.overestimates == 0).into()),
        ("consistent", (audit.moves > 0).then_some(audit.inconsistent_moves == 0).into()),
        ("overestimates", audit.overestimates.into()),
        ("inconsistent_moves", audit.inconsistent_moves.into()),
        ("moves", audit.moves.into()),
        ("first_overestimate", overestimate.into()),
        ("first_inconsistency", inconsistency.into()),
        ("depths", Value::list(audit.depths.iter().map(|depth| Value::object(depth_row(depth))))),
    ]);
}

fn depth_table(audit: &Audit) -> String {
    let row = |row: &AuditDepth| {
        let share = if row.depth == 0 {
            "-".into()
        } else {
            format!("{:.0}%", 100.0 * row.mean / f64::from(row.depth))
        };
        let [min, max] =
            [row.min, row.max].map(|value| format!("{}", (value * 100.0).round() / 100.0));
        vec![
            row.depth.to_string(),
            grouped(row.boards),
            min,
            format!("{:.2}", row.mean),
            max,
            share,
            grouped(row.overestimates),
        ]
    };
    table(
        "rrrrrrr",
        &["depth", "boards", "min", "mean", "max", "mean/depth", "too high"],
        audit.depths.iter().map(row),
    )
}

fn findings(audit: &Audit) -> String {
    let (boards, moves) = (counted(audit.boards, "board"), counted(audit.moves, "move"));
    let admissible = match &audit.first_overestimate {
        Some(over) => format!(
            "Not admissible: too high on {} of {boards}.\n  The shallowest is {}: {} against a true distance of {}.",
            grouped(audit.overestimates),
            over.board,
            over.value,
            over.distance
        ),
        None if audit.exhaustive => format!("Admissible: never too high, on all {boards}."),
        None => format!("No overestimate was found on {boards}."),
    };
    let consistent = match &audit.first_inconsistency {
        Some(jump) => format!(
            "Not consistent: it falls by more than 1 over {} of {moves}.\n  The shallowest is from {} ({}) to {} ({}).",
            grouped(audit.inconsistent_moves),
            jump.board,
            jump.value,
            jump.next,
            jump.next_value
        ),
        None if audit.exhaustive => {
            format!("Consistent: it never falls by more than 1, over all {moves}.")
        }
        None if audit.moves == 0 => {
            "Consistency was not tested: no two of the boards are a move apart.".into()
        }
        None => format!("No inconsistency was found over {moves}."),
    };
    let scope = if audit.exhaustive {
        ""
    } else {
        "\nThis is a sample, not every board: it can show a fault, but cannot prove that there is none."
    };
    format!("{admissible}\n{consistent}{scope}")
}
