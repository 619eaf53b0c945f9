//! One process for many boards: a board a line in, an answer a line out.

use std::time::{Duration, Instant};

use super::VerifyError;
use super::program::{Ending, MOST_OUTPUT, Run, Runner};
use crate::Board;

/// The most output for a whole batch.
const MOST_BATCH_OUTPUT: usize = 256 << 20;
/// The lines of banners and timings that are put up with, beside three for each board.
const SPARE_LINES: usize = 1000;

pub(super) struct Batch {
    pub(super) run: Run,
    /// Where each line ends in the output, and how long it took to come, in microseconds.
    lines: Vec<(u32, u32)>,
    boards: usize,
}

/// The line that answers one board.
pub(super) struct Reply<'a, T> {
    /// `None` if it cannot be read.
    pub(super) value: Option<T>,
    pub(super) text: &'a [u8],
    pub(super) time: Duration,
}

impl Runner<'_> {
    /// `is_answer` tells the first answer from a banner. `progress` hears how many lines have come.
    pub(super) fn run_batch<'b>(
        &self,
        boards: impl ExactSizeIterator<Item = &'b Board>,
        is_answer: impl Fn(&str) -> bool,
        progress: &dyn Fn(usize),
    ) -> Result<Batch, VerifyError> {
        let (count, mut last) = (boards.len(), Instant::now());
        let (mut lines, mut start, mut searched) = (Vec::with_capacity(count), 0, 0);
        let (mut deadline, mut has_answered) =
            (last.checked_add(self.program.batch_timeout), false);
        let run = self.converse(boards, deadline, MOST_BATCH_OUTPUT, |output| {
            let now = Instant::now();
            for end in
                memchr::memchr_iter(b'\n', &output[searched..]).map(|offset| searched + offset)
            {
                has_answered = has_answered
                    || self.pick(&output[start..end]).is_some_and(|text| is_answer(&text));
                if has_answered && last != now {
                    deadline = now.checked_add(self.program.timeout);
                }
                lines.push((end as u32, (now - last).as_micros().try_into().unwrap_or(u32::MAX)));
                (start, last) = (end + 1, now);
                if lines.len() > 4 * count + SPARE_LINES {
                    return None;
                }
            }
            searched = output.len();
            progress(lines.len().min(count));
            (searched - start <= MOST_OUTPUT).then_some(deadline)
        })?;
        // After a crash, a line without its end may be only part of an answer.
        if start < run.output.len()
            && matches!(run.ending, Ending::Exited(status) if status.success() || lines.len() + 1 == count)
        {
            lines.push((run.output.len() as u32, 0));
        }
        Ok(Batch { run, lines, boards: count })
    }
}

impl Batch {
    /// The replies in the boards' order; there may be too few or too many.
    ///
    /// `parse` gets a board's index and a line. If there are as many lines as boards, each is a
    /// reply. Otherwise those that cannot be read are taken for banners and timings.
    pub(super) fn replies<T>(
        &self,
        runner: &Runner<'_>,
        parse: impl Fn(usize, &str) -> Option<T>,
    ) -> impl Iterator<Item = Reply<'_, T>> {
        let (mut start, mut index, mut time) = (0, 0, Duration::ZERO);
        self.lines.iter().filter_map(move |&(end, micros)| {
            let text =
                &self.run.output[std::mem::replace(&mut start, end as usize + 1)..end as usize];
            let value = runner.pick(text).and_then(|text| parse(index.min(self.boards - 1), &text));
            time += Duration::from_micros(micros.into());
            (value.is_some() || self.lines.len() == self.boards).then(|| {
                index += 1;
                Reply { value, text, time: std::mem::take(&mut time) }
            })
        })
    }
}
