//! Lines of one or two numbers, which may give a size or a count, be a tile each, or be rows.
//!
//! Each reading is tried on the lines that follow, and one that gives a sound board wins.

use super::grid;
use super::grouping::{Unsettled, Waiting};
use super::pieces::{Divide, Piece};
use super::rows::{Cell, Row};
use crate::puzzle::{Board, Size};
use crate::text::error::ParseError;

/// A count and a size.
const MOST_HEADINGS: usize = 2;
/// The digits of the highest tile.
const TILE_DIGITS: usize = 3;

/// What the first of the waiting pieces are.
pub(super) enum Opening {
    /// One line that gives a side, or counts the boards.
    Number(usize),
    /// One line that gives rows and columns.
    Size(Size),
    /// So many rows; a single one is a flat list.
    Rows(usize),
    /// So many lines, each a cell.
    Column(usize),
}

impl Waiting<'_> {
    /// `is_first` says that no board has come yet, and `may_be_column` that none rules a column out.
    #[inline]
    pub(super) fn group(&self, is_first: bool, may_be_column: bool) -> Result<Opening, Unsettled> {
        let first = &self.pieces[0];
        if let Some(size) = first.size
            && self.is_size_line(size)?
        {
            return Ok(Opening::Size(size));
        }
        let Some(number) = first.alone.filter(|_| first.problem.is_none()) else {
            return self.height().map(Opening::Rows);
        };
        let column = if may_be_column { self.column_height()? } else { 0 };
        match self.sound_column(column) {
            Some((0, cells)) => return Ok(Opening::Column(cells)),
            Some(_) => return Ok(Opening::Number(number as usize)),
            None => {}
        }
        let digits = first.row().width();
        let height = self.height()?;
        if self.is_board(height) {
            return Ok(Opening::Rows(height));
        }
        let height = if digits == 1 { 1 } else { height };
        // It is not sound, so what is left is to tell a heading from the start of a faulty board.
        let is_near_board =
            self.size.map_or(9, Size::cells) <= digits + 1 + usize::from(self.size.is_none());
        let could_head = number > 0
            && (digits <= TILE_DIGITS || (is_first && (!is_near_board || number % 1000 == 0)));
        let lengths = || self.pieces[..column].iter().map(|piece| piece.row().width());
        Ok(match could_head {
            true if (digits < TILE_DIGITS || is_first) && self.precedes_board(self.size)? => {
                Opening::Number(number as usize)
            }
            _ if column >= 4 && lengths().filter(|&length| length == 1).count() > MOST_HEADINGS => {
                Opening::Column(column)
            }
            true if height == 1 => Opening::Number(number as usize),
            _ => Opening::Rows(height),
        })
    }

    /// Whether a sound board starts at the second piece.
    fn precedes_board(&self, size: Option<Size>) -> Result<bool, Unsettled> {
        if self.get(1)?.is_none() {
            return Ok(false);
        }
        let rest = Waiting { pieces: &self.pieces[1..], size, ..*self };
        // A line as wide as the number says is a row, however much it looks like a board.
        let is_announced = self.pieces[0].alone == Some(rest.pieces[0].row().width() as u32);
        let rest = Waiting { is_awaited: rest.is_awaited && !is_announced, ..rest };
        Ok(rest.is_board(rest.height()?))
    }

    /// Two numbers are a size, unless they are the first row of a grid.
    fn is_size_line(&self, size: Size) -> Result<bool, Unsettled> {
        let width = self.pieces[0].row().width();
        let is_like_next = || Ok(self.get(1)?.is_some_and(|next| next.row().width() == width));
        if size.rows() == size.cols() || !is_like_next()? {
            // Before a row of three, the blank or the third tile may have been left out.
            let is_short_row = size.rows() != size.cols()
                && self.is_board(self.height()?)
                && !self.precedes_board(Some(size))?;
            return Ok(!is_short_row);
        }
        // With both readings sound, it is a size line if the grid ends exactly where it says.
        let ends = |next: &Piece| next.divide >= Divide::EmptyLine || next.size == Some(size);
        Ok(self.precedes_board(Some(size))?
            && (!self.is_board(self.height()?) || self.get(size.rows() + 1)?.is_none_or(ends)))
    }

    /// How many of the first lines could each be one tile.
    fn column_height(&self) -> Result<usize, Unsettled> {
        let is_tile = |piece: &Piece| {
            piece.row().width() <= TILE_DIGITS
                && piece.alone.is_some_and(|tile| tile as usize <= Size::MAX_CELLS)
        };
        for height in 0..Size::MAX_CELLS + MOST_HEADINGS {
            // An empty line ends it, unless it only follows the headings, or follows every line.
            let is_gap = |index| self.divide_before(index) == Divide::EmptyLine;
            let has_ended = height > MOST_HEADINGS && is_gap(height) && !is_gap(height - 1);
            if has_ended || !self.get(height)?.is_some_and(is_tile) {
                return Ok(height);
            }
        }
        Ok(Size::MAX_CELLS + MOST_HEADINGS)
    }

    /// The headings before the largest sound board in a column, and its cells. No odd cells may be
    /// left over, as they would be if it were only the start of a faulty board.
    fn sound_column(&self, height: usize) -> Option<(usize, usize)> {
        let is_cut_short = height == Size::MAX_CELLS + MOST_HEADINGS;
        let is_sound = |&(headings, cells): &(usize, usize)| {
            let Some(rest) = height.checked_sub(headings + cells) else { return false };
            let is_even = rest % cells == 0 || (headings > 0 && rest % (cells + 1) == 0);
            (is_even || is_cut_short)
                && column(&self.pieces[headings..][..cells], self.size).is_ok()
        };
        let counts = (4..=height.min(Size::MAX_CELLS)).rev();
        let counts = counts.filter(|&cells| {
            self.size.or(Size::square(cells)).is_some_and(|size| size.cells() == cells)
        });
        counts
            .flat_map(|cells| (0..=MOST_HEADINGS).map(move |headings| (headings, cells)))
            .find(is_sound)
    }
}

/// The board in lines of one cell each.
pub(super) fn column(pieces: &[Piece], size: Option<Size>) -> Result<Board, ParseError> {
    let cells =
        pieces.iter().filter_map(|piece| piece.alone).map(|tile| Cell { tile, ..Cell::default() });
    grid::of_rows([Row { cells: cells.collect(), ..Row::default() }].iter(), size)
}
