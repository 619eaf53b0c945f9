//! The patterns of one goal, and how a user's board is found in their tables.

use std::sync::Arc;

use super::cells::{Cells, members, place_in, region};
use super::file::{Damaged, Entries};
use super::id::TableId;
use super::memory::Unavailable;
use super::partition::{self, TilePattern};
use super::rank::{factorial, passing, rank};
use super::regions::Regions;
use super::tablebase::{Slot, Tablebase};
use crate::puzzle::{Board, Move, Size};

/// Room for the cells of any board with pattern tables.
pub(super) const MOST_CELLS: usize = 32;

/// A byte for each partition.
pub(super) type ByPartition = u128;
pub(super) const MOST_PARTITIONS: usize = size_of::<ByPartition>();

/// Arrays here are indexed by the user's tiles, cells and moves.
pub(super) struct Layout {
    /// Each stands here once, though it may be in several partitions.
    pub(super) patterns: Vec<Pattern>,
    pub(super) tiles: [TileFacts; MOST_CELLS],
    pub(super) partitions: usize,
    pub(super) is_large: bool,
}

pub(super) struct TileFacts {
    /// A bit for each pattern that has the tile.
    pub(super) patterns: u32,
    /// Its pattern in each partition, or any of its patterns where it has none.
    pub(super) by_partition: [u8; MOST_PARTITIONS],
    /// 1 for each partition where it has none.
    pub(super) loose: ByPartition,
    /// From each cell to its goal cell.
    pub(super) steps: [u8; MOST_CELLS],
}

pub(super) struct Pattern {
    pub(super) slot: Arc<Slot>,
    inward: Vec<u8>,
    /// In the order of their labels.
    tiles: Vec<u8>,
    /// 1 for each partition that has the pattern.
    pub(super) partitions: ByPartition,
    /// By the blank's cell, then its move.
    pub(super) slides: [[Slide; 4]; MOST_CELLS],
    /// The change in rank when the first tile moves from before the second to after it.
    pub(super) passing: [[u16; MOST_CELLS]; MOST_CELLS],
}

/// What a tile's move is to one table.
#[derive(Clone, Copy, Default)]
pub(super) struct Slide {
    /// The table's two cells.
    pub(super) cells: Cells,
    /// The user's cells that it passes in the table's reading order, padded with the blank's.
    pub(super) passed: [u8; 4],
    /// 1 if it moves later in that order, and -1 if earlier.
    pub(super) direction: i16,
    /// The table's cell that it leaves to the blank.
    pub(super) vacated: u8,
}

/// Where one pattern's tiles are, as its table sees them. The fields share one number, since a search
/// that wrote them one by one and then copied them together would stall the processor.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement(u64);

/// A pattern with its loaded table.
#[derive(Clone, Copy)]
pub(super) struct LoadedPattern<'a> {
    pub(super) pattern: &'a Pattern,
    pub(super) regions: &'a Regions,
    pub(super) entries: Entries<'a>,
    /// The entries of each region.
    pub(super) ranks: u32,
}

/// Whether somebody has asked for the 7-8 set, which only 4x4 has.
fn has_large_set(base: &Tablebase, goal: &Board) -> bool {
    if goal.size() != Size::FIFTEEN_PUZZLE {
        return false;
    }
    let mut large = TableId::for_goal(goal, true).into_iter();
    large.any(|id| id.tiles() == 8 && (base.has(id) || base.has_outdated(id)))
}

