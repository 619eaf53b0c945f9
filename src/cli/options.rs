//! The options that several commands share.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::console;
use crate::search::Limits;
use crate::table::Folder;
use crate::text::{Record, parse_goal};
use crate::{Board, Goal, Size, Solver, Tablebase};

/// More threads than this would only exhaust the system.
const MOST_JOBS: usize = 1024;

/// Where tables are kept, and how many threads to use.
#[derive(clap::Args)]
#[command(next_help_heading = "Tables and threads", about = None, long_about = None)]
pub struct TableArgs {
    /// The table folder [default: $TILEBASE_TABLES, or else tilebase in your cache folder]
    #[arg(long, global = true, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Threads, or parallel runs of a solver; the output never depends on it [default: all cores]
    #[arg(long, short, global = true, value_name = "N", value_parser = jobs)]
    pub(super) jobs: Option<NonZeroUsize>,
}

impl TableArgs {
    /// The table folder.
    pub fn folder(&self) -> Result<Folder> {
        let folder = self.tables.clone().map(Folder::new).or_else(Folder::usual);
        folder.context("there is no home folder to keep tables in; name one with --tables")
    }

    /// Tables that report their builds and repairs on standard error.
    pub fn tablebase(&self) -> Tablebase {
        let tables = self.folder().map_or_else(|_| Tablebase::in_memory(), Tablebase::in_folder);
        let tables = tables.with_observer(console::table_event);
        self.jobs.into_iter().fold(tables, Tablebase::with_jobs)
    }
}

/// The goal and the size.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct PuzzleArgs {
    /// last (123456780), first (012345678), snail (123804765), or any board
    #[arg(long, short, default_value = "last")]
    goal: String,
    /// Rows x columns, where no board shows it
    #[arg(long, short, value_name = "RxC")]
    pub(super) size: Option<Size>,
}

impl PuzzleArgs {
    /// The goal, for a command that has no board to take a size from. That is 3x3 by default.
    pub fn goal_board(&self) -> Result<Board> {
        let goal = parse_goal(&self.goal, self.size).context("--goal")?;
        let own = if let Goal::Board(board) = &goal { board.size() } else { Size::EIGHT_PUZZLE };
        goal.board(self.size.unwrap_or(own)).context("--size and --goal")
    }

    pub(super) fn solver(&self, tables: &TableArgs, limits: Limits) -> Result<Solver> {
        Ok(Solver::new(&tables.tablebase(), &self.goal_board()?).with_limits(limits))
    }

    pub(super) fn solvers(&self, tables: &TableArgs, limits: Limits) -> Result<Solvers> {
        // A flat goal that is not square takes its shape from each board.
        let shapes = (2..=128).flat_map(|cols| {
            (2..=3).chain([5, 7, 11, 13]).flat_map(move |rows| Size::new(rows, cols))
        });
        let has_a_shape = || {
            self.size.is_none()
                && shapes.into_iter().any(|size| parse_goal(&self.goal, Some(size)).is_ok())
        };
        let size = match parse_goal(&self.goal, self.size) {
            Ok(Goal::Board(goal)) if goal.size().rows() != goal.size().cols() => {
                self.size.or(Some(goal.size()))
            }
            Err(error) if !has_a_shape() => return Err(error).context("--goal"),
            _ => self.size,
        };
        Ok(Solvers { tables: tables.tablebase(), limits, goal: self.goal.clone(), size })
    }
}

/// A solver for whichever size and goal a record has.
pub(super) struct Solvers {
    tables: Tablebase,
    limits: Limits,
    goal: String,
    /// The size that boards must have, if the options fix one.
    pub(super) size: Option<Size>,
}

impl Solvers {
    /// The record's board and its solver, or why there is none.
    pub(super) fn open<'a>(&self, record: &'a Record) -> Result<(&'a Board, Solver), String> {
        let board = record.board.as_ref().map_err(ToString::to_string)?;
        let goal =
            record.goal().cloned().map_or_else(|| parse_goal(&self.goal, Some(board.size())), Ok);
        let goal = goal
            .map_err(|error| format!("--goal: {error}"))?
            .board(board.size())
            .map_err(|error| error.to_string())?;
        Ok((board, Solver::new(&self.tables, &goal).with_limits(self.limits.clone())))
    }
}

/// Whether one solver serves both records.
pub(super) fn same_puzzle(a: &Record, b: &Record) -> bool {
    matches!((&a.board, &b.board), (Ok(first), Ok(second)) if first.size() == second.size())
        && a.goal() == b.goal()
}

#[derive(clap::Args)]
pub(super) struct LimitArgs {
    /// The longest that a search may take, for each board [default: 60; for compare, 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) timeout: Option<Duration>,
    /// The most memory that a search may hold
    #[arg(long, value_name = "MB", default_value_t = 1000)]
    memory: usize,
}

impl LimitArgs {
    pub(super) fn limits(&self) -> Limits {
        let usual = watched_limits();
        Limits {
            timeout: self.timeout.unwrap_or(usual.timeout),
            memory: self.memory.saturating_mul(1_000_000),
            ..usual
        }
    }
}

/// The default limits, with a progress display.
pub(super) fn watched_limits() -> Limits {
    Limits { progress: Some(Arc::new(console::search_progress)), ..Limits::default() }
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text
        .trim_end_matches('s')
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("give a number of seconds above 0, such as 2.5")
}

fn jobs(text: &str) -> Result<NonZeroUsize, String> {
    let jobs = text.parse().ok().filter(|jobs: &NonZeroUsize| jobs.get() <= MOST_JOBS);
    jobs.ok_or_else(|| format!("give a number from 1 to {MOST_JOBS}"))
}

/// `N`, `A..B` or `A-B`, both ends included; either end of a range may be left out.
pub(super) fn depths(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (low, high) =
        ["..=", "..", "-"].iter().find_map(|dots| text.split_once(dots)).unwrap_or((text, text));
    let end =
        |text: &str, open| if text.is_empty() { Some(open) } else { text.trim().parse().ok() };
    match (end(low, 0), end(high, u32::MAX)) {
        (Some(low), Some(high)) if low <= high && !text.is_empty() && !text.starts_with('-') => {
            Ok(low..=high)
        }
        _ => Err("give a depth such as 20, or a range from low to high such as 10..20"),
    }
}
