//! The part of a board that is still to be solved.

use crate::puzzle::{Board, Exit, Move, Size};

/// Each tile, and the blank too, is named after its goal cell.
pub(super) struct Task {
    pub(super) size: Size,
    /// By cell.
    pub(super) tiles: Vec<u8>,
    pub(super) blank: usize,
    pub(super) blank_home: usize,
    /// By cell: the blank's moves from there, and where they lead.
    pub(super) exits: Vec<Vec<Exit>>,
    /// The moves made so far, on this part and on the larger ones before it.
    pub(super) moves: Vec<Move>,
}

impl Task {
    pub(super) fn new(board: &Board, goal: &Board) -> Task {
        let homes = goal.cells_by_tile();
        let tiles = board.tiles().iter().map(|&tile| homes[usize::from(tile)]).collect();
        Task::of_tiles(board.size(), tiles, board.blank(), Vec::new())
    }

    fn of_tiles(size: Size, tiles: Vec<u8>, blank: usize, moves: Vec<Move>) -> Task {
        let mut exits = vec![Vec::new(); size.cells()];
        for (cell, exits) in exits.iter_mut().enumerate() {
            for step in Move::ALL {
                if let Some(to) = size.neighbour(cell, step) {
                    exits.push(Exit { step, to: to as u8 });
                }
            }
        }
        Task { size, blank, blank_home: tiles[blank].into(), exits, tiles, moves }
    }

    /// The task without some solved cells, which must leave a rectangle of `size`.
    pub(super) fn without(self, solved: &[bool], size: Size) -> Task {
        let renamed = |cell: usize| solved[..cell].iter().filter(|&&is_solved| !is_solved).count();
        let left = self.tiles.iter().zip(solved).filter(|&(_, &is_solved)| !is_solved);
        let tiles = left.map(|(&tile, _)| renamed(tile.into()) as u8).collect();
        Task::of_tiles(size, tiles, renamed(self.blank), self.moves)
    }

    pub(super) fn is_solved(&self) -> bool {
        self.tiles.is_sorted()
    }

    pub(super) fn cell_of(&self, tile: usize) -> usize {
        self.tiles
            .iter()
            .position(|&other| usize::from(other) == tile)
            .expect("every tile is there")
    }

    pub(super) fn slide(&mut self, step: Move) {
        let to = self.size.neighbour(self.blank, step).expect("only legal moves are made");
        self.tiles.swap(std::mem::replace(&mut self.blank, to), to);
        self.moves.push(step);
    }

    /// As a board and a goal.
    pub(super) fn boards(&self) -> (Board, Board) {
        let cells = self.size.cells();
        let tile = |home: usize| ((home + cells - self.blank_home) % cells) as u8;
        (
            Board::from_fn(self.size, |cell| tile(self.tiles[cell].into())),
            Board::from_fn(self.size, tile),
        )
    }
}
