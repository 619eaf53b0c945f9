//! `tilebase compare`

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::face::{Explained, Flags, explain};
use super::inputs::Inputs;
use super::options::{ANSWER_COLUMNS, InputArgs, LimitArgs, PuzzleArgs, TableArgs, depths, hide};
use super::output::{Format, Page, terminal_width};
use super::status::Status;
use super::{console, picture};
use crate::internal::{Averages, Solvers};
use crate::report::{Growth, Unreachable};
use crate::search::{Algorithm, Heuristic, Search, Weight};
use crate::text::{Record, Wants};
use crate::{Comparison, Order, Solver};

const USUAL_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(mut_args(hide(ANSWER_COLUMNS)))]
pub(super) struct Args {
    /// Boards or files of boards, whose results are averaged [default: standard input]
    #[arg(value_name = "BOARD|FILE", allow_negative_numbers = true)]
    boards: Vec<OsString>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The form of the output
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
    /// Only these searches, beside the table [default: all but ucs]
    #[arg(long, short, value_parser = Algorithm::NAMES, value_delimiter = ',')]
    algorithm: Vec<String>,
    /// Only these heuristics [default: all but euclidean]
    #[arg(long, value_enum, value_delimiter = ',')]
    heuristic: Vec<Heuristic>,
    /// Weights on the estimates of astar and idastar
    #[arg(long, value_name = "W", value_delimiter = ',', default_value = "1")]
    weight: Vec<Weight>,
    /// Draw boards at each of these depths, and give a row for each depth and search
    #[arg(long, short, value_name = "N|A..B", value_parser = depths, conflicts_with = "boards")]
    depth: Option<RangeInclusive<u32>>,
    /// How many boards at each depth, or all where there are fewer
    #[arg(long, short = 'n', value_name = "N", default_value = "100", requires = "depth")]
    count: NonZeroUsize,
    /// The seed for those boards
    #[arg(long, value_name = "N", default_value_t = 0, requires = "depth")]
    seed: u64,
    /// Plot the nodes against the depth
    #[arg(long, value_name = "FILE", requires = "depth")]
    svg: Option<PathBuf>,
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
        if let Some(range) = &self.depth {
            return self.by_depth(&self.puzzle.solver(tables, limits)?, range);
        }
        let (solvers, options) = self.puzzle.solvers(tables, limits, &self.files, Wants::Boards)?;
        let mut averages = Averages::new(&self.algorithms());
        let mut status = Status::Yes;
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
        let mut page = Page::new(self.format, true);
        let rows = averages.rows();
        match self.format {
            Format::Text if !rows.is_empty() => page.line(averages.text(terminal_width(), &Flags)),
            _ => rows.iter().for_each(|row| page.row(row)),
        }
        page.flush()
            .map(|()| if averages.any_gave_up() { status.max(Status::GaveUp) } else { status })
    }

    fn by_depth(&self, solver: &Solver, range: &RangeInclusive<u32>) -> Result<Status> {
        self.svg.as_deref().map_or(Ok(()), picture::check_target)?;
        let levels = solver.sample_each_depth(range, self.count.get(), self.seed).explained()?;
        let progress = |done, total| console::bar("comparing", done as u64, total as u64);
        let growth = Growth::measure(
            solver,
            &levels,
            &self.algorithms(),
            self.order.unwrap_or_default(),
            &progress,
        )
        .explained()?;
        console::clear_progress();
        let mut page = Page::new(self.format, true);
        match self.format {
            Format::Text => page.line(growth.text(&Flags)),
            _ => growth.rows.iter().for_each(|row| page.row(row)),
        }
        // The picture comes first, as a closed pipe ends the program.
        let saved = self.svg.as_ref().map_or(Ok(()), |file| picture::save(file, &growth.plot()));
        page.flush()
            .and(saved)
            .map(|()| if growth.any_gave_up() { Status::GaveUp } else { Status::Yes })
    }

    fn compare(
        &self,
        solvers: &Solvers,
        record: &Record,
        searches: &[Search],
    ) -> Result<Comparison, (String, Status)> {
        let (board, solver) =
            solvers.open(record).map_err(|error| (explain(&error), Status::Trouble))?;
        solver.compare(board, searches, self.order.unwrap_or_default()).map_err(|error| {
            let why = Unreachable::of(board, solver.goal()).map(|why| why.sentence(board, &Flags));
            (why.unwrap_or_else(|| explain(&error)), Status::of_error(&error))
        })
    }

    fn algorithms(&self) -> Vec<Algorithm> {
        let names: Vec<_> = self.algorithm.iter().map(String::as_str).collect();
        Algorithm::choose(&names, &self.heuristic, &self.weight)
    }
}
