//! The options that several commands share.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::console;
use super::face::Explained;
use crate::internal::Solvers;
use crate::internal::parallel::MOST_JOBS;
use crate::search::Limits;
use crate::table::Folder;
use crate::text::{Encoding, MoveWords, Notation, ReadOptions, Wants};
use crate::verify::{LeftOpen, Reading};
use crate::{MethodSettings, Metric, Size, Solver, Tablebase};

// Where tables are kept, and how many threads to use.
#[derive(clap::Args)]
#[command(next_help_heading = "Tables and threads")]
pub(super) struct TableArgs {
    /// The table folder [default: $TILEBASE_TABLES, or else tilebase in your cache folder]
    #[arg(long, global = true, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Threads, or parallel runs of a solver; the output never depends on it [default: all cores]
    #[arg(long, short, global = true, value_name = "N", value_parser = jobs)]
    pub(super) jobs: Option<NonZeroUsize>,
}

impl TableArgs {
    /// The table folder.
    pub(super) fn folder(&self) -> Result<Folder> {
        let folder = self.tables.clone().map(Folder::new).or_else(Folder::usual);
        folder.context("there is no home folder to keep tables in; name one with --tables")
    }

    /// Tables that report their builds and repairs on standard error.
    pub(super) fn tablebase(&self) -> Tablebase {
        let tables = self.folder().map_or_else(|_| Tablebase::in_memory(), Tablebase::in_folder);
        let tables = tables.with_observer(console::table_event);
        match self.jobs {
            Some(jobs) => tables.with_jobs(jobs),
            None => tables,
        }
    }
}

// The goal and the size.
#[derive(clap::Args)]
pub(super) struct PuzzleArgs {
    /// last (123456780), first (012345678), snail (123804765), or any board [default: last]
    #[arg(long, short)]
    goal: Option<String>,
    /// Rows x columns, where no board shows it
    #[arg(long, short, value_name = "RxC")]
    size: Option<Size>,
}

impl PuzzleArgs {
    /// What a program's source may decide.
    pub(super) fn left_open(&self) -> LeftOpen {
        LeftOpen { goal: self.goal.is_none(), size: self.size.is_none(), count: false }
    }

    fn open(&self, tables: &TableArgs, limits: Limits) -> Result<Solvers> {
        let goal = self.goal.as_deref().unwrap_or("last");
        Solvers::new(&tables.tablebase(), limits, goal, self.size).explained().context("--goal")
    }

    /// The solver for a command that has no board to take a size from. That is 3x3 by default.
    pub(super) fn solver(&self, tables: &TableArgs, limits: Limits) -> Result<Solver> {
        self.open(tables, limits)?.usual().explained().context("--size and --goal")
    }

    /// The solvers for the records of some input, and how that is read.
    pub(super) fn solvers(
        &self,
        tables: &TableArgs,
        limits: Limits,
        input: &InputArgs,
        wants: Wants,
    ) -> Result<(Solvers, ReadOptions)> {
        let solvers = self.open(tables, limits)?;
        let mut options = ReadOptions::default().with_wants(wants);
        options.size = solvers.size();
        options.has_goal = self.goal.is_some();
        options.encoding = input.encoding();
        options.board_column.clone_from(&input.board_column);
        options.goal_column.clone_from(&input.goal_column);
        options.answer_column.clone_from(&input.answer_column);
        options.value_column.clone_from(&input.value_column);
        Ok((solvers, options))
    }
}

#[derive(clap::Args)]
pub(super) struct MetricArgs {
    /// What counts as one move; multi works up to 12 cells
    #[arg(long, value_enum, default_value_t)]
    pub(super) metric: Metric,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reading files")]
pub(super) struct InputArgs {
    /// The CSV column or JSON field that holds the board; a.b reaches inside an object
    #[arg(long, value_name = "NAME")]
    board_column: Option<String>,
    /// The one that holds each board's own goal
    #[arg(long, value_name = "NAME")]
    goal_column: Option<String>,
    /// The one that holds the answer
    #[arg(long, value_name = "NAME")]
    answer_column: Option<String>,
    /// The one that holds a heuristic's value
    #[arg(long, value_name = "NAME")]
    value_column: Option<String>,
    /// The encoding, where it is not UTF-8 and has no byte-order mark: windows-1252, shift_jis...
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

impl InputArgs {
    pub(super) fn encoding(&self) -> Encoding {
        self.encoding.unwrap_or_default()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reading answers")]
pub(super) struct ReadingArgs {
    /// What the letters or numbers of a path mean
    #[arg(long, value_enum, default_value_t)]
    notation: Notation,
    /// The words for up, down, left and right
    #[arg(long, value_name = "N,S,W,E", allow_hyphen_values = true)]
    pub(super) moves: Option<MoveWords>,
    /// These words, in any case, also mean that the board is unsolvable; may be given several times
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = phrase)]
    pub(super) unsolvable: Vec<String>,
    /// A path that reaches the goal need not be shortest (DFS, greedy search)
    #[arg(long)]
    any_length: bool,
    /// A length alone does not pass
    #[arg(long)]
    require_path: bool,
    /// Paths are listed from the last move to the first
    #[arg(long)]
    reversed: bool,
    /// What is added to each stated length: 1 if it counts boards and not moves
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    length_offset: i8,
}

impl ReadingArgs {
    pub(super) fn reading(&self) -> Reading {
        let mut reading = Reading::default();
        reading.notation = self.notation;
        reading.reversed = self.reversed;
        reading.length_offset = self.length_offset;
        reading.any_length = self.any_length;
        reading.require_path = self.require_path;
        reading
    }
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
        let timeout = self.timeout.unwrap_or(usual.timeout);
        usual.with_timeout(timeout).with_memory(self.memory.saturating_mul(1_000_000))
    }
}

#[derive(clap::Args)]
pub(super) struct ShortArgs {
    /// Give a short path now, for a board of any size, and not a proved shortest one
    #[arg(long)]
    any_length: bool,
    /// How hard to try for such a path: 0 is instant, and 1 takes about a second for 5x5 [default: 1]
    #[arg(long, value_name = "N")]
    effort: Option<u32>,
}

impl ShortArgs {
    pub(super) fn settings(&self) -> MethodSettings {
        MethodSettings {
            any_length: self.any_length,
            effort: self.effort,
            ..MethodSettings::default()
        }
    }
}

/// The default limits, with a progress display.
pub(super) fn watched_limits() -> Limits {
    Limits::default().with_progress(console::search_progress)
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

fn phrase(text: &str) -> Result<String, &'static str> {
    text.contains(char::is_alphabetic)
        .then(|| text.into())
        .ok_or("give some words, such as \"Search failed\"")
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

pub(super) const ANSWER_COLUMNS: &[&str] = &["answer_column", "value_column"];

/// Keeps the shared options that a command does not use out of its help.
pub(super) fn hide(names: &'static [&str]) -> impl Fn(clap::Arg) -> clap::Arg {
    |option| if names.contains(&option.get_id().as_str()) { option.hide(true) } else { option }
}
