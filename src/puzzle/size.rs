use super::Move;

/// The rows and columns of a board: at least 2 of each, and at most 256 cells.
///
/// Cells are numbered from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    rows: u8,
    cols: u8,
}

/// Rows and columns that no board can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board needs at least 2 rows and 2 columns and at most 256 cells, not {rows}x{cols}")]
pub struct SizeError {
    rows: usize,
    cols: usize,
}

impl Size {
    /// The most cells that a board can have.
    pub const MAX_CELLS: usize = 256;
    /// 3x3.
    pub const EIGHT_PUZZLE: Size = Size { rows: 3, cols: 3 };
    /// 4x4.
    pub const FIFTEEN_PUZZLE: Size = Size { rows: 4, cols: 4 };

    /// Checks a size.
    pub fn new(rows: usize, cols: usize) -> Result<Size, SizeError> {
        if rows < 2 || cols < 2 || rows.saturating_mul(cols) > Size::MAX_CELLS {
            return Err(SizeError { rows, cols });
        }
        Ok(Size { rows: rows as u8, cols: cols as u8 })
    }

    /// The square size with this many cells, if there is one.
    pub fn square(cells: usize) -> Option<Size> {
        let side = cells.isqrt();
        Size::new(side, side).ok().filter(|size| size.cells() == cells)
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    pub const fn cols(self) -> usize {
        self.cols as usize
    }

    /// The number of cells, the blank's included.
    pub const fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    /// How many boards can reach any one goal, or `None` if a `u64` cannot hold the number.
    pub fn solvable_boards(self) -> Option<u64> {
        (3..=self.cells() as u64).try_fold(1, u64::checked_mul)
    }

    pub(crate) const fn transposed(self) -> Size {
        Size { rows: self.cols, cols: self.rows }
    }

    pub(crate) fn row_col(self, cell: usize) -> (usize, usize) {
        (usize::from(cell as u8 / self.cols), usize::from(cell as u8 % self.cols))
    }

    /// The steps between two cells on an empty board.
    pub(crate) fn steps(self, a: usize, b: usize) -> usize {
        let (row_a, col_a) = self.row_col(a);
        let (row_b, col_b) = self.row_col(b);
        row_a.abs_diff(row_b) + col_a.abs_diff(col_b)
    }

    /// The cell that the blank reaches from `cell`, unless the move leaves the board.
    pub(crate) fn neighbour(self, cell: usize, step: Move) -> Option<usize> {
        let (row, col) = self.row_col(cell);
        match step {
            Move::Up => (row > 0).then(|| cell - self.cols()),
            Move::Down => (row + 1 < self.rows()).then(|| cell + self.cols()),
            Move::Left => (col > 0).then(|| cell - 1),
            Move::Right => (col + 1 < self.cols()).then(|| cell + 1),
        }
    }
}
