//! [`Solver`], and which method serves which size.

use std::time::Duration;

use super::error::SolveError;
use crate::control::Stop;
use crate::parallel::Jobs;
use crate::puzzle::{Board, GoalSizeError, Metric, Move, Order, Path};
use crate::search::{
    self, Counters, GaveUp, Limits, Request, Search, StrongerTables, Task, Trace, Wanted, Watch,
};
use crate::table::{FullTable, PatternTables, TableId, Tablebase};

/// A board that takes fewer expansions than this without tables, some 30 ms, builds none.
const NEAR_GOAL: u64 = 1 << 19;
/// For larger boards a proof can take hours even with tables, so those are built only on request.
const MOST_CELLS_UNASKED: usize = 20;

/// A path, and the work that it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The blank's moves.
    pub path: Path,
    /// All zero if the path was read from a full table.
    pub counters: Counters,
}

/// A legal move, and where it leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The blank's move.
    pub step: Move,
    /// The tiles that slide. Only in the multi-tile metric can they be more than one.
    pub count: usize,
    /// The tile that slides or, of several, the farthest from the blank.
    pub tile: u8,
    /// The distance from the goal afterwards.
    pub distance: u32,
    /// Whether that is nearer than before.
    pub best: bool,
}

/// Optimal answers for one goal. It is `Send + Sync`, and cheap to make and to clone.
///
/// Up to 12 cells it reads a full table. At the sizes that have pattern tables it searches with
/// those, and at others with linear conflict. Tables are loaded or built when a board first needs
/// them, but those for 5x5 are built only by [`Tablebase::build`].
#[derive(Clone)]
pub struct Solver {
    tables: Tablebase,
    pub(super) goal: Board,
    engine: Engine,
    limits: Limits,
    metric: Metric,
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver")
            .field("goal", &self.goal)
            .field("metric", &self.metric)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "a box would add a load to every lookup")]
enum Engine {
    Full(FullTable),
    Patterns(PatternTables),
    Search,
}

impl Solver {
    /// A solver that takes its tables from `tables`.
    pub fn new(tables: &Tablebase, goal: &Board) -> Solver {
        Solver::limited(tables.clone(), goal, Limits::default(), Metric::Single)
    }

    /// A size with no full table has only the single-tile metric.
    pub(super) fn limited(
        tables: Tablebase,
        goal: &Board,
        limits: Limits,
        metric: Metric,
    ) -> Solver {
        let (engine, metric) = match TableId::has_full_table(goal.size()) {
            true => (Engine::Full(FullTable::new(&tables, goal, metric)), metric),
            false => {
                let patterns = PatternTables::new(&tables, goal);
                (patterns.map_or(Engine::Search, Engine::Patterns), Metric::Single)
            }
        };
        Solver { tables, goal: goal.clone(), engine, limits, metric }
    }

    /// A solver whose distances, paths, hints, statistics and depths count moves in a metric.
    ///
    /// [`Metric::Multi`] needs a full table. A path still has a step for each tile; [`Metric::length`]
    /// counts its moves. [`Solver::tableless`], and [`Solver::for_goal`] at a larger size, undo it.
    pub fn with_metric(self, metric: Metric) -> Result<Solver, SolveError> {
        match metric {
            _ if metric == self.metric => Ok(self),
            Metric::Multi if !self.has_full_table() => Err(SolveError::MetricNeedsTable),
            _ => Ok(Solver::limited(self.tables, &self.goal, self.limits, metric)),
        }
    }

    /// What it counts as one move.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// A solver that never touches the disk.
    pub fn in_memory(goal: &Board) -> Solver {
        Solver::new(&Tablebase::in_memory(), goal)
    }

