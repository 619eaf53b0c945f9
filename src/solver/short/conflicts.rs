//! How much a few tiles whose homes touch are in each other's way.
//!
//! The tiles move alone, with no blank, in a window one cell wider than their homes on every side. A
//! cell on its rim stands for all the cells beyond it, and has room for any number. So one small
//! table serves a shape wherever it lies, on a board of any size.

use std::collections::VecDeque;
use std::sync::LazyLock;

/// A row and a column, or a difference of two.
pub(super) type Offset = (i32, i32);

/// A cell of a window takes four bits, so the cells of a group's tiles are an index of 16 bits.
pub(super) const CELL_BITS: usize = 4;

pub(super) struct Footprint {
    /// In reading order, from the first.
    pub(super) homes: &'static [Offset],
    /// By the tiles' cells: half of what they need beyond Manhattan distance.
    pub(super) excess: Box<[u8; 1 << 16]>,
    window: Offset,
}

/// A block of 2x2, three in a row, and three in a column.
pub(super) static SHAPES: LazyLock<[Footprint; 3]> = LazyLock::new(|| {
    [&[(0, 0), (0, 1), (1, 0), (1, 1)][..], &[(0, 0), (0, 1), (0, 2)], &[(0, 0), (1, 0), (2, 0)]]
        .map(Footprint::new)
});

impl Footprint {
    fn new(homes: &'static [Offset]) -> Footprint {
        let last = homes[homes.len() - 1];
        let mut shape =
            Footprint { homes, excess: Box::new([0; 1 << 16]), window: (last.0 + 3, last.1 + 3) };
        let mut queue = VecDeque::from([(homes.to_vec(), 0)]);
        let mut is_seen = vec![false; 1 << 16];
        is_seen[shape.index(homes)] = true;
        while let Some((mut places, moves)) = queue.pop_front() {
            let manhattan: i32 =
                places.iter().zip(homes).map(|(a, b)| (a.0 - b.0).abs() + (a.1 - b.1).abs()).sum();
            shape.excess[shape.index(&places)] = ((moves - manhattan) / 2) as u8;
            for tile in 0..homes.len() {
                let from = places[tile];
                for to in [(-1, 0), (1, 0), (0, -1), (0, 1)]
                    .map(|step| (from.0 + step.0, from.1 + step.1))
                {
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
    pub(super) fn cell(&self, (row, col): Offset) -> usize {
        let (rows, cols) = self.window;
        ((row + 1).clamp(0, rows - 1) * cols + (col + 1).clamp(0, cols - 1)) as usize
    }

    fn index(&self, places: &[Offset]) -> usize {
        places.iter().enumerate().map(|(tile, &place)| self.cell(place) << (CELL_BITS * tile)).sum()
    }
}
