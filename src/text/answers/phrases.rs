//! The ways to say "unsolvable" and "solved already".

use std::sync::LazyLock;

use super::clauses::Clauses;
use super::tokens::{Token, has, has_word, speak_of_limit};
use super::vocabulary::{CHINESE_DENIALS, Class, Sense, UNSOLVABLE, UNSOLVABLE_IN_OTHER_LANGUAGES};
use crate::text::lexer::is_cjk;

static ENGLISH: LazyLock<Vec<&str>> = LazyLock::new(|| UNSOLVABLE.split(',').collect());
static OTHER_LANGUAGES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    UNSOLVABLE_IN_OTHER_LANGUAGES.iter().flat_map(|list| list.split(',')).collect()
});

/// Whether a clause says that the board is unsolvable, with no denial, limit or error in it.
pub(super) fn says_unsolvable(tokens: &[Token<'_>], own_phrases: &[String]) -> bool {
    const LONGEST: usize = 60;
    if tokens.len() > LONGEST || has_word(tokens, "?") {
        return false;
    }
    let clause = Clause { tokens, words: plain_words(tokens) };
    let mut in_english = ENGLISH.iter().filter_map(|phrase| clause.around(phrase));
    let mut in_other_language = OTHER_LANGUAGES.iter().filter_map(|phrase| clause.around(phrase));
    in_english.any(Around::is_understood)
        || in_other_language.any(|around| around.after.iter().all(Token::is_separator))
        || own_phrases.iter().any(|phrase| clause.has_part_of(phrase))
}

struct Clause<'a, 't> {
    tokens: &'a [Token<'t>],
    /// See [`plain_words`].
    words: String,
}

/// The tokens before and after a phrase.
#[derive(Clone, Copy)]
struct Around<'a, 't> {
    before: &'a [Token<'t>],
    after: &'a [Token<'t>],
}

fn is_word_or_number(token: &Token<'_>) -> bool {
    token.text.starts_with(char::is_alphanumeric)
}

/// The words and numbers in lower case, each with a space after it.
fn plain_words(tokens: &[Token<'_>]) -> String {
    let mut words = String::new();
    for token in tokens.iter().filter(|token| is_word_or_number(token)) {
        words.extend([token.text, " "]);
    }
    words.to_lowercase()
}

impl<'a, 't> Clause<'a, 't> {
    /// The user's phrase may have several sentences. Any of them is enough.
    fn has_part_of(&self, phrase: &str) -> bool {
        let mut sentences = Clauses::of(phrase);
        while let Some(sentence) = sentences.next_clause() {
            if self.around(plain_words(sentence).trim()).is_some() {
                return true;
            }
        }
        false
    }

    /// Finds a phrase, unless the other words take it back.
    fn around(&self, phrase: &str) -> Option<Around<'a, 't>> {
        if phrase.is_empty() || !self.words.contains(phrase) {
            return None;
        }
        let mut starts = self.words.match_indices(phrase).map(|(start, _)| start);
        let start = starts.find(|&start| self.is_whole(start, phrase))?;
        let before = &self.tokens[..self.token_at(start)?];
        let after = &self.tokens[self.token_at(start + phrase.len())? + 1..];
        if denies(before) || denies(after) {
            return None;
        }
        Some(Around { before, after })
    }

    /// Whether a phrase is made of whole words. In a script without spaces, it may end a longer word.
    fn is_whole(&self, start: usize, phrase: &str) -> bool {
        let head = self.words[..start].rsplit(' ').next().unwrap_or_default();
        let may_have_head = phrase.starts_with(is_cjk) && !head.contains(CHINESE_DENIALS);
        self.words[start + phrase.len()..].starts_with(' ') && (head.is_empty() || may_have_head)
    }

    /// The place of the token that a byte of the words belongs to.
    fn token_at(&self, byte: usize) -> Option<usize> {
        let earlier_words = self.words[..byte].matches(' ').count();
        (0..self.tokens.len())
            .filter(|&place| is_word_or_number(&self.tokens[place]))
            .nth(earlier_words)
    }
}

fn denies(tokens: &[Token<'_>]) -> bool {
    let denies = |token: &Token<'_>| {
        token.has(Sense::Denial) || token.text.contains(CHINESE_DENIALS) || token.is_move()
    };
    tokens.iter().any(denies) || speak_of_limit(tokens)
}

impl Around<'_, '_> {
    /// A prompt before the phrase may have any words. So may a reason after it, if that is a proof.
    fn is_understood(self) -> bool {
        let is_known = |token: &Token<'_>| token.has(Sense::Known) || token.is_separator();
        let ends_prompt = |token: &Token<'_>| {
            token.class == Class::Colon || [",", "-", "("].contains(&token.text)
        };
        let starts_reason = |token: &Token<'_>| token.text == "(" || token.has(Sense::Because);

        let subject = self.before.rsplit(ends_prompt).next().unwrap_or_default();
        let mut after = self.after;
        if let Some(reason) = after.iter().position(starts_reason)
            && has(&after[reason..], Sense::Proof)
        {
            after = &after[..reason];
        }
        // The 8 is that of "the 8-puzzle".
        subject.iter().all(|token| is_known(token) || token.text == "8")
            && after.iter().all(is_known)
    }
}