impl Layout {
    pub(super) fn new(base: &Tablebase, goal: &Board) -> Layout {
        let is_large = has_large_set(base, goal);
        let partitions = partition::partitions(goal, is_large);

        let mut patterns = indexmap::IndexMap::new();
        for (place, partition) in partitions.iter().enumerate() {
            for pattern in partition {
                let new = || Pattern::new(base, goal, pattern);
                patterns.entry(pattern.homes).or_insert_with(new).partitions |= 1 << (8 * place);
            }
        }
        let size = goal.size();
        let homes = goal.cells_by_tile();
        let facts = |tile: usize| {
            let home = usize::from(homes[tile]);
            let has_tile = |homes: Cells| homes >> home & 1 == 1;
            let own = (0..).zip(patterns.keys()).filter(|&(_, &homes)| has_tile(homes));
            let own: u32 = own.map(|(index, _)| 1 << index).sum();
            let mut by_partition = [own.trailing_zeros() as u8; MOST_PARTITIONS];
            let mut loose = 0;
            for (place, partition) in partitions.iter().enumerate() {
                let pattern = partition.iter().find(|pattern| has_tile(pattern.homes));
                match pattern.and_then(|pattern| patterns.get_index_of(&pattern.homes)) {
                    Some(index) => by_partition[place] = index as u8,
                    None => loose |= 1 << (8 * place),
                }
            }
            assert!(own != 0 || !(1..size.cells()).contains(&tile), "a tile is in no pattern");
            let steps = std::array::from_fn(|cell| size.steps(cell, home) as u8);
            TileFacts { patterns: own, by_partition, loose, steps }
        };
        Layout {
            tiles: std::array::from_fn(facts),
            patterns: patterns.into_values().collect(),
            partitions: partitions.len(),
            is_large,
        }
    }
}

impl Pattern {
    fn new(base: &Tablebase, goal: &Board, pattern: &TilePattern) -> Pattern {
        let size = goal.size();
        let inward = &pattern.inward;
        let mut outward = vec![0; size.cells()];
        for (&seen, cell) in inward.iter().zip(0..) {
            outward[usize::from(seen)] = cell;
        }
        let tile_at = |home: usize| goal.tiles()[usize::from(outward[home])];
        let tiles: Vec<_> = members(pattern.table.pattern).map(tile_at).collect();
        let slide = |blank: usize, step| {
            let to = *inward.get(blank)?;
            let from = inward[size.neighbour(blank, step)?];
            let mut between =
                outward[usize::from(from.min(to)) + 1..from.max(to).into()].iter().copied();
            Some(Slide {
                cells: (1 << from) | (1 << to),
                passed: std::array::from_fn(|_| between.next().unwrap_or(blank as u8)),
                direction: if to > from { 1 } else { -1 },
                vacated: from,
            })
        };
        let mut passes = [[0; MOST_CELLS]; MOST_CELLS];
        for (label, &tile) in tiles.iter().enumerate() {
            for (other_label, &other) in tiles.iter().enumerate() {
                passes[usize::from(tile)][usize::from(other)] =
                    passing(tiles.len(), label, other_label) as u16;
            }
        }
        Pattern {
            slot: base.slot(pattern.table),
            inward: inward.clone(),
            tiles,
            partitions: 0,
            slides: std::array::from_fn(|blank| {
                Move::ALL.map(|step| slide(blank, step).unwrap_or_default())
            }),
            passing: passes,
        }
    }

    pub(super) fn load(&self, base: &Tablebase) -> Result<LoadedPattern<'_>, Unavailable> {
        Ok(LoadedPattern {
            pattern: self,
            entries: base.table(&self.slot)?.lazy_entries(),
            regions: Regions::of(self.slot.id.size, self.tiles.len()),
            ranks: factorial(self.tiles.len()) as u32,
        })
    }
}

impl Placement {
    const MOVES: u32 = 32;
    const RANK: u32 = 48;

    /// `cells` has each tile's cell, in the order of their labels.
    fn new(cells: &[usize], moves: u8) -> Placement {
        let occupied: Cells = cells.iter().map(|cell| 1 << cell).sum();
        let (rank, _) = rank(cells.len(), cells.iter().map(|&cell| place_in(occupied, cell)));
        let rank = (rank as u64) << Placement::RANK;
        let moves = u64::from(moves) << Placement::MOVES;
        Placement(rank | moves | u64::from(occupied))
    }

    #[inline(always)]
    pub(super) fn occupied(self) -> Cells {
        self.0 as Cells
    }

