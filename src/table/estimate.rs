//! A lower bound from additive pattern tables, kept up to date from move to move.
//!
//! A table counts only moves of its own tiles, so the numbers of a partition's patterns add up. A tile
//! that is in none of them adds its Manhattan distance. A move changes each sum by exactly one.
//!
//! A search asks only whether every sum is within its budget. Half of what the budget leaves over a sum
//! is that partition's *slack*. A move that raises the sum takes 1 from it, and another move takes none.
//!
//! Nearly every read misses the cache. So a [`Lookup`] has three steps, and a search takes each step
//! for many lookups before the next.

use super::cells::members;
use super::file::Damaged;
use super::memory::prefetch;
use super::partition::MOST_PATTERNS;
use super::pattern::{ByPartition, Layout, LoadedPattern, MOST_PARTITIONS, Placement};
use crate::puzzle::{Board, Exit};

/// Each partition's slack, plus 128. So a byte's top bit is set until its slack is used up.
#[derive(Clone, Copy)]
pub(crate) struct Slacks(ByPartition);

impl Slacks {
    const ONES: ByPartition = ByPartition::MAX / 0xff;
    const TOPS: ByPartition = Slacks::ONES << 7;

    #[inline(always)]
    pub(crate) fn are_within_budget(self) -> bool {
        self.0 & Slacks::TOPS == Slacks::TOPS
    }

    pub(crate) fn with_two_more_moves(self) -> Slacks {
        Slacks(self.0 + Slacks::ONES)
    }

    /// The first partition with no slack, or else the first of all.
    #[inline(always)]
    fn tightest(self) -> usize {
        (!(self.0 - Slacks::ONES) & Slacks::TOPS).trailing_zeros() as usize / 8 % MOST_PARTITIONS
    }

    #[inline(always)]
    fn less(self, losses: ByPartition, is_lost: bool) -> Slacks {
        Slacks(self.0 - (losses & ByPartition::from(is_lost).wrapping_neg()))
    }
}

/// A board of up to `CELLS` cells with its bound, from up to `PATTERNS` patterns.
#[derive(Clone, Copy)]
pub(crate) struct Estimate<const CELLS: usize, const PATTERNS: usize> {
    pub(crate) slacks: Slacks,
    placements: [Placement; PATTERNS],
    tiles: [u8; CELLS],
    pub(crate) blank: u8,
}

/// What the tables say of the board at which a search starts.
pub(crate) struct Bounds<const CELLS: usize, const PATTERNS: usize> {
    estimate: Estimate<CELLS, PATTERNS>,
    sums: Vec<u32>,
}

/// One pattern after a move, while its entry is on its way from memory.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lookup {
    /// It still has the number of moves from before.
    placement: Placement,
    /// First the number of the set of occupied cells, and then the position of the entry.
    position: u32,
    pattern: u8,
    /// The table's cell.
    blank: u8,
    /// The search's own number for the move.
    pub(crate) owner: u16,
}

/// The loaded tables.
pub(crate) struct Patterns<'a> {
    layout: &'a Layout,
    /// Filled up with copies, so that no index needs a check.
    loaded: [LoadedPattern<'a>; MOST_PATTERNS],
}

/// An index that is known to be below `LENGTH`, a power of two. The mask changes nothing, but
/// spares the hottest loops a bounds check.
#[inline(always)]
fn within<const LENGTH: usize>(index: u8) -> usize {
    usize::from(index) & (LENGTH - 1)
}

impl<const CELLS: usize, const PATTERNS: usize> Bounds<CELLS, PATTERNS> {
    /// No path is shorter. It has the parity of the true distance.
    pub(crate) fn least(&self) -> u32 {
        self.sums.iter().copied().fold(0, u32::max)
    }

    /// The board, for a search of paths with `budget` moves.
    pub(crate) fn with_budget(&self, budget: u32) -> Estimate<CELLS, PATTERNS> {
        let slack =
            |place| self.sums.get(place).map_or(u32::MAX, |sum| (budget - sum) / 2).min(126);
        let slacks = std::array::from_fn(|place| 128 + slack(place) as u8);
        Estimate { slacks: Slacks(ByPartition::from_le_bytes(slacks)), ..self.estimate }
    }
}

impl<const CELLS: usize, const PATTERNS: usize> Estimate<CELLS, PATTERNS> {
    #[inline(always)]
    fn tile_at(&self, cell: u8) -> usize {
        within::<CELLS>(self.tiles[within::<CELLS>(cell)])
    }

    pub(crate) fn shows(&self, board: &Board) -> bool {
        self.tiles.starts_with(board.tiles())
    }

    /// Takes in a finished lookup.
    #[inline(always)]
    pub(crate) fn record(&mut self, (lookup, slacks): (Lookup, Slacks)) {
        self.placements[within::<PATTERNS>(lookup.pattern)] = lookup.placement;
        self.slacks = slacks;
    }
}

impl<'a> Patterns<'a> {
    /// A tile is in at most one pattern of each partition.
    pub(crate) const MOST_PER_TILE: usize = MOST_PARTITIONS;

