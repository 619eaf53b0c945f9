//! Every board within some moves of a goal, at any size.

use std::collections::HashSet;
use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::puzzle::{Board, Move};

/// Levels are added until there are this many boards: to depth 20 for 3x3, and 14 for 4x4.
const ENOUGH_BOARDS: usize = 50_000;

/// The boards in order of depth, so the goal is the first.
pub(crate) struct Ball {
    pub(crate) boards: IndexSet<Board, FxBuildHasher>,
    pub(crate) depths: Vec<u32>,
    /// By board, then move: the board that it leads to, if that is here.
    pub(crate) neighbours: Vec<[Option<u32>; 4]>,
}

impl Ball {
    pub(crate) fn around(goal: &Board) -> Ball {
        let boards = IndexSet::from_iter([goal.clone()]);
        let mut ball = Ball { boards, depths: vec![0], neighbours: Vec::new() };
        let mut radius = u32::MAX;
        while let Some(&depth) = ball.depths.get(ball.neighbours.len()) {
            if ball.boards.len() >= ENOUGH_BOARDS {
                radius = radius.min(ball.radius());
            }
            let next = Move::ALL.map(|step| ball.boards[ball.neighbours.len()].after(step));
            let mut place = |board| {
                if depth < radius {
                    Some(ball.boards.insert_full(board).0)
                } else {
                    ball.boards.get_index_of(&board)
                }
            };
            ball.neighbours.push(next.map(|board| Some(place(board?)? as u32)));
            ball.depths.resize(ball.boards.len(), depth + 1);
        }
        ball
    }

    pub(crate) fn radius(&self) -> u32 {
        self.depths[self.depths.len() - 1]
    }

    pub(crate) fn except(&self, depth: u32, excluded: &HashSet<Board>) -> Vec<&Board> {
        self.boards[self.level(depth)].iter().filter(|board| !excluded.contains(board)).collect()
    }

    /// The places of the boards at one depth.
    pub(crate) fn level(&self, depth: u32) -> Range<usize> {
        self.depths.partition_point(|&own| own < depth)
            ..self.depths.partition_point(|&own| own <= depth)
    }
}
