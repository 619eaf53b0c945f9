//! Distances and paths from a full table.

use std::sync::Arc;

use super::file::{Damaged, Table};
use super::frame::Frame;
use super::ranker::Ranker;
use super::tablebase::Slot;
use super::walk::{Cursor, Entry, Walker, is_odd_when_solvable};
use super::{OutOfMemory, TableId, Tablebase};
use crate::puzzle::{Board, Move, Path};

/// Room for any distance that an entry can hold.
const LONGEST: usize = 128;
/// The walks that a batch runs side by side, so that each waits for memory while the others work.
const LANES: usize = 8;

/// A full table, as seen from one goal. Every board passed to it must have the goal's size.
#[derive(Clone)]
pub(crate) struct FullTable {
    pub(super) base: Tablebase,
    pub(super) slot: Arc<Slot>,
    pub(super) frame: Frame,
    pub(super) goal: Board,
    ranker: Ranker,
    /// Indexed by the user's blank cell.
    blanks: [BlankTerms; Board::INLINE],
    /// 1 if the table keeps one entry for two ranks.
    halved: u32,
}

#[derive(Clone, Copy, Default)]
struct BlankTerms {
    first_index: u32,
    cell: u8,
    colour: u8,
    odd: bool,
}

impl FullTable {
    pub(crate) fn new(base: &Tablebase, goal: &Board) -> FullTable {
        let frame = Frame::new(goal);
        let id = TableId::full(&frame);
        let blanks = frame.inward.map(|cell| BlankTerms {
            first_index: id.index(cell.into(), 0) as u32,
            cell,
            colour: id.size.steps(cell.into(), frame.blank) as u8 % 2,
            odd: is_odd_when_solvable(id, cell.into()),
        });
        let (slot, halved) = (base.slot(id), id.is_halved().into());
        FullTable {
            base: base.clone(),
            slot,
            ranker: Ranker::new(&frame, id.strides().1),
            frame,
            goal: goal.clone(),
            blanks,
            halved,
        }
    }

    /// Ranks a board, and gives its colour too. `None` if it is unsolvable.
    #[inline(always)]
    fn locate(&self, board: &Board) -> Option<(Cursor, u8)> {
        let (ranked, blank) = (self.ranker.rank(board), self.blanks[board.blank() % 16]);
        let cursor = Cursor::new(blank.first_index + ranked.rank, blank.cell, ranked.labels);
        (ranked.is_odd == blank.odd).then_some((cursor, blank.colour))
    }

    /// `None` if the board is unsolvable, which is known without loading the table.
    #[inline]
    pub(crate) fn distance(&self, board: &Board) -> Result<Option<u32>, OutOfMemory> {
        let Some((cursor, colour)) = self.locate(board) else { return Ok(None) };
        let index = (cursor.index >> self.halved) as usize;
        let entry = self.base.read([&self.slot], |[table]| table.entry(index))?;
        Ok(Some(Entry(entry).distance(colour).into()))
    }

    /// The path of stored moves; `None` if the board is unsolvable.
    #[inline]
    pub(crate) fn path(&self, board: &Board) -> Result<Option<Path>, OutOfMemory> {
        let Some(start) = self.locate(board) else { return Ok(None) };
        let mut moves = [[Move::Up; LONGEST]];
        let [length] =
            self.base.read([&self.slot], |[table]| self.walk(table, [start], &mut moves))?;
        Ok(Some(Path::from_prefix(&moves[0], length.into())))
    }

    /// Gives `sink` the path of each solvable board, with the board's position in `boards`.
    pub(crate) fn paths<'a>(
        &self,
        boards: impl Iterator<Item = (usize, &'a Board)>,
        mut sink: impl FnMut(usize, Path),
    ) -> Result<(), OutOfMemory> {
        let mut moves = [[Move::Up; LONGEST]; LANES];
        let (mut starts, mut positions, mut filled) = ([Default::default(); LANES], [0; LANES], 0);
        let mut flush = |starts: [(Cursor, u8); LANES], positions: &[usize]| {
            let lengths =
                self.base.read([&self.slot], |[table]| self.walk(table, starts, &mut moves))?;
            for (lane, &position) in positions.iter().enumerate() {
                sink(position, Path::from_prefix(&moves[lane], lengths[lane].into()));
            }
            Ok(())
        };
        for (position, board) in boards {
            let Some(start) = self.locate(board) else { continue };
            (starts[filled], positions[filled]) = (start, position);
            filled = (filled + 1) % LANES;
            if filled == 0 {
                flush(starts, &positions)?;
            }
        }
        if filled > 0 {
            let spare = starts[0];
            starts[filled..].fill(spare);
            flush(starts, &positions[..filled])?;
        }
        Ok(())
    }

    #[inline(always)]
    fn walk<const N: usize>(
        &self,
        table: &Table,
        starts: [(Cursor, u8); N],
        moves: &mut [[Move; LONGEST]; N],
    ) -> Result<[u8; N], Damaged> {
        match table.checked_entries() {
            Some(entries) if self.halved == 0 => {
                self.walk_with(|index| Ok(entries[index as usize]), starts, moves)
            }
            _ => {
                self.walk_with(|index| table.entry((index >> self.halved) as usize), starts, moves)
            }
        }
    }

    /// Records the stored moves from each start, and returns the distances, which bound the walks.
    /// A walk that arrives early lingers at the goal until the longest one ends.
    #[inline(always)]
    fn walk_with<const N: usize>(
        &self,
        entry: impl Fn(u32) -> Result<u8, Damaged>,
        starts: [(Cursor, u8); N],
        moves: &mut [[Move; LONGEST]; N],
    ) -> Result<[u8; N], Damaged> {
        let (walker, user_moves) = (Walker::of(self.slot.id), self.frame.moves);
        let (mut cursors, mut lengths) = (starts.map(|(cursor, _)| cursor), [0; N]);
        for (length, (cursor, colour)) in lengths.iter_mut().zip(starts) {
            *length = Entry(entry(cursor.index)?).distance(colour);
        }
        for done in 0..usize::from(lengths.into_iter().fold(0, u8::max)) {
            for (cursor, moves) in cursors.iter_mut().zip(&mut *moves) {
                let step = Entry(entry(cursor.index)?).step();
                moves[done % LONGEST] = user_moves[step as usize];
                *cursor = walker.after(*cursor, step);
            }
        }
        Ok(lengths)
    }
}
