//! What `hint` says of one board.

use serde::Serialize;

use super::rows::{Labels, Tabular};
use super::solution::Unreachable;
use super::words::{counted, legend, table};
use crate::advice::Face;
use crate::text::Notation;
use crate::{Board, Hint};

/// A legal move, and where it leads.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each field is as in a `Hint`")]
pub struct HintRow {
    #[serde(rename = "move")]
    pub step: String,
    pub tile: u8,
    pub distance: u32,
    pub best: bool,
}

impl Tabular for HintRow {
    const COLUMNS: &[&str] = &["move", "tile", "distance", "best"];

    fn cells(&self) -> impl Serialize {
        self
    }
}

/// Every legal move on one board.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Hints {
    /// The record's labels.
    #[serde(flatten)]
    pub labels: Labels,
    /// The board.
    pub board: Board,
    /// The goal.
    pub goal: Board,
    /// Whether the board can reach the goal.
    pub solvable: bool,
    /// How far that is.
    pub distance: Option<u32>,
    /// The moves; none if it is unsolvable.
    pub moves: Vec<HintRow>,
    #[serde(skip)]
    notation: Notation,
}

impl Hints {
    /// The hints for a board. An unsolvable one has none.
    pub fn new(board: &Board, goal: &Board, hints: &[Hint], notation: Notation) -> Hints {
        let distance =
            hints.first().map(|hint| if hint.best { hint.distance + 1 } else { hint.distance - 1 });
        let row = |hint: &Hint| HintRow {
            step: notation.write(board, &[hint.step]),
            tile: hint.tile,
            distance: hint.distance,
            best: hint.best,
        };
        Hints {
            labels: Labels::default(),
            board: board.clone(),
            goal: goal.clone(),
            solvable: distance.is_some(),
            distance,
            moves: hints.iter().map(row).collect(),
            notation,
        }
    }

    /// The distance and a table of the moves, or why there are none.
    pub fn text(&self, face: &dyn Face) -> String {
        if let Some(why) = Unreachable::of(&self.board, &self.goal) {
            return self.labels.prefix() + &why.sentence(&self.board, face);
        }
        let cells = |row: &HintRow| {
            vec![
                row.step.clone(),
                row.tile.to_string(),
                row.distance.to_string(),
                if row.best { "best" } else { "" }.into(),
            ]
        };
        let moves =
            table("lrrl", &["move", "tile", "distance after", ""], self.moves.iter().map(cells));
        let (prefix, distance) =
            (self.labels.prefix(), counted(self.distance.unwrap_or(0), "move"));
        format!(
            "{prefix}{} is {distance} from {}\n\n{moves}\n\n{}",
            self.board,
            self.goal,
            legend(self.notation)
        )
    }
}
