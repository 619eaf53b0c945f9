//! Finding the boards that are written in a text, in any spelling.
//!
//! A literal is a board's tiles in order, with even text between them: the same between all the tiles
//! of a row, and the same between all the rows. Nothing else is assumed about that text. A wrong find
//! does no harm, because a literal is used only if writing over it gets answers.

use std::ops::Range;

use crate::puzzle::{Board, Size};

/// Longer text between two tiles is other code.
const LONGEST_GAP: usize = 160;
/// Digits may run together only on boards of up to this many cells.
const MOST_DIGITS: usize = 10;
const BLANK_SIGNS: &str = "_*.#-?@$";

/// A board in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Literal {
    pub(crate) board: Board,
    /// The place of each cell, with its quotes if it has its own. A leading zero that is not written
    /// has an empty place.
    pub(super) cells: Vec<Range<usize>>,
    /// Whether its tiles are numbered from 0, so that each is written one lower.
    pub(super) starts_at_zero: bool,
}

/// A whole number in a text.
#[derive(Clone, Debug)]
pub(super) struct Number {
    pub(super) value: i32,
    pub(super) span: Range<usize>,
}

/// Whether `12` is one tile or two.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spelling {
    Numbers,
    Digits,
}

impl Literal {
    pub(super) fn span(&self) -> Range<usize> {
        self.cells[0].start..self.cells[self.cells.len() - 1].end
    }

    pub(super) fn overlaps(&self, span: &Range<usize>) -> bool {
        let own = self.span();
        own.start < span.end && span.start < own.end
    }
}

/// The literals of one size, in the order of the text.
pub(super) fn find_literals(code: &str, size: Size) -> Vec<Literal> {
    let mut literals = Finder { code, size, spelling: Spelling::Numbers }.among(&numbers(code));
    if size.cells() <= MOST_DIGITS {
        for literal in (Finder { code, size, spelling: Spelling::Digits }).among(&digits(code)) {
            if !literals.iter().any(|other| other.overlaps(&literal.span())) {
                literals.push(literal);
            }
        }
    }
    // Tiles from 0 can be read back only if each has one digit.
    literals.retain(|literal| !literal.starts_at_zero || size.cells() <= MOST_DIGITS);
    literals.sort_by_key(|literal| literal.span().start);
    literals
}

fn is_part_of_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The numbers that stand by themselves. Those in `row1` and `board[0][1]` do not.
pub(super) fn numbers(code: &str) -> Vec<Number> {
    let mut numbers = Vec::new();
    let mut at = 0;
    while let Some(offset) = code[at..].find(is_part_of_word) {
        let start = at + offset;
        at = start + code[start..].find(|c| !is_part_of_word(c)).unwrap_or(code.len() - start);
        let Ok(value) = code[start..at].parse::<u8>() else { continue };
        let mut number = Number { value: value.into(), span: start..at };
        let before = &code[..start];
        let after = &code[at..];
        if is_index(before, after) {
            continue;
        }
        if value == 1 && is_minus_sign(before) {
            number.value = -1;
            number.span.start -= 1;
        }
        if after.starts_with(".0") && !after[2..].starts_with(|c: char| c.is_ascii_digit()) {
            at += 2;
            number.span.end = at;
        }
        numbers.push(number);
    }
    numbers
}

fn is_index(before: &str, after: &str) -> bool {
    let follows_name = |text: &str| text.ends_with(|c| is_part_of_word(c) || c == ']' || c == ')');
    after.starts_with(']') && before.strip_suffix('[').is_some_and(follows_name)
}

/// In `3-1`, the sign only divides two numbers.
fn is_minus_sign(before: &str) -> bool {
    before.strip_suffix('-').is_some_and(|rest| !rest.ends_with(is_part_of_word))
}

fn digits(code: &str) -> Vec<Number> {
    let mut digits = Vec::new();
    for (place, byte) in code.bytes().enumerate() {
        if byte.is_ascii_digit() {
            digits.push(Number { value: i32::from(byte - b'0'), span: place..place + 1 });
        }
    }
    digits
}

struct Finder<'a> {
    code: &'a str,
    size: Size,
    spelling: Spelling,
}

