//! The words before a value.

use super::tokens::{Token, has, has_objection, has_word};
use super::vocabulary::{Class, Sense};

/// The words before a value. They are known only if every one of them is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    None,
    /// `Move:` or `Action:`, which may come once for each step.
    Step,
    /// `Optimal solution:`
    Path,
    /// `Goal state:`
    Goal,
    /// `Expected solution:`
    Unknown,
}

/// Whether every word is known, and only punctuation and whole numbers stand among them.
pub(super) fn is_known(tokens: &[Token<'_>]) -> bool {
    // "Possible moves" are not the moves that were made, but the "best possible moves" are.
    if has_word(tokens, "possible") && !has(tokens, Sense::Best) {
        return false;
    }
    let is_known = |token: &Token<'_>| match token.class {
        Class::Separator | Class::Colon if !token.is_word() => token.text != ">",
        Class::Number(_) => true,
        // Other depths are those of a search.
        _ if token.is("depth") => has_word(tokens, "solution"),
        _ => token.has(Sense::Known),
    };
    tokens.iter().all(is_known)
}

/// The number in `5 moves`.
pub(super) fn counted_moves(tokens: &[Token<'_>]) -> Option<u64> {
    tokens.windows(2).find_map(|pair| match pair {
        [count, unit] if unit.has(Sense::Unit) => count.number(),
        _ => None,
    })
}

/// The length in a label: `Solved in 5 moves:`, `Path of length 5:` or `Moves (5):`.
pub(super) fn length_in_label(words: &[Token<'_>]) -> Option<u64> {
    let number_after_noun = |three: &[Token<'_>]| match three {
        [before, number, _] if before.is("length") => number.number(),
        [open, number, close] if open.text == "(" && close.text == ")" => number.number(),
        _ => None,
    };
    counted_moves(words).or_else(|| words.windows(3).find_map(number_after_noun))
}

/// What kind of label some words are; `None` if they deny what follows.
pub(super) fn label_of(words: &[Token<'_>]) -> Option<Label> {
    if has_objection(words) {
        return None;
    }
    if words.iter().all(Token::is_separator) {
        return Some(Label::None);
    }
    let has_length = length_in_label(words).is_some();
    let numbers = words.iter().filter(|token| token.is_number()).count();
    Some(if !is_known(words) || numbers > usize::from(has_length) {
        Label::Unknown
    } else if has(words, Sense::Path) || has_length {
        Label::Path
    } else if has(words, Sense::Step) {
        Label::Step
    } else {
        Label::Unknown
    })
}

/// Where the second label of a clause starts, as `path` does in `length=3 path=ULL`. A prompt that has
/// no line end becomes a part of its own in this way too.
pub(super) fn start_of_second_label(tokens: &[Token<'_>]) -> Option<usize> {
    let mut has_had_colon = false;
    for (place, token) in tokens.iter().enumerate() {
        if token.class != Class::Colon {
            continue;
        }
        if let Some(start) = start_of_label(&tokens[..place])
            && let Some(value) = tokens[..start].last()
            && (has_had_colon || value.class == Class::Letters || value.text == "]")
        {
            return Some(start);
        }
        has_had_colon = true;
    }
    None
}

/// Where the last words before a colon start. A number may follow them, as in `Step 3`.
fn start_of_label(mut tokens: &[Token<'_>]) -> Option<usize> {
    if let [words @ .., last] = tokens
        && last.number().is_some()
    {
        tokens = words;
    }
    let is_in_label =
        |token: &&Token<'_>| token.is_word() && !token.is_move() && token.class != Class::Nothing;
    let words = tokens.iter().rev().take_while(is_in_label).count();
    (words > 0).then(|| tokens.len() - words)
}
