//! Sets of cells.

use crate::puzzle::Size;

/// A set of cells, one bit each.
pub(super) type Cells = u32;

/// The cells of a set, lowest first.
pub(super) fn members(mut set: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

/// How many cells of a set come before `cell`.
pub(super) fn place_in(set: Cells, cell: usize) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}

/// The cells of `free` that the blank can reach from `cell` without leaving `free`.
pub(super) fn region(size: Size, free: Cells, cell: usize) -> Cells {
    let cols = size.cols();
    let all = (1 << size.cells()) - 1;
    let first_column: Cells = all / ((1 << cols) - 1);
    let mut region: Cells = 1 << cell;
    loop {
        let right = (region << 1) & !first_column;
        let left = (region & !first_column) >> 1;
        let around = right | left | (region << cols) | (region >> cols);
        let grown = region | (around & free & all);
        if grown == region {
            return region;
        }
        region = grown;
    }
}

/// Numbers the sets of `count` cells in descending order of their masks.
///
/// In ascending order, a set's number is the sum of `C(cell, place + 1)` over its cells. The sums
/// for the low and the high half of the mask are looked up.
pub(super) struct SetNumbers {
    low_bits: usize,
    low: Vec<u32>,
    high: Vec<u32>,
}

impl SetNumbers {
    pub(super) fn new(cells: usize, count: usize) -> SetNumbers {
        let low_bits = cells.div_ceil(2);
        let sum = |set: Cells, before: usize| -> u32 {
            let terms = members(set).zip(before + 1..).map(|(cell, place)| choose(cell, place));
            terms.sum()
        };
        let last = choose(cells, count) - 1;
        let high =
            |half: Cells| sum(half << low_bits, count.saturating_sub(half.count_ones() as usize));
        SetNumbers {
            low_bits,
            low: (0..1 << low_bits).map(|half| last.wrapping_sub(sum(half, 0))).collect(),
            high: (0..1 << (cells - low_bits)).map(high).collect(),
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, set: Cells) -> u32 {
        let low_half = set as usize & (self.low.len() - 1);
        self.low[low_half].wrapping_sub(self.high[set as usize >> self.low_bits])
    }
}

fn choose(from: usize, count: usize) -> u32 {
    const ROWS: usize = Cells::BITS as usize;
    const PASCAL: [[u32; ROWS]; ROWS] = {
        let mut rows = [[0; ROWS]; ROWS];
        let mut cell = 0;
        while cell < ROWS * ROWS {
            rows[cell / ROWS][cell % ROWS] = match (cell / ROWS, cell % ROWS) {
                (_, 0) => 1,
                (0, _) => 0,
                (from, count) => rows[from - 1][count - 1] + rows[from - 1][count],
            };
            cell += 1;
        }
        rows
    };
    PASCAL[from][count]
}
