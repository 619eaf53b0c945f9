//! `tilebase hint`

use std::ffi::OsString;

use anyhow::Result;

use super::console;
use super::face::{Explained, Flags, explain, explain_giving_up};
use super::inputs::{Batch, Inputs, is_searched};
use super::options::{
    ANSWER_COLUMNS, InputArgs, LimitArgs, MetricArgs, PuzzleArgs, ShortArgs, TableArgs, hide,
};
use super::output::{Format, Page};
use super::status::Status;
use crate::internal::{BadRecord, Solvers};
use crate::report::{HintLine, Hints, Labels};
use crate::text::{Notation, Record, Wants};
use crate::{Method, MethodSettings, SolveError};

#[derive(clap::Args)]
#[command(mut_args(hide(ANSWER_COLUMNS)))]
pub(super) struct Args {
    /// Boards, files of boards, or - for standard input [default: standard input]
    #[arg(value_name = "BOARD|FILE", allow_negative_numbers = true)]
    boards: Vec<OsString>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    counting: MetricArgs,
    /// The form of the output
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
    /// How moves are written
    #[arg(long, value_enum, default_value_t)]
    notation: Notation,
    #[command(flatten)]
    short: ShortArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    files: InputArgs,
}

impl Args {
    pub(super) fn run(self, tables: &TableArgs) -> Result<Status> {
        let (solvers, options) =
            self.puzzle.solvers(tables, self.limits.limits(), &self.files, Wants::Boards)?;
        let solvers = solvers.with_metric(self.counting.metric);
        let method = MethodSettings { metric: self.counting.metric, ..self.short.settings() }
            .method()
            .explained()?;
        let answer = |batch: &Batch, is_first| {
            let mut page = Page::new(self.format, is_first);
            let mut messages = String::new();
            let mut status = Status::Yes;
            for record in &batch.records {
                let mut complain = |text: &str| messages += &format!("tilebase: {text}\n");
                match self.hints(&solvers, record, &method) {
                    Ok(hints) => {
                        status = status.max(if hints.solvable { Status::Yes } else { Status::No });
                        match self.format {
                            Format::Text => page.line(hints.text(&Flags) + "\n"),
                            Format::Json => page.object(&hints),
                            Format::Csv if hints.solvable => {
                                hints.lines().for_each(|line| page.row(&line))
                            }
                            Format::Csv => {
                                complain(&batch.origin.blame(record, &hints.text(&Flags)));
                                page.bad_row::<HintLine<'_>>(&BadRecord::new(record, "unsolvable"));
                            }
                        }
                    }
                    Err((own, problem)) => {
                        status = status.max(own);
                        complain(&batch.origin.blame(record, &problem));
                        page.bad_row::<HintLine<'_>>(&BadRecord::new(record, &problem));
                    }
                }
            }
            (page, messages, status)
        };
        let mut status = Status::Yes;
        Inputs::new(&self.boards, options).process(
            tables,
            is_searched,
            answer,
            |(mut page, messages, own)| {
                console::clear_progress();
                status = status.max(own);
                page.flush().map(|()| console::say_lines(&messages))
            },
        )?;
        Ok(status)
    }

    fn hints(
        &self,
        solvers: &Solvers,
        record: &Record,
        method: &Method,
    ) -> Result<Hints, (Status, String)> {
        let (board, solver) =
            solvers.open(record).map_err(|error| (Status::Trouble, explain(&error)))?;
        let goal = solver.goal();
        let notation = self.notation;
        let mut hints = match Hints::find(&solver, board, method.clone(), notation) {
            Ok(hints) => hints,
            Err(SolveError::Unsolvable) => Hints::new(board, goal, &[], notation),
            Err(SolveError::GaveUp(gave_up)) => {
                return Err((Status::GaveUp, explain_giving_up(&gave_up, goal)));
            }
            Err(error) => return Err((Status::of_error(&error), explain(&error))),
        };
        hints.labels = Labels::of(record);
        Ok(hints)
    }
}
