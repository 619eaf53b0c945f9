//! Lower bounds on a board's distance. None of them counts the blank.

use std::fmt;
use std::sync::Arc;

use crate::puzzle::{Board, Size};

/// An estimate in millionths of a move, so that fractional ones compare exactly.
pub(super) type Estimate = u64;
pub(super) const MOVE: Estimate = 1_000_000;

/// An admissible and consistent estimate of the moves left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Heuristic {
    /// The tiles that are not in their goal cells.
    Misplaced,
    /// The rows and columns between each tile and its goal cell, added up.
    Manhattan,
    /// Manhattan distance, plus 2 for each tile that must leave its goal row or column so that the
    /// others there can pass.
    LinearConflict,
    /// The straight lines between each tile and its goal cell, added up.
    Euclidean,
}

impl Heuristic {
    /// Those with whole values, from the weakest to the strongest.
    pub const USUAL: [Heuristic; 3] =
        [Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict];
    /// All of them.
    pub const ALL: [Heuristic; 4] = [
        Heuristic::Misplaced,
        Heuristic::Manhattan,
        Heuristic::LinearConflict,
        Heuristic::Euclidean,
    ];

    /// Its name in the manual.
    pub fn name(self) -> &'static str {
        ["misplaced", "manhattan", "linear-conflict", "euclidean"][self as usize]
    }

    /// The estimate for many boards of the goal's size.
    pub(crate) fn towards(self, goal: &Board) -> impl Fn(&Board) -> f64 + use<> {
        let estimator = Estimator::new(Some(self), None, goal);
        move |board| estimator.estimate(board) as f64 / MOVE as f64
    }

    /// The estimate for a board, rounded up; `None` if the goal has another size.
    pub fn estimate(self, board: &Board, goal: &Board) -> Option<u32> {
        (board.size() == goal.size()).then(|| self.towards(goal)(board).ceil() as u32)
    }
}

/// The caller's own estimate of the moves left. It need not be admissible.
#[derive(Clone)]
pub struct OwnHeuristic {
    name: Arc<str>,
    function: Arc<dyn Fn(&Board) -> f64 + Send + Sync>,
}

impl OwnHeuristic {
    /// A value below 0, or one that is not a number, counts as 0.
    pub fn new(
        name: &str,
        function: impl Fn(&Board) -> f64 + Send + Sync + 'static,
    ) -> OwnHeuristic {
        OwnHeuristic { name: name.into(), function: Arc::new(function) }
    }

    /// Its name in reports.
    pub fn name(&self) -> &str {
        &self.name
    }

    fn estimate(&self, board: &Board) -> Estimate {
        /// With the greatest weight, a total still fits its type.
        const HIGHEST: f64 = 1e6;
        ((self.function)(board).clamp(0.0, HIGHEST) * MOVE as f64).round() as Estimate
    }
}

impl PartialEq for OwnHeuristic {
    fn eq(&self, other: &OwnHeuristic) -> bool {
        Arc::ptr_eq(&self.function, &other.function)
    }
}

impl fmt::Debug for OwnHeuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OwnHeuristic").field(&self.name).finish()
    }
}

/// A row and a column, so that one piece of code serves both kinds of line.
type RowCol = [u8; 2];

/// A heuristic, prepared for one goal.
pub(super) struct Estimator {
    /// With neither of these, every estimate is 0.
    heuristic: Option<Heuristic>,
    own: Option<OwnHeuristic>,
    size: Size,
    /// Indexed by cell.
    places: [RowCol; Size::MAX_CELLS],
    /// Indexed by tile.
    homes: [RowCol; Size::MAX_CELLS],
}

impl Estimator {
    pub(super) fn new(
        heuristic: Option<Heuristic>,
        own: Option<OwnHeuristic>,
        goal: &Board,
    ) -> Estimator {
        let size = goal.size();
        let mut places = [[0; 2]; Size::MAX_CELLS];
        let mut homes = [[0; 2]; Size::MAX_CELLS];
        for (cell, &tile) in goal.tiles().iter().enumerate() {
            let (row, col) = size.row_col(cell);
            places[cell] = [row as u8, col as u8];
            homes[usize::from(tile)] = places[cell];
        }
        Estimator { heuristic, own, size, places, homes }
    }

    /// Whether it is known never to be too high.
    pub(super) fn is_admissible(&self) -> bool {
        self.own.is_none()
    }

    pub(super) fn estimate(&self, board: &Board) -> Estimate {
        if let Some(own) = &self.own {
            return own.estimate(board);
        }
        let tiles = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
        let mut sum = tiles.map(|(cell, &tile)| self.cost(tile, cell)).sum();
        if self.heuristic == Some(Heuristic::LinearConflict) {
            for (axis, lines) in [self.size.rows(), self.size.cols()].into_iter().enumerate() {
                let line = |line| self.conflicts(axis, line as u8, |cell| board.tiles()[cell]);
                sum += (0..lines).map(line).sum::<Estimate>();
            }
        }
        sum
    }

    /// The estimate once the tile at `from` has slid into the blank, given the estimate now.
    #[inline]
    pub(super) fn after_slide(&self, now: Estimate, board: &Board, from: usize) -> Estimate {
        match (&self.own, self.heuristic) {
            (Some(own), _) => return own.estimate(&board.swapped(board.blank(), from)),
            (_, None) => return 0,
            _ => {}
        }
        let tiles = board.tiles();
        let to = board.blank();
        let tile = tiles[from];
        let next = now + self.cost(tile, to) - self.cost(tile, from);
        if self.heuristic != Some(Heuristic::LinearConflict) {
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
    fn cost(&self, tile: u8, cell: usize) -> Estimate {
        let place = self.places[cell];
        let home = self.homes[usize::from(tile)];
        let [rows, cols] = [0, 1].map(|axis| Estimate::from(place[axis].abs_diff(home[axis])));
        match self.heuristic {
            None => 0,
            Some(Heuristic::Misplaced) => MOVE * Estimate::from(place != home),
            Some(Heuristic::Manhattan | Heuristic::LinearConflict) => MOVE * (rows + cols),
            Some(Heuristic::Euclidean) => {
                (((rows * rows + cols * cols) as f64).sqrt() * MOVE as f64) as Estimate
            }
        }
    }

    /// Of the tiles that belong in a row (axis 0) or column (axis 1) and stand there, a longest
    /// subsequence in the right order can stay. Each of the others costs two more moves. (Counting
    /// each reversed pair instead would overestimate.)
    fn conflicts(&self, axis: usize, line: u8, tile_at: impl Fn(usize) -> u8) -> Estimate {
        let rows = self.size.rows();
        let cols = self.size.cols();
        let index = usize::from(line);
        let (first, stride, count) =
            if axis == 0 { (index * cols, 1, cols) } else { (index, cols, rows) };
        // A bit for the smallest end of an ordered subsequence of each length.
        let mut ends = 0u128;
        let mut leaving = 0;
        for tile in (0..count).map(|step| tile_at(first + step * stride)) {
            let home = self.homes[usize::from(tile)];
            if tile != 0 && home[axis] == line {
                let own = 1 << home[1 - axis];
                let higher = ends & !(own - 1);
                let next_higher = higher & higher.wrapping_neg();
                leaving += Estimate::from(higher != 0);
                ends = (ends ^ next_higher) | own;
            }
        }
        2 * MOVE * leaving
    }
}
