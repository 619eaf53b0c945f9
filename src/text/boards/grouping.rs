//! How many pieces make the next board.
//!
//! The rows of one grid share no tile, while two boards share nearly all. So a row continues a grid
//! if most of its tiles are new. A grid that is not yet square takes a row even if they are not,
//! which makes a faulty square one error.

use super::grid;
use super::pieces::{Divide, Piece};
use super::rows::{Cell, Row};
use crate::puzzle::Size;

/// It takes another line to tell.
#[derive(Clone, Copy)]
pub(super) struct Unsettled;

/// Pieces that wait to be grouped, and what is known about them.
#[derive(Clone, Copy)]
pub(super) struct Waiting<'a> {
    /// Never empty.
    pub(super) pieces: &'a [Piece],
    /// What has come after them.
    pub(super) after: Divide,
    /// Whoever sent them may be waiting for an answer.
    pub(super) is_awaited: bool,
    pub(super) size: Option<Size>,
}

impl<'a> Waiting<'a> {
    /// The piece at `index`; `None` if none can join the earlier ones.
    #[inline]
    pub(super) fn get(&self, index: usize) -> Result<Option<&'a Piece>, Unsettled> {
        match self.pieces.get(index) {
            Some(piece) => Ok((index == 0 || piece.divide != Divide::Closed).then_some(piece)),
            None if self.after == Divide::Closed => Ok(None),
            None => Err(Unsettled),
        }
    }

    pub(super) fn divide_before(&self, index: usize) -> Divide {
        self.pieces.get(index).map_or(self.after, |piece| piece.divide)
    }

    /// How many pieces the first board has.
    #[inline]
    pub(super) fn height(&self) -> Result<usize, Unsettled> {
        if self.is_one_line() {
            return Ok(1);
        }
        let most = match self.size {
            Some(size) if self.pieces[0].row().width().abs_diff(size.cols()) <= 1 => {
                self.known_height(size)?
            }
            _ => None,
        };
        let mut seen = Seen::default();
        for height in 1..most.unwrap_or(Size::MAX_CELLS / 2) {
            seen.add_row(self.pieces[height - 1].row());
            let is_at_gap = self.divide_before(height) == Divide::EmptyLine;
            if is_at_gap && self.is_done_at_gap(height) {
                return Ok(height);
            }
            let Some(next) = self.get(height)?.filter(|next| !next.is_whole) else {
                return Ok(height);
            };
            let is_another = is_at_gap && seen.repeats(&next.row().cells) > 0;
            if is_another || (most.is_none() && !self.continues(height, &seen, next)?) {
                return Ok(height);
            }
        }
        Ok(most.unwrap_or(Size::MAX_CELLS / 2))
    }

    /// The height that a size sets, if one of the first two rows has its width.
    fn known_height(&self, size: Size) -> Result<Option<usize>, Unsettled> {
        let is_row = |piece: &Piece| piece.row().width() == size.cols();
        Ok((is_row(&self.pieces[0]) || self.get(1)?.is_some_and(is_row)).then_some(size.rows()))
    }

    /// Whether the first piece is a board by itself, whatever follows.
    #[inline]
    fn is_one_line(&self) -> bool {
        let (first, cells) = (&self.pieces[0], &self.pieces[0].row().cells[..]);
        let is_square = |cells: &[Cell]| {
            cells.len() >= 9 && Size::square(cells.len()).is_some() && Seen::of(cells).is_closed()
        };
        first.is_whole
            || cells.len() > Size::MAX_CELLS / 2
            || self
                .size
                .is_some_and(|size| cells.len() + 1 >= size.cells() && cells.len() > size.cols())
            || (self.is_awaited
                && self.pieces.len() == 1
                && (is_square(cells) || is_square(&cells[1..])))
    }

    /// An empty line ends a grid that is square or sound, unless there is one after every row.
    fn is_done_at_gap(&self, height: usize) -> bool {
        let is_double_spaced = height > 1 && self.pieces[1].divide == Divide::EmptyLine;
        !is_double_spaced && (height >= self.pieces[0].row().width() || self.is_board(height))
    }

    #[inline]
    fn continues(&self, height: usize, seen: &Seen, next: &Piece) -> Result<bool, Unsettled> {
        let (width, cells) = (seen.count().div_ceil(height), &next.row().cells[..]);
        if cells.len().abs_diff(width) > 1 {
            // A ragged row that brings only new tiles is still part of an unfinished square.
            return Ok(height < width
                && !seen.is_closed()
                && cells.len() > 1
                && seen.repeats(cells) == 0);
        }
        if 2 * seen.repeats(cells) < cells.len() {
            return Ok(!seen.is_closed()
                || (cells.len() <= width && (height > 1 || next.problem.is_none())));
        }
        if height >= width || !seen.is_closed() {
            return Ok(height < width);
        }
        // Two rectangles, one directly below the other, each lack the tiles that a square needs.
        let mut twin = Seen::default();
        for index in height..2 * height {
            let Some(piece) = self.get(index)?.filter(|piece| !piece.is_whole) else {
                return Ok(true);
            };
            twin.add_row(piece.row());
        }
        Ok(height > 1 && !twin.is_closed())
    }

    pub(super) fn is_board(&self, height: usize) -> bool {
        grid::board(&self.pieces[..height], self.size).is_ok()
    }
}

/// The tiles in some rows.
#[derive(Default)]
struct Seen {
    /// A bit for each tile.
    tiles: [u64; Size::MAX_CELLS / 64],
    cells: usize,
    /// The two highest tiles, the highest first.
    highest: [u32; 2],
    /// A row has a separator too many at one end, so the blank may have been left empty there.
    has_open_end: bool,
}

impl Seen {
    fn of(cells: &[Cell]) -> Seen {
        let mut seen = Seen::default();
        seen.add(cells);
        seen
    }

    #[inline]
    fn add_row(&mut self, row: &Row) {
        self.add(&row.cells);
        self.has_open_end |= row.edges.0 != row.edges.1;
    }

    /// The cells, with a blank that was left empty.
    fn count(&self) -> usize {
        let has_blank = self.tiles[0] & 1 == 1;
        self.cells + usize::from(self.has_open_end && !has_blank)
    }

    #[inline]
    fn add(&mut self, cells: &[Cell]) {
        self.cells += cells.len();
        for &Cell { tile, .. } in cells.iter().filter(|cell| !cell.doubtful) {
            if let Some(word) = self.tiles.get_mut(tile as usize / 64) {
                *word |= 1 << (tile % 64);
            }
            let [first, second] = self.highest;
            self.highest = [first.max(tile), second.max(first.min(tile))];
        }
    }

    #[inline]
    fn repeats(&self, cells: &[Cell]) -> usize {
        let has = |tile: u32| {
            self.tiles.get(tile as usize / 64).is_some_and(|word| word >> (tile % 64) & 1 == 1)
        };
        cells.iter().filter(|cell| !cell.doubtful && has(cell.tile)).count()
    }

    /// Whether they look like a whole board, sound or not, and not like part of a larger one: no
    /// tile is too high. From 3x3 up, one may be a slip or a line number.
    #[inline]
    fn is_closed(&self) -> bool {
        match self.count() {
            0..4 => false,
            cells @ 4..8 => (self.highest[0] as usize) < cells,
            cells => self.highest[1] as usize <= cells,
        }
    }
}
