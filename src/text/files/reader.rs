use std::collections::VecDeque;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytes;

use super::csv::CsvRows;
use super::form::{self, Form, Start};
use super::json::JsonRows;
use super::record::{ColumnsUsed, ReadOptions, Record, Wants};
use super::row::{Inherited, RowReader, SAMPLE_ROWS};
use super::source::Source;
use super::values;
use crate::puzzle::Size;
use crate::text::boards::{BoardStream, quick};
use crate::text::error::Problem;

const SHORTEST_QUICK_LINE: usize = "123456780\n".len();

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
    Plain(Box<BoardStream>),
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
            let Some(record) = self.next() else { break };
            batch.push(record);
            let room = most - batch.len();
            if self.quick_size().is_some() {
                batch.reserve(room.min(self.source.unread().len() / SHORTEST_QUICK_LINE));
                self.read_quickly(room, |record| batch.push(record));
            }
        }
        batch
    }

    /// Whether the next record has at least started to arrive.
    #[inline]
    fn has_arrived(&self) -> bool {
        let has_started = || match &self.body {
            Body::Plain(stream) => stream.has_started(),
            Body::Json(json) => json.has_ready(),
            _ => false,
        };
        self.source.has_arrived() || !self.ready.is_empty() || has_started()
    }

    /// Whether a record holds nothing but what its own lines say.
    fn has_plain_records(&self) -> bool {
        self.rows.options.wants == Wants::Boards && self.inherited.goal.is_empty()
    }

    /// The size of the boards that the fast path may read next. It only goes on after a plain board.
    #[inline]
    fn quick_size(&self) -> Option<Size> {
        let Body::Plain(stream) = &self.body else { return None };
        let is_free = stream.is_empty() && self.ready.is_empty() && self.has_plain_records();
        if is_free { stream.plain_size() } else { None }
    }

    /// Reads boards in one of the usual forms, as long as they follow one another.
    #[inline]
    fn read_quickly(&mut self, most: usize, mut sink: impl FnMut(Record)) {
        let Some(size) = self.quick_size() else { return };
        let text = self.source.unread();
        let mut rest = text;
        let mut line = self.source.line;
        let mut count = 0;
        while count < most
            && let Some(found) = quick::at_start(rest, self.rows.options.size)
            && found.board.size() == size
        {
            rest = &rest[found.bytes..];
            sink(Record { line, board: Ok(found.board), fields: None });
            line += found.lines;
            count += 1;
        }
        self.source.advance(text.len() - rest.len(), line - self.source.line);
        if let Body::Plain(stream) = &mut self.body {
            stream.count_boards(count);
        }
    }

    /// The general rules read ahead. They give those lines back if the fast path can read them.
    fn return_to_fast_path(&mut self) {
        let size = self.rows.options.size;
        if self.has_plain_records()
            && let Body::Plain(stream) = &mut self.body
            && stream.plain_size().is_some()
            && let Some(line) = stream.first_unused_line()
            && self.source.rewind_if(line, |text| quick::at_start(text, size).is_some())
        {
            stream.clear();
        }
    }

    /// Chooses the form, and reads as far ahead as it takes to see a second answer column.
    fn start(&mut self) {
        let first_line = self.source.line;
        self.body = match form::choose(&mut self.source, &self.rows.options) {
            Ok(start) => self.body_for(start),
            Err(problem) => {
                self.ready.push_back(Record::error(self.source.line, problem));
                Body::Ended
            }
        };
        let sample = if self.rows.options.wants == Wants::Answers { SAMPLE_ROWS } else { 1 };
        while (self.ready.is_empty() || (self.ready.len() < sample && self.source.has_arrived()))
            && let Some(record) = self.read()
        {
            self.ready.push_back(record);
        }
        if let Some(problem) = self.rows.second_answer_column() {
            self.ready = [Record::error(self.ready[0].line, problem)].into();
            self.body = Body::Ended;
        } else if self.ready.is_empty() {
            self.ready.push_back(Record::error(first_line, Problem::NoBoard));
        }
    }

    fn body_for(&mut self, start: Start) -> Body {
        self.inherited.goal = start.goal.into();
        if matches!(start.form, Form::PlainAfterNumbers) {
            self.ready.push_back(Record::error(self.source.line - 1, Problem::NumberedHeader));
        }
        match start.form {
            Form::Csv { delimiter, columns } => Body::Csv(CsvRows::new(delimiter, columns).into()),
            Form::Json => Body::Json(Box::default()),
            _ if self.rows.options.wants == Wants::Values => Body::Values,
            _ => Body::Plain(BoardStream::new(self.rows.options.size).into()),
        }
    }

    fn read(&mut self) -> Option<Record> {
        let Reader { source, rows, inherited, .. } = self;
        let mut record = match &mut self.body {
            Body::NotStarted | Body::Ended => return None,
            Body::Csv(csv) => csv.next(source, rows, inherited),
            Body::Json(json) => json.next(source, rows, inherited),
            Body::Values => values::next(source, rows, inherited),
            Body::Plain(stream) => stream.next(source).map(|listed| rows.listed(listed, inherited)),
        };
        if record.is_none() {
            record = source.problem.take().map(|problem| Record::error(source.line, problem));
        }
        if record.as_ref().is_none_or(is_about_every_row) {
            self.body = Body::Ended;
        }
        self.return_to_fast_path();
        record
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
        let mut record = self.ready.pop_front();
        if record.is_none() {
            self.read_quickly(1, |quick| record = Some(quick));
        }
        record.or_else(|| self.read())
    }
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("options", &self.rows.options).finish_non_exhaustive()
    }
}
