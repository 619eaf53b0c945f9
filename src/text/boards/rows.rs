//! The rows of cells that some tokens make.

use smallvec::{SmallVec, smallvec};

use super::tokens::{Glyph, GlyphKind};
use crate::puzzle::Size;

/// Digits can run together only on a board whose tiles all have one digit.
pub(super) const MOST_RUN_TOGETHER: usize = 10;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cell {
    /// 0 for the blank.
    pub(super) tile: u32,
    /// It is the blank if the board has no other, and otherwise no cell at all.
    pub(super) doubtful: bool,
    /// The spaces or dashes before it, which may be wide enough to hold the blank.
    pub(super) gap: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub(super) cells: SmallVec<[Cell; 10]>,
    /// The separators before the first cell and after the last, where an empty cell may hide.
    pub(super) edges: (u8, u8),
    /// The spaces after the last cell.
    pub(super) end_gap: u8,
    pub(super) run_together: bool,
}

pub(super) type Rows = SmallVec<[Row; 1]>;

fn is_cell(token: &Glyph<'_>) -> bool {
    !matches!(token.kind, GlyphKind::Separator(_))
}

/// The runs of cells with nothing between them.
pub(super) fn words<'t, 'a>(tokens: &'t [Glyph<'a>]) -> impl Iterator<Item = &'t [Glyph<'a>]> {
    let runs = tokens.chunk_by(|a, b| is_cell(a) && is_cell(b) && b.spaces == 0);
    runs.filter(|run| is_cell(&run[0]))
}

/// The cells in some tokens, if each digit is one.
pub(super) fn length(tokens: &[Glyph<'_>]) -> usize {
    let length = |token: &Glyph<'_>| match token.kind {
        GlyphKind::Digits(digits) => digits.len(),
        _ => usize::from(is_cell(token)),
    };
    tokens.iter().map(length).sum()
}

