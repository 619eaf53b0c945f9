//! Cutting lines into pieces at brackets and quotes.
//!
//! A piece is a line, or what the innermost brackets hold, so `[[1,2],[3,0]]` reads as two lines
//! would. Brackets around a single cell mean nothing, and brackets around other brackets end a board.

use std::collections::VecDeque;
use std::ops::Range;

use super::rows::{self, MOST_RUN_TOGETHER, Row, Rows};
use super::surround::skippable;
use super::tokens::{Glyph, GlyphKind, Glyphs, is_blank_word, without_decimals};
use crate::puzzle::Size;
use crate::text::error::{ParseError, Problem};

pub(in crate::text) const DEEPEST: usize = 32;
/// Far more text than 256 cells take.
const LONGEST_PIECE: usize = 1 << 14;
/// So many digits together are a board, and not a tile or a line number.
const BOARD_DIGITS: usize = 8;

/// What stands between a piece and the one before it, from the weakest division to the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Divide {
    /// The same line, with no brackets around both.
    SameLine,
    #[default]
    LineEnd,
    EmptyLine,
    /// The end of a list.
    Closed,
}

pub(super) struct Piece {
    pub(super) line: u64,
    pub(super) span: Range<usize>,
    pub(super) divide: Divide,
    /// Never empty.
    pub(super) rows: Rows,
    pub(super) problem: Option<ParseError>,
    /// It cannot be one row of a grid: it has rows itself, or is prose, or has a whole board's digits.
    pub(super) is_whole: bool,
    /// Its value, if it is a single number or blank outside any brackets.
    pub(super) alone: Option<u32>,
    /// What it says if it is a size line: `3 4` or `3x4`.
    pub(super) size: Option<Size>,
    /// Its rows if its first number counts the lines.
    pub(super) unnumbered: Option<Box<Rows>>,
    /// Its rows if a few short words are digits run together after all: `12 30`.
    pub(super) last_resort: Option<Box<Rows>>,
}

impl Piece {
    /// Its first row, which for part of a grid is the only one.
    pub(super) fn row(&self) -> &Row {
        &self.rows[0]
    }

    pub(super) fn cell_count(&self) -> usize {
        self.rows.iter().map(Row::width).sum()
    }
}

#[derive(Default)]
pub(super) struct Cutter {
    size: Option<Size>,
    /// Whether lines may start with a line number.
    pub(super) may_be_numbered: bool,
    pub(super) pieces: VecDeque<Piece>,
    /// What has come after the last piece.
    pub(super) divide: Divide,
    /// The open brackets and quotes, each with whether others have opened inside it.
    open: Vec<(u8, bool)>,
    /// The text of the piece being read, and where it is.
    text: String,
    line: u64,
    span: Range<usize>,
    /// Whether the last line ended with a comma or an opening bracket.
    runs_on: bool,
    /// How many pieces were waiting when this line began.
    earlier_pieces: usize,
}

impl Cutter {
    pub(super) fn new(size: Option<Size>) -> Cutter {
        Cutter { size, ..Cutter::default() }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.open.is_empty()
    }

    /// Takes one line, which starts at `offset` in the whole text.
    #[inline]
    pub(super) fn feed(&mut self, text: &str, line: u64, offset: usize) {
        // A bracket that was never closed must not swallow the boards after it.
        let goes_on =
            self.runs_on || text.is_empty() || text.starts_with([' ', '\t', ']', ')', '}']);
        if !goes_on && !self.is_idle() {
            self.cut();
            self.open.clear();
        }
        (self.divide, self.earlier_pieces) = (self.divide.max(Divide::LineEnd), self.pieces.len());
        if self.is_idle() && !text.bytes().any(|byte| is_bracket(byte) || byte == b'\\') {
            if text.bytes().all(|byte| b" \t,;".contains(&byte)) {
                self.divide = self.divide.max(Divide::EmptyLine);
            }
            (self.line, self.span) = (line, offset..offset + text.len());
            return self.add(text);
        }
        self.scan(text, line, offset);
        while self.open.iter().any(|open| is_quote(open.0)) {
            self.close_bracket();
        }
        if !text.trim_ascii().is_empty() {
            self.runs_on = text.trim_ascii_end().ends_with([',', '[', '(', '{']);
        }
        if self.is_idle() {
            self.cut();
        } else {
            // The pieces before the open one may be settled by the time that it ends.
            self.divide = self.divide.max(Divide::LineEnd);
            self.text.push(' ');
        }
    }

