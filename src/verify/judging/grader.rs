//! The verdict on a text, and on a reply, however it ended.

use std::borrow::Cow;
use std::ops::Range;

use super::matching::{Difference, Match};
use super::output_format::{OutputFormat, Shows};
use super::verdict::{Case, Judgement, Reading, Truth, Verdict, judge};
use crate::Board;
use crate::text::answers::{Context, Facts, Parsed, Unparsed, choose, outline, parse_bare};
use crate::text::{Answer, Dialect, Doubt};
use crate::verify::ending::Ending;
use crate::verify::subject::{Finish, Reply};

/// All that it takes to read and judge one solver's answers.
#[derive(Clone, Copy)]
pub(in crate::verify) struct Grader<'a> {
    pub(in crate::verify) goal: &'a Board,
    pub(in crate::verify) reading: Reading,
    pub(in crate::verify) dialect: &'a Dialect,
    pub(in crate::verify) format: &'a OutputFormat,
}

/// A judgement, and the reading behind it.
pub(in crate::verify) struct Graded<'t> {
    pub(in crate::verify) judgement: Judgement,
    pub(in crate::verify) answer: Answer,
    pub(in crate::verify) doubt: Option<Doubt>,
    /// What the spans refer to.
    pub(super) text: Cow<'t, str>,
    /// The text taken as the answer, or else the cause of the doubt.
    pub(super) span: Range<usize>,
    /// Another answer, which disagrees.
    pub(super) other: Option<Range<usize>>,
    pub(super) difference: Option<(Match, Difference)>,
}

impl<'t> Graded<'t> {
    pub(in crate::verify) fn without_answer(truth: Truth, verdict: Verdict) -> Graded<'t> {
        Graded {
            judgement: truth.with(verdict),
            answer: Answer::Unreadable,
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

    #[inline]
    pub(in crate::verify) fn read(&self) -> &str {
        self.text[self.span.clone()].trim_ascii()
    }

    /// Whether it gives moves to make, or a number of them.
    pub(in crate::verify) fn is_solution(&self) -> bool {
        self.judgement.length.is_some_and(|length| length > 0)
    }

    /// Whether the text has nothing that could be an answer.
    pub(in crate::verify) fn has_no_answer(&self) -> bool {
        matches!(self.doubt, Some(Doubt::Silence | Doubt::NoAnswer | Doubt::NoMatch))
    }

    /// Whether it says "unsolvable" in words, and not by `None` or `-1`.
    fn says_unsolvable(&self) -> bool {
        self.answer == Answer::Unsolvable && !outline(self.read()).numbers.contains(&Some(-1))
    }
}

impl<'a> Grader<'a> {
    pub(in crate::verify) fn context(&self, board: &'a Board) -> Context<'a> {
        let Reading { notation, reversed, length_offset, .. } = self.reading;
        Context { board, goal: self.goal, notation, reversed, length_offset, dialect: self.dialect }
    }

    /// An empty text is an empty path.
    #[inline]
    pub(in crate::verify) fn grade<'t>(
        &self,
        board: &Board,
        truth: Truth,
        text: &'t str,
    ) -> Graded<'t> {
        let context = self.context(board);
        if let Some(parsed) = parse_bare(text, &context) {
            return self.judge(board, truth, text.into(), parsed);
        }
        let mut facts = match Facts::read(text, &context) {
            Ok(facts) => facts,
            Err(unparsed) => return unread(truth, "".into(), unparsed),
        };
        self.format.filter(&mut facts, &context);
        match choose(&facts, &context) {
            Ok(parsed) => self.judge(board, truth, facts.text, parsed),
            Err(unparsed) => unread(truth, facts.text, unparsed),
        }
    }

