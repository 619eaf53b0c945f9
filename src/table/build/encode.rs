//! From bit planes to entries.

use super::graph::Graph;
use super::shuffle::{BLOCK_WORDS, Block, Shuffles};
use crate::parallel;
use crate::table::entry::Entry;
use crate::table::rank::half_rank_parities;
use crate::table::walk::is_odd_when_solvable;

pub(super) fn write(graph: &Graph, planes: &[u64], entries: &mut [u8], threads: usize) {
    let id = graph.id;
    let encoder = Encoder { graph, planes };
    if id.is_halved() {
        let groups = entries.chunks_mut(id.bytes() / graph.groups()).enumerate();
        return parallel::for_each(threads, groups, |(group, out)| encoder.full(group, out));
    }
    let parities = half_rank_parities(id.tiles());
    if id.is_full() {
        for blank in 0..id.size.cells() {
            encoder.whole(blank, &parities, entries);
        }
        return;
    }
    encoder.pattern(&parities, entries);
}

struct Encoder<'a> {
    graph: &'a Graph,
    planes: &'a [u64],
}

impl Encoder<'_> {
    /// For a full table, whose groups have one region each.
    fn plane(&self, group: usize, plane: usize) -> &[u64] {
        let words = self.graph.shuffles.block_words;
        &self.planes[(group * self.graph.planes + plane) * words..][..words]
    }

    /// The entries of one group of a full table, by half rank.
    fn full(&self, group: usize, out: &mut [u8]) {
        if self.graph.id.metric.is_single() {
            let moves = self.best_moves(group);
            let plane = |bit: usize| {
                bit.checked_sub(2).map_or_else(|| &moves[bit][..], |plane| self.plane(group, plane))
            };
            self.spread(std::array::from_fn(plane), out);
        } else {
            self.spread(std::array::from_fn(|plane| self.plane(group, plane)), out);
        }
        let (goal_group, _) = self.graph.goal();
        if group == goal_group {
            out[0] = Entry::GOAL.0;
        }
    }

    /// The two planes of the stored moves, in the single-tile metric.
    ///
    /// A neighbour is one step nearer or one step farther, and the lowest bit of half its distance
    /// tells which. Of several moves that lead nearer, the first in `UDLR` order is stored.
    fn best_moves(&self, group: usize) -> [Block; 2] {
        let place = self.graph.place(group);
        let set = &self.graph.sets[place.set];
        let nearer_if_equal = if set.colour == 1 { u64::MAX } else { 0 };
        let mut moves: [Block; 2] = [[0; BLOCK_WORDS]; 2];
        for edge in set.regions[0].edges.iter().rev() {
            let (other, inner) = self.graph.follow(place, edge);
            let mut neighbours: Block = [0; BLOCK_WORDS];
            self.graph.shuffles.pull(inner, self.plane(other, 0), &mut neighbours);
            for (bit, moves) in moves.iter_mut().enumerate() {
                let value = if edge.step as u8 >> bit & 1 == 1 { u64::MAX } else { 0 };
                for ((word, own), other) in
                    moves.iter_mut().zip(self.plane(group, 0)).zip(neighbours)
                {
                    let nearer = own ^ other ^ nearer_if_equal;
                    *word = *word & !nearer | value & nearer;
                }
            }
        }
        moves
    }

    /// Writes one blank cell's entries into the whole of a table that keeps its unreachable ranks.
    fn whole(&self, blank: usize, parities: &[u8], out: &mut [u8]) {
        let mut reachable = vec![0; parities.len()];
        self.full(blank, &mut reachable);
        let odd = u8::from(is_odd_when_solvable(self.graph.id, blank));
        let id = self.graph.id;
        let unreachable = Entry::UNREACHABLE.0;
        let first = id.index(blank, 0);
        let per_rank = id.per_rank();
        for (half, (entry, &parity)) in reachable.into_iter().zip(parities).enumerate() {
            let last_bit = usize::from(parity ^ odd);
            out[first + (2 * half + last_bit) * per_rank] = entry;
            out[first + (2 * half + 1 - last_bit) * per_rank] = unreachable;
        }
    }

    /// The entries of a pattern table: the one plane, with its even and odd permutations merged into the
    /// order of their ranks.
    fn pattern(&self, parities: &[u8], out: &mut [u8]) {
        let Shuffles { block_words, word_bits, .. } = self.graph.shuffles;
        let bits =
            |parities: &[u8]| parities.iter().rev().fold(0, |bits, &p| bits << 1 | u64::from(p));
        let odd_first: Vec<u64> = parities.chunks(word_bits).map(bits).collect();
        let mut planes = self.planes;
        let mut outs = out.chunks_exact_mut(2 * word_bits / 8);
        for set in &self.graph.sets {
            let mut take =
                || planes.split_off(..set.regions.len() * block_words).unwrap_or_default();
            let words = take().iter().zip(take()).zip(odd_first.iter().cycle());
            for (((even, odd), odd_first), out) in words.zip(&mut outs) {
                let swapped = (even ^ odd) & odd_first;
                let merged = with_gaps(even ^ swapped) | with_gaps(odd ^ swapped) << 1;
                out.copy_from_slice(&merged.to_le_bytes()[..out.len()]);
            }
        }
    }

    /// Makes a byte for each half rank, whose bit `b` comes from `planes[b]`.
    fn spread(&self, planes: [&[u64]; 8], out: &mut [u8]) {
        let bits = self.graph.shuffles.word_bits;
        for (word, out) in out.chunks_mut(bits).enumerate() {
            let bytes = transpose(planes.map(|plane| plane[word])).map(u64::to_le_bytes);
            match out.first_chunk_mut::<60>() {
                Some(out) => out.copy_from_slice(&bytes.as_flattened()[..60]),
                None => out.copy_from_slice(&bytes.as_flattened()[..bits]),
            }
        }
    }
}

/// Moves each bit to twice its place.
#[inline(always)]
fn with_gaps(bits: u64) -> u128 {
    let half = |bits: u64| {
        let spread =
            |bits: u64, shift: u32| (bits | bits << shift) & (u64::MAX / ((1 << shift) + 1));
        u128::from([16, 8, 4, 2, 1].into_iter().fold(bits & 0xffff_ffff, spread))
    };
    half(bits) | half(bits >> 32) << 64
}

/// Turns 8 rows of 64 bits into 64 bytes, one for each column.
#[inline(always)]
fn transpose(mut rows: [u64; 8]) -> [u64; 8] {
    for stage in 0..6 {
        let shift = 1 << stage;
        let apart = 1 << (stage % 3);
        let mask = u64::MAX / ((1 << shift) + 1);
        for pair in 0..4 {
            let row = pair / apart * 2 * apart + pair % apart;
            let differ = (rows[row] >> shift ^ rows[row + apart]) & mask;
            rows[row] ^= differ << shift;
            rows[row + apart] ^= differ;
        }
    }
    rows
}
