//! What a search may spend, and what it has spent.

use std::collections::TryReserveError;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::advice::{Advice, ErrorKind, Explain, Setting};
use crate::control::{Clock, Stop};
use crate::puzzle::{Path, Size};

/// The expansions between two looks at the clock.
const CLOCK_INTERVAL: u64 = 1 << 10;
const REPORT_INTERVAL: Duration = Duration::from_millis(250);

/// The bounds on one search.
#[derive(Clone)]
#[non_exhaustive]
pub struct Limits {
    /// The longest that it may run; 60 seconds by default.
    pub timeout: Duration,
    /// The most bytes that it may hold; 1 GB by default.
    pub memory: usize,
    /// Called four times a second while it runs.
    pub progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// Ends searches, table builds and runs of `verify` early.
    pub stop: Stop,
    /// Measures the timeout.
    pub clock: Clock,
}

impl Limits {
    /// The same limits with another timeout.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Limits {
        Limits { timeout, ..self }
    }

    /// The same limits with another number of bytes.
    #[must_use]
    pub fn with_memory(self, memory: usize) -> Limits {
        Limits { memory, ..self }
    }

    /// The same limits with someone to tell of progress.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Limits {
        Limits { progress: Some(Arc::new(report)), ..self }
    }

    /// The same limits with a way to stop.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Limits {
        Limits { stop, ..self }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("timeout", &self.timeout)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            timeout: Duration::from_secs(60),
            memory: 1_000_000_000,
            progress: None,
            stop: Stop::new(),
            clock: Clock::default(),
        }
    }
}

/// How far a running search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The boards expanded so far.
    pub expanded: u64,
    /// No solution is shorter than this.
    pub lower_bound: u32,
}

/// The work that a search did. The deepening searches add up all their rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// The boards whose moves were tried. The goal is not one of them.
    pub expanded: u64,
    /// The boards made by those moves, including any that were then thrown away.
    pub generated: u64,
    /// The most boards that waited to be expanded at once; for a deepening search, the most on its
    /// current path.
    pub max_frontier: u64,
    /// The greatest depth of a board that joined the frontier.
    pub max_depth: u32,
    /// The most bytes that its data structures held.
    pub memory: usize,
}

impl Counters {
    /// Takes in the work of another part of the same search.
    #[inline]
    pub(super) fn add(&mut self, other: Counters) {
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.max_frontier = self.max_frontier.max(other.max_frontier);
        self.max_depth = self.max_depth.max(other.max_depth);
        self.memory = self.memory.max(other.memory);
    }
}

/// Tables that would speed a search up, but are built only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StrongerTables {
    /// Their size.
    pub size: Size,
    /// Whether they are the large set of [`TableId::for_goal`](crate::table::TableId::for_goal).
    pub large: bool,
}

/// Which of the [`Limits`] ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    /// [`Limits::timeout`].
    #[error("time limit")]
    Time,
    /// [`Limits::memory`], or the system's own limit.
    #[error("memory limit")]
    Memory,
    /// [`Search::depth_limit`](super::Search::depth_limit).
    #[error("depth limit")]
    Depth,
}

/// A search stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("gave up at the {limit}, having proved a lower bound of {lower_bound} moves")]
#[non_exhaustive]
pub struct GaveUp {
    /// Why it stopped.
    pub limit: Limit,
    /// No solution is shorter than this.
    pub lower_bound: u32,
    /// The work done until then.
    pub counters: Counters,
    /// Tables that would have helped.
    pub stronger_tables: Option<StrongerTables>,
}

impl Explain for GaveUp {
    fn kind(&self) -> ErrorKind {
        ErrorKind::GaveUp
    }

    fn advice(&self) -> Option<Advice> {
        let setting = match self.limit {
            Limit::Time => Setting::Timeout,
            Limit::Memory => Setting::Memory,
            Limit::Depth => Setting::DepthLimit,
        };
        Some(setting.which("raises the limit"))
    }
}

