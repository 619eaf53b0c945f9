//! Numbers for the regions of the blank.
//!
//! A table's tiles occupy a set of cells, and cut the other cells into regions. The blank moves inside
//! its region for free. The regions are numbered by their set, and then by their lowest cell.

use std::sync::Mutex;

use super::cells::{Cells, SetNumbers, members, region};
use crate::parallel::lock;
use crate::puzzle::Size;

/// The regions of one set: four bits for each cell, which tell its region, and above those the number
/// of the first region.
#[derive(Clone, Copy)]
pub(super) struct SetRegions(u128);

impl SetRegions {
    const FIRST: usize = 4 * 25;

    pub(super) fn first(self) -> u32 {
        (self.0 >> SetRegions::FIRST) as u32
    }

    /// The place of a free cell's region among those of the set.
    #[inline(always)]
    pub(super) fn place_of(self, cell: usize) -> u32 {
        (self.0 >> (4 * cell % 128)) as u32 & 0xf
    }

    #[inline(always)]
    pub(super) fn number_of(self, cell: usize) -> u32 {
        self.first() + self.place_of(cell)
    }
}

/// The regions of every set of some number of cells.
pub(super) struct Regions {
    pub(super) numbers: SetNumbers,
    /// By the set's number.
    pub(super) sets: Vec<SetRegions>,
    pub(super) count: usize,
}

impl Regions {
    /// They are listed once, in some milliseconds, and kept.
    pub(super) fn of(size: Size, tiles: usize) -> &'static Regions {
        static LISTED: Mutex<Vec<(Size, usize, &Regions)>> = Mutex::new(Vec::new());
        let mut listed = lock(&LISTED);
        for &(known_size, known_tiles, regions) in listed.iter() {
            if known_size == size && known_tiles == tiles {
                return regions;
            }
        }
        let regions = Box::leak(Box::new(Regions::new(size, tiles)));
        listed.push((size, tiles, regions));
        regions
    }

    fn new(size: Size, tiles: usize) -> Regions {
        let mut count = 0;
        let number = |occupied| {
            let mut set = (count as u128) << SetRegions::FIRST;
            for (place, region) in (0..).zip(regions(size, occupied)) {
                if place > 0 {
                    for cell in members(region) {
                        set |= place << (4 * cell);
                    }
                }
                count += 1;
            }
            SetRegions(set)
        };
        let sets = sets(size, tiles).map(number).collect();
        Regions { numbers: SetNumbers::new(size.cells(), tiles), sets, count }
    }

    pub(super) fn around(&self, occupied: Cells) -> SetRegions {
        self.sets[self.numbers.of(occupied) as usize]
    }
}

/// Every set of `count` cells, in the order of [`SetNumbers`].
pub(super) fn sets(size: Size, count: usize) -> impl Iterator<Item = Cells> {
    let all: Cells = (1 << size.cells()) - 1;
    // The next number with as many bits (Gosper).
    let next = |&free: &Cells| {
        let carried = free + (free & free.wrapping_neg());
        Some(carried | (free ^ carried) >> 2 >> free.trailing_zeros()).filter(|&next| next <= all)
    };
    let free: Vec<_> = std::iter::successors(Some(all >> count), next).collect();
    free.into_iter().map(move |free| all ^ free)
}

/// The regions around a set, in order.
pub(super) fn regions(size: Size, occupied: Cells) -> impl Iterator<Item = Cells> {
    let mut free = ((1 << size.cells()) - 1) & !occupied;
    std::iter::from_fn(move || {
        let found = region(size, free, members(free).next()?);
        free &= !found;
        Some(found)
    })
}
