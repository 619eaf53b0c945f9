//! The boards that a search has seen, and how it reached each.

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::FxBuildHasher;

use super::limits::{GaveUp, Limit, Watch};
use crate::puzzle::{Board, Move, Path};

/// A board's position in the tree. The start is 0.
pub(super) type NodeId = u32;

/// A generous allowance for each board's place in the hash index and in a frontier.
const OVERHEAD: usize = 40;
/// What the allocator adds to the tiles of a large board.
const ALLOCATION_HEADER: usize = 16;
/// The tree grows by half, and by at least so many boards.
const FEWEST_ADDED: usize = 16;

#[derive(Clone, Copy)]
struct Link {
    parent: NodeId,
    depth: u32,
    step: Move,
}

pub(super) struct Tree(IndexMap<Board, Link, FxBuildHasher>);

impl Tree {
    pub(super) fn new(start: &Board, watch: &mut Watch<'_>) -> Tree {
        watch.admit(0, 1);
        let root = Link { parent: 0, depth: 0, step: Move::Up };
        Tree(IndexMap::from_iter([(start.clone(), root)]))
    }

    pub(super) fn board(&self, node: NodeId) -> &Board {
        self.0.get_index(node as usize).expect("ids come from this tree").0
    }

    pub(super) fn depth(&self, node: NodeId) -> u32 {
        self.0[node as usize].depth
    }

    /// Counts an expansion and makes room for its children, unless a limit forbids it.
    pub(super) fn expand(&mut self, watch: &mut Watch<'_>) -> Result<(), GaveUp> {
        let (boards, cells) = (self.0.len(), self.board(0).size().cells());
        if self.0.capacity() < boards + Move::ALL.len() {
            let more = boards / 2 + FEWEST_ADDED;
            let tiles = if cells > Board::INLINE { cells + ALLOCATION_HEADER } else { 0 };
            watch.hold((boards + more) * (size_of::<(Board, Link)>() + tiles + OVERHEAD))?;
            if boards + more > NodeId::MAX as usize || self.0.try_reserve_exact(more).is_err() {
                return Err(watch.give_up(Limit::Memory));
            }
            // A large board's tiles are allocated where a refusal cannot be caught. So the system is
            // asked now for room for them all, and for the frontier to grow meanwhile.
            let room = more * tiles + usize::from(tiles > 0) * (boards + more) * OVERHEAD;
            watch.reserved(std::hint::black_box(Vec::<u8>::new()).try_reserve_exact(room))?;
        }
        watch.expand()
    }

    /// Makes a move from `parent`. Returns the child if it is new or, with `reopen`, if this way to
    /// it is shorter than the known one.
    pub(super) fn child(
        &mut self,
        parent: NodeId,
        step: Move,
        reopen: bool,
        watch: &mut Watch<'_>,
    ) -> Option<NodeId> {
        let board = self.board(parent).after(step)?;
        watch.counters.generated += 1;
        let link = Link { parent, depth: self.depth(parent) + 1, step };
        match self.0.entry(board) {
            Entry::Occupied(known) if !reopen || known.get().depth <= link.depth => None,
            entry => Some(entry.insert_entry(link).index() as NodeId),
        }
    }

    pub(super) fn path_to(&self, node: NodeId) -> Path {
        let parents = std::iter::successors(Some(node), |&node| Some(self.0[node as usize].parent));
        let steps = parents.take_while(|&node| node != 0).map(|node| self.0[node as usize].step);
        steps.collect::<Vec<_>>().into_iter().rev().collect()
    }
}
