//! A lower bound from additive pattern tables.
//!
//! A partition puts the tiles into patterns. Each table counts only moves of its own tiles, so the
//! values add up. An entry is half the excess over Manhattan distance, so the bound is Manhattan
//! distance plus twice the entries' sum. A second partition, or *view*, gives a second sum, and the
//! larger counts.
//!
//! A search asks only whether the bound is within its budget. What the budget leaves over Manhattan
//! distance, halved, is the *slack*, and neither sum may exceed it.

#![allow(clippy::needless_range_loop, reason = "the hot loops must unroll, with or without LTO")]

use std::sync::{Arc, OnceLock};

use super::cells::{Cells, SetNumbers, members, place_in};
use super::file::{Damaged, Entries};
use super::id::TableId;
use super::memory::Unavailable;
use super::partition::{self, TilePattern};
use super::rank::{factorial, passing, rank};
use super::tablebase::{Slot, Tablebase};
use crate::puzzle::{Board, Move, Size};

/// Room for the cells of any board with pattern tables, and for the patterns of a view.
const MOST_CELLS: usize = 32;
const MOST_PARTS: usize = 4;
/// The part of the blank, and of a tile that is in no pattern.
const LOOSE: u8 = MOST_PARTS as u8;

/// The pattern tables of one goal, loaded when first used.
#[derive(Clone)]
pub(crate) struct PatternTables {
    base: Tablebase,
    goal: Board,
    layout: OnceLock<Arc<Layout>>,
}

/// Arrays here are indexed by the user's tiles, cells and moves.
struct Layout {
    views: [View; 2],
    is_large: bool,
    /// By tile, then cell.
    steps: [[u8; MOST_CELLS]; MOST_CELLS],
}

struct View {
    parts: Vec<Part>,
    part_of: [u8; MOST_CELLS],
    /// The change in rank when the first tile moves from before the second to after it.
    passing: [[u16; MOST_CELLS]; MOST_CELLS],
}

/// One pattern of a view.
struct Part {
    slot: Arc<Slot>,
    inward: Vec<u8>,
    /// In the order of their labels.
    tiles: Vec<u8>,
    /// The position of each set's first entry.
    sets: SetNumbers,
    /// By the blank's cell, then its move.
    slides: [[Slide; 4]; MOST_CELLS],
}

/// What a tile's move is to one table.
#[derive(Clone, Copy, Default)]
struct Slide {
    /// The table's two cells.
    cells: Cells,
    /// The user's cells that it passes in the table's reading order, padded with the blank's.
    passed: [u8; 4],
    /// 1 if it moves later in that order, and -1 if earlier.
    direction: i16,
}

/// Where one pattern's tiles are, and their entry.
#[derive(Clone, Copy)]
struct Placement {
    occupied: Cells,
    rank: u16,
    excess: u8,
}

impl Placement {
    const NONE: Placement = Placement { occupied: 0, rank: 0, excess: 0 };
}

/// A board of up to `CELLS` cells with its bound, from views of up to `PARTS` patterns.
#[derive(Clone, Copy)]
pub(crate) struct Estimate<const CELLS: usize, const PARTS: usize> {
    tiles: [u8; CELLS],
    placements: [[Placement; PARTS]; 2],
    /// By view: the entry that is on its way from memory, for the tile that has just `moved`.
    awaited: [u32; 2],
    moved: u8,
    sums: [u8; 2],
    slack: u8,
    pub(crate) blank: u8,
}

/// The loaded tables.
pub(crate) struct Patterns<'a> {
    layout: &'a Layout,
    /// By tile, then view; `None` for a loose tile.
    lookups: [[Option<Lookup<'a>>; 2]; MOST_CELLS],
}

/// All that it takes to follow one tile in one view.
#[derive(Clone, Copy)]
struct Lookup<'a> {
    index: u8,
    part: &'a Part,
    entries: Entries<'a>,
}

/// What the tables say of one board.
pub(crate) struct Bounds<const CELLS: usize, const PARTS: usize> {
    estimate: Estimate<CELLS, PARTS>,
    manhattan: u32,
}