    pub(super) fn new(layout: &'a Layout, loaded: &[LoadedPattern<'a>]) -> Patterns<'a> {
        Patterns { layout, loaded: std::array::from_fn(|index| loaded[index % loaded.len()]) }
    }

    pub(crate) fn count(&self) -> usize {
        self.layout.patterns.len()
    }

    pub(crate) fn bounds<const CELLS: usize, const PATTERNS: usize>(
        &self,
        board: &Board,
    ) -> Result<Bounds<CELLS, PATTERNS>, Damaged> {
        let mut sums = vec![0; self.layout.partitions];
        let mut add = |partitions: ByPartition, moves: u8| {
            let shares = sums.iter_mut().zip(partitions.to_le_bytes());
            for (sum, share) in shares {
                *sum += u32::from(share * moves);
            }
        };
        let mut placements = [Placement::default(); PATTERNS];
        for (placement, loaded) in placements.iter_mut().zip(&self.loaded[..self.count()]) {
            *placement = loaded.locate(board)?;
            add(loaded.pattern.partitions, placement.moves());
        }
        for (cell, &tile) in board.tiles().iter().enumerate().filter(|(_, tile)| **tile != 0) {
            let facts = &self.layout.tiles[usize::from(tile)];
            add(facts.loose, facts.steps[cell]);
        }
        let tiles = std::array::from_fn(|cell| board.tiles().get(cell).copied().unwrap_or(0));
        let estimate =
            Estimate { slacks: Slacks(0), placements, tiles, blank: board.blank() as u8 };
        Ok(Bounds { estimate, sums })
    }

    /// Starts the one lookup that is the most likely to rule out a move of the blank to the cell `to`.
    #[inline(always)]
    pub(crate) fn start_first<const CELLS: usize, const PATTERNS: usize>(
        &self,
        before: &Estimate<CELLS, PATTERNS>,
        exit: Exit,
        owner: u16,
    ) -> Lookup {
        let pattern =
            self.layout.tiles[before.tile_at(exit.to)].by_partition[before.slacks.tightest()];
        self.start(before, exit, pattern, owner)
    }

    /// Starts the other lookups for that move in `others`, and counts them.
    #[inline(always)]
    pub(crate) fn start_others<const CELLS: usize, const PATTERNS: usize>(
        &self,
        before: &Estimate<CELLS, PATTERNS>,
        exit: Exit,
        first: Lookup,
        owner: u16,
        others: &mut [Lookup],
    ) -> usize {
        let all = self.layout.tiles[before.tile_at(exit.to)].patterns;
        let mut count = 0;
        for pattern in members(all ^ 1 << within::<PATTERNS>(first.pattern)) {
            others[count] = self.start(before, exit, pattern as u8, owner);
            count += 1;
        }
        count
    }

    /// Writes the board after the move, as far as its first lookup tells.
    #[inline(always)]
    pub(crate) fn make_move<const CELLS: usize, const PATTERNS: usize>(
        &self,
        before: &Estimate<CELLS, PATTERNS>,
        to: u8,
        (first, slacks): (Lookup, Slacks),
        after: &mut Estimate<CELLS, PATTERNS>,
    ) {
        let tile = before.tile_at(to);
        let blank = within::<CELLS>(before.blank);
        let facts = &self.layout.tiles[tile];
        let is_farther = facts.steps[blank] > facts.steps[within::<CELLS>(to)];
        *after = *before;
        after.tiles[blank] = tile as u8;
        after.tiles[within::<CELLS>(to)] = 0;
        after.blank = to;
        after.record((first, slacks.less(facts.loose, is_farther)));
    }

    /// The first step: finds the pattern's new cells and rank, and starts to load their regions.
    #[inline(always)]
    fn start<const CELLS: usize, const PATTERNS: usize>(
        &self,
        before: &Estimate<CELLS, PATTERNS>,
        exit: Exit,
        index: u8,
        owner: u16,
    ) -> Lookup {
        let LoadedPattern { pattern, regions, .. } = self.loaded[within::<PATTERNS>(index)];
        let slide = &pattern.slides[within::<CELLS>(before.blank)][exit.step as usize];
        let passing = &pattern.passing[before.tile_at(exit.to)];
        // A board of 16 cells is at most four wide.
        let passed = &slide.passed[..if CELLS <= 16 { 3 } else { 4 }];
        let passes =
            passed.iter().fold(0u16, |sum, &at| sum.wrapping_add(passing[before.tile_at(at)]));
        let old = before.placements[within::<PATTERNS>(index)];
        let placement = old.after_slide(slide.cells, passes.wrapping_mul(slide.direction as u16));
        let position = regions.numbers.of(placement.occupied());
        prefetch(&regions.sets, position as usize);
        Lookup { placement, position, pattern: index, blank: slide.vacated, owner }
    }

    /// The second step: finds the entries, and starts to load them.
    #[inline(always)]
    pub(crate) fn find_entries(&self, lookups: &mut [Lookup]) {
        for lookup in lookups {
            let loaded = &self.loaded[within::<MOST_PATTERNS>(lookup.pattern)];
            let region =
                loaded.regions.sets[lookup.position as usize].number_of(lookup.blank.into());
            lookup.position = region * loaded.ranks + u32::from(lookup.placement.rank());
            loaded.entries.prefetch(lookup.position as usize / 8);
        }
    }

    /// The last step: reads the entry. Returns the finished lookup, and what is left of `slacks`.
    #[inline(always)]
    pub(crate) fn finish(
        &self,
        lookup: Lookup,
        slacks: Slacks,
    ) -> Result<(Lookup, Slacks), Damaged> {
        let loaded = &self.loaded[within::<MOST_PATTERNS>(lookup.pattern)];
        let is_farther = loaded.is_farther(lookup.position, lookup.placement.moves())?;
        let placement = lookup.placement.after_lookup(is_farther);
        Ok((Lookup { placement, ..lookup }, slacks.less(loaded.pattern.partitions, is_farther)))
    }
}