    #[inline(always)]
    pub(super) fn rank(self) -> u16 {
        (self.0 >> Placement::RANK) as u16
    }

    /// The fewest moves of the tiles that bring them to their goal cells.
    #[inline(always)]
    pub(super) fn moves(self) -> u8 {
        (self.0 >> Placement::MOVES) as u8
    }

    #[inline(always)]
    pub(super) fn after_slide(self, cells: Cells, rank_change: u16) -> Placement {
        Placement(
            (self.0 ^ u64::from(cells)).wrapping_add(u64::from(rank_change) << Placement::RANK),
        )
    }

    #[inline(always)]
    pub(super) fn after_lookup(self, is_farther: bool) -> Placement {
        let change = if is_farther { 1 } else { 0xff };
        Placement((self.0 + (change << Placement::MOVES)) & !(0x100 << Placement::MOVES))
    }
}

impl LoadedPattern<'_> {
    /// Whether the entry at `position`, one move from an entry of `moves`, is a move farther.
    ///
    /// A table holds only the second bit of each number. One more and one fewer differ in that bit.
    #[inline(always)]
    pub(super) fn is_farther(&self, position: u32, moves: u8) -> Result<bool, Damaged> {
        let byte = self.entries.get(position as usize / 8)?;
        Ok((byte >> (position % 8) ^ moves.wrapping_add(1) >> 1) & 1 == 0)
    }

    /// Finds a board's entry. Its whole number comes from walking down to the goal.
    pub(super) fn locate(&self, board: &Board) -> Result<Placement, Damaged> {
        let Pattern { slot, inward, tiles, .. } = self.pattern;
        let by_tile = board.cells_by_tile();
        let id = slot.id;
        let seen = |cell: usize| usize::from(inward[cell]);
        let mut cells: Vec<_> =
            tiles.iter().map(|&tile| seen(by_tile[usize::from(tile)].into())).collect();
        let start = cells.clone();
        let mut blank = seen(board.blank());

        let steps = cells.iter().zip(members(id.pattern)).map(|(&at, to)| id.size.steps(at, to));
        let parity = (steps.sum::<usize>() % 2) as u8;
        // This has the number's last two bits, which is enough to tell nearer from farther.
        let second_bit = self.is_farther(self.position(&cells, blank), 1)?;
        let last_bits = 2 * u8::from(second_bit) + parity;
        for made in 0..u8::MAX {
            let free = region(id.size, !Placement::new(&cells, 0).occupied(), blank);
            if cells.iter().copied().eq(members(id.pattern)) && free >> id.blank & 1 == 1 {
                return Ok(Placement::new(&start, made));
            }
            match self.move_nearer(&mut cells, free, last_bits.wrapping_sub(made))? {
                Some(vacated) => blank = vacated,
                None => break,
            }
        }
        Err(Damaged::without_path(id))
    }

    /// Makes a move into the blank's region that leads nearer, and returns the blank's new cell.
    fn move_nearer(
        &self,
        cells: &mut [usize],
        free: Cells,
        moves: u8,
    ) -> Result<Option<usize>, Damaged> {
        let id = self.pattern.slot.id;
        // Most moves towards a tile's goal cell lead nearer, so they are tried first.
        for is_towards_home in [true, false] {
            for (label, home) in members(id.pattern).enumerate() {
                let from = cells[label];
                for to in Move::ALL.into_iter().filter_map(|step| id.size.neighbour(from, step)) {
                    if free >> to & 1 == 1
                        && is_towards_home == (id.size.steps(to, home) < id.size.steps(from, home))
                    {
                        cells[label] = to;
                        if !self.is_farther(self.position(cells, from), moves)? {
                            return Ok(Some(from));
                        }
                        cells[label] = from;
                    }
                }
            }
        }
        Ok(None)
    }

    fn position(&self, cells: &[usize], blank: usize) -> u32 {
        let placement = Placement::new(cells, 0);
        let region = self.regions.around(placement.occupied()).number_of(blank);
        region * self.ranks + u32::from(placement.rank())
    }
}
