//! A lower bound for 4x4 from additive pattern tables.
//!
//! The tiles fall into two patterns, the goal's top and bottom halves; the default bottom pattern
//! leaves out one tile. Each table counts only moves of its own tiles, so the values add up. An
//! entry is half the excess over Manhattan distance, so the bound is Manhattan distance plus twice
//! the entries' sum. The board reflected about the diagonal gives a second sum, and the larger
//! counts. Where the goal's blank is off the diagonal, that view has a top table of its own.

use std::sync::{Arc, LazyLock, OnceLock};

use super::cells::{Cells, members, place_in};
use super::file::{Damaged, Table};
use super::id::TableId;
use super::memory::Unavailable;
use super::orientation::Orientation;
use super::rank::{factorial, passing, rank, set_ranks};
use super::tablebase::Slot;
use super::tablebase::Tablebase;
use crate::puzzle::{Board, Move};

const TOP: usize = 0;
const BOTTOM: usize = 1;
/// The part of the blank, and of a tile that is in neither pattern.
const LOOSE: usize = 2;

/// The pattern tables of one 4x4 goal, loaded when first used.
#[derive(Clone)]
pub(crate) struct PatternTables {
    base: Tablebase,
    goal: Board,
    layout: OnceLock<Arc<Layout>>,
}

struct Layout {
    /// The top table of each view, then the bottom table.
    slots: [Arc<Slot>; 3],
    views: [View; 2],
    /// Indexed by the user's tile, then the user's cell.
    manhattan: [[u8; 16]; 16],
}

/// One way to look at the board. Arrays are indexed by the user's tiles, cells and moves.
struct View {
    orientation: Orientation,
    patterns: [Cells; 2],
    /// The number of ranks in each pattern.
    ranks: [u32; 2],
    part: [u8; 16],
    /// The change in rank when the first tile moves from before the second to after it.
    passing: [[u16; 16]; 16],
    /// For the blank's cell and move, the cells that the tile passes; none in a horizontal move.
    passed: [[[u8; 3]; 4]; 16],
    /// For each move: 1 if the tile moves later in reading order, -1 if earlier, 0 if horizontal.
    direction: [i16; 4],
}

/// Where one pattern's tiles are.
#[derive(Clone, Copy, Default)]
struct Part {
    free: Cells,
    rank: u16,
}

/// The bound for one board, with all that it takes to update it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Estimate {
    parts: [[Part; 4]; 2],
    excess: [[u8; 4]; 2],
    sums: [u8; 2],
    manhattan: u8,
}

impl Estimate {
    #[inline(always)]
    pub(crate) fn bound(&self) -> u32 {
        u32::from(self.manhattan) + 2 * u32::from(self.sums[0].max(self.sums[1]))
    }
}

/// A move whose entries are on their way from memory.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probe {
    parts: [Part; 2],
    indexes: [u32; 2],
    which: [u8; 2],
    /// The sums without the moved tile's pattern.
    sums: [u8; 2],
    manhattan: u8,
}

