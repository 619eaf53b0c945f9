//! The verdict on a text, and on a reply, however it ended.

use std::borrow::Cow;
use std::ops::Range;

use super::judge::{Judgement, Reading, Truth, Verdict, judge};
use super::matching::{Difference, Match};
use super::outcome::Excerpt;
use super::output_format::OutputFormat;
use super::subject::{Ending, Reply};
use crate::Board;
use crate::text::answers::{Context, Facts, Parsed, Unparsed, choose, outline, parse_bare};
use crate::text::{Answer, Dialect, Doubt};

/// What a program reports when it asks for more input than there is.
const END_OF_INPUT: [&str; 2] = ["EOFError", "NoSuchElementException"];

/// All that it takes to read and judge one solver's answers.
#[derive(Clone, Copy)]
pub(super) struct Grader<'a> {
    pub(super) goal: &'a Board,
    pub(super) reading: Reading,
    pub(super) dialect: &'a Dialect,
    pub(super) format: &'a OutputFormat,
}

/// A judgement, and the reading behind it.
pub(super) struct Graded<'t> {
    pub(super) judgement: Judgement,
    pub(super) answer: Answer,
    pub(super) doubt: Option<Doubt>,
    /// What the spans refer to.
    pub(super) text: Cow<'t, str>,
    /// The text taken as the answer, or else the cause of the doubt.
    pub(super) span: Range<usize>,
    /// Another answer, which disagrees.
    pub(super) other: Option<Range<usize>>,
    pub(super) difference: Option<(Match, Difference)>,
}

impl<'t> Graded<'t> {
    pub(super) fn without_answer(truth: Truth, verdict: Verdict) -> Graded<'t> {
        let (judgement, answer) = (truth.with(verdict), Answer::Unreadable);
        Graded {
            judgement,
            answer,
            doubt: None,
            text: "".into(),
            span: 0..0,
            other: None,
            difference: None,
        }
    }

    pub(super) fn unreadable(truth: Truth, doubt: Doubt) -> Graded<'t> {
        Graded { doubt: Some(doubt), ..Graded::without_answer(truth, Verdict::Unreadable) }
    }

    pub(super) fn read(&self) -> &str {
        self.text[self.span.clone()].trim()
    }

    #[inline]
    pub(super) fn summary(&self) -> (Judgement, Excerpt) {
        (self.judgement, Excerpt::new(&self.text[self.span.clone()]))
    }

    /// Whether it gives moves to make, or a number of them.
    pub(super) fn is_solution(&self) -> bool {
        self.judgement.length.is_some_and(|length| length > 0)
    }

    /// Whether it says "unsolvable" in words, and not by `None` or `-1`.
    fn says_unsolvable(&self) -> bool {
        self.answer == Answer::Unsolvable && !outline(self.read()).1.contains(&Some(-1))
    }
}

