//! IDA* over pattern tables.
//!
//! Nearly every lookup misses the cache. So the search takes a batch of boards from the top of its
//! stack, and starts the loads for all their children before it reads any. The stack stays sorted by
//! path, so the first of the shortest paths is still the one that is found.
//!
//! The bound has the parity of the true distance, so each round raises it by 2. A long round is cut
//! into subtrees, which threads take in order. The cut does not depend on the threads, and work past
//! the first solution is not counted, so neither the path nor the counters do.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::automaton::{Automaton, State};
use super::limits::{Counters, GaveUp, Wanted, Watch};
use crate::parallel::{self, Jobs};
use crate::puzzle::{Board, Move, Order, Path};
use crate::table::{Bounds, Damaged, Estimate, Patterns};

const BATCH: usize = 32;
const WALL: u8 = u8::MAX;
/// After so many expansions, the next round repays making the automaton, or starting threads.
const WORTH_AUTOMATON: u64 = 1_000;
const WORTH_THREADS: u64 = 50_000;
const SUBTREES: usize = 512;
/// The expansions between two looks at the clock.
const CLOCK_INTERVAL: u64 = 1 << 12;

/// What is asked of a search.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    /// It is known to be solvable.
    pub(crate) board: &'a Board,
    pub(crate) order: Order,
    pub(crate) wanted: Wanted,
    pub(crate) jobs: Jobs,
}

enum Abandoned {
    GaveUp(GaveUp),
    Damaged(Damaged),
}

/// At least one shortest path.
pub(crate) fn search(
    patterns: &Patterns<'_>,
    request: Request<'_>,
    watch: &mut Watch<'_>,
) -> Result<Result<Vec<Path>, GaveUp>, Damaged> {
    let found = match request.board.size().cells() <= 16 && patterns.most_parts() <= 2 {
        true => deepen::<16, 2>(patterns, request, watch),
        false => deepen::<32, 4>(patterns, request, watch),
    };
    match found {
        Ok(paths) => Ok(Ok(paths)),
        Err(Abandoned::GaveUp(gave_up)) => Ok(Err(GaveUp { counters: watch.counters, ..gave_up })),
        Err(Abandoned::Damaged(damaged)) => Err(damaged),
    }
}

fn deepen<const CELLS: usize, const PARTS: usize>(
    patterns: &Patterns<'_>,
    request: Request<'_>,
    watch: &mut Watch<'_>,
) -> Result<Vec<Path>, Abandoned> {
    let Request { board, order, wanted, .. } = request;
    let bounds: Bounds<CELLS, PARTS> = patterns.bounds(board).map_err(Abandoned::Damaged)?;
    if bounds.least() == 0 {
        return Ok(vec![Path::default()]);
    }
    // The last move is pushed first, so that the first ends on top.
    let mut steps = order.moves();
    steps.reverse();
    let exits = |cell| {
        steps.map(|step| (step, board.size().neighbour(cell, step).map_or(WALL, |to| to as u8)))
    };
    let (exits, plain): (Vec<_>, _) =
        ((0..board.size().cells()).map(exits).collect(), Automaton::plain());
    let mut budget = bounds.least();
    loop {
        watch.lower_bound = budget;
        let is_long = |expansions| wanted == Wanted::First && watch.counters.expanded >= expansions;
        let strong = is_long(WORTH_AUTOMATON).then(|| Automaton::of(board.size(), order));
        let round = Round {
            patterns,
            request,
            exits: &exits,
            automaton: strong.as_deref().unwrap_or(&plain),
            budget,
            watch,
            expanded: AtomicU64::new(watch.counters.expanded),
        };
        let root = Node {
            estimate: bounds.with_budget(budget),
            state: Automaton::START,
            depth: 0,
            trail: 0,
        };
        let mut explorer = Explorer::new(&round, root);
        let ended =
            if is_long(WORTH_THREADS) { explorer.share_out() } else { explorer.exhaust(&|| false) };
        let Explorer { counters, mut found, .. } = explorer;
        watch.counters.add(counters);
        ended?;
        if !found.is_empty() {
            let place = |step: &Move| order.moves().iter().position(|other| other == step);
            found.sort_by(|a, b| a.iter().map(place).cmp(b.iter().map(place)));
            return Ok(found);
        }
        budget += 2;
    }
}

