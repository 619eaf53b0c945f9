//! `tilebase hint`

use std::ffi::OsString;

use anyhow::{Result, anyhow};

use super::console;
use super::face::{Flags, explain};
use super::inputs::Inputs;
use super::names::NotationName;
use super::options::{InputArgs, LimitArgs, PuzzleArgs, TableArgs};
use super::output::{Format, Page};
use super::status::Status;
use crate::SolveError;
use crate::report::Hints;
use crate::text::Wants;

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
    notation: NotationName,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    files: InputArgs,
}

impl Args {
    pub(super) fn run(self, tables: &TableArgs) -> Result<Status> {
        let (solvers, options) =
            self.puzzle.solvers(tables, self.limits.limits(), &self.files, Wants::Boards)?;
        let (origin, record) = Inputs::new(&self.board, options).only("hint")?;
        let (board, solver) = solvers
            .open(&record)
            .map_err(|error| anyhow!(origin.blame(&record, &explain(&error))))?;
        let hints = match solver.hints(board) {
            Ok(hints) => hints,
            Err(SolveError::Unsolvable) => Vec::new(),
            Err(error) => {
                console::say(explain(&error));
                return Ok(Status::of_error(&error));
            }
        };
        let (hints, mut page) = (
            Hints::new(board, solver.goal(), &hints, self.notation.into()),
            Page::new(self.format, true),
        );
        match self.format {
            Format::Text => page.line(hints.text(&Flags)),
            Format::Json => page.object(&hints),
            Format::Csv if hints.solvable => hints.moves.iter().for_each(|row| page.row(row)),
            Format::Csv => console::say(hints.text(&Flags)),
        }
        page.flush().map(|()| if hints.solvable { Status::Yes } else { Status::No })
    }
}
