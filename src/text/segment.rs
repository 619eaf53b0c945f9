//! The rows of cells in one line, or in one pair of brackets.

use super::error::Problem;
use super::grid::{Cell, Row};
use super::tokens::{BLANK, JUNK, MAYBE, Token, tokenize};

/// Digits can run together only on a board whose tiles all have one digit.
const MOST_RUN_TOGETHER: usize = 10;
/// From here up, a number cannot be a tile or the blank.
const NO_TILE: usize = 257;

pub(super) struct Segment {
    pub(super) line: u64,
    /// Never empty.
    pub(super) rows: Vec<Row>,
    pub(super) problem: Option<Problem>,
    /// Whether a line number stood before its opening bracket, so that none can be inside.
    pub(super) numbered: bool,
    pub(super) after_gap: bool,
    /// Two numbers that could be rows and columns: `3 4` or `3x4`.
    pub(super) pair: Option<(usize, usize)>,
    has_empty_end: bool,
    tokens: Vec<Token>,
}

impl Segment {
    /// `None` if the text holds no cell, like the border of a table.
    pub(super) fn parse(text: &str, line: u64) -> Option<Segment> {
        let trimmed = text.trim();
        let is_lone_blank = matches!(trimmed, "_" | "__" | "." | "*" | "?");
        let is_content =
            |c: char| c.is_alphanumeric() || c == '#' || c == char::REPLACEMENT_CHARACTER;
        if !is_lone_blank && !trimmed.contains(is_content) {
            return None;
        }
        let (tokens, problem) = tokenize(text);
        let rows = rows(&tokens);
        let pair = match words(&tokens).collect::<Vec<_>>()[..] {
            [high, wide] if rows[0].cells.len() == 2 => Some((high, wide)),
            _ => trimmed.split_once(['x', 'X']),
        };
        let pair = pair
            .and_then(|(high, wide)| Some((high.trim().parse().ok()?, wide.trim().parse().ok()?)));
        let mut segment = Segment {
            line,
            rows,
            problem,
            numbered: false,
            after_gap: false,
            pair,
            has_empty_end: false,
            tokens,
        };
        // Between borders on both sides, an empty end cell is plain to see.
        if matches!(
            segment.rows[..],
            [Row { before: 1, after: 2, .. } | Row { before: 2, after: 1, .. }]
        ) && text.contains('|')
        {
            segment.fill_end((1, 1));
        }
        Some(segment)
    }

    /// The cells of the first row, which for part of a grid is the only one.
    pub(super) fn cells(&self) -> &[Cell] {
        &self.rows[0].cells
    }

    /// The text, if it is a single word.
    pub(super) fn word(&self) -> Option<&str> {
        let mut words = words(&self.tokens);
        words.next().filter(|_| words.next().is_none() && !self.has_empty_end)
    }

    /// The single word as one cell, where it is not to be read as digits run together.
    pub(super) fn as_one_cell(&self) -> Option<Cell> {
        match numbers(self.word()?).collect::<Vec<_>>()[..] {
            [cell] => Some(cell),
            _ => None,
        }
    }

    /// Gives it its blank if it is a row like `full`, but with an empty first or last cell.
    pub(super) fn complete_like(&mut self, full: &Segment) {
        let (own, full) = (&self.rows[0], &full.rows[0]);
        let is_one_short =
            words(&self.tokens).count() + 1 == full.cells.len() && !self.has_empty_end;
        let is_size_line = self.pair.is_some_and(|(rows, cols)| rows == cols);
        if is_one_short && !is_size_line && own.before + own.after == full.before + full.after + 1 {
            self.fill_end((full.before, full.after));
        }
    }

    fn fill_end(&mut self, border: (usize, usize)) {
        let mut row = row(&self.tokens, false);
        if row.fill(border) {
            (row.before, row.after) = border;
            (self.rows, self.pair, self.has_empty_end) = (vec![row], None, true);
        }
    }

    /// Whether it cannot be one row of a grid: it has rows itself, or is prose, or is a line number
    /// and digits run together.
    pub(super) fn is_whole(&self) -> bool {
        let is_prose = words(&self.tokens).filter(|word| word.contains(JUNK)).count() * 2
            > words(&self.tokens).count();
        self.rows.len() > 1 || is_prose || words(&self.tokens).skip(1).any(|word| word.len() >= 6)
    }

    /// The rows that are left if the first word is a line number.
    pub(super) fn without_label(&self) -> Option<Vec<Row>> {
        let is_word = |token: &Token| matches!(token, Token::Word(_));
        let label = self.tokens.iter().position(is_word)?;
        let is_number = |word: &str| word.trim_end_matches(MAYBE).parse::<u64>().is_ok();
        let rest = self.tokens.get(label + 2..).filter(|rest| rest.iter().any(is_word))?;
        words(&self.tokens).next().is_some_and(is_number).then(|| rows(rest))
    }