impl<'a> Grader<'a> {
    pub(super) fn context(&self, board: &'a Board) -> Context<'a> {
        let Reading { notation, reversed, length_offset, .. } = self.reading;
        Context { board, goal: self.goal, notation, reversed, length_offset, dialect: self.dialect }
    }

    /// An empty text is an empty path.
    #[inline]
    pub(super) fn grade<'t>(&self, board: &Board, truth: Truth, text: &'t str) -> Graded<'t> {
        let context = self.context(board);
        let (text, parsed) = match parse_bare(text, &context) {
            Some(parsed) => (text.into(), Ok(parsed)),
            None => self.parse(text, &context),
        };
        let judged = parsed.and_then(|parsed| {
            let judgement = judge(board, self.goal, truth, &parsed.answer, self.reading);
            match self.doubt(board, &parsed, &judgement) {
                Some(doubt) => Err(doubt.at(&parsed.span)),
                None => Ok((parsed, judgement)),
            }
        });
        match judged {
            Ok((Parsed { answer, span, .. }, mut judgement)) => {
                let difference = match (&answer, self.reading.search) {
                    (Answer::Path { replay, .. }, Some(search))
                        if judgement.passed && board != self.goal =>
                    {
                        search
                            .difference(board, self.goal, &replay.moves, &text)
                            .map(|difference| (search, difference))
                    }
                    _ => None,
                };
                if difference.is_some() {
                    (judgement.verdict, judgement.passed) = (Verdict::DifferentSearch, false);
                }
                Graded { judgement, answer, doubt: None, text, span, other: None, difference }
            }
            Err(Unparsed { doubt, span, other }) => {
                let doubt = if self.format.ignores_input { Doubt::IgnoresInput } else { doubt };
                Graded { text, span, other, ..Graded::unreadable(truth, doubt) }
            }
        }
    }

    fn parse<'t>(
        &self,
        text: &'t str,
        context: &Context<'_>,
    ) -> (Cow<'t, str>, Result<Parsed, Unparsed>) {
        match Facts::read(text, context) {
            Ok(mut facts) => {
                self.format.filter(&mut facts, context);
                let parsed = choose(&facts, context);
                (facts.text, parsed)
            }
            Err(unparsed) => ("".into(), Err(unparsed)),
        }
    }

    /// Why an answer that was read gets no verdict after all.
    #[inline]
    fn doubt(&self, board: &Board, parsed: &Parsed, judgement: &Judgement) -> Option<Doubt> {
        let solves_as_tile = |number: u64| {
            let step = number.try_into().ok().and_then(|tile| board.move_of_tile(tile));
            step.and_then(|step| board.after(step)).as_ref() == Some(self.goal)
        };
        match parsed.answer {
            Answer::Unsolvable => None,
            _ if self.format.ignores_input => Some(Doubt::IgnoresInput),
            Answer::Length(number) if judgement.failed() => {
                solves_as_tile(number).then_some(Doubt::TileOrLength)
            }
            Answer::Length(_) if self.reading.require_path && judgement.length > Some(0) => {
                Some(Doubt::OnlyLength)
            }
            _ => (judgement.failed() && !parsed.is_plain).then_some(Doubt::Unsure),
        }
    }

    /// A failed run is a crash, unless it had plainly said that the board is unsolvable, or failed only
    /// by asking for more input after its answer.
    pub(super) fn grade_reply<'t>(
        &self,
        board: &Board,
        truth: Truth,
        reply: &'t Reply,
    ) -> Graded<'t> {
        let graded = match reply.ending {
            Ending::TimedOut => return Graded::without_answer(truth, Verdict::Timeout),
            Ending::Flooded => return Graded::unreadable(truth, Doubt::TooLong),
            _ if reply.output.is_empty()
                && !(self.format.has_line_for_each_step && board == self.goal) =>
            {
                Graded::unreadable(truth, Doubt::Silence)
            }
            _ => self.grade(board, truth, &reply.output),
        };
        // It may be said as a one-line error message. A stack trace that has the word is a crash.
        let errors = reply.errors.trim();
        if matches!(graded.doubt, Some(Doubt::Silence | Doubt::NoAnswer | Doubt::NoMatch))
            && !errors.contains('\n')
            && !matches!(reply.ending, Ending::Crashed(_))
            && let aside = self.grade(board, truth, errors.strip_prefix("Error:").unwrap_or(errors))
            && aside.says_unsolvable()
        {
            return aside;
        }
        // `-1`, and then "no" as the exit status, is deliberate if nothing else is said.
        let is_deliberate = graded.answer == Answer::Unsolvable
            && errors.is_empty()
            && matches!(reply.ending, Ending::Status(1 | -1 | 255));
        let is_finished = reply.ending == Ending::Normal
            || (wants_more_input(reply)
                && graded.answer != Answer::Unreadable
                && !graded.span.is_empty());
        match is_finished || is_deliberate || graded.says_unsolvable() {
            true => graded,
            false => Graded::without_answer(truth, Verdict::Crash),
        }
    }
}

/// Whether a program ended because it asked for more input, as "Play again?" does.
pub(super) fn wants_more_input(reply: &Reply) -> bool {
    reply.ending == Ending::Status(1)
        && END_OF_INPUT.iter().any(|error| reply.errors.contains(error))
}
