use std::collections::VecDeque;
use std::io::Read;

use super::csv::{Csv, LAST_HEADER_LINE};
use super::error::{ParseError, Problem};
use super::lines::Lines;
use super::plain::Plain;
use super::record::Record;
use crate::puzzle::Size;

/// So many bad lines at the top are not a title.
const LONGEST_TITLE: usize = 32;

/// The boards of a file or stream, in any form that `docs/input.md` describes.
///
/// A bad board is a [`Record`] like any other, and reading goes on after it. An input with no board
/// gives one record that says so. Memory does not grow with the number of lines.
pub struct Reader<R> {
    lines: Lines<R>,
    size: Option<Size>,
    live: bool,
    plain: Plain,
    csv: Option<Csv>,
    /// A line of many boards, and how much of it has been read.
    long_line: Option<(String, usize)>,
    stage: Stage,
    /// Errors that are dropped if a header follows, which makes their lines a title.
    title: Option<Vec<Record>>,
    ready: VecDeque<Record>,
    any_record: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// No sound board yet, so a header may still come.
    Top,
    Body,
    Ended,
}

impl<R: Read> Reader<R> {
    /// Reads from `source`. With a size, every board must have it, and may be a flat list.
    pub fn new(source: R, size: Option<Size>) -> Reader<R> {
        Reader {
            lines: Lines::new(source),
            size,
            live: false,
            plain: Plain::new(size),
            csv: None,
            long_line: None,
            stage: Stage::Top,
            title: None,
            ready: VecDeque::new(),
            any_record: false,
        }
    }

    /// For a pipe or a terminal, whose writer may wait for each answer: a line that is a whole
    /// board is given at once, without waiting to see whether it starts a grid 9 or more wide.
    #[must_use]
    pub fn live(self) -> Reader<R> {
        Reader { live: true, ..self }
    }

    /// Waits for one record, then adds those that need no more waiting, up to `most` in all. Empty
    /// at the end of the input.
    pub fn next_batch(&mut self, most: usize) -> Vec<Record> {
        let mut batch = Vec::new();
        while batch.len() < most {
            if let Some(record) = self.ready.pop_front() {
                batch.push(record);
            } else if !self.advance(&mut batch, most) {
                if !batch.is_empty() || self.stage == Stage::Ended {
                    break;
                }
                self.wait();
            }
        }
        batch
    }

    /// Works on input that has already arrived; false if there is none.
    fn advance(&mut self, batch: &mut Vec<Record>, most: usize) -> bool {
        if self.stage == Stage::Ended {
            return false;
        }
        if let Some((text, offset)) = self.long_line.take() {
            self.feed_plain(text, Some(offset));
            return true;
        }
        while let Some(line) = self.lines.next_buffered() {
            if let Some(board) = self.plain.quick(line) {
                batch.push(Record::bare(self.lines.number, Ok(board)));
                if batch.len() == most {
                    return true;
                }
                continue;
            }
            let text = String::from_utf8_lossy(line).into_owned();
            self.feed(text);
            return true;
        }
        if self.live && !self.lines.has_more() {
            self.plain.stop_waiting();
            self.collect();
        }
        !self.ready.is_empty()
    }

    fn feed(&mut self, text: String) {
        let number = self.lines.number;
        if self.stage == Stage::Top && number <= LAST_HEADER_LINE && !self.plain.nest.is_in_object()
        {
            if text.contains('\0') {
                return self.stop(Record::bare(number, Err(Problem::Binary.into())));
            }
            if let Some(csv) = Csv::from_header(&text, self.size) {
                (self.plain, self.title) = (Plain::new(self.size), None);
                self.csv = Some(csv).filter(|csv| !csv.is_single_column());
                return;
            }
            if !self.any_record
                && text.chars().filter(|c| c.is_alphabetic()).nth(1).is_some()
                && !text.starts_with(['#', '{', '['])
            {
                self.title.get_or_insert_default();
            }
        }
        match self.csv.as_mut().map(|csv| csv.feed(text.as_bytes(), number)) {
            Some(Ok(record)) => record.into_iter().for_each(|record| self.accept(record)),
            Some(Err(record)) => self.stop(record),
            None => self.feed_plain(text, None),
        }
    }

    fn feed_plain(&mut self, text: String, offset: Option<usize>) {
        self.long_line =
            self.plain.feed(&text, self.lines.number, offset).map(|offset| (text, offset));
        self.collect();
    }

    fn collect(&mut self) {
        while let Some(record) = self.plain.records.pop_front() {
            let is_last =
                matches!(&record.board, Err(error) if matches!(*error.0, Problem::TooLong(..)));
            self.accept(record);
            if is_last {
                self.end();
            }
        }
    }

    fn accept(&mut self, record: Record) {
        match &mut self.title {
            Some(title) if record.board.is_err() && title.len() < LONGEST_TITLE => {
                return title.push(record);
            }
            title => self.ready.extend(title.take().into_iter().flatten()),
        }
        if record.board.is_ok() && self.stage == Stage::Top {
            self.stage = Stage::Body;
        }
        self.any_record = true;
        self.ready.push_back(record);
    }

    fn wait(&mut self) {
        match self.lines.fill() {
            Ok(true) => {}
            Ok(false) => {
                self.plain.finish();
                self.plain.records.extend(self.csv.as_mut().and_then(Csv::finish));
                self.collect();
                if !self.any_record && self.title.as_ref().is_none_or(Vec::is_empty) {
                    self.accept(Record::bare(1, Err(ParseError::from(Problem::NoBoard))));
                }
                self.end();
            }
            Err(error) => self.stop(Record::bare(self.lines.number + 1, Err(error))),
        }
    }

    /// Ends the input early, with an error.
    fn stop(&mut self, record: Record) {
        self.plain.finish();
        self.plain.records.push_back(record);
        self.collect();
        self.end();
    }

    fn end(&mut self) {
        self.ready.extend(self.title.take().into_iter().flatten());
        self.stage = Stage::Ended;
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        self.next_batch(1).pop()
    }
}
