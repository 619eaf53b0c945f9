//! The generator: builds the tables for one size and goal ahead of time.

use std::time::Instant;

use clap::Parser;

use super::face::Explained;
use super::options::{MetricArgs, PuzzleArgs, TableArgs};
use super::output::print;
use super::status::Status;
use crate::Size;
use crate::search::Limits;
use crate::table::TableId;

/// Build the tables for a size and goal with one reverse BFS each.
///
/// `tilebase` builds what it needs on first use, so this is for doing it ahead of time, and for the
/// 5x5 tables and the large 4x4 set.
#[derive(Parser)]
#[command(name = "tilebase-build-tables", version)]
#[command(after_help = "Example:\n  tilebase-build-tables --size 2x4 --goal first")]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    counting: MetricArgs,
    /// Build even if a valid table is already there
    #[arg(long)]
    force: bool,
    /// For 4x4, build the 7-8 set (196 MB), which is then used whenever it is there
    #[arg(long)]
    large: bool,
    #[command(flatten)]
    tables: TableArgs,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let solver = self.puzzle.solver(&self.tables, Limits::default())?;
        let metric = self.counting.metric;
        let goal = solver.with_metric(metric).explained()?.goal().clone();
        let size = goal.size();
        anyhow::ensure!(
            !self.large || size == Size::FIFTEEN_PUZZLE,
            "--large is only for 4x4; add --size 4x4"
        );
        let ids = TableId::for_goal(&goal, self.large);
        anyhow::ensure!(
            !ids.is_empty(),
            "there are tables for up to 12 cells, and for 2x7, 2x8, 3x5, 3x6, 4x4, 4x5 and 5x5; `tilebase solve` searches {size} boards without one"
        );
        let folder = self.tables.folder()?;
        for id in ids.into_iter().filter_map(|id| id.in_metric(metric)) {
            let start = Instant::now();
            // A tablebase for each, so that one table's memory is freed before the next is built.
            let report = self.tables.tablebase().build(id, self.force).explained()?;
            let outcome = match report.built {
                true => format!("built in {:.3} s", start.elapsed().as_secs_f64()),
                false => "already there, and valid (--force builds it again)".into(),
            };
            print(&format!(
                "{id}: {outcome}\n  {:<16}{}\n  greatest depth  {}\n  bytes           {}\n  path            {}\n",
                if id.is_full() { "boards" } else { "placements" },
                report.depths.iter().sum::<u64>(),
                report.depths.len() - 1,
                report.bytes,
                folder.path_of(id).display(),
            ))?;
        }
        Ok(Status::Yes)
    }
}
