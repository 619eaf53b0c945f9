//! Following the stored moves of a full table, without ever ranking a board again.

use std::sync::OnceLock;

use super::TableId;
use super::rank::{factorial, passing};
use crate::puzzle::{Move, Size};

/// One byte of a full table: half the distance, then two bits for a best move of the blank.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Entry(pub(super) u8);

impl Entry {
    pub(super) const GOAL: Entry = Entry(0);
    pub(super) const UNREACHABLE: Entry = Entry(0xff);

    /// `colour` is the parity of the blank's steps from its goal cell, and so of the distance.
    #[inline(always)]
    pub(super) fn distance(self, colour: u8) -> u8 {
        (self.0 >> 2) * 2 + colour
    }

    #[inline(always)]
    pub(super) fn step(self) -> Move {
        Move::from_bits(self.0)
    }
}

/// Whether the solvable boards with this blank cell are odd permutations of the tiles.
pub(super) fn is_odd_when_solvable(id: TableId, blank: usize) -> bool {
    let rows = id.size.row_col(blank).0 + id.size.row_col(id.blank.into()).0;
    rows * (id.size.cols() - 1) % 2 == 1
}

/// The one of the ranks `2 * half` and `2 * half + 1` that is solvable with this blank cell.
pub(super) fn solvable_rank(id: TableId, blank: usize, half: usize) -> usize {
    let (inversions, _) = (3..=id.tiles() as u32)
        .fold((0, half as u32), |(sum, rest), radix| (sum + rest % radix, rest / radix));
    2 * half + usize::from((inversions % 2 == 1) != is_odd_when_solvable(id, blank))
}

/// A board as a full table sees it.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    /// The blank's cell times `(cells - 1)!`, plus the rank.
    pub(super) index: u32,
    pub(super) blank: u8,
    /// The tiles' labels in reading order, four bits each, without the blank.
    pub(super) order: u64,
}

/// What a move does from one blank cell. An illegal move does nothing.
#[derive(Clone, Copy, Default)]
struct Step {
    index: i32,
    /// Which bits of `order`, after `shift`, hold the tiles that rotate; none in a horizontal move.
    window: u16,
    /// Where this direction's part of `Walker::turns` starts.
    turns: u16,
    shift: u8,
    blank: u8,
}

/// What a vertical move does to the tiles in its window.
#[derive(Clone, Copy, Default)]
struct Turn {
    rank: i32,
    flips: u32,
}

/// The windows of up to three tiles.
const WINDOWS: usize = 1 << 12;

/// The effect of every move at one size.
pub(super) struct Walker {
    steps: [Step; 256 * 4],
    turns: Box<[Turn; 2 * WINDOWS]>,
}

impl Walker {
    pub(super) fn of(size: Size) -> &'static Walker {
        static WALKERS: [[OnceLock<Box<Walker>>; 4]; 7] =
            [const { [const { OnceLock::new() }; 4] }; 7];
        WALKERS[size.rows()][size.cols()].get_or_init(|| Box::new(Walker::new(size)))
    }

    fn new(size: Size) -> Walker {
        let (tiles, width) = (size.cells() - 1, size.cols());
        let window = (1u16 << (4 * width)) - 1;
        let mut steps = [Step::default(); 256 * 4];
        for (from, step) in (0..size.cells()).flat_map(|cell| Move::ALL.map(|step| (cell, step))) {
            let to = size.neighbour(from, step).unwrap_or(from);
            steps[from * 4 + step as usize] = Step {
                index: (to as i32 - from as i32) * factorial(tiles) as i32,
                window: if to.abs_diff(from) == width { window } else { 0 },
                turns: if to > from { WINDOWS as u16 } else { 0 },
                shift: 4 * from.min(to) as u8,
                blank: to as u8,
            };
        }
        let mut turns = Box::new([Turn::default(); 2 * WINDOWS]);
        // When the blank moves up, the window's first tile passes the rest; down undoes that.
        for choice in 1..tiles.pow(width as u32) {
            let label = |slot: usize| choice / tiles.pow(slot as u32) % tiles;
            let before: usize = (0..width).map(|slot| label(slot) << (4 * slot)).sum();
            let after = before >> 4 | label(0) << (4 * (width - 1));
            let rank: i32 = (1..width).map(|slot| passing(tiles, label(0), label(slot))).sum();
            let flips = (before ^ after) as u32;
            turns[before] = Turn { rank, flips };
            turns[WINDOWS + after] = Turn { rank: -rank, flips };
        }
        Walker { steps, turns }
    }

    /// The board after a move. There is no branch, so that several walks can overlap.
    #[inline(always)]
    pub(super) fn after(&self, cursor: Cursor, step: Move) -> Cursor {
        let step = &self.steps[usize::from(cursor.blank) * 4 + step as usize];
        let window = (cursor.order >> step.shift) as u16 & step.window | step.turns;
        let turn = self.turns[usize::from(window) % (2 * WINDOWS)];
        Cursor {
            index: cursor.index.wrapping_add_signed(step.index + turn.rank),
            blank: step.blank,
            order: cursor.order ^ u64::from(turn.flips) << step.shift,
        }
    }
}
