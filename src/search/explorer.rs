//! One round of IDA* over pattern tables, below one board.
//!
//! Nearly every lookup misses the cache. So the search takes a batch of boards from the top of its
//! stack, and starts the loads for all their children before it reads any. The stack stays sorted by
//! path, so the first of the shortest paths is still the one that is found.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::automaton::{Automaton, State};
use super::limits::{Counters, GaveUp, Wanted, Watch};
use crate::puzzle::{Board, Exit, Move, Path};
use crate::table::{Damaged, Estimate, Lookup, Patterns, Slacks};

const BATCH: usize = 32;
pub(super) const WALL: u8 = u8::MAX;

/// The expansions between two looks at the clock.
const CLOCK_INTERVAL: u64 = 1 << 12;

pub(super) enum Abandoned {
    GaveUp(GaveUp),
    Damaged(Damaged),
}

/// What the threads of one round share.
pub(super) struct Rules<'a> {
    pub(super) patterns: &'a Patterns<'a>,
    pub(super) goal: &'a Board,
    pub(super) wanted: Wanted,
    /// By cell: each move of the blank, and the cell that it leads to or [`WALL`].
    pub(super) exits: &'a [[Exit; 4]],
    pub(super) automaton: &'a Automaton,
    pub(super) budget: u32,
    /// The depth at which a board gets two more moves than the budget.
    pub(super) look_ahead: Option<u32>,
    pub(super) watch: &'a Watch<'a>,
    /// Roughly, for showing progress.
    pub(super) expanded: AtomicU64,
}

impl Rules<'_> {
    pub(super) fn look_at_clock(&self, expansions: u64) -> Result<(), GaveUp> {
        self.watch.look_at_clock(self.expanded.fetch_add(expansions, Relaxed))
    }
}

/// A board that is within the budget.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// Its place among the explorer's estimates, and in its history.
    estimate: u32,
    history: u32,
    state: State,
    depth: u16,
    blank: u8,
}

/// A move from a board of the batch.
#[derive(Clone, Copy)]
struct Branch {
    parent: u16,
    exit: Exit,
    state: State,
}

/// A depth-first search below one board.
pub(super) struct Explorer<'a, const CELLS: usize, const PATTERNS: usize> {
    pub(super) rules: &'a Rules<'a>,
    /// The boards that wait to be expanded.
    pub(super) stack: Vec<Node>,
    /// An estimate is large, so it stays in one place, and free places are used again.
    estimates: Vec<Estimate<CELLS, PATTERNS>>,
    free: Vec<u32>,
    /// For the boards on the stack and their ancestors: the parent's place, and the move from it.
    history: Vec<(u32, Move)>,
    pub(super) counters: Counters,
    pub(super) found: Vec<Path>,
    /// A path that is two moves over the budget.
    pub(super) longer: Option<Path>,
    /// The moves to the board at which this search began.
    start: Vec<Move>,
    // Room for the work on one batch.
    batch: Vec<Node>,
    branches: Vec<Branch>,
    lookups: Vec<Lookup>,
    passed: Vec<(Lookup, Slacks)>,
}

impl<'a, const CELLS: usize, const PATTERNS: usize> Explorer<'a, CELLS, PATTERNS> {
    pub(super) fn new(rules: &'a Rules<'a>, root: Estimate<CELLS, PATTERNS>) -> Self {
        Explorer {
            rules,
            stack: vec![Node { state: Automaton::START, blank: root.blank, ..Node::default() }],
            estimates: vec![root],
            free: Vec::new(),
            history: vec![(0, Move::Up)],
            counters: Counters::default(),
            found: Vec::new(),
            longer: None,
            start: Vec::new(),
            batch: Vec::new(),
            branches: Vec::new(),
            lookups: Vec::new(),
            passed: Vec::new(),
        }
    }

