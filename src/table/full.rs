//! Distances and paths from a full table.

use std::hint::select_unpredictable;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::entry::{Coding, Entry};
use super::file::{Damaged, Table};
use super::id::TableId;
use super::memory::Unavailable;
use super::orientation::Orientation;
use super::packed::{PackedPath, PackedPaths};
use super::ranker::{ODD, Ranker};
use super::tablebase::Slot;
use super::tablebase::Tablebase;
use super::walk::{Cursor, Start, Trail, Walker, is_odd_when_solvable};
use crate::puzzle::{Board, Metric, Move, Order, Path, blank_if_valid};

/// The walks that a batch runs side by side, so that each waits for memory while the others work.
const LANES: usize = 32;

/// A walk by itself takes about as long as three in a batch.
const COST_OF_LONE_WALK: usize = 3;

/// To pack all the paths takes as long as so many walks in a batch. It is done once the walks have
/// cost that much, so that a few boards pay nothing for it, and many boards pay at most double.
const COST_OF_PACKING: usize = 32_768;

/// A multi-tile distance is below 64, and no line has more than 5 tiles to slide.
const MOST_MULTI_STEPS: usize = 64 * 5;

/// A full table, as seen from one goal. Every board passed to it must have the goal's size.
#[derive(Clone)]
pub(crate) struct FullTable {
    pub(super) base: Tablebase,
    pub(super) slot: Arc<Slot>,
    pub(super) orientation: Orientation,
    pub(super) goal: Board,
    ranker: Ranker,
    /// Indexed by the user's blank cell.
    blanks: [BlankTerms; Board::INLINE],
    /// 1 if the table keeps one entry for two ranks.
    halved: u32,
}

#[derive(Clone, Copy)]
struct BlankTerms {
    /// The index of rank 0, plus [`ODD`] if the solvable boards are odd permutations.
    signed_index: u32,
    cell: u8,
    coding: Coding,
}

impl FullTable {
    pub(crate) fn new(base: &Tablebase, goal: &Board, metric: Metric) -> FullTable {
        let orientation = Orientation::new(goal);
        let id = TableId::full(&orientation, metric);
        let blanks = orientation.inward.map(|cell| BlankTerms {
            signed_index: id.index(cell.into(), 0) as u32
                | if is_odd_when_solvable(id, cell.into()) { ODD } else { 0 },
            cell,
            coding: id.coding(cell.into()),
        });
        let slot = base.slot(id);
        let halved = id.is_halved().into();
        FullTable {
            base: base.clone(),
            slot,
            ranker: Ranker::new(&orientation, id.per_rank()),
            orientation,
            goal: goal.clone(),
            blanks,
            halved,
        }
    }

    #[inline]
    pub(crate) fn is_loaded(&self) -> bool {
        self.slot.loaded().is_some()
    }

    /// `None` if the board is unsolvable, which is known without loading the table.
    #[inline(always)]
    fn locate<const LABELS: bool>(&self, board: &Board) -> Option<Start> {
        self.locate_tiles::<LABELS>(board.padded(), board.blank())
    }

    #[inline(always)]
    fn locate_tiles<const LABELS: bool>(
        &self,
        tiles: &[u8; Board::INLINE],
        blank: usize,
    ) -> Option<Start> {
        // The remainder changes nothing, but spares two bounds checks.
        let cell = blank % Board::INLINE;
        let ranked = self.ranker.rank::<LABELS>(tiles, cell);
        let blank = self.blanks[cell];
        // Equal parities cancel.
        let index = blank.signed_index.wrapping_add(ranked.signed_rank);
        (index < ODD).then_some(Start {
            index,
            blank: blank.cell,
            coding: blank.coding,
            labels: ranked.labels,
        })
    }

    /// `None` if the board is unsolvable.
    #[inline(always)]
    pub(crate) fn distance(&self, board: &Board) -> Result<Option<u32>, Unavailable> {
        let Some(start) = self.locate::<false>(board) else { return Ok(None) };
        let position = (start.index >> self.halved) as usize;
        let entry = match self.slot.checked_entries() {
            Some(entries) => entries[position],
            None => self.entry_after_checks(position)?,
        };
        Ok(Some(Entry(entry).distance(start.coding).into()))
    }

