//! `tilebase check`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use super::chart::{counted, grouped};
use super::inputs::{Batch, Inputs, Origin};
use super::mistakes::{
    ReadingArgs, correction, depths_json, describe, status_of, totals_text, verdicts_json,
};
use super::options::{LimitArgs, Solvers, same_puzzle};
use super::output::{self, Format, Page, Value, label_prefix, labels};
use super::solve::is_searched;
use super::wording::legend;
use super::{PuzzleArgs, Status, TableArgs, console};
use crate::text::{Notation, Record};
use crate::verify::{Checked, Judgement, Reading, Totals, check};
use crate::{Board, Solver};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The board, then the answer: a path, a length or "unsolvable"; - reads the answer from standard input
    #[arg(
        value_name = "BOARD ANSWER",
        allow_negative_numbers = true,
        required_unless_present = "input"
    )]
    words: Vec<OsString>,
    /// A CSV or JSON Lines file with board and answer columns, and perhaps goal, id and name
    #[arg(long, short, value_name = "FILE", conflicts_with = "words")]
    input: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The form of the output
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

/// A board, its goal, and the verdict on its answer.
type Marked<'a> = (&'a Board, &'a Board, Checked);

impl Args {
    pub(super) fn run(self, tables: &TableArgs) -> Result<Status> {
        let solvers = self.puzzle.solvers(tables, self.limits.limits())?;
        match &self.input {
            Some(file) => self.check_file(file, &solvers, tables),
            None => self.check_one(&solvers),
        }
    }