impl PatternTables {
    /// `None` if the goal's size has none.
    pub(crate) fn new(base: &Tablebase, goal: &Board) -> Option<PatternTables> {
        let tables =
            PatternTables { base: base.clone(), goal: goal.clone(), layout: OnceLock::new() };
        partition::has_patterns(goal.size()).then_some(tables)
    }

    fn layout(&self) -> &Layout {
        self.layout.get_or_init(|| Arc::new(Layout::new(&self.base, &self.goal)))
    }

    /// Whether they can be read without being built.
    pub(crate) fn exist(&self) -> bool {
        self.layout()
            .views
            .iter()
            .flat_map(|view| &view.parts)
            .all(|part| self.base.has(part.slot.id))
    }

    /// Whether the 7-8 set could be built in their place.
    pub(crate) fn can_be_larger(&self) -> bool {
        self.goal.size() == Size::FIFTEEN_PUZZLE && !self.layout().is_large
    }

    /// Runs `query`, and runs it again if a table had to be repaired.
    pub(crate) fn read<R>(
        &self,
        mut query: impl FnMut(&Patterns<'_>) -> Result<R, Damaged>,
    ) -> Result<R, Unavailable> {
        let layout = self.layout();
        let slot = |index: usize| {
            let parts = &layout.views[index / MOST_PARTS].parts;
            &*parts.get(index % MOST_PARTS).unwrap_or(&parts[0]).slot
        };
        self.base.read(std::array::from_fn(slot), |all: [_; 2 * MOST_PARTS]| {
            let lookup = |tile: usize, view: usize| {
                let index = layout.views[view].part_of[tile];
                let part = layout.views[view].parts.get(usize::from(index))?;
                Some(Lookup {
                    index,
                    part,
                    entries: all[view * MOST_PARTS + usize::from(index)].lazy_entries(),
                })
            };
            query(&Patterns {
                layout,
                lookups: std::array::from_fn(|tile| [lookup(tile, 0), lookup(tile, 1)]),
            })
        })
    }
}

impl Layout {
    fn new(base: &Tablebase, goal: &Board) -> Layout {
        let (size, homes) = (goal.size(), goal.cells_by_tile());
        let is_own = |id: &TableId| !TableId::for_goal(goal, false).contains(id);
        let is_large =
            TableId::for_goal(goal, true).into_iter().filter(is_own).any(|id| base.has(id));
        let steps = |tile: usize, cell| size.steps(cell, homes[tile].into()) as u8;
        Layout {
            views: partition::patterns(goal, is_large)
                .unwrap_or_default()
                .map(|view| View::new(base, goal, &view)),
            is_large,
            steps: std::array::from_fn(|tile| std::array::from_fn(|cell| steps(tile, cell))),
        }
    }
}

impl View {
    fn new(base: &Tablebase, goal: &Board, patterns: &[TilePattern]) -> View {
        let parts: Vec<_> = patterns.iter().map(|pattern| Part::new(base, goal, pattern)).collect();
        let (mut part_of, mut passes) = ([LOOSE; MOST_CELLS], [[0; MOST_CELLS]; MOST_CELLS]);
        for (index, Part { tiles, .. }) in parts.iter().enumerate() {
            for (label, &tile) in tiles.iter().enumerate() {
                part_of[usize::from(tile)] = index as u8;
                for (other_label, &other) in tiles.iter().enumerate() {
                    passes[usize::from(tile)][usize::from(other)] =
                        passing(tiles.len(), label, other_label) as u16;
                }
            }
        }
        View { parts, part_of, passing: passes }
    }
}

impl Part {
    fn new(base: &Tablebase, goal: &Board, pattern: &TilePattern) -> Part {
        let (size, inward) = (goal.size(), &pattern.inward);
        let mut outward = vec![0; size.cells()];
        inward.iter().zip(0..).for_each(|(&seen, cell)| outward[usize::from(seen)] = cell);
        let tiles: Vec<_> =
            members(pattern.homes).map(|home| goal.tiles()[usize::from(outward[home])]).collect();
        let slide = |blank: usize, step| {
            let (to, from) = (*inward.get(blank)?, inward[size.neighbour(blank, step)?]);
            let mut between =
                outward[usize::from(from.min(to)) + 1..from.max(to).into()].iter().copied();
            Some(Slide {
                cells: (1 << from) | (1 << to),
                passed: std::array::from_fn(|_| between.next().unwrap_or(blank as u8)),
                direction: if to > from { 1 } else { -1 },
            })
        };
        Part {
            slot: base.slot(TableId::of(pattern)),
            inward: inward.clone(),
            sets: SetNumbers::new(size.cells(), tiles.len(), factorial(tiles.len()) as u32),
            tiles,
            slides: std::array::from_fn(|blank| {
                Move::ALL.map(|step| slide(blank, step).unwrap_or_default())
            }),
        }
    }

