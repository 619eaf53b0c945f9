use std::io::Read;

use super::csv::Sheet;
use super::json::Objects;
use super::lines::{Line, Lines};
use super::record::{ColumnsUsed, ReadOptions, Record, Wants};
use super::row::{Inherited, Records};
use super::top::{Chosen, Top};
use super::values;
use crate::puzzle::{Board, Size};
use crate::text::boards::{BoardList, Listed, Patience, parse_goal};
use crate::text::characters::Encoding;
use crate::text::error::{ParseError, Problem, Role};

/// The boards of a file or stream, in any form that `docs/input.md` describes.
///
/// A bad board is a [`Record`] like any other, and reading goes on after it. A doubt about a whole
/// column is the last record. An input with no board gives one record that says so. Memory does not
/// grow with the number of lines.
pub struct Reader<R> {
    lines: Lines<R>,
    body: Body,
    is_live: bool,
    has_given_any: bool,
}

/// Turns lines into records.
struct Body {
    form: Form,
    inherited: Inherited,
    out: Records,
}

enum Form {
    Undecided(Top),
    Plain(Box<BoardList>),
    Values(Option<Size>),
    Sheet(Box<Sheet>),
    Objects(Objects),
    Ended,
}

impl<R: Read> Reader<R> {
    /// Reads boards from `source`. With a size, every board must have it, and may be a flat list.
    pub fn new(source: R, size: Option<Size>) -> Reader<R> {
        Reader::with_options(source, ReadOptions { size, ..ReadOptions::default() })
    }

    /// Reads records from `source`.
    pub fn with_options(source: R, options: ReadOptions) -> Reader<R> {
        let lines = Lines::new(source, options.encoding);
        let out = Records {
            options,
            ready: Default::default(),
            rivals: Default::default(),
            used: Default::default(),
        };
        let body =
            Body { form: Form::Undecided(Top::default()), inherited: Inherited::default(), out };
        Reader { lines, body, is_live: false, has_given_any: false }
    }

    /// For a pipe or a terminal, whose writer may wait for each answer: a line that is a whole
    /// board is given at once, without waiting to see whether it starts a grid 9 or more wide.
    #[must_use]
    pub fn live(self) -> Reader<R> {
        Reader { is_live: true, ..self }
    }

    /// The columns that the records so far were read from.
    pub fn columns(&self) -> &ColumnsUsed {
        &self.body.out.used
    }

    /// Waits for one record, then adds those that need no more waiting, up to `most` in all. Empty
    /// at the end of the input.
    pub fn next_batch(&mut self, most: usize) -> Vec<Record> {
        let mut batch = Vec::new();
        loop {
            let is_drained = self.read_buffered(&mut batch, most);
            let is_awaited = self.is_live && is_drained && !self.lines.has_more();
            self.body.settle(if is_awaited { Patience::AnswerNow } else { Patience::Wait });
            if is_awaited || !self.body.is_holding_back() {
                self.body.release(&mut batch, most);
            }
            if !batch.is_empty() || most == 0 {
                self.has_given_any |= !batch.is_empty();
                return batch;
            } else if matches!(self.body.form, Form::Ended) {
                let is_empty = !std::mem::replace(&mut self.has_given_any, true);
                return Vec::from_iter(is_empty.then(|| Record::error(1, Problem::NoBoard)));
            } else if is_drained {
                match self.lines.fill() {
                    Ok(true) => {}
                    Ok(false) => self.body.finish(None),
                    Err(error) => {
                        self.body.finish(Some(Record::error(self.lines.number + 1, error)))
                    }
                }
            }
        }
    }

    /// Reads lines that have arrived until there are `most` records; true if it ran out of them.
    #[inline]
    fn read_buffered(&mut self, batch: &mut Vec<Record>, most: usize) -> bool {
        let body = &mut self.body;
        let is_transcoded = body.out.options.encoding != Encoding::default();
        let is_bare = body.out.options.wants == Wants::Boards;
        while batch.len() + body.out.ready.len() < most || body.is_holding_back() {
            if let Form::Plain(list) = &mut body.form
                && !list.is_in_lines
            {
                let line = self.lines.number + 1;
                let taken = list.quick_grid(self.lines.unread(), line);
                body.collect();
                if let Some((bytes, lines)) = taken {
                    self.lines.skip(bytes, lines);
                    continue;
                }
            }
            let Some((bytes, number)) = self.lines.next_buffered() else { return true };
            if let Form::Plain(list) = &mut body.form
                && body.out.ready.is_empty()
                && body.inherited.goal.is_empty()
                && is_bare
                && let Some(board) = list.quick(bytes)
            {
                batch.push(Record::new(number, Ok(board), None));
                continue;
            }
            match str::from_utf8(bytes) {
                _ if matches!(body.form, Form::Ended) => return true,
                Ok(text) => body.feed(Line { text, number, is_damaged: is_transcoded }),
                Err(_) => body.feed(Line {
                    text: &String::from_utf8_lossy(bytes),
                    number,
                    is_damaged: true,
                }),
            }
            if is_bare {
                body.release(batch, most);
            }
        }
        false
    }
}

