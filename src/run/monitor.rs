//! The limits on a program's time and output.

use std::time::{Duration, Instant};

use super::feeder::Pace;
use crate::verify::{Ending, Reply};

pub(super) const LONGEST_TRANSCRIPT: usize = 256 << 20;
/// For one board. The longest 3x3 DFS path, drawn board by board, has about half as many.
const MOST_LINES: usize = 1_000_000;
/// The lines of banners and timings that a batch may have, beside four for each board.
const SPARE_LINES: usize = 1000;

/// Watches a program's output as it grows.
pub(super) trait Monitor {
    /// How the program gets its input.
    fn pace(&self) -> Pace;
    /// Starts the clock.
    fn start(&mut self);
    /// When the program is stopped, if nothing more comes; `None` is never.
    fn deadline(&self) -> Option<Instant>;
    /// Sees all the output so far, and tells whether that is a flood.
    fn is_flooded_by(&mut self, output: &[u8]) -> bool;
}

pub(super) struct OneBoard {
    timeout: Duration,
    /// The end of the whole run.
    end: Option<Instant>,
    deadline: Option<Instant>,
    /// The lines in so many bytes.
    lines: usize,
    counted: usize,
}

impl OneBoard {
    pub(super) fn new(timeout: Duration, time_left: Option<Duration>) -> OneBoard {
        let end = time_left.and_then(|left| Instant::now().checked_add(left));
        OneBoard { timeout, end, deadline: None, lines: 0, counted: 0 }
    }
}

impl Monitor for OneBoard {
    fn pace(&self) -> Pace {
        Pace::LineByLine
    }

    fn start(&mut self) {
        self.deadline = Instant::now().checked_add(self.timeout);
    }

    fn deadline(&self) -> Option<Instant> {
        self.deadline.into_iter().chain(self.end).min()
    }

    fn is_flooded_by(&mut self, output: &[u8]) -> bool {
        self.lines += memchr::memchr_iter(b'\n', &output[self.counted..]).count();
        self.counted = output.len();
        output.len() > Reply::LONGEST || self.lines > MOST_LINES
    }
}

/// Times each line of a batch.
pub(super) struct ManyBoards<'a> {
    boards: usize,
    /// The wait for the first answer, and for each other.
    timeouts: [Duration; 2],
    /// The end of the whole run.
    end: Option<Instant>,
    is_answer: &'a dyn Fn(&str) -> bool,
    progress: &'a dyn Fn(usize),
    deadline: Option<Instant>,
    has_answered: bool,
    waits: Vec<u32>,
    last_line: Instant,
    /// Where the unfinished line starts, and how far it has been searched for its end.
    line_start: usize,
    searched: usize,
}

impl<'a> ManyBoards<'a> {
    pub(super) fn new(
        boards: usize,
        timeouts: [Duration; 2],
        time_left: Option<Duration>,
        is_answer: &'a dyn Fn(&str) -> bool,
        progress: &'a dyn Fn(usize),
    ) -> ManyBoards<'a> {
        let now = Instant::now();
        let end = time_left.and_then(|left| now.checked_add(left));
        ManyBoards {
            boards,
            timeouts,
            end,
            is_answer,
            progress,
            deadline: None,
            has_answered: false,
            waits: Vec::with_capacity(boards),
            last_line: now,
            line_start: 0,
            searched: 0,
        }
    }

    /// The wait for each line. After a crash, a line without its end may be only part of an answer.
    pub(super) fn into_waits(mut self, ending: &Ending) -> Vec<u32> {
        let is_whole = *ending == Ending::Normal
            || (matches!(ending, Ending::Status(_)) && self.waits.len() + 1 == self.boards);
        self.waits.extend((is_whole && self.line_start < self.searched).then_some(0));
        self.waits
    }
}

impl Monitor for ManyBoards<'_> {
    fn pace(&self) -> Pace {
        Pace::AllAtOnce
    }

    fn start(&mut self) {
        self.last_line = Instant::now();
        self.deadline = self.last_line.checked_add(self.timeouts[0]);
    }

    fn deadline(&self) -> Option<Instant> {
        self.deadline.into_iter().chain(self.end).min()
    }

    fn is_flooded_by(&mut self, output: &[u8]) -> bool {
        let now = Instant::now();
        for end in memchr::memchr_iter(b'\n', &output[self.searched..])
            .map(|offset| self.searched + offset)
        {
            self.has_answered = self.has_answered
                || (self.is_answer)(&String::from_utf8_lossy(&output[self.line_start..end]));

            self.waits.push((now - self.last_line).as_micros().try_into().unwrap_or(u32::MAX));
            self.line_start = end + 1;
            self.last_line = now;
            if self.waits.len() > 4 * self.boards + SPARE_LINES {
                return true;
            }
        }
        if self.has_answered && self.last_line == now {
            self.deadline = now.checked_add(self.timeouts[1]);
        }
        self.searched = output.len();
        (self.progress)(self.waits.len().min(self.boards));
        output.len() - self.line_start > Reply::LONGEST || output.len() > LONGEST_TRANSCRIPT
    }
}
