//! The bytes of a file or a stream, as UTF-8 in which every line ends with `\n`.

use std::io::{ErrorKind, Read};

use crate::text::boards::Lines;
use crate::text::error::Problem;

/// The most MiB in one line, CSV row or JSON object.
const LONGEST_MIB: usize = 32;
const READ_BYTES: usize = 1 << 16;

pub(super) struct Source<R: ?Sized> {
    /// The text that has arrived and has not been used is `buffer[start..end]`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// The number of the line that `start` is in.
    pub(super) line: u64,
    /// Whether the writer may wait for each answer.
    pub(super) is_live: bool,
    follows_return: bool,
    has_ended: bool,
    /// Why it ended early.
    pub(super) problem: Option<Problem>,
    reader: R,
}

impl<R: Read> Source<R> {
    pub(super) fn new(reader: R) -> Source<R> {
        Source {
            buffer: Vec::new(),
            start: 0,
            end: 0,
            line: 1,
            is_live: false,
            follows_return: false,
            has_ended: false,
            problem: None,
            reader,
        }
    }
}

impl<R: Read + ?Sized> Source<R> {
    #[inline]
    pub(super) fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Uses up some bytes, which hold so many line ends.
    #[inline]
    pub(super) fn advance(&mut self, bytes: usize, lines: u64) {
        self.start += bytes;
        self.line += lines;
    }

    pub(super) fn consume(&mut self, bytes: usize) {
        let text = &self.unread()[..bytes];
        // Most rows have no line end inside, and to look for one is quicker than to count.
        let lines = match memchr::memchr(b'\n', text) {
            Some(_) => memchr::memchr_iter(b'\n', text).count(),
            None => 0,
        };
        self.advance(bytes, lines as u64);
    }

    pub(super) fn unread_mut(&mut self) -> &mut [u8] {
        &mut self.buffer[self.start..self.end]
    }

    /// Makes the text from an earlier line on unread again, if it is still in the buffer and passes a test.
    pub(super) fn rewind_if(&mut self, line: u64, test: impl Fn(&[u8]) -> bool) -> bool {
        let mut line_ends = memchr::memrchr_iter(b'\n', &self.buffer[..self.start]);
        let Some(end_before) = line_ends.nth((self.line - line) as usize) else { return false };
        if !test(&self.buffer[end_before + 1..self.end]) {
            return false;
        }
        self.start = end_before + 1;
        self.line = line;
        true
    }

    /// The first unread byte, once it has arrived.
    #[inline]
    pub(super) fn first_byte(&mut self) -> Option<u8> {
        while self.unread().is_empty() {
            if !self.fill() {
                return None;
            }
        }
        Some(self.unread()[0])
    }

    /// The length, with its end, of the line that starts so far into the unread text.
    pub(super) fn line_length(&mut self, offset: usize) -> Option<usize> {
        let mut searched = offset;
        loop {
            if let Some(end) = memchr::memchr(b'\n', &self.unread()[searched..]) {
                return Some(searched + end + 1 - offset);
            }
            searched = self.unread().len();
            if !self.fill() {
                return None;
            }
        }
    }

    /// Whether more than empty lines can be read with no wait for a writer.
    #[inline]
    pub(super) fn has_arrived(&self) -> bool {
        !self.is_live || !self.unread().iter().all(u8::is_ascii_whitespace)
    }

    /// Waits for more text; false if there is no more.
    pub(super) fn fill(&mut self) -> bool {
        if self.unread().len() > LONGEST_MIB << 20 {
            self.stop(Problem::TooLong(LONGEST_MIB));
        }
        if self.has_ended {
            return false;
        }
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.start = 0;
        }
        if self.buffer.len() < self.end + READ_BYTES / 2 {
            self.buffer.resize(self.end + READ_BYTES, 0);
        }
        match self.reader.read(&mut self.buffer[self.end..]) {
            Ok(0) => {
                self.has_ended = true;
                // The last line gets an end like any other.
                self.buffer[self.end] = b'\n';
                let lacks_end = self.unread().last().is_some_and(|&last| last != b'\n');
                self.end += usize::from(lacks_end);
                return lacks_end;
            }
            Ok(count) => self.add(count),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => self.stop(Problem::Io(error.to_string())),
        }
        !self.has_ended
    }

    /// Ends the input here.
    pub(super) fn stop(&mut self, problem: Problem) {
        self.end = self.start;
        self.has_ended = true;
        self.problem.get_or_insert(problem);
    }

    /// Takes in the bytes that have been read, with `\n` for each `\r\n` and `\r`.
    fn add(&mut self, count: usize) {
        let new = self.end..self.end + count;
        if !self.follows_return && memchr::memchr(b'\r', &self.buffer[new.clone()]).is_none() {
            self.end = new.end;
            return;
        }
        for at in new {
            let byte = self.buffer[at];
            self.buffer[self.end] = if byte == b'\r' { b'\n' } else { byte };
            self.end += usize::from(byte != b'\n' || !self.follows_return);
            self.follows_return = byte == b'\r';
        }
    }
}

impl<R: Read> Lines for Source<R> {
    fn next_line(&mut self) -> Option<(u64, String)> {
        let length = self.line_length(0)?;
        let number = self.line;
        let text = String::from_utf8_lossy(&self.unread()[..length - 1]).into();
        self.advance(length, 1);
        Some((number, text))
    }

    fn must_wait(&self) -> bool {
        self.is_live && !self.has_ended && memchr::memchr(b'\n', self.unread()).is_none()
    }
}
