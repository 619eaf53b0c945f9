//! `tilebase check`

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use super::console;
use super::face::{Explained, Flags, explain};
use super::inputs::{Batch, Inputs, Origin, is_searched};
use super::options::{InputArgs, LimitArgs, MetricArgs, PuzzleArgs, ReadingArgs, TableArgs, hide};
use super::output::{self, Format, Page};
use super::status::Status;
use crate::advice::{Face, Setting};
use crate::internal::{BadRecord, CheckSummary, GroupTotals, Solvers, push_number};
use crate::report::{CheckRow, Labels};
use crate::text::{ColumnsUsed, Dialect, ReadOptions, Record, Wants};
use crate::verify::{
    Checked, Judgement, Reading, Remedy, Reply, Totals, check_missing, check_with,
};
use crate::{Board, Solver};

#[derive(clap::Args)]
#[command(mut_args(hide(&["value_column"])))]
pub(super) struct Args {
    /// The board, then the answer: a path, a length or "unsolvable"; - reads the answer from standard input
    #[arg(
        value_name = "BOARD ANSWER",
        allow_negative_numbers = true,
        required_unless_present = "input"
    )]
    words: Vec<OsString>,
    /// A CSV or JSON file with board and answer columns, and perhaps goal, id and name
    #[arg(long, short, value_name = "FILE", conflicts_with = "words")]
    input: Option<PathBuf>,
    /// Give totals for each value of this column, such as each model
    #[arg(long, value_name = "COLUMN", conflicts_with = "words")]
    group_by: Option<String>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    counting: MetricArgs,
    /// The form of the output
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    reading: ReadingArgs,
    /// Picks the answer out of the text: the first group, or else the whole match
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    pattern: Option<String>,
    #[command(flatten)]
    files: InputArgs,
}

/// Judges answers, and writes the results.
struct Marker {
    solvers: Solvers,
    reading: Reading,
    dialect: Dialect,
    format: Format,
}

/// The output for one batch.
struct Marked {
    page: Page,
    /// For standard error.
    messages: String,
    outcomes: Vec<Outcome>,
    columns: ColumnsUsed,
}

struct Outcome {
    group: Option<String>,
    /// `None` if the record has an error.
    judgement: Option<Judgement>,
}

/// What the records have come to so far.
#[derive(Default)]
struct Counts {
    all: Group,
    groups: BTreeMap<String, Group>,
    status: Status,
}

#[derive(Default)]
struct Group {
    totals: Totals,
    errors: usize,
}

impl Counts {
    fn add(&mut self, outcome: Outcome) {
        let judgement = outcome.judgement.as_ref();
        self.status = self.status.max(judgement.map_or(Status::Trouble, Status::of_judgement));
        self.all.add(judgement);
        if let Some(name) = outcome.group {
            self.groups.entry(name).or_default().add(judgement);
        }
    }
}

impl Group {
    fn add(&mut self, judgement: Option<&Judgement>) {
        match judgement {
            Some(judgement) => self.totals.add(judgement, Duration::ZERO),
            None => self.errors += 1,
        }
    }
}

impl Args {
    pub(super) fn run(self, tables: &TableArgs) -> Result<Status> {
        let wants = if self.input.is_some() { Wants::Answers } else { Wants::Boards };
        let (solvers, mut options) =
            self.puzzle.solvers(tables, self.limits.limits(), &self.files, wants)?;
        let solvers = solvers.with_metric(self.counting.metric);
        options.group_column.clone_from(&self.group_by);
        let mut dialect = Dialect::default();
        dialect.moves.clone_from(&self.reading.moves);
        dialect.pattern = self.pattern.as_deref().map(str::parse).transpose().explained()?;
        dialect.unsolvable.clone_from(&self.reading.unsolvable);
        let marker =
            Marker { solvers, reading: self.reading.reading(), dialect, format: self.format };
        if let Some(file) = &self.input {
            return marker.file(file, options, tables);
        }
        ensure!(
            self.words.len() > 1,
            "give an answer after the board (\"\" for no moves), or a file with --input"
        );
        let (origin, record, answer) = self.split_words(&options)?;
        let answer = match answer {
            [only] if only == "-" => read_answer(&options)?,
            words => words.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" "),
        };
        marker.one(&origin, &record, &answer)
    }

    /// The board is the first argument or, if its tiles were typed apart, the longest run of
    /// arguments that is one.
    fn split_words(&self, options: &ReadOptions) -> Result<(Arc<Origin>, Record, &[OsString])> {
        /// The most cells, with a size line and some separators.
        const MOST_WORDS: usize = 300;
        let read = |count: usize| {
            let only = Inputs::new(&self.words[..count], options.clone()).only("check");
            only.map(|(origin, record)| (origin, record, &self.words[count..]))
        };
        let first = read(1)?;
        let (_, first_record, _) = &first;
        if first_record.board.is_ok() {
            return Ok(first);
        }
        let mut longer = (2..self.words.len().min(MOST_WORDS)).rev().flat_map(read);
        Ok(longer.find(|(_, record, _)| record.board.is_ok()).unwrap_or(first))
    }
}

impl Marker {
    fn check(
        &self,
        solver: &Solver,
        board: &Board,
        answer: &str,
        reading: Reading,
    ) -> Result<Checked, String> {
        check_with(solver, board, answer, reading, &self.dialect).map_err(|error| explain(&error))
    }

    fn row(&self, record: &Record, board: &Board, solver: &Solver, checked: &Checked) -> CheckRow {
        let mut row = CheckRow::new(board, solver.goal(), checked, self.reading.notation, &Flags);
        row.labels = Labels::of(record);
        row.group = group_of(record);
        row
    }

