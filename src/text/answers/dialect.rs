//! What a reader is told: the question, and how its answer is written.

use std::str::FromStr;

use regex::{Regex, RegexBuilder};

use crate::puzzle::{Board, Move};
use crate::text::error::{ParseError, Problem, excerpt};
use crate::text::notation::Notation;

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
    /// Whether the tiles of its boards are numbered from 0. That works for tiles of one digit.
    pub(crate) starts_at_zero: bool,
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
        let mut picked = String::new();
        for groups in self.0.captures_iter(text) {
            let first_group = groups.iter().skip(1).flatten().next();
            picked += first_group.map_or(&groups[0], |group| group.as_str());
            picked.push('\n');
        }
        (!picked.is_empty()).then_some(picked)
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
        let are_distinct = (0..words.len()).all(is_new);
        match words.try_into() {
            Ok(words) if are_distinct => Ok(MoveWords(words)),
            _ => Err(Problem::NotMoveWords(excerpt(text)).into()),
        }
    }
}

impl MoveWords {
    /// The move whose word starts the text, and that word's length. The longer word wins, then the
    /// exact case.
    pub(super) fn at_start(&self, text: &str) -> Option<(Move, usize)> {
        let is_at_start = |word: &str| {
            text.get(..word.len()).is_some_and(|start| start.to_lowercase() == word.to_lowercase())
        };
        let found = Move::ALL.into_iter().zip(&self.0).filter(|(_, word)| is_at_start(word));
        let (step, word) = found.max_by_key(|&(_, word)| (word.len(), text.starts_with(word)))?;
        Some((step, word.len()))
    }
}
