//! What a search may spend, and what it has spent.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::puzzle::Path;

/// The expansions between two looks at the clock.
const CLOCK_INTERVAL: u64 = 1 << 10;
const REPORT_INTERVAL: Duration = Duration::from_millis(250);

/// The bounds on one search.
#[derive(Clone)]
pub struct Limits {
    /// The longest that it may run; 60 seconds by default.
    pub timeout: Duration,
    /// The most bytes that it may hold; 1 GB by default.
    pub memory: usize,
    /// Called four times a second while it runs.
    pub progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { timeout: Duration::from_secs(60), memory: 1_000_000_000, progress: None }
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

/// Which of the [`Limits`] ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    /// [`Limits::timeout`].
    #[error("time limit")]
    Time,
    /// [`Limits::memory`], or the system's own limit.
    #[error("memory limit")]
    Memory,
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
    start: Instant,
    next_report: Duration,
}

impl<'a> Watch<'a> {
    pub(crate) fn start(limits: &'a Limits) -> Watch<'a> {
        let (counters, start) = (Counters::default(), Instant::now());
        Watch { counters, lower_bound: 0, limits, start, next_report: REPORT_INTERVAL }
    }

    /// Counts an expansion, unless time is up.
    #[inline(always)]
    pub(super) fn expand(&mut self) -> Result<(), GaveUp> {
        self.counters.expanded += 1;
        if self.counters.expanded.is_multiple_of(CLOCK_INTERVAL) {
            self.look_at_clock()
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
        self.hold(2 * found.len() * (size_of::<Path>() + path.len()))?;
        found.push(path);
        Ok(())
    }

    pub(super) fn give_up(&self, limit: Limit) -> GaveUp {
        GaveUp { limit, lower_bound: self.lower_bound, counters: self.counters }
    }

    #[cold]
    fn look_at_clock(&mut self) -> Result<(), GaveUp> {
        let elapsed = self.start.elapsed();
        if elapsed > self.limits.timeout {
            return Err(self.give_up(Limit::Time));
        }
        if let Some(report) = self.limits.progress.as_ref().filter(|_| elapsed > self.next_report) {
            self.next_report = elapsed + REPORT_INTERVAL;
            report(Progress { expanded: self.counters.expanded, lower_bound: self.lower_bound });
        }
        Ok(())
    }
}
