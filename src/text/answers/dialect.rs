//! What a user can say about how answers are written.

use std::str::FromStr;

use regex::{Captures, Regex, RegexBuilder};

use crate::puzzle::Move;
use crate::text::error::{ParseError, Problem, excerpt};

/// Where an answer is in some text, and its own words.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Dialect {
    /// Picks the answer out of the text.
    pub pattern: Option<Pattern>,
    /// The words for the directions, in place of `U`, `D`, `L` and `R`.
    pub moves: Option<MoveWords>,
    /// A symbol for the blank that the board reader would not know.
    pub blank: Option<String>,
    /// More phrases that mean "unsolvable". Case and punctuation do not count.
    pub unsolvable: Vec<String>,
}

/// A regular expression. The answer is the first group, or else the whole match, of every match.
#[derive(Clone, Debug)]
pub struct Pattern(Regex);

impl FromStr for Pattern {
    type Err = ParseError;

    fn from_str(pattern: &str) -> Result<Pattern, ParseError> {
        let regex = RegexBuilder::new(pattern).multi_line(true).build();
        // The last line of the message says what is wrong; those before it draw the pattern.
        let reason = |error: regex::Error| {
            error.to_string().lines().next_back().unwrap_or_default().replace("error: ", "")
        };
        Ok(Pattern(regex.map_err(|error| Problem::Pattern(reason(error)))?))
    }
}

impl Pattern {
    /// What it picks out, a line for each match; `None` if there is no match.
    pub fn pick(&self, text: &str) -> Option<String> {
        let line = |groups: Captures<'_>| {
            let first = groups.iter().skip(1).flatten().next();
            first.map_or(&groups[0], |group| group.as_str()).to_owned() + "\n"
        };
        Some(self.0.captures_iter(text).map(line).collect())
            .filter(|text: &String| !text.is_empty())
    }
}

/// Four words or symbols for up, down, left and right, parsed from `N,S,W,E`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveWords([String; 4]);

impl FromStr for MoveWords {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<MoveWords, ParseError> {
        let words: Vec<String> = text.split(',').map(|word| word.trim().into()).collect();
        let is_new =
            |index: usize| !words[index].is_empty() && !words[..index].contains(&words[index]);
        let are_distinct = words.len() == 4 && (0..4).all(is_new);
        let words = words.try_into().ok().filter(|_| are_distinct);
        Ok(MoveWords(words.ok_or_else(|| Problem::NotMoveWords(excerpt(text)))?))
    }
}

impl MoveWords {
    /// The move whose word starts the text, and that word's length. The longer word wins, then the
    /// exact case.
    pub(super) fn at_start(&self, text: &str) -> Option<(Move, usize)> {
        let found = Move::ALL.into_iter().zip(&self.0).filter_map(|(step, word)| {
            let start = text.get(..word.len())?;
            (start.to_lowercase() == word.to_lowercase()).then_some((
                word.len(),
                start == word,
                step,
            ))
        });
        found.max().map(|(length, _, step)| (step, length))
    }
}
