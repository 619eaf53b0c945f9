//! The rows below a CSV header.

use std::io::Read;

use smallvec::SmallVec;

use super::columns::Columns;
use super::record::Record;
use super::row::{Inherited, RowReader};
use super::source::Source;
use crate::text::csv::Parser;
use crate::text::error::Problem;
use crate::text::json::Field;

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
            while source.first_byte()? == b'\n' {
                source.advance(1, 1);
            }
            let line = source.line;
            let length = self.parse_row(source)?;
            let text = &source.unread()[..length];
            // Only quotes can keep a line end inside a row.
            if !text.contains(&b'"') {
                source.advance(length, 1);
            } else {
                let is_broken = !self.parser.is_well_quoted(text);
                source.consume(length);
                if is_broken {
                    return Some(Record::error(
                        line,
                        Problem::StrayQuote { last_line: source.line - 1 },
                    ));
                }
            }
            // To collect them would copy the whole array, with its unused part.
            let mut fields = SmallVec::<[Field<'_>; 16]>::new();
            for bytes in self.parser.fields() {
                fields.push(Field::of_bytes(bytes));
            }
            if self.is_decoration(&fields) {
                continue;
            }
            let expected = self.columns.names.len();
            if fields.iter().skip(expected).any(|field| !field.text.trim().is_empty()) {
                let delimiter = self.delimiter.into();
                return Some(Record::error(
                    line,
                    Problem::ExtraFields { expected, found: fields.len(), delimiter },
                ));
            }
            return Some(rows.record(line, &self.columns, &fields, inherited));
        }
    }

    /// Parses the next row, and returns its length.
    fn parse_row(&mut self, source: &mut Source<dyn Read + '_>) -> Option<usize> {
        self.parser.start_row();
        let mut length = 0;
        loop {
            let (used, has_ended) = self.parser.feed(source.unread().get(length..)?);
            length += used;
            if has_ended {
                return Some(length);
            }
            if !source.fill() && source.problem.is_some() {
                return None;
            }
        }
    }

    /// An empty row, a Markdown rule or fence, or the header again.
    fn is_decoration(&self, fields: &[Field<'_>]) -> bool {
        fields.iter().all(is_rule)
            || fields.iter().map(|field| field.text.trim()).eq(&self.columns.names)
    }
}

fn is_rule(field: &Field<'_>) -> bool {
    field.text.bytes().all(|byte| matches!(byte, b' ' | b'-' | b':' | b'`'))
}
