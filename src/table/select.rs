//! Finding boards by their depth.

use std::ops::ControlFlow;

use super::full::FullTable;
use super::memory::Unavailable;
use super::rank::{factorial, unrank};
use super::walk::{Entry, solvable_rank};
use crate::puzzle::Board;

impl FullTable {
    /// The number of boards at each depth.
    pub(crate) fn depths(&self) -> Result<&[u64], Unavailable> {
        self.base.read([&self.slot], |[table]| Ok(table.depths()))
    }

    /// Offers `wanted` the depth of every solvable board, in the table's order, and gives `sink`
    /// the boards that it accepts.
    pub(crate) fn select<B>(
        &self,
        mut wanted: impl FnMut(u32) -> bool,
        mut sink: impl FnMut(Board, u32) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Unavailable> {
        let id = self.slot.id;
        let entries = self.base.read([&self.slot], |[table]| table.entries())?;
        let goal = self.goal.tiles();
        let by_home =
            self.orientation.outward[..goal.len()].iter().map(|&cell| goal[usize::from(cell)]);
        let tiles: Vec<u8> = by_home.filter(|&tile| tile != 0).collect();
        let (halves, halved) = (factorial(id.tiles()) / 2, usize::from(id.is_halved()));
        let per_rank = id.strides().1;
        for blank in 0..id.size.cells() {
            let colour = id.size.steps(blank, id.blank.into()) as u8 % 2;
            let first = id.index(blank, 0);
            for half in 0..halves {
                // Ranks `2h` and `2h + 1` hold one solvable board. They share an entry, or else the
                // other one is the highest byte.
                let index = first + 2 * half * per_rank;
                let entry = entries[index >> halved].min(entries[(index + per_rank) >> halved]);
                let depth = Entry(entry).distance(colour).into();
                if wanted(depth) {
                    let flow = sink(self.board(&tiles, blank, half), depth);
                    if flow.is_break() {
                        return Ok(flow);
                    }
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The solvable board with this blank cell and half rank. `tiles` is indexed by label.
    fn board(&self, tiles: &[u8], blank: usize, half: usize) -> Board {
        let rank = solvable_rank(self.slot.id, blank, half);
        let mut cells = [0; Board::INLINE];
        for (&tile, slot) in tiles.iter().zip(unrank(tiles.len(), tiles.len(), rank)) {
            let cell = usize::from(slot) + usize::from(usize::from(slot) >= blank);
            cells[usize::from(self.orientation.outward[cell])] = tile;
        }
        Board::from_padded(self.goal.size(), cells, self.orientation.outward[blank].into())
    }
}
