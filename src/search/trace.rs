//! The first steps of a search, recorded in a run of their own so that other runs pay nothing.

use rustc_hash::FxHashMap;

use super::heuristic::{Estimate, MOVE};
use super::tree::NodeId;
use super::{GaveUp, Limit, Search, Task, Watch, Weight};
use crate::puzzle::{Board, Move, Order, Path};

/// The first expansions of a search, and the boards that they made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// The search.
    pub search: Search,
    /// The order in which it tries the blank's moves.
    pub order: Order,
    /// Each board that it kept, in the order of their making. IDDFS and IDA* start a new tree for each
    /// round.
    pub nodes: Vec<Node>,
    /// The expansions, first to last.
    pub expansions: Vec<Expansion>,
    /// Whether it found its path within these expansions.
    pub is_whole: bool,
}

/// A board in the tree of a search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// The board.
    pub board: Board,
    /// The place of its parent among the nodes, and the blank's move from there.
    pub parent: Option<(usize, Move)>,
    /// The moves from the start: g.
    pub depth: u32,
    /// The heuristic's value, if the search has one: h.
    pub estimate: Option<f64>,
    /// Its true distance from the goal, if that is within reach.
    pub distance: Option<u32>,
    /// Its place among the expansions.
    pub expansion: Option<usize>,
    /// The number of expansions that had been made when it was made.
    pub made_after: usize,
    /// Whether it has left the frontier with no expansion: at a limit, or for a shorter path to it.
    pub is_cut_off: bool,
    /// Whether the path that the search ends with goes through it.
    pub is_on_path: bool,
    /// For the start of a round of IDDFS or IDA*: its bound.
    pub bound: Option<f64>,
}

/// One expansion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expansion {
    /// The place of its board among the nodes.
    pub node: usize,
    /// The size of the frontier afterwards.
    pub frontier: usize,
}

impl Trace {
    /// The most expansions in a trace: more than any 3x3 search with a tree can make.
    pub const MOST_EXPANSIONS: usize = 200_000;

    /// Marks the nodes on the search's path, as far as the trace has them.
    pub fn mark_path(&mut self, path: &[Move]) {
        let Some(root) = self.nodes.iter().rposition(|node| node.parent.is_none()) else { return };
        for place in root..self.nodes.len() {
            let Node { parent, depth, .. } = self.nodes[place];
            self.nodes[place].is_on_path = parent.is_none_or(|(parent, step)| {
                self.nodes[parent].is_on_path && path.get(depth as usize - 1) == Some(&step)
            });
        }
    }

    /// The trace as it was after some of its expansions.
    #[must_use]
    pub fn first(&self, expansions: usize) -> Trace {
        let mut trace = self.clone();
        if expansions < self.expansions.len() {
            trace.is_whole = false;
            trace.expansions.truncate(expansions);
            trace.nodes.retain(|node| node.made_after <= expansions);
            for node in &mut trace.nodes {
                node.expansion = node.expansion.filter(|&place| place < expansions);
                // A search that stores boards cuts one off later, when it finds a shorter path to it.
                node.is_cut_off &= !self.search.algorithm.stores_boards();
                node.is_on_path = false;
            }
        }
        trace
    }

    /// The value by which the search orders a node: f.
    pub fn total(&self, node: &Node) -> Option<f64> {
        let weight = self.search.algorithm.weight().map_or(1.0, Weight::get);
        let is_greedy = matches!(self.search.algorithm, super::Algorithm::Greedy(_));
        Some(if is_greedy {
            node.estimate?
        } else {
            f64::from(node.depth) + weight * node.estimate?
        })
    }
}

/// Is told what a search does. The search names its boards by ids of its own, and the start is 0.
pub(super) trait Recorder {
    fn start(&mut self, _estimate: Estimate, _bound: Option<u64>) {}

    fn add(&mut self, _node: NodeId, _parent: NodeId, _step: Move, _estimate: Estimate) {}

    /// The board is not in the frontier any more.
    fn cut_off(&mut self, _node: NodeId) {}

    /// An error ends the search.
    fn expand(&mut self, _node: NodeId, _watch: &Watch<'_>) -> Result<(), GaveUp> {
        Ok(())
    }

    /// The size of the frontier after the last expansion.
    fn frontier(&mut self, _size: usize) {}
}

pub(super) struct NoTrace;

impl Recorder for NoTrace {}

pub(super) struct TraceRecorder {
    trace: Trace,
    start: Board,
    wanted: usize,
    /// By the search's id: the place of the latest node.
    places: FxHashMap<NodeId, usize>,
}

impl TraceRecorder {
    pub(super) fn new(search: &Search, task: Task<'_>, wanted: usize) -> TraceRecorder {
        let trace = Trace {
            search: search.clone(),
            order: task.order,
            nodes: Vec::new(),
            expansions: Vec::new(),
            is_whole: false,
        };
        TraceRecorder { trace, start: task.start.clone(), wanted, places: FxHashMap::default() }
    }

    pub(super) fn finish(mut self, path: Option<Path>) -> Trace {
        // A round that had no time for its first expansion has not begun.
        if self.trace.nodes.len() > 1 {
            self.trace.nodes.pop_if(|last| last.parent.is_none() && last.expansion.is_none());
        }
        if let Some(path) = path {
            self.trace.is_whole = true;
            self.trace.mark_path(&path);
        }
        self.trace
    }

    fn push(
        &mut self,
        id: NodeId,
        parent: Option<(usize, Move)>,
        estimate: Estimate,
        bound: Option<u64>,
    ) {
        let nodes = &mut self.trace.nodes;
        let (board, depth) = match parent {
            Some((parent, step)) => {
                (nodes[parent].board.after_all(&[step]), nodes[parent].depth + 1)
            }
            None => (self.start.clone(), 0),
        };
        if let Some(earlier) = self.places.insert(id, nodes.len()) {
            nodes[earlier].is_cut_off = nodes[earlier].expansion.is_none();
        }
        nodes.push(Node {
            board,
            parent,
            depth,
            estimate: self.trace.search.heuristic_name().map(|_| estimate as f64 / MOVE as f64),
            distance: None,
            expansion: None,
            made_after: self.trace.expansions.len(),
            is_cut_off: false,
            is_on_path: false,
            bound: bound.map(|bound| bound as f64 / Weight::STEP as f64),
        });
    }
}

impl Recorder for TraceRecorder {
    fn start(&mut self, estimate: Estimate, bound: Option<u64>) {
        self.push(0, None, estimate, bound);
    }

    fn add(&mut self, node: NodeId, parent: NodeId, step: Move, estimate: Estimate) {
        self.push(node, Some((self.places[&parent], step)), estimate, None);
    }

    fn cut_off(&mut self, node: NodeId) {
        let node = &mut self.trace.nodes[self.places[&node]];
        node.is_cut_off = node.expansion.is_none();
    }

    fn expand(&mut self, node: NodeId, watch: &Watch<'_>) -> Result<(), GaveUp> {
        let place = self.places[&node];
        let done = self.trace.expansions.len();
        self.trace.nodes[place].is_cut_off = false;
        if done == self.wanted {
            return Err(watch.give_up(Limit::Time));
        }
        self.trace.nodes[place].expansion = Some(done);
        self.trace.expansions.push(Expansion { node: place, frontier: 0 });
        Ok(())
    }

    fn frontier(&mut self, size: usize) {
        if let Some(last) = self.trace.expansions.last_mut() {
            last.frontier = size;
        }
    }
}
