//! The steps of a written path, and playing them on a board.

use crate::puzzle::{Board, Move, Path};
use crate::text::notation::Notation;

/// What a description says has moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mover {
    Blank,
    Tile,
    /// A bare number, as in `2 down`. It is taken for a tile, but it may be a count.
    Number,
    /// A tile in a column of its own. A direction beside it is taken for its own, but it may be the blank's.
    Column,
}

/// All that one description of a move names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Description {
    pub(super) direction: Option<Move>,
    pub(super) tile: Option<u8>,
    pub(super) mover: Option<Mover>,
}

impl Description {
    /// The blank's move, if it names a direction.
    fn blank_move(self, notation: Notation) -> Option<Move> {
        let direction = self.direction?;
        Some(match self.mover {
            None => notation.blank_move(direction),
            Some(Mover::Blank) => direction,
            Some(Mover::Tile | Mover::Number | Mover::Column) => direction.opposite(),
        })
    }

    /// The move that it names on a board; `None` if its tile cannot slide, or not in its direction.
    fn move_on(self, board: &Board, notation: Notation) -> Option<Move> {
        let by_direction = self.blank_move(notation);
        let Some(tile) = self.tile else { return by_direction };
        let by_tile = board.move_of_tile(tile)?;
        by_direction.is_none_or(|step| step == by_tile).then_some(by_tile)
    }
}

/// One move, which may be described twice: `Up - swap the blank with 5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(super) first: Description,
    pub(super) second: Option<Description>,
}

impl Step {
    pub(super) fn of_direction(direction: Move) -> Step {
        let first = Description { direction: Some(direction), ..Description::default() };
        Step { first, second: None }
    }

    pub(super) fn of_tile(tile: u8) -> Step {
        let first = Description { direction: None, tile: Some(tile), mover: Some(Mover::Tile) };
        Step { first, second: None }
    }

    /// A step is legal only if all that it names holds.
    fn move_on(self, board: &Board, notation: Notation) -> Option<Move> {
        let step = self.first.move_on(board, notation)?;
        let is_agreed =
            self.second.is_none_or(|second| second.move_on(board, notation) == Some(step));
        is_agreed.then_some(step)
    }

    /// The blank's move, if that does not depend on the board.
    fn move_on_any_board(self, notation: Notation) -> Option<Move> {
        if self.first.tile.is_some() || self.second.is_some() {
            return None;
        }
        self.first.blank_move(notation)
    }
}

/// A path, and how far it can be followed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The blank's moves. Tiles and boards give none from an illegal one on.
    pub moves: Path,
    /// How many of them can be made.
    pub legal: usize,
    /// The number of steps in the answer.
    pub length: usize,
    /// The board after the legal moves.
    pub end: Board,
}

impl Replay {
    #[inline]
    pub(super) fn of_moves(start: &Board, moves: Path) -> Replay {
        let mut end = start.clone();
        let legal = moves.iter().take_while(|&&step| end.slide(step).is_some()).count();
        Replay { length: moves.len(), moves, legal, end }
    }

    pub(super) fn of_steps(start: &Board, steps: &[Step], notation: Notation) -> Replay {
        let mut end = start.clone();
        let mut moves = Path::default();
        for step in steps {
            match step.move_on(&end, notation) {
                Some(found) if end.slide(found).is_some() => moves.push(found),
                _ => break,
            }
        }
        let legal = moves.len();
        moves.extend(steps[legal..].iter().map_while(|step| step.move_on_any_board(notation)));
        Replay { moves, legal, length: steps.len(), end }
    }

    /// Whether every move is legal, and they end at `goal`.
    pub(crate) fn reaches(&self, goal: &Board) -> bool {
        self.legal == self.length && self.end == *goal
    }
}
