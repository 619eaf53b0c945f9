use super::{Board, Size};

/// What counts as solved. The three named goals exist at every size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// The tiles in order, then the blank: `1 2 3/4 5 6/7 8 0`.
    #[default]
    Last,
    /// The blank, then the tiles in order: `0 1 2/3 4 5/6 7 8`.
    First,
    /// A clockwise spiral that ends with the blank: `1 2 3/8 0 4/7 6 5`.
    Snail,
    /// Any board.
    Board(Board),
}

/// A goal board of one size was asked for at another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board is {}x{} but the goal is {}x{}; give a goal of the same size",
    .board.rows(), .board.cols(), .goal.rows(), .goal.cols())]
pub struct GoalSizeError {
    /// The board's size.
    pub board: Size,
    /// The goal's size.
    pub goal: Size,
}

impl Goal {
    /// The goals that have names.
    pub const USUAL: [Goal; 3] = [Goal::Last, Goal::First, Goal::Snail];

    /// The usual goal that a board is, if any.
    pub fn named(board: &Board) -> Option<Goal> {
        Goal::USUAL.into_iter().find(|usual| usual.board(board.size()).as_ref() == Ok(board))
    }

    /// A board as a goal, by its name if it has one.
    pub fn of(board: &Board) -> Goal {
        Goal::named(board).unwrap_or_else(|| Goal::Board(board.clone()))
    }

    /// The solved board at a size.
    pub fn board(&self, size: Size) -> Result<Board, GoalSizeError> {
        match self {
            Goal::Last => Ok(Board::from_fn(size, |cell| ((cell + 1) % size.cells()) as u8)),
            Goal::First => Ok(Board::from_fn(size, |cell| cell as u8)),
            Goal::Snail => Ok(snail(size)),
            Goal::Board(board) if board.size() == size => Ok(board.clone()),
            Goal::Board(board) => Err(GoalSizeError { board: size, goal: board.size() }),
        }
    }
}

fn snail(size: Size) -> Board {
    use super::Move::{Down, Left, Right, Up};
    let mut tiles = [0; Size::MAX_CELLS];
    let mut cell = 0;
    let mut turns = 0;
    for tile in 1..size.cells() {
        tiles[cell] = tile as u8;
        cell = loop {
            match size.neighbour(cell, [Right, Down, Left, Up][turns % 4]) {
                Some(next) if tiles[next] == 0 => break next,
                _ => turns += 1,
            }
        };
    }
    Board::from_fn(size, |cell| tiles[cell])
}
