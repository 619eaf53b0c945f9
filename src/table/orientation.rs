//! How one table serves many goals.
//!
//! Naming each tile after its goal cell leaves nothing of a goal but its blank's cell. Reflections
//! then bring that cell into the top left quarter, and make the board no wider than it is tall, so
//! that a vertical move passes as few tiles as possible.

use crate::puzzle::{Board, Move, Size};

/// A way to turn a board over: the flips come first.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    flip_rows: bool,
    flip_cols: bool,
    transpose: bool,
}

impl Symmetry {
    pub(super) fn all() -> impl Iterator<Item = Symmetry> {
        (0..8).map(|bits| Symmetry {
            flip_rows: bits & 1 != 0,
            flip_cols: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    /// The one that brings a goal's blank into the top left quarter.
    pub(super) fn towards_corner(goal: &Board, transpose: bool) -> Symmetry {
        let size = goal.size();
        let (row, col) = goal.size().row_col(goal.blank());
        Symmetry { flip_rows: 2 * row >= size.rows(), flip_cols: 2 * col >= size.cols(), transpose }
    }

    pub(super) fn size(self, size: Size) -> Size {
        if self.transpose { size.transposed() } else { size }
    }

    pub(super) fn apply(self, size: Size, cell: usize) -> usize {
        let (row, col) = size.row_col(cell);
        let row = if self.flip_rows { size.rows() - 1 - row } else { row };
        let col = if self.flip_cols { size.cols() - 1 - col } else { col };
        if self.transpose { col * size.rows() + row } else { row * size.cols() + col }
    }
}

/// The translation between a user's board and the board as a table sees it.
#[derive(Clone, Debug)]
pub(super) struct Orientation {
    /// The size as the table sees it.
    pub(super) size: Size,
    /// The table's cell for the goal's blank.
    pub(super) blank: usize,
    /// The table's cell for each of the user's cells.
    pub(super) inward: [u8; Board::INLINE],
    /// The user's cell for each of the table's cells.
    pub(super) outward: [u8; Board::INLINE],
    /// The table's goal cell for each of the user's tiles.
    pub(super) home: [u8; Board::INLINE],
    /// The user's move for each of the table's moves.
    pub(super) moves: [Move; 4],
}

impl Orientation {
    pub(super) fn new(goal: &Board) -> Orientation {
        let size = goal.size();
        let (row, col) = size.row_col(goal.blank());
        let row = row.min(size.rows() - 1 - row);
        let col = col.min(size.cols() - 1 - col);
        let symmetry = Symmetry::towards_corner(goal, (size.cols(), row) > (size.rows(), col));
        let Symmetry { flip_rows, flip_cols, transpose } = symmetry;
        let mut inward = [0; Board::INLINE];
        let mut outward = [0; Board::INLINE];
        let mut home = [0; Board::INLINE];

        for (cell, &tile) in goal.tiles().iter().enumerate() {
            let seen = symmetry.apply(size, cell);
            inward[cell] = seen as u8;
            outward[seen] = cell as u8;
            home[usize::from(tile)] = seen as u8;
        }
        let flipped = |step: Move, flip: bool| if flip { step.opposite() } else { step };
        let mut moves = [
            flipped(Move::Up, flip_rows),
            flipped(Move::Down, flip_rows),
            flipped(Move::Left, flip_cols),
            flipped(Move::Right, flip_cols),
        ];
        if transpose {
            moves.rotate_left(2);
        }
        Orientation {
            size: symmetry.size(size),
            blank: home[0].into(),
            inward,
            outward,
            home,
            moves,
        }
    }
}
