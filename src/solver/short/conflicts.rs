//! How much a few tiles whose homes touch are in each other's way.
//!
//! The tiles move alone, with no blank, in a window one cell wider than their homes on every side. A
//! cell on its rim stands for all the cells beyond it, and has room for any number. So one small
//! table serves a shape wherever it lies, on a board of any size.

use std::collections::VecDeque;
use std::sync::LazyLock;

/// A row and a column, or a difference of two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Offset {
    pub(super) row: i32,
    pub(super) col: i32,
}

pub(super) const fn at(row: i32, col: i32) -> Offset {
    Offset { row, col }
}

impl Offset {
    pub(super) fn plus(self, other: Offset) -> Offset {
        at(self.row + other.row, self.col + other.col)
    }

    pub(super) fn minus(self, other: Offset) -> Offset {
        at(self.row - other.row, self.col - other.col)
    }

    /// The rows and the columns, added up.
    pub(super) fn steps(self) -> i32 {
        self.row.abs() + self.col.abs()
    }
}

/// A cell of a window takes four bits, so the cells of a group's tiles are an index of 16 bits.
pub(super) const CELL_BITS: usize = 4;

pub(super) struct Footprint {
    /// In reading order, from the first.
    pub(super) homes: &'static [Offset],
    /// By the tiles' cells: half of what they need beyond Manhattan distance.
    pub(super) excess: Box<[u8; 1 << 16]>,
    window: Offset,
}

const BLOCK: &[Offset] = &[at(0, 0), at(0, 1), at(1, 0), at(1, 1)];
const ROW: &[Offset] = &[at(0, 0), at(0, 1), at(0, 2)];
const COLUMN: &[Offset] = &[at(0, 0), at(1, 0), at(2, 0)];

pub(super) static SHAPES: LazyLock<[Footprint; 3]> =
    LazyLock::new(|| [BLOCK, ROW, COLUMN].map(Footprint::new));

impl Footprint {
    fn new(homes: &'static [Offset]) -> Footprint {
        let last = homes[homes.len() - 1];
        let mut shape =
            Footprint { homes, excess: Box::new([0; 1 << 16]), window: last.plus(at(3, 3)) };
        let mut queue = VecDeque::from([(homes.to_vec(), 0)]);
        let mut is_seen = vec![false; 1 << 16];
        is_seen[shape.index(homes)] = true;
        while let Some((mut places, moves)) = queue.pop_front() {
            let manhattan: i32 =
                places.iter().zip(homes).map(|(place, &home)| place.minus(home).steps()).sum();
            shape.excess[shape.index(&places)] = ((moves - manhattan) / 2) as u8;
            for tile in 0..homes.len() {
                let from = places[tile];
                for step in [at(-1, 0), at(1, 0), at(0, -1), at(0, 1)] {
                    let to = from.plus(step);
                    if homes.contains(&to) && places.contains(&to) {
                        continue;
                    }
                    // A step out of the window has the index of no step, so it has been seen.
                    places[tile] = to;
                    if !std::mem::replace(&mut is_seen[shape.index(&places)], true) {
                        queue.push_back((places.clone(), moves + 1));
                    }
                    places[tile] = from;
                }
            }
        }
        shape
    }

    /// The window's cell for a place, given from the first home.
    pub(super) fn cell(&self, Offset { row, col }: Offset) -> usize {
        let Offset { row: rows, col: cols } = self.window;
        ((row + 1).clamp(0, rows - 1) * cols + (col + 1).clamp(0, cols - 1)) as usize
    }

    fn index(&self, places: &[Offset]) -> usize {
        places.iter().enumerate().map(|(tile, &place)| self.cell(place) << (CELL_BITS * tile)).sum()
    }
}
