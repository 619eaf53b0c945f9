//! `tilebase generate`

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::console;
use super::face::{Explained, explain};
use super::inputs::Inputs;
use super::options::{LimitArgs, MetricArgs, PuzzleArgs, TableArgs, depths};
use super::output::{Format, Page};
use super::status::Status;
use crate::internal::KeyRow;
use crate::internal::words::empty_depths;
use crate::text::{Notation, ReadOptions};
use crate::{Board, GenerateError, Path, Pool, Size, SolveError, Solver};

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
        ensure!(
            self.depth.is_some() || self.per_depth.is_none() || solver.has_full_table(),
            "at this size --per-depth needs a range, as in --depth 10..40"
        );
        let is_by_depth = self.depth.is_some() || self.per_depth.is_some();
        let mut list = List {
            solver: &solver,
            notation: self.notation,
            has_key: !self.unsolvable && (is_by_depth || size.cells() <= MOST_CELLS_WITH_KEY),
            page: Page::new(self.format, true),
            status: Status::Yes,
        };
        if self.all {
            list.add_all(&self.pool(), &excluded)?;
        } else {
            let drawn = self.draw(&solver, &excluded);
            console::clear_progress();
            match drawn {
                Ok(boards) => boards.into_iter().try_for_each(|board| list.add(board))?,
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
        list.page.flush()?;
        if !list.has_key && !self.unsolvable && self.format != Format::Text {
            console::say(format_args!(
                "there is no answer key: the proof for a random {size} board takes long; --depth gives boards with one"
            ));
        }
        Ok(list.status)
    }

    fn pool(&self) -> Pool {
        match &self.depth {
            Some(depths) => Pool::Depths(depths.clone()),
            None if self.unsolvable => Pool::Unsolvable,
            None => Pool::Solvable,
        }
    }

    fn draw(
        &self,
        solver: &Solver,
        excluded: &HashSet<Board>,
    ) -> Result<Vec<Board>, GenerateError> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        let Some(count) = self.per_depth else {
            return solver.sample_except(&self.pool(), self.count, seed, excluded);
        };
        let depths = self.depth.clone().unwrap_or(0..=u32::MAX);
        let levels = solver.sample_each_depth_except(&depths, count, seed, excluded)?;
        if count > 0
            && let Some(warning) = empty_depths(&levels)
        {
            console::say(warning);
        }
        Ok(levels.into_iter().flat_map(|(_, boards)| boards).collect())
    }

    fn excluded(&self, size: Size) -> Result<HashSet<Board>> {
        let options = ReadOptions::default().with_size(size);
        let mut boards = HashSet::new();
        for batch in self.exclude.iter().flat_map(|file| Inputs::file(file, options.clone())) {
            for record in &batch.records {
                match &record.board {
                    Ok(board) => boards.insert(board.clone()),
                    Err(error) => {
                        bail!("--exclude: {}", batch.origin.blame(record, &explain(error)))
                    }
                };
            }
        }
        Ok(boards)
    }
}

/// The output.
struct List<'a> {
    solver: &'a Solver,
    notation: Notation,
    has_key: bool,
    page: Page,
    status: Status,
}

impl List<'_> {
    fn add_all(&mut self, pool: &Pool, excluded: &HashSet<Board>) -> Result<()> {
        let solver = self.solver;
        let add = |board| {
            let added = if excluded.contains(&board) { Ok(()) } else { self.add(board) };
            added.map_or_else(ControlFlow::Break, ControlFlow::Continue)
        };
        match solver.for_each_board(pool, add).explained()? {
            ControlFlow::Break(error) => Err(error),
            ControlFlow::Continue(()) => Ok(()),
        }
    }

    fn add(&mut self, board: Board) -> Result<()> {
        if self.page.format == Format::Text {
            board.push(&mut self.page.bytes);
            self.page.bytes.push(b'\n');
        } else {
            let path = self.key(&board)?;
            self.page.row(&KeyRow::new(board, self.solver, path.as_ref(), self.notation));
        }
        if self.page.bytes.len() > PAGE_BYTES { self.page.flush() } else { Ok(()) }
    }

    fn key(&mut self, board: &Board) -> Result<Option<Path>> {
        if !self.has_key {
            return Ok(None);
        }
        match self.solver.solve(board) {
            Err(SolveError::GaveUp(gave_up)) => {
                console::say(format_args!("{board}: {}", explain(&gave_up)));
                self.status = Status::GaveUp;
                Ok(None)
            }
            path => path.map(Some).explained(),
        }
    }
}
