//! `tilebase stats`

use anyhow::Result;

use super::face::Explained;
use super::options::{MetricArgs, PuzzleArgs, TableArgs, watched_limits};
use super::output::{Format, Page};
use super::status::Status;
use crate::report::StatsSummary;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    counting: MetricArgs,
    /// The form of the output
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
}

impl Args {
    pub(super) fn run(self, tables: &TableArgs) -> Result<Status> {
        let solver = self.puzzle.solver(tables, watched_limits())?;
        let solver = solver.with_metric(self.counting.metric).explained()?;
        let stats = StatsSummary::new(solver.stats().explained()?, solver.goal());
        let mut page = Page::new(self.format, true);
        match self.format {
            Format::Text => page.line(stats.text()),
            Format::Json => page.object(&stats),
            Format::Csv => stats.rows().for_each(|row| page.row(&row)),
        }
        page.flush().map(|()| Status::Yes)
    }
}
