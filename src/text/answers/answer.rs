//! What the reader finds in a text: an answer, or the reason that there is none.

use std::ops::Range;

use super::replay::Replay;

/// What a solver said about a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// That it cannot be solved.
    Unsolvable,
    /// Only how many moves it takes.
    Length(u64),
    /// How to solve it, and perhaps also in how many moves.
    Path {
        /// The moves, and where they lead.
        replay: Replay,
        /// The length that was stated beside them.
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
    /// Something may be part of a path, or may take the answer back, but is not understood.
    NotUnderstood,
    /// An answer that is easy to hit by chance stands beside text that is not understood.
    NotAlone,
    /// Two parts of the text give different answers.
    TwoAnswers,
    /// The boards do not follow one another from the start, as a search's trace does not.
    Trace,
    /// The boards lead from the goal back to the start.
    Backwards,
    /// One board is shown at every step.
    SameBoard,
    /// A number is wrong as a length, but right as the tile to slide.
    TileOrLength,
    /// What may be a path is wrong, but may have been misunderstood.
    Unsure,
    /// A path was required, and there is only a length.
    OnlyLength,
    /// The answer is longer than the limit.
    TooLong,
}

/// An answer, and the text that gave it.
#[derive(Clone, Debug)]
pub(crate) struct Parsed {
    pub(crate) answer: Answer,
    pub(crate) span: Range<usize>,
    /// Whether it can be called wrong on this reading. If not, a wrong one is unreadable.
    pub(crate) is_plain: bool,
}

/// A doubt, and the text that caused it.
#[derive(Clone, Debug)]
pub(crate) struct Unparsed {
    pub(crate) doubt: Doubt,
    pub(crate) span: Range<usize>,
    /// For two answers, the other one.
    pub(crate) other: Option<Range<usize>>,
}

impl Doubt {
    pub(crate) fn at(self, span: &Range<usize>) -> Unparsed {
        Unparsed { doubt: self, span: span.clone(), other: None }
    }
}
