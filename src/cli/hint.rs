//! `tilebase hint`

use std::ffi::OsString;

use anyhow::{Result, anyhow};

use super::chart::{counted, table};
use super::inputs::Inputs;
use super::options::LimitArgs;
use super::output::{Format, Page, Value};
use super::wording::{advice, explanation, legend};
use super::{PuzzleArgs, Status, TableArgs, console};
use crate::text::Notation;
use crate::{Hint, SolveError};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The board, or a file that holds one [default: standard input]
    #[arg(value_name = "BOARD", allow_negative_numbers = true)]
    board: Vec<OsString>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The form of the output
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
    /// How moves are written
    #[arg(long, value_enum, default_value_t)]
    notation: Notation,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    pub(super) fn run(self, tables: &TableArgs) -> Result<Status> {
        let solvers = self.puzzle.solvers(tables, self.limits.limits())?;
        let (origin, record) = Inputs::new(&self.board, solvers.size).only("hint")?;
        let (board, solver) =
            solvers.open(&record).map_err(|problem| anyhow!(origin.blame(&record, &problem)))?;
        let hints = match solver.hints(board) {
            Ok(hints) => hints,
            Err(SolveError::Unsolvable) => Vec::new(),
            Err(SolveError::GaveUp(gave_up)) => {
                console::say(advice(&gave_up));
                return Ok(Status::GaveUp);
            }
            Err(error) => return Err(error.into()),
        };
        let distance =
            hints.first().map(|hint| if hint.best { hint.distance + 1 } else { hint.distance - 1 });
        let written = |hint: &Hint| self.notation.write(board, &[hint.step]);
        let row = |hint: &Hint| {
            [
                ("move", written(hint).into()),
                ("tile", hint.tile.into()),
                ("distance", hint.distance.into()),
                ("best", hint.best.into()),
            ]
        };
        let mut page = Page::new(self.format, true);
        match (self.format, board.why_unsolvable(solver.goal())) {
            (Format::Json, _) => page.row(&[
                ("board", board.into()),
                ("goal", solver.goal().into()),
                ("solvable", distance.is_some().into()),
                ("distance", distance.into()),
                ("moves", Value::list(hints.iter().map(|hint| Value::object(row(hint))))),
            ]),
            (Format::Csv, Some(why)) => console::say(explanation(board, &why)),
            (Format::Csv, None) => hints.iter().for_each(|hint| page.row(&row(hint))),
            (Format::Text, Some(why)) => page.line(explanation(board, &why)),
            (Format::Text, None) => {
                page.line(format_args!(
                    "{board} is {} from {}\n",
                    counted(distance.unwrap_or(0), "move"),
                    solver.goal()
                ));
                let cells = |hint: &Hint| {
                    vec![
                        written(hint),
                        hint.tile.to_string(),
                        hint.distance.to_string(),
                        if hint.best { "best" } else { "" }.into(),
                    ]
                };
                page.line(table(
                    "lrrl",
                    &["move", "tile", "distance after", ""],
                    hints.iter().map(cells),
                ));
                page.line(format_args!("\n{}", legend(self.notation)));
            }
        }
        page.flush()?;
        Ok(if distance.is_some() { Status::Yes } else { Status::No })
    }
}
