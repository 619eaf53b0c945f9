//! Lines from a stream, with a way to tell whether the next one has arrived.

use std::io::{ErrorKind, Read};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytes;

use crate::text::characters::Encoding;
use crate::text::error::{ParseError, Problem};

/// The longest line, CSV row or JSON object: room for a million boards in a one-line JSON array.
pub(super) const LONGEST_MIB: usize = 32;
pub(super) const LONGEST: usize = LONGEST_MIB << 20;
const READ_SIZE: usize = 1 << 16;

/// A line of text, without its end.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) number: u64,
    /// Whether a replacement character in it stands for bytes that are not valid.
    pub(super) is_damaged: bool,
}

pub(super) struct Lines<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    unread: Range<usize>,
    /// The bytes at the start of `unread` that are known to hold no line end.
    searched: usize,
    after_carriage_return: bool,
    ended: bool,
    /// The number of the last line returned.
    pub(super) number: u64,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(source: R, encoding: Encoding) -> Lines<R> {
        Lines {
            source: encoding.decoder(source),
            buffer: Vec::new(),
            unread: 0..0,
            searched: 0,
            after_carriage_return: false,
            ended: false,
            number: 0,
        }
    }

    /// The next line and its number, if all of it has been read. LF, CRLF and CR all end a line.
    #[inline]
    pub(super) fn next_buffered(&mut self) -> Option<(&[u8], u64)> {
        self.skip_line_feed();
        let (start, unread) = (self.unread.start, &self.buffer[self.unread.clone()]);
        let length = match memchr::memchr2(b'\n', b'\r', &unread[self.searched..]) {
            Some(offset) => self.searched + offset,
            None if self.ended && !unread.is_empty() => unread.len(),
            None => {
                self.searched = unread.len();
                return None;
            }
        };
        self.after_carriage_return = unread.get(length) == Some(&b'\r');
        self.unread.start = self.unread.end.min(start + length + 1);
        self.searched = 0;
        self.number += 1;
        Some((&self.buffer[start..start + length], self.number))
    }

    /// What has been read beyond the lines returned.
    #[inline]
    pub(super) fn unread(&mut self) -> &[u8] {
        self.skip_line_feed();
        &self.buffer[self.unread.clone()]
    }

    /// Passes over whole lines at the start of that.
    #[inline]
    pub(super) fn skip(&mut self, bytes: usize, lines: u64) {
        (self.unread.start, self.number, self.searched) =
            (self.unread.start + bytes, self.number + lines, 0);
    }

    /// Whether any of the next line has been read.
    pub(super) fn has_more(&mut self) -> bool {
        self.skip_line_feed();
        !self.unread.is_empty()
    }

    /// Waits for more input; false at its end.
    pub(super) fn fill(&mut self) -> Result<bool, ParseError> {
        if self.unread.len() > LONGEST {
            return Err(Problem::TooLong("line", LONGEST_MIB).into());
        }
        if self.ended {
            return Ok(false);
        }
        if self.unread.start > 0 {
            self.buffer.copy_within(self.unread.clone(), 0);
            self.unread = 0..self.unread.len();
        }
        self.buffer.resize(self.unread.end + READ_SIZE, 0);
        match self.source.read(&mut self.buffer[self.unread.end..]) {
            Ok(0) => self.ended = true,
            Ok(count) => self.unread.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(Problem::Io(error.to_string()).into()),
        }
        Ok(true)
    }

    #[inline]
    fn skip_line_feed(&mut self) {
        if self.after_carriage_return && !self.unread.is_empty() {
            self.after_carriage_return = false;
            self.unread.start += usize::from(self.buffer[self.unread.start] == b'\n');
        }
    }
}
