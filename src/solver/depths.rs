//! Drawing boards of a chosen depth where there is no full table.
//!
//! Near the goal all of them can be listed. A deeper one is taken from a shortest path of the end of
//! a random walk, which proves its depth. That draw is not uniform.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use indexmap::IndexSet;
use rand::seq::{IndexedRandom, index};

use super::ball::Ball;
use super::core::Solver;
use super::error::{GenerateError, SolveError};
use super::random::Seeded;
use crate::puzzle::{Board, Move, Size};

/// No 4x4 board is deeper (Brüngger, Marzetta, Fukuda and Nievergelt, 1999).
const DEEPEST_FIFTEEN: u32 = 80;
/// At other sizes nothing deeper can be proved.
const DEEPEST_TRIED: u32 = 200;

/// Makes random moves, none of which undoes the last.
pub(crate) fn walk(start: &Board, moves: u32, random: &mut Seeded) -> Board {
    let mut board = start.clone();
    let mut back = None;
    for _ in 0..moves {
        let is_onward = |&step: &Move| {
            Some(step) != back && board.size().neighbour(board.blank(), step).is_some()
        };
        let onward: Vec<_> = Move::ALL.into_iter().filter(is_onward).collect();
        let step = *onward.choose(random).expect("every cell has two neighbours");
        board.slide(step);
        back = Some(step.opposite());
    }
    board
}

impl Solver {
    /// The part of a range in which there may be boards.
    pub(super) fn possible_depths(
        &self,
        range: &RangeInclusive<u32>,
    ) -> Result<RangeInclusive<u32>, GenerateError> {
        let first = *range.start();
        let is_fifteen = self.goal.size() == Size::FIFTEEN_PUZZLE;
        match if is_fifteen { DEEPEST_FIFTEEN } else { DEEPEST_TRIED } {
            _ if range.is_empty() => Err(GenerateError::EmptyRange(range.clone())),
            deepest if first <= deepest => Ok(first..=deepest.min(*range.end())),
            max_depth if is_fifteen => Err(GenerateError::TooDeep { max_depth }),
            _ => Err(GenerateError::OutOfReach { depth: first }),
        }
    }

    /// `count` distinct boards at one depth, or all if there are fewer.
    pub(super) fn draw_at(
        &self,
        ball: &Ball,
        depth: u32,
        count: usize,
        excluded: &HashSet<Board>,
        random: &mut Seeded,
    ) -> Result<Vec<Board>, GenerateError> {
        if depth <= ball.radius() {
            let level = ball.except(depth, excluded);
            let chosen = index::sample(random, level.len(), count.min(level.len()));
            return Ok(chosen.iter().map(|place| level[place].clone()).collect());
        }
        let mut boards = IndexSet::new();
        let limits = self.limits();
        while boards.len() < count {
            let start = limits.clock.now();
            let mut farthest = self.goal.clone();
            let mut farthest_depth = 0;
            loop {
                // A few moves more than are lacking let it leave a board whose neighbours are all nearer.
                let board = walk(&farthest, (depth - farthest_depth).min(20) + 4, random);
                let path = match self.solve(&board) {
                    _ if limits.stop.is_requested() => return Err(GenerateError::Stopped),
                    Err(SolveError::OutOfMemory(error)) => return Err(error.into()),
                    Ok(path) if limits.clock.since(start) <= limits.timeout => path,
                    _ => return Err(GenerateError::OutOfReach { depth }),
                };
                let spare = path.len().checked_sub(depth as usize);
                match spare.map(|spare| board.after_all(&path[..spare])) {
                    Some(found) if !excluded.contains(&found) && boards.insert(found.clone()) => {
                        break;
                    }
                    // That board is taken already, so the walk starts again.
                    Some(_) => {
                        farthest = self.goal.clone();
                        farthest_depth = 0;
                    }
                    None if path.len() as u32 >= farthest_depth => {
                        farthest = board;
                        farthest_depth = path.len() as u32;
                    }
                    None => {}
                }
            }
        }
        Ok(boards.into_iter().collect())
    }
}