/// What the threads of one round share.
struct Round<'a> {
    patterns: &'a Patterns<'a>,
    request: Request<'a>,
    /// By cell: each move of the blank, and the cell that it leads to or [`WALL`].
    exits: &'a [[(Move, u8); 4]],
    automaton: &'a Automaton,
    budget: u32,
    watch: &'a Watch<'a>,
    /// Roughly, for showing progress.
    expanded: AtomicU64,
}

/// A board that is within the budget.
#[derive(Clone, Copy)]
struct Node<const CELLS: usize, const PARTS: usize> {
    estimate: Estimate<CELLS, PARTS>,
    state: State,
    depth: u16,
    /// Its place in the explorer's trail.
    trail: u32,
}

/// A move from a board of the batch.
#[derive(Clone, Copy)]
struct Branch {
    parent: u16,
    state: State,
    exit: (Move, u8),
}

/// A depth-first search below one board.
struct Explorer<'a, const CELLS: usize, const PARTS: usize> {
    round: &'a Round<'a>,
    stack: Vec<Node<CELLS, PARTS>>,
    /// For the boards on the stack and their ancestors: the parent's place, and the move from it.
    trail: Vec<(u32, Move)>,
    choices: Vec<Branch>,
    children: Vec<Node<CELLS, PARTS>>,
    counters: Counters,
    /// From the board at which this search began.
    found: Vec<Path>,
}

impl<'a, const CELLS: usize, const PARTS: usize> Explorer<'a, CELLS, PARTS> {
    fn new(round: &'a Round<'a>, root: Node<CELLS, PARTS>) -> Self {
        Explorer {
            round,
            stack: vec![Node { trail: 0, ..root }],
            trail: vec![(0, Move::Up)],
            choices: Vec::new(),
            children: Vec::new(),
            counters: Counters::default(),
            found: Vec::new(),
        }
    }

    fn exhaust(&mut self, is_needless: &dyn Fn() -> bool) -> Result<(), Abandoned> {
        let mut next_look = 0;
        while !self.stack.is_empty() {
            if self.counters.expanded >= next_look {
                let recent = if next_look == 0 { 0 } else { CLOCK_INTERVAL };
                self.round
                    .watch
                    .look_at_clock(self.round.expanded.fetch_add(recent, Relaxed))
                    .map_err(Abandoned::GaveUp)?;
                if is_needless() {
                    break;
                }
                next_look += CLOCK_INTERVAL;
            }
            self.advance(BATCH)?;
        }
        Ok(())
    }

    /// Searches breadth-first until there are enough subtrees, then those on all threads.
    fn share_out(&mut self) -> Result<(), Abandoned> {
        while (1..SUBTREES).contains(&self.stack.len()) {
            self.advance(SUBTREES)?;
        }
        let (first_end, results) = (AtomicUsize::new(usize::MAX), Mutex::new(Vec::new()));
        let subtrees = self
            .stack
            .iter()
            .rev()
            .enumerate()
            .take_while(|&(index, _)| index < first_end.load(Relaxed));
        parallel::for_each(
            parallel::threads(self.round.request.jobs),
            subtrees,
            |(index, root)| {
                let mut explorer = Explorer::new(self.round, *root);
                let ended = explorer
                    .exhaust(&|| first_end.load(Relaxed) < index)
                    .map(|()| explorer.found.pop());
                if !matches!(ended, Ok(None)) {
                    first_end.fetch_min(index, Relaxed);
                }
                parallel::lock(&results).push((index, root.trail, explorer.counters, ended));
            },
        );
        let mut results = std::mem::take(&mut *parallel::lock(&results));
        results.sort_by_key(|result| result.0);
        for (_, trail, counters, ended) in results {
            self.counters.add(counters);
            if let Some(rest) = ended? {
                self.found.push(self.moves_to(trail).iter().chain(&rest).copied().collect());
                break;
            }
        }
        Ok(())
    }