/// How many optimal paths a deepening search collects.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    First,
    All,
}

/// Counts a search's work, and stops it at its limits.
pub(crate) struct Watch<'a> {
    pub(crate) counters: Counters,
    pub(super) lower_bound: u32,
    limits: &'a Limits,
    start: Duration,
    /// It gives up after about so many expansions, which is the same on every machine.
    pub(crate) allowance: u64,
    /// How many intervals had passed at the last report.
    reported: AtomicU64,
}

impl<'a> Watch<'a> {
    pub(crate) fn start(limits: &'a Limits) -> Watch<'a> {
        let counters = Counters::default();
        let start = limits.clock.now();
        Watch {
            counters,
            lower_bound: 0,
            limits,
            start,
            allowance: u64::MAX,
            reported: AtomicU64::new(0),
        }
    }

    /// Counts an expansion, unless time is up.
    #[inline(always)]
    pub(super) fn expand(&mut self) -> Result<(), GaveUp> {
        self.counters.expanded += 1;
        if self.counters.expanded.is_multiple_of(CLOCK_INTERVAL) {
            self.look_at_clock(self.counters.expanded)
        } else {
            Ok(())
        }
    }

    /// Notes that a board at `depth` has joined the frontier, which now holds `frontier` boards.
    #[inline(always)]
    pub(super) fn admit(&mut self, depth: usize, frontier: usize) {
        self.counters.max_depth = self.counters.max_depth.max(depth as u32);
        self.counters.max_frontier = self.counters.max_frontier.max(frontier as u64);
    }

    /// Notes that the search is about to hold `bytes`, unless that is too many.
    pub(super) fn hold(&mut self, bytes: usize) -> Result<(), GaveUp> {
        if bytes > self.limits.memory {
            return Err(self.give_up(Limit::Memory));
        }
        self.counters.memory = self.counters.memory.max(bytes);
        Ok(())
    }

    /// Adds a solution to those found, within the memory limit.
    pub(super) fn keep(&mut self, found: &mut Vec<Path>, path: Path) -> Result<(), GaveUp> {
        let bytes = self.room_for_one_more(found, path.len())?;
        found.push(path);
        self.hold(bytes)
    }

    /// Makes room for another solution, and returns the bytes that they all take.
    pub(super) fn room_for_one_more(
        &self,
        found: &mut Vec<Path>,
        length: usize,
    ) -> Result<usize, GaveUp> {
        let bytes = 2 * found.len() * (size_of::<Path>() + length);
        if bytes > self.limits.memory {
            return Err(self.give_up(Limit::Memory));
        }
        self.reserved(found.try_reserve(1)).map(|()| bytes)
    }

    /// Gives up if the system has refused memory.
    #[inline]
    pub(super) fn reserved(&self, result: Result<(), TryReserveError>) -> Result<(), GaveUp> {
        result.map_err(|_| self.give_up(Limit::Memory))
    }

    pub(super) fn give_up(&self, limit: Limit) -> GaveUp {
        GaveUp {
            limit,
            lower_bound: self.lower_bound,
            counters: self.counters,
            stronger_tables: None,
        }
    }

    #[cold]
    pub(super) fn look_at_clock(&self, expanded: u64) -> Result<(), GaveUp> {
        let elapsed = self.limits.clock.since(self.start);
        // The solver tells a request to stop from the time limit.
        if elapsed > self.limits.timeout
            || expanded >= self.allowance
            || self.limits.stop.is_requested()
        {
            return Err(self.give_up(Limit::Time));
        }
        let intervals = elapsed.div_duration_f64(REPORT_INTERVAL) as u64;
        if let Some(report) = &self.limits.progress
            && self.reported.fetch_max(intervals, Relaxed) < intervals
        {
            report(Progress { expanded, lower_bound: self.lower_bound });
        }
        Ok(())
    }
}