    /// Ends whatever is open.
    pub(super) fn close(&mut self) {
        self.cut();
        self.open.clear();
        self.divide = Divide::Closed;
    }

    fn scan(&mut self, text: &str, line: u64, offset: usize) {
        let mut at = 0;
        while at < text.len() {
            let rest = &text[at..];
            let is_special = |byte: u8| is_bracket(byte) || byte == b',' || byte == b'\\';
            let plain = rest.bytes().position(is_special).unwrap_or(rest.len());
            let (written, used) = match rest.as_bytes()[0] {
                _ if plain > 0 => (&rest[..plain], plain),
                b'\\' if rest[1..].starts_with(['n', 'r']) => ("/", 2),
                b',' if !self.is_idle() && is_board_number(&self.text) => {
                    self.cut();
                    ("", 1)
                }
                b',' | b'\\' => (&rest[..1], 1),
                mark if b")]}".contains(&mark) || self.is_in_quote(mark) => {
                    self.close_bracket();
                    ("", 1)
                }
                _ if let Some((cell, used)) = single_cell(rest) => {
                    self.write(" ", line, offset + at..offset + at);
                    self.write(cell, line, offset + at..offset + at + used);
                    (" ", used)
                }
                _ if self.open.len() == DEEPEST => {
                    self.line = line;
                    self.refuse(Problem::TooDeep(DEEPEST).into());
                    return self.close();
                }
                opener => {
                    self.open_bracket(opener);
                    ("", 1)
                }
            };
            self.write(written, line, offset + at..offset + at + used);
            at += used;
        }
    }

    fn is_in_quote(&self, mark: u8) -> bool {
        is_quote(mark) && self.open.last().is_some_and(|open| open.0 == mark)
    }

    fn write(&mut self, text: &str, line: u64, span: Range<usize>) {
        if text.is_empty() || self.text.len() > LONGEST_PIECE {
            return;
        }
        if self.text.trim_ascii_end().is_empty() {
            self.text.clear();
            (self.line, self.span.start) = (line, span.start);
        }
        self.span.end = span.end;
        self.text.push_str(text);
    }

    fn open_bracket(&mut self, opener: u8) {
        // A name directly before a bracket is a program's wrapping: `array(`, `vec![`.
        let name =
            self.text.trim_end_matches(|c: char| c.is_ascii_alphabetic() || ".!".contains(c));
        if !is_quote(opener) && self.text.len() > name.len() + 1 {
            self.text.truncate(name.len());
        }
        let number = self.text.trim_matches(|c: char| !c.is_alphanumeric());
        let starts_line = self.is_idle() && self.divide != Divide::SameLine;
        if starts_line && number.len() < BOARD_DIGITS && number.parse::<u32>().is_ok() {
            self.text.clear(); // A line number.
        }
        let earlier = self.pieces.len();
        self.cut();
        if self.is_idle() && self.pieces.len() > earlier {
            self.divide = Divide::SameLine;
        }
        self.open.last_mut().into_iter().for_each(|outer| outer.1 = true);
        self.open.push((opener, false));
    }

    fn close_bracket(&mut self) {
        self.cut();
        let held_others = self.open.pop().is_some_and(|open| open.1);
        if held_others {
            self.divide = Divide::Closed;
        } else if self.is_idle() && self.pieces.len() > self.earlier_pieces {
            self.divide = Divide::SameLine;
        }
    }

    fn cut(&mut self) {
        let mut text = std::mem::take(&mut self.text);
        // Such as `dtype=uint8` after an array.
        if text.contains('=') && self.open.last().is_some_and(|open| open.0 == b'(') {
            skippable(&text).unwrap_or_else(|problem| self.refuse(problem));
        } else {
            self.add(&text);
        }
        text.clear();
        self.text = text;
    }

    fn refuse(&mut self, problem: ParseError) {
        self.add("0");
        if let Some(piece) = self.pieces.back_mut() {
            (piece.problem, piece.is_whole) = (Some(problem), true);
        }
    }