    /// Each word as a row of digits run together, which is the last resort for `12 30`.
    pub(super) fn words_as_rows(&self) -> Vec<Row> {
        words(&self.tokens).map(|word| Row::of(digits(word))).collect()
    }
}

fn words(tokens: &[Token]) -> impl Iterator<Item = &str> + Clone {
    tokens.iter().filter_map(|token| match token {
        Token::Word(word) => Some(word.as_str()),
        Token::Separator(_) => None,
    })
}

fn cell(text: &str) -> Cell {
    match text.chars().next() {
        Some(BLANK) => Cell::BLANK,
        Some(MAYBE) => Cell::Maybe,
        _ => Cell::Tile(text.parse().unwrap_or(usize::MAX)),
    }
}

/// A word's cells, with each digit a tile.
fn digits(word: &str) -> impl Iterator<Item = Cell> {
    (0..word.len()).map(|index| cell(&word[index..=index]))
}

/// A word's cells, with each number a tile.
fn numbers(word: &str) -> impl Iterator<Item = Cell> {
    let parts = word.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    parts.map(|part| cell(str::from_utf8(part).unwrap_or_default()))
}

fn rows(tokens: &[Token]) -> Vec<Row> {
    let (count, length) = (words(tokens).count(), words(tokens).map(str::len).sum::<usize>());
    if count > 1 && count < length && length <= MOST_RUN_TOGETHER && run_together(tokens, length) {
        let all = Row::of(words(tokens).flat_map(digits));
        let is_even = words(tokens).all(|word| word.len() * count == length)
            && all.cells.contains(&Cell::BLANK);
        let is_slashed =
            tokens.contains(&Token::Separator('/')) && !tokens.contains(&Token::Separator(' '));
        return if is_even || is_slashed {
            words(tokens).map(|word| Row::of(digits(word))).collect()
        } else {
            vec![Row { run_together: true, ..all }]
        };
    }
    let flat = row(tokens, count == 1);
    let Some(mark) = row_mark(tokens) else { return vec![flat] };
    let parts = tokens.split(|token| *token == Token::Separator(mark));
    let rows: Vec<_> =
        parts.map(|part| row(part, false)).filter(|row| !row.cells.is_empty()).collect();
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or_default();
    let fits = |row: &Row| row.cells.len() + usize::from(row.before + row.after > 0) >= width;
    // Any mark but a slash may only be careless typing.
    if width >= 2 && (mark == '/' || rows.iter().all(fits)) { rows } else { vec![flat] }
}

/// Whether several short words are digits run together, and not a few large tiles.
fn run_together(tokens: &[Token], length: usize) -> bool {
    let is_slashed =
        tokens.iter().all(|token| matches!(token, Token::Word(_) | Token::Separator('/')));
    let no_tile = |word: &str| numbers(word).any(|cell| matches!(cell, Cell::Tile(NO_TILE..)));
    let is_board = || {
        let row = Row::of(words(tokens).flat_map(digits));
        words(tokens).any(|word| word.len() >= 3) && row.is_permutation()
    };
    is_slashed || (length >= 6 && (words(tokens).any(no_tile) || is_board()))
}

/// Where two kinds of separator stand between the cells, a slash or else the rarer one ends rows.
fn row_mark(tokens: &[Token]) -> Option<char> {
    let mut kinds: Vec<(usize, char)> = Vec::new();
    for token in inner(tokens).1 {
        if let &Token::Separator(c) = token {
            match kinds.iter_mut().find(|kind| kind.1 == c) {
                Some(kind) => kind.0 += 1,
                None => kinds.push((1, c)),
            }
        }
    }
    let rarest = kinds.iter().min_by_key(|&&(count, c)| (c != '/', count, c != ';'));
    rarest.filter(|_| kinds.len() > 1).map(|kind| kind.1)
}

/// The separators before the first word, everything up to the last word, and the separators after.
fn inner(tokens: &[Token]) -> (&[Token], &[Token], &[Token]) {
    let is_word = |token: &Token| matches!(token, Token::Word(_));
    let start = tokens.iter().position(is_word).unwrap_or(0);
    let end = tokens.iter().rposition(is_word).map_or(0, |last| last + 1);
    (&tokens[..start], &tokens[start..end], &tokens[end..])
}

fn row(tokens: &[Token], run_together: bool) -> Row {
    let (before, inner, after) = inner(tokens);
    let mut cells = Vec::new();
    for (index, token) in inner.iter().enumerate() {
        match token {
            Token::Word(word) if run_together => cells.extend(digits(word)),
            Token::Word(word) => cells.extend(numbers(word)),
            Token::Separator(_) if inner[index - 1] == *token => cells.push(Cell::BLANK),
            Token::Separator(_) => {}
        }
    }
    // Only the row's own kind of separator can mark an empty cell at its end.
    let own = |token: &&Token| inner.len() == 1 || inner.contains(token);
    let [before, after] = [before, after].map(|edge| edge.iter().filter(own).count());
    Row { cells, before, after, run_together }
}
