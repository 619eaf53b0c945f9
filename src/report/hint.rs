//! What `hint` says of one board.

use std::borrow::Cow;

use serde::Serialize;

use super::rows::{Answering, BadRecord, Labels, Tabular, as_text};
use super::solution::Unreachable;
use super::words::{counted, legend, table};
use crate::advice::Face;
use crate::text::Notation;
use crate::{Board, Hint, Method, ShortPath, Size, SolveError, Solver};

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
#[derive(Clone, Debug, Default, Serialize)]
pub struct HintLine<'a> {
    #[serde(rename = "move")]
    step: &'a str,
    tile: Option<u8>,
    distance: Option<u32>,
    best: Option<bool>,
    id: Cow<'a, str>,
    name: Cow<'a, str>,
    board: Option<&'a Board>,
    goal: Option<&'a Board>,
    path: Option<&'a str>,
    lower_bound: Option<u32>,
    line: Option<u64>,
    error: Cow<'a, str>,
}

impl Tabular for HintLine<'_> {}

impl Answering for HintLine<'_> {
    fn bad_csv_row(bad: &BadRecord) -> impl Serialize {
        let [id, name] = bad.labels.cells();
        HintLine {
            id,
            name,
            line: Some(bad.line),
            error: as_text(&bad.error),
            ..HintLine::default()
        }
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
    pub short: Option<HintedPath>,
    #[serde(skip)]
    notation: Notation,
}

impl Hints {
    /// The first move of a short path if the method gives one, and otherwise every move.
    pub fn find(
        solver: &Solver,
        board: &Board,
        method: Method,
        notation: Notation,
    ) -> Result<Hints, SolveError> {
        Ok(match method {
            Method::Short(effort) => {
                Hints::of_short(board, solver.goal(), &solver.short_path(board, effort)?, notation)
            }
            _ => Hints::new(board, solver.goal(), &solver.hints(board)?, notation),
        })
    }

    /// The hints for a board. An unsolvable one has none.
    pub fn new(board: &Board, goal: &Board, hints: &[Hint], notation: Notation) -> Hints {
        // Only the goal has no best move.
        let best = hints.iter().find(|hint| hint.best);
        let distance = hints.first().map(|_| best.map_or(0, |best| best.distance + 1));
        let row = |hint: &Hint| HintRow {
            step: notation.write(board, &[hint.step; Size::MAX_CELLS][..hint.count]),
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
            short: None,
            notation,
        }
    }

    /// The first move of a short path, with all of that path.
    fn of_short(board: &Board, goal: &Board, short: &ShortPath, notation: Notation) -> Hints {
        let length = short.path.len();
        let optimal = short.is_optimal();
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
            short: Some(HintedPath {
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
        self.moves.iter().map(|row| {
            let [id, name] = self.labels.cells();
            HintLine {
                step: &row.step,
                tile: Some(row.tile),
                distance: row.distance,
                best: Some(row.best),
                id,
                name,
                board: Some(&self.board),
                goal: Some(&self.goal),
                path: self.short.as_ref().map(|short| &*short.path),
                lower_bound: self.short.as_ref().map(|short| short.lower_bound),
                ..HintLine::default()
            }
        })
    }

    /// The distance and a table of the moves, or why there are none.
    pub fn text(&self, face: &dyn Face) -> String {
        if let Some(why) = Unreachable::of(&self.board, &self.goal) {
            return self.labels.prefix() + &why.sentence(&self.board, face);
        }
        if let (Some(short), Some(first)) = (&self.short, self.moves.first()) {
            let proof = if short.optimal {
                "optimal".into()
            } else {
                format!("no path has fewer than {}", short.lower_bound)
            };
            return format!(
                "{}{} -> {}\nMove {} (tile {}). It starts this path of {} ({proof}):\n{}\n\n{}",
                self.labels.prefix(),
                self.board,
                self.goal,
                first.step,
                first.tile,
                counted(short.length, "move"),
                short.path,
                legend(self.notation)
            );
        }
        let cells = |row: &HintRow| {
            vec![
                self.notation.shorten_run(&row.step),
                row.tile.to_string(),
                row.distance.map(|distance| distance.to_string()).unwrap_or_default(),
                if row.best { "best" } else { "" }.into(),
            ]
        };
        let moves =
            table("lrrl", &["move", "tile", "distance after", ""], self.moves.iter().map(cells));
        let prefix = self.labels.prefix();
        let distance = counted(self.distance.unwrap_or(0), "move");
        format!(
            "{prefix}{} is {distance} from {}\n\n{moves}\n\n{}",
            self.board,
            self.goal,
            legend(self.notation)
        )
    }
}