    pub(super) fn exhaust(&mut self, is_needless: &dyn Fn() -> bool) -> Result<(), Abandoned> {
        let mut next_look = 0;
        while !self.stack.is_empty() {
            if self.counters.expanded >= next_look {
                let recent = if next_look == 0 { 0 } else { CLOCK_INTERVAL };
                self.rules.look_at_clock(recent).map_err(Abandoned::GaveUp)?;
                if is_needless() {
                    break;
                }
                next_look += CLOCK_INTERVAL;
            }
            self.advance(BATCH)?;
        }
        Ok(())
    }

    /// A search of its own, below one board of the stack.
    pub(super) fn below(&self, root: Node) -> Self {
        Explorer {
            stack: vec![Node { estimate: 0, history: 0, ..root }],
            start: self.moves_to(root.history),
            ..Explorer::new(self.rules, self.estimates[root.estimate as usize])
        }
    }

    /// Replaces up to `count` boards on top of the stack by their children. Each pass keeps what it
    /// wants by counting, since a branch would be mispredicted half of the time.
    pub(super) fn advance(&mut self, count: usize) -> Result<(), Abandoned> {
        // The top board is the youngest, so whatever follows it in the history is finished with.
        self.history.truncate(self.stack.last().map_or(0, |top| top.history as usize + 1));
        let rest = self.stack.len().saturating_sub(count);
        self.batch.clear();
        self.batch.extend(self.stack.drain(rest..));

        let branches = self.list_branches();
        let passed = self.look_up_once(branches).map_err(Abandoned::Damaged)?;
        self.push_children(passed).map_err(Abandoned::Damaged)?;
        self.free.extend(self.batch.iter().map(|parent| parent.estimate));

        self.keep_children(rest)
    }

    /// Of the boards above `rest` on the stack, keeps those that are within the budget.
    #[inline(always)]
    fn keep_children(&mut self, rest: usize) -> Result<(), Abandoned> {
        let &Rules { budget, look_ahead, .. } = self.rules;
        let mut kept = rest;
        let mut needless = 0;
        for place in rest..self.stack.len() {
            let child = self.stack[place];
            let estimate = &mut self.estimates[child.estimate as usize];
            let depth = child.depth.into();
            let mut is_kept = estimate.slacks.are_within_budget() & (depth < budget + 2);
            if look_ahead == Some(depth) {
                estimate.slacks = estimate.slacks.with_two_more_moves();
            }
            if depth >= budget && estimate.shows(self.rules.goal) {
                is_kept = false;
                self.arrive(child)?;
                if depth == budget && self.rules.wanted == Wanted::First {
                    // All that is below it on the stack comes later in the order.
                    needless = kept;
                }
            }
            self.stack[kept] = child;
            kept += usize::from(is_kept);
            self.free.push(child.estimate);
            self.free.truncate(self.free.len() - usize::from(is_kept));
        }
        self.stack.truncate(kept);
        self.stack.drain(..needless);
        self.counters.max_frontier = self.counters.max_frontier.max(kept as u64);
        Ok(())
    }

    /// Lists the moves from the batch, and counts them.
    #[inline(always)]
    fn list_branches(&mut self) -> usize {
        let Rules { exits, automaton, .. } = self.rules;
        let filler =
            Branch { parent: 0, exit: Exit { step: Move::Up, to: WALL }, state: Automaton::START };
        self.branches.resize(self.branches.len().max(4 * self.batch.len()), filler);
        let branches = &mut self.branches[..];
        let mut generated = 0;
        let mut deepest = 0;
        for (parent, node) in self.batch.iter().enumerate() {
            let states = automaton.next(node.state);
            deepest = deepest.max(node.depth);
            for &exit in &exits[usize::from(node.blank)] {
                let state = states[exit.step as usize];
                branches[generated] = Branch { parent: parent as u16, exit, state };
                generated += usize::from((state != Automaton::REFUSED) & (exit.to != WALL));
            }
        }
        self.counters.add(Counters {
            expanded: self.batch.len() as u64,
            generated: generated as u64,
            max_depth: deepest.into(),
            ..Counters::default()
        });
        generated
    }