impl Body {
    #[inline]
    fn feed(&mut self, line: Line<'_>) {
        let earlier = self.out.ready.len();
        match &mut self.form {
            Form::Undecided(top) => match top.feed(line, &self.out.options) {
                Ok(None) => {}
                Ok(Some(chosen)) => self.begin(chosen, line.is_damaged),
                Err(record) => self.end_with(record),
            },
            Form::Plain(list) => {
                list.feed(line.text, line.number);
                self.collect();
            }
            Form::Values(size) => {
                let record = values::record(line.text, line.number, *size);
                let record = record.map(|record| self.with_inherited_goal(record));
                self.out.ready.extend(record);
            }
            Form::Sheet(table) => table.feed(line, &self.inherited, &mut self.out),
            Form::Objects(objects) => objects.feed(line, &self.inherited, &mut self.out),
            Form::Ended => {}
        }
        if let Some(last) = self.out.ready.range(earlier..).position(ends_input) {
            self.out.ready.truncate(earlier + last + 1);
            self.form = Form::Ended;
        }
    }

    /// Starts on the body, with the lines that were held while its form was in doubt.
    fn begin(&mut self, chosen: Chosen, is_damaged: bool) {
        let Form::Undecided(top) = std::mem::replace(&mut self.form, Form::Ended) else { return };
        let size = self.out.options.size.or(top.inherited.size[0].parse().ok());
        self.inherited = top.inherited;
        self.form = match chosen {
            Chosen::Plain if self.out.options.wants == Wants::Values => Form::Values(size),
            Chosen::Plain => Form::Plain(Box::new(BoardList::new(size))),
            Chosen::Objects => Form::Objects(Objects::default()),
            Chosen::Sheet(table) => {
                self.out.use_columns(&table.columns);
                Form::Sheet(table)
            }
        };
        top.held
            .iter()
            .for_each(|(text, number)| self.feed(Line { text, number: *number, is_damaged }));
    }

    fn settle(&mut self, patience: Patience) {
        if let Form::Plain(list) = &mut self.form {
            list.settle(patience);
            self.collect();
        }
    }

    /// Makes records of a plain list's entries.
    #[inline]
    fn collect(&mut self) {
        while let Form::Plain(list) = &mut self.form
            && let Some(Listed { line, mut board, goal }) = list.entries.pop_front()
        {
            if self.out.options.wants == Wants::Answers {
                board = board.and(Err(Problem::Lacks(Role::Answer).into()));
            }
            let record = self.with_inherited_goal(Record::new(line, board, goal.map(|goal| *goal)));
            self.out.ready.push_back(record);
        }
    }

    #[inline]
    fn with_inherited_goal(&self, mut record: Record) -> Record {
        if !self.inherited.goal.is_empty() && record.goal().is_none() {
            let size = record.board.as_ref().ok().map(Board::size);
            record.fields.get_or_insert_default().goal =
                parse_goal(&self.inherited.goal, size).ok();
        }
        record
    }

    /// Whether the first answers wait until it is known that their column has no rival.
    #[inline]
    fn is_holding_back(&self) -> bool {
        self.out.options.wants == Wants::Answers
            && self.out.rivals.is_undecided(self.out.ready.len())
            && matches!(self.form, Form::Sheet(_) | Form::Objects(_))
    }

    fn release(&mut self, batch: &mut Vec<Record>, most: usize) {
        if let Some(first) = self.out.ready.front()
            && let Some(problem) = self.out.rivals.take_complaint()
        {
            self.out.ready = [Record::error(first.line, problem)].into();
            self.form = Form::Ended;
        }
        let count = self.out.ready.len().min(most.saturating_sub(batch.len()));
        batch.extend(self.out.ready.drain(..count));
    }

    /// Ends the input, perhaps early and with an error.
    fn finish(&mut self, error: Option<Record>) {
        if let Form::Undecided(top) = &mut self.form {
            match top.finish(&self.out.options) {
                Ok(chosen) => self.begin(chosen, false),
                Err(record) => self.end_with(record),
            }
        }
        match &mut self.form {
            Form::Plain(list) => list.finish(),
            Form::Sheet(table) => table.finish(&self.inherited, &mut self.out),
            Form::Objects(objects) => objects.finish(&self.inherited, &mut self.out),
            _ => {}
        }
        self.collect();
        self.out.ready.extend(error);
        self.form = Form::Ended;
    }

    fn end_with(&mut self, record: Record) {
        self.out.ready.push_back(record);
        self.form = Form::Ended;
    }
}

/// Whether a record's error would be every later record's too.
#[inline]
fn ends_input(record: &Record) -> bool {
    let is_general = |problem: &Problem| {
        matches!(
            problem,
            Problem::TooLong(..)
                | Problem::TwoColumns { .. }
                | Problem::SpareBoard(_)
                | Problem::CellOrder(_)
        )
    };
    record.board.as_ref().is_err_and(|error| is_general(&error.0))
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        self.next_batch(1).pop()
    }
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("options", &self.body.out.options).finish_non_exhaustive()
    }
}

/// Reads a heuristic's values, and gives `sink` each one's line and contents. It stops at the first
/// error from `sink`.
///
/// A record with a goal of its own is an error here; a [`Reader`] that [`Wants::Values`] gives it.
pub fn read_values<E>(
    source: impl Read,
    size: Option<Size>,
    mut sink: impl FnMut(u64, Result<(Board, f64), ParseError>) -> Result<(), E>,
) -> Result<(), E> {
    let options = ReadOptions { wants: Wants::Values, size, ..ReadOptions::default() };
    Reader::with_options(source, options).try_for_each(|record| {
        let fields = record.fields.unwrap_or_default();
        let pair = record.board.and_then(|board| match fields.goal {
            Some(_) => Err(Problem::GoalLine.into()),
            None => Ok((board, fields.value.ok_or(Problem::NoValue)?)),
        });
        sink(record.line, pair)
    })
}
