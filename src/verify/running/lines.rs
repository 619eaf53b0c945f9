//! One process for many boards: which of its lines answers which board.

use std::ops::Range;

use crate::verify::subject::Transcript;

/// One line of a transcript.
#[derive(Clone)]
pub(in crate::verify) struct TimedLine {
    pub(in crate::verify) span: Range<usize>,
    /// The wait for it, in microseconds.
    pub(super) micros: u32,
}

/// What a line could be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::verify) enum LineKind {
    Answer,
    /// A banner, a timing or an empty line.
    Chatter,
}

pub(in crate::verify) fn timed_lines(transcript: &Transcript) -> Vec<TimedLine> {
    let output = &transcript.reply.output;
    let ends = memchr::memchr_iter(b'\n', output.as_bytes()).chain([output.len()]);
    let mut lines = Vec::with_capacity(transcript.waits.len());
    let mut start = 0;
    for (end, &micros) in ends.zip(&transcript.waits) {
        lines.push(TimedLine { span: start..end, micros });
        start = end + 1;
    }
    lines
}

/// The lines that answer the boards, in their order. With a line for each board, each is an answer.
/// Otherwise `kind` says which are. It gets the place of a line, and the place of the next board.
pub(in crate::verify) fn match_lines(
    lines: Vec<TimedLine>,
    boards: usize,
    kind: impl Fn(usize, usize) -> LineKind,
) -> Vec<TimedLine> {
    if lines.len() == boards {
        return lines;
    }
    let mut answers = Vec::new();
    // The time that chatter took belongs to the answer after it.
    let mut wait = 0u32;
    for (place, line) in lines.into_iter().enumerate() {
        wait = wait.saturating_add(line.micros);
        if kind(place, answers.len()) == LineKind::Answer {
            answers.push(TimedLine { span: line.span, micros: wait });
            wait = 0;
        }
    }
    answers
}
