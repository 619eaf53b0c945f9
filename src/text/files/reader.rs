use std::collections::VecDeque;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytes;

use super::csv::CsvRows;
use super::form::{self, Form};
use super::json::JsonRows;
use super::record::{ColumnsUsed, ReadOptions, Record, Wants};
use super::row::{Inherited, RowReader, SAMPLE_ROWS};
use super::source::Source;
use super::values;
use crate::puzzle::{Board, Size};
use crate::text::boards::{BoardList, Lines, quick};
use crate::text::error::Problem;

/// The boards of a file or stream, in any form that `docs/input.md` describes.
///
/// A bad board is a [`Record`] like any other, and reading goes on after it. A doubt about a whole
/// column is the last record. An input with no board gives one record that says so. Memory does not
/// grow with the number of lines.
pub struct Reader<R> {
    source: Source<DecodeReaderBytes<R, Vec<u8>>>,
    body: Body,
    rows: RowReader,
    inherited: Inherited<'static>,
    /// The records that were read ahead.
    ready: VecDeque<Record>,
}

/// The part of a file that holds its records.
enum Body {
    NotStarted,
    Plain(Box<BoardList>),
    Values,
    Csv(Box<CsvRows>),
    Json(Box<JsonRows>),
    Ended,
}

impl<R: Read> Reader<R> {
    /// Reads boards from `source`. With a size, every board must have it, and may be a flat list.
    pub fn new(source: R, size: Option<Size>) -> Reader<R> {
        Reader::with_options(source, ReadOptions { size, ..ReadOptions::default() })
    }

    /// Reads records from `source`.
    pub fn with_options(source: R, options: ReadOptions) -> Reader<R> {
        Reader {
            source: Source::new(options.encoding.decoder(source)),
            body: Body::NotStarted,
            rows: RowReader::new(options),
            inherited: Inherited::default(),
            ready: VecDeque::new(),
        }
    }

    /// For a pipe or a terminal, whose writer may wait for each answer: a line that is a whole
    /// board is given at once, without waiting to see whether it starts a grid 9 or more wide.
    #[must_use]
    pub fn live(mut self) -> Reader<R> {
        self.source.is_live = true;
        self
    }

    /// The columns that the answers or the values so far were read from.
    pub fn columns(&self) -> &ColumnsUsed {
        &self.rows.used
    }

    /// Waits for one record, then adds those that need no more waiting, up to `most` in all. Empty
    /// at the end of the input.
    pub fn next_batch(&mut self, most: usize) -> Vec<Record> {
        let mut batch = Vec::new();
        while batch.len() < most && (batch.is_empty() || self.has_arrived()) {
            if let Some(record) = self.next_fast() {
                batch.push(record);
            } else if let Some(record) = self.next() {
                batch.push(record);
            } else {
                break;
            }
        }
        batch
    }

    /// Whether the next record has at least started to arrive.
    #[inline]
    fn has_arrived(&self) -> bool {
        let has_started = || match &self.body {
            Body::Plain(list) => list.has_started(),
            Body::Json(json) => json.has_ready(),
            _ => false,
        };
        !self.source.is_live || !self.source.is_drained() || !self.ready.is_empty() || has_started()
    }

    /// A board in one of the usual forms, after another like it.
    #[inline]
    fn next_fast(&mut self) -> Option<Record> {
        let Body::Plain(list) = &mut self.body else { return None };
        let size = list.fast_size().filter(|_| self.ready.is_empty())?;
        let (board, bytes, lines) = quick_board(self.source.unread(), self.rows.options.size)
            .filter(|found| found.0.size() == size)?;
        let line = self.source.line;
        self.source.advance(bytes, lines);
        list.count_board();
        Some(Record::new(line, Ok(board), None))
    }

    /// Chooses the form, and reads as far ahead as it takes to see a second answer column.
    fn start(&mut self) {
        let (line, wants) = (self.source.line, self.rows.options.wants);
        self.body = Body::Ended;
        match form::choose(&mut self.source, &self.rows.options) {
            Err(problem) => self.ready.push_back(Record::error(self.source.line, problem)),
            Ok((form, goal)) => {
                if matches!(form, Form::PlainAfterNumbers) {
                    self.ready
                        .push_back(Record::error(self.source.line - 1, Problem::NumberedHeader));
                }
                self.inherited.goal = goal.into();
                self.body = match form {
                    Form::Csv { delimiter, columns } => {
                        Body::Csv(CsvRows::new(delimiter, columns).into())
                    }
                    Form::Json => Body::Json(Box::default()),
                    _ if wants == Wants::Values => Body::Values,
                    _ => Body::Plain(BoardList::new(self.rows.options.size).into()),
                };
            }
        }
        let is_needed = |reader: &Self| {
            let has_arrived = !reader.source.is_live || !reader.source.is_drained();
            reader.ready.is_empty()
                || (wants == Wants::Answers && reader.ready.len() < SAMPLE_ROWS && has_arrived)
        };
        while is_needed(self)
            && let Some(record) = self.read()
        {
            self.ready.push_back(record);
        }
        if let Some(problem) = self.rows.second_answer_column() {
            (self.ready, self.body) =
                ([Record::error(self.ready[0].line, problem)].into(), Body::Ended);
        } else if self.ready.is_empty() {
            self.ready.push_back(Record::error(line, Problem::NoBoard));
        }
    }

    fn read(&mut self) -> Option<Record> {
        let Reader { source, rows, inherited, .. } = self;
        let record = match &mut self.body {
            Body::NotStarted | Body::Ended => return None,
            Body::Csv(csv) => csv.next(source, rows, inherited),
            Body::Json(json) => json.next(source, rows, inherited),
            Body::Values => std::iter::from_fn(|| source.next_line())
                .find_map(|(line, text)| values::record(&text, line, rows, inherited)),
            Body::Plain(list) => {
                let record = list.next(source).map(|listed| rows.listed(listed, inherited));
                let is_plain = rows.options.wants == Wants::Boards && inherited.goal.is_empty();
                if !is_plain {
                    list.forbid_fast_path();
                } else if quick_board(source.since_last_line(), rows.options.size).is_some()
                    && list.forget_last_line()
                {
                    source.put_back_last_line();
                }
                record
            }
        };
        let record = record.or_else(|| Some(Record::error(source.line, source.problem.take()?)));
        if record.as_ref().is_none_or(is_about_every_row) {
            self.body = Body::Ended;
        }
        record
    }
}

/// The board at the start of some lines, with the bytes and the lines that it takes.
#[inline]
fn quick_board(text: &[u8], size: Option<Size>) -> Option<(Board, usize, u64)> {
    let end = memchr::memchr(b'\n', text)?;
    match quick::board(&text[..end], size) {
        Some(board) => Some((board, end + 1, 1)),
        None => quick::grid(text),
    }
}

/// Whether a record's error would be every later record's too.
fn is_about_every_row(record: &Record) -> bool {
    record.board.as_ref().is_err_and(|error| {
        matches!(
            *error.0,
            Problem::TwoColumns { .. }
                | Problem::SpareBoard(_)
                | Problem::CellOrder(_)
                | Problem::NoSuchColumn { .. }
        )
    })
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        if matches!(self.body, Body::NotStarted) {
            self.start();
        }
        self.ready.pop_front().or_else(|| self.next_fast()).or_else(|| self.read())
    }
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("options", &self.rows.options).finish_non_exhaustive()
    }
}
