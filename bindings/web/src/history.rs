//! The boards of a game so far, with what is known of each.

use serde::{Deserialize, Serialize};
use tilebase::{Board, Move, Path};

/// A solution to the goal, and how much shorter another could be.
#[derive(Clone)]
pub struct Solution {
    pub path: Vec<Move>,
    pub lower_bound: usize,
}

impl Solution {
    pub fn is_shortest(&self) -> bool {
        self.path.len() == self.lower_bound
    }

    /// What this says of the board that is one move on.
    fn after(&self, step: Move) -> Solution {
        let path = match self.path.split_first() {
            Some((&first, rest)) if first == step => rest.to_vec(),
            _ => [&[step.opposite()], &self.path[..]].concat(),
        };
        Solution { path, lower_bound: self.lower_bound.saturating_sub(1) }
    }

    /// The length of the path that [`Solution::after`] gives.
    fn length_after(&self, step: Move) -> usize {
        if self.path.first() == Some(&step) { self.path.len() - 1 } else { self.path.len() + 1 }
    }

    /// Keeps the better of each part, and tells whether that changed anything. A path that is only
    /// as good is not taken, so that hints do not change under a player who follows them.
    fn improve(&mut self, other: Solution) -> bool {
        let is_better = other.path.len() < self.path.len() || other.lower_bound > self.lower_bound;
        self.lower_bound = self.lower_bound.max(other.lower_bound);
        if other.path.len() < self.path.len() {
            self.path = other.path;
        }
        is_better
    }
}

/// What is known of one position, in a form that is short enough to store after every move.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Known {
    lower_bound: usize,
    /// It is left out if the path from the next position gives one as short.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    path: Option<Path>,
}

/// A move that was made.
#[derive(Clone, Copy)]
pub struct Slide {
    pub step: Move,
    pub tile: u8,
}

pub struct Position {
    pub board: Board,
    /// `None` if the board is unsolvable.
    pub solution: Option<Solution>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    Best,
    Wasted,
    Unknown,
}

/// There is always one more position than there are slides.
pub struct History {
    positions: Vec<Position>,
    slides: Vec<Slide>,
}

impl History {
    pub fn new(start: Position) -> History {
        History { positions: vec![start], slides: Vec::new() }
    }

    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    pub fn slides(&self) -> &[Slide] {
        &self.slides
    }

    pub fn now(&self) -> &Position {
        &self.positions[self.slides.len()]
    }

    /// False if the move is illegal.
    pub fn slide(&mut self, step: Move) -> bool {
        let mut board = self.now().board.clone();
        let Some(tile) = board.slide(step) else { return false };
        let solution = self.now().solution.as_ref().map(|solution| solution.after(step));
        self.positions.push(Position { board, solution });
        self.slides.push(Slide { step, tile });
        true
    }

    pub fn undo(&mut self) {
        self.slides.pop();
        self.positions.truncate(self.slides.len() + 1);
    }

    /// Takes in a solution from a board, wherever that is on the history, and passes the gain along.
    pub fn add_solution(&mut self, board: &Board, solution: &Solution) {
        for index in 0..self.positions.len() {
            if self.positions[index].board == *board && self.improve(index, solution.clone()) {
                let later = (index..self.slides.len()).map(|from| (from, from + 1));
                self.spread(later);
                self.spread((0..index).rev().map(|to| (to + 1, to)));
            }
        }
    }

    /// All that is known of each position; nothing if the game is unsolvable.
    pub fn known(&self) -> Vec<Known> {
        let solutions: Vec<&Solution> = self.positions.iter().flat_map(|at| &at.solution).collect();
        let mut known = Vec::new();
        for (index, solution) in solutions.iter().enumerate() {
            let follows_from_next = solutions.get(index + 1).is_some_and(|next| {
                next.length_after(self.slides[index].step.opposite()) <= solution.path.len()
            });
            let path = (!follows_from_next).then(|| Path::from(&solution.path[..]));
            known.push(Known { lower_bound: solution.lower_bound, path });
        }
        known
    }

    /// Takes back in what [`History::known`] gave for the same moves.
    pub fn recall(&mut self, known: Vec<Known>) {
        if known.len() != self.positions.len() {
            return;
        }
        let mut next = Solution { path: Vec::new(), lower_bound: 0 };
        for (index, Known { lower_bound, path }) in known.into_iter().enumerate().rev() {
            let path = match (path, self.slides.get(index)) {
                (Some(path), _) => path.to_vec(),
                (None, Some(slide)) => next.after(slide.step.opposite()).path,
                (None, None) => return,
            };
            next = Solution { path, lower_bound };
            self.improve(index, next.clone());
        }
    }

    fn improve(&mut self, index: usize, solution: Solution) -> bool {
        self.positions[index].solution.as_mut().is_some_and(|known| known.improve(solution))
    }

    /// Goes from neighbour to neighbour for as long as each gains something.
    fn spread(&mut self, pairs: impl Iterator<Item = (usize, usize)>) {
        for (from, to) in pairs {
            let step = self.slides[from.min(to)].step;
            let step = if from < to { step } else { step.opposite() };
            let solution =
                self.positions[from].solution.as_ref().map(|solution| solution.after(step));
            if !solution.is_some_and(|solution| self.improve(to, solution)) {
                return;
            }
        }
    }

    /// What is proved of a slide. Every move changes the distance by one.
    pub fn quality(&self, index: usize) -> Quality {
        match (&self.positions[index].solution, &self.positions[index + 1].solution) {
            (Some(before), Some(after)) if after.path.len() <= before.lower_bound => Quality::Best,
            (Some(before), Some(after)) if after.lower_bound >= before.path.len() => {
                Quality::Wasted
            }
            _ => Quality::Unknown,
        }
    }
}
