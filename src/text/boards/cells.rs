//! From tokens to cells. A *run* is the cells between two brackets, quotes or line ends.

use std::ops::Range;

use crate::puzzle::Size;
use crate::text::error::{Problem, excerpt};
use crate::text::lexer::{Kind, Lexer, Token};
use crate::text::names::is_blank_word;

/// A longer run is cut short. It leaves room for boards that stand side by side.
const MOST_CELLS: usize = 1024;
/// A number with this many digits is a board by itself.
pub(super) const COMPACT_DIGITS: usize = 6;
/// From the one that most likely divides cells to the one that most likely divides rows.
pub(super) const SEPARATORS: &str = "-_.*,\t:;|/";

/// What stands between two cells.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gap {
    /// The last of [`SEPARATORS`] that it holds.
    pub(super) separator: Option<char>,
    pub(super) separators: u8,
    pub(super) spaces: u8,
}

impl Gap {
    fn add_separator(&mut self, separator: char) {
        let rank = |separator: &char| SEPARATORS.find(*separator);
        self.separator = self.separator.into_iter().chain([separator]).max_by_key(rank);
        self.separators = self.separators.saturating_add(1);
    }

    fn add_spaces(&mut self, spaces: usize) {
        self.spaces = self.spaces.saturating_add(spaces.try_into().unwrap_or(u8::MAX));
    }

    pub(super) fn is_empty(self) -> bool {
        self.separators == 0 && self.spaces == 0
    }
}

/// A number as it was written, or a blank, which counts as 0.
#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub(super) value: u64,
    /// 0 for a blank that is not written with a digit.
    pub(super) digits: usize,
    pub(super) before: Gap,
    /// Its place in the text, without any quotes.
    pub(super) span: Range<usize>,
}

impl Cell {
    /// Whether it is the blank, or is several digits of which one is.
    fn has_zero(&self) -> bool {
        let digits = || format!("{:01$}", self.value, self.digits.min(Size::MAX_CELLS));
        self.value == 0 || (self.digits > 2 && digits().contains('0'))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Run {
    pub(super) cells: Vec<Cell>,
    /// What stands after the last cell.
    pub(super) end: Gap,
    pub(super) problem: Option<Problem>,
}

/// What ends a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Border {
    Open,
    Close,
    Quote,
    Arrow,
    LineEnd,
    /// A word or a symbol that is no cell. It starts at this place in the text.
    Other(usize),
    /// Another board that is written as one number.
    NextBoard,
    TextEnd,
}

/// A token, with its meaning on a board.
#[derive(Clone)]
struct Part {
    kind: PartKind,
    /// The spaces before it.
    spaces: usize,
}

#[derive(Clone)]
enum PartKind {
    Cell(Cell),
    /// `-`, `_`, `.` or `*`, which is either the blank or a separator.
    Sign(char, Range<usize>),
    Separator(char),
    Border(Border),
}

impl Part {
    fn cell(&self) -> Option<&Cell> {
        if let PartKind::Cell(cell) = &self.kind { Some(cell) } else { None }
    }

    fn is_sign(&self, sign: char) -> bool {
        matches!(self.kind, PartKind::Sign(own, _) if own == sign)
    }
}

/// Reads the next run, which may have no cells, and what ends it.
pub(super) fn next_run(lexer: &mut Lexer<'_>) -> (Run, Border) {
    let mut run = Run::default();
    let mut parts = Vec::new();
    let mut last_digits = 0;
    let mut spaces_at_end = 0;
    let border = loop {
        let start = lexer.at;
        let part = next_part(lexer);
        match &part.kind {
            PartKind::Border(border) => {
                spaces_at_end = part.spaces;
                break *border;
            }
            PartKind::Cell(cell) if cell.digits.min(last_digits) >= COMPACT_DIGITS => {
                lexer.at = start;
                break Border::NextBoard;
            }
            _ if parts.len() > 2 * MOST_CELLS => run.problem = Some(Problem::TooManyCells),
            _ => {
                last_digits = part.cell().map_or(last_digits, |cell| cell.digits);
                parts.push(part);
            }
        }
    };
    for (place, part) in parts.iter().enumerate() {
        run.end.add_spaces(part.spaces);
        match &part.kind {
            PartKind::Cell(cell) => run.push(cell.clone()),
            PartKind::Sign(sign, span) if is_blank_sign(&parts, place, *sign) => {
                run.push(blank(span.clone()));
            }
            PartKind::Sign(separator, _) | PartKind::Separator(separator) => {
                run.end.add_separator(*separator);
            }
            PartKind::Border(_) => {}
        }
    }
    run.end.add_spaces(spaces_at_end);
    (run, border)
}

impl Run {
    pub(super) fn push(&mut self, cell: Cell) {
        self.cells.push(Cell { before: std::mem::take(&mut self.end), ..cell });
    }