    fn locate(&self, board: &Board) -> Placement {
        let by_tile = board.cells_by_tile();
        let cells = || {
            self.tiles
                .iter()
                .map(|&tile| usize::from(self.inward[usize::from(by_tile[usize::from(tile)])]))
        };
        let occupied = cells().map(|cell| 1 << cell).sum();
        let (rank, _) = rank(self.tiles.len(), cells().map(|cell| place_in(occupied, cell)));
        Placement { occupied, rank: rank as u16, excess: 0 }
    }

    #[inline(always)]
    fn position(&self, placement: Placement) -> u32 {
        self.sets.of(placement.occupied) + u32::from(placement.rank)
    }
}

impl<const CELLS: usize, const PARTS: usize> Bounds<CELLS, PARTS> {
    /// No path is shorter. It has the parity of the true distance.
    pub(crate) fn least(&self) -> u32 {
        self.manhattan + 2 * u32::from(self.estimate.sums[0].max(self.estimate.sums[1]))
    }

    /// The board, for a search of paths with `budget` moves.
    pub(crate) fn with_budget(&self, budget: u32) -> Estimate<CELLS, PARTS> {
        Estimate { slack: ((budget - self.manhattan) / 2) as u8, ..self.estimate }
    }
}

/// An index that is known to be below `LENGTH`, a power of two. The mask changes nothing, but
/// spares the hottest loop a bounds check.
#[inline(always)]
fn within<const LENGTH: usize>(index: u8) -> usize {
    usize::from(index) & (LENGTH - 1)
}

impl Patterns<'_> {
    pub(crate) fn most_parts(&self) -> usize {
        self.layout.views[0].parts.len().max(self.layout.views[1].parts.len())
    }

    pub(crate) fn bounds<const CELLS: usize, const PARTS: usize>(
        &self,
        board: &Board,
    ) -> Result<Bounds<CELLS, PARTS>, Damaged> {
        let mut estimate = Estimate {
            tiles: std::array::from_fn(|cell| board.tiles().get(cell).copied().unwrap_or(0)),
            placements: [[Placement::NONE; PARTS]; 2],
            awaited: [0; 2],
            moved: 0,
            sums: [0; 2],
            slack: 0,
            blank: board.blank() as u8,
        };
        for (view, View { parts, .. }) in self.layout.views.iter().enumerate() {
            for (index, part) in parts.iter().enumerate() {
                let placement = part.locate(board);
                let own = self.lookups[usize::from(part.tiles[0])][view]
                    .expect("the tile is in this part");
                let excess = excess(own.entries, part.position(placement))?;
                estimate.placements[view][index] = Placement { excess, ..placement };
                estimate.sums[view] += excess;
            }
        }
        let tiles = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
        let manhattan =
            tiles.map(|(cell, &tile)| u32::from(self.layout.steps[usize::from(tile)][cell])).sum();
        Ok(Bounds { estimate, manhattan })
    }

