//! The boards that a search has seen, and how it reached each.

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::FxBuildHasher;

use super::Task;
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

/// How a board was reached.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) parent: NodeId,
    pub(super) depth: u32,
    pub(super) step: Move,
}

impl Link {
    pub(super) const ROOT: Link = Link { parent: 0, depth: 0, step: Move::Up };
}

pub(super) trait Tree {
    fn link(&self, node: NodeId) -> Link;

    fn is_goal(&self, node: NodeId) -> bool;

    /// Makes room for one board's children, unless the memory limit forbids it.
    fn make_room(&mut self, watch: &mut Watch<'_>) -> Result<(), GaveUp>;

    /// Makes a move from `parent`. Returns the child if it is new or, with `reopen`, if this path to
    /// it is shorter than the known one.
    fn child(
        &mut self,
        parent: NodeId,
        step: Move,
        reopen: bool,
        watch: &mut Watch<'_>,
    ) -> Option<NodeId>;

    fn depth(&self, node: NodeId) -> u32 {
        self.link(node).depth
    }

    fn path_to(&self, node: NodeId) -> Path {
        let parents = std::iter::successors(Some(node), |&node| Some(self.link(node).parent));
        let steps = parents.take_while(|&node| node != 0).map(|node| self.link(node).step);
        steps.collect::<Vec<_>>().into_iter().rev().collect()
    }
}

/// A tree for boards of any size.
pub(super) struct HashedTree<'a> {
    links: IndexMap<Board, Link, FxBuildHasher>,
    goal: &'a Board,
}

impl<'a> HashedTree<'a> {
    pub(super) fn new(task: Task<'a>) -> HashedTree<'a> {
        HashedTree {
            links: IndexMap::from_iter([(task.start.clone(), Link::ROOT)]),
            goal: task.goal,
        }
    }

    pub(super) fn board(&self, node: NodeId) -> &Board {
        self.links.get_index(node as usize).expect("ids come from this tree").0
    }
}

impl Tree for HashedTree<'_> {
    fn link(&self, node: NodeId) -> Link {
        self.links[node as usize]
    }

    fn is_goal(&self, node: NodeId) -> bool {
        self.board(node) == self.goal
    }

    fn make_room(&mut self, watch: &mut Watch<'_>) -> Result<(), GaveUp> {
        let boards = self.links.len();
        let cells = self.board(0).size().cells();
        if self.links.capacity() < boards + Move::ALL.len() {
            let more = boards / 2 + FEWEST_ADDED;
            let tiles = if cells > Board::INLINE { cells + ALLOCATION_HEADER } else { 0 };
            watch.hold((boards + more) * (size_of::<(Board, Link)>() + tiles + OVERHEAD))?;
            if boards + more > NodeId::MAX as usize || self.links.try_reserve_exact(more).is_err() {
                return Err(watch.give_up(Limit::Memory));
            }
            // A large board's tiles are allocated where a refusal cannot be caught. So the system is
            // asked now for room for them all, and for the frontier to grow meanwhile.
            let room = more * tiles + usize::from(tiles > 0) * (boards + more) * OVERHEAD;
            watch.reserved(std::hint::black_box(Vec::<u8>::new()).try_reserve_exact(room))?;
        }
        Ok(())
    }

    fn child(
        &mut self,
        parent: NodeId,
        step: Move,
        reopen: bool,
        watch: &mut Watch<'_>,
    ) -> Option<NodeId> {
        let board = self.board(parent).after(step)?;
        watch.counters.generated += 1;
        let link = Link { parent, depth: self.depth(parent) + 1, step };
        match self.links.entry(board) {
            Entry::Occupied(known) if !reopen || known.get().depth <= link.depth => None,
            entry => Some(entry.insert_entry(link).index() as NodeId),
        }
    }
}
