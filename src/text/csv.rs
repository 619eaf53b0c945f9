//! Rows under a header, with commas, semicolons, tabs or bars between the fields.

use csv_core::ReadRecordResult;

use super::columns::{Columns, join};
use super::error::{ParseError, Problem};
use super::lines::{LONGEST, LONGEST_MIB};
use super::record::{Fields, Label, Record};

use crate::puzzle::Size;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// No header is longer, and this keeps the search for one cheap.
const LONGEST_HEADER: usize = 1 << 16;
/// Looking for a header is slow, so a long file that holds no boards is not searched to its end.
pub(super) const LAST_HEADER_LINE: u64 = 1000;

pub(super) struct Csv {
    splitter: Splitter,
    header: Vec<String>,
    columns: Result<Columns, Problem>,
    size: Option<Size>,
    /// Where the row being read starts, while a quoted field runs on.
    open_since: Option<u64>,
}

impl Csv {
    /// The table that a line heads, if it names a board.
    pub(super) fn from_header(line: &str, size: Option<Size>) -> Option<Csv> {
        let is_remark = line
            .strip_prefix('#')
            .is_some_and(|rest| !rest.bytes().next().is_some_and(|b| DELIMITERS.contains(&b)));
        if is_remark
            || line.len() > LONGEST_HEADER
            || !line.contains(char::is_alphabetic)
            || line.trim_start().starts_with(['{', '['])
        {
            return None;
        }
        // A parser is slow to set up. One without a delimiter in the line reads a single column.
        let is_worth_trying =
            |&delimiter: &u8| delimiter == b',' || line.contains(char::from(delimiter));
        let tables = DELIMITERS.into_iter().filter(is_worth_trying).filter_map(|delimiter| {
            let mut splitter = Splitter::new(delimiter);
            let header = splitter.feed(line.as_bytes())?;
            let columns = Columns::find(&header);
            let names_a_board = columns.as_ref().map_or(true, |columns| !columns.board.is_empty());
            names_a_board.then_some(Csv { splitter, header, columns, size, open_since: None })
        });
        tables.max_by_key(|table| table.header.len())
    }

    /// Whether the board is the only column, so that the rows are plain lines.
    pub(super) fn is_single_column(&self) -> bool {
        self.header.len() == 1
    }

    /// The same table with a heuristic's values for its answers; `None` if it has no such column.
    pub(super) fn of_values(mut self) -> Option<Csv> {
        let columns = self.columns.as_mut().ok()?;
        columns.answer = Some(columns.value?);
        Some(self)
    }

    /// The record that this line completes, if any. An error ends the input.
    pub(super) fn feed(&mut self, line: &[u8], number: u64) -> Result<Option<Record>, Record> {
        // A row may start with a label such as `#2`, or with `#N/A`.
        let is_remark = line.starts_with(b"#")
            && !(line.get(1).is_some_and(u8::is_ascii_alphanumeric)
                && line.contains(&self.splitter.delimiter));
        if self.open_since.is_none() && (line.is_empty() || is_remark) {
            return Ok(None);
        }
        let start = *self.open_since.get_or_insert(number);
        let Some(fields) = self.splitter.feed(line) else {
            let too_long = || Record::bare(start, Err(Problem::TooLong("row", LONGEST_MIB).into()));
            return if self.splitter.text.len() > LONGEST { Err(too_long()) } else { Ok(None) };
        };
        self.open_since = None;
        let is_empty = !fields.iter().any(|field| field.contains(char::is_alphanumeric));
        Ok((!is_empty && fields != self.header).then(|| self.record(start, &fields)))
    }

    pub(super) fn finish(&mut self) -> Option<Record> {
        self.open_since.take().map(|line| Record::bare(line, Err(Problem::OpenQuote.into())))
    }

    fn record(&self, line: u64, row: &[String]) -> Record {
        let columns = match &self.columns {
            Ok(columns) => columns,
            Err(problem) => return Record::bare(line, Err(problem.clone().into())),
        };
        let field = |column: usize| row.get(column).map_or("", String::as_str);
        let label = |column: Option<usize>| column.map(|column| Label::Text(field(column).into()));
        let answer = columns.answer.map(|column| field(column).into());
        let fields =
            Fields { id: label(columns.id), name: label(columns.name), goal: None, answer };
        let (board, goal) = (join(&columns.board, field), join(&columns.goal, field));
        let mut record = Record::from_fields(line, &board, &goal, fields, self.size);
        let found =
            row.iter().rposition(|field| !field.trim().is_empty()).map_or(0, |last| last + 1);
        if found > self.header.len() {
            let (expected, delimiter) = (self.header.len(), self.splitter.delimiter.into());
            record.board =
                Err(ParseError::from(Problem::ExtraFields { expected, found, delimiter }));
        }
        record
    }
}

/// Splits rows into fields, a line at a time.
struct Splitter {
    parser: Box<csv_core::Reader>,
    delimiter: u8,
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl Splitter {
    /// More than a board, a goal and their labels can need; the rest of a row is one last field.
    const MOST_FIELDS: usize = 1 << 12;

    fn new(delimiter: u8) -> Splitter {
        let parser = Box::new(csv_core::ReaderBuilder::new().delimiter(delimiter).build());
        Splitter { parser, delimiter, text: Vec::new(), ends: Vec::new() }
    }

    /// The fields of the row, unless a quoted one goes on in the next line.
    fn feed(&mut self, line: &[u8]) -> Option<Vec<String>> {
        // People type a space after the delimiter, which would keep a quote from opening a field.
        let mut input = Vec::with_capacity(line.len() + 1);
        for (index, &byte) in line.iter().enumerate() {
            if !(byte == b' '
                && input.last() == Some(&self.delimiter)
                && line.get(index + 1) == Some(&b'"'))
            {
                input.push(byte);
            }
        }
        input.push(b'\n');
        let (mut input, mut ends) = (&input[..], [0; 32]);
        loop {
            let written = self.text.len();
            self.text.resize(written + input.len().min(1 << 12), 0);
            let (result, read, wrote, ended) =
                self.parser.read_record(input, &mut self.text[written..], &mut ends);
            self.text.truncate(written + wrote);
            self.ends.extend(ends[..ended].iter().take(Splitter::MOST_FIELDS - self.ends.len()));
            input = &input[read..];
            match result {
                ReadRecordResult::Record => return Some(self.take_fields()),
                _ if input.is_empty() => return None,
                _ => {}
            }
        }
    }

    fn take_fields(&mut self) -> Vec<String> {
        if let Some(last) = self.ends.last_mut() {
            *last = self.text.len();
        }
        let starts = std::iter::once(&0).chain(&self.ends);
        let field = |(&start, &end): (&usize, &usize)| {
            String::from_utf8_lossy(&self.text[start..end]).trim().to_owned()
        };
        let fields = starts.zip(&self.ends).map(field).collect();
        self.text.clear();
        self.ends.clear();
        fields
    }
}
