//! Following the stored moves of a full table, without ever ranking a board again.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use super::entry::{Coding, Entry};
use super::id::TableId;
use super::rank::passing;
use crate::puzzle::Move;

/// Whether the solvable boards with this blank cell are odd permutations of the tiles.
pub(super) fn is_odd_when_solvable(id: TableId, blank: usize) -> bool {
    let rows = blank / id.size.cols() + usize::from(id.blank) / id.size.cols();
    rows * (id.size.cols() - 1) % 2 == 1
}

/// The one of the ranks `2 * half` and `2 * half + 1` that is solvable with this blank cell.
pub(super) fn solvable_rank(id: TableId, blank: usize, half: usize) -> usize {
    // The digits of a Lehmer rank add up to the permutation's inversions.
    let mut inversions = 0;
    let mut rest = half as u32;
    for radix in 3..=id.tiles() as u32 {
        inversions += rest % radix;
        rest /= radix;
    }
    2 * half + usize::from((inversions % 2 == 1) != is_odd_when_solvable(id, blank))
}

/// The moves of one walk, with room for any distance that an entry can hold.
pub(super) type Trail = [Move; Entry::DISTANCES];

/// A solvable board, ranked.
#[derive(Clone, Copy, Default)]
pub(super) struct Start {
    /// See [`TableId::index`].
    pub(super) index: u32,
    pub(super) blank: u8,
    pub(super) coding: Coding,
    /// The tiles' labels in reading order, four bits each.
    pub(super) labels: u64,
}

/// Where in a cursor's ring the first tile after the blank lies.
const GAP: u32 = 12;
/// The three tiles before the blank, or the three after it.
const WINDOWS: usize = 1 << GAP;

/// A board as a full table sees it.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    /// See [`TableId::index`].
    pub(super) index: u32,
    /// The tiles' labels in reading order, four bits each, rotated so that the blank's place is
    /// always at bit [`GAP`]. The tiles that a move can pass are then always in the same bits.
    ring: u64,
}

impl Cursor {
    /// `labels` starts with the first tile, and has none for the blank.
    #[inline(always)]
    pub(super) fn new(index: u32, blank: u8, labels: u64) -> Cursor {
        Cursor { index, ring: labels.rotate_left(GAP.wrapping_sub(4 * u32::from(blank))) }
    }
}

/// The change in the index, and above it the bits of the ring that flip.
type Effect = u64;

/// The effect of every move at one size.
pub(super) struct Walker {
    /// For Up and for Down, indexed by the window that the blank moves into.
    vertical: Box<[[Effect; WINDOWS]; 2]>,
    /// Indexed by the move; only Left and Right count.
    horizontal: [Effect; 4],
    /// How far each move rotates the ring.
    rotations: [u8; 4],
    /// By the blank's cell, then its move: its next cell, or the same one at a wall.
    pub(super) neighbours: Vec<[usize; 4]>,
}

impl Walker {
    #[inline]
    pub(super) fn of(id: TableId) -> &'static Walker {
        // A full table sees its board upright: at most 6 rows of 2, or 4 rows of 3.
        const ROWS: usize = 6;
        const COLS: usize = 3;
        static WALKERS: [[OnceLock<Walker>; COLS + 1]; ROWS + 1] =
            [const { [const { OnceLock::new() }; COLS + 1] }; ROWS + 1];
        WALKERS[id.size.rows()][id.size.cols()].get_or_init(|| Walker::new(id))
    }

    fn new(id: TableId) -> Walker {
        let tiles = id.tiles();
        let width = id.size.cols();
        let per_cell = id.per_cell();
        let per_rank = id.per_rank();
        let cells = [-(width as i32), width as i32, -1, 1];
        let effect = |step: usize, rank: i32, flips: usize| {
            let change = cells[step] * per_cell as i32 + rank * per_rank as i32;
            u64::from(change as u32) | (flips as u64) << 32
        };
        let mut vertical: Box<[[Effect; WINDOWS]; 2]> =
            vec![[0; WINDOWS]; 2].try_into().expect("there are two");
        for choice in 0..tiles.pow(3) {
            let labels = [choice % tiles, choice / tiles % tiles, choice / tiles / tiles];
            let pack = |labels: [usize; 3]| labels[0] | labels[1] << 4 | labels[2] << 8;
            // Up sends the first of the `width` tiles before the blank past the others. Down does
            // the reverse to the `width` tiles after it.
            let mut up = labels;
            let mut down = labels;
            up[3 - width..].rotate_left(1);
            down[..width].rotate_right(1);
            let passes = |row: &[usize]| {
                row[1..].iter().map(|&other| passing(tiles, row[0], other)).sum::<i32>()
            };
            let window = pack(labels);
            vertical[0][window] = effect(0, passes(&labels[3 - width..]), window ^ pack(up));
            vertical[1][window] = effect(1, -passes(&down[..width]), (window ^ pack(down)) << GAP);
        }
        Walker {
            vertical,
            horizontal: std::array::from_fn(|step| effect(step, 0, 0)),
            neighbours: (0..id.size.cells())
                .map(|cell| Move::ALL.map(|step| id.size.neighbour(cell, step).unwrap_or(cell)))
                .collect(),
            rotations: cells.map(|cells| (4 * cells) as u8),
        }
    }

    /// The board after a legal move. There is no branch, so that several walks can overlap.
    #[inline(always)]
    pub(super) fn after(&self, cursor: Cursor, step: Move) -> Cursor {
        // Both lookups can start before the move is known, so they overlap the wait for it.
        let up = self.vertical[0][cursor.ring as usize % WINDOWS];
        let down = self.vertical[1][(cursor.ring >> GAP) as usize % WINDOWS];
        let is_backward = step as u8 & 1 == 0;
        let is_vertical = step as u8 & 2 == 0;
        let vertical = select_unpredictable(is_backward, up, down);
        let effect = select_unpredictable(is_vertical, vertical, self.horizontal[step as usize]);
        let change = effect as u32;
        let flips = effect >> u32::BITS;
        let ring = (cursor.ring ^ flips).rotate_right(self.rotations[step as usize].into());
        Cursor { index: cursor.index.wrapping_add(change), ring }
    }
}
