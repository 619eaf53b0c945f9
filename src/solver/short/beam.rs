//! Beam search: a breadth-first search that keeps only the most promising boards of each level.

use super::guide::{Guide, Position, index};
use super::task::Task;
use crate::control::Stop;
use crate::puzzle::{Exit, Move};

/// The most bytes for one level.
const LEVEL_BYTES: usize = 128 << 20;
/// A board holds this many of its last moves, two bits each.
const RECENT: usize = 32;
/// Scores this far above a level's best are all alike.
const SCORE_RANGE: usize = 1 << 12;

#[derive(Clone, Copy)]
struct Survivor<const CELLS: usize> {
    position: Position<CELLS>,
    history: History,
    /// The goal's is 0.
    hash: u64,
    score: i32,
    blank: u8,
    came_from: u8,
}

/// The last moves, and where in the archive's last shelf the ones before them are.
#[derive(Clone, Copy, Default)]
struct History {
    recent: u64,
    earlier: u32,
}

#[derive(Clone, Copy)]
struct Successor {
    score: i32,
    parent: u32,
    exit: Exit,
    is_new: bool,
}

/// The moves to the goal or, if the search stalls, to the best board then. `None` if it is stopped.
pub(super) fn search(task: &Task, width: u64, stop: &Stop) -> Option<Vec<Move>> {
    match task.size.cells() {
        ..=32 => Beam::<32>::new(task, width).run(stop),
        33..=64 => Beam::<64>::new(task, width).run(stop),
        65..=128 => Beam::<128>::new(task, width).run(stop),
        _ => Beam::<256>::new(task, width).run(stop),
    }
}

