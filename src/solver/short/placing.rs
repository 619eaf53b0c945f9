//! Solving the line that is farthest from the blank's home, as a person would.
//!
//! At least two more lines lie behind it, so the blank can always get round the tile that it leads.
//! The last tile cannot enter without moving the one before it. Those two are gathered in the six
//! cells at the line's end, where a tiny search finishes them.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::task::Task;
use crate::puzzle::{Exit, Move, Size};

const UNREACHED: u8 = u8::MAX;

/// The task that is left. The longer side of this one must be at least 3.
pub(super) fn place_far_line(task: Task) -> Task {
    let rows = task.size.rows();
    let cols = task.size.cols();
    let is_row = rows >= cols;
    let (blank_row, blank_col) = task.size.row_col(task.blank_home);
    let (depth, length, blank_line) =
        if is_row { (rows, cols, blank_row) } else { (cols, rows, blank_col) };
    let cell = |behind: usize, along: usize| {
        let line = if 2 * blank_line >= depth { behind } else { depth - 1 - behind };
        if is_row { line * cols + along } else { along * cols + line }
    };
    let mut placer = Placer { is_locked: vec![false; rows * cols], task };
    for home in (0..length - 1).map(|along| cell(0, along)) {
        placer.lead(home, &[home]);
        placer.is_locked[home] = true;
    }
    let window: Vec<_> =
        (0..3).flat_map(|behind| [cell(behind, length - 2), cell(behind, length - 1)]).collect();
    placer.finish(&window);
    let smaller = if is_row { Size::new(rows - 1, cols) } else { Size::new(rows, cols - 1) };
    placer.task.without(&placer.is_locked, smaller.expect("two lines are left"))
}

struct Placer {
    task: Task,
    is_locked: Vec<bool>,
}

impl Placer {
    /// Brings a tile to one of some cells.
    fn lead(&mut self, tile: usize, targets: &[usize]) {
        let mut at = self.task.cell_of(tile);
        if targets.contains(&at) {
            return;
        }
        let steps = self.steps_to(targets);
        while steps[at] > 0 {
            let size = self.task.size;
            self.walk(at, |cell| steps[cell] < steps[at] && size.steps(cell, at) == 1);
            let exit =
                self.task.exits[self.task.blank].iter().find(|exit| usize::from(exit.to) == at);
            let step = exit.expect("the blank is beside the tile").step;
            at = self.task.blank;
            self.task.slide(step);
        }
    }

    /// Each cell's distance from the nearest target, through cells that are not locked.
    fn steps_to(&self, targets: &[usize]) -> Vec<u8> {
        let mut steps = vec![UNREACHED; self.is_locked.len()];
        let mut queue: VecDeque<_> = targets.iter().copied().collect();
        for &cell in targets.iter() {
            steps[cell] = 0;
        }
        while let Some(cell) = queue.pop_front() {
            for next in self.task.exits[cell].iter().map(|exit| usize::from(exit.to)) {
                if steps[next] == UNREACHED && !self.is_locked[next] {
                    steps[next] = steps[cell] + 1;
                    queue.push_back(next);
                }
            }
        }
        steps
    }

    /// Takes the blank to the nearest wanted cell, round the locked ones and `avoided`.
    fn walk(&mut self, avoided: usize, is_wanted: impl Fn(usize) -> bool) {
        let mut is_seen = self.is_locked.clone();
        is_seen[avoided] = true;
        is_seen[self.task.blank] = true;
        let exits = &self.task.exits;
        let destination = |exit: &Exit| (exit.step, usize::from(exit.to));
        let after = |&cell: &usize| exits[cell].iter().map(destination);
        let is_new = |&cell: &usize| !std::mem::replace(&mut is_seen[cell], true);
        let moves = shortest(self.task.blank, after, is_new, |&cell| is_wanted(cell));
        for step in moves {
            self.task.slide(step);
        }
    }

    /// Solves the first two cells of a window of six. The first is solved already, and locked.
    fn finish(&mut self, window: &[usize]) {
        let homes = [window[0], window[1]];
        let is_inside = |cell| window.contains(&cell);
        if self.task.cell_of(homes[1]) != homes[1] {
            self.lead(homes[1], &window[1..]);
            let last = self.task.cell_of(homes[1]);
            self.walk(last, is_inside);
            let after = |state: &Pair| state.successors(&self.task, window);
            let start = Pair { blank: self.task.blank, cells: [homes[0], last] };
            let mut seen = FxHashSet::default();
            let moves =
                shortest(start, after, |&state| seen.insert(state), |state| state.cells == homes);
            for step in moves {
                self.task.slide(step);
            }
        }
        self.is_locked[homes[1]] = true;
    }
}

/// Where the blank and the last two tiles of a line are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pair {
    blank: usize,
    cells: [usize; 2],
}

impl Pair {
    /// Each move that keeps the blank inside a window, and the state after it.
    fn successors<'a>(
        self,
        task: &'a Task,
        window: &'a [usize],
    ) -> impl Iterator<Item = (Move, Pair)> {
        let inside = task.exits[self.blank].iter().filter(|exit| window.contains(&exit.to.into()));
        inside.map(move |exit| (exit.step, self.with_blank_at(exit.to.into())))
    }

    fn with_blank_at(self, to: usize) -> Pair {
        Pair { blank: to, cells: self.cells.map(|cell| if cell == to { self.blank } else { cell }) }
    }
}

/// A state of a search, with the place of its parent in the queue, and the move from there.
struct Reached<S> {
    state: S,
    parent: usize,
    step: Move,
}

/// The moves to the nearest wanted state, by a breadth-first search. There must be one.
fn shortest<S, I: Iterator<Item = (Move, S)>>(
    start: S,
    after: impl Fn(&S) -> I,
    mut is_new: impl FnMut(&S) -> bool,
    is_wanted: impl Fn(&S) -> bool,
) -> Vec<Move> {
    let mut queue = Vec::with_capacity(32);
    queue.push(Reached { state: start, parent: 0, step: Move::Up });
    let mut place = 0;
    while !is_wanted(&queue[place].state) {
        for (step, state) in after(&queue[place].state) {
            if is_new(&state) {
                queue.push(Reached { state, parent: place, step });
            }
        }
        place += 1;
    }
    let mut moves = Vec::new();
    while place != 0 {
        moves.push(queue[place].step);
        place = queue[place].parent;
    }
    moves.reverse();
    moves
}