    #[inline]
    fn judge<'t>(
        &self,
        board: &Board,
        truth: Truth,
        text: Cow<'t, str>,
        parsed: Parsed,
    ) -> Graded<'t> {
        let mut judgement = judge(board, self.goal, truth, &parsed.answer, self.reading);
        if let Some(doubt) = self.doubt(board, &parsed, &judgement) {
            return unread(truth, text, doubt.at(&parsed.span));
        }
        let mut difference = None;
        if let Some(search) = self.reading.search
            && let Answer::Path { replay, .. } = &parsed.answer
            && judgement.passed
            && board != self.goal
            && let Some(found) = search.difference(board, self.goal, &replay.moves, &text)
        {
            judgement.verdict = found.verdict();
            judgement.passed = false;
            difference = Some((search, found));
        }
        let Parsed { answer, span, .. } = parsed;
        Graded { judgement, answer, doubt: None, text, span, other: None, difference }
    }

    /// Why an answer that was read gets no verdict after all.
    #[inline]
    fn doubt(&self, board: &Board, parsed: &Parsed, judgement: &Judgement) -> Option<Doubt> {
        match parsed.answer {
            Answer::Unsolvable => None,
            Answer::Length(number) if judgement.failed() => {
                self.is_solved_by_tile(board, number).then_some(Doubt::TileOrLength)
            }
            Answer::Length(_) if self.reading.require_path && judgement.length > Some(0) => {
                Some(Doubt::OnlyLength)
            }
            _ => (judgement.failed() && !parsed.is_plain).then_some(Doubt::Unsure),
        }
    }

    fn is_solved_by_tile(&self, board: &Board, number: u64) -> bool {
        let step = u8::try_from(number).ok().and_then(|tile| board.move_of_tile(tile));
        step.and_then(|step| board.after(step)).as_ref() == Some(self.goal)
    }

    /// The verdict on a whole run of the solver.
    pub(in crate::verify) fn grade_reply<'t>(&self, case: &Case, reply: &'t Reply) -> Graded<'t> {
        let finish = reply.finish();
        match finish {
            Finish::TimedOut => return Graded::without_answer(case.truth, Verdict::Timeout),
            Finish::Flooded => return Graded::unreadable(case.truth, Doubt::TooLong),
            Finish::Normal | Finish::AskedForMore | Finish::Failed => {}
        }
        let graded = self.grade_output(case, &reply.output);
        if graded.has_no_answer()
            && let Some(refusal) = self.unsolvable_as_error(case, reply)
        {
            return refusal;
        }
        let stands = match finish {
            Finish::Normal => true,
            _ if graded.says_unsolvable() => true,
            // A path that stops short was cut off by the question.
            Finish::AskedForMore => {
                !graded.span.is_empty()
                    && !matches!(graded.judgement.verdict, Verdict::Unreadable | Verdict::WrongEnd)
            }
            // `-1`, and then "no" as the exit status, is deliberate if nothing else is said.
            _ => {
                graded.answer == Answer::Unsolvable
                    && reply.errors.trim().is_empty()
                    && matches!(reply.ending, Ending::Status(1 | -1 | 255))
            }
        };
        if stands { graded } else { Graded::without_answer(case.truth, Verdict::Crash) }
    }

    /// The verdict on what a program printed, however it ended.
    pub(in crate::verify) fn grade_output<'t>(&self, case: &Case, output: &'t str) -> Graded<'t> {
        let is_solved = case.board == *self.goal;
        // With a line for each step, no step means no line.
        if output.is_empty() && !(is_solved && self.format.shows == Shows::Steps) {
            return Graded::unreadable(case.truth, Doubt::Silence);
        }
        let graded = self.grade(&case.board, case.truth, output);
        // A pattern picks out a path or a length, and some boards have neither.
        if graded.doubt == Some(Doubt::NoMatch) {
            let dialect = &Dialect { pattern: None, ..self.dialect.clone() };
            let grader = Grader { dialect, format: &OutputFormat::default(), ..*self };
            let whole = grader.grade(&case.board, case.truth, output);
            if whole.says_unsolvable() || (is_solved && whole.judgement.passed) {
                return whole;
            }
        }
        // A prompt has no line end, so a short answer may share its line, and make it unreadable.
        if graded.answer == Answer::Unreadable
            && !self.format.prompt.is_empty()
            && let Some(rest) = output.strip_prefix(&self.format.prompt)
        {
            let alone = self.grade(&case.board, case.truth, rest);
            if alone.answer == Answer::Unsolvable || (is_solved && alone.judgement.passed) {
                return alone;
            }
        }
        graded
    }

    /// "Unsolvable" may be said as an error message of one line. A stack trace that has the word is a crash.
    fn unsolvable_as_error<'t>(&self, case: &Case, reply: &'t Reply) -> Option<Graded<'t>> {
        let errors = reply.errors.trim();
        if errors.contains('\n') || matches!(reply.ending, Ending::Crashed(_)) {
            return None;
        }
        let message = errors.strip_prefix("Error:").unwrap_or(errors);
        let graded = self.grade(&case.board, case.truth, message);
        graded.says_unsolvable().then_some(graded)
    }
}

fn unread(truth: Truth, text: Cow<'_, str>, unparsed: Unparsed) -> Graded<'_> {
    let Unparsed { doubt, span, other } = unparsed;
    Graded { text, span, other, ..Graded::unreadable(truth, doubt) }
}
