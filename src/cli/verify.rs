//! `tilebase verify`

use anyhow::Result;

use super::chart::{counted, grouped};
use super::draw::{Canvas, Frame};
use super::mistakes::{
    ReadingArgs, correction, depths_json, describe, status_of, totals_text, verdicts_json,
};
use super::output::{self, Format, Page, Value, printable};
use super::running::{PlanArgs, ProgramArgs};
use super::wording::legend;
use super::{PuzzleArgs, Status, TableArgs, console};
use crate::Board;
use crate::text::Notation;
use crate::verify::{Counterexample, Options, Outcome, Plan, Report, Verdict, verify};

/// The lines of a solver's output that the report shows.
const SHOWN_LINES: usize = 12;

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
    program: ProgramArgs,
}

impl Args {
    pub(super) fn run(self, tables: &TableArgs) -> Result<Status> {
        let (solver, plan) = self.plan.resolve(&self.puzzle, tables, |_| Plan::default())?;
        let options =
            Options { plan, reading: self.reading.reading(), batch: self.batch, jobs: tables.jobs };
        let progress = |done, total| console::bar("verifying", done as u64, total as u64);
        let report =
            self.program.supervise(|program| verify(&solver, program, &options, &progress))?;
        // One wrong answer settles the question, whatever else stayed undecided.
        let status = report
            .counterexample
            .as_ref()
            .map_or(if report.passed() { Status::Yes } else { Status::GaveUp }, |example| {
                status_of(&example.checked.judgement)
            });
        let (mut page, notation) = (Page::new(self.format, true), options.reading.notation);
        match self.format {
            Format::Text => text(&report, solver.goal(), notation, &mut page),
            Format::Csv => {
                report.outcomes.iter().for_each(|outcome| row(outcome, &mut page));
                console::say_lines(&(conclusion(&report) + "\n"));
            }
            Format::Json => {
                report
                    .outcomes
                    .iter()
                    .filter(|outcome| !outcome.judgement.passed)
                    .for_each(|outcome| row(outcome, &mut page));
                summary(&report, notation, &mut page);
            }
        }
        output::status_if_closed(status);
        page.flush().map(|()| status)
    }
}

fn row(outcome: &Outcome, page: &mut Page) {
    let judgement = outcome.judgement;
    page.row(&[
        ("board", (&outcome.board).into()),
        ("verdict", Value::text(judgement.verdict)),
        ("passed", judgement.passed.into()),
        ("length", judgement.length.into()),
        ("optimal_length", judgement.optimal_length.into()),
        ("seconds", outcome.time.as_secs_f64().into()),
    ]);
}

fn summary(report: &Report, notation: Notation, page: &mut Page) {
    let example = report.counterexample.as_ref().map(|example| {
        let judgement = example.checked.judgement;
        Value::object([
            ("board", (&example.board).into()),
            ("verdict", Value::text(judgement.verdict)),
            ("length", judgement.length.into()),
            ("optimal_length", judgement.optimal_length.into()),
            (
                "solution",
                example.solution.as_ref().map(|path| notation.write(&example.board, path)).into(),
            ),
            ("output", example.output.as_str().into()),
            ("rerun", example.rerun.as_str().into()),
        ])
    });
    page.row(&[
        ("boards", report.totals.boards.into()),
        ("passed", report.passed().into()),
        ("failed", report.totals.failed.into()),
        ("not_run", report.not_run.into()),
        ("paths_checked", report.totals.paths.into()),
        ("verdicts", verdicts_json(&report.totals)),
        ("depths", depths_json(&report.totals, true)),
        ("counterexample", example.into()),
        ("diagnosis", report.diagnosis.as_ref().map(Value::text).into()),
    ]);
}

fn text(report: &Report, goal: &Board, notation: Notation, page: &mut Page) {
    page.line(format_args!("{}\n", totals_text(&report.totals, true)));
    if let Some(example) = &report.counterexample {
        page.line(format_args!("The shallowest failing board found is {}\n", example.board));
        let frame = |(board, caption): (&Board, &str)| Frame {
            board: board.clone(),
            caption: caption.into(),
            moved: None,
        };
        Canvas::of_stdout()
            .draw([(&example.board, "board"), (goal, "goal")].map(frame), &mut page.bytes);
        counterexample(example, notation, page);
    }
    page.line(conclusion(report));
}

fn counterexample(example: &Counterexample, notation: Notation, page: &mut Page) {
    let mut quote = |heading: &str, text: &str| {
        let lines: Vec<_> = text.lines().collect();
        let skipped = lines.len().saturating_sub(SHOWN_LINES);
        page.line(format_args!(
            "{heading}{}",
            if skipped > 0 {
                " (its last lines):"
            } else if lines.is_empty() {
                " nothing."
            } else {
                ":"
            }
        ));
        lines[skipped..]
            .iter()
            .for_each(|line| page.line(format!("  > {}", printable(line)).trim_end()));
    };
    quote("\nThe solver said", &example.output);
    if !example.errors.trim().is_empty() {
        quote("It also printed", &example.errors);
    }
    let ending = example.ending.as_ref().map_or(String::new(), |ending| format!(" ({ending})"));
    page.line(format_args!("Verdict: {}{ending}", describe(&example.checked)));
    let checked = &example.checked;
    correction(checked, notation)
        .filter(|_| checked.turning_point != example.board || checked.first_wasted_move.is_some())
        .inspect(|text| page.line(text));
    match &example.solution {
        Some(path) if path.is_empty() => {
            page.line("A right answer: 0, or an empty line, as the board is solved already")
        }
        Some(path) => page.line(format_args!(
            "A right answer: {} ({})\n{}",
            notation.write(&example.board, path),
            counted(path.len(), "move"),
            legend(notation)
        )),
        None if !checked.judgement.solvable => {
            page.line("The right answer: unsolvable (--solvable-only leaves such boards out)")
        }
        None => {}
    }
    match checked.judgement.verdict {
        Verdict::Unreadable => page.line("If the answer is there, --pattern can pick it out; --output-file reads it from a file."),
        Verdict::Timeout => page.line("--timeout and --batch-timeout allow more time; --depth keeps to shallow boards."),
        _ => {}
    }
    page.line(format_args!("To run it again:\n  {}\n", example.rerun));
}

fn conclusion(report: &Report) -> String {
    let (totals, boards) = (&report.totals, counted(report.totals.boards, "board"));
    let mut lines = Vec::from_iter(
        report.diagnosis.as_ref().map(|diagnosis| format!("Diagnosis: {diagnosis}")),
    );
    if report.not_run > 0 {
        lines.push(format!(
            "Not run: {}, because the solver stopped answering.",
            counted(report.not_run, "board")
        ));
    }
    match (totals.lengths_only, totals.paths) {
        (0, _) => {}
        (_, 0) => lines.push("Only lengths were given, so no path was checked.".into()),
        (lengths, _) => lines.push(format!(
            "For {} only a length was given, so no path was checked there.",
            counted(lengths, "board")
        )),
    }
    lines.push(match totals.failed {
        _ if report.passed() => format!("PASSED on all {boards}."),
        0 => format!("UNDECIDED: no answer is wrong, but the optimum is out of reach for {} of {boards}; --any-length accepts any valid path.", grouped((totals.boards - totals.passed) as u64)),
        failed => format!("FAILED on {} of {boards}.", grouped(failed as u64)),
    });
    lines.join("\n")
}
