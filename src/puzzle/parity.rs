//! Which boards can reach which.
//!
//! Read the tiles row by row, skip the blank, and count the pairs that stand in the opposite order
//! to the goal's: the inversions. A horizontal move changes none. A vertical move carries one tile
//! past `cols - 1` others, so it changes the count by an even number if `cols` is odd, and by an
//! odd number if `cols` is even, where it also changes the blank's row by one. So the inversions,
//! plus the blank's rows from home if `cols` is even, keep their parity for ever, and the goal has
//! 0. On every rectangle from 2x2 up, each board with an even total does reach the goal.

use super::{Board, Goal};

/// The proof that a board cannot reach a goal, and two ways out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unsolvable {
    /// The pairs of tiles that stand in the opposite order to the goal's.
    pub inversions: usize,
    /// The rows between the blank and its goal cell, where they count: on boards of even width.
    pub blank_rows: Option<usize>,
    /// Two tiles whose exchange makes the board solvable.
    pub swap: (u8, u8),
    /// The board after that exchange.
    pub swapped: Board,
    /// The usual goals that the board does reach.
    pub reaches: Vec<Goal>,
}

impl Board {
    /// Whether some sequence of moves leads to `goal`. Needs no table.
    pub fn can_reach(&self, goal: &Board) -> bool {
        self.size() == goal.size() && {
            let (inversions, blank_rows) = self.parity_terms(goal);
            (inversions + blank_rows.unwrap_or(0)) % 2 == 0
        }
    }

    /// Why `goal` is out of reach; `None` if it is in reach, or of another size.
    pub fn why_unsolvable(&self, goal: &Board) -> Option<Unsolvable> {
        if self.size() != goal.size() || self.can_reach(goal) {
            return None;
        }
        let (inversions, blank_rows) = self.parity_terms(goal);
        let (a, b) = self.most_useful_swap(goal)?;
        let reached = |usual: &Goal| usual.board(self.size()).is_ok_and(|to| self.can_reach(&to));
        Some(Unsolvable {
            inversions,
            blank_rows,
            swap: (self.tiles()[a], self.tiles()[b]),
            swapped: self.swapped(a, b),
            reaches: Goal::USUAL.into_iter().filter(reached).collect(),
        })
    }

    /// The board with its first two tiles exchanged. This pairs off solvable and unsolvable boards.
    pub(crate) fn twin(&self) -> Board {
        match self.blank() {
            0 => self.swapped(1, 2),
            1 => self.swapped(0, 2),
            _ => self.swapped(0, 1),
        }
    }

    fn parity_terms(&self, goal: &Board) -> (usize, Option<usize>) {
        let size = self.size();
        let home = goal.cells_by_tile();
        let mut order = smallvec::SmallVec::<[u8; Board::INLINE]>::new();
        let mut inversions = 0;
        for &tile in self.tiles().iter().filter(|&&tile| tile != 0) {
            let place = home[usize::from(tile)];
            inversions += order.iter().filter(|&&earlier| earlier > place).count();
            order.push(place);
        }
        let rows = (self.blank() / size.cols()).abs_diff(goal.blank() / size.cols());
        (inversions, size.cols().is_multiple_of(2).then_some(rows))
    }

    /// Any exchange of two tiles flips the parity. The one that brings them nearest home is the
    /// likeliest to undo a typing mistake.
    fn most_useful_swap(&self, goal: &Board) -> Option<(usize, usize)> {
        let size = self.size();
        let home = goal.cells_by_tile();
        let away = |tile_cell: usize, cell| {
            size.steps(cell, home[usize::from(self.tiles()[tile_cell])].into()) as isize
        };
        let cells = || (0..size.cells()).filter(|&cell| cell != self.blank());
        cells()
            .flat_map(|a| cells().filter(move |&b| b > a).map(move |b| (a, b)))
            .min_by_key(|&(a, b)| away(a, b) + away(b, a) - away(a, a) - away(b, b))
    }
}
