//! The grammar of a path.
//!
//! ```text
//! path        = [length] step+ [length]         with separators anywhere between them
//! step        = [numbering] (letters | description [("-" | ":" | "(") description])
//! numbering   = ["step" | "move"] NUMBER (":" | "." | ")" | "-")
//! description = (verb | filler | "blank" | "tile" | NUMBER)* [direction]
//! ```
//!
//! A path runs to the end of its clause. If a token is left over, there is no path.

use std::ops::RangeInclusive;

use super::replay::{Description, Mover, Step};
use super::tokens::Token;
use super::vocabulary::{Class, Sense};
use crate::puzzle::Move;
use crate::text::notation::Notation;

/// The most moves in one answer. No 3x3 path has a fifth of them unless it repeats a board.
pub(super) const MOST_STEPS: usize = 1_000_000;

/// The path in one clause.
#[derive(Debug, Default)]
pub(super) struct ParsedPath {
    pub(super) steps: Vec<Step>,
    /// The numbers of its first and last steps, if they have numbers.
    pub(super) numbers: Option<RangeInclusive<u64>>,
    pub(super) lengths: Vec<NumberBeside>,
}

/// A number before or after a path.
#[derive(Clone, Copy, Debug)]
pub(super) struct NumberBeside {
    pub(super) number: u64,
    /// Whether a word such as `moves` says that it is the length.
    pub(super) has_unit: bool,
}

/// `None` unless all the tokens are a path. It is cut short after [`MOST_STEPS`].
pub(super) fn parse_path(tokens: &[Token<'_>], notation: Notation) -> Option<ParsedPath> {
    let mut parser = Parser { tokens, notation, path: ParsedPath::default() };
    parser.skip_separators();
    parser.leading_length();
    // The root of a search tree was reached by no move.
    parser.take(|token| token.is("start") || (token.class == Class::Nothing && token.is_word()));
    loop {
        parser.skip_separators();
        if parser.tokens.is_empty() || parser.path.steps.len() > MOST_STEPS || parser.ending() {
            break;
        }
        parser.step()?;
    }
    (!parser.path.steps.is_empty()).then_some(parser.path)
}

/// One list of numbers that could all be tiles.
pub(super) fn parse_tiles(tokens: &[Token<'_>], cells: usize) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    for token in items(tokens) {
        let tile = token.number()?;
        if !(1..cells as u64).contains(&tile) {
            return None;
        }
        steps.push(Step::of_tile(tile as u8));
    }
    // The numbers in `[(1, 1), (1, 2)]` are cells.
    let lists = tokens.iter().filter(|token| ["(", "["].contains(&token.text)).count();
    let are_cells = lists > 1 && lists <= steps.len();
    (!steps.is_empty() && !are_cells).then_some(steps)
}

/// The tokens that are no separators.
fn items<'a, 't>(tokens: &'a [Token<'t>]) -> impl Iterator<Item = &'a Token<'t>> + Clone {
    tokens.iter().filter(|token| !token.is_separator())
}

/// The number in `Step 3:`, `3.` or `Move 3 -`, and the tokens after it.
pub(super) fn split_numbering<'a, 't>(tokens: &'a [Token<'t>]) -> Option<(u64, &'a [Token<'t>])> {
    let ends_number = |token: &Token<'_>| token.class == Class::Colon || token.text == ")";
    let (number, rest) = match tokens {
        [word, hash, rest @ ..] if word.has(Sense::Step) && hash.text == "#" => match rest {
            [number] => (number, &rest[1..]),
            _ => return split_numbering(rest),
        },
        [word, number, rest @ ..] if word.has(Sense::Step) => match rest {
            [sign, rest @ ..] if ends_number(sign) || ["-", "->"].contains(&sign.text) => {
                (number, rest)
            }
            // The 5 of "Move 5 down" is a tile.
            _ if rest.is_empty() || word.is("step") => (number, rest),
            _ => return None,
        },
        // `(4)` is a number in brackets.
        [_, close] if close.text == ")" => return None,
        [number, sign, rest @ ..] if ends_number(sign) => (number, rest),
        _ => return None,
    };
    Some((number.number()?, rest))
}

struct Parser<'a, 't> {
    /// The tokens that are left.
    tokens: &'a [Token<'t>],
    notation: Notation,
    path: ParsedPath,
}

/// A description as it was written.
struct Described {
    description: Description,
    /// Whether it has a verb or the word "tile". A number alone may be anything.
    has_words: bool,
}

