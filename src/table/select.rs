//! Finding boards by their depth.
//!
//! The solvable boards have an order: by the blank's cell, and then by rank. A board's place in that
//! order is its *number*.

use std::ops::{ControlFlow, Range};

use super::entry::Entry;
use super::full::FullTable;
use super::memory::Unavailable;
use super::rank::{factorial, unrank};
use super::tablebase::DepthIndex;
use super::walk::solvable_rank;
use crate::puzzle::Board;

/// A table has at most so many sections, of at least so many boards.
const MOST_SECTIONS: usize = 4096;
const SMALLEST_SECTION: usize = 256;

impl FullTable {
    /// The number of boards at each depth.
    pub(crate) fn depths(&self) -> Result<&[u64], Unavailable> {
        self.base.read(&self.slot, |table| Ok(table.depths()))
    }

    /// Gives `sink` every board whose depth is wanted, in order.
    pub(crate) fn select<B>(
        &self,
        wanted: impl Fn(u32) -> bool,
        mut sink: impl FnMut(Board, u32) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Unavailable> {
        let entries = self.entries()?;
        let tiles = self.tiles_by_label();
        Ok(self.scan(entries, 0..self.boards(), |number, depth| match wanted(depth.into()) {
            true => sink(self.board(&tiles, number), depth.into()),
            false => ControlFlow::Continue(()),
        }))
    }

    /// For each `(depth, n)`, the `n`th board at that depth. The first call reads the whole table, and
    /// later ones only the sections that they need.
    pub(crate) fn pick(&self, wanted: &[(u32, u64)]) -> Result<Vec<Board>, Unavailable> {
        let entries = self.entries()?;
        let depths = self.depths()?.len();
        let tiles = self.tiles_by_label();
        let index = self.slot.depth_index.get_or_init(|| self.depth_index(entries, depths));
        let section_of = |&(depth, n): &(u32, u64)| {
            index[depth as usize].partition_point(|&before| u64::from(before) <= n) - 1
        };
        let mut sorted: Vec<_> = wanted.iter().map(section_of).zip(0..).collect();
        sorted.sort_unstable();

        let mut boards = vec![self.goal.clone(); wanted.len()];
        let mut numbers = vec![Vec::new(); depths];
        for group in sorted.chunk_by(|(one, _), (other, _)| one == other) {
            let (section, _) = group[0];
            numbers.iter_mut().for_each(Vec::clear);
            self.scan_section(entries, section, |number, depth| numbers[depth].push(number));
            for &(_, place) in group {
                let (depth, n): (u32, u64) = wanted[place];
                let n = n as usize - index[depth as usize][section] as usize;
                boards[place] = self.board(&tiles, numbers[depth as usize][n]);
            }
        }
        Ok(boards)
    }

    fn depth_index(&self, entries: &[u8], depths: usize) -> DepthIndex {
        let mut index = vec![Vec::new(); depths];
        let mut counts = [0; Entry::DISTANCES];
        for section in 0..self.boards().div_ceil(self.section_length()) {
            for (before, count) in index.iter_mut().zip(counts) {
                before.push(count);
            }
            self.scan_section(entries, section, |_, depth| counts[depth] += 1);
        }
        index
    }

    fn entries(&self) -> Result<&[u8], Unavailable> {
        self.base.read(&self.slot, |table| table.entries())
    }

    fn boards(&self) -> usize {
        self.slot.id.reachable() as usize
    }

    fn section_length(&self) -> usize {
        self.boards().div_ceil(MOST_SECTIONS).max(SMALLEST_SECTION)
    }

    fn scan_section(&self, entries: &[u8], section: usize, mut visit: impl FnMut(usize, usize)) {
        let length = self.section_length();
        let boards = self.boards();
        let numbers = section * length..boards.min((section + 1) * length);
        let _: ControlFlow<()> = self.scan(entries, numbers, |number, depth| {
            visit(number, depth.into());
            ControlFlow::Continue(())
        });
    }

    /// Tells `visit` the number and the depth of some boards.
    #[inline(always)]
    fn scan<B>(
        &self,
        entries: &[u8],
        numbers: Range<usize>,
        mut visit: impl FnMut(usize, u8) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let id = self.slot.id;
        let halves = factorial(id.tiles()) / 2;
        let halved = usize::from(id.is_halved());
        let per_rank = id.per_rank();
        for blank in numbers.start / halves..numbers.end.div_ceil(halves) {
            let coding = id.coding(blank);
            let first = id.index(blank, 0);
            let before = blank * halves;
            for half in numbers.start.saturating_sub(before)..halves.min(numbers.end - before) {
                // Ranks `2h` and `2h + 1` hold one solvable board. They share an entry, or else the
                // other one is the highest byte.
                let index = first + 2 * half * per_rank;
                let entry = entries[index >> halved].min(entries[(index + per_rank) >> halved]);
                visit(before + half, Entry(entry).distance(coding))?;
            }
        }
        ControlFlow::Continue(())
    }

    fn tiles_by_label(&self) -> Vec<u8> {
        let goal = self.goal.tiles();
        let cells = &self.orientation.outward[..goal.len()];
        cells.iter().map(|&cell| goal[usize::from(cell)]).filter(|&tile| tile != 0).collect()
    }

    fn board(&self, tiles_by_label: &[u8], number: usize) -> Board {
        let tiles = tiles_by_label.len();
        let mut cells = [0; Board::INLINE];
        let halves = factorial(tiles) / 2;
        let blank = number / halves;
        let half = number % halves;
        let slots = unrank(tiles, tiles, solvable_rank(self.slot.id, blank, half));
        for (&tile, slot) in tiles_by_label.iter().zip(slots) {
            let cell = usize::from(slot) + usize::from(usize::from(slot) >= blank);
            cells[usize::from(self.orientation.outward[cell])] = tile;
        }
        Board::from_padded(self.goal.size(), cells, self.orientation.outward[blank].into())
    }
}
