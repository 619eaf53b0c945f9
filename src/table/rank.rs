//! Lehmer ranks.
//!
//! A table follows `k` tiles, labelled `0..k` in the goal's reading order. On any board they fill
//! `k` slots: their cells, in reading order. Tile `t`'s Lehmer digit is its slot's number among the
//! slots that lower tiles have not taken, which is the number of higher tiles that stand before
//! it. The rank is the sum of `digit(t) * (k - 1 - t)!`, and the goal's is 0.
//!
//! Ranking each tile's slot, and not each slot's tile, makes moves cheap. A horizontal move leaves
//! every slot alone. A vertical move carries one tile past a few others, and each pass changes a
//! single digit by one, whatever the rest of the board holds: see [`passing`].
//!
//! The digits add up to the number of inversions. Ranks `2h` and `2h + 1` differ only by a swap of
//! the last two tiles, so one is an even permutation and the other odd; `h` is their half rank.

use super::cells::{Cells, place_in};

pub(super) const fn factorial(n: usize) -> usize {
    if n < 2 { 1 } else { n * factorial(n - 1) }
}

/// What one unit of a tile's digit adds to the rank.
pub(super) const fn weight(tiles: usize, tile: usize) -> usize {
    factorial(tiles - 1 - tile)
}

/// The change in rank when `tile` moves from just before `other` to just after it.
pub(super) fn passing(tiles: usize, tile: usize, other: usize) -> i32 {
    if tile < other { weight(tiles, tile) as i32 } else { -(weight(tiles, other) as i32) }
}

/// The slots of the first `placed` tiles, from the rank of their digits alone.
pub(super) fn unrank(tiles: usize, placed: usize, mut rank: usize) -> [u8; 16] {
    let mut slots = [0; 16];
    for tile in (0..placed).rev() {
        let radix = (tiles - tile) as u32;
        slots[tile] = (rank as u32 % radix) as u8;
        rank = (rank as u32 / radix) as usize;
    }
    // The free slots, four bits each, close ranks as each is taken.
    let mut free: u64 = 0xfedc_ba98_7654_3210;
    for slot in &mut slots[..placed] {
        let shift = 4 * u32::from(*slot);
        let below = (1 << shift) - 1;
        *slot = (free >> shift) as u8 & 0xf;
        let kept = free & below;
        let closed_up = (free >> 4) & !below;
        free = kept | closed_up;
    }
    slots
}

/// The rank of the digits of the first tiles, from their slots; and the slots that stay free.
pub(super) fn rank(tiles: usize, slots: impl IntoIterator<Item = usize>) -> (usize, Cells) {
    let mut rank = 0;
    let mut free: Cells = (1 << tiles) - 1;
    for (tile, slot) in slots.into_iter().enumerate() {
        rank = rank * (tiles - tile) + place_in(free, slot);
        free &= !(1 << slot);
    }
    (rank, free)
}

/// For each half rank `h`, 1 if rank `2h` is an odd permutation.
pub(super) fn half_rank_parities(tiles: usize) -> Vec<u8> {
    let mut parities = vec![0];
    // Each round puts one more digit in front. An odd digit flips the parity of all that follows.
    for radix in 3..=tiles {
        let tail = std::mem::replace(&mut parities, Vec::with_capacity(factorial(radix) / 2));
        for digit in 0..radix as u8 {
            parities.extend(tail.iter().map(|parity| parity ^ (digit & 1)));
        }
    }
    parities
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_permutations_in_lexicographic_order() {
        let all: Vec<_> = (0..720).map(|index| unrank(6, 6, index)).collect();
        assert!(all.is_sorted_by(|a, b| a < b));
        for (index, slots) in all.iter().enumerate() {
            assert_eq!(rank(6, slots[..6].iter().map(|&slot| slot.into())), (index, 0));
        }
    }
}
