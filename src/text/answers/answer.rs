//! What a text can turn out to say.

use std::ops::Range;

use super::dialect::Dialect;
use super::habits::Habits;
use super::steps::Steps;
use crate::puzzle::Board;
use crate::text::notation::Notation;

/// What a solver said about a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// That it cannot be solved.
    Unsolvable,
    /// Only how many moves it takes.
    Length(u64),
    /// How to solve it, and perhaps also in how many moves.
    Path {
        /// The way to the goal.
        steps: Steps,
        /// The length that was stated beside it.
        claimed: Option<u64>,
    },
    /// Nothing that could be understood beyond doubt.
    Unreadable,
}

/// Why an answer is unreadable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// There is no text at all.
    Silence,
    /// The text has no path, length or "unsolvable".
    NoAnswer,
    /// The pattern matches nothing.
    NoMatch,
    /// A path has something in it that is not a move.
    NotAllMoves,
    /// A length, `None` or `-1` stands beside text that is not understood.
    NotAlone,
    /// "Unsolvable" stands beside a path or a length.
    Contradiction,
    /// The boards do not follow one another, as a search's trace does not.
    Trace,
    /// A number is wrong as a length, but right as the tile to slide.
    TileOrLength,
    /// The text can be read in ways that get different verdicts.
    Rivals,
    /// What may be a path is wrong, but may have been misunderstood.
    Unsure,
    /// A path was required, and there is only a length.
    OnlyLength,
}

/// The question that a text answers, and what is known of how it is written.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) board: &'a Board,
    pub(crate) goal: &'a Board,
    pub(crate) notation: Notation,
    pub(crate) reversed: bool,
    pub(crate) length_offset: i8,
    pub(crate) dialect: &'a Dialect,
    pub(crate) habits: &'a Habits,
}

/// One way to read a text.
#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub(crate) answer: Answer,
    pub(crate) span: Range<usize>,
    /// Whether a wrong answer can be called wrong on this reading.
    pub(crate) is_sure: bool,
    /// Whether it is said in words, and not by `None` or `-1`.
    pub(crate) is_in_words: bool,
    /// Whether it is a path with a line or a board for each step.
    pub(crate) is_series: bool,
}

impl Candidate {
    pub(super) fn sure(answer: Answer, span: Range<usize>) -> Candidate {
        Candidate { answer, span, is_sure: true, is_in_words: true, is_series: false }
    }
}