impl Finder<'_> {
    fn among(&self, mut numbers: &[Number]) -> Vec<Literal> {
        let cells = self.size.cells();
        let mut literals = Vec::new();
        while numbers.len() >= cells - 1 {
            if let Some(literal) = self.with_number_for_blank(numbers) {
                literals.push(literal);
                numbers = &numbers[cells..];
            } else if let Some(literal) = self.with_symbol_for_blank(&numbers[..cells - 1]) {
                literals.push(literal);
                numbers = &numbers[cells - 1..];
            } else {
                numbers = &numbers[1..];
            }
        }
        literals
    }

    /// The blank is 0, -1, or the number of cells.
    fn with_number_for_blank(&self, numbers: &[Number]) -> Option<Literal> {
        let cells = self.size.cells();
        let numbers = numbers.get(..cells)?;
        let has = |value: i32| numbers.iter().any(|number| number.value == value);
        let starts_at_zero = has(-1) && has(0);
        let tile = |number: &Number| match usize::try_from(number.value) {
            Ok(tile) if tile != cells => tile + usize::from(starts_at_zero),
            _ => 0,
        };
        let board = Board::new(self.size, &numbers.iter().map(tile).collect::<Vec<_>>()).ok()?;
        let literal = Literal { board, cells: self.cells_of(numbers), starts_at_zero };
        self.is_even(&literal.cells).then_some(literal)
    }

    /// `numbers` are the tiles alone. The blank is before them, between two of them or after them.
    fn with_symbol_for_blank(&self, numbers: &[Number]) -> Option<Literal> {
        let starts_at_zero = numbers.iter().any(|number| number.value == 0);
        let with_blank_in = |cell: usize| {
            let mut tiles: Vec<usize> = Vec::new();
            for number in numbers {
                tiles.push(usize::try_from(number.value).ok()? + usize::from(starts_at_zero));
            }
            tiles.insert(cell, 0);
            Board::new(self.size, &tiles).ok()
        };
        with_blank_in(0)?;
        let tiles = self.cells_of(numbers);
        for cell in 0..=tiles.len() {
            for blank in self.symbols_before(&tiles, cell) {
                let mut cells = tiles.clone();
                cells.insert(cell, blank);
                if self.is_even(&cells) {
                    return Some(Literal { board: with_blank_in(cell)?, cells, starts_at_zero });
                }
            }
        }
        // A number such as 13425786 has lost its leading zero.
        let start = tiles[0].start;
        let mut cells = tiles;
        cells.insert(0, start..start);
        let is_one_number = cells[cells.len() - 1].end - start == numbers.len();
        let is_in_quotes = self.code[..start].ends_with(['"', '\'']);
        if is_one_number && !starts_at_zero && !is_in_quotes && self.is_even(&cells) {
            return Some(Literal { board: with_blank_in(0)?, cells, starts_at_zero });
        }
        None
    }

    fn cells_of(&self, numbers: &[Number]) -> Vec<Range<usize>> {
        let with_quotes = |span: &Range<usize>| {
            let is_quoted = ['"', '\''].into_iter().any(|quote| {
                self.code[..span.start].ends_with(quote) && self.code[span.end..].starts_with(quote)
            });
            if is_quoted { span.start - 1..span.end + 1 } else { span.clone() }
        };
        numbers.iter().map(|number| with_quotes(&number.span)).collect()
    }

    /// All that could be a blank between a tile and the one before it.
    fn symbols_before(&self, tiles: &[Range<usize>], cell: usize) -> Vec<Range<usize>> {
        const REACH: usize = 20;
        let start = match cell {
            0 => tiles[0].start.saturating_sub(REACH),
            _ => tiles[cell - 1].end,
        };
        let end = match tiles.get(cell) {
            Some(next) => next.start,
            None => self.code.len().min(start + REACH),
        };
        let mut symbols = Vec::new();
        for at in start..end.min(start + LONGEST_GAP) {
            if let Some(length) = self.symbol_at(&self.code[..end], at) {
                symbols.push(at..at + length);
            }
        }
        symbols
    }

    /// The length of a sign, a word or a short string that starts at a place.
    fn symbol_at(&self, code: &str, at: usize) -> Option<usize> {
        let rest = &code[at..];
        let first = rest.chars().next()?;
        if self.spelling == Spelling::Digits {
            let is_symbol =
                first.is_ascii_alphabetic() || first == ' ' || BLANK_SIGNS.contains(first);
            return is_symbol.then_some(1);
        }
        if first == '"' || first == '\'' {
            return rest[1..].find(first).map(|inside| inside + 2);
        }
        if first.is_ascii_alphabetic() && !code[..at].ends_with(is_part_of_word) {
            return Some(rest.find(|c| !is_part_of_word(c)).unwrap_or(rest.len()));
        }
        BLANK_SIGNS.contains(first).then_some(1)
    }

    fn is_even(&self, cells: &[Range<usize>]) -> bool {
        let mut inside_rows = Vec::new();
        let mut between_rows = Vec::new();
        for (cell, pair) in cells.windows(2).enumerate() {
            let Some(gap) = self.code.get(pair[0].end..pair[1].start) else { return false };
            if gap.len() > LONGEST_GAP {
                return false;
            }
            let ends_row = (cell + 1) % self.size.cols() == 0;
            if ends_row { &mut between_rows } else { &mut inside_rows }.push(outline(gap));
        }
        let are_alike = |gaps: &[String]| gaps.iter().all(|gap| *gap == gaps[0]);
        if !are_alike(&inside_rows) || !are_alike(&between_rows) {
            return false;
        }
        match self.spelling {
            Spelling::Numbers => !inside_rows[0].is_empty(),
            Spelling::Digits => inside_rows[0].is_empty() && self.stands_alone(cells),
        }
    }

    /// Digits that run together are no board if they are part of a longer word or number.
    fn stands_alone(&self, cells: &[Range<usize>]) -> bool {
        let first = &cells[0];
        let last = &cells[cells.len() - 1];
        let before = &self.code[..first.start];
        let after = &self.code[last.end..];
        // A space at either end is a blank only inside quotes.
        let has_loose_space = (&self.code[first.clone()] == " " && !before.ends_with(['"', '\'']))
            || (&self.code[last.clone()] == " " && !after.starts_with(['"', '\'']));
        !before.ends_with(is_part_of_word)
            && !after.starts_with(is_part_of_word)
            && !has_loose_space
    }
}

