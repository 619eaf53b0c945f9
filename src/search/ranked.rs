//! A tree for DFS and BFS on small boards. It needs no hashing: one bit for each rank says whether that
//! board has been seen.

use super::Task;
use super::limits::{GaveUp, Watch};
use super::tree::{Link, NodeId, Tree};
use crate::puzzle::{Board, Move};

const MOST_CELLS: usize = 10;
/// The boards that there is room for at first. The room doubles when it is full.
const FIRST_ROOM: usize = 1 << 10;

/// By set of tiles: how many there are.
const COUNTS: [u8; 1 << MOST_CELLS] = {
    let mut counts = [0; 1 << MOST_CELLS];
    let mut set = 0;
    while set < counts.len() {
        counts[set] = set.count_ones() as u8;
        set += 1;
    }
    counts
};

/// The tiles, four bits to a cell, and above them the blank's cell.
#[derive(Clone, Copy, PartialEq)]
struct Packed(u64);

impl Packed {
    const BLANK_SHIFT: usize = 4 * MOST_CELLS;

    fn new(board: &Board) -> Packed {
        let tiles = board.tiles().iter().rev().fold(0, |tiles, &tile| tiles << 4 | u64::from(tile));
        Packed(tiles | (board.blank() as u64) << Packed::BLANK_SHIFT)
    }

    fn blank(self) -> usize {
        (self.0 >> Packed::BLANK_SHIFT) as usize
    }

    fn tile(self, cell: usize) -> u64 {
        self.0 >> (4 * cell) & 0xf
    }

    fn slide_from(self, cell: usize) -> Packed {
        let tile = self.tile(cell);
        let blank = self.blank();
        let blanks = ((blank ^ cell) as u64) << Packed::BLANK_SHIFT;
        Packed(self.0 ^ tile << (4 * cell) ^ tile << (4 * blank) ^ blanks)
    }

    /// The Lehmer rank of the first cells. The last one follows from them.
    #[inline]
    fn rank(self, cells: usize) -> usize {
        let mut rank = 0;
        let mut seen = 0;
        for cell in 0..cells - 1 {
            let tile = self.tile(cell) as usize;
            // The last mask changes nothing, but spares a bounds check.
            let lower = usize::from(COUNTS[seen & ((1 << tile) - 1) & (COUNTS.len() - 1)]);
            rank = rank * (cells - cell) + tile - lower;
            seen |= 1 << tile;
        }
        rank
    }
}

#[derive(Clone, Copy)]
struct Node {
    board: Packed,
    link: Link,
}

pub(super) struct RankedTree {
    nodes: Vec<Node>,
    seen: Vec<u64>,
    /// By cell and move: where the blank goes.
    neighbours: [[Option<u8>; 4]; MOST_CELLS],
    cells: usize,
    goal: Packed,
}

impl RankedTree {
    /// `None` if the boards are too large.
    pub(super) fn new(task: Task<'_>) -> Option<RankedTree> {
        let size = task.start.size();
        let cells = size.cells();
        if cells > MOST_CELLS {
            return None;
        }
        let neighbours =
            |cell| Move::ALL.map(|step| Some(size.neighbour(cell % cells, step)? as u8));
        let mut tree = RankedTree {
            nodes: Vec::new(),
            seen: vec![0; (1..=cells).product::<usize>().div_ceil(64)],
            neighbours: std::array::from_fn(neighbours),
            cells,
            goal: Packed::new(task.goal),
        };
        tree.add(Packed::new(task.start), Link::ROOT);
        Some(tree)
    }

    /// `None` if the board has been seen.
    #[inline]
    fn add(&mut self, board: Packed, link: Link) -> Option<NodeId> {
        // With a constant, the compiler unrolls the loop for the usual size.
        let rank = if self.cells == 9 { board.rank(9) } else { board.rank(self.cells) };
        let word = &mut self.seen[rank / 64];
        let bit = 1 << (rank % 64);
        if *word & bit != 0 {
            return None;
        }
        *word |= bit;
        self.nodes.push(Node { board, link });
        Some(self.nodes.len() as NodeId - 1)
    }
}

impl Tree for RankedTree {
    #[inline]
    fn link(&self, node: NodeId) -> Link {
        self.nodes[node as usize].link
    }

    #[inline]
    fn is_goal(&self, node: NodeId) -> bool {
        self.nodes[node as usize].board == self.goal
    }

    #[inline]
    fn make_room(&mut self, watch: &mut Watch<'_>) -> Result<(), GaveUp> {
        if self.nodes.capacity() < self.nodes.len() + Move::ALL.len() {
            let more = self.nodes.len().max(FIRST_ROOM);
            watch.hold(
                size_of_val(&self.seen[..]) + (self.nodes.len() + more) * size_of::<Node>(),
            )?;
            watch.reserved(self.nodes.try_reserve_exact(more))?;
        }
        Ok(())
    }

    /// It does not keep where each board is, so it cannot reopen one.
    #[inline]
    fn child(
        &mut self,
        parent: NodeId,
        step: Move,
        _reopen: bool,
        watch: &mut Watch<'_>,
    ) -> Option<NodeId> {
        let Node { board, link } = self.nodes[parent as usize];
        let cell = self.neighbours[board.blank()][step as usize]?;
        watch.counters.generated += 1;
        if step == link.step.opposite() && parent != 0 {
            return None;
        }
        self.add(board.slide_from(cell.into()), Link { parent, depth: link.depth + 1, step })
    }
}