    /// Adds a word that is no tile, and the cells after it, so that a grid keeps its shape.
    pub(super) fn push_word(&mut self, word: &str, rest: Run) {
        self.problem.get_or_insert(match word.as_bytes() {
            [b'e' | b'E', b'+', ..] => Problem::Rounded,
            [b'#', ..] => Problem::FailedFormula,
            _ => Problem::Word(excerpt(word)),
        });
        if self.cells.len() < MOST_CELLS {
            self.push(Cell { value: u64::from(u8::MAX), ..blank(0..0) });
            self.cells.extend(rest.cells);
        }
    }
}

fn blank(span: Range<usize>) -> Cell {
    Cell { value: 0, digits: 0, before: Gap::default(), span }
}

/// A sign separates if there is one like it between all the cells, or if it touches a digit and is not
/// needed as the blank. Between two of its own kind, as in `4___5`, it is the blank.
fn is_blank_sign(parts: &[Part], place: usize, sign: char) -> bool {
    let signs = parts.iter().filter(|part| part.is_sign(sign)).count();
    let cells = parts.iter().filter_map(Part::cell).count();
    let has_zero = parts.iter().filter_map(Part::cell).any(Cell::has_zero);
    let before = &parts[..place];
    let after = &parts[place + 1..];
    if signs > 1 && (has_zero || signs + 1 >= cells) {
        let has_one_before =
            matches!(before, [.., other, one] if one.is_sign(sign) && !other.is_sign(sign));
        let has_one_after =
            matches!(after, [one, other, ..] if one.is_sign(sign) && !other.is_sign(sign));
        return has_one_before && has_one_after;
    }
    let follows_digit = before.last().and_then(Part::cell).is_some() && parts[place].spaces == 0;
    let is_full_stop = sign == '.' && follows_digit && after.is_empty() && before.len() > 1;
    let is_spare = has_zero && (follows_digit || before.is_empty());
    !is_full_stop && !is_spare
}

/// The next part. One cell in brackets or quotes is that cell.
fn next_part(lexer: &mut Lexer<'_>) -> Part {
    let part = next_plain_part(lexer);
    let closing = match part.kind {
        PartKind::Border(Border::Open) => Border::Close,
        PartKind::Border(Border::Quote) => Border::Quote,
        _ => return part,
    };
    let mut ahead = lexer.clone();
    let Some(cell) = enclosed_cell(&mut ahead, closing) else { return part };
    *lexer = ahead;
    // The brackets keep it apart from the cell before it.
    Part { kind: PartKind::Cell(cell), spaces: part.spaces.max(1) }
}

/// One cell and a closing border. `[ ]` and `''` are the blank, but `[]` is an empty list.
fn enclosed_cell(lexer: &mut Lexer<'_>, closing: Border) -> Option<Cell> {
    let closes = |part: &Part| matches!(part.kind, PartKind::Border(border) if border == closing);
    let start = lexer.at;
    let inside = next_plain_part(lexer);
    if closes(&inside) {
        let is_blank = inside.spaces > 0 || closing == Border::Quote;
        return is_blank.then(|| blank(start..start + inside.spaces));
    }
    let cell = match inside.kind {
        PartKind::Cell(cell) if cell.digits <= 3 => cell,
        PartKind::Sign(_, span) => blank(span),
        _ => return None,
    };
    closes(&next_plain_part(lexer)).then_some(cell)
}

fn next_plain_part(lexer: &mut Lexer<'_>) -> Part {
    let Some(mut token) = lexer.next() else {
        let spaces = lexer.skip_chars(|c| c == ' ').len();
        return Part { kind: PartKind::Border(Border::TextEnd), spaces };
    };
    let spaces = token.spaces;
    if token.kind == Kind::Word && skip_wrapper(lexer, &token) {
        token = lexer.next().unwrap_or(token);
    }
    let other = PartKind::Border(Border::Other(token.start));
    let kind = match token.kind {
        Kind::Number(value) => {
            skip_zero_fraction(lexer, &token);
            PartKind::Cell(Cell { value, digits: token.text.len(), ..blank(token.span()) })
        }
        Kind::Word if token.text.eq_ignore_ascii_case("e") && lexer.skip_text("+") => other,
        Kind::Word if is_blank_word(token.text) => PartKind::Cell(blank(token.span())),
        Kind::Word => other,
        Kind::Symbol('-' | '=') if lexer.skip_text(">") => PartKind::Border(Border::Arrow),
        Kind::Symbol('-') => minus(lexer, &token).unwrap_or(other),
        Kind::Symbol(sign @ ('_' | '.' | '*')) => PartKind::Sign(sign, token.span()),
        Kind::Symbol('\\') if lexer.skip_text("n") => PartKind::Separator('/'),
        Kind::Symbol('=' | '+' | '&') => PartKind::Separator(','),
        Kind::Symbol(symbol) if SEPARATORS.contains(symbol) => PartKind::Separator(symbol),
        Kind::Symbol('[' | '(' | '{' | '<') => PartKind::Border(Border::Open),
        Kind::Symbol(']' | ')' | '}' | '>') => PartKind::Border(Border::Close),
        Kind::Symbol('"' | '\'' | '`') => PartKind::Border(Border::Quote),
        Kind::Symbol('→') => PartKind::Border(Border::Arrow),
        Kind::Symbol('\n') => PartKind::Border(Border::LineEnd),
        Kind::Symbol(_) => other,
    };
    Part { kind, spaces }
}

/// Passes over `np.array` before its bracket, and over `dtype=int8`.
fn skip_wrapper(lexer: &mut Lexer<'_>, word: &Token<'_>) -> bool {
    const LONGEST_NAME: usize = 40;
    let is_type = word.text == "dtype";
    let is_name = |&byte: &u8| {
        byte.is_ascii_alphanumeric() || b"._".contains(&byte) || (is_type && byte == b'=')
    };
    let length = lexer.rest().bytes().take(LONGEST_NAME).take_while(is_name).count();
    let is_wrapper = lexer.rest()[length..].starts_with(if is_type { ')' } else { '(' });
    lexer.at += if is_wrapper { length } else { 0 };
    is_wrapper
}

/// Passes over the `.0` of `7.0` and the `.000e+00` that NumPy writes, but not over that of `7.0.8` or `6.7.0`.
fn skip_zero_fraction(lexer: &mut Lexer<'_>, number: &Token<'_>) {
    let mut ahead = lexer.clone();
    if ahead.skip_text(".")
        && !ahead.skip_chars(|c| c == '0').is_empty()
        && !ahead.rest().trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit())
        && !lexer.text[..number.start].ends_with('.')
    {
        ahead.skip_text("e+00");
        *lexer = ahead;
    }
}

/// `1-2` has a separator, `-1` is the blank, and `-2` is no tile at all.
fn minus(lexer: &mut Lexer<'_>, minus: &Token<'_>) -> Option<PartKind> {
    let follows_digit = lexer.text[..minus.start].ends_with(|c: char| c.is_ascii_digit());
    let mut ahead = lexer.clone();
    match ahead.skip_chars(|c| c.is_ascii_digit()) {
        "" if follows_digit && lexer.rest().starts_with("-1") => Some(PartKind::Separator('-')),
        "" => Some(PartKind::Sign('-', minus.span())),
        _ if follows_digit => Some(PartKind::Separator('-')),
        digits if digits.len() > 1 => Some(PartKind::Sign('-', minus.span())),
        digit => {
            *lexer = ahead;
            (digit == "1").then(|| PartKind::Cell(blank(minus.start..lexer.at)))
        }
    }
}
