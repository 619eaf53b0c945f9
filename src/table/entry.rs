//! What a full table stores for one board.

use crate::puzzle::Move;

/// How an entry holds its distance. In the single-tile metric, the blank's cell gives the distance's
/// parity, and the entry has the rest.
#[derive(Clone, Copy, Default)]
pub(super) struct Coding {
    shift: u8,
    parity: u8,
}

impl Coding {
    pub(super) const WHOLE: Coding = Coding { shift: 0, parity: 0 };

    pub(super) fn halved(parity: u8) -> Coding {
        Coding { shift: 1, parity }
    }
}

/// One byte of a full table: six bits for the distance, then two for the direction of a best move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Entry(pub(super) u8);

impl Entry {
    /// Six bits and a parity tell this many distances apart.
    pub(super) const DISTANCES: usize = 128;
    /// Its move is one that every table's goal allows, so that a walk may go on past the goal.
    pub(super) const GOAL: Entry = Entry(Move::Down as u8);
    pub(super) const UNREACHABLE: Entry = Entry(0xff);

    #[inline(always)]
    pub(super) fn distance(self, coding: Coding) -> u8 {
        ((self.0 >> 2) << (coding.shift & 1)) + coding.parity
    }

    /// For two entries with the same coding.
    #[inline(always)]
    pub(super) fn is_nearer_than(self, other: Entry) -> bool {
        self.0 < other.0 & !3
    }

    #[inline(always)]
    pub(super) fn step(self) -> Move {
        Move::from_bits(self.0)
    }
}
