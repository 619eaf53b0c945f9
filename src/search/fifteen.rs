//! IDA* for 4x4 over pattern tables.
//!
//! Nearly every lookup misses the cache, so a board's children are all probed, which starts their
//! loads, before any of them is read. The bound has the parity of the true distance, so each round
//! raises it by 2.

use smallvec::SmallVec;

use super::deepening::exits;
use super::{GaveUp, Wanted, Watch};
use crate::puzzle::{Board, Move, Order, Path};
use crate::table::{Damaged, Estimate, Patterns, Probe};

/// No 4x4 board needs more than 80 moves.
const LONGEST: usize = 128;

enum Stop {
    Found,
    GaveUp(GaveUp),
    Damaged(Damaged),
}

struct Search<'a, 'w> {
    patterns: &'a Patterns<'a>,
    watch: &'a mut Watch<'w>,
    exits: Vec<SmallVec<[(Move, usize); 4]>>,
    wanted: Wanted,
    tiles: [u8; Board::INLINE],
    path: [Move; LONGEST],
    found: Vec<Path>,
    stop: Option<Stop>,
}

/// Solves a board that is known to be solvable.
pub(crate) fn search(
    patterns: &Patterns<'_>,
    start: &Board,
    order: Order,
    wanted: Wanted,
    watch: &mut Watch<'_>,
) -> Result<Result<Vec<Path>, GaveUp>, Damaged> {
    let estimate = patterns.estimate(start)?;
    let (exits, tiles, path) = (exits(start, order), *start.padded(), [Move::Up; LONGEST]);
    let mut search =
        Search { patterns, watch, exits, wanted, tiles, path, found: Vec::new(), stop: None };
    let mut bound = estimate.bound();
    while search.found.is_empty() && search.stop.is_none() {
        search.watch.lower_bound = bound;
        search.visit(&estimate, start.blank(), start.blank(), 0, bound);
        bound += 2;
    }
    match search.stop {
        None | Some(Stop::Found) => Ok(Ok(search.found)),
        Some(Stop::GaveUp(gave_up)) => Ok(Err(gave_up)),
        Some(Stop::Damaged(damaged)) => Err(damaged),
    }
}

impl Search<'_, '_> {
    /// Searches below a board whose bound is at most `budget`. `None` means that `stop` is set.
    fn visit(
        &mut self,
        estimate: &Estimate,
        blank: usize,
        came_from: usize,
        depth: usize,
        budget: u32,
    ) -> Option<()> {
        self.watch.admit(depth, depth + 1);
        if estimate.bound() == 0 {
            return self.arrive(depth);
        }
        self.watch.expand().map_err(|gave_up| self.stop = Some(Stop::GaveUp(gave_up))).ok()?;
        let (mut children, mut count) = ([(Move::Up, 0, Probe::default()); 4], 0);
        for &(step, to) in self.exits[blank].iter().filter(|&&(_, to)| to != came_from) {
            self.watch.counters.generated += 1;
            if let Some(probe) =
                self.patterns.probe(estimate, &self.tiles, (blank, step, to), budget - 1)
            {
                children[count % 4] = (step, to as u8, probe);
                count += 1;
            }
        }
        for (step, to, probe) in &children[..count] {
            let child = self.patterns.resolve(estimate, probe, budget - 1);
            let child = child.map_err(|damaged| self.stop = Some(Stop::Damaged(damaged))).ok()?;
            if let Some(child) = child {
                let to = usize::from(*to);
                self.path[depth % LONGEST] = *step;
                self.tiles.swap(blank % 16, to % 16);
                self.visit(&child, to, blank, depth + 1, budget - 1)?;
                self.tiles.swap(blank % 16, to % 16);
            }
        }
        Some(())
    }

    #[cold]
    fn arrive(&mut self, depth: usize) -> Option<()> {
        self.stop = match self.watch.keep(&mut self.found, self.path[..depth].into()) {
            Ok(()) => (self.wanted == Wanted::First).then_some(Stop::Found),
            Err(gave_up) => Some(Stop::GaveUp(gave_up)),
        };
        self.stop.is_none().then_some(())
    }
}
