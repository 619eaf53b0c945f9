//! An automaton that refuses a run of moves if an earlier run does the same (Taylor and Korf, 1993).
//!
//! Earlier means shorter, or as long and first in the order of the moves. The earlier run must stay
//! inside the rectangle that the blank covers in the refused one, so it can be made wherever that
//! can. The first of the shortest paths therefore has no refused run in it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::parallel::lock;
use crate::puzzle::{Move, Order, Size};

/// Longer runs are tried until there are this many, which takes a few milliseconds.
const ENOUGH_RUNS: usize = 40_000;
/// A run is two bits a move, below a leading 1.
const LONGEST_RUN: u32 = 31;
/// The cells within reach of a blank in the middle of a 5x5 board's worth of room on every side.
const ROOM: usize = 9 * 9;

pub(super) type State = u16;

pub(super) struct Automaton {
    /// By state, then move.
    next: Vec<[State; 4]>,
}

/// The first and last row and column that the blank has visited.
#[derive(Clone, Copy)]
struct Extent([[u8; 2]; 2]);

#[derive(Clone)]
struct MoveRun {
    moves: u64,
    /// The cell that each cell's tile came from.
    tiles: [u8; ROOM],
    blank: [u8; 2],
    extent: Extent,
}

impl Automaton {
    pub(super) const START: State = 0;
    pub(super) const REFUSED: State = State::MAX;

    /// It refuses only a move that undoes the last, so it keeps every shortest path.
    pub(super) fn plain() -> Automaton {
        Automaton::refusing(&Move::ALL.map(|step| with_move(with_move(1, step), step.opposite())))
    }

    /// The automaton for a size of up to 25 cells, which is made once.
    pub(super) fn of(size: Size, order: Order) -> Arc<Automaton> {
        static MADE: Mutex<Vec<(Size, Order, Arc<Automaton>)>> = Mutex::new(Vec::new());
        let mut made = lock(&MADE);
        for (known_size, known_order, automaton) in made.iter() {
            if *known_size == size && *known_order == order {
                return automaton.clone();
            }
        }
        let automaton = Arc::new(Automaton::refusing(&needless_runs(size, order)));
        made.push((size, order, automaton.clone()));
        automaton
    }

    #[inline(always)]
    pub(super) fn next(&self, state: State) -> &[State; 4] {
        &self.next[usize::from(state)]
    }

    /// Aho and Corasick's construction. No run is part of another.
    fn refusing(runs: &[u64]) -> Automaton {
        let mut next = vec![[Automaton::START; 4]];
        for &run in runs {
            let mut state = 0;
            for place in (0..run.ilog2() / 2).rev() {
                let step = (run >> (2 * place)) as usize % 4;
                if place == 0 {
                    next[state][step] = Automaton::REFUSED;
                } else if next[state][step] == Automaton::START {
                    next[state][step] = State::try_from(next.len()).expect("the runs are few");
                    next.push([Automaton::START; 4]);
                }
                state = next[state][step].into();
            }
        }
        // Each state, with that of its longest proper suffix, which supplies the missing moves.
        let mut queue: VecDeque<_> =
            next[0].iter().map(|&first| (first, Automaton::START)).collect();
        while let Some((state, suffix)) = queue.pop_front() {
            let inherited = next[usize::from(suffix)];
            for (own, inherited) in next[usize::from(state)].iter_mut().zip(inherited) {
                match *own {
                    Automaton::START => *own = inherited,
                    Automaton::REFUSED => {}
                    longer => queue.push_back((longer, inherited)),
                }
            }
        }
        Automaton { next }
    }
}

fn with_move(run: u64, step: Move) -> u64 {
    (run << 2) | step as u64
}

/// The shortest runs that an earlier one equals, by a breadth-first search on an unbounded board.
fn needless_runs(size: Size, order: Order) -> Vec<u64> {
    let blank = [size.rows() as u8 - 1, size.cols() as u8 - 1];
    let extent = Extent(blank.map(|middle| [middle; 2]));
    let start = MoveRun { moves: 1, tiles: std::array::from_fn(|cell| cell as u8), blank, extent };
    let mut extents = FxHashMap::<_, SmallVec<[Extent; 2]>>::default();
    extents.entry(start.tiles).or_default().push(extent);
    let mut level = vec![start];
    let mut needless = Vec::new();
    for length in 1..=LONGEST_RUN {
        if extents.len() >= ENOUGH_RUNS {
            break;
        }
        let allowed: FxHashSet<_> = level.iter().map(|run| run.moves).collect();
        let leading_one = 1 << (2 * (length - 1));
        let without_first = |moves: u64| (moves % leading_one) | leading_one;
        let mut longer = Vec::new();
        for shorter in &level {
            for step in order.moves() {
                // A run whose end is needless is refused by that end already.
                if !allowed.contains(&without_first(with_move(shorter.moves, step))) {
                    continue;
                }
                let Some(run) = shorter.after(step, size) else { continue };
                let earlier = extents.entry(run.tiles).or_default();
                if earlier.iter().any(|earlier| earlier.is_inside(run.extent)) {
                    needless.push(run.moves);
                } else {
                    earlier.push(run.extent);
                    longer.push(run);
                }
            }
        }
        level = longer;
    }
    needless
}

impl MoveRun {
    /// `None` if no board of the size has room for it.
    fn after(&self, step: Move, size: Size) -> Option<MoveRun> {
        let (axis, change) = [(0, -1), (0, 1), (1, -1), (1, 1)][step as usize];
        let place = self.blank[axis].checked_add_signed(change)?;
        let [first, last] = self.extent.0[axis];
        let first = first.min(place);
        let last = last.max(place);
        if usize::from(last - first) >= [size.rows(), size.cols()][axis] {
            return None;
        }
        let mut run = self.clone();
        run.moves = with_move(self.moves, step);
        run.blank[axis] = place;
        run.extent.0[axis] = [first, last];
        let cell =
            |[row, col]: [u8; 2]| usize::from(row) * (2 * size.cols() - 1) + usize::from(col);
        run.tiles.swap(cell(self.blank), cell(run.blank));
        Some(run)
    }
}

impl Extent {
    fn is_inside(self, other: Extent) -> bool {
        self.0.iter().zip(other.0).all(|(own, other)| other[0] <= own[0] && own[1] <= other[1])
    }
}