    /// See [`Solver::look_up`](crate::Solver::look_up).
    #[inline]
    pub(crate) fn look_up(&self, tiles: &[u8], distances: &mut [i16]) -> usize {
        // With a length that the compiler knows, it unrolls the check of a board.
        match self.orientation.size.cells() {
            9 => self.look_up_rows(9, tiles, distances),
            cells => self.look_up_rows(cells, tiles, distances),
        }
    }

    #[inline(always)]
    fn look_up_rows(&self, cells: usize, tiles: &[u8], distances: &mut [i16]) -> usize {
        let Some(entries) = self.slot.loaded().map(Table::lazy_entries) else { return 0 };
        for (done, distance) in distances.iter_mut().enumerate() {
            let row = tiles.get(done * cells..).and_then(<[u8]>::first_chunk);
            let Some(row) = row else { return done };
            let Some(blank) = blank_if_valid(&row[..cells]) else { return done };
            *distance = match self.locate_tiles::<false>(row, blank) {
                None => -1,
                Some(start) => match entries.get((start.index >> self.halved) as usize) {
                    Ok(entry) => Entry(entry).distance(start.coding).into(),
                    Err(_) => return done,
                },
            };
        }
        distances.len()
    }

    #[inline(never)]
    fn entry_after_checks(&self, position: usize) -> Result<u8, Unavailable> {
        self.base.read(&self.slot, |table| table.entry(position))
    }

    /// The path of stored moves; `None` if the board is unsolvable.
    #[inline]
    pub(crate) fn path(&self, board: &Board) -> Result<Option<Path>, Unavailable> {
        let Some(start) = self.locate::<true>(board) else { return Ok(None) };
        self.walked_path(start).map(Some)
    }

    /// As [`FullTable::path`], but `None` also if the paths are not packed.
    #[inline(always)]
    pub(crate) fn packed_path(&self, board: &Board) -> Option<Path> {
        let packed = self.slot.packed.get()?.as_ref()?;
        Some(packed.get(self.locate::<false>(board)?).unpacked(self.orientation.moves))
    }

    #[inline(never)]
    fn walked_path(&self, start: Start) -> Result<Path, Unavailable> {
        if !self.slot.id.metric.is_single() {
            return self.base.read(&self.slot, |table| self.walk_multi(table, start));
        }
        self.pack_if_worth_it(COST_OF_LONE_WALK)?;
        let mut trails = [[Move::Up; _]];
        let [length] =
            self.base.read(&self.slot, |table| self.walk(table, &[start], &mut trails))?;
        Ok(Path::from_prefix(&trails[0], length.into()))
    }

    /// Counts the cost of the walks that are about to be made. Returns the packed paths if there are any.
    fn pack_if_worth_it(&self, cost: usize) -> Result<Option<&PackedPaths>, Unavailable> {
        if let Some(packed) = self.slot.packed.get() {
            return Ok(packed.as_ref());
        }
        if !PackedPaths::suits(self.slot.id) {
            return Ok(None);
        }
        // A count that another thread overwrites only puts the packing off.
        let cost = self.slot.walk_cost.load(Ordering::Relaxed) + cost;
        self.slot.walk_cost.store(cost, Ordering::Relaxed);
        if cost < COST_OF_PACKING {
            return Ok(None);
        }
        let entries = self.base.read(&self.slot, Table::entries)?;
        Ok(self.slot.packed.get_or_init(|| PackedPaths::new(self.slot.id, entries)).as_ref())
    }

