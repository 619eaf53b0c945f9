//! Ranking a user's board for a full table, with SSSE3 where the processor has it.

use super::orientation::Orientation;
use super::rank::weight;
use crate::puzzle::Board;

type Bytes = [u8; Board::INLINE];

/// The label of the blank, and of the padding after the last tile. It has no weight.
const NO_LABEL: u8 = 15;
/// As an index in a byte shuffle this gives 0, which is the blank.
const NO_CELL: u8 = 0x80;

/// Two fields, so that it is returned in registers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ranked {
    /// The rank, plus [`ODD`] for an odd permutation.
    pub(super) signed_rank: u32,
    /// The tiles' labels in the table's reading order, four bits each.
    pub(super) labels: u64,
}

pub(super) const ODD: u32 = 1 << 31;

#[derive(Clone)]
pub(super) struct Ranker {
    tiles: usize,
    /// For each of the user's blank cells, the other cells in the table's reading order.
    cells: [Bytes; Board::INLINE],
    /// Indexed by the user's tile.
    labels: Bytes,
    /// The three bytes of each label's weight.
    weights: [Bytes; 3],
}

impl Ranker {
    /// Every rank is multiplied by `scale`.
    pub(super) fn new(orientation: &Orientation, scale: usize) -> Ranker {
        let tiles = orientation.size.cells() - 1;
        let mut cells = [[NO_CELL; 16]; 16];
        let mut labels = [NO_LABEL; 16];
        let mut weights = [[0; 16]; 3];
        for (blank, &user_blank) in orientation.outward[..=tiles].iter().enumerate() {
            let others = &mut cells[usize::from(user_blank)];
            others[..blank].copy_from_slice(&orientation.outward[..blank]);
            others[blank..tiles].copy_from_slice(&orientation.outward[blank + 1..=tiles]);
        }
        for (own, &home) in labels.iter_mut().zip(&orientation.home).take(tiles + 1).skip(1) {
            let home = usize::from(home);
            let label = home - usize::from(home > orientation.blank);
            *own = label as u8;
            let bytes = (weight(tiles, label) * scale).to_le_bytes();
            for (plane, byte) in weights.iter_mut().zip(bytes) {
                plane[label] = byte;
            }
        }
        Ranker { tiles, cells, labels, weights }
    }

    /// What follows a board's tiles does not matter. Without `LABELS`, which only a walk needs, they
    /// may be left out.
    #[inline(always)]
    pub(super) fn rank<const LABELS: bool>(&self, tiles: &Bytes, blank: usize) -> Ranked {
        let cells = &self.cells[blank];
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("ssse3") {
            // SAFETY: the processor has SSSE3, as was just checked.
            return unsafe { self.rank_in_vectors::<LABELS>(tiles, cells) };
        }
        self.rank_plainly(tiles, cells)
    }

    #[cfg_attr(target_arch = "x86_64", cold)]
    fn rank_plainly(&self, tiles: &Bytes, cells: &Bytes) -> Ranked {
        const ONE_FOR_EACH_LABEL: u64 = 0x1111_1111_1111_1111;
        // Four bits for each label count the higher labels seen so far.
        let mut higher = 0u64;
        let mut rank = 0;
        let mut inversions = 0;
        let mut labels = 0;
        for (place, &cell) in cells[..self.tiles].iter().enumerate() {
            let label = shuffled(&self.labels, shuffled(tiles, cell));
            let digit = (higher >> (4 * label)) as u32 & 0xf;
            let [low, middle, high] = self.weights.each_ref().map(|plane| shuffled(plane, label));
            rank += digit * u32::from_le_bytes([low, middle, high, 0]);
            inversions += digit;
            let lower_labels = (1 << (4 * label)) - 1;
            higher += ONE_FOR_EACH_LABEL & lower_labels;
            labels |= u64::from(label) << (4 * place);
        }
        Ranked { signed_rank: rank + inversions % 2 * ODD, labels }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "ssse3")]
    fn rank_in_vectors<const LABELS: bool>(&self, tiles: &Bytes, cells: &Bytes) -> Ranked {
        use std::arch::x86_64::*;
        let load = |bytes: &Bytes| bytemuck::cast::<Bytes, __m128i>(*bytes);
        let labels =
            _mm_shuffle_epi8(load(&self.labels), _mm_shuffle_epi8(load(tiles), load(cells)));
        // Each lane is compared with the one so many places before it; a true comparison is -1.
        let mut digits = _mm_setzero_si128();
        macro_rules! count_higher {
            ($($places:literal)*) => {
                $(digits = _mm_sub_epi8(digits, _mm_cmpgt_epi8(_mm_slli_si128::<$places>(labels), labels));)*
            };
        }
        count_higher!(1 2 3 4 5 6 7);
        let products = |digits, byte: usize, scale| {
            let weights = _mm_shuffle_epi8(load(&self.weights[byte]), labels);
            _mm_madd_epi16(_mm_maddubs_epi16(weights, digits), _mm_set1_epi16(scale))
        };
        let mut sums = _mm_setzero_si128();
        if self.tiles > 8 {
            count_higher!(8 9 10);
            sums = _mm_slli_epi32::<16>(products(digits, 2, 1));
        }
        // The parity of the digits' sum rides in the top bit.
        let parities = _mm_slli_epi32::<31>(_mm_sad_epu8(digits, _mm_setzero_si128()));
        sums = _mm_add_epi32(
            _mm_add_epi32(sums, parities),
            _mm_add_epi32(products(digits, 0, 1), products(digits, 1, 256)),
        );
        sums = _mm_add_epi32(sums, _mm_srli_si128::<8>(sums));
        let sum = _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_srli_si128::<4>(sums))) as u32;
        // Two labels share a byte: the first times 1, plus the second times 16.
        let pairs = _mm_maddubs_epi16(labels, _mm_set1_epi16(i16::from_le_bytes([1, 16])));
        let without_padding = (1 << (4 * self.tiles)) - 1;
        let labels = _mm_cvtsi128_si64(_mm_packus_epi16(pairs, pairs)) as u64 & without_padding;
        Ranked { signed_rank: sum, labels: if LABELS { labels } else { 0 } }
    }
}

/// One lane of a byte shuffle, which reads only an index's low bits and so needs no bounds check.
#[inline(always)]
fn shuffled(bytes: &Bytes, index: u8) -> u8 {
    bytes[usize::from(index) % Board::INLINE]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Goal, Pool, Size, Solver};

    #[test]
    fn the_vector_code_and_the_plain_code_agree() {
        for (rows, cols) in [(2, 2), (2, 3), (4, 2), (3, 3), (2, 5), (3, 4), (6, 2)] {
            let goal = Goal::Snail.board(Size::new(rows, cols).unwrap()).unwrap();
            let ranker = Ranker::new(&Orientation::new(&goal), 1);
            let solver = Solver::in_memory(&goal);
            for pool in [Pool::Solvable, Pool::Unsolvable] {
                for board in solver
                    .sample(&pool, goal.size().solvable_boards().unwrap().min(2000) as usize, 0)
                    .unwrap()
                {
                    assert_eq!(
                        ranker.rank::<true>(board.padded(), board.blank()),
                        ranker.rank_plainly(board.padded(), &ranker.cells[board.blank()])
                    );
                }
            }
        }
    }
}
