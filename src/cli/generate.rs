//! `tilebase generate`

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};

use super::console;
use super::face::{Explained, explain};
use super::inputs::Inputs;
use super::options::{LimitArgs, MetricArgs, PuzzleArgs, TableArgs, depths};
use super::output::{Format, Page};
use super::status::Status;
use crate::report::KeyRow;
use crate::text::{Notation, ReadOptions};
use crate::{Board, Pool, Size, SolveError};

/// Up to here, a random board is proved in about a second.
const MOST_CELLS_WITH_KEY: usize = 16;
const PAGE_BYTES: usize = 1 << 16;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The optimal length, or a range of them that includes both ends [default: any]
    #[arg(long, short, value_name = "N|A..B", value_parser = depths)]
    depth: Option<RangeInclusive<u32>>,
    /// How many distinct boards to draw
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    count: usize,
    /// Draw this many at each depth, or all where there are fewer
    #[arg(long, value_name = "N", conflicts_with_all = ["count", "all", "unsolvable"])]
    per_depth: Option<usize>,
    /// List every such board
    #[arg(long, conflicts_with = "count")]
    all: bool,
    /// Boards that cannot reach the goal
    #[arg(long, conflicts_with = "depth")]
    unsolvable: bool,
    /// Draw none of the boards in this file; may be given several times
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    /// The same seed gives the same boards on every machine [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    counting: MetricArgs,
    /// The form of the output; json and csv include the answer key
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
    /// How the answer key's moves are written
    #[arg(long, value_enum, default_value_t)]
    notation: Notation,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    pub(super) fn run(self, tables: &TableArgs) -> Result<Status> {
        let solver = self.puzzle.solver(tables, self.limits.limits())?;
        let solver = solver.with_metric(self.counting.metric).explained()?;
        let size = solver.goal().size();
        let excluded = self.excluded(size)?;
        let usual = if self.unsolvable { Pool::Unsolvable } else { Pool::Solvable };
        let pool = self.depth.clone().map_or(usual, Pool::Depths);
        let is_by_depth = self.depth.is_some() || self.per_depth.is_some();
        ensure!(
            self.depth.is_some() || self.per_depth.is_none() || solver.has_full_table(),
            "at this size --per-depth needs a range, as in --depth 10..40"
        );
        let has_key = !self.unsolvable && (is_by_depth || size.cells() <= MOST_CELLS_WITH_KEY);
        let (mut page, mut status) = (Page::new(self.format, true), Status::Yes);
        let mut add = |board: Board| -> Result<()> {
            if excluded.contains(&board) {
                return Ok(());
            } else if self.format == Format::Text {
                board.push(&mut page.bytes);
                page.bytes.push(b'\n');
            } else {
                let path = match has_key.then(|| solver.solve(&board)).transpose() {
                    Err(SolveError::GaveUp(gave_up)) => {
                        console::say(format_args!("{board}: {}", explain(&gave_up)));
                        status = Status::GaveUp;
                        None
                    }
                    path => path.explained()?,
                };
                page.row(&KeyRow::new(board, &solver, path.as_ref(), self.notation));
            }
            if page.len() > PAGE_BYTES { page.flush() } else { Ok(()) }
        };
        if self.all {
            let flow = solver
                .for_each_board(&pool, |board| {
                    add(board).map_or_else(ControlFlow::Break, ControlFlow::Continue)
                })
                .explained()?;
            flow.break_value().map_or(Ok(()), Err)?;
        } else {
            let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
            let drawn = match self.per_depth {
                None => solver.sample_except(&pool, self.count, seed, &excluded),
                Some(count) => {
                    let levels = solver.sample_each_depth_except(
                        &self.depth.unwrap_or(0..=u32::MAX),
                        count,
                        seed,
                        &excluded,
                    );
                    levels.map(|levels| levels.into_iter().flat_map(|level| level.1).collect())
                }
            };
            console::clear_progress();
            match drawn {
                Ok(boards) => boards.into_iter().try_for_each(add)?,
                Err(error) => {
                    console::say(explain(&error));
                    return Ok(Status::of_error(&error));
                }
            }
            if is_by_depth && !solver.has_full_table() {
                console::say(
                    "each depth is proved, but the draw is not uniform: at this size the boards come from random walks",
                );
            }
        }
        page.flush()?;
        if !has_key && !self.unsolvable && self.format != Format::Text {
            console::say(format_args!(
                "there is no answer key: the proof for a random {size} board takes long; --depth gives boards with one"
            ));
        }
        Ok(status)
    }

    fn excluded(&self, size: Size) -> Result<HashSet<Board>> {
        let (mut options, mut boards) = (ReadOptions::default(), HashSet::new());
        options.size = Some(size);
        for batch in self.exclude.iter().flat_map(|file| Inputs::file(file, options.clone())) {
            for record in &batch.records {
                let blame =
                    |error| anyhow!("--exclude: {}", batch.origin.blame(record, &explain(error)));
                boards.insert(record.board.as_ref().map_err(blame)?.clone());
            }
        }
        Ok(boards)
    }
}
