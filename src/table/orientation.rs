//! How one table serves many goals.
//!
//! Naming each tile after its goal cell leaves nothing of a goal but its blank's cell. Reflections
//! then bring that cell into the top left quarter, and make the board no wider than it is tall, so
//! that a vertical move passes as few tiles as possible.

use crate::puzzle::{Board, Move, Size};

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
        let (row, col) = (row.min(size.rows() - 1 - row), col.min(size.cols() - 1 - col));
        Orientation::reflected(goal, (size.cols(), row) > (size.rows(), col))
    }

    /// The two orientations of a square goal, each the other's reflection about the main diagonal.
    pub(super) fn pair(goal: &Board) -> [Orientation; 2] {
        [false, true].map(|transpose| Orientation::reflected(goal, transpose))
    }

    fn reflected(goal: &Board, transpose: bool) -> Orientation {
        let user = goal.size();
        let size = if transpose { user.transposed() } else { user };
        let (blank_row, blank_col) = user.row_col(goal.blank());
        let (flip_rows, flip_cols) = (2 * blank_row >= user.rows(), 2 * blank_col >= user.cols());
        let [mut inward, mut outward, mut home] = [[0; Board::INLINE]; 3];
        for (cell, &tile) in goal.tiles().iter().enumerate() {
            let (row, col) = user.row_col(cell);
            let row = if flip_rows { user.rows() - 1 - row } else { row };
            let col = if flip_cols { user.cols() - 1 - col } else { col };
            let seen = if transpose { col * size.cols() + row } else { row * size.cols() + col };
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
        Orientation { size, blank: home[0].into(), inward, outward, home, moves }
    }
}
