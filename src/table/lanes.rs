//! Many 8-puzzle walks at once, in the lanes of AVX2 vectors.
//!
//! The eight labels of a board fill one 32-bit lane, and a table of eight weights fills one vector,
//! so a step needs no memory but the entries themselves.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::rank::weight;
use super::walk::{Start, Trail};
use crate::puzzle::Move;

const WIDTH: usize = 8;
const TILES: usize = 8;
/// What one step of the rank adds to the index. One step of the blank's cell adds 1.
const PER_RANK: usize = 9;
/// More than any 8-puzzle needs.
const ROOM: usize = 32;

/// Eight boards.
#[derive(Clone, Copy)]
struct Cursors {
    indices: __m256i,
    /// Four times the blank's cell, which is where in `labels` the tile after the blank lies.
    gaps: __m256i,
    labels: __m256i,
}

/// Writes `steps` stored moves from each start, renamed by `user_moves`.
#[target_feature(enable = "avx2")]
pub(super) fn walk<const N: usize>(
    entries: &[u8],
    starts: &[Start; N],
    steps: usize,
    user_moves: [Move; 4],
    trails: &mut [Trail; N],
) {
    // Several vectors take turns, so that each waits for its entries while the others work.
    let groups = starts.as_chunks::<WIDTH>().0.iter().map(|starts| Cursors {
        indices: cast(starts.map(|start| start.index)),
        gaps: cast(starts.map(|start| 4 * u32::from(start.blank))),
        labels: cast(starts.map(|start| start.labels as u32)),
    });
    let mut groups: smallvec::SmallVec<[Cursors; 4]> = groups.collect();
    let mut seen = [[0u8; ROOM]; N];
    for done in 0..steps {
        for (cursors, seen) in groups.iter_mut().zip(seen.as_chunks_mut::<WIDTH>().0) {
            let indices: [u32; WIDTH] = cast(cursors.indices);
            let found: [u32; WIDTH] = std::array::from_fn(|lane| {
                let entry = entries[indices[lane] as usize];
                seen[lane][done % ROOM] = entry;
                entry.into()
            });
            *cursors = after(*cursors, cast(found));
        }
    }
    let names = cast(std::array::from_fn::<u8, ROOM, _>(|entry| user_moves[entry % 4] as u8));
    for (trail, seen) in trails.iter_mut().zip(seen) {
        let moves = _mm256_shuffle_epi8(names, _mm256_and_si256(cast(seen), _mm256_set1_epi8(3)));
        trail[..ROOM].copy_from_slice(&cast::<_, [u8; ROOM]>(moves).map(Move::from_bits));
    }
}

/// The boards after the moves in the low bits of `entries`.
#[target_feature(enable = "avx2")]
#[inline]
fn after(Cursors { indices, gaps, labels }: Cursors, entries: __m256i) -> Cursors {
    // A permutation reads only the low three bits of each lane, so nothing needs a mask.
    let by_move = |values: [i32; 4]| _mm256_permutevar8x32_epi32(cast([values; 2]), entries);
    let cells = by_move([-3, 3, -1, 1]);
    let next_gaps = _mm256_add_epi32(gaps, _mm256_slli_epi32::<2>(cells));

    // A vertical move rotates the three tiles between the blank's two places.
    let shift = _mm256_min_epi32(gaps, next_gaps);
    let three = _mm256_set1_epi32(0xfff);
    let window = _mm256_and_si256(_mm256_srlv_epi32(labels, shift), three);
    let twice = _mm256_or_si256(window, _mm256_slli_epi32::<12>(window));
    let rotated = _mm256_and_si256(_mm256_srlv_epi32(twice, by_move([4, 8, 0, 0])), three);
    let flips = _mm256_sllv_epi32(_mm256_xor_si256(window, rotated), shift);

    // Weights fall as labels rise, so [`super::rank::passing`] is the greater weight with the sign
    // of the difference. The last label's weight never counts, and 0 keeps it in that order.
    let weights = const {
        let mut weights = [0; TILES];
        let mut label = 0;
        while label < TILES - 1 {
            weights[label] = (weight(TILES, label) * PER_RANK) as u32;
            label += 1;
        }
        weights
    };
    let weight_of = |labels| _mm256_permutevar8x32_epi32(cast(weights), labels);
    let passing = |a, b| _mm256_sign_epi32(_mm256_max_epi32(a, b), _mm256_sub_epi32(a, b));
    let [first, second, third] =
        [window, _mm256_srli_epi32::<4>(window), _mm256_srli_epi32::<8>(window)].map(weight_of);
    // Either way the outer tiles change order, and the middle one with one of them.
    let is_down = by_move([0, -1, 0, 0]);
    let middle = _mm256_blendv_epi8(passing(first, second), passing(second, third), is_down);
    let ranks = _mm256_add_epi32(passing(first, third), middle);
    let change = _mm256_add_epi32(cells, _mm256_and_si256(ranks, by_move([-1, -1, 0, 0])));
    Cursors {
        indices: _mm256_add_epi32(indices, change),
        gaps: next_gaps,
        labels: _mm256_xor_si256(labels, flips),
    }
}
