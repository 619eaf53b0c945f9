//! The grammar of a path, and replaying one.
//!
//! ```text
//! path      = [length] step+ [length]         with separators anywhere between them
//! step      = [numbering] (letters | words)
//! numbering = ["step" | "move"] NUMBER (":" | "." | ")" | "-")
//! words     = (verb | filler | "blank" | "tile" | NUMBER)* [direction] ["(" words ")"]
//! ```
//!
//! A path runs to the end of its clause. If a token is left over, there is no path.

use std::ops::RangeInclusive;

use super::clauses::{Class, Token};
use super::vocabulary::Sense;
use crate::puzzle::{Board, Move, Path};
use crate::text::notation::Notation;

/// The most moves in one answer. No 3x3 path has a fifth of them unless it repeats a board.
pub(super) const MOST_STEPS: usize = 1_000_000;

/// What a step says has moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mover {
    Blank,
    Tile,
    /// A bare number, as in `2 down`. It is taken for a tile, but it may be a count.
    Number,
}

/// All that one step names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Step {
    pub(super) direction: Option<Move>,
    pub(super) tile: Option<u8>,
    pub(super) mover: Option<Mover>,
}

impl Step {
    pub(super) fn of_tile(tile: u8) -> Step {
        Step { direction: None, tile: Some(tile), mover: Some(Mover::Tile) }
    }

    /// The blank's move, if the step names a direction.
    fn blank_move(self, notation: Notation) -> Option<Move> {
        Some(match self.mover {
            None => notation.blank_move(self.direction?),
            Some(Mover::Blank) => self.direction?,
            Some(Mover::Tile | Mover::Number) => self.direction?.opposite(),
        })
    }
}

/// A path, and how far it can be followed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The blank's moves. Tiles and boards give none from an illegal one on.
    pub moves: Path,
    /// How many of them can be made.
    pub legal: usize,
    /// The number of steps in the answer.
    pub length: usize,
    /// The board after the legal moves.
    pub end: Board,
}

impl Replay {
    #[inline]
    pub(super) fn of_moves(start: &Board, moves: Path) -> Replay {
        let mut end = start.clone();
        let legal = moves.iter().take_while(|&&step| end.slide(step).is_some()).count();
        Replay { length: moves.len(), moves, legal, end }
    }

    /// A step is legal only if all that it names holds.
    pub(super) fn of_steps(start: &Board, steps: &[Step], notation: Notation) -> Replay {
        let (mut end, mut moves) = (start.clone(), Path::default());
        for step in steps {
            let by_tile = step.tile.map(|tile| end.move_of_tile(tile));
            let found = match (step.blank_move(notation), by_tile) {
                (Some(direction), Some(by_tile)) => by_tile.filter(|&own| own == direction),
                (direction, by_tile) => direction.or(by_tile.flatten()),
            };
            let Some(found) = found.filter(|&found| end.slide(found).is_some()) else { break };
            moves.extend([found]);
        }
        let legal = moves.len();
        moves.extend(
            steps[legal..]
                .iter()
                .map_while(|step| step.blank_move(notation).filter(|_| step.tile.is_none())),
        );
        Replay { moves, legal, length: steps.len(), end }
    }

    /// Whether every move is legal, and they end at `goal`.
    pub(crate) fn reaches(&self, goal: &Board) -> bool {
        self.legal == self.length && self.end == *goal
    }
}

/// The path in one clause.
#[derive(Debug, Default)]
pub(super) struct ParsedPath {
    pub(super) steps: Vec<Step>,
    /// The numbers of its first and last steps, if they have numbers.
    pub(super) numbers: Option<RangeInclusive<u64>>,
    /// A number before or after it, and whether the word `moves` says that it is the length.
    pub(super) lengths: Vec<(u64, bool)>,
}

/// The tokens that are left.
struct Parser<'a, 't> {
    tokens: &'a [Token<'t>],
    notation: Notation,
    path: ParsedPath,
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
            return Some(parser.path).filter(|path| !path.steps.is_empty());
        }
        parser.step()?;
    }
}

