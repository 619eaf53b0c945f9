//! From a text to its readings.

use std::borrow::Cow;
use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::answer::{Answer, Candidate, Context, Doubt};
use super::choice::Doubted;
use super::chooser::Chooser;
use super::dialect::Dialect;
use super::habits::{Habits, Outline, PathHabit};
use super::steps::{self, Steps};
use super::{clauses, lexicon, region, sentences, shown, tokens};
use crate::puzzle::{Board, Move};
use crate::text::characters::simplified;
use crate::text::notation::Notation;

/// A text, and its readings: never none, and the likeliest last.
pub(crate) struct Heard<'a> {
    /// What the spans refer to.
    pub(crate) text: Cow<'a, str>,
    pub(crate) readings: Result<SmallVec<[Candidate; 1]>, Doubted>,
}

impl Answer {
    /// Reads an answer for `board`. It is unreadable if it can be read in several ways;
    /// [`check`](crate::verify::check) judges them all.
    ///
    /// An empty line is an empty path, but no text at all is unreadable.
    pub fn parse(text: &str, board: &Board, goal: &Board, notation: Notation) -> Answer {
        let (dialect, habits) = (&Dialect::default(), &Habits::default());
        let context =
            Context { board, goal, notation, reversed: false, length_offset: 0, dialect, habits };
        let readings =
            context.read(text).readings.ok().filter(|_| !text.is_empty()).unwrap_or_default();
        let answers = readings.into_iter().map(|reading| reading.answer);
        answers
            .reduce(|first, other| if first == other { first } else { Answer::Unreadable })
            .unwrap_or(Answer::Unreadable)
    }
}

impl Context<'_> {
    /// Every reading of a text. An empty one is the empty path.
    #[inline]
    pub(crate) fn read<'t>(&self, text: &'t str) -> Heard<'t> {
        match self.quick(text) {
            Some(reading) => Heard { text: text.into(), readings: Ok(smallvec![reading]) },
            None => self.read_all(text),
        }
    }

    /// The fast path, for an answer with nothing around it. The general rules would read the same.
    #[inline]
    fn quick(&self, text: &str) -> Option<Candidate> {
        let (bare, start) = (text.trim_ascii(), text.len() - text.trim_ascii_start().len());
        let answer = match bare.as_bytes() {
            _ if self.dialect.pattern.is_some() || self.dialect.moves.is_some() => return None,
            b"unsolvable" | b"-1" => Answer::Unsolvable,
            [b'0'..=b'9', ..]
                if self.notation == Notation::Numbers || self.habits.path == PathHabit::Tiles =>
            {
                return None;
            }
            [b'0'..=b'9', ..]
                if bare.len() <= 3 && steps::move_between(self.board, self.goal).is_none() =>
            {
                Answer::Length(bare.parse().ok()?)
            }
            letters
                if letters
                    .iter()
                    .all(|&letter| letter < b'a' && Move::of_letter(letter).is_some()) =>
            {
                let moves =
                    letters.iter().map(|&letter| Move::of_letter(letter).unwrap_or(Move::Up));
                Answer::Path { steps: Steps::Directions(moves.collect()), claimed: None }
            }
            _ => return None,
        };
        Some(Candidate {
            is_in_words: bare != "-1",
            ..Candidate::sure(answer, start..start + bare.len())
        })
    }

    #[inline(never)]
    fn read_all<'t>(&self, text: &'t str) -> Heard<'t> {
        let (text, is_match) = self.prepare(text);
        let mut readings = self.in_regions(&text);
        // "Unsolvable" is often said apart from the usual answer, where the pattern does not look.
        let is_unsolvable = |readings: &Vec<Candidate>| {
            readings.iter().all(|reading| reading.answer == Answer::Unsolvable)
        };
        if !is_match && !readings.as_ref().is_ok_and(is_unsolvable) {
            readings = Err((Doubt::NoMatch, 0..0));
        }
        Heard { text, readings: readings.map(SmallVec::from_vec) }
    }

    /// The text that is read, and whether the pattern, if there is one, picked it.
    fn prepare<'t>(&self, text: &'t str) -> (Cow<'t, str>, bool) {
        let mut text = Cow::from(text);
        if text.contains(|c: char| c.is_ascii_control() && c != '\n' && c != '\t') {
            text = anstream::adapter::strip_str(&text)
                .to_string()
                .replace("\r\n", "\n")
                .replace('\r', "\n")
                .into();
        }
        let picked = self.dialect.pattern.as_ref().map(|pattern| pattern.pick(&text));
        let is_match = picked != Some(None);
        text = match picked.flatten() {
            Some(picked) => picked.into(),
            None => {
                region::as_labelled(&text).map_or_else(|| region::without_thoughts(text), Cow::from)
            }
        };
        text = self.dialect.with_plain_blank(text);
        if !text.is_ascii() {
            text = simplified(&text).into_owned().into();
        }
        (shown::stacked(&text).map_or(text, Cow::from), is_match)
    }

    fn in_regions(&self, text: &str) -> Result<Vec<Candidate>, Doubted> {
        let chooser = |text: &str, part| {
            Chooser::new(sentences::find(text, &self.lines(text, part), self.habits), self)
        };
        let starts_with_answer = |text: &str| {
            let lines = self.lines(text, 0..text.len());
            let mut tokens = lines.iter().flatten().filter(|token| !clauses::is_decoration(token));
            tokens.next().is_some_and(|first| {
                first.word().is_none() || first.means(&[lexicon::Sense::Unsolvable])
            })
        };
        let marked = self
            .dialect
            .pattern
            .is_none()
            .then(|| region::marked(text, starts_with_answer))
            .flatten();
        let Some(marked) = marked else {
            let is_empty = text.trim().is_empty();
            let empty = || {
                Candidate::sure(Answer::Path { steps: Steps::of(Vec::new()), claimed: None }, 0..0)
            };
            return if is_empty {
                Ok(vec![empty()])
            } else {
                chooser(text, 0..text.len()).readings(false)
            };
        };
        let own = chooser(text, marked.clone()).readings(true)?;
        let mut readings = chooser(text, marked.end..text.len()).rivals(false)?;
        // A right length does not make up for a wrong path.
        if own.iter().all(|reading| matches!(reading.answer, Answer::Length(_))) {
            readings.extend(chooser(text, 0..marked.start).rivals(true)?);
        }
        readings.extend(own);
        Ok(readings)
    }

    fn lines(&self, text: &str, part: Range<usize>) -> Vec<Vec<tokens::Token>> {
        tokens::lines(text, part, self.board.size(), self.dialect.moves.as_ref())
    }

    /// The lines of a text that have anything in them, for learning a program's habits.
    pub(crate) fn outline(&self, text: &str) -> Vec<Outline> {
        let (text, _) = self.prepare(text);
        let lines = self.lines(&text, 0..text.len());
        lines.iter().filter(|line| !line.is_empty()).map(|line| Outline::of(line, &text)).collect()
    }
}