    /// Replaces up to `count` boards on top of the stack by their children. Each pass keeps what it
    /// wants by counting, since a branch would be mispredicted half of the time.
    fn advance(&mut self, count: usize) -> Result<(), Abandoned> {
        let (patterns, rest) = (self.round.patterns, self.stack.len().saturating_sub(count));
        let affordable = self.choose(rest);
        let batch = &self.stack[rest..];
        // The top board is the youngest, so whatever follows it in the trail is finished with.
        self.trail.truncate(batch.last().map_or(0, |top| top.trail as usize + 1));
        self.children.clear();
        for choice in &self.choices[..affordable] {
            let parent = &batch[usize::from(choice.parent)];
            let child = self.children.push_mut(*parent);
            (child.state, child.depth, child.trail) =
                (choice.state, parent.depth + 1, self.trail.len() as u32);
            patterns.start_move(&parent.estimate, choice.exit, &mut child.estimate);
            self.trail.push((parent.trail, choice.exit.0));
        }
        self.stack.truncate(rest);
        for index in 0..affordable {
            let child = &self.children[index];
            let is_within = patterns
                .finish_move(&child.estimate, &mut self.stack.push_mut(*child).estimate)
                .map_err(Abandoned::Damaged)?;
            // With no moves left, only the goal is within the budget.
            let is_last = u32::from(child.depth) == self.round.budget;
            self.stack.truncate(self.stack.len() - usize::from(!is_within | is_last));
            if is_last && is_within {
                self.arrive(child.trail)?;
            }
        }
        self.counters.max_frontier = self.counters.max_frontier.max(self.stack.len() as u64);
        Ok(())
    }

    /// Lists the moves that may be within the budget, from the boards above `rest`, and counts them.
    #[inline(always)]
    fn choose(&mut self, rest: usize) -> usize {
        let (Round { patterns, exits, automaton, .. }, batch) = (self.round, &self.stack[rest..]);
        let room = self.choices.len().max(4 * batch.len());
        self.choices
            .resize(room, Branch { parent: 0, state: Automaton::START, exit: (Move::Up, WALL) });
        let (choices, mut generated, mut deepest) = (&mut self.choices[..], 0, 0);
        for (parent, node) in batch.iter().enumerate() {
            let states = automaton.next(node.state);
            deepest = deepest.max(node.depth);
            for &exit in &exits[usize::from(node.estimate.blank)] {
                let state = states[exit.0 as usize];
                choices[generated] = Branch { parent: parent as u16, state, exit };
                generated += usize::from((state != Automaton::REFUSED) & (exit.1 != WALL));
            }
        }
        let mut affordable = 0;
        for index in 0..generated {
            let choice = choices[index];
            choices[affordable] = choice;
            affordable += usize::from(
                patterns.may_afford(&batch[usize::from(choice.parent)].estimate, choice.exit.1),
            );
        }
        self.counters.add(Counters {
            expanded: batch.len() as u64,
            generated: generated as u64,
            max_depth: deepest.into(),
            ..Counters::default()
        });
        affordable
    }

    #[cold]
    fn arrive(&mut self, trail: u32) -> Result<(), Abandoned> {
        // All that is on the stack, and any path found before, comes later in the order.
        if self.round.request.wanted == Wanted::First {
            self.stack.clear();
            self.found.clear();
        }
        self.counters.max_depth = self.round.budget;
        self.counters.memory = self
            .round
            .watch
            .room_for_one_more(&mut self.found, self.round.budget as usize)
            .map_err(Abandoned::GaveUp)?;
        self.found.push(self.moves_to(trail).into_iter().collect());
        Ok(())
    }

    fn moves_to(&self, mut trail: u32) -> Vec<Move> {
        let mut moves = Vec::new();
        while trail != 0 {
            let step;
            (trail, step) = self.trail[trail as usize];
            moves.push(step);
        }
        moves.reverse();
        moves
    }
}
