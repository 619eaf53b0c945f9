//! The rows below a CSV header.

use std::io::Read;

use csv_core::ReadRecordResult;

use super::columns::Columns;
use super::record::Record;
use super::row::{Inherited, RowReader};
use super::source::Source;
use crate::text::error::Problem;
use crate::text::json::Field;

/// The fields of one row, as the parser writes them.
struct Parser {
    parser: csv_core::Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// How much of each is in use.
    written: usize,
    fields: usize,
}

impl Parser {
    fn new(delimiter: u8) -> Parser {
        let parser = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
        Parser { parser, bytes: vec![0; 256], ends: vec![0; 16], written: 0, fields: 0 }
    }

    /// Parses more of a row; empty `input` is the end of the text. Returns the bytes that were used,
    /// and whether the row has ended.
    fn feed(&mut self, input: &[u8]) -> (usize, bool) {
        let mut used = 0;
        loop {
            let (bytes, ends) = (&mut self.bytes[self.written..], &mut self.ends[self.fields..]);
            let (result, read, written, fields) =
                self.parser.read_record(&input[used..], bytes, ends);
            used += read;
            (self.written, self.fields) = (self.written + written, self.fields + fields);
            match result {
                ReadRecordResult::Record | ReadRecordResult::End => return (used, true),
                _ if used == input.len() && used > 0 => return (used, false),
                ReadRecordResult::InputEmpty => return (used, false),
                ReadRecordResult::OutputFull => self.bytes.resize(2 * self.bytes.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
            }
        }
    }

    fn fields(&self) -> impl Iterator<Item = &[u8]> {
        let ends = &self.ends[..self.fields];
        [&0].into_iter().chain(ends).zip(ends).map(|(&start, &end)| &self.bytes[start..end])
    }

    /// The parser forgives a quote that is not closed, and rows are then lost inside its field. So each
    /// field that starts with a quote must be written as its contents would be.
    fn is_well_quoted(&self, mut row: &[u8]) -> bool {
        self.fields().all(|field| {
            let is_quoted = row.starts_with(b"\"");
            let quotes = field.iter().filter(|&&byte| byte == b'"').count();
            let length = field.len() + if is_quoted { quotes + 2 } else { 0 };
            let Some((written, rest)) = row.split_at_checked(length) else { return false };
            row = rest.get(1..).unwrap_or_default();
            // Each quote opens or closes a stretch, and nothing may stand outside those.
            let mut outside = written.trim_ascii_end().split(|&byte| byte == b'"').step_by(2);
            !is_quoted
                || (written.trim_ascii_end().ends_with(b"\"") && outside.all(<[u8]>::is_empty))
        })
    }
}

/// The fields of one line, without spaces around them.
pub(in crate::text) fn split_line(line: &str, delimiter: u8) -> Vec<String> {
    let mut parser = Parser::new(delimiter);
    parser.feed(line.as_bytes());
    parser.feed(b"");
    parser.fields().map(|field| String::from_utf8_lossy(field).trim().into()).collect()
}

pub(super) struct CsvRows {
    parser: Parser,
    delimiter: u8,
    columns: Box<Columns>,
}

impl CsvRows {
    pub(super) fn new(delimiter: u8, columns: Box<Columns>) -> CsvRows {
        CsvRows { parser: Parser::new(delimiter), delimiter, columns }
    }

    pub(super) fn next(
        &mut self,
        source: &mut Source<dyn Read + '_>,
        rows: &mut RowReader,
        inherited: &Inherited<'_>,
    ) -> Option<Record> {
        loop {
            while source.line_length(0)? == 1 {
                source.advance(1, 1);
            }
            let (line, length) = (source.line, self.parse_row(source)?);
            let text = &source.unread()[..length];
            let is_broken = text.contains(&b'"') && !self.parser.is_well_quoted(text);
            source.consume(length);
            if is_broken {
                return Some(Record::error(
                    line,
                    Problem::StrayQuote { last_line: source.line - 1 },
                ));
            }
            let fields: smallvec::SmallVec<[Field<'_>; 16]> =
                self.parser.fields().map(Field::of_bytes).collect();
            let expected = self.columns.names.len();
            if self.is_decoration(&fields) {
                continue;
            } else if fields.iter().skip(expected).any(|field| !field.text.trim().is_empty()) {
                let (found, delimiter) = (fields.len(), self.delimiter.into());
                return Some(Record::error(
                    line,
                    Problem::ExtraFields { expected, found, delimiter },
                ));
            }
            return Some(rows.record(line, &self.columns, &fields, inherited));
        }
    }

    /// Parses the next row, and returns its length.
    fn parse_row(&mut self, source: &mut Source<dyn Read + '_>) -> Option<usize> {
        (self.parser.written, self.parser.fields) = (0, 0);
        let mut length = 0;
        loop {
            let (used, has_ended) = self.parser.feed(source.unread().get(length..)?);
            length += used;
            if has_ended {
                return Some(length);
            } else if !source.fill() && source.problem.is_some() {
                return None;
            }
        }
    }

    /// An empty row, a Markdown rule or fence, or the header again.
    fn is_decoration(&self, fields: &[Field<'_>]) -> bool {
        let is_rule = |field: &Field<'_>| field.text.bytes().all(|byte| b" -:`".contains(&byte));
        fields.iter().all(is_rule)
            || fields.iter().map(|field| field.text.trim()).eq(&self.columns.names)
    }
}
