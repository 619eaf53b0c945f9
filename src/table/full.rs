//! Distances and paths from a full table.

use std::sync::Arc;

use super::file::{Damaged, Table};
use super::frame::Frame;
use super::rank::{factorial, weight};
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
    /// Indexed by the user's tile.
    tiles: [TileTerms; Board::INLINE],
    /// Indexed by the user's blank cell.
    blanks: [BlankTerms; Board::INLINE],
    /// 1 if the table keeps one entry for two ranks.
    halved: u32,
}

/// What one tile adds to a rank. The blank adds nothing.
#[derive(Clone, Copy, Default)]
struct TileTerms {
    /// The digit's weight, plus 2^32, so that the upper half of the sum counts the inversions.
    weight: u64,
    /// A 1 in the four-bit counter of every lower label.
    lower: u64,
    label: u8,
    /// Where the tile's own counter is.
    shift: u8,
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
        let (id, cells) = (TableId::full(&frame), frame.size.cells());
        let mut tiles = [TileTerms::default(); Board::INLINE];
        for (terms, &home) in tiles.iter_mut().zip(&frame.home).take(cells).skip(1) {
            let label = home - u8::from(home > id.blank);
            *terms = TileTerms {
                weight: weight(cells - 1, label.into()) as u64 + (1 << 32),
                lower: ((1 << (4 * label)) - 1) / 15,
                label,
                shift: 4 * label,
            };
        }
        let per_cell = factorial(cells - 1) as u32;
        let blanks = frame.inward.map(|cell| BlankTerms {
            first_index: u32::from(cell) * per_cell,
            cell,
            colour: id.size.steps(cell.into(), frame.blank) as u8 % 2,
            odd: is_odd_when_solvable(id, cell.into()),
        });
        let (slot, halved) = (base.slot(id), id.is_halved().into());
        FullTable { base: base.clone(), slot, frame, goal: goal.clone(), tiles, blanks, halved }
    }

    /// Ranks a board, and gives its colour too. `None` if it is unsolvable.
    #[inline(always)]
    fn locate(&self, board: &Board) -> Option<(Cursor, u8)> {
        // A constant length lets the compiler unroll the loop for the 8-puzzle.
        match self.frame.size.cells() {
            9 => self.locate_among(board, 9),
            cells => self.locate_among(board, cells),
        }
    }

    #[inline(always)]
    fn locate_among(&self, board: &Board, cells: usize) -> Option<(Cursor, u8)> {
        let tiles = board.padded();
        let (mut sum, mut higher_before, mut labels) = (0, 0u64, 0u64);
        for (place, &cell) in self.frame.outward[..cells].iter().enumerate() {
            let terms = &self.tiles[usize::from(tiles[usize::from(cell) % 16]) % 16];
            sum += (higher_before >> terms.shift & 15) * terms.weight;
            higher_before += terms.lower;
            labels |= u64::from(terms.label) << (4 * place);
        }
        let blank = self.blanks[board.blank() % 16];
        let before_blank = (1 << (4 * blank.cell)) - 1;
        let order = labels & before_blank | labels >> 4 & !before_blank;
        let cursor = Cursor { index: blank.first_index + sum as u32, blank: blank.cell, order };
        ((sum >> 32 & 1 == 1) == blank.odd).then_some((cursor, blank.colour))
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
        Ok(Some(self.user_path(&moves[0], length)))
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
                sink(position, self.user_path(&moves[lane], lengths[lane]));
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
        let walker = Walker::of(self.frame.size);
        let (mut cursors, mut lengths) = (starts.map(|(cursor, _)| cursor), [0; N]);
        for (length, (cursor, colour)) in lengths.iter_mut().zip(starts) {
            *length = Entry(entry(cursor.index)?).distance(colour);
        }
        for done in 0..usize::from(lengths.into_iter().fold(0, u8::max)) {
            for (cursor, moves) in cursors.iter_mut().zip(&mut *moves) {
                let step = Entry(entry(cursor.index)?).step();
                moves[done % LONGEST] = step;
                *cursor = walker.after(*cursor, step);
            }
        }
        Ok(lengths)
    }

    /// Reflects the table's moves back into the user's.
    #[inline(always)]
    fn user_path(&self, moves: &[Move; LONGEST], length: u8) -> Path {
        // Reflections keep opposite moves opposite, so each axis needs one exclusive or.
        let [vertical, horizontal] = [0, 2].map(|step| self.frame.moves[step] as u8 ^ step as u8);
        let reflect = |step: Move| {
            Move::from_bits(step as u8 ^ if step as u8 & 2 == 0 { vertical } else { horizontal })
        };
        if usize::from(length) <= Path::INLINE {
            let inline: [Move; Path::INLINE] = std::array::from_fn(|done| reflect(moves[done]));
            return Path::from_prefix(&inline, length.into());
        }
        moves[..length.into()].iter().map(|&step| reflect(step)).collect()
    }
}
