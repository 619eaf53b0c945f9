//! Running every search on the same board.

use std::hint::black_box;
use std::time::Duration;

use super::core::{Found, Solver};
use super::error::SolveError;
use crate::control::Clock;
use crate::puzzle::{Board, Order};
use crate::search::{Algorithm, Counters, GaveUp, Search};

/// One lookup is too quick for the clock, so this many are timed together. A browser's clock may
/// tick only once a millisecond.
const LOOKUPS: u32 = if cfg!(target_family = "wasm") { 50_000 } else { 1000 };

/// One method's attempt at one board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The search; `None` for the solver's own method, which uses the tables.
    pub algorithm: Option<Algorithm>,
    /// The same with its settings.
    pub search: Option<Search>,
    /// The length of its path.
    pub length: Result<u32, GaveUp>,
    /// Its work, whether or not it finished.
    pub counters: Counters,
    /// Its running time, without loading or building any table.
    pub time: Duration,
}

/// Every method's attempt at one board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// The board's distance, if any optimal method finished.
    pub optimal_length: Option<u32>,
    /// The solver's own method, then the searches.
    pub trials: Vec<Trial>,
}

impl Solver {
    /// Times the solver's own method and each of `searches`, one after another.
    pub fn compare(
        &self,
        board: &Board,
        searches: &[impl Clone + Into<Search>],
        order: Order,
    ) -> Result<Comparison, SolveError> {
        self.require_single_metric()?;
        self.require_solvable(board)?;
        self.load_tables(board)?; // Before the clock starts.
        let clock = &self.limits().clock;
        let mut own = Trial::run(clock, None, || self.solve_counted(board, None))?;
        if self.has_full_table() {
            let start = clock.now();
            for _ in 0..LOOKUPS {
                drop(black_box(self.solve(black_box(board))));
            }
            own.time = clock.since(start) / LOOKUPS;
        }
        let mut trials = vec![own];
        for search in searches.iter().cloned().map(Into::into) {
            trials.push(Trial::run(clock, Some(search.clone()), || {
                self.search(board, search, order)
            })?);
        }
        let mut optimal =
            trials.iter().filter(|trial| trial.search.as_ref().is_none_or(Search::is_optimal));
        Ok(Comparison { optimal_length: optimal.find_map(|trial| trial.length.ok()), trials })
    }
}

impl Trial {
    fn run(
        clock: &Clock,
        search: Option<Search>,
        method: impl FnOnce() -> Result<Found, SolveError>,
    ) -> Result<Trial, SolveError> {
        let start = clock.now();
        let (length, counters) = match method() {
            Ok(found) => (Ok(found.path.len() as u32), found.counters),
            Err(SolveError::GaveUp(gave_up)) => (Err(gave_up), gave_up.counters),
            Err(error) => return Err(error),
        };
        Ok(Trial {
            algorithm: search.as_ref().map(|search| search.algorithm),
            search,
            length,
            counters,
            time: clock.since(start),
        })
    }
}
