//! `tilebase stats`

use anyhow::Result;

use super::chart::{bar, counted, grouped, table};
use super::options::watched_limits;
use super::output::{Format, Page, Value};
use super::{PuzzleArgs, Status, TableArgs};

const HARDEST_SHOWN: usize = 10;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The form of the output
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
}

impl Args {
    pub(super) fn run(self, tables: &TableArgs) -> Result<Status> {
        let solver = self.puzzle.solver(tables, watched_limits())?;
        let (stats, goal) = (solver.stats()?, solver.goal());
        let mut page = Page::new(self.format, true);
        let depths = stats.depths.iter().copied().enumerate();
        match self.format {
            Format::Json => page.row(&[
                ("size", Value::text(goal.size())),
                ("goal", goal.into()),
                ("boards", stats.boards.into()),
                ("max_depth", stats.max_depth.into()),
                ("mean_depth", stats.mean_depth.into()),
                ("depths", Value::list(stats.depths.iter().copied())),
                ("hardest", Value::list(&stats.hardest)),
            ]),
            Format::Csv => depths.for_each(|(depth, boards)| {
                page.row(&[("depth", depth.into()), ("boards", boards.into())])
            }),
            Format::Text => {
                page.line(format_args!("{} can reach {goal}\n", counted(stats.boards, "board")));
                let most = stats.depths.iter().copied().max().unwrap_or(1) as f64;
                let row = |(depth, boards): (usize, u64)| {
                    vec![depth.to_string(), grouped(boards), bar(boards as f64 / most, 50)]
                };
                page.line(table("rrl", &["depth", "boards", ""], depths.map(row)));
                page.line(format_args!("\nMean depth: {:.4}", stats.mean_depth));
                page.line(format_args!(
                    "Hardest: {} at {}",
                    counted(stats.hardest.len(), "board"),
                    counted(stats.max_depth, "move")
                ));
                stats
                    .hardest
                    .iter()
                    .take(HARDEST_SHOWN)
                    .for_each(|board| page.line(format_args!("  {board}")));
                if stats.hardest.len() > HARDEST_SHOWN {
                    page.line(format_args!(
                        "  and {} more, which --format json lists",
                        stats.hardest.len() - HARDEST_SHOWN
                    ));
                }
            }
        }
        page.flush().map(|()| Status::Yes)
    }
}
