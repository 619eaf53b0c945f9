//! What `hint` says of one board.

use serde::Serialize;

use super::rows::{Labels, Tabular};
use super::solution::Unreachable;
use super::words::{counted, legend, table};
use crate::advice::Face;
use crate::text::Notation;
use crate::{Board, Hint, ShortPath};

/// A legal move, and where it leads.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HintRow {
    /// The move.
    #[serde(rename = "move")]
    pub step: String,
    /// The tile that slides.
    pub tile: u8,
    /// The distance afterwards, if it is known.
    pub distance: Option<u32>,
    /// Whether it is proved to start a shortest path.
    pub best: bool,
}

/// A move beside its board, for CSV.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct HintLine<'a>(&'a Hints, &'a HintRow);

impl Tabular for HintLine<'_> {
    const COLUMNS: &'static [&'static str] = &[
        "move",
        "tile",
        "distance",
        "best",
        "id",
        "name",
        "board",
        "goal",
        "path",
        "lower_bound",
        "line",
        "error",
    ];

    fn cells(&self) -> impl Serialize {
        let (HintLine(hints, row), way) = (self, self.0.way.as_ref());
        (
            row,
            hints.labels.cells(),
            &hints.board,
            &hints.goal,
            way.map(|way| &way.path),
            way.map(|way| way.lower_bound),
            [(); 2],
        )
    }
}

/// The whole path that a hint starts.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each field is as in a `Solution`")]
pub struct HintedPath {
    pub path: String,
    pub length: usize,
    pub lower_bound: u32,
    pub optimal: bool,
}

/// Every legal move on one board, or the first of a short path.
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
    /// The short path, if one was asked for.
    #[serde(flatten)]
    pub way: Option<HintedPath>,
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
            distance: Some(hint.distance),
            best: hint.best,
        };
        Hints {
            labels: Labels::default(),
            board: board.clone(),
            goal: goal.clone(),
            solvable: distance.is_some(),
            distance,
            moves: hints.iter().map(row).collect(),
            way: None,
            notation,
        }
    }

    /// The first move of a short path, with all of that path.
    pub fn of_short(board: &Board, goal: &Board, short: &ShortPath, notation: Notation) -> Hints {
        let (length, optimal) = (short.path.len(), short.is_optimal());
        let distance = optimal.then_some(short.lower_bound);
        let row = |&step| {
            let tile = board.clone().slide(step)?;
            Some(HintRow {
                step: notation.write(board, &[step]),
                tile,
                distance: distance.map(|now| now - 1),
                best: optimal,
            })
        };
        Hints {
            solvable: true,
            distance,
            moves: short.path.first().and_then(row).into_iter().collect(),
            way: Some(HintedPath {
                path: notation.write(board, &short.path),
                length,
                lower_bound: short.lower_bound,
                optimal,
            }),
            ..Hints::new(board, goal, &[], notation)
        }
    }

    /// A row for each move.
    pub fn lines(&self) -> impl Iterator<Item = HintLine<'_>> {
        self.moves.iter().map(|row| HintLine(self, row))
    }

    /// The distance and a table of the moves, or why there are none.
    pub fn text(&self, face: &dyn Face) -> String {
        if let Some(why) = Unreachable::of(&self.board, &self.goal) {
            return self.labels.prefix() + &why.sentence(&self.board, face);
        }
        if let (Some(way), Some(first)) = (&self.way, self.moves.first()) {
            let proof = if way.optimal {
                "optimal".into()
            } else {
                format!("no path has fewer than {}", way.lower_bound)
            };
            return format!(
                "{}{} -> {}\nMove {} (tile {}). It starts this path of {} ({proof}):\n{}\n\n{}",
                self.labels.prefix(),
                self.board,
                self.goal,
                first.step,
                first.tile,
                counted(way.length, "move"),
                way.path,
                legend(self.notation)
            );
        }
        let cells = |row: &HintRow| {
            vec![
                row.step.clone(),
                row.tile.to_string(),
                row.distance.map(|distance| distance.to_string()).unwrap_or_default(),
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