    /// Sets the bounds on each search.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Solver {
        Solver::limited(self.tables.with_stop(limits.stop.clone()), &self.goal, limits, self.metric)
    }

    /// The same solver, but one that searches with linear conflict and builds no table for its size.
    /// This must be the last change: [`Solver::with_limits`] and [`Solver::for_goal`] undo it.
    #[must_use]
    pub fn tableless(self) -> Solver {
        Solver { engine: Engine::Search, metric: Metric::Single, ..self }
    }

    /// The bounds on each search, and the way to stop.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// A solver for another goal, of any size, with the same tables and limits.
    #[must_use]
    pub fn for_goal(&self, goal: &Board) -> Solver {
        Solver::limited(self.tables.clone(), goal, self.limits.clone(), self.metric)
    }

    /// The solved board.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// Whether answers are lookups, with no search.
    pub fn has_full_table(&self) -> bool {
        self.full_table().is_some()
    }

    /// Whether that table is also loaded, so that no answer has to wait for a build.
    #[inline]
    pub fn is_instant(&self) -> bool {
        self.full_table().is_some_and(FullTable::is_loaded)
    }

    /// The length of a shortest path. With a full table it allocates nothing.
    #[inline(always)]
    pub fn distance(&self, board: &Board) -> Result<u32, SolveError> {
        match self.full_table_for(board) {
            Some(table) => table.distance(board)?.ok_or(SolveError::Unsolvable),
            None => self.distance_by_search(board),
        }
    }

    /// The quickest way to many distances: from boards whose tiles follow one another, with -1 for an
    /// unsolvable one. It reads 16 bytes at a time, so that many should follow the last board's start.
    ///
    /// It returns how many it has filled in. It stops at a board that is faulty, or that would need a
    /// search or a table to be loaded or repaired; [`Solver::distance`] deals with those.
    #[inline]
    pub fn look_up(&self, tiles: &[u8], distances: &mut [i16]) -> usize {
        self.full_table().map_or(0, |table| table.look_up(tiles, distances))
    }

    #[inline(never)]
    fn distance_by_search(&self, board: &Board) -> Result<u32, SolveError> {
        Ok(self.solve_counted(board, None)?.path.len() as u32)
    }

    /// A shortest path.
    #[inline(always)]
    pub fn solve(&self, board: &Board) -> Result<Path, SolveError> {
        if let Some(table) = self.full_table_for(board)
            && let Some(path) = table.packed_path(board)
        {
            return Ok(path);
        }
        self.solve_step_by_step(board)
    }

    #[inline(never)]
    fn solve_step_by_step(&self, board: &Board) -> Result<Path, SolveError> {
        match self.full_table_for(board) {
            Some(table) => table.path(board)?.ok_or(SolveError::Unsolvable),
            None => Ok(self.solve_counted(board, None)?.path),
        }
    }

    /// [`Solver::solve`] for each board, on the calling thread. With a full table it is faster
    /// than a loop, because the walks overlap.
    pub fn solve_batch(&self, boards: &[Board]) -> Vec<Result<Path, SolveError>> {
        let mut answers = Vec::with_capacity(boards.len());
        self.solve_each(boards, |board| board, |_, answer| answers.push(answer));
        answers
    }

    /// As [`Solver::solve_batch`], for items that each hold a board. `sink` gets them in order, each
    /// with its answer, so that no answers have to be stored.
    #[inline]
    pub fn solve_each<T>(
        &self,
        items: &[T],
        board_of: impl Fn(&T) -> &Board,
        mut sink: impl FnMut(&T, Result<Path, SolveError>),
    ) {
        let mut done = 0;
        if let Some(table) = self.full_table()
            && self.metric.is_single()
        {
            let walked = table.paths(
                items.iter().map(&board_of),
                #[inline(always)]
                |position, path| {
                    // The table passes over the boards that have no path.
                    for item in &items[done..position] {
                        sink(item, self.solve_step_by_step(board_of(item)));
                    }
                    sink(&items[position], Ok(path));
                    done = position + 1;
                },
            );
            // A table that cannot be built must not be tried again for every board.
            if let Err(cause) = walked {
                for item in &items[done..] {
                    sink(item, self.require_solvable(board_of(item)).and(Err(cause.into())));
                }
                return;
            }
        }
        for item in &items[done..] {
            sink(item, self.solve(board_of(item)));
        }
    }

    /// A shortest path with the work of any search. With an order, it is the first of the shortest
    /// paths when their moves are compared in that order.
    pub fn solve_counted(&self, board: &Board, order: Option<Order>) -> Result<Found, SolveError> {
        if order.is_some() {
            self.require_single_metric()?;
        }
        if let Some(table) = self.full_table_for(board) {
            let path =
                order.map_or_else(|| table.path(board), |order| table.first_path(board, order))?;
            return Ok(Found {
                path: path.ok_or(SolveError::Unsolvable)?,
                counters: Counters::default(),
            });
        }
        let (mut paths, counters) = self.enumerate(board, order, Wanted::First)?;
        Ok(Found { path: paths.swap_remove(0), counters })
    }

    /// Every shortest path, sorted by `order`.
    pub fn solve_all(&self, board: &Board, order: Order) -> Result<Vec<Path>, SolveError> {
        self.require_single_metric()?;
        Ok(self.enumerate(board, Some(order), Wanted::All)?.0)
    }

    /// Each legal move, in `UDLR` order, with the distance after it.
    pub fn hints(&self, board: &Board) -> Result<Vec<Hint>, SolveError> {
        let now = self.distance(board)?;
        let mut hints = Vec::with_capacity(Move::ALL.len());
        for step in Move::ALL {
            let mut next = board.clone();
            for count in 1..=self.metric.most_steps() {
                let Some(tile) = next.slide(step) else { break };
                let distance = self.distance(&next)?;
                hints.push(Hint { step, count, tile, distance, best: distance < now });
            }
        }
        Ok(hints)
    }

    /// The directions of the moves that start a shortest path; none if the board is solved.
    pub fn best_moves(&self, board: &Board) -> Result<Vec<Move>, SolveError> {
        Ok(self.hints(board)?.into_iter().filter(|hint| hint.best).map(|hint| hint.step).collect())
    }

    /// Runs one of the classic searches, without any table.
    pub fn search(
        &self,
        board: &Board,
        search: impl Into<Search>,
        order: Order,
    ) -> Result<Found, SolveError> {
        self.require_single_metric()?;
        self.require_solvable(board)?;
        let task = Task { start: board, goal: &self.goal, order };
        let mut watch = Watch::start(&self.limits);
        let path = search.into().run(task, &mut watch).map_err(|gave_up| self.halted(gave_up))?;
        Ok(Found { path, counters: watch.counters })
    }

    /// The first expansions of a classic search, up to [`Trace::MOST_EXPANSIONS`], with true distances.
    ///
    /// Without a full table each distance is a search. Once those have taken the time limit together,
    /// the rest are left out.
    pub fn trace(
        &self,
        board: &Board,
        search: impl Into<Search>,
        order: Order,
        expansions: usize,
    ) -> Result<Trace, SolveError> {
        self.require_single_metric()?;
        self.require_solvable(board)?;
        let task = Task { start: board, goal: &self.goal, order };
        let mut watch = Watch::start(&self.limits);
        let mut trace =
            search.into().trace(task, expansions.min(Trace::MOST_EXPANSIONS), &mut watch);
        let start = self.limits.clock.now();
        for node in &mut trace.nodes {
            match self.distance(&node.board) {
                Err(SolveError::GaveUp(_)) => break,
                distance => node.distance = Some(distance?),
            }
            if !self.has_full_table() && self.limits.clock.since(start) > self.limits.timeout {
                break;
            }
        }
        Ok(trace)
    }

    /// Loads or builds whatever tables a board needs.
    pub(super) fn load_tables(&self, board: &Board) -> Result<(), SolveError> {
        let may_build = matches!(&self.engine, Engine::Patterns(tables) if !tables.exist())
            && board.size().cells() <= MOST_CELLS_UNASKED;
        match self.solve(if may_build { board } else { &self.goal }) {
            Ok(_) | Err(SolveError::GaveUp(_)) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// Whether a random board is proved within some milliseconds, once the tables are there.
    pub(crate) fn proves_quickly(&self) -> bool {
        !matches!(self.engine, Engine::Search) && self.goal.size().cells() <= 16
    }

    /// The same solver, which builds no table and searches for at most so much time in all.
    pub(crate) fn hasty(&self, time: Duration) -> Solver {
        let Limits { clock, stop, .. } = self.limits.clone();
        let deadline = clock.now().saturating_add(time);
        let stop = Stop::when(move || stop.is_requested() || clock.now() > deadline);
        let hasty = Solver { limits: self.limits.clone().with_stop(stop), ..self.clone() };
        let lacks_tables = matches!(&self.engine, Engine::Patterns(tables) if !tables.exist());
        if lacks_tables { hasty.tableless() } else { hasty }
    }

    pub(crate) fn jobs(&self) -> Jobs {
        self.tables.jobs()
    }

    pub(crate) fn full_table(&self) -> Option<&FullTable> {
        match &self.engine {
            Engine::Full(table) => Some(table),
            _ => None,
        }
    }

    #[inline(always)]
    fn full_table_for(&self, board: &Board) -> Option<&FullTable> {
        if board.size() == self.goal.size() { self.full_table() } else { None }
    }

    fn halted(&self, gave_up: GaveUp) -> SolveError {
        if self.limits.stop.is_requested() { SolveError::Stopped } else { gave_up.into() }
    }

    pub(crate) fn require_single_metric(&self) -> Result<(), SolveError> {
        if self.metric.is_single() { Ok(()) } else { Err(SolveError::NeedsSingleMetric) }
    }

    pub(super) fn require_solvable(&self, board: &Board) -> Result<(), SolveError> {
        if board.size() != self.goal.size() {
            return Err(GoalSizeError { board: board.size(), goal: self.goal.size() }.into());
        }
        if board.can_reach(&self.goal) { Ok(()) } else { Err(SolveError::Unsolvable) }
    }

    /// At least one shortest path.
    fn enumerate(
        &self,
        board: &Board,
        given_order: Option<Order>,
        wanted: Wanted,
    ) -> Result<(Vec<Path>, Counters), SolveError> {
        self.require_solvable(board)?;
        let order = given_order.unwrap_or_default();
        match &self.engine {
            Engine::Full(_) => {
                let mut paths = Vec::new();
                self.descend(board, order, &mut Vec::new(), &mut paths)?;
                Ok((paths, Counters::default()))
            }
            Engine::Patterns(tables) => {
                let jobs = self.tables.jobs();
                let is_any_wanted = given_order.is_none();
                self.with_patterns(
                    tables,
                    Request { board, goal: &self.goal, order, wanted, jobs, is_any_wanted },
                )
            }
            Engine::Search => Ok(self
                .without_tables(board, order, wanted, Watch::start(&self.limits))
                .map_err(|gave_up| self.halted(gave_up))?),
        }
    }

    pub(super) fn without_tables(
        &self,
        board: &Board,
        order: Order,
        wanted: Wanted,
        mut watch: Watch<'_>,
    ) -> Result<(Vec<Path>, Counters), GaveUp> {
        Ok((
            search::without_tables(
                Task { start: board, goal: &self.goal, order },
                wanted,
                &mut watch,
            )?,
            watch.counters,
        ))
    }

    fn with_patterns(
        &self,
        tables: &PatternTables,
        request: Request<'_>,
    ) -> Result<(Vec<Path>, Counters), SolveError> {
        let size = self.goal.size();
        let advised = |gave_up, stronger_tables| self.halted(GaveUp { stronger_tables, ..gave_up });
        if !tables.exist() {
            let mut watch = Watch::start(&self.limits);
            let is_on_request = size.cells() > MOST_CELLS_UNASKED && !tables.were_requested();
            watch.allowance = if is_on_request { u64::MAX } else { NEAR_GOAL };
            match self.without_tables(request.board, request.order, request.wanted, watch) {
                Ok(found) => return Ok(found),
                Err(gave_up) if is_on_request => {
                    return Err(advised(gave_up, Some(StrongerTables { size, large: false })));
                }
                Err(_) => {}
            }
        }
        let found = tables.read(|patterns| {
            let mut watch = Watch::start(&self.limits);
            Ok(search::with_patterns(patterns, request, &mut watch)?
                .map(|paths| (paths, watch.counters)))
        })?;
        found.map_err(|gave_up| {
            advised(gave_up, tables.can_be_larger().then_some(StrongerTables { size, large: true }))
        })
    }

    /// Follows every move that the full table says leads nearer.
    fn descend(
        &self,
        board: &Board,
        order: Order,
        so_far: &mut Vec<Move>,
        paths: &mut Vec<Path>,
    ) -> Result<(), SolveError> {
        let distance = self.distance(board)?;
        if distance == 0 {
            paths.push(so_far[..].into());
        }
        for step in order.moves() {
            if let Some(next) = board.after(step)
                && self.distance(&next)? < distance
            {
                so_far.push(step);
                self.descend(&next, order, so_far, paths)?;
                so_far.pop();
            }
        }
        Ok(())
    }
}
