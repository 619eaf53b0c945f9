//! Rows under a header, with commas, semicolons, tabs or bars between the fields.
//!
//! The csv crate splits and unquotes. It forgives any quoting, and one stray quote would swallow
//! the rows after it, so each row's quotes are checked here first.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::columns::Columns;
use super::lines::{LONGEST, LONGEST_MIB, Line};
use super::record::{ReadOptions, Record};
use super::row::{Field, FieldRow, Inherited, Records};
use crate::text::boards::parse_board;
use crate::text::error::Problem;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// No header is longer, and this keeps the search for one cheap.
const LONGEST_HEADER: usize = 1 << 16;

pub(super) struct Sheet {
    splitter: Splitter,
    pub(super) columns: Columns,
    /// The lines so far of a row whose quoted field runs on, and the number of the first.
    open: String,
    first_open: u64,
    is_damaged: bool,
}

impl Sheet {
    /// The table that a line heads, if it names a board.
    pub(super) fn from_header(line: &str, options: &ReadOptions) -> Option<Result<Sheet, Problem>> {
        if line.len() > LONGEST_HEADER || !line.contains(char::is_alphabetic) {
            return None;
        }
        // A parser is slow to set up. One without its delimiter in the line reads a single column.
        let is_worth_trying =
            |&delimiter: &u8| delimiter == b',' || line.contains(char::from(delimiter));
        let tables = DELIMITERS.into_iter().filter(is_worth_trying).filter_map(|delimiter| {
            let mut splitter = Splitter::new(delimiter);
            let names: Vec<_> =
                splitter.split_alone(line)?.iter().map(|name| name.trim().to_owned()).collect();
            let count = names.len();
            let columns = Columns::find(names, count, options);
            let table = |columns| Sheet {
                splitter,
                columns,
                open: String::new(),
                first_open: 0,
                is_damaged: false,
            };
            columns
                .as_ref()
                .map_or(true, |columns| columns.board.is_some())
                .then(|| (count, columns.map(table)))
        });
        tables.max_by_key(|table| table.0).map(|table| table.1)
    }

    #[inline]
    pub(super) fn feed(&mut self, line: Line<'_>, inherited: &Inherited, out: &mut Records) {
        self.is_damaged = line.is_damaged || (self.is_damaged && !self.open.is_empty());
        let state = self.splitter.push(line.text);
        if state == RowState::Ended && self.open.is_empty() {
            self.splitter.split();
            return self.row(line.number, inherited, out);
        }
        if self.open.is_empty() {
            self.first_open = line.number;
        }
        self.open.extend([line.text, "\n"]);
        match state {
            RowState::Quoted if self.splitter.row.len() > LONGEST => {
                out.ready.push_back(Record::error(
                    self.first_open,
                    Problem::TooLong("row", LONGEST_MIB),
                ));
            }
            RowState::Quoted => {}
            RowState::Ended if !self.swallowed_a_row(out) => {
                self.open.clear();
                self.splitter.split();
                self.row(self.first_open, inherited, out);
            }
            RowState::Ended | RowState::Broken => self.recover(Problem::StrayQuote, inherited, out),
        }
    }

    pub(super) fn finish(&mut self, inherited: &Inherited, out: &mut Records) {
        if !self.open.is_empty() {
            self.recover(Problem::OpenQuote, inherited, out);
        }
    }

    /// Two stray quotes can pair up. They have if a line between them is a whole row by itself.
    fn swallowed_a_row(&self, out: &Records) -> bool {
        let delimiter = char::from(self.splitter.delimiter);
        let board_columns = self.columns.board.iter().flat_map(|place| &place.columns);
        self.open.lines().skip(1).any(|line| {
            let fields: Vec<_> = line.split(delimiter).collect();
            let board = || {
                board_columns.clone().map(|&column| fields[column]).collect::<Vec<_>>().join(",")
            };
            fields.len() == self.columns.names.len()
                && parse_board(&board(), out.options.size)
                    .is_ok_and(|board| board.size().cells() > 4)
        })
    }

    /// Reports a row with broken quotes, and reads each line that it swallowed as a row.
    fn recover(&mut self, problem: Problem, inherited: &Inherited, out: &mut Records) {
        let lines = std::mem::take(&mut self.open);
        self.splitter.discard();
        out.ready.push_back(Record::error(self.first_open, problem));
        for (text, number) in lines.lines().zip(self.first_open..).skip(1) {
            match self.splitter.split_alone(text) {
                Some(_) => self.row(number, inherited, out),
                None => out.ready.push_back(Record::error(number, Problem::StrayQuote)),
            }
        }
    }

