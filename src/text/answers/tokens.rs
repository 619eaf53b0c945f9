//! The tokens of a clause, and the questions that every rule asks about them.

use std::ops::Range;

use super::vocabulary::{Class, Meaning, Sense, Senses};

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'t> {
    pub(super) class: Class,
    senses: Senses,
    pub(super) text: &'t str,
    pub(super) start: usize,
}

impl<'t> Token<'t> {
    pub(super) fn new(meaning: Meaning, text: &'t str, start: usize) -> Token<'t> {
        Token { class: meaning.class, senses: meaning.senses, text, start }
    }

    pub(super) fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    pub(super) fn has(&self, sense: Sense) -> bool {
        self.senses.has(sense)
    }

    pub(super) fn has_no_sense(&self) -> bool {
        self.senses == Senses::default()
    }

    pub(super) fn is_separator(&self) -> bool {
        self.class == Class::Separator
    }

    /// Whether it may end a label: `:`, `=` or "is".
    pub(super) fn is_colon(&self) -> bool {
        matches!(self.class, Class::Colon | Class::Is)
    }

    pub(super) fn is_word(&self) -> bool {
        self.text.starts_with(char::is_alphabetic)
    }

    pub(super) fn is_move(&self) -> bool {
        matches!(self.class, Class::Direction(_) | Class::Letters)
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self.class, Class::Number(_) | Class::OtherNumber) || self.text == "-1"
    }

    pub(super) fn number(&self) -> Option<u64> {
        if let Class::Number(number) = self.class { Some(number) } else { None }
    }
}

/// From the start of the first token to the end of the last.
pub(super) fn span(tokens: &[Token<'_>]) -> Range<usize> {
    let start = tokens.first().map_or(0, |first| first.start);
    let end = tokens.last().map_or(0, |last| last.start + last.text.len());
    start..end
}

pub(super) fn has(tokens: &[Token<'_>], sense: Sense) -> bool {
    tokens.iter().any(|token| token.has(sense))
}

pub(super) fn has_word(tokens: &[Token<'_>], word: &str) -> bool {
    tokens.iter().any(|token| token.is(word))
}

pub(super) fn has_class(tokens: &[Token<'_>], class: Class) -> bool {
    tokens.iter().any(|token| token.class == class)
}

/// Whether a word denies, doubts or changes what the others say.
pub(super) fn has_objection(tokens: &[Token<'_>]) -> bool {
    has(tokens, Sense::Denial) || has(tokens, Sense::TakesBack) || has(tokens, Sense::Repeats)
}

/// Whether they say that a search was cut short. `Max depth reached: 31` is only a statistic.
pub(super) fn speak_of_limit(tokens: &[Token<'_>]) -> bool {
    let last = tokens.iter().rfind(|token| !token.is_separator());
    let has_reached_greatest =
        has(tokens, Sense::Greatest) && last.is_some_and(|last| last.has(Sense::Arrived));
    has(tokens, Sense::Limit) || has_reached_greatest
}