/// One list of numbers that could all be tiles.
pub(super) fn parse_tiles(tokens: &[Token<'_>], cells: usize) -> Option<Vec<Step>> {
    let tile = |token: &Token<'_>| token.number().filter(|tile| (1..cells as u64).contains(tile));
    let items = tokens.iter().filter(|token| token.class != Class::Separator);
    let steps = items.map(|token| Some(Step::of_tile(tile(token)? as u8)));
    let steps: Vec<_> = steps.collect::<Option<_>>()?;
    // The numbers in `[(1, 1), (1, 2)]` are cells.
    let lists = tokens.iter().filter(|token| ["(", "["].contains(&token.text)).count();
    (!steps.is_empty() && (lists <= 1 || lists > steps.len())).then_some(steps)
}

/// The number in `Step 3:`, `3.` or `Move 3 -`, and the tokens after it.
pub(super) fn split_numbering<'a, 't>(tokens: &'a [Token<'t>]) -> Option<(u64, &'a [Token<'t>])> {
    let is_mark = |token: &Token<'_>| token.class == Class::Colon || token.text == ")";
    match tokens {
        [word, hash, rest @ ..] if word.senses.has(Sense::Step) && hash.text == "#" => {
            split_numbering(rest).or(match rest {
                [number] => Some((number.number()?, &[])),
                _ => None,
            })
        }
        [word, number, rest @ ..] if word.senses.has(Sense::Step) => match rest {
            [mark, rest @ ..] if is_mark(mark) || ["-", "->"].contains(&mark.text) => {
                Some((number.number()?, rest))
            }
            _ if rest.is_empty() || word.is("step") => Some((number.number()?, rest)),
            _ => None,
        },
        [number, mark, rest @ ..] if is_mark(mark) && (mark.text != ")" || !rest.is_empty()) => {
            Some((number.number()?, rest))
        }
        _ => None,
    }
}

