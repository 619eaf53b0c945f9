//! What a solver's answer says. `docs/check.md` states the rules, each with an example.
//!
//! The reader knows a small grammar, and accounts for every character. There are four steps:
//!
//! 1. `region` removes the wrapping: colours, tags, LaTeX and Markdown. `records` rewrites JSON and
//!    tables as plain lines.
//! 2. `clauses` cuts the text between its boards into clauses of `tokens`.
//! 3. `reader` turns each clause into `facts`, by the rules in `statements`. `steps` has the grammar
//!    of a path, `labels` reads the words before it, and `phrases` finds "unsolvable".
//! 4. `choice` finds the answer among the facts. Only this step sees more than one clause.
//!
//! The words that are understood are in `vocabulary`. Each step takes time in proportion to the text.

mod answer;
mod choice;
mod clauses;
mod dialect;
mod facts;
mod labels;
mod phrases;
mod reader;
mod records;
mod region;
mod replay;
mod statements;
mod steps;
mod tokens;
mod vocabulary;

pub use answer::{Answer, Doubt};
pub(crate) use answer::{Parsed, Unparsed};
pub(crate) use choice::{Boards, choose, classify_boards, is_direction};
pub(crate) use clauses::outline;
pub(crate) use dialect::Context;
pub use dialect::{Dialect, MoveWords, Pattern};
pub(crate) use facts::{Evidence, Fact, FactKind, Facts};
pub(crate) use labels::Label;
pub use replay::Replay;

use super::notation::Notation;
use crate::puzzle::{Board, Goal, Move, Path};

/// The fast path, for a line that is only letters, a number or `unsolvable`.
#[inline]
pub(crate) fn parse_bare(text: &str, context: &Context<'_>) -> Option<Parsed> {
    /// A longer line may pass a limit, which only the full reader checks.
    const LONGEST: usize = 1000;
    let line = text.trim_ascii_end();
    if context.dialect.pattern.is_some() || context.dialect.moves.is_some() || line.len() > LONGEST
    {
        return None;
    }
    let answer = match line.as_bytes() {
        b"unsolvable" | b"-1" => Answer::Unsolvable,
        [b'0'..=b'9'] | [b'1'..=b'9', b'0'..=b'9'] if context.notation != Notation::Numbers => {
            Answer::Length(line.parse().ok()?)
        }
        letters if !context.reversed && letters.iter().all(|letter| b"UDLR".contains(letter)) => {
            let directions = letters.iter().filter_map(|&letter| Move::of_letter(letter));
            let moves: Path = directions.map(|step| context.notation.blank_move(step)).collect();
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

/// Whether a cell of a table could be somebody's answer: it holds one, or a sentence, or signs that may
/// be arrows.
pub(super) fn could_be_answer(text: &str, board: &Board) -> bool {
    if text.trim().is_empty() {
        return false;
    }
    let words = text.split_whitespace().filter(|word| word.contains(char::is_alphabetic));
    let is_sentence = words.count() >= 3;
    // A `v` is an arrow beside `^`, `<` and `>`.
    let has_only_signs = !text.contains(|c: char| c.is_alphanumeric() && c != 'v' && c != 'V');
    let goal = Goal::Last.board(board.size()).unwrap_or_else(|_| board.clone());
    is_sentence
        || (has_only_signs && text.trim() != "-")
        || Answer::parse(text, board, &goal, Notation::Blank) != Answer::Unreadable
}