/// The rows in tokens that hold at least one cell.
#[inline]
pub(super) fn rows(tokens: &[Glyph<'_>], size: Option<Size>) -> Rows {
    let (count, digits) = (words(tokens).count(), length(tokens));
    let may_run_together = count < digits && size.is_none_or(|s| s.cells() <= MOST_RUN_TOGETHER);
    if may_run_together && count == 1 {
        let (row, number) = (Row::new(tokens, true), || Row::new(tokens, false));
        // `12,` is tile 12 beside an empty cell.
        let is_beside_blank = digits == 2 && row.edges.0 != row.edges.1 && !has(tokens, b'-');
        return smallvec![if is_beside_blank { number() } else { row }];
    }
    if may_run_together && digits <= MOST_RUN_TOGETHER && is_run_together(tokens, digits) {
        return run_together(tokens);
    }
    let flat = || smallvec![Row::new(tokens, false)];
    let Some(mark) = row_mark(tokens) else { return flat() };
    let parts = tokens.split_inclusive(|token| token.kind == GlyphKind::Separator(mark));
    let rows: Rows =
        parts.map(|part| Row::until(part, mark)).filter(|row| row.width() > 0).collect();
    let width = rows.iter().map(Row::width).max().unwrap_or_default();
    let fits = |row: &Row| row.width() + usize::from(row.edges != (0, 0)) >= width;
    // Any mark but a slash may only be careless typing.
    if width >= 2 && (mark == b'/' || rows.iter().all(fits)) { rows } else { flat() }
}

fn has(tokens: &[Glyph<'_>], separator: u8) -> bool {
    tokens.iter().any(|token| token.kind == GlyphKind::Separator(separator))
}

/// Whether a few short words are digits run together, and not a row of large tiles.
fn is_run_together(tokens: &[Glyph<'_>], digits: usize) -> bool {
    let is_slashed = words(tokens).count() == 1 + tokens.iter().filter(|t| !is_cell(t)).count()
        && tokens.iter().all(|token| is_cell(token) || token.kind == GlyphKind::Separator(b'/'));
    let is_no_tile = |cell: &Cell| cell.tile as usize > Size::MAX_CELLS;
    let has_long_word = words(tokens).any(|word| length(word) >= 3);
    let is_no_row = || {
        Row::new(tokens, false).cells.iter().any(is_no_tile)
            || Row::new(tokens, true).is_permutation()
    };
    is_slashed || (digits >= 6 && has_long_word && is_no_row())
}

/// Each digit as a tile. The words are rows if slashes divide them, or they are of one length.
pub(super) fn run_together(tokens: &[Glyph<'_>]) -> Rows {
    let (flat, count) = (Row::new(tokens, true), words(tokens).count());
    let are_even = words(tokens).all(|word| length(word) * count == flat.width());
    if (are_even && flat.has_blank()) || (has(tokens, b'/') && flat.edges == (0, 0)) {
        words(tokens).map(|word| Row::new(word, true)).collect()
    } else {
        smallvec![flat]
    }
}

/// Where two kinds of separator stand between the cells, a slash or else the rarer one ends rows.
#[inline]
fn row_mark(tokens: &[Glyph<'_>]) -> Option<u8> {
    let mut counts = SmallVec::<[(usize, u8); 4]>::new();
    for pair in split_edges(tokens).1.windows(2) {
        let separator = match pair[1].kind {
            GlyphKind::Separator(separator) => separator,
            _ if is_cell(&pair[0]) && pair[1].spaces > 0 => b' ',
            _ => continue,
        };
        match counts.iter_mut().find(|count| count.1 == separator) {
            Some(count) => count.0 += 1,
            None => counts.push((1, separator)),
        }
    }
    let rarest = counts.iter().min_by_key(|&&(count, mark)| (mark != b'/', count, mark != b';'))?;
    (counts.len() > 1 && rarest.1 != b' ').then_some(rarest.1)
}

/// The separators before the first cell, everything up to the last cell, and the separators after.
#[inline]
fn split_edges<'t, 'a>(
    all: &'t [Glyph<'a>],
) -> (&'t [Glyph<'a>], &'t [Glyph<'a>], &'t [Glyph<'a>]) {
    let start = all.iter().position(is_cell).unwrap_or(0);
    let end = all.iter().rposition(is_cell).map_or(0, |last| last + 1);
    (&all[..start], &all[start..end], &all[end..])
}

impl Row {
    #[inline]
    pub(super) fn new(tokens: &[Glyph<'_>], run_together: bool) -> Row {
        let (before, inner, after) = split_edges(tokens);
        let mut row = Row { run_together, ..Row::default() };
        for (index, token) in inner.iter().enumerate() {
            let follows = |kind| index > 0 && inner[index - 1].kind == kind;
            let gap = token.spaces.saturating_add(follows(GlyphKind::Separator(b'-')).into());
            let mut push = |tile, gap| {
                row.cells.push(Cell { tile, gap, doubtful: token.kind == GlyphKind::Doubtful })
            };
            match token.kind {
                GlyphKind::Digits(digits) if run_together => {
                    let gaps = std::iter::once(gap).chain(std::iter::repeat(0));
                    digits.iter().zip(gaps).for_each(|(digit, gap)| push(value(&[*digit]), gap));
                }
                GlyphKind::Digits(digits) => push(value(digits), gap),
                GlyphKind::Junk => push(u32::MAX, gap),
                GlyphKind::Separator(_) if !follows(token.kind) => {}
                GlyphKind::Blank | GlyphKind::Doubtful | GlyphKind::Separator(_) => push(0, gap),
            }
        }
        // Only the row's own kind of separator can mark an empty cell at its end.
        let is_own = |edge: &&Glyph<'_>| {
            words(inner).nth(1).is_none() || inner.iter().any(|token| token.kind == edge.kind)
        };
        let count = |edge: &[Glyph<'_>]| edge.iter().take(255).filter(is_own).count() as u8;
        row.edges = (count(before), count(after));
        row.end_gap = after.first().map_or(0, |border| border.spaces);
        row
    }

    /// The row in tokens that may end with the mark between rows.
    fn until(tokens: &[Glyph<'_>], mark: u8) -> Row {
        match tokens {
            [row @ .., end] if end.kind == GlyphKind::Separator(mark) => {
                Row { end_gap: end.spaces, ..Row::new(row, false) }
            }
            row => Row::new(row, false),
        }
    }

    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn has_blank(&self) -> bool {
        self.cells.iter().any(|cell| cell.tile == 0)
    }

    /// Whether its cells would be a board, at some size.
    pub(super) fn is_permutation(&self) -> bool {
        let first = u32::from(!self.has_blank());
        (first..first + self.width() as u32).all(|tile| self.cells.iter().any(|c| c.tile == tile))
    }
}

#[inline]
pub(super) fn value(digits: &[u8]) -> u32 {
    let append =
        |number: u32, digit: &u8| number.saturating_mul(10).saturating_add((digit - b'0').into());
    digits.iter().fold(0, append)
}
