//! The names that options give to the library's choices.

use crate::search::{Algorithm, Heuristic};
use crate::text::{BoardFormat, Notation};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub(super) enum NotationName {
    /// U, D, L and R name the way that the blank moves
    #[default]
    Blank,
    /// U, D, L and R name the way that the tile moves
    Tile,
    /// The numbers of the tiles that move
    Numbers,
}

impl From<NotationName> for Notation {
    fn from(name: NotationName) -> Notation {
        match name {
            NotationName::Blank => Notation::Blank,
            NotationName::Tile => Notation::Tile,
            NotationName::Numbers => Notation::Numbers,
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum BoardFormatName {
    /// 1 2 3 4 5 6 7 8 0
    Spaces,
    /// 123456780
    Compact,
    /// 1,2,3,4,5,6,7,8,0
    Commas,
    /// A line for each row
    Grid,
    /// A line with the size, then a line for each row
    Sized,
}

impl From<BoardFormatName> for BoardFormat {
    fn from(name: BoardFormatName) -> BoardFormat {
        match name {
            BoardFormatName::Spaces => BoardFormat::Spaces,
            BoardFormatName::Compact => BoardFormat::Compact,
            BoardFormatName::Commas => BoardFormat::Commas,
            BoardFormatName::Grid => BoardFormat::Grid,
            BoardFormatName::Sized => BoardFormat::Sized,
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum HeuristicName {
    /// The tiles that are not in their goal cells
    Misplaced,
    /// The rows and columns between each tile and its goal cell, added up
    Manhattan,
    /// Manhattan, plus 2 for each tile that must leave its goal row or column to let others pass
    LinearConflict,
}

impl From<HeuristicName> for Heuristic {
    fn from(name: HeuristicName) -> Heuristic {
        match name {
            HeuristicName::Misplaced => Heuristic::Misplaced,
            HeuristicName::Manhattan => Heuristic::Manhattan,
            HeuristicName::LinearConflict => Heuristic::LinearConflict,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum AlgorithmName {
    /// Look the answer up; past 12 cells, the fastest optimal search
    Table,
    /// Depth-first search, whose paths are far from shortest
    Dfs,
    /// Breadth-first search
    Bfs,
    /// Iterative-deepening depth-first search
    Iddfs,
    /// A*
    Astar,
    /// Iterative-deepening A*
    Idastar,
    /// Greedy best-first search, whose paths need not be shortest
    Greedy,
}

impl AlgorithmName {
    /// `None` is the table.
    pub(super) fn with(self, heuristic: Heuristic) -> Option<Algorithm> {
        match self {
            AlgorithmName::Table => None,
            AlgorithmName::Dfs => Some(Algorithm::Dfs),
            AlgorithmName::Bfs => Some(Algorithm::Bfs),
            AlgorithmName::Iddfs => Some(Algorithm::Iddfs),
            AlgorithmName::Astar => Some(Algorithm::AStar(heuristic)),
            AlgorithmName::Idastar => Some(Algorithm::IdaStar(heuristic)),
            AlgorithmName::Greedy => Some(Algorithm::Greedy(heuristic)),
        }
    }
}