    /// One lookup rules out about half of the moves. This lists the others, and counts them.
    #[inline(always)]
    fn look_up_once(&mut self, branches: usize) -> Result<usize, Damaged> {
        let patterns = self.rules.patterns;
        let branches = &self.branches[..branches];
        let batch = &self.batch[..];
        let estimates = &self.estimates[..];
        let parent =
            |branch: &Branch| &estimates[batch[usize::from(branch.parent)].estimate as usize];
        self.lookups.resize(self.lookups.len().max(branches.len()), Lookup::default());
        let lookups = &mut self.lookups[..branches.len()];
        for (owner, (lookup, branch)) in lookups.iter_mut().zip(branches).enumerate() {
            *lookup = patterns.start_first(parent(branch), branch.exit, owner as u16);
        }
        patterns.find_entries(lookups);
        let filler = (Lookup::default(), estimates[0].slacks);
        self.passed.resize(self.passed.len().max(branches.len()), filler);
        let passed = &mut self.passed[..];
        let mut count = 0;
        for (lookup, branch) in lookups.iter().zip(branches) {
            // Each result is written, but only one that passes is kept. That needs no branch.
            let (finished, slacks) = patterns.finish(*lookup, parent(branch).slacks)?;
            passed[count] = (finished, slacks);
            count += usize::from(slacks.are_within_budget());
        }
        Ok(count)
    }

    /// Pushes a child for each move that has passed, and makes its other lookups.
    #[inline(always)]
    fn push_children(&mut self, passed: usize) -> Result<(), Damaged> {
        while self.free.len() < passed {
            self.free.push(self.estimates.len() as u32);
            self.estimates.push(self.estimates[0]);
        }
        let room = self.lookups.len().max(passed * Patterns::MOST_PER_TILE);
        self.lookups.resize(room, Lookup::default());
        let patterns = self.rules.patterns;
        let estimates = &mut self.estimates[..];
        let places = &self.free[self.free.len() - passed..];
        let mut started = 0;
        for (owner, (&(first, slacks), &place)) in self.passed.iter().zip(places).enumerate() {
            let Branch { parent, exit, state } = self.branches[usize::from(first.owner)];
            let parent = self.batch[usize::from(parent)];
            let [before, after] = estimates
                .get_disjoint_mut([parent.estimate as usize, place as usize])
                .expect("a parent's place is not free");
            let others = &mut self.lookups[started..];
            started += patterns.start_others(before, exit, first, owner as u16, others);
            patterns.make_move(before, exit.to, (first, slacks), after);
            let history = self.history.len() as u32;
            let depth = parent.depth + 1;
            self.stack.push(Node { estimate: place, history, state, depth, blank: exit.to });
            self.history.push((parent.history, exit.step));
        }
        patterns.find_entries(&mut self.lookups[..started]);
        for &lookup in &self.lookups[..started] {
            let child = &mut estimates[places[usize::from(lookup.owner)] as usize];
            child.record(patterns.finish(lookup, child.slacks)?);
        }
        self.free.truncate(self.free.len() - passed);
        Ok(())
    }

    #[cold]
    fn arrive(&mut self, goal: Node) -> Result<(), Abandoned> {
        let path: Path = self.moves_to(goal.history).into_iter().collect();
        self.counters.max_depth = self.counters.max_depth.max(goal.depth.into());
        if path.len() > self.rules.budget as usize {
            self.longer.get_or_insert(path);
            return Ok(());
        } else if self.rules.wanted == Wanted::First {
            // A path that was found before comes later in the order.
            self.found.clear();
        }
        let room = self.rules.watch.room_for_one_more(&mut self.found, path.len());
        self.counters.memory = room.map_err(Abandoned::GaveUp)?;
        self.found.push(path);
        Ok(())
    }

    fn moves_to(&self, mut place: u32) -> Vec<Move> {
        let mut moves = Vec::new();
        while place != 0 {
            let step;
            (place, step) = self.history[place as usize];
            moves.push(step);
        }
        self.start.iter().chain(moves.iter().rev()).copied().collect()
    }
}
