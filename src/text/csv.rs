//! The fields of a CSV row, for files and for answers.

use csv_core::ReadRecordResult;

/// The fields of one row, as the parser writes them.
pub(super) struct Parser {
    parser: csv_core::Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// How much of each is in use.
    written: usize,
    fields: usize,
}

impl Parser {
    pub(super) fn new(delimiter: u8) -> Parser {
        let parser = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
        Parser { parser, bytes: vec![0; 256], ends: vec![0; 16], written: 0, fields: 0 }
    }

    pub(super) fn start_row(&mut self) {
        self.written = 0;
        self.fields = 0;
    }

    /// Parses more of a row; empty `input` is the end of the text. Returns the bytes that were used,
    /// and whether the row has ended.
    #[inline]
    pub(super) fn feed(&mut self, input: &[u8]) -> (usize, bool) {
        let mut used = 0;
        loop {
            let bytes = &mut self.bytes[self.written..];
            let ends = &mut self.ends[self.fields..];
            let (result, read, written, fields) =
                self.parser.read_record(&input[used..], bytes, ends);
            used += read;
            self.written += written;
            self.fields += fields;
            match result {
                ReadRecordResult::Record | ReadRecordResult::End => return (used, true),
                // To go on with no input would end the text.
                _ if used == input.len() && used > 0 => return (used, false),
                ReadRecordResult::InputEmpty => return (used, false),
                ReadRecordResult::OutputFull => self.bytes.resize(2 * self.bytes.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
            }
        }
    }

    #[inline]
    pub(super) fn fields(&self) -> impl Iterator<Item = &[u8]> {
        let mut start = 0;
        self.ends[..self.fields]
            .iter()
            .map(move |&end| &self.bytes[std::mem::replace(&mut start, end)..end])
    }

    /// The parser forgives a quote that is not closed, and rows are then lost inside its field. So each
    /// field that starts with a quote must be written as its contents would be.
    pub(super) fn is_well_quoted(&self, mut row: &[u8]) -> bool {
        for field in self.fields() {
            let is_quoted = row.starts_with(b"\"");
            let mut length = field.len();
            if is_quoted {
                length += memchr::memchr_iter(b'"', field).count() + 2;
            }
            let Some((written, rest)) = row.split_at_checked(length) else { return false };
            if is_quoted && !is_all_inside_quotes(written.trim_ascii_end()) {
                return false;
            }
            row = rest.get(1..).unwrap_or_default();
        }
        true
    }
}

/// Each quote opens or closes a stretch, and nothing may stand outside those.
fn is_all_inside_quotes(written: &[u8]) -> bool {
    let mut outside = written.split(|&byte| byte == b'"').step_by(2);
    written.ends_with(b"\"") && outside.all(<[u8]>::is_empty)
}

/// The fields of one line, without spaces around them.
pub(super) fn split_line(line: &str, delimiter: u8) -> Vec<String> {
    let mut parser = Parser::new(delimiter);
    parser.feed(line.as_bytes());
    parser.feed(b"");
    parser.fields().map(|field| String::from_utf8_lossy(field).trim().into()).collect()
}