    fn one(&self, origin: &Origin, record: &Record, answer: &str) -> Result<Status> {
        let blame = |problem: String| anyhow!(origin.blame(record, &problem));
        let (board, solver) = self.solvers.open(record).map_err(|error| blame(explain(&error)))?;
        let checked = self.check(&solver, board, answer, self.reading).map_err(blame)?;
        let mut page = Page::new(self.format, true);
        let status = Status::of_judgement(&checked.judgement);
        if self.format != Format::Text {
            page.row(&self.row(record, board, &solver, &checked));
            return page.finish(status);
        }
        page.line(checked.text(self.reading.notation, &Flags));
        if status == Status::No
            && let Some(remedy) =
                Remedy::find(board, solver.goal(), answer, self.reading, &self.dialect)
        {
            page.line(remedy.sentence(&Flags));
        }
        if let Some(Remedy { goal: Some(goal), .. }) = Remedy::for_length(board, &checked) {
            let setting = Flags.spell(Setting::Goal, Some(&goal.to_string()));
            page.line(format_args!("It is the right length with {setting}."));
        }
        page.finish(status)
    }

    fn file(&self, file: &Path, options: ReadOptions, tables: &TableArgs) -> Result<Status> {
        output::status_if_closed(Status::Trouble);
        let mut counts = Counts::default();
        let mut columns = ColumnsUsed::default();
        let sink = |mut marked: Marked| {
            marked.page.flush()?;
            console::say_lines(&marked.messages);
            columns = marked.columns;
            for outcome in marked.outcomes {
                counts.add(outcome);
            }
            Ok(())
        };
        Inputs::file(file, options).process(
            tables,
            is_searched,
            |batch, is_first| self.batch(batch, is_first),
            sink,
        )?;
        let mut summary = CheckSummary::new(&counts.all.totals, counts.all.errors, columns);
        summary.groups = counts
            .groups
            .into_iter()
            .map(|(name, group)| (name, GroupTotals::new(&group.totals, group.errors)))
            .collect();
        let mut page = Page::new(self.format, false);
        match self.format {
            _ if counts.all.totals.boards == 0 => {}
            Format::Text => page.line(format_args!("\n{}", summary.text())),
            // Totals would be a row like no other, so they stay out of the table.
            Format::Csv => console::say_lines(&(summary.text() + "\n")),
            Format::Json => page.object(&summary),
        }
        page.finish(counts.status)
    }

    fn batch(&self, batch: &Batch, is_first: bool) -> Marked {
        let mut marked = Marked {
            page: Page::new(self.format, is_first),
            messages: String::new(),
            outcomes: Vec::with_capacity(batch.records.len()),
            columns: batch.columns.clone(),
        };
        for records in batch.records.chunk_by(Solvers::is_shared) {
            let opened = self.solvers.open(&records[0]);
            for record in records {
                let result = match &opened {
                    Ok((_, solver)) => self.record(record, solver, &mut marked.page),
                    Err(error) => Err(explain(error)),
                };
                marked.outcomes.push(Outcome {
                    group: group_of(record),
                    judgement: result.as_ref().ok().copied(),
                });
                let Err(problem) = result else { continue };
                marked.messages += &format!("tilebase: {}\n", batch.origin.blame(record, &problem));
                if self.format == Format::Text {
                    push_place(record, &mut marked.page.bytes);
                    marked.page.line("error");
                }
                marked.page.bad_row::<CheckRow>(&BadRecord::new(record, &problem));
            }
        }
        marked
    }

    fn record(
        &self,
        record: &Record,
        solver: &Solver,
        page: &mut Page,
    ) -> Result<Judgement, String> {
        let board = record.board.as_ref().map_err(explain)?;
        let answer = record.fields.as_ref().and_then(|fields| fields.answer.as_deref());
        let checked = match answer {
            Some(answer) => self.check(solver, board, answer, self.reading)?,
            None => check_missing(solver, board).map_err(|error| explain(&error))?,
        };
        if self.format != Format::Text {
            let mut row = self.row(record, board, solver, &checked);
            row.line = Some(record.line);
            page.row(&row);
            return Ok(checked.judgement);
        }
        let out = &mut page.bytes;
        push_place(record, out);
        board.push(out);
        out.extend_from_slice(b": ");
        out.extend_from_slice(checked.sentence(&Flags).as_bytes());
        let details =
            [checked.reading(), checked.losses(), checked.correction(self.reading.notation)];
        for detail in details.iter().flatten() {
            out.extend_from_slice(b". ");
            out.extend_from_slice(detail.as_bytes());
        }
        out.push(b'\n');
        Ok(checked.judgement)
    }
}

/// The start of a record's line of text.
fn push_place(record: &Record, out: &mut Vec<u8>) {
    out.extend_from_slice(b"line ");
    push_number(record.line, out);
    out.extend_from_slice(b": ");
    if Labels::are_in(record) {
        out.extend_from_slice(Labels::of(record).prefix().as_bytes());
    }
}

fn group_of(record: &Record) -> Option<String> {
    record.fields.as_ref()?.group.clone()
}

fn read_answer(options: &ReadOptions) -> Result<String> {
    let mut text = Vec::new();
    let mut stdin = options.encoding.decode(std::io::stdin()).take(Reply::LONGEST as u64 + 1);
    stdin.read_to_end(&mut text).context("cannot read the answer from standard input")?;
    ensure!(
        text.len() <= Reply::LONGEST,
        "the answer is longer than the limit of {} MiB",
        Reply::LONGEST >> 20
    );
    ensure!(!text.is_empty(), "there is no answer on standard input; an empty line means no moves");
    Ok(String::from_utf8_lossy(&text).into())
}