/// A number for a tile in a cell that looks random, and is 0 at its home.
#[inline(always)]
fn key(tile: u8, cell: u8) -> u64 {
    let mixed = |cell: u8| {
        let spread =
            (u64::from(u16::from_le_bytes([tile, cell])) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (spread ^ (spread >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32)
    };
    mixed(cell) ^ mixed(tile)
}

struct Beam<'a, const CELLS: usize> {
    task: &'a Task,
    guide: Guide<CELLS>,
    width: usize,
    depth: usize,
    level: Vec<Survivor<CELLS>>,
    children: Vec<Successor>,
    /// Half of the hash of recent boards, at a place that the other half gives.
    seen: Vec<u32>,
    /// A shelf for every [`RECENT`] levels.
    archive: Vec<Vec<History>>,
}

impl<'a, const CELLS: usize> Beam<'a, CELLS> {
    fn new(task: &'a Task, width: u64) -> Self {
        let width = width.min((LEVEL_BYTES / (2 * CELLS + 32)) as u64) as usize;
        let mut position = Position { tile_at: [0; CELLS], cell_of: [0; CELLS] };
        let mut hash = 0;
        for (cell, &tile) in task.tiles.iter().enumerate() {
            position.tile_at[cell] = tile;
            position.cell_of[usize::from(tile)] = cell as u8;
            hash ^= if cell == task.blank { 0 } else { key(tile, cell as u8) };
        }
        let blank = task.blank as u8;
        Beam {
            task,
            guide: Guide::new(task),
            width,
            depth: 0,
            level: vec![Survivor {
                position,
                history: History::default(),
                hash,
                score: 0,
                blank,
                came_from: blank,
            }],
            children: Vec::new(),
            seen: vec![0; (2 * width).next_power_of_two().max(1 << 16)],
            archive: Vec::new(),
        }
    }

    fn run(mut self, stop: &Stop) -> Option<Vec<Move>> {
        let patience = 4 * (self.task.size.rows() + self.task.size.cols()) + 32;
        let mut next = Vec::new();
        let mut record = 0;
        let mut record_depth = 0;
        while self.depth < record_depth + patience {
            if stop.is_requested() {
                return None;
            }
            let best = self.expand();
            if best < record {
                record = best;
                record_depth = self.depth;
            }
            self.keep_best(best);
            let goal = self.make_children(&mut next);
            if next.is_empty() {
                break;
            }
            std::mem::swap(&mut self.level, &mut next);
            self.depth += 1;
            if let Some(goal) = goal {
                return Some(self.moves(self.level[goal].history));
            }
        }
        self.level.iter().min_by_key(|node| node.score).map(|node| self.moves(node.history))
    }

    /// Scores every move from the level, and returns the best score.
    fn expand(&mut self) -> i32 {
        self.children.clear();
        let mut best = i32::MAX;
        for (node, parent) in self.level.iter().zip(0..) {
            let round_blank = self.guide.headings_round(&node.position, node.blank);
            for &exit in self.task.exits[usize::from(node.blank)]
                .iter()
                .filter(|exit| exit.to != node.came_from)
            {
                let score =
                    node.score + self.guide.change(&node.position, node.blank, round_blank, exit);
                best = best.min(score);
                self.children.push(Successor { score, parent, exit, is_new: true });
            }
        }
        best
    }

    /// Keeps the `width` best children, in their order.
    fn keep_best(&mut self, best: i32) {
        let grade = |child: &Successor| ((child.score - best) as usize).min(SCORE_RANGE - 1);
        let mut quotas = [0u32; SCORE_RANGE];
        for child in &self.children {
            quotas[grade(child)] += 1;
        }
        let mut room = self.width as u32;
        for quota in &mut quotas {
            *quota = room.min(*quota);
            room -= *quota;
        }
        retain(&mut self.children, |child| {
            let quota = &mut quotas[grade(child)];
            std::mem::replace(quota, quota.saturating_sub(1)) > 0
        });
    }

    /// Makes the children that have not been seen, and returns the goal's place among them.
    fn make_children(&mut self, next: &mut Vec<Survivor<CELLS>>) -> Option<usize> {
        let level = &self.level;
        let seen = &mut self.seen;
        let hash = |child: &Successor| {
            let parent = &level[child.parent as usize];
            let from = child.exit.to;
            let tile = parent.position.tile_at[index::<CELLS>(from)];
            parent.hash ^ key(tile, from) ^ key(tile, parent.blank)
        };
        // A loop of its own, so that the loads overlap.
        for child in &mut self.children {
            let hash = hash(child);
            let last = seen.len() - 1;
            // The lowest bit is set, so that an empty place matches nothing.
            let mark = (hash >> 32) as u32 | 1;
            child.is_new = std::mem::replace(&mut seen[hash as usize & last], mark) != mark;
        }
        retain(&mut self.children, |child| child.is_new);
        let is_shelved =
            self.depth > 0 && self.depth.is_multiple_of(RECENT) && !self.children.is_empty();
        if is_shelved {
            self.archive.push(level.iter().map(|node| node.history).collect());
        }
        next.clear();
        let mut goal = None;
        for child in &self.children {
            let node = next.push_mut(level[child.parent as usize]);
            // The tile comes from the cell that the blank goes to.
            let Exit { step, to: from } = child.exit;
            let to = node.blank;
            let position = &mut node.position;
            position.cell_of[index::<CELLS>(position.tile_at[index::<CELLS>(from)])] = to;
            position.tile_at.swap(index::<CELLS>(from), index::<CELLS>(to));
            node.hash = hash(child);
            node.score = child.score;
            node.blank = from;
            node.came_from = to;
            node.history.recent = (node.history.recent << 2) | step as u64;
            if is_shelved {
                node.history.earlier = child.parent;
            }
            if node.hash == 0 && node.position.tile_at[..self.task.size.cells()].is_sorted() {
                goal = Some(next.len() - 1);
            }
        }
        goal
    }

    /// The path to a board of the current level.
    fn moves(&self, mut history: History) -> Vec<Move> {
        let mut moves = Vec::with_capacity(self.depth);
        let mut count = self.depth - RECENT * self.archive.len();
        for shelf in self.archive.iter().rev().map(Some).chain([None]) {
            moves.extend(
                (0..count).map(|back| Move::ALL[(history.recent >> (2 * back)) as usize % 4]),
            );
            history = shelf.map_or(history, |shelf| shelf[history.earlier as usize]);
            count = RECENT;
        }
        moves.reverse();
        moves
    }
}

/// [`Vec::retain`] without a branch, which here would be mispredicted half of the time.
#[inline(always)]
fn retain(children: &mut Vec<Successor>, mut is_kept: impl FnMut(&Successor) -> bool) {
    let mut kept = 0;
    for place in 0..children.len() {
        let child = children[place];
        children[kept] = child;
        kept += usize::from(is_kept(&child));
    }
    children.truncate(kept);
}
