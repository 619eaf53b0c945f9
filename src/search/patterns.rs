//! IDA* over pattern tables.
//!
//! The bound has the parity of the true distance, so each round raises it by 2. A long round is cut
//! into subtrees, which threads take in order. The cut does not depend on the threads, and work past
//! the first solution is not counted, so neither the path nor the counters do.
//!
//! The last round is by far the longest, and it is needless if a path of its length is known. So where
//! any shortest path will do, each round looks ahead: a board that is still within the budget about
//! halfway gets two more moves. Few boards get so far. But those on a shortest path mostly do, because the bound
//! falls short by most at the start.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::automaton::Automaton;
use super::explorer::{Abandoned, Explorer, Rules, WALL};
use super::limits::{GaveUp, Wanted, Watch};
use crate::parallel::{self, Jobs};
use crate::puzzle::{Board, Exit, Move, Order, Path};
use crate::table::{Bounds, Damaged, Patterns};

/// After so many expansions, the next round repays making the automaton, or starting threads.
const WORTH_AUTOMATON: u64 = 1_000;
const WORTH_THREADS: u64 = 50_000;
const SUBTREES: usize = 512;

/// How far into the budget the look ahead starts. Sooner costs more, and later misses more paths.
const LOOK_AHEAD_PERCENT: u32 = 45;
/// What is asked of a search.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    /// It is known to be solvable.
    pub(crate) board: &'a Board,
    pub(crate) goal: &'a Board,
    pub(crate) order: Order,
    pub(crate) wanted: Wanted,
    pub(crate) jobs: Jobs,
    /// Whether any shortest path will do, and not only the first in the order.
    pub(crate) is_any_wanted: bool,
}

/// At least one shortest path.
pub(crate) fn search(
    patterns: &Patterns<'_>,
    request: Request<'_>,
    watch: &mut Watch<'_>,
) -> Result<Result<Vec<Path>, GaveUp>, Damaged> {
    let found = match request.board.size().cells() <= 16 && patterns.count() <= 8 {
        true => deepen::<16, 8>(patterns, request, watch),
        false => deepen::<32, 32>(patterns, request, watch),
    };
    match found {
        Ok(paths) => Ok(Ok(paths)),
        Err(Abandoned::GaveUp(gave_up)) => Ok(Err(GaveUp { counters: watch.counters, ..gave_up })),
        Err(Abandoned::Damaged(damaged)) => Err(damaged),
    }
}

fn deepen<const CELLS: usize, const PATTERNS: usize>(
    patterns: &Patterns<'_>,
    request: Request<'_>,
    watch: &mut Watch<'_>,
) -> Result<Vec<Path>, Abandoned> {
    let Request { board, order, wanted, .. } = request;
    let bounds: Bounds<CELLS, PATTERNS> = patterns.bounds(board).map_err(Abandoned::Damaged)?;
    if bounds.least() == 0 {
        return Ok(vec![Path::default()]);
    }
    // The last move is pushed first, so that the first ends on top.
    let mut steps = order.moves();
    steps.reverse();
    let mut exits = Vec::new();
    for cell in 0..board.size().cells() {
        exits.push(steps.map(|step| match board.size().neighbour(cell, step) {
            Some(to) => Exit { step, to: to as u8 },
            None => Exit { step, to: WALL },
        }));
    }
    let plain = Automaton::plain();
    let mut budget = bounds.least();
    loop {
        watch.lower_bound = budget;
        let expanded = watch.counters.expanded;
        let is_long = |expansions| wanted == Wanted::First && expanded >= expansions;
        let strong = is_long(WORTH_AUTOMATON).then(|| Automaton::of(board.size(), order));
        let rules = Rules {
            patterns,
            goal: request.goal,
            wanted,
            exits: &exits,
            automaton: strong.as_deref().unwrap_or(&plain),
            budget,
            look_ahead: request.is_any_wanted.then_some(budget * LOOK_AHEAD_PERCENT / 100),
            watch,
            expanded: AtomicU64::new(expanded),
        };
        let mut explorer = Explorer::new(&rules, bounds.with_budget(budget));
        let ended = match is_long(WORTH_THREADS) {
            true => share_out(&mut explorer, request.jobs),
            false => explorer.exhaust(&|| false),
        };
        let Explorer { counters, mut found, longer, .. } = explorer;
        watch.counters.add(counters);
        ended?;
        if !found.is_empty() {
            let place = |step: &Move| order.moves().iter().position(|other| other == step);
            found.sort_unstable_by(|a, b| a.iter().map(place).cmp(b.iter().map(place)));
            return Ok(found);
        }
        if let Some(path) = longer {
            return Ok(vec![path]);
        }
        budget += 2;
    }
}

/// Searches breadth-first until there are enough subtrees, then those on all threads.
fn share_out<const CELLS: usize, const PATTERNS: usize>(
    top: &mut Explorer<'_, CELLS, PATTERNS>,
    jobs: Jobs,
) -> Result<(), Abandoned> {
    while (1..SUBTREES).contains(&top.stack.len()) {
        top.advance(SUBTREES)?;
    }
    let first_end = AtomicUsize::new(usize::MAX);
    let results = Mutex::new(Vec::new());
    let roots = top.stack.iter().rev().enumerate();
    let roots = roots.take_while(|&(index, _)| index < first_end.load(Relaxed));
    parallel::for_each(parallel::threads(jobs), roots, |(index, &root)| {
        let mut below = top.below(root);
        let ended = below.exhaust(&|| first_end.load(Relaxed) < index);
        if ended.is_err() || !below.found.is_empty() {
            first_end.fetch_min(index, Relaxed);
        }
        parallel::lock(&results).push((index, ended, below.counters, below.found, below.longer));
    });
    let mut results = std::mem::take(&mut *parallel::lock(&results));
    results.sort_unstable_by_key(|&(index, ..)| index);
    for (_, ended, counters, found, longer) in results {
        top.counters.add(counters);
        ended?;
        top.longer = top.longer.take().or(longer);
        if !found.is_empty() {
            top.found = found;
            break;
        }
    }
    Ok(())
}