    /// Adds a piece, unless the text holds no cell, like the border of a table.
    #[inline]
    fn add(&mut self, text: &str) {
        let is_content = |c: char| c.is_alphanumeric() || c == '#' || c == '\u{fffd}';
        if !text.contains(is_content) && !matches!(text.trim(), "_" | "__" | "." | "*" | "?") {
            return;
        }
        let (text, mut tokens) = (without_decimals(text), Glyphs::default());
        tokens.read(&text);
        let (list, is_bare) = (&tokens.list[..], self.is_idle());
        let mut rows = rows::rows(list, self.size);
        let last = rows.len() - 1;
        if list.last().is_some_and(|end| !matches!(end.kind, GlyphKind::Separator(_))) {
            rows[last].end_gap = tokens.spaces;
        }
        let (words, digits) = (rows::words(list).count(), rows::length(list));
        let is_prose =
            || 2 * list.iter().filter(|token| token.kind == GlyphKind::Junk).count() > words;
        let has_board = || rows::words(list).any(|word| rows::length(word) >= BOARD_DIGITS - 2);
        let is_several = rows::words(list).filter(|w| rows::length(w) >= BOARD_DIGITS).count() > 1;
        let is_short = (2..digits).contains(&words) && digits <= MOST_RUN_TOGETHER;
        let problem = match tokens.problem.take() {
            _ if text.len() > LONGEST_PIECE => Some(Problem::TooManyCells),
            None if is_several => Some(Problem::Several),
            problem => problem,
        };
        self.pieces.push_back(Piece {
            line: self.line,
            span: self.span.clone(),
            divide: std::mem::replace(&mut self.divide, Divide::LineEnd),
            is_whole: rows.len() > 1
                || (digits > words && has_board())
                || (problem.is_some() && is_prose()),
            alone: (is_bare && words == 1).then(|| alone(list)).flatten(),
            size: (is_bare && words <= 2).then(|| size_line(&text)).flatten(),
            unnumbered: self.may_be_numbered.then(|| unnumbered(list, self.size)).flatten(),
            last_resort: is_short.then(|| Box::new(rows::run_together(list))),
            problem: problem.map(Into::into),
            rows,
        });
    }
}

#[inline]
fn is_bracket(byte: u8) -> bool {
    matches!(byte, b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'"' | b'\'' | b'`')
}

fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'' | b'`')
}

fn is_board_number(text: &str) -> bool {
    let number = text.trim_ascii();
    number.len() >= BOARD_DIGITS && number.bytes().all(|byte| byte.is_ascii_digit())
}

/// The cell, and the length of it all, if the text starts with brackets or quotes around just one.
fn single_cell(text: &str) -> Option<(&str, usize)> {
    let closer = match text.as_bytes()[0] {
        b'(' => b')',
        b'[' => b']',
        b'{' => b'}',
        quote => quote,
    };
    let length = text.bytes().skip(1).take("[blank]".len()).position(|byte| byte == closer)?;
    let cell = text[1..=length].trim();
    let is_tile =
        cell.len() <= 2 && cell.bytes().all(|b| b.is_ascii_digit() || b"_.*-".contains(&b));
    let is_cell = is_tile
        || is_blank_word(cell)
        || cell.parse::<u8>().is_ok_and(|n| n >= 100 && !is_quote(closer));
    is_cell.then_some((if cell.is_empty() { "0" } else { cell }, length + 2))
}

fn alone(tokens: &[Glyph<'_>]) -> Option<u32> {
    match rows::words(tokens).next()? {
        [Glyph { kind: GlyphKind::Digits(digits), .. }] => Some(rows::value(digits)),
        [Glyph { kind: GlyphKind::Blank, .. }] => Some(0),
        _ => None,
    }
}

fn size_line(text: &str) -> Option<Size> {
    let (rows, cols) =
        text.trim_matches([' ', '\t', ',', ';']).split_once([' ', '\t', ',', ';', 'x', 'X'])?;
    Size::new(rows.parse().ok()?, cols.trim().parse().ok()?).ok()
}

fn unnumbered(tokens: &[Glyph<'_>], size: Option<Size>) -> Option<Box<Rows>> {
    let start = tokens.iter().position(|token| !matches!(token.kind, GlyphKind::Separator(_)))?;
    let rest = match &tokens[start..] {
        [Glyph { kind: GlyphKind::Digits(_), .. }, rest @ ..] => rest,
        _ => return None,
    };
    let is_joint = matches!(rest.first()?.kind, GlyphKind::Separator(_) | GlyphKind::Doubtful);
    let rest = if is_joint { &rest[1..] } else { rest };
    let is_apart = rows::words(&tokens[start..]).nth(1).is_some();
    (is_apart && rows::length(rest) > 0).then(|| Box::new(rows::rows(rest, size)))
}
