//! From bit planes to entries.

use super::graph::Graph;
use super::shuffle::BLOCK_WORDS;
use crate::parallel;
use crate::table::cells::members;
use crate::table::rank::{half_rank_parities, manhattan_by_rank};
use crate::table::walk::{Entry, is_odd_when_solvable};

type Block = [u64; BLOCK_WORDS];

pub(super) fn write(graph: &Graph, planes: &[u64], entries: &mut [u8], threads: usize) {
    let id = graph.id;
    let encoder = Encoder { graph, planes };
    if id.is_halved() {
        let groups = entries.chunks_mut(id.bytes() / graph.groups()).enumerate();
        return parallel::for_each(threads, groups, |(group, out)| encoder.full(group, out));
    }
    let parities = half_rank_parities(id.tiles());
    if id.is_full() {
        return (0..id.size.cells()).for_each(|blank| encoder.whole(blank, &parities, entries));
    }
    let sets = entries.chunks_mut(id.bytes_per_set()).enumerate();
    parallel::for_each(threads, sets, |(set, out)| encoder.pattern(set, &parities, out));
}

struct Encoder<'a> {
    graph: &'a Graph,
    planes: &'a [u64],
}

impl Encoder<'_> {
    fn plane(&self, group: usize, plane: usize) -> &[u64] {
        let words = self.graph.shuffles.block_words;
        &self.planes[group * self.graph.plane_words() + plane * words..][..words]
    }

    /// The entries of one group of a full table, by half rank.
    ///
    /// A neighbour is one step nearer or one step farther, and the lowest bit of half its distance
    /// tells which. Of several moves that lead nearer, the first in `UDLR` order is stored.
    fn full(&self, group: usize, out: &mut [u8]) {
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
        let planes = std::array::from_fn(|bit| match bit.checked_sub(2) {
            Some(plane) => self.plane(group, plane),
            None => &moves[bit],
        });
        self.spread(planes, out);
        if group == self.graph.goal().0 {
            out[0] = Entry::GOAL.0;
        }
    }

    /// Writes one blank cell's entries into the whole of a table that keeps its unreachable ranks.
    fn whole(&self, blank: usize, parities: &[u8], out: &mut [u8]) {
        let mut reachable = vec![0; parities.len()];
        self.full(blank, &mut reachable);
        let odd = u8::from(is_odd_when_solvable(self.graph.id, blank));
        let (id, unreachable) = (self.graph.id, Entry::UNREACHABLE.0);
        let (first, per_rank) = (id.index(blank, 0), id.strides().1);
        for (half, (entry, &parity)) in reachable.into_iter().zip(parities).enumerate() {
            let last_bit = usize::from(parity ^ odd);
            out[first + (2 * half + last_bit) * per_rank] = entry;
            out[first + (2 * half + 1 - last_bit) * per_rank] = unreachable;
        }
    }

    /// The entries for one set of a pattern table: half the excess over Manhattan distance, two to
    /// a byte. An excess too large for four bits would wrap to a smaller one, which is still a
    /// lower bound.
    fn pattern(&self, set: usize, parities: &[u8], out: &mut [u8]) {
        let id = self.graph.id;
        let [even, odd] = [2 * set, 2 * set + 1].map(|group| {
            let mut halves = vec![0; out.len()];
            let plane = |bit| {
                if bit < self.graph.planes { self.plane(group, bit) } else { &[0; BLOCK_WORDS] }
            };
            self.spread(std::array::from_fn(plane), &mut halves);
            halves
        });
        let mut steps = [[0; 8]; 8];
        for (steps, home) in steps.iter_mut().zip(members(id.pattern)) {
            for (steps, cell) in steps.iter_mut().zip(members(self.graph.sets[set].cells)) {
                *steps = id.size.steps(cell, home) as u8;
            }
        }
        let manhattan = manhattan_by_rank(id.tiles(), &steps);
        let inputs = even.iter().zip(&odd).zip(parities).zip(manhattan.as_chunks().0);
        for (out, (((&even, &odd), &parity), &[low, high])) in out.iter_mut().zip(inputs) {
            let (first, second) = if parity == 0 { (even, odd) } else { (odd, even) };
            *out = first.wrapping_sub(low / 2) & 15 | second.wrapping_sub(high / 2) << 4;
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

/// Turns 8 rows of 64 bits into 64 bytes, one for each column.
#[inline(always)]
fn transpose(mut rows: [u64; 8]) -> [u64; 8] {
    for stage in 0..6 {
        let (shift, apart) = (1 << stage, 1 << (stage % 3));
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
