//! The words before a value.

use super::clauses::{Class, Token};
use super::facts::Label;
use super::vocabulary::Sense;

pub(super) fn has(tokens: &[Token<'_>], sense: Sense) -> bool {
    tokens.iter().any(|token| token.senses.has(sense))
}

pub(super) fn has_word(tokens: &[Token<'_>], words: &[&str]) -> bool {
    tokens.iter().any(|token| words.iter().any(|word| token.is(word)))
}

pub(super) fn is_colon(token: &Token<'_>) -> bool {
    matches!(token.class, Class::Colon | Class::Is)
}

/// Whether every word is known, and only punctuation and whole numbers stand among them.
pub(super) fn is_known(tokens: &[Token<'_>]) -> bool {
    // "Possible moves" are not the moves that were made, but the "best possible moves" are.
    let is_choice =
        has_word(tokens, &["possible"]) && !has_word(tokens, &["best", "shortest", "minimum"]);
    let is_known = |token: &Token<'_>| match token.class {
        Class::Separator | Class::Colon if !token.is_word() => token.text != ">",
        Class::Number(_) => true,
        _ => {
            token.senses.has(Sense::Known) || (token.is("depth") && has_word(tokens, &["solution"]))
        }
    };
    !is_choice && tokens.iter().all(is_known)
}

/// The place of the number in `5 moves`.
pub(super) fn counted_moves(tokens: &[Token<'_>]) -> Option<usize> {
    let is_unit =
        |token: &Token<'_>| token.class == Class::Moves || token.is("move") || token.is("step");
    tokens.windows(2).position(|pair| pair[0].number().is_some() && is_unit(&pair[1]))
}

/// What kind of label some words are, and any length in them: `Solved in 5 moves:` or `Moves (5):`.
/// `None` if they deny what follows.
pub(super) fn label_of(words: &[Token<'_>]) -> Option<(Label, Option<u64>)> {
    if has(words, Sense::Denial) || has(words, Sense::Change) {
        return None;
    }
    let is_after_noun = |three: &[Token<'_>]| {
        three[1].number().is_some()
            && (three[0].is("length") || (three[0].text == "(" && three[2].text == ")"))
    };
    let place = counted_moves(words)
        .or_else(|| words.windows(3).position(is_after_noun).map(|start| start + 1));
    let numbers = words.iter().filter(|token| token.is_number()).count();
    let label = match () {
        _ if words.iter().all(|token| token.class == Class::Separator) => Label::None,
        _ if !is_known(words) || numbers > usize::from(place.is_some()) => Label::Unknown,
        _ if has(words, Sense::Path) || place.is_some() => Label::Path,
        _ if has(words, Sense::Step) => Label::Step,
        _ => Label::Unknown,
    };
    Some((label, place.and_then(|place| words[place].number())))
}

/// A clause with several labels, cut before each: `length=3` `path=ULL`. A prompt that has no line end
/// becomes a part of its own in this way too.
pub(super) fn split_at_labels<'a, 't>(
    mut tokens: &'a [Token<'t>],
) -> impl Iterator<Item = &'a [Token<'t>]> {
    std::iter::from_fn(move || {
        let colons = tokens.iter().enumerate().filter(|(_, token)| token.class == Class::Colon);
        let next_label = colons.enumerate().find_map(|(earlier_colons, (colon, _))| {
            let has_number = colon > 0 && tokens[colon - 1].number().is_some();
            let before = &tokens[..colon - usize::from(has_number)];
            let is_word = |token: &&Token<'_>| {
                token.is_word() && !token.is_move() && token.class != Class::Nothing
            };
            let start = before.len() - before.iter().rev().take_while(is_word).count();
            let last = before[..start].last().filter(|_| start < before.len())?;
            (earlier_colons > 0 || last.class == Class::Letters || last.text == "]")
                .then_some(start)
        });
        let part;
        (part, tokens) = tokens.split_at(next_label.unwrap_or(tokens.len()));
        Some(part).filter(|part| !part.is_empty())
    })
}
