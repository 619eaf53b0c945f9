//! Numbers, blanks and separators in a stretch of text that has no brackets.
//!
//! `_ . * -` can each be a blank or a separator. One that recurs between the numbers separates. A
//! single one that touches a number is *doubtful*: the blank, if the board has no other.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::puzzle::Size;
use crate::text::error::{Problem, excerpt};

/// Room for the most cells, with borders and marks between them.
const MOST_TOKENS: usize = 8 * Size::MAX_CELLS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GlyphKind<'a> {
    Digits(&'a [u8]),
    Blank,
    Doubtful,
    /// Neither a tile nor a blank, though it takes a cell's place.
    Junk,
    Separator(u8),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Glyph<'a> {
    pub(super) kind: GlyphKind<'a>,
    /// The spaces before it.
    pub(super) spaces: u8,
}

#[derive(Default)]
pub(super) struct Glyphs<'a> {
    pub(super) list: SmallVec<[Glyph<'a>; 24]>,
    /// The spaces after the last token so far.
    pub(super) spaces: u8,
    /// What is wrong with the first junk.
    pub(super) problem: Option<Problem>,
}

/// Whether a word stands for the blank: any one letter, or what programs print for nothing.
pub fn is_blank_word(word: &str) -> bool {
    let words = ["xx", "none", "null", "nil", "nan", "blank", "empty"];
    let mut letters = word.chars();
    (letters.next().is_some_and(char::is_alphabetic) && letters.next().is_none())
        || words.iter().any(|blank| blank.eq_ignore_ascii_case(word))
}

impl<'a> Glyphs<'a> {
    #[inline]
    pub(super) fn read(&mut self, text: &'a str) {
        let (bytes, mut at) = (text.as_bytes(), 0);
        let mut separating_marks = None;
        while let Some(&byte) = bytes.get(at) {
            at = match byte {
                b' ' => {
                    self.spaces = self.spaces.saturating_add(1);
                    at + 1
                }
                b'0'..=b'9' => {
                    let end = run_end(bytes, at, u8::is_ascii_digit);
                    self.push(GlyphKind::Digits(&bytes[at..end]));
                    end
                }
                b'_' | b'.' | b'*' | b'-' | b'?' => {
                    let separating = separating_marks.get_or_insert_with(|| separators(bytes));
                    self.mark(text, at, separating.contains(&byte))
                }
                b'#' => self.junk(
                    Problem::FailedFormula,
                    run_end(bytes, at, |byte| !b" \t,;|".contains(byte)),
                ),
                _ if byte.is_ascii_punctuation() || byte == b'\t' => {
                    self.push(GlyphKind::Separator(byte));
                    at + 1
                }
                _ => self.word(text, at),
            };
            if self.list.len() > MOST_TOKENS {
                self.problem = Some(Problem::TooManyCells);
                return;
            }
        }
    }

    #[inline]
    fn push(&mut self, kind: GlyphKind<'a>) {
        self.list.push(Glyph { kind, spaces: std::mem::take(&mut self.spaces) });
    }

    fn junk(&mut self, problem: Problem, end: usize) -> usize {
        self.problem.get_or_insert(problem);
        self.push(GlyphKind::Junk);
        end
    }

    /// Takes the run of one mark at `at`, and returns where it ends.
    fn mark(&mut self, text: &'a str, at: usize, separates: bool) -> usize {
        let (bytes, mark) = (text.as_bytes(), text.as_bytes()[at]);
        let end = run_end(bytes, at, |&byte| byte == mark);
        let digits_end = run_end(bytes, end, u8::is_ascii_digit);
        let (follows_cell, precedes_digit) =
            (at > 0 && bytes[at - 1].is_ascii_alphanumeric(), digits_end > end);
        if mark == b'-' && precedes_digit && (end - at > 1 || !follows_cell) {
            if &text[end..digits_end] == "1" {
                (at + 1..end).for_each(|_| self.push(GlyphKind::Separator(mark)));
                self.push(GlyphKind::Blank);
                return digits_end;
            } else if end - at == 1 && text.trim().contains([' ', ',', ';', '\t']) {
                return self.junk(Problem::Word(excerpt(&text[at..digits_end])), digits_end);
            }
        }
        match mark {
            // Two or more in a row stand around an empty cell.
            _ if separates => (at..end).take(2).for_each(|_| self.push(GlyphKind::Separator(mark))),
            b'-' if follows_cell || precedes_digit => self.push(GlyphKind::Separator(mark)),
            b'-' if self.list.is_empty() => self.push(GlyphKind::Doubtful), // It may be a bullet.
            _ if follows_cell || (mark == b'*' && precedes_digit) => self.push(GlyphKind::Doubtful),
            _ => self.push(GlyphKind::Blank),
        }
        end
    }

    /// Takes the letters, or the one other character, at `at`, and returns where they end.
    fn word(&mut self, text: &'a str, at: usize) -> usize {
        let letters = text[at..].split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let end = text.ceil_char_boundary(at + letters.len().max(1));
        let word = &text[at..end];
        if word.eq_ignore_ascii_case("e") && text[end..].starts_with('+') {
            return self.junk(Problem::Rounded, end);
        } else if is_blank_word(word) {
            self.push(GlyphKind::Blank);
        } else if word.contains(|c: char| c.is_alphanumeric() || c.is_control() || c == '\u{fffd}')
        {
            return self.junk(Problem::Word(excerpt(word)), end);
        } else {
            self.push(GlyphKind::Separator(b'~'));
        }
        end
    }
}

#[inline]
fn run_end(bytes: &[u8], start: usize, belongs: impl Fn(&u8) -> bool) -> usize {
    start + bytes[start..].iter().take_while(|byte| belongs(byte)).count()
}

/// The marks that occur too often to be the blank and a full stop.
fn separators(bytes: &[u8]) -> SmallVec<[u8; 4]> {
    let is_separator = |&mark: &u8| {
        let parts = || bytes.split(move |&byte| byte == mark).filter(|part| !part.is_empty());
        let runs = bytes.chunk_by(|a, b| a == b).filter(|run| run[0] == mark).count();
        let joins = |(left, right): &(&[u8], &[u8])| {
            left[left.len() - 1].is_ascii_alphanumeric() && right[0].is_ascii_alphanumeric()
        };
        let between_cells = parts().zip(parts().skip(1)).filter(joins).count();
        between_cells >= 2 || runs >= 3 || (mark == b'-' && runs >= 2)
    };
    (*b"_.*-").into_iter().filter(is_separator).collect()
}

/// Drops the `.` or `.0` that numeric libraries and spreadsheets put after whole numbers. A single
/// one is left alone, as it may be a blank, unless it is `.0` after a whole board's digits.
#[inline]
pub(super) fn without_decimals(text: &str) -> Cow<'_, str> {
    if !text.as_bytes().contains(&b'.') {
        return text.into();
    }
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let split = |word: &str| {
        let (whole, zeros) = word.split_once('.')?;
        (!whole.is_empty() && zeros.bytes().all(|digit| digit == b'0')).then_some(whole.len())
    };
    let several = text.split(|c| !is_numeric(c)).filter_map(split).count() >= 2;
    let mut kept = String::new();
    for part in text.split_inclusive(|c| !is_numeric(c)) {
        let (number, after) = part.split_at(part.trim_end_matches(|c| !is_numeric(c)).len());
        let point = split(number).filter(|&point| several || (point >= 4 && number.ends_with('0')));
        kept.extend([&number[..point.unwrap_or(number.len())], after]);
    }
    kept.into()
}