impl<'t> Parser<'_, 't> {
    fn take(&mut self, test: impl Fn(&Token<'t>) -> bool) -> Option<Token<'t>> {
        let (first, rest) = self.tokens.split_first()?;
        if !test(first) {
            return None;
        }
        self.tokens = rest;
        Some(*first)
    }

    fn skip_separators(&mut self) {
        while self.take(Token::is_separator).is_some() {}
    }

    /// `4 moves URDD`, `4 URDD` or `4 U R D D`, but not the tile in `4 up`.
    fn leading_length(&mut self) {
        let [first, rest @ ..] = self.tokens else { return };
        let Some(number) = first.number() else { return };
        let count = items(rest).count();
        if let [unit, path @ ..] = rest
            && unit.class == Class::Moves
            && count > 2
        {
            self.path.lengths.push(NumberBeside { number, has_unit: true });
            self.tokens = path;
            return;
        }
        let counts_directions = count as u64 == number
            && items(rest).all(|token| matches!(token.class, Class::Direction(_)));
        let is_before_letters = items(rest).next().is_some_and(|next| next.class == Class::Letters);
        if (counts_directions || is_before_letters) && split_numbering(self.tokens).is_none() {
            self.path.lengths.push(NumberBeside { number, has_unit: false });
            self.tokens = rest;
        }
    }

    /// Whether the rest is `4 moves`, `goal`, or numbers after a run of letters: `URDD 4 0.01`.
    fn ending(&mut self) -> bool {
        if self.path.steps.is_empty() {
            return false;
        }
        let mut rest = items(self.tokens);
        let (Some(first), second, None) = (rest.next(), rest.next(), rest.next()) else {
            return false;
        };
        if second.is_none() && (first.is("goal") || first.text == ":") {
            return true;
        }
        let is_time =
            |token: &Token<'_>| token.class == Class::OtherNumber && token.text.contains('.');
        let has_unit = second.is_some_and(|unit| unit.has(Sense::Length));
        // After "slide tile 5", a number may be the next tile.
        let names_tiles = self.path.steps.iter().any(|step| step.first.mover.is_some());
        if !has_unit && (names_tiles || !second.is_none_or(is_time)) {
            return false;
        }
        match first.number() {
            Some(number) => {
                self.path.lengths.push(NumberBeside { number, has_unit });
                true
            }
            None => !has_unit && is_time(first),
        }
    }

    fn step(&mut self) -> Option<()> {
        let is_numbered = split_numbering(self.tokens).is_some();
        self.numbering()?;
        if let Some(letters) = self.take(|token| token.class == Class::Letters) {
            return self.push_letters(&letters);
        }
        let Described { description: mut first, has_words } = self.description()?;
        let second = self.second_description(first, is_numbered);
        let is_tile_enough = has_words || (is_numbered && self.notation == Notation::Numbers);
        if first.direction.is_none() {
            if first.tile.is_none() || !is_tile_enough {
                return None;
            }
            first.mover = Some(Mover::Tile);
        } else if first.tile.is_none() && second.is_none() {
            // In "slide the tile up, then left", the tile is meant both times.
            first.mover = first.mover.or(self.path.steps.last().and_then(|last| last.first.mover));
        }
        self.path.steps.push(Step { first, second });
        Some(())
    }

    /// Takes the number of a step, if there is one. `None` if it is out of order.
    fn numbering(&mut self) -> Option<()> {
        let Some((number, rest)) = split_numbering(self.tokens) else { return Some(()) };
        let first = match &self.path.numbers {
            None => number,
            Some(earlier) if earlier.end().checked_add(1) == Some(number) => *earlier.start(),
            Some(_) => return None,
        };
        self.path.numbers = Some(first..=number);
        self.tokens = rest;
        self.skip_separators();
        Some(())
    }

    fn push_letters(&mut self, letters: &Token<'_>) -> Option<()> {
        let directions = letters.text.bytes().filter_map(Move::of_letter);
        let counts = letters.text.split(|c: char| c.is_ascii_alphabetic()).skip(1);
        self.path.steps.reserve(letters.text.len());
        for (direction, count) in directions.zip(counts) {
            let room = (MOST_STEPS + 1).saturating_sub(self.path.steps.len());
            let count = count.parse().unwrap_or(1).min(room);
            self.path.steps.extend(std::iter::repeat_n(Step::of_direction(direction), count));
        }
        // A number that touches them, as in `(RD)2`, could repeat them.
        match self.tokens {
            [close, next, ..]
                if next.is_number() && next.start == close.start + 1 && close.text != "," =>
            {
                None
            }
            _ => Some(()),
        }
    }

    /// The words of one description, up to its direction.
    fn description(&mut self) -> Option<Described> {
        let mut found = Description::default();
        let mut has_words = false;
        while found.direction.is_none()
            && let Some((token, rest)) = self.tokens.split_first()
        {
            match token.class {
                Class::Verb | Class::Filler => {}
                // Here it is a verb: "tile 5 moves down".
                Class::Moves if matches!(found.mover, Some(Mover::Blank | Mover::Tile)) => {}
                Class::Blank | Class::Number(0) => found.mover = found.mover.or(Some(Mover::Blank)),
                Class::Tile => found.mover = found.mover.or(Some(Mover::Tile)),
                Class::TileColumn => found.mover = Some(Mover::Column),
                Class::Number(tile) if found.tile.is_none() => {
                    found.tile = Some(tile.try_into().ok()?);
                    found.mover = found.mover.or(Some(Mover::Number));
                }
                Class::Direction(direction) => found.direction = Some(direction),
                _ => break,
            }
            has_words |= matches!(token.class, Class::Verb | Class::Tile | Class::TileColumn);
            self.tokens = rest;
        }
        Some(Described { description: found, has_words })
    }

    /// Takes the same move in other words, as in `right (swap with 5)` or `1. Tile 5 down, blank up`.
    /// Just one of the two descriptions names the tile. Otherwise they are two moves.
    fn second_description(&mut self, first: Description, is_numbered: bool) -> Option<Description> {
        let (sign, rest) = self.tokens.split_first()?;
        let is_in_brackets = sign.text == "(";
        let joins_two = sign.text == ":" || sign.text == "-" || (is_numbered && sign.text == ",");
        if !is_in_brackets && !joins_two {
            return None;
        }
        let mut ahead =
            Parser { tokens: rest, notation: self.notation, path: ParsedPath::default() };
        let Described { mut description, has_words } = ahead.description()?;
        let is_whole = if is_in_brackets {
            ahead.take(|token| token.text == ")").is_some()
        } else {
            let is_last = ahead.tokens.is_empty() || split_numbering(ahead.tokens).is_some();
            let is_alone = is_numbered || self.path.steps.is_empty();
            is_last && is_alone && (has_words || description.direction.is_some())
        };
        let names_move = description.direction.is_some() || description.tile.is_some();
        if !is_whole || !names_move || first.tile.is_some() == description.tile.is_some() {
            return None;
        }
        // In "Tile 5 - down", the tile goes down.
        if first.direction.is_none() {
            description.mover = description.mover.or(first.mover);
        }
        self.tokens = ahead.tokens;
        Some(description)
    }
}

#[cfg(test)]
mod tests {
    use super::super::clauses::Clauses;
    use super::super::replay::Replay;
    use super::*;

    /// The blank's legal moves on 152403786, and the lengths beside them.
    fn parsed(text: &str) -> Option<(String, Vec<u64>)> {
        let path = parse_path(Clauses::of(text).next_clause()?, Notation::Blank)?;
        let replay = Replay::of_steps(&"152403786".parse().unwrap(), &path.steps, Notation::Blank);
        Some((
            replay.moves[..replay.legal].iter().map(Move::to_string).collect(),
            path.lengths.iter().map(|length| length.number).collect(),
        ))
    }

    #[test]
    fn each_kind_of_step() {
        for text in [
            "URD2",
            "['u', 'r', 'd', 'd']",
            "Start -> up -> right -> down -> down -> Goal",
            "↑→↓↓",
            "1: U 2: R 3: D 4: D",
            "Move the blank up (swap with 5), then right, down and finally down",
            "slide tile 5 down, tile 2 left, the 3 up, swap the blank with 6",
            "1) Up - swap the blank with 5 2) tile 2 left, blank right 3) down (tile 3 up) 4) D",
        ] {
            assert_eq!(parsed(text), Some(("URDD".into(), vec![])), "{text}");
        }
    }

    #[test]
    fn a_length_may_stand_on_either_side() {
        for text in ["4 URDD", "4 U R D D", "URDD, 4 moves", "(4, 'URDD', 0.001)", "URDD 4"] {
            assert_eq!(parsed(text), Some(("URDD".into(), vec![4])), "{text}");
        }
    }

    #[test]
    fn nothing_may_be_left_over() {
        for text in [
            "URDD x2",
            "U, R, 2D",
            "(URDD)4",
            "URDD * 4",
            "up right jump",
            "1: U 3: R",
            "up 2 spaces",
            "R0",
        ] {
            assert_eq!(parsed(text), None, "{text}");
        }
    }

    #[test]
    fn all_that_a_step_names_must_hold() {
        for (text, legal) in [
            ("tile 5 down, tile 3 left", "U"),
            ("tile 5 up", ""),
            ("1. Up - swap the blank with 4", ""),
            ("1. Left - tile 5 moves down", ""),
            ("Tile 5 - down", "U"),
            ("1. Up, then slide tile 2 left", "UR"),
        ] {
            assert_eq!(parsed(text), Some((legal.into(), vec![])), "{text}");
        }
    }
}
