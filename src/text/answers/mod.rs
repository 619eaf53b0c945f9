//! What a solver's answer says. `docs/check.md` states the rules, each with an example.
//!
//! The reader knows a small grammar, and accounts for every character. There are four steps:
//!
//! 1. `region` removes the wrapping: colours, tags, LaTeX and Markdown. `records` rewrites JSON and
//!    tables as plain lines.
//! 2. `clauses` cuts the text between its boards into clauses of tokens.
//! 3. `facts` turns each clause into one fact, by the rules in `statements`. `steps` has the grammar
//!    of a path, `labels` reads the words before it, and `phrases` has the ways to say "unsolvable".
//! 4. `choice` finds the answer among the facts, with `paths` and `series`. Only this step sees more
//!    than one clause.
//!
//! The words that are understood are in `vocabulary`. Each step takes time in proportion to the text.

mod choice;
mod clauses;
mod dialect;
mod facts;
mod labels;
mod paths;
mod phrases;
mod records;
mod region;
mod series;
mod shown;
mod statements;
mod steps;
mod trace;
mod vocabulary;

use std::ops::Range;

pub(crate) use choice::choose;
pub(crate) use clauses::outline;
pub use dialect::{Dialect, MoveWords, Pattern};
pub(crate) use facts::{Evidence, Fact, FactKind, Facts, Label};
pub use steps::Replay;
pub(crate) use trace::{Boards, classify_boards};

use super::notation::Notation;
use crate::puzzle::{Board, Goal, Move};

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

/// The question that a text answers, and how it is written.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) board: &'a Board,
    pub(crate) goal: &'a Board,
    pub(crate) notation: Notation,
    pub(crate) reversed: bool,
    pub(crate) length_offset: i8,
    pub(crate) dialect: &'a Dialect,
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

/// The fast path, for a line that is only letters, a number or `unsolvable`.
#[inline]
pub(crate) fn parse_bare(text: &str, context: &Context<'_>) -> Option<Parsed> {
    let (line, dialect) = (text.trim_ascii_end(), context.dialect);
    if dialect.pattern.is_some() || dialect.moves.is_some() || line.len() > 1000 {
        return None;
    }
    let answer = match line.as_bytes() {
        b"unsolvable" | b"-1" => Answer::Unsolvable,
        [b'0'..=b'9'] | [b'1'..=b'9', b'0'..=b'9'] if context.notation != Notation::Numbers => {
            Answer::Length(line.parse().ok()?)
        }
        letters if !context.reversed && letters.iter().all(|letter| b"UDLR".contains(letter)) => {
            let moves = letters.iter().filter_map(|&letter| Move::of_letter(letter));
            let moves = moves.map(|direction| context.notation.blank_move(direction)).collect();
            Answer::Path { replay: Replay::of_moves(context.board, moves), claimed: None }
        }
        _ => return None,
    };
    Some(Parsed { answer, span: 0..line.len(), is_plain: true })
}

impl Answer {
    /// Reads one answer with the default settings. An empty text is an empty path.
    pub fn parse(text: &str, board: &Board, goal: &Board, notation: Notation) -> Answer {
        let dialect = &Dialect::default();
        let context = Context { board, goal, notation, reversed: false, length_offset: 0, dialect };
        let parsed = Facts::read(text, &context).and_then(|facts| choose(&facts, &context));
        parsed.map_or(Answer::Unreadable, |parsed| parsed.answer)
    }
}

/// Whether a cell of a table could be somebody's answer: it holds one, or it is a sentence.
pub(super) fn could_be_answer(text: &str, board: &Board) -> bool {
    let goal = Goal::Last.board(board.size()).unwrap_or_else(|_| board.clone());
    let words = text.split_whitespace().filter(|word| word.contains(char::is_alphabetic));
    words.count() >= 3
        || (!text.trim().is_empty()
            && Answer::parse(text, board, &goal, Notation::Blank) != Answer::Unreadable)
}