/// The loaded tables.
pub(crate) struct Patterns<'a> {
    layout: &'a Layout,
    /// Indexed by view, then part.
    tables: [[&'a Table; 2]; 2],
    set_ranks: &'a [u16; 1 << 16],
}

impl PatternTables {
    pub(crate) fn new(base: &Tablebase, goal: &Board) -> PatternTables {
        PatternTables { base: base.clone(), goal: goal.clone(), layout: OnceLock::new() }
    }

    /// Runs `query`, and runs it again if a table had to be mended.
    pub(crate) fn read<R>(
        &self,
        mut query: impl FnMut(&Patterns<'_>) -> Result<R, Damaged>,
    ) -> Result<R, Unavailable> {
        static SET_RANKS: LazyLock<Box<[u16; 1 << 16]>> = LazyLock::new(set_ranks);
        let layout = self.layout.get_or_init(|| Arc::new(Layout::new(&self.base, &self.goal)));
        self.base.read(layout.slots.each_ref().map(|slot| &**slot), |[first, second, bottom]| {
            let tables = [[first, bottom], [second, bottom]];
            query(&Patterns { layout, tables, set_ranks: &SET_RANKS })
        })
    }
}

impl Layout {
    fn new(base: &Tablebase, goal: &Board) -> Layout {
        let bottom = TableId::bottom(base.has(TableId::bottom(true)));
        let orientations = Orientation::pair(goal);
        let ids = [TableId::top(&orientations[0]), TableId::top(&orientations[1]), bottom];
        let home = goal.cells_by_tile();
        let steps = |tile: usize, cell| goal.size().steps(cell, home[tile].into()) as u8;
        Layout {
            slots: ids.map(|id| base.slot(id)),
            views: orientations.map(|orientation| View::new(orientation, bottom)),
            manhattan: std::array::from_fn(|tile| std::array::from_fn(|cell| steps(tile, cell))),
        }
    }
}

impl View {
    fn new(orientation: Orientation, bottom: TableId) -> View {
        let patterns = [TableId::top(&orientation).pattern, bottom.pattern];
        let tiles = patterns.map(|pattern| pattern.count_ones() as usize);
        let part = orientation.home.map(|home| {
            [TOP, BOTTOM].into_iter().find(|&part| patterns[part] >> home & 1 == 1).unwrap_or(LOOSE)
        });
        let pass = |tile: usize, other: usize| {
            if part[tile] == LOOSE || part[tile] != part[other] {
                return 0;
            }
            let label = |of: usize| place_in(patterns[part[tile]], orientation.home[of].into());
            passing(tiles[part[tile]], label(tile), label(other)) as u16
        };
        let (mut passed, mut direction) = ([[[0; 3]; 4]; 16], [0; 4]);
        for (step, sign) in [(Move::Up, 1), (Move::Down, -1)] {
            let user_step = orientation.moves[step as usize] as usize;
            direction[user_step] = sign;
            for blank in 0..16 {
                if let Some(tile) = orientation.size.neighbour(blank, step) {
                    passed[usize::from(orientation.outward[blank])][user_step] =
                        [1, 2, 3].map(|offset| orientation.outward[tile.min(blank) + offset]);
                }
            }
        }
        View {
            passing: std::array::from_fn(|tile| std::array::from_fn(|other| pass(tile, other))),
            part: part.map(|part| part as u8),
            ranks: tiles.map(|tiles| factorial(tiles) as u32),
            orientation,
            patterns,
            passed,
            direction,
        }
    }

    fn locate(&self, board: &Board, part: usize) -> Part {
        let mut cell_by_home = [0; 16];
        for (&tile, &cell) in board.tiles().iter().zip(&self.orientation.inward) {
            cell_by_home[usize::from(self.orientation.home[usize::from(tile)])] = usize::from(cell);
        }
        let cells = || members(self.patterns[part]).map(|home| cell_by_home[home]);
        let occupied = cells().fold(0, |set, cell| set | 1 << cell);
        let (rank, _) = rank(cells().count(), cells().map(|cell| place_in(occupied, cell)));
        Part { free: !occupied, rank: rank as u16 }
    }
}

impl Patterns<'_> {
    pub(crate) fn estimate(&self, board: &Board) -> Result<Estimate, Damaged> {
        let mut estimate = Estimate::default();
        for (cell, &tile) in board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
            estimate.manhattan += self.layout.manhattan[usize::from(tile)][cell];
        }
        for (view, which) in [(0, TOP), (0, BOTTOM), (1, TOP), (1, BOTTOM)] {
            let part = self.layout.views[view].locate(board, which);
            let excess = self.excess(view, which, self.index(view, which, part))?;
            estimate.parts[view][which] = part;
            estimate.excess[view][which] = excess;
            estimate.sums[view] += excess;
        }
        Ok(estimate)
    }

    /// Starts to look up the board after the blank moves by `step` to the cell `from`. `None` if
    /// the patterns that the move leaves alone already put the bound above `budget`.
    #[inline(always)]
    pub(crate) fn probe(
        &self,
        before: &Estimate,
        tiles: &[u8; 16],
        (blank, step, from): (usize, Move, usize),
        budget: u32,
    ) -> Option<Probe> {
        let (blank, from) = (blank % 16, from % 16);
        let tile = usize::from(tiles[from]) % 16;
        let steps = &self.layout.manhattan[tile];
        let mut probe =
            Probe { manhattan: before.manhattan + steps[blank] - steps[from], ..Probe::default() };
        for view in 0..2 {
            probe.which[view] = self.layout.views[view].part[tile];
            probe.sums[view] =
                before.sums[view] - before.excess[view][usize::from(probe.which[view]) % 4];
        }
        if u32::from(probe.manhattan) + 2 * u32::from(probe.sums[0].max(probe.sums[1])) > budget {
            return None;
        }
        for (index, view) in self.layout.views.iter().enumerate() {
            let which = usize::from(probe.which[index]) % 4;
            if which >= LOOSE {
                continue;
            }
            let passes = view.passed[blank][step as usize]
                .map(|cell| view.passing[tile][usize::from(tiles[usize::from(cell) % 16]) % 16]);
            let passes = passes.into_iter().fold(0, u16::wrapping_add);
            let Part { free, rank } = before.parts[index][which];
            let part = Part {
                free: free
                    ^ 1 << view.orientation.inward[blank]
                    ^ 1 << view.orientation.inward[from],
                rank: rank.wrapping_add(passes.wrapping_mul(view.direction[step as usize] as u16)),
            };
            probe.parts[index] = part;
            probe.indexes[index] = self.index(index, which, part);
            self.tables[index][which].prefetch(probe.indexes[index] as usize / 2);
        }
        Some(probe)
    }

    /// Finishes a lookup. `None` if the bound is above `budget`.
    #[inline(always)]
    pub(crate) fn resolve(
        &self,
        before: &Estimate,
        probe: &Probe,
        budget: u32,
    ) -> Result<Option<Estimate>, Damaged> {
        let which = probe.which.map(|which| usize::from(which) % 4);
        let mut excess = [0; 2];
        for view in 0..2 {
            if which[view] < LOOSE {
                excess[view] = self.excess(view, which[view], probe.indexes[view])?;
            }
            if u32::from(probe.manhattan + 2 * (probe.sums[view] + excess[view])) > budget {
                return Ok(None);
            }
        }
        let mut after = Estimate { manhattan: probe.manhattan, ..*before };
        for view in 0..2 {
            after.parts[view][which[view]] = probe.parts[view];
            after.excess[view][which[view]] = excess[view];
            after.sums[view] = probe.sums[view] + excess[view];
        }
        Ok(Some(after))
    }

    #[inline(always)]
    fn index(&self, view: usize, which: usize, part: Part) -> u32 {
        let set = u32::from(self.set_ranks[usize::from(part.free)]);
        set * self.layout.views[view].ranks[which] + u32::from(part.rank)
    }

    #[inline(always)]
    fn excess(&self, view: usize, which: usize, index: u32) -> Result<u8, Damaged> {
        Ok(self.tables[view][which].entry(index as usize / 2)? >> (index % 2 * 4) & 15)
    }
}
