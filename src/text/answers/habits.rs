//! What is known of one program's output, and the outline of a text from which that is learnt.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::clauses::is_decoration;
use super::lexicon::Sense;
use super::tokens::{Kind, Token};

/// What a line that a program always prints is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LineHabit {
    /// Which of its numbers is the length.
    pub(crate) length: Option<usize>,
    /// Whether the path stands in it.
    pub(crate) holds_path: bool,
}

/// How a program writes its paths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PathHabit {
    #[default]
    Other,
    Tiles,
    /// A line for each step, so no line on a solved board.
    Lines,
    Boards,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Habits {
    /// The lines of the frame, by their shapes. What is not understood in them does not block.
    pub(crate) frame: HashMap<String, LineHabit>,
    /// The shapes of the lines that give each step's cost or depth, which is not the path's length.
    pub(crate) counters: HashSet<String>,
    /// The lines whose moves never change, as they are written.
    pub(crate) fixed_runs: HashSet<String>,
    /// The shapes of the lines that together say "unsolvable".
    pub(crate) unsolvable: Vec<String>,
    pub(crate) path: PathHabit,
    /// Its answer is elsewhere, so a number in the frame that is not called the length is not one.
    pub(crate) ignores_loose_numbers: bool,
}

impl Habits {
    /// Whether printing nothing is how it gives a path of no moves.
    pub(crate) fn has_line_for_each_step(&self) -> bool {
        matches!(self.path, PathHabit::Lines | PathHabit::Boards)
    }
}

/// One line of an answer, for comparing with the lines of others.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub(crate) text: String,
    pub(crate) shape: String,
    /// Each number, with its place in the text; `None` for a measurement.
    pub(crate) numbers: Vec<Option<(u64, Range<usize>)>>,
    pub(crate) moves: usize,
    pub(crate) has_words: bool,
    /// It starts with a whole label for a path.
    pub(crate) is_labelled_path: bool,
    /// A path's label stands before words or symbols, which may be a path that is not understood.
    pub(crate) hides_path: bool,
    pub(crate) speaks_of_depth: bool,
    pub(crate) speaks_of_trouble: bool,
}

/// A line's words and the places of its numbers, without its moves.
pub(super) fn shape(line: &[Token]) -> String {
    let mut shape = String::new();
    for token in line.iter().filter(|token| !is_decoration(token)) {
        match &token.kind {
            Kind::Word(word, _) => shape.push_str(word),
            Kind::Number(_) | Kind::MinusOne | Kind::Measure => shape.push('#'),
            Kind::Board(_) => shape.push('@'),
            Kind::Mark(mark) => shape.push(*mark),
            Kind::Moves(..) | Kind::EmptyList => continue,
        }
        shape.push(' ');
    }
    shape
}

pub(super) fn numbers(line: &[Token]) -> impl Iterator<Item = &Token> {
    line.iter()
        .filter(|token| matches!(token.kind, Kind::Number(_) | Kind::MinusOne | Kind::Measure))
}

/// The text of a line that has a token.
pub(super) fn written<'a>(line: &[Token], text: &'a str) -> &'a str {
    &text[line[0].span.start..line[line.len() - 1].span.end]
}

impl Outline {
    pub(super) fn of(line: &[Token], text: &str) -> Outline {
        let says = |senses: &[Sense]| line.iter().any(|token| token.means(senses));
        let is_strange = |value: &Token| {
            matches!(value.kind, Kind::Word(..) | Kind::Mark(_)) && !value.means(&[Sense::Filler])
        };
        let hides_path = |at: usize| {
            let value = line[at + 2..].iter().find(|token| !token.is_mark("[("));
            line[at].means(&[Sense::Path])
                && line[at + 1].is_mark(":=")
                && value.is_some_and(is_strange)
        };
        let (start, label) =
            (line[0].span.start, || line.iter().take_while(|token| token.word().is_some()));
        let has = |test: fn(&str) -> bool| line.iter().filter_map(Token::word).any(test);
        Outline {
            text: written(line, text).into(),
            shape: shape(line),
            numbers: numbers(line)
                .map(|token| {
                    Some((token.number()?, token.span.start - start..token.span.end - start))
                })
                .collect(),
            moves: line
                .iter()
                .map(|token| if let Kind::Moves(moves, _) = &token.kind { moves.len() } else { 0 })
                .sum(),
            has_words: line.iter().any(|token| token.word().is_some()),
            is_labelled_path: label().all(|word| word.means(&[Sense::Filler, Sense::Path]))
                && label().any(|word| word.means(&[Sense::Path])),
            hides_path: (0..line.len().saturating_sub(2)).any(hides_path),
            speaks_of_depth: says(&[Sense::Depth]),
            speaks_of_trouble: says(&[Sense::Limit, Sense::Failure])
                || has(|word| word.ends_with("error"))
                || (has(|word| word == "time")
                    && has(|word| ["out", "much", "long"].contains(&word))),
        }
    }
}
