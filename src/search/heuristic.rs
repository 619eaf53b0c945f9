//! Lower bounds on a board's distance. None of them counts the blank.

use crate::puzzle::{Board, Size};

/// An admissible and consistent estimate of the moves left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Heuristic {
    /// The tiles that are not in their goal cells.
    Misplaced,
    /// The rows and columns between each tile and its goal cell, added up.
    Manhattan,
    /// Manhattan distance, plus 2 for each tile that must leave its goal row or column so that the
    /// others there can pass.
    LinearConflict,
}

impl Heuristic {
    /// From the weakest to the strongest.
    pub const ALL: [Heuristic; 3] =
        [Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict];

    /// Its name in the manual.
    pub fn name(self) -> &'static str {
        ["misplaced", "manhattan", "linear-conflict"][self as usize]
    }

    /// The estimate for many boards of the goal's size.
    pub(crate) fn towards(self, goal: &Board) -> impl Fn(&Board) -> u32 + use<> {
        let estimator = Estimator::new(self, goal);
        move |board| estimator.estimate(board)
    }

    /// The estimate for a board; `None` if the goal has another size.
    pub fn estimate(self, board: &Board, goal: &Board) -> Option<u32> {
        (board.size() == goal.size()).then(|| Estimator::new(self, goal).estimate(board))
    }
}

/// A row and a column, so that one piece of code serves both kinds of line.
type RowCol = [u8; 2];

/// A heuristic, prepared for one goal.
pub(super) struct Estimator {
    heuristic: Heuristic,
    size: Size,
    /// Indexed by cell.
    places: [RowCol; Size::MAX_CELLS],
    /// Indexed by tile.
    homes: [RowCol; Size::MAX_CELLS],
}

impl Estimator {
    pub(super) fn new(heuristic: Heuristic, goal: &Board) -> Estimator {
        let size = goal.size();
        let (mut places, mut homes) = ([[0; 2]; Size::MAX_CELLS], [[0; 2]; Size::MAX_CELLS]);
        for (cell, &tile) in goal.tiles().iter().enumerate() {
            let (row, col) = size.row_col(cell);
            places[cell] = [row as u8, col as u8];
            homes[usize::from(tile)] = places[cell];
        }
        Estimator { heuristic, size, places, homes }
    }

    pub(super) fn estimate(&self, board: &Board) -> u32 {
        let tiles = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
        let mut sum = tiles.map(|(cell, &tile)| self.cost(tile, cell)).sum();
        if self.heuristic == Heuristic::LinearConflict {
            for (axis, lines) in [self.size.rows(), self.size.cols()].into_iter().enumerate() {
                let line = |line| self.conflicts(axis, line as u8, |cell| board.tiles()[cell]);
                sum += (0..lines).map(line).sum::<u32>();
            }
        }
        sum
    }

    /// The estimate once the tile at `from` has slid into the blank, given the estimate now.
    #[inline]
    pub(super) fn after_slide(&self, now: u32, board: &Board, from: usize) -> u32 {
        let (tiles, to) = (board.tiles(), board.blank());
        let tile = tiles[from];
        let next = now + self.cost(tile, to) - self.cost(tile, from);
        if self.heuristic != Heuristic::LinearConflict {
            return next;
        }
        // Conflicts change only in the tile's own goal line, and only if it enters or leaves that.
        let axis = usize::from(self.places[from][0] == self.places[to][0]);
        let line = self.homes[usize::from(tile)][axis];
        if line != self.places[from][axis] && line != self.places[to][axis] {
            return next;
        }
        let slid = |cell| {
            if cell == to {
                tile
            } else if cell == from {
                0
            } else {
                tiles[cell]
            }
        };
        next + self.conflicts(axis, line, slid) - self.conflicts(axis, line, |cell| tiles[cell])
    }

    #[inline]
    fn cost(&self, tile: u8, cell: usize) -> u32 {
        let (place, home) = (self.places[cell], self.homes[usize::from(tile)]);
        match self.heuristic {
            Heuristic::Misplaced => u32::from(place != home),
            _ => u32::from(place[0].abs_diff(home[0])) + u32::from(place[1].abs_diff(home[1])),
        }
    }

    /// Of the tiles that belong in a row (axis 0) or column (axis 1) and stand there, a longest
    /// subsequence in the right order can stay. Each of the others costs two more moves. (Counting
    /// each reversed pair instead would overestimate.)
    fn conflicts(&self, axis: usize, line: u8, tile_at: impl Fn(usize) -> u8) -> u32 {
        let (rows, cols, index) = (self.size.rows(), self.size.cols(), usize::from(line));
        let (first, stride, count) =
            if axis == 0 { (index * cols, 1, cols) } else { (index, cols, rows) };
        // A bit for the smallest end of an ordered subsequence of each length.
        let (mut ends, mut leaving) = (0u128, 0);
        for tile in (0..count).map(|step| tile_at(first + step * stride)) {
            let home = self.homes[usize::from(tile)];
            if tile != 0 && home[axis] == line {
                let own = 1 << home[1 - axis];
                let higher = ends & !(own - 1);
                let next_higher = higher & higher.wrapping_neg();
                leaving += u32::from(higher != 0);
                ends = (ends ^ next_higher) | own;
            }
        }
        2 * leaving
    }
}
