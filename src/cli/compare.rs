//! `tilebase compare`

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;

use super::console;
use super::face::{Flags, explain};
use super::inputs::Inputs;
use super::names::{AlgorithmName, HeuristicName};
use super::options::{InputArgs, LimitArgs, PuzzleArgs, TableArgs};
use super::output::{Format, Page, terminal_width};
use super::status::Status;
use crate::report::{Averages, Unreachable};
use crate::search::{Algorithm, Heuristic};
use crate::text::{Record, Wants};
use crate::{Comparison, Order, Solvers};

const USUAL_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub(super) struct Args {
    /// Boards or files of boards, whose results are averaged [default: standard input]
    #[arg(value_name = "BOARD|FILE", allow_negative_numbers = true)]
    boards: Vec<OsString>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The form of the output
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
    /// Only these searches, beside the table [default: all]
    #[arg(long, short, value_enum, value_delimiter = ',')]
    algorithm: Vec<AlgorithmName>,
    /// Only these heuristics [default: all]
    #[arg(long, value_enum, value_delimiter = ',')]
    heuristic: Vec<HeuristicName>,
    /// The order in which the blank's moves are tried
    #[arg(long, value_name = "UDLR")]
    order: Option<Order>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    files: InputArgs,
}

impl Args {
    pub(super) fn run(self, tables: &TableArgs) -> Result<Status> {
        let limits =
            self.limits.limits().with_timeout(self.limits.timeout.unwrap_or(USUAL_TIMEOUT));
        let (solvers, options) = self.puzzle.solvers(tables, limits, &self.files, Wants::Boards)?;
        let (mut averages, mut status) = (Averages::new(&self.algorithms()), Status::Yes);
        for batch in Inputs::new(&self.boards, options) {
            for record in &batch.records {
                match self.compare(&solvers, record, &averages.running()) {
                    Ok(comparison) => averages.add(&comparison),
                    Err((problem, worse)) => {
                        console::say(batch.origin.blame(record, &problem));
                        status = status.max(worse);
                    }
                }
            }
        }
        console::clear_progress();
        let (mut page, rows) = (Page::new(self.format, true), averages.rows());
        match self.format {
            Format::Text if !rows.is_empty() => page.line(averages.text(terminal_width(), &Flags)),
            _ => rows.iter().for_each(|row| page.row(row)),
        }
        page.flush()
            .map(|()| if averages.any_gave_up() { status.max(Status::GaveUp) } else { status })
    }

    fn compare(
        &self,
        solvers: &Solvers,
        record: &Record,
        algorithms: &[Algorithm],
    ) -> Result<Comparison, (String, Status)> {
        let (board, solver) =
            solvers.open(record).map_err(|error| (explain(&error), Status::Trouble))?;
        solver.compare(board, algorithms, self.order.unwrap_or_default()).map_err(|error| {
            let why = Unreachable::of(board, solver.goal()).map(|why| why.sentence(board, &Flags));
            (why.unwrap_or_else(|| explain(&error)), Status::of_error(&error))
        })
    }

    fn algorithms(&self) -> Vec<Algorithm> {
        let is_named = |algorithm: Algorithm| {
            let heuristic = algorithm.heuristic().unwrap_or(Heuristic::Manhattan);
            self.algorithm.is_empty()
                || self.algorithm.iter().any(|name| name.with(heuristic) == Some(algorithm))
        };
        let is_allowed = |heuristic| {
            self.heuristic.is_empty()
                || self.heuristic.iter().any(|&name| Heuristic::from(name) == heuristic)
        };
        Algorithm::all()
            .filter(|&algorithm| {
                is_named(algorithm) && algorithm.heuristic().is_none_or(is_allowed)
            })
            .collect()
    }
}
