//! The verdict on a text, by judging every reading of it, and on a reply, however it ended.

use std::borrow::Cow;
use std::ops::Range;

use super::judge::{Judgement, Reading, Truth, Verdict, judge};
use super::outcome::Excerpt;
use super::subject::{Ending, Reply};
use crate::Board;
use crate::text::answers::{Context, Habits};
use crate::text::{Answer, Dialect, Doubt};

/// All that it takes to read and judge one solver's answers.
#[derive(Clone, Copy)]
pub(super) struct Listener<'a> {
    pub(super) goal: &'a Board,
    pub(super) reading: Reading,
    pub(super) dialect: &'a Dialect,
    pub(super) habits: &'a Habits,
}

/// A judgement, and the reading behind it.
pub(super) struct Understood<'t> {
    pub(super) judgement: Judgement,
    pub(super) answer: Answer,
    pub(super) doubt: Option<Doubt>,
    /// What the spans refer to.
    pub(super) text: Cow<'t, str>,
    /// The text taken as the answer, or else the cause of the doubt.
    pub(super) span: Range<usize>,
    /// The readings that disagree.
    pub(super) rivals: Vec<(Range<usize>, Verdict)>,
    pub(super) is_in_words: bool,
    pub(super) is_series: bool,
}

impl<'t> Understood<'t> {
    pub(super) fn nothing(truth: Truth, verdict: Verdict, doubt: Option<Doubt>) -> Understood<'t> {
        let (judgement, answer, text) = (truth.with(verdict), Answer::Unreadable, "".into());
        Understood {
            judgement,
            answer,
            doubt,
            text,
            span: 0..0,
            rivals: Vec::new(),
            is_in_words: false,
            is_series: false,
        }
    }

    pub(super) fn read(&self) -> &str {
        self.text.get(self.span.clone()).unwrap_or_default()
    }

    #[inline]
    pub(super) fn graded(&self) -> (Judgement, Excerpt) {
        (self.judgement, Excerpt::new(self.read()))
    }

    /// Whether it gives moves to make, or a number of them.
    pub(super) fn is_solution(&self) -> bool {
        self.judgement.length.is_some_and(|length| length > 0)
    }
}

impl<'a> Listener<'a> {
    pub(super) fn context(&self, board: &'a Board) -> Context<'a> {
        let Reading { notation, reversed, length_offset, .. } = self.reading;
        Context {
            board,
            goal: self.goal,
            notation,
            reversed,
            length_offset,
            dialect: self.dialect,
            habits: self.habits,
        }
    }

    /// If the readings agree, that is the verdict. An empty text is an empty path.
    #[inline]
    pub(super) fn hear<'t>(&self, board: &Board, truth: Truth, text: &'t str) -> Understood<'t> {
        let heard = self.context(board).read(text);
        let doubted = |doubt, span, text| Understood {
            span,
            text,
            ..Understood::nothing(truth, Verdict::Unreadable, Some(doubt))
        };
        let mut readings = match heard.readings {
            Ok(readings) => readings,
            Err((doubt, span)) => return doubted(doubt, span, heard.text),
        };
        let judged = |answer: &Answer| judge(board, self.goal, truth, answer, self.reading);
        let last = readings.pop().expect("there is a reading, or a doubt");
        let judgement = judged(&last.answer);
        let disagrees = |other: &Judgement| {
            other.verdict != judgement.verdict && !(other.passed && judgement.passed)
        };
        if let Some((rival, other)) = readings
            .iter()
            .rev()
            .map(|rival| (rival, judged(&rival.answer)))
            .find(|rival| disagrees(&rival.1))
        {
            let span = rival.span.start.min(last.span.start)..rival.span.end.max(last.span.end);
            let rivals = vec![(rival.span.clone(), other.verdict), (last.span, judgement.verdict)];
            return Understood { rivals, ..doubted(Doubt::Rivals, span, heard.text) };
        }
        if judgement.failed() && !last.is_sure && readings.iter().all(|reading| !reading.is_sure) {
            return doubted(Doubt::Unsure, last.span, heard.text);
        }
        if self.reading.require_path
            && !judgement.failed()
            && !judgement.has_path
            && judgement.length > Some(0)
        {
            return doubted(Doubt::OnlyLength, last.span, heard.text);
        }
        let (is_in_words, is_series) = (last.is_in_words, last.is_series);
        Understood {
            judgement,
            answer: last.answer,
            doubt: None,
            text: heard.text,
            span: last.span,
            rivals: Vec::new(),
            is_in_words,
            is_series,
        }
    }

    /// A failed run is a crash, unless it had plainly said that the board is unsolvable.
    pub(super) fn hear_reply<'t>(
        &self,
        board: &Board,
        truth: Truth,
        reply: &'t Reply,
    ) -> Understood<'t> {
        let heard = match reply.ending {
            Ending::TimedOut => return Understood::nothing(truth, Verdict::Timeout, None),
            Ending::Flooded => return Understood::nothing(truth, Verdict::Unreadable, None),
            _ if reply.output.is_empty() && !self.habits.has_line_for_each_step() => {
                Understood::nothing(truth, Verdict::Unreadable, Some(Doubt::Silence))
            }
            _ => self.hear(board, truth, &reply.output),
        };
        let is_plain =
            |heard: &Understood<'_>| heard.answer == Answer::Unsolvable && heard.is_in_words;
        // It may be said as a one-line error message. A stack trace that has the word is a crash.
        let errors = reply.errors.trim();
        if matches!(heard.doubt, Some(Doubt::Silence | Doubt::NoAnswer | Doubt::NoMatch))
            && !errors.is_empty()
            && !errors.contains('\n')
        {
            let aside = Listener { habits: &Habits::default(), ..*self }.hear(board, truth, errors);
            if is_plain(&aside) && !matches!(reply.ending, Ending::Crashed(_)) {
                return aside;
            }
        }
        // `-1`, and then "no" as the exit status, is deliberate if nothing else is said.
        let is_deliberate = heard.answer == Answer::Unsolvable
            && errors.is_empty()
            && matches!(reply.ending, Ending::Status(1 | -1 | 255));
        match reply.ending == Ending::Normal || is_plain(&heard) || is_deliberate {
            true => heard,
            false => Understood::nothing(truth, Verdict::Crash, None),
        }
    }
}