/// The signs of some text, with `w` for each word. Space counts only if there is nothing else.
fn outline(gap: &str) -> String {
    let mut outline = String::new();
    for c in gap.chars().filter(|c| !c.is_whitespace()) {
        if !is_part_of_word(c) {
            outline.push(c);
        } else if !outline.ends_with('w') {
            outline.push('w');
        }
    }
    if outline.is_empty() && !gap.is_empty() {
        outline.push(if gap.contains('\n') { '\n' } else { ' ' });
    }
    outline
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boards(code: &str) -> Vec<String> {
        let literals = find_literals(code, Size::EIGHT_PUZZLE);
        literals.iter().map(|literal| literal.board.to_string()).collect()
    }

    #[test]
    fn a_board_is_found_in_any_spelling() {
        for code in [
            "bfs 1,2,3,4,0,6,7,5,8",
            "2\n1 2 3\n4 0 6\n7 5 8\n1",
            "3\n1\n2\n3\n4\n0\n6\n7\n5\n8\n",
            "Kim\no\n1; 2; 3\n4; b; 6\n7; 5; 8\nastar",
            "int a[3][3] = {{1, 2, 3},\n  {4, -1, 6}, {7, 5, 8}};",
            "[['1', '2', '3'], ['4', ' ', '6'], ['7', '5', '8']]",
            "[[1, 2, 3], [4, None, 6], [7, 5, 8]]",
            "top = [1, 2, 3]\nmid = [4, 9, 6]\nlow = [7, 5, 8]",
            "b[0]=1; b[1]=2; b[2]=3; b[3]=4; b[4]=0; b[5]=6; b[6]=7; b[7]=5; b[8]=8;",
            "np.array([1.0, 2.0, 3.0, 4.0, 0.0, 6.0, 7.0, 5.0, 8.0])",
            "start = 123406758",
            "s = \"1234 6758\"",
            "['123', '4_6', '758']",
            "1-2-3-4-0-6-7-5-8",
            "[[0, 1, 2], [3, None, 5], [6, 4, 7]]",
            "{0, 1, 2, 3, -1, 5, 6, 4, 7}",
        ] {
            assert_eq!(boards(code), ["1 2 3/4 0 6/7 5 8"], "{code}");
        }
    }

    #[test]
    fn a_blank_may_be_at_either_end() {
        for code in
            ["x 1 2 3 4 5 6 7 8", "'b12 345 678'", "f(12345678)", "[None, 1, 2, 3, 4, 5, 6, 7, 8]"]
        {
            assert_eq!(boards(code), ["0 1 2/3 4 5/6 7 8"], "{code}");
        }
        for code in ["bfs 1 2 3 4 5 6 7 8 0", "\"12345678 \"", "1 2 3\n4 5 6\n7 8 _\nbfs"] {
            assert_eq!(boards(code), ["1 2 3/4 5 6/7 8 0"], "{code}");
        }
    }

    #[test]
    fn two_boards_that_touch_stay_apart() {
        let found = boards("1 2 3 4 0 6 7 5 8\n1 2 3 4 5 6 7 8 0");
        assert_eq!(found, ["1 2 3/4 0 6/7 5 8", "1 2 3/4 5 6/7 8 0"]);
    }

    #[test]
    fn uneven_numbers_are_no_board() {
        for code in
            ["f(1, 2) + 3 * 4 - g(0, 6, 7) / 5 % 8", "id91234067580", "[1, 2, 3, 4, 5, 6, 7, 8]"]
        {
            assert_eq!(boards(code), [""; 0], "{code}");
        }
    }
}