    /// Whether the blank's move to the cell `to` could be within the budget, as far as Manhattan
    /// distance and the patterns that it leaves alone can tell.
    #[inline(always)]
    pub(crate) fn may_afford<const CELLS: usize, const PARTS: usize>(
        &self,
        before: &Estimate<CELLS, PARTS>,
        to: u8,
    ) -> bool {
        let tile = before.tile_at(to);
        let others = |view: usize| {
            let own = self.lookups[tile][view].as_ref();
            before.sums[view]
                - own.map_or(0, |own| before.placements[view][within::<PARTS>(own.index)].excess)
        };
        others(0).max(others(1)) + self.loss(before, to) <= before.slack
    }

    /// What a move takes from the slack: 1 if the tile moves away from its home.
    #[inline(always)]
    fn loss<const CELLS: usize, const PARTS: usize>(
        &self,
        before: &Estimate<CELLS, PARTS>,
        to: u8,
    ) -> u8 {
        let steps = &self.layout.steps[before.tile_at(to)];
        u8::from(steps[within::<CELLS>(before.blank)] > steps[within::<CELLS>(to)])
    }

    /// Makes such a move on `after`, a copy of `before`, and starts to load its entries.
    #[inline(always)]
    pub(crate) fn start_move<const CELLS: usize, const PARTS: usize>(
        &self,
        before: &Estimate<CELLS, PARTS>,
        (step, to): (Move, u8),
        after: &mut Estimate<CELLS, PARTS>,
    ) {
        let (blank, tile) = (within::<CELLS>(before.blank), before.tile_at(to));
        (after.tiles[blank], after.tiles[within::<CELLS>(to)]) = (tile as u8, 0);
        (after.blank, after.moved, after.slack) =
            (to, tile as u8, before.slack - self.loss(before, to));
        for view in 0..2 {
            let Some(Lookup { index, part, entries }) = &self.lookups[tile][view] else { continue };
            let (slide, old) = (
                &part.slides[blank][step as usize],
                &before.placements[view][within::<PARTS>(*index)],
            );
            let (passing, mut passes) = (&self.layout.views[view].passing[tile], 0u16);
            // A board of 16 cells is at most four wide.
            for place in 0..if CELLS <= 16 { 3 } else { 4 } {
                passes = passes.wrapping_add(passing[before.tile_at(slide.passed[place])]);
            }
            let rank = old.rank.wrapping_add(passes.wrapping_mul(slide.direction as u16));
            let new = Placement { occupied: old.occupied ^ slide.cells, rank, excess: old.excess };
            let position = part.position(new);
            entries.prefetch(position as usize / 2);
            (after.placements[view][within::<PARTS>(*index)], after.awaited[view]) =
                (new, position);
        }
    }

    /// Reads the entries of a `started` move into `after`, a copy of it, and tells whether the board
    /// is within the budget.
    #[inline(always)]
    pub(crate) fn finish_move<const CELLS: usize, const PARTS: usize>(
        &self,
        started: &Estimate<CELLS, PARTS>,
        after: &mut Estimate<CELLS, PARTS>,
    ) -> Result<bool, Damaged> {
        let mut sums = started.sums;
        for view in 0..2 {
            if let Some(Lookup { index, entries, .. }) =
                &self.lookups[within::<CELLS>(started.moved)][view]
            {
                let (part, excess) =
                    (within::<PARTS>(*index), excess(*entries, started.awaited[view])?);
                sums[view] = sums[view] - started.placements[view][part].excess + excess;
                after.placements[view][part].excess = excess;
            }
        }
        after.sums = sums;
        Ok(sums[0].max(sums[1]) <= started.slack)
    }
}

impl<const CELLS: usize, const PARTS: usize> Estimate<CELLS, PARTS> {
    #[inline(always)]
    fn tile_at(&self, cell: u8) -> usize {
        within::<CELLS>(self.tiles[within::<CELLS>(cell)])
    }
}

/// Entries are four bits, two to a byte.
#[inline(always)]
fn excess(entries: Entries<'_>, position: u32) -> Result<u8, Damaged> {
    let byte = entries.get(position as usize / 2)?;
    Ok((byte >> (position % 2 * 4)) & 0xf)
}
