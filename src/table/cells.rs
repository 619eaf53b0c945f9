//! Sets of cells.

use crate::puzzle::{Move, Size};

/// A set of cells, one bit each.
pub(super) type Cells = u16;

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
    let (mut region, mut rim): (Cells, Cells) = (1 << cell, 1 << cell);
    while rim != 0 {
        let around = members(rim).flat_map(|cell| Move::ALL.map(|step| size.neighbour(cell, step)));
        rim = around.flatten().fold(0, |set, cell| set | 1 << cell) & free & !region;
        region |= rim;
    }
    region
}