    /// Makes a record of the fields just split, unless they are empty, a rule, or the header again.
    #[inline]
    fn row(&self, line: u64, inherited: &Inherited, out: &mut Records) {
        let (split, names) = (&self.splitter.fields, &self.columns.names);
        if !split.as_slice().contains(char::is_alphanumeric) || split.iter().eq(names) {
            return;
        }
        let fields: SmallVec<[_; 8]> =
            split.iter().take(names.len()).map(|text| Field::Text(text.into())).collect();
        let row = FieldRow {
            line,
            columns: &self.columns,
            fields: &fields,
            inherited,
            is_damaged: self.is_damaged,
        };
        let mut record = out.record(&row);
        if split.len() > names.len()
            && split.iter().skip(names.len()).any(|extra| !extra.is_empty())
        {
            let delimiter = self.splitter.delimiter.into();
            record.board =
                Err(Problem::ExtraFields { expected: names.len(), found: split.len(), delimiter }
                    .into());
        }
        out.ready.push_back(record);
    }
}

/// Where a row stands at the end of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RowState {
    Ended,
    Quoted,
    /// Text follows a closing quote in its field.
    Broken,
}

struct Splitter {
    parser: csv::Reader<VecDeque<u8>>,
    delimiter: u8,
    /// The row so far, without the spaces that people type around fields.
    row: Vec<u8>,
    is_quoted: bool,
    fields: csv::StringRecord,
}

impl Splitter {
    fn new(delimiter: u8) -> Splitter {
        let mut builder = csv::ReaderBuilder::new();
        let parser = builder
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(VecDeque::new());
        Splitter {
            parser,
            delimiter,
            row: Vec::new(),
            is_quoted: false,
            fields: csv::StringRecord::new(),
        }
    }

    /// Adds a line to the row.
    #[inline]
    fn push(&mut self, line: &str) -> RowState {
        let (mut rest, delimiter) = (line.as_bytes(), self.delimiter);
        let spaces = |text: &[u8]| text.iter().take_while(|&&byte| byte == b' ').count();
        loop {
            if !self.is_quoted {
                rest = &rest[spaces(rest)..];
                self.is_quoted = rest.first() == Some(&b'"');
                self.row.extend(self.is_quoted.then(|| rest.split_off_first()).flatten());
            }
            let was_quoted = self.is_quoted;
            while self.is_quoted {
                let quote = memchr::memchr(b'"', rest);
                let is_doubled = quote.is_some_and(|quote| rest.get(quote + 1) == Some(&b'"'));
                let (inside, after) = rest.split_at(
                    quote.map_or(rest.len(), |quote| quote + 1 + usize::from(is_doubled)),
                );
                self.row.extend_from_slice(inside);
                if quote.is_none() {
                    self.row.push(b'\n');
                    return RowState::Quoted;
                }
                (rest, self.is_quoted) = (after, is_doubled);
            }
            let (bare, after) = rest
                .split_at(rest.iter().position(|&byte| byte == delimiter).unwrap_or(rest.len()));
            if was_quoted && spaces(bare) < bare.len() {
                return RowState::Broken;
            }
            self.row.extend_from_slice(bare.trim_ascii_end());
            let Some(after) = after.get(1..) else { return RowState::Ended };
            self.row.push(delimiter);
            rest = after;
        }
    }

    /// Splits the row, which has ended, into `fields`.
    #[inline]
    fn split(&mut self) {
        self.fields.clear();
        // The parser would pass over an empty line, and take the end of the queue for the file's.
        if !self.row.is_empty() {
            self.row.push(b'\n');
            self.parser.get_mut().extend(&self.row);
            self.parser.read_record(&mut self.fields).expect("the row is whole, and valid UTF-8");
        }
        self.row.clear();
    }

    fn discard(&mut self) {
        self.row.clear();
        self.is_quoted = false;
    }

    /// The fields of a line that is a whole row.
    fn split_alone(&mut self, line: &str) -> Option<&csv::StringRecord> {
        if self.push(line) != RowState::Ended {
            self.discard();
            return None;
        }
        self.split();
        Some(&self.fields)
    }
}
