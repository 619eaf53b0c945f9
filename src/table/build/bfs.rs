//! The level-by-level search.
//!
//! Every move joins sets of different colours, so each level writes the groups of one colour while
//! it reads those of the other, and any thread can take any group. Half of each distance is kept
//! in bit planes: plane `p` of a region has a rank's bit set if bit `p` of that half is 1.
//!
//! In the multi-tile metric a move may keep the colour. There every group has a twin, with a frontier of
//! its own, and the levels take turns between the twins.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::graph::{Graph, Place};
use super::shuffle::{BLOCK_WORDS, Block};
use crate::control::Stop;
use crate::parallel;
use crate::puzzle::Metric;
use crate::table::memory::{Buffer, Unavailable};

/// The groups that a thread takes at a time.
const CHUNK: usize = 32;

pub(super) struct Group<'a> {
    pub(super) place: Place,
    /// A block for each region: the ranks reached so far.
    pub(super) seen: &'a mut [u64],
    /// A block for each region: the ranks reached by the last level of this colour.
    pub(super) frontier: &'a mut [u64],
    /// The planes of each region.
    pub(super) planes: &'a mut [u64],
    /// A bit for each region whose frontier is not empty. The other frontiers are stale.
    pub(super) active: u16,
    /// A bit for each region with no rank left to reach.
    complete: u16,
}

/// What a level reads.
pub(super) struct Level<'a> {
    pub(super) graph: &'a Graph,
    pub(super) depth: usize,
    sources: &'a [Group<'a>],
    /// Each group's index among those of its colour.
    positions: &'a [u32],
}

/// Fills `planes`, and returns the number of placements at each depth.
pub(super) fn search(
    graph: &Graph,
    mut planes: &mut [u64],
    threads: usize,
    stop: &Stop,
    progress: &dyn Fn(u64),
) -> Result<Vec<u64>, Unavailable> {
    let words = graph.shuffles.block_words;
    let has_twins = !graph.id.metric.is_single();
    let blocks = 2 + usize::from(has_twins);
    let mut memory = Buffer::zeroed(blocks * size_of::<u64>() * graph.words())?;
    let mut memory: &mut [u64] = bytemuck::cast_slice_mut(&mut memory);
    let mut colours = [Vec::new(), Vec::new()];
    let mut positions = Vec::new();
    for index in 0..graph.groups() {
        let place = graph.place(index);
        let set = &graph.sets[place.set];
        let mut take = || memory.split_off_mut(..set.regions.len() * words).unwrap_or_default();
        let seen = take();
        let frontier = take();
        let planes = planes.split_off_mut(..seen.len() * graph.planes).unwrap_or_default();
        let colour = if has_twins { 0 } else { set.colour };
        positions.push(colours[colour].len() as u32);
        colours[colour].push(Group { place, seen, frontier, planes, active: 0, complete: 0 });
        if has_twins {
            let seen = &mut [][..];
            let frontier = take();
            let planes = &mut [][..];
            colours[1].push(Group { place, seen, frontier, planes, active: 0, complete: 0 });
        }
    }

    let (goal, region) = graph.goal();
    let goal = &mut colours[0][positions[goal] as usize];
    goal.seen[region * words] = 1;
    goal.frontier[region * words] = 1;
    goal.active = 1 << region;

    let [mut sources, mut targets] = colours;
    let mut depths = vec![1];
    loop {
        if stop.is_requested() {
            return Err(Unavailable::Stopped);
        }
        if has_twins {
            for (source, target) in sources.iter_mut().zip(&mut targets) {
                std::mem::swap(&mut source.seen, &mut target.seen);
                std::mem::swap(&mut source.planes, &mut target.planes);
            }
        }
        let level = Level { graph, depth: depths.len(), sources: &sources, positions: &positions };
        let reached = AtomicU64::new(0);
        let active = AtomicBool::new(false);
        parallel::for_each(threads, targets.chunks_mut(CHUNK), |groups| {
            reached.fetch_add(level.advance_fastest(groups), Relaxed);
            active.fetch_or(groups.iter().any(|group| group.active != 0), Relaxed);
        });
        depths.push(reached.into_inner());
        let done = depths.iter().sum();
        progress(done);
        if done == graph.id.reachable() || !active.into_inner() {
            return Ok(depths);
        }
        std::mem::swap(&mut sources, &mut targets);
    }
}

impl Level<'_> {
    #[inline(always)]
    pub(super) fn source(&self, group: usize) -> &Group<'_> {
        &self.sources[self.positions[group] as usize]
    }

    fn advance_fastest(&self, groups: &mut [Group<'_>]) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
            #[target_feature(enable = "avx2,popcnt")]
            fn with_avx2(level: &Level<'_>, groups: &mut [Group<'_>]) -> u64 {
                level.advance_all(groups)
            }
            // SAFETY: the processor has both features, as was just checked.
            return unsafe { with_avx2(self, groups) };
        }
        self.advance_all(groups)
    }

    #[inline(always)]
    fn advance_all(&self, groups: &mut [Group<'_>]) -> u64 {
        let mut scratch = [0; BLOCK_WORDS];
        let mut reached = 0;
        for group in groups {
            reached += match self.graph.id.metric {
                Metric::Single => self.advance(group, &mut scratch),
                Metric::Multi => self.advance_multi(group, &mut scratch),
            };
        }
        reached
    }

    /// Moves one group on by a level, and returns how many placements it reached for the first time.
    #[inline(always)]
    fn advance(&self, group: &mut Group<'_>, scratch: &mut Block) -> u64 {
        let shuffles = &self.graph.shuffles;
        let words = shuffles.block_words;
        let every_rank = (1 << shuffles.word_bits) - 1;
        let arrivals = &mut scratch[..words];
        let mut reached = 0;
        let regions = &self.graph.sets[group.place.set].regions;
        group.active = 0;
        for region in 0..regions.len() {
            if group.complete >> region & 1 == 1 || !self.gather(group.place, region, arrivals) {
                continue;
            }
            let seen = &mut group.seen[region * words..][..words];
            let frontier = &mut group.frontier[region * words..][..words];
            let mut any = 0;
            let mut all = every_rank;
            for word in 0..words {
                let new = arrivals[word] & !seen[word];
                frontier[word] = new;
                seen[word] |= new;
                any |= new;
                all &= seen[word];
            }
            if any == 0 {
                continue;
            }
            group.active |= 1 << region;
            group.complete |= u16::from(all == every_rank) << region;
            reached += frontier.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
            for bit in (0..self.graph.planes).filter(|bit| (self.depth / 2) >> bit & 1 == 1) {
                let plane = &mut group.planes[(region * self.graph.planes + bit) * words..];
                for (plane, new) in plane.iter_mut().zip(&*frontier) {
                    *plane |= new;
                }
            }
        }
        reached
    }

    /// Collects the ranks of one region that are a move from the last level, if there can be any.
    #[inline(always)]
    fn gather(&self, place: Place, region: usize, arrivals: &mut [u64]) -> bool {
        let mut any = false;
        for edge in &self.graph.sets[place.set].regions[region].edges {
            let (source, inner) = self.graph.follow(place, edge);
            let source = self.source(source);
            if source.active >> edge.region & 1 == 0 {
                continue;
            }
            if !std::mem::replace(&mut any, true) {
                arrivals.fill(0);
            }
            let frontier = &source.frontier[usize::from(edge.region) * arrivals.len()..];
            self.graph.shuffles.pull(inner, &frontier[..arrivals.len()], arrivals);
        }
        any
    }
}