    fn check_one(&self, solvers: &Solvers) -> Result<Status> {
        ensure!(
            self.words.len() > 1,
            "give an answer after the board (\"\" for no moves), or a file with --input"
        );
        let (origin, record, answer) = self.split_words(solvers)?;
        let answer = match answer {
            [only] if only == "-" => read_answer()?,
            words => words.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" "),
        };
        let blame = |problem: String| anyhow!(origin.blame(&record, &problem));
        let (board, solver) = solvers.open(&record).map_err(blame)?;
        let marked = self.mark(&solver, board, &answer).map_err(blame)?;
        let (mut page, notation) = (Page::new(self.format, true), self.reading.reading().notation);
        let status = status_of(&marked.2.judgement);
        if self.format == Format::Text {
            page.line(describe(&marked.2));
            correction(&marked.2, notation).inspect(|correction| {
                page.line(format_args!("{correction}\n{}", legend(notation)))
            });
            if status == Status::No && self.passes_as_tile_moves(&solver, board, &answer) {
                page.line(
                    "It passes if its directions name the tile's motion: see --notation tile.",
                );
            }
        } else {
            self.row(&record, Ok(&marked), &mut page);
        }
        output::status_if_closed(status);
        page.flush().map(|()| status)
    }

    fn passes_as_tile_moves(&self, solver: &Solver, board: &Board, answer: &str) -> bool {
        let reading = Reading { notation: Notation::Tile, ..self.reading.reading() };
        // Only a lookup is cheap enough to repeat for a hint.
        solver.has_full_table()
            && check(solver, board, answer, reading).is_ok_and(|checked| checked.judgement.passed)
    }

    /// The board is the first argument or, if its tiles were typed apart, the longest run of
    /// arguments that is one.
    fn split_words(&self, solvers: &Solvers) -> Result<(Arc<Origin>, Record, &[OsString])> {
        let read = |count: usize| {
            Inputs::new(&self.words[..count], solvers.size)
                .only("check")
                .map(|(origin, record)| (origin, record, &self.words[count..]))
        };
        let first = read(1)?;
        let mut longer = (2..self.words.len().min(300))
            .rev()
            .filter(|_| first.1.board.is_err())
            .filter_map(|count| read(count).ok());
        Ok(longer
            .find(|found| found.1.board.is_ok())
            .unwrap_or_else(|| (first.0.clone(), first.1.clone(), first.2)))
    }

    fn check_file(&self, file: &Path, solvers: &Solvers, tables: &TableArgs) -> Result<Status> {
        output::status_if_closed(Status::Trouble);
        let (mut totals, mut errors, mut status) = (Totals::default(), 0u64, Status::Yes);
        let work = |batch: &Batch, is_first| self.check_batch(solvers, batch, is_first);
        Inputs::file(file, solvers.size).process(
            tables,
            is_searched,
            work,
            |(mut page, results)| {
                page.flush()?;
                for result in results {
                    status = status.max(result.as_ref().map_or(Status::Trouble, status_of));
                    match result {
                        Ok(judgement) => totals.add(&judgement, Duration::ZERO),
                        Err(message) => {
                            console::say(message);
                            errors += 1;
                        }
                    }
                }
                Ok(())
            },
        )?;
        let unread = if errors > 0 {
            format!("; {} could not be judged", counted(errors, "row"))
        } else {
            String::new()
        };
        let summary = format!(
            "{}\n\n{} of {} passed{unread}",
            totals_text(&totals, false),
            grouped(totals.passed as u64),
            counted(totals.boards, "answer")
        );
        let mut page = Page::new(self.format, false);
        match self.format {
            _ if totals.boards == 0 => {}
            Format::Text => page.line(format_args!("\n{summary}")),
            // Totals would be a row like no other, so they stay out of the table.
            Format::Csv => console::say_lines(&(summary + "\n")),
            Format::Json => page.row(&[
                ("answers", totals.boards.into()),
                ("passed", (status == Status::Yes).into()),
                ("failed", totals.failed.into()),
                ("errors", errors.into()),
                ("verdicts", verdicts_json(&totals)),
                ("depths", depths_json(&totals, false)),
            ]),
        }
        page.flush().map(|()| status)
    }

    fn check_batch(
        &self,
        solvers: &Solvers,
        batch: &Batch,
        is_first: bool,
    ) -> (Page, Vec<Result<Judgement, String>>) {
        let mut page = Page::new(self.format, is_first);
        let mut each = |record: &Record, opened: &Result<(&Board, Solver), String>| {
            let answer = record.fields.as_ref().and_then(|fields| fields.answer.as_ref());
            let marked = match (&record.board, answer, opened) {
                (Err(error), ..) => Err(error.to_string()),
                (_, None, _) => {
                    Err("there is no answer here; the file needs a header such as board,answer"
                        .into())
                }
                (.., Err(problem)) => Err(problem.clone()),
                (Ok(board), Some(answer), Ok((_, solver))) => self.mark(solver, board, answer),
            };
            let place = format!("line {}: {}", record.line, label_prefix(record));
            match (self.format, &marked) {
                (Format::Text, Ok((board, _, checked))) => {
                    let correction = correction(checked, self.reading.reading().notation)
                        .map_or(String::new(), |text| format!(". {text}"));
                    page.line(format_args!("{place}{board}: {}{correction}", describe(checked)));
                }
                (Format::Text, Err(_)) => page.line(format_args!("{place}error")),
                _ => self.row(record, marked.as_ref(), &mut page),
            }
            marked
                .map(|marked| marked.2.judgement)
                .map_err(|problem| batch.origin.blame(record, &problem))
        };
        let mut results = Vec::new();
        for records in batch.records.chunk_by(same_puzzle) {
            let opened = solvers.open(&records[0]);
            results.extend(records.iter().map(|record| each(record, &opened)));
        }
        (page, results)
    }

    fn mark<'a>(
        &self,
        solver: &'a Solver,
        board: &'a Board,
        answer: &str,
    ) -> Result<Marked<'a>, String> {
        let checked = check(solver, board, answer, self.reading.reading())
            .map_err(|error| error.to_string())?;
        Ok((board, solver.goal(), checked))
    }

    fn row(&self, record: &Record, marked: Result<&Marked<'_>, &String>, page: &mut Page) {
        let (checked, notation) =
            (marked.ok().map(|marked| &marked.2), self.reading.reading().notation);
        let judgement = checked.map(|checked| checked.judgement);
        let continuation = |checked: &Checked| {
            checked.continuation.as_ref().map(|path| notation.write(&checked.turning_point, path))
        };
        let [id, name] = labels(record);
        page.row(&[
            id,
            name,
            ("board", Value::or_absent(marked.ok().map(|marked| marked.0))),
            ("goal", Value::or_absent(marked.ok().map(|marked| marked.1))),
            (
                "verdict",
                Value::or_absent(judgement.map(|judgement| Value::text(judgement.verdict))),
            ),
            ("passed", Value::or_absent(judgement.map(|judgement| judgement.passed))),
            ("length", Value::or_absent(judgement.map(|judgement| judgement.length))),
            (
                "optimal_length",
                Value::or_absent(judgement.map(|judgement| judgement.optimal_length)),
            ),
            ("excess", Value::or_absent(judgement.map(|judgement| judgement.excess()))),
            ("path_checked", Value::or_absent(judgement.map(|judgement| judgement.has_path))),
            (
                "first_illegal_move",
                Value::or_absent(checked.map(|checked| checked.first_illegal_move)),
            ),
            (
                "first_wasted_move",
                Value::or_absent(checked.map(|checked| checked.first_wasted_move)),
            ),
            ("continuation", Value::or_absent(checked.map(continuation))),
            ("line", Value::or_absent(self.input.as_ref().map(|_| record.line))),
            ("error", Value::or_absent(marked.err().map(String::as_str))),
        ]);
    }
}

fn read_answer() -> Result<String> {
    use std::io::Read;
    let (mut text, most) = (Vec::new(), crate::verify::MOST_OUTPUT);
    let mut stdin = encoding_rs_io::DecodeReaderBytes::new(std::io::stdin()).take(most as u64 + 1);
    stdin.read_to_end(&mut text).context("cannot read the answer from standard input")?;
    ensure!(text.len() <= most, "the answer is longer than the limit of {} MiB", most >> 20);
    ensure!(!text.is_empty(), "there is no answer on standard input; an empty line means no moves");
    Ok(String::from_utf8_lossy(&text).into())
}