/// Whether a clause says that no move is needed: "Already solved", "The start state is the goal state".
pub(super) fn says_solved(tokens: &[Token<'_>]) -> bool {
    let says_no_moves =
        tokens.windows(2).any(|pair| pair[0].is("no") && pair[1].has(Sense::Length));
    let is_known = |token: &Token<'_>| {
        token.has(Sense::Known)
            || matches!(token.class, Class::Separator | Class::Colon | Class::Number(0))
            || (says_no_moves && token.is("no"))
    };
    // "Path from the start to the goal is:" announces a path.
    let announces_path = tokens.last().is_some_and(Token::is_colon) || has_word(tokens, "from");
    if announces_path || !tokens.iter().all(is_known) {
        return false;
    }
    let names_goal = has(tokens, Sense::Goal);
    let needs_no_moves = says_no_moves && has(tokens, Sense::Needed);
    let is_solved_already =
        (names_goal || has(tokens, Sense::Solved)) && has_word(tokens, "already");
    let start_is_goal = has(tokens, Sense::Start)
        && has(tokens, Sense::Equals)
        && names_goal
        && !has(tokens, Sense::Arrived);
    needs_no_moves || is_solved_already || start_is_goal
}

#[cfg(test)]
mod tests {
    use super::*;

    fn says(text: &str, test: impl Fn(&[Token<'_>]) -> bool) -> bool {
        test(Clauses::of(text).next_clause().unwrap())
    }

    #[test]
    fn unsolvable_is_said_plainly() {
        let own = ["Search failed.".to_owned()];
        for text in [
            "No solution exists for this puzzle",
            "Sorry, the 8-puzzle is NOT SOLVABLE (odd inversions)",
            "Unsolvable, because two tiles have been swapped",
            "The given problem does not have a solution!",
            "Enter the board: unsolvable",
            "Das Puzzle ist nicht lösbar",
            "该问题无解",
            "search FAILED after 12 nodes",
        ] {
            assert!(says(text, |tokens| says_unsolvable(tokens, &own)), "{text}");
        }
        for text in [
            "It is not impossible",
            "Half of all boards are unsolvable",
            "No solution within 31 moves",
            "No solution found (max depth 20 reached)",
            "No solution (stopped after 10000 nodes)",
            "Maximum depth reached, no solution",
            "Timeout: no solution",
            "Unsolvable?",
            "Unsolvable: 0",
            "It is impossible for me",
            "不是无解",
        ] {
            assert!(!says(text, |tokens| says_unsolvable(tokens, &own)), "{text}");
        }
    }

    #[test]
    fn solved_is_said_of_the_start() {
        for text in ["Start state is the goal state!", "0 moves: already solved", "No moves needed"]
        {
            assert!(says(text, says_solved), "{text}");
        }
        for text in
            ["Solved!", "This is the goal state", "The start is not the goal", "No moves possible"]
        {
            assert!(!says(text, says_solved), "{text}");
        }
    }
}