    /// The entries, if an index leads straight to one: the table is not halved, and has been checked.
    #[inline(always)]
    fn plain_entries<'t>(&self, table: &'t Table) -> Option<&'t [u8]> {
        if self.halved == 0 { table.checked_entries() } else { None }
    }

    /// A move goes in the stored direction until the distance falls.
    #[inline]
    fn walk_multi(&self, table: &Table, start: Start) -> Result<Path, Damaged> {
        match self.plain_entries(table) {
            Some(entries) => self.follow_runs(|index| Ok(entries[index as usize]), start),
            None => self.follow_runs(|index| table.entry((index >> self.halved) as usize), start),
        }
    }

    #[inline(always)]
    fn follow_runs(
        &self,
        entry: impl Fn(u32) -> Result<u8, Damaged>,
        start: Start,
    ) -> Result<Path, Damaged> {
        let walker = Walker::of(self.slot.id);
        let mut steps = [Move::Up; MOST_MULTI_STEPS];
        let mut cursor = Cursor::new(start.index, start.blank, start.labels);
        let mut moving = Entry(entry(cursor.index)?);
        for made in 0..steps.len() {
            if moving == Entry::GOAL {
                return Ok(Path::from_prefix(&steps, made));
            }
            steps[made] = self.orientation.moves[moving.step() as usize];
            cursor = walker.after(cursor, moving.step());
            let next = Entry(entry(cursor.index)?);
            moving = select_unpredictable(next.is_nearer_than(moving), next, moving);
        }
        Err(Damaged::without_path(self.slot.id))
    }

    /// The first shortest path, when moves are compared in `order`; `None` if the board is unsolvable.
    pub(crate) fn first_path(
        &self,
        board: &Board,
        order: Order,
    ) -> Result<Option<Path>, Unavailable> {
        let Some(start) = self.locate::<true>(board) else { return Ok(None) };
        let walker = Walker::of(self.slot.id);
        let user_moves = self.orientation.moves;
        // For each of the table's moves, a bit that is lower the earlier it stands in the order.
        let bits = user_moves.map(|own| {
            1u8 << order.moves().iter().position(|&user| user == own).unwrap_or_default()
        });
        let mut steps = Move::ALL;
        steps.sort_by_key(|&step| bits[step as usize]);
        let mut trail = [Move::Up; Entry::DISTANCES];
        let length = self.base.read(&self.slot, |table| {
            let entries = table.lazy_entries();
            let entry = |index: u32| entries.get((index >> self.halved) as usize).map(Entry);
            let mut cursor = Cursor::new(start.index, start.blank, start.labels);
            let mut blank = usize::from(start.blank);
            let length = entry(cursor.index)?.distance(start.coding);
            for (left, made) in (0..length).rev().zip(&mut trail) {
                // Every move is looked up, since a branch would be mispredicted half of the time.
                let neighbours = &walker.neighbours[blank];
                let mut nearer = 0;
                for step in Move::ALL {
                    let is_legal = neighbours[step as usize] != blank;
                    let index = walker.after(cursor, step).index;
                    let next = entry(select_unpredictable(is_legal, index, cursor.index))?;
                    let is_nearer = next.distance(Coding::halved(left % 2)) == left;
                    nearer |= bits[step as usize] * u8::from(is_legal & is_nearer);
                }
                let step = steps.get(nearer.trailing_zeros() as usize);
                let step = *step.ok_or_else(|| Damaged::without_path(self.slot.id))?;
                cursor = walker.after(cursor, step);
                blank = neighbours[step as usize];
                *made = user_moves[step as usize];
            }
            Ok(length)
        })?;
        Ok(Some(Path::from_prefix(&trail, length.into())))
    }

    /// Gives `sink` the paths of solvable boards in order, each with its board's position. The last
    /// few, which do not fill the lanes, are left to the caller.
    #[inline]
    pub(crate) fn paths<'a>(
        &self,
        boards: impl ExactSizeIterator<Item = &'a Board>,
        mut sink: impl FnMut(usize, Path),
    ) -> Result<(), Unavailable> {
        let Some(packed) = self.pack_if_worth_it(boards.len())? else {
            return self.walked_paths(boards, sink);
        };
        self.for_each_full_lanes::<false>(boards, |starts, positions| {
            // All the lanes are loaded before any is used, so that their waits for memory overlap.
            let paths: [PackedPath; LANES] = std::array::from_fn(|lane| packed.get(starts[lane]));
            for (&position, path) in positions.iter().zip(&paths) {
                sink(position, path.unpacked(self.orientation.moves));
            }
            Ok(())
        })
    }

    fn walked_paths<'a>(
        &self,
        boards: impl Iterator<Item = &'a Board>,
        mut sink: impl FnMut(usize, Path),
    ) -> Result<(), Unavailable> {
        let mut trails = [[Move::Up; _]; LANES];
        self.for_each_full_lanes::<true>(boards, |starts, positions| {
            let lengths =
                self.base.read(&self.slot, |table| self.walk(table, starts, &mut trails))?;
            for ((&position, trail), length) in positions.iter().zip(&trails).zip(lengths) {
                sink(position, Path::from_prefix(trail, length.into()));
            }
            Ok(())
        })
    }

    /// Gives `work` the solvable boards of the goal's size, one for each lane, with their positions.
    #[inline(always)]
    fn for_each_full_lanes<'a, const LABELS: bool>(
        &self,
        boards: impl Iterator<Item = &'a Board>,
        mut work: impl FnMut(&[Start; LANES], &[usize; LANES]) -> Result<(), Unavailable>,
    ) -> Result<(), Unavailable> {
        let mut starts = [Start::default(); LANES];
        let mut positions = [0; LANES];
        let mut filled = 0;
        for (position, board) in boards.enumerate() {
            if board.size() != self.goal.size() {
                continue;
            }
            let Some(start) = self.locate::<LABELS>(board) else { continue };
            starts[filled] = start;
            positions[filled] = position;
            filled = (filled + 1) % LANES;
            if filled == 0 {
                work(&starts, &positions)?;
            }
        }
        Ok(())
    }

    /// Records the stored moves from each start, and returns the distances, which bound the walks.
    /// A walk that arrives early lingers at the goal until the longest one ends.
    #[inline(always)]
    fn walk<const N: usize>(
        &self,
        table: &Table,
        starts: &[Start; N],
        trails: &mut [Trail; N],
    ) -> Result<[u8; N], Damaged> {
        let Some(entries) = self.plain_entries(table) else {
            let entry = |index: u32| table.entry((index >> self.halved) as usize);
            return self.walk_plainly(entry, starts, trails);
        };
        let entry = |index: u32| Ok(entries[index as usize]);
        #[cfg(target_arch = "x86_64")]
        if N == LANES && self.orientation.size.cells() == 9 && is_x86_feature_detected!("avx2") {
            let (lengths, longest) = distances(entry, starts)?;
            // SAFETY: the processor has AVX2, as was just checked.
            unsafe { super::lanes::walk(entries, starts, longest, self.orientation.moves, trails) };
            return Ok(lengths);
        }
        self.walk_plainly(entry, starts, trails)
    }

    #[inline(always)]
    fn walk_plainly<const N: usize>(
        &self,
        entry: impl Fn(u32) -> Result<u8, Damaged>,
        starts: &[Start; N],
        trails: &mut [Trail; N],
    ) -> Result<[u8; N], Damaged> {
        let walker = Walker::of(self.slot.id);
        let user_moves = self.orientation.moves;
        let (lengths, longest) = distances(&entry, starts)?;
        let mut cursors = starts.map(|start| Cursor::new(start.index, start.blank, start.labels));
        for done in 0..longest {
            for (cursor, trail) in cursors.iter_mut().zip(&mut *trails) {
                let step = Entry(entry(cursor.index)?).step();
                // No walk is that long; the remainder only spares a bounds check.
                trail[done % Entry::DISTANCES] = user_moves[step as usize];
                *cursor = walker.after(*cursor, step);
            }
        }
        Ok(lengths)
    }
}

/// The distance of each start, and the greatest.
#[inline(always)]
fn distances<const N: usize>(
    entry: impl Fn(u32) -> Result<u8, Damaged>,
    starts: &[Start; N],
) -> Result<([u8; N], usize), Damaged> {
    let mut lengths = [0; N];
    for (length, start) in lengths.iter_mut().zip(starts) {
        *length = Entry(entry(start.index)?).distance(start.coding);
    }
    Ok((lengths, lengths.into_iter().fold(0, u8::max).into()))
}
