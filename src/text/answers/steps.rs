//! A path as it was written, and following it.

use crate::puzzle::{Board, Move, Path};
use crate::text::notation::Notation;

/// A path as it was written, not yet known to be legal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Steps {
    /// Letters or words. The [`Notation`] says whether the blank or the tile moves that way.
    Directions(Path),
    /// The tiles that slide.
    Tiles(Vec<u8>),
    /// The boards on the way, with or without the first.
    Boards(Vec<Board>),
    /// Steps that say more.
    Described(Vec<Step>),
}

/// One step of a path. All that it names must hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The way that something moves.
    pub direction: Option<Move>,
    /// Whether that is the blank or the tile, if the step says so.
    pub notation: Option<Notation>,
    /// The tile that slides.
    pub tile: Option<u8>,
    /// The board afterwards.
    pub board: Option<Box<Board>>,
}

/// How far a path could be followed.
pub(crate) struct Replay {
    /// The moves that the path has, legal or not.
    pub(crate) length: usize,
    /// How many of them were made before one could not be.
    pub(crate) made: usize,
    pub(crate) end: Board,
}

impl Steps {
    /// The simplest form that says all that these steps do.
    pub(super) fn of(steps: Vec<Step>) -> Steps {
        let is_bare = |step: &Step| step.notation.is_none() && step.board.is_none();
        let direction =
            |step: &Step| step.direction.filter(|_| is_bare(step) && step.tile.is_none());
        let tile =
            |step: &Step| step.tile.filter(|_| step.board.is_none() && step.direction.is_none());
        (steps.iter().map(direction).collect::<Option<_>>().map(Steps::Directions))
            .or_else(|| steps.iter().map(tile).collect::<Option<_>>().map(Steps::Tiles))
            .unwrap_or(Steps::Described(steps))
    }

    /// Follows the path, last step first if it is `reversed`, and shows `visit` each of the blank's
    /// moves with the board after it.
    #[inline]
    pub(crate) fn replay(
        &self,
        start: &Board,
        notation: Notation,
        reversed: bool,
        mut visit: impl FnMut(Move, &Board),
    ) -> Replay {
        let (skip, count) = match self {
            Steps::Directions(moves) => (0, moves.len()),
            Steps::Tiles(tiles) => (0, tiles.len()),
            Steps::Described(steps) => (0, steps.len()),
            Steps::Boards(boards) => {
                let first = if reversed { boards.last() } else { boards.first() };
                (usize::from(first == Some(start)), boards.len())
            }
        };
        let (mut end, mut made) = (start.clone(), 0);
        for position in skip..count {
            let index = if reversed { count - 1 - position } else { position };
            let step = match self {
                Steps::Directions(moves) => Some(notation.blank_move(moves[index])),
                Steps::Tiles(tiles) => end.move_of_tile(tiles[index]),
                Steps::Boards(boards) => move_between(&end, &boards[index]),
                Steps::Described(steps) => steps[index].on(&end, notation),
            };
            let Some(step) = step.filter(|&step| end.slide(step).is_some()) else { break };
            made += 1;
            visit(step, &end);
        }
        Replay { length: count - skip, made, end }
    }
}

impl Step {
    /// The blank's move, if all that the step names agrees on one.
    fn on(&self, board: &Board, notation: Notation) -> Option<Move> {
        let named = [
            self.direction
                .map(|direction| Some(self.notation.unwrap_or(notation).blank_move(direction))),
            self.tile.map(|tile| board.move_of_tile(tile)),
            self.board.as_ref().map(|next| move_between(board, next)),
        ];
        named.into_iter().flatten().reduce(|first, other| first.filter(|_| first == other))?
    }
}

pub(super) fn move_between(board: &Board, next: &Board) -> Option<Move> {
    let step = board.move_of_tile(*board.tiles().get(next.blank())?)?;
    (board.after(step).as_ref() == Some(next)).then_some(step)
}

/// A number too high for any tile becomes the blank, which can never be the tile that slides.
pub(super) fn as_tile(number: u64) -> u8 {
    number.try_into().unwrap_or(0)
}