impl<'t> Parser<'_, 't> {
    fn take(&mut self, test: impl Fn(&Token<'t>) -> bool) -> Option<Token<'t>> {
        let (first, rest) = self.tokens.split_first().filter(|(first, _)| test(first))?;
        self.tokens = rest;
        Some(*first)
    }

    fn skip_separators(&mut self) {
        while self.take(|token| token.class == Class::Separator).is_some() {}
    }

    /// `4 moves URDD`, `4 URDD` or `4 U R D D`, but not the tile in `4 up`.
    fn leading_length(&mut self) {
        let [first, rest @ ..] = self.tokens else { return };
        let Some(number) = first.number() else { return };
        let mut items = rest.iter().filter(|token| token.class != Class::Separator);
        let is_bare = items.clone().all(|token| matches!(token.class, Class::Direction(_)))
            && items.clone().count() as u64 == number;
        let is_before_letters = items.next().is_some_and(|next| next.class == Class::Letters);
        let has_unit =
            rest.first().is_some_and(|next| next.class == Class::Moves) && items.count() > 1;
        if has_unit || ((is_bare || is_before_letters) && split_numbering(self.tokens).is_none()) {
            self.path.lengths.push((number, has_unit));
            self.tokens = &rest[usize::from(has_unit)..];
        }
    }

    /// Takes the rest if it is `4 moves`, `goal`, or numbers after a run of letters: `URDD 4 0.01`.
    fn ending(&mut self) -> bool {
        let items = || self.tokens.iter().filter(|token| token.class != Class::Separator);
        let (mut rest, mut length) = (items(), None);
        let is_ending = match (rest.next(), rest.next(), rest.next()) {
            _ if self.path.steps.is_empty() => false,
            (Some(goal), None, _) if goal.is("goal") || goal.text == ":" => true,
            (Some(number), Some(unit), None) if unit.senses.has(Sense::Length) => {
                length = number.number().map(|number| (number, true));
                length.is_some()
            }
            (Some(first), second, None)
                if self.path.steps.iter().all(|step| step.mover.is_none()) =>
            {
                length = first.number().map(|number| (number, false));
                let is_time = |token: &Token<'_>| {
                    token.class == Class::OtherNumber && token.text.contains('.')
                };
                (length.is_some() || is_time(first)) && second.is_none_or(is_time)
            }
            _ => false,
        };
        self.path.lengths.extend(length.filter(|_| is_ending));
        is_ending
    }

    fn step(&mut self) -> Option<()> {
        let numbering = split_numbering(self.tokens);
        if let Some((number, rest)) = numbering {
            let (first, last) = self
                .path
                .numbers
                .clone()
                .map_or((number, None), |numbers| (*numbers.start(), Some(*numbers.end())));
            last.is_none_or(|last| last.checked_add(1) == Some(number)).then_some(())?;
            (self.path.numbers, self.tokens) = (Some(first..=number), rest);
            self.skip_separators();
        }
        if let Some(letters) = self.take(|token| token.class == Class::Letters) {
            return self.push_letters(&letters);
        }
        let (mut step, has_words) = self.words()?;
        let is_tile_enough =
            has_words || (numbering.is_some() && self.notation == Notation::Numbers);
        (step.direction.is_some() || (step.tile.is_some() && is_tile_enough)).then_some(())?;
        if step.direction.is_none() {
            step.mover = Some(Mover::Tile);
        } else if step.tile.is_none() {
            step.tile = self.tile_in_brackets();
            // In "slide the tile up, then left", the tile is meant both times.
            step.mover = step.mover.or(self.path.steps.last().and_then(|last| last.mover));
        }
        self.path.steps.push(step);
        Some(())
    }

    fn push_letters(&mut self, letters: &Token<'_>) -> Option<()> {
        let counts = letters.text.split(|c: char| c.is_ascii_alphabetic()).skip(1);
        for (direction, count) in letters.text.bytes().filter_map(Move::of_letter).zip(counts) {
            let step = Step { direction: Some(direction), ..Step::default() };
            let room = (MOST_STEPS + 1).saturating_sub(self.path.steps.len());
            self.path.steps.extend(std::iter::repeat_n(step, count.parse().unwrap_or(1).min(room)));
        }
        // A number that touches them, as in `(RD)2`, could repeat them.
        let is_repeated = matches!(self.tokens, [close, number, ..] if number.is_number() && number.start == close.start + 1 && close.text != ",");
        (!is_repeated).then_some(())
    }

    /// The words of one step, up to its direction; and whether there is more than a number.
    fn words(&mut self) -> Option<(Step, bool)> {
        let (mut step, mut has_words) = (Step::default(), false);
        while step.direction.is_none()
            && let Some((token, rest)) = self.tokens.split_first()
        {
            match token.class {
                Class::Verb | Class::Filler => {}
                Class::Moves if matches!(step.mover, Some(Mover::Blank | Mover::Tile)) => {}
                Class::Blank | Class::Number(0) => step.mover = step.mover.or(Some(Mover::Blank)),
                Class::Tile => step.mover = step.mover.or(Some(Mover::Tile)),
                Class::Number(tile) if step.tile.is_none() => {
                    (step.tile, step.mover) =
                        (Some(tile.try_into().ok()?), step.mover.or(Some(Mover::Number)));
                }
                Class::Direction(direction) => step.direction = Some(direction),
                _ => break,
            }
            has_words |= matches!(token.class, Class::Verb | Class::Tile);
            self.tokens = rest;
        }
        Some((step, has_words))
    }

    /// The tile in `right (swap with 5)`.
    fn tile_in_brackets(&mut self) -> Option<u8> {
        let before = self.tokens;
        let tile = self.take(|token| token.text == "(").and_then(|_| {
            let (inside, _) = self.words()?;
            self.take(|token| token.text == ")" && inside.direction.is_none()).and(inside.tile)
        });
        self.tokens = if tile.is_some() { self.tokens } else { before };
        tile
    }
}

#[cfg(test)]
mod tests {
    use super::super::clauses::clauses;
    use super::super::dialect::Dialect;
    use super::*;

    /// The blank's moves on 152403786, and the lengths beside them.
    fn parsed(text: &str) -> Option<(String, Vec<u64>)> {
        let path = parse_path(
            &clauses(text, 0..text.len(), &Dialect::default()).next()?,
            Notation::Blank,
        )?;
        let replay = Replay::of_steps(&"152403786".parse().unwrap(), &path.steps, Notation::Blank);
        Some((
            replay.moves[..replay.legal].iter().map(Move::to_string).collect(),
            path.lengths.iter().map(|length| length.0).collect(),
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
        assert_eq!(parsed("tile 5 down, tile 3 left").unwrap().0, "U");
        assert_eq!(parsed("tile 5 up").unwrap().0, "");
    }
}
