//! One level of the search in the multi-tile metric.
//!
//! A move is some steps of the blank in one direction. So the ranks that are a move from the last level
//! come from a chain of the shuffles for single steps. The planes hold a direction and the whole distance.

use super::bfs::{Group, Level};
use super::graph::{Edge, Place};
use super::shuffle::{BLOCK_WORDS, Block};

impl Level<'_> {
    /// Moves one group on by a level, and returns how many boards it reached for the first time.
    #[inline(always)]
    pub(super) fn advance_multi(&self, group: &mut Group<'_>, scratch: &mut Block) -> u64 {
        let words = self.graph.shuffles.block_words;
        let new = &mut scratch[..words];
        let mut reached = 0;
        group.frontier.fill(0);
        for edge in &self.graph.sets[group.place.set].regions[0].edges {
            if !self.gather_line(group.place, edge, new) {
                continue;
            }
            for ((new, seen), frontier) in
                new.iter_mut().zip(&mut *group.seen).zip(&mut *group.frontier)
            {
                *new &= !*seen;
                *seen |= *new;
                *frontier |= *new;
                reached += u64::from(new.count_ones());
            }
            let entry = self.depth << 2 | edge.step as usize;
            let planes = group.planes.chunks_exact_mut(words).enumerate();
            for (_, plane) in planes.filter(|(bit, _)| entry >> bit & 1 == 1) {
                for (plane, new) in plane.iter_mut().zip(&*new) {
                    *plane |= new;
                }
            }
        }
        group.active = u16::from(reached != 0);
        reached
    }

    /// Collects the ranks from which one or more steps along `edge` lead to the last level, if there can
    /// be any.
    fn gather_line(&self, place: Place, edge: &Edge, arrivals: &mut [u64]) -> bool {
        let (next, inner) = self.graph.follow(place, edge);
        let next = self.source(next);
        let mut ends = [0; BLOCK_WORDS];
        let ends = &mut ends[..arrivals.len()];
        let mut onward = self.graph.sets[next.place.set].regions[0].edges.iter();
        let onward = onward.find(|onward| onward.step == edge.step);
        let any_farther = onward.is_some_and(|onward| self.gather_line(next.place, onward, ends));
        if next.active == 0 && !any_farther {
            return false;
        }
        for (end, frontier) in ends.iter_mut().zip(&*next.frontier) {
            *end |= frontier;
        }
        arrivals.fill(0);
        self.graph.shuffles.pull(inner, ends, arrivals);
        true
    }
}
