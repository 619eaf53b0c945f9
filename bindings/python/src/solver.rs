//! The `Solver` class: its settings, and which of the library's solvers serves a call.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use tilebase::advice::Explain;
use tilebase::internal::Solvers;
use tilebase::internal::parallel::MOST_JOBS;
use tilebase::search::Limits;
use tilebase::{Board, Metric, Size, SolveError, Tablebase};

use crate::arguments::{self, Object, refused};
use crate::errors::{Keywords, OrRaise, unanswered};
use crate::heuristics::Functions;
use crate::waiting::{Meter, wait_for};
use crate::{boards, tables};

const BYTES_PER_MB: usize = 1_000_000;
const GOAL_NAMES: [&str; 3] = ["last", "first", "snail"];

/// Optimal answers for one goal: "last", "first", "snail" or a board.
///
/// `size` shapes flat boards that are not square. A search may take `timeout` seconds and `memory`
/// MB. `tables` is the table folder, and `jobs` the number of threads. Progress is shown in a
/// terminal or a notebook, unless `progress` says otherwise. With `metric="multi"`, tiles that slide
/// together in one line are one move.
#[pyclass(frozen, module = "tilebase")]
pub struct Solver {
    /// `None` is `last`, or the goal in the source of a program that is verified.
    goal: Option<String>,
    /// The size that boards must have, if the arguments fix one.
    pub size: Option<Size>,
    pub metric: Metric,
    limits: Limits,
    folder: Option<PathBuf>,
    pub jobs: Option<NonZeroUsize>,
    progress: Option<bool>,
    /// The first solver whose table was loaded: for this goal, and then for each of [`GOAL_NAMES`].
    /// They spare most calls all the rest.
    instant: [OnceLock<tilebase::Solver>; 1 + GOAL_NAMES.len()],
}

/// The settings that one call may change.
#[derive(Clone, Copy)]
pub struct Scope<'a, 'py> {
    pub goal: Option<&'a Object<'py>>,
    pub size: Option<&'a Object<'py>>,
    pub timeout: Option<f64>,
    pub metric: Option<&'a str>,
}

/// A board, and the solver for it.
pub struct Puzzle<'a> {
    owner: &'a Solver,
    pub board: Board,
    pub solver: Cow<'a, tilebase::Solver>,
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (goal=None, size=None, timeout=60.0, memory=1000, tables=None, jobs=None, progress=None, metric=None))]
    fn new(
        goal: Option<&Object<'_>>,
        size: Option<&Object<'_>>,
        timeout: f64,
        memory: i128,
        tables: Option<PathBuf>,
        jobs: Option<i128>,
        progress: Option<bool>,
        metric: Option<String>,
    ) -> PyResult<Solver> {
        let jobs = jobs.map(|jobs| {
            let allowed = usize::try_from(jobs).ok().filter(|&jobs| jobs <= MOST_JOBS);
            allowed
                .and_then(NonZeroUsize::new)
                .ok_or_else(|| refused("jobs", format!("give a number from 1 to {MOST_JOBS}")))
        });
        let limits = Limits::default()
            .with_timeout(arguments::seconds("timeout", timeout)?)
            .with_memory(arguments::whole::<usize>("memory", memory)?.saturating_mul(BYTES_PER_MB));
        let goal = goal.map(boards::text).transpose()?;
        let size = size.map(arguments::size).transpose()?;
        let size = open(&Tablebase::in_memory(), limits.clone(), goal.as_deref(), size)?.size();
        let folder = tables.map(std::path::absolute).transpose()?;
        let jobs = jobs.transpose()?;
        let metric = arguments::metric(metric.as_deref())?.unwrap_or_default();
        Ok(Solver {
            goal,
            size,
            metric,
            limits,
            folder,
            jobs,
            progress,
            instant: Default::default(),
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let arguments = (
            &self.goal,
            self.size.map(|size| size.to_string()),
            self.limits.timeout.as_secs_f64(),
            self.limits.memory / BYTES_PER_MB,
            &self.folder,
            self.jobs,
            self.progress,
            self.metric.to_string(),
        );
        (py.get_type::<Solver>(), arguments).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        let size = self.size.map_or(String::new(), |size| format!(", size=\"{size}\""));
        let metric = if self.metric.is_single() { "" } else { ", metric=\"multi\"" };
        format!("Solver(goal={:?}{size}{metric})", self.goal.as_deref().unwrap_or("last"))
    }
}

fn open(
    tables: &Tablebase,
    limits: Limits,
    goal: Option<&str>,
    size: Option<Size>,
) -> PyResult<Solvers> {
    Solvers::new(tables, limits, goal.unwrap_or("last"), size)
        .map_err(|error| refused("goal", error.explain(&Keywords::Plain)))
}

impl Solver {
    fn tables(&self) -> Tablebase {
        let tables = tables::open(self.folder.as_ref());
        match self.jobs {
            Some(jobs) => tables.with_jobs(jobs),
            None => tables,
        }
    }

    pub fn solvers(&self, scope: Scope<'_, '_>) -> PyResult<Solvers> {
        let goal = scope.goal.map(boards::text).transpose()?;
        let size = scope.size.map(arguments::size).transpose()?.or(self.size);
        let mut limits = self.limits.clone();
        if let Some(seconds) = scope.timeout {
            limits = limits.with_timeout(arguments::seconds("timeout", seconds)?);
        }
        let solvers = open(&self.tables(), limits, goal.as_deref().or(self.goal.as_deref()), size)?;
        Ok(solvers.with_metric(arguments::metric(scope.metric)?.unwrap_or(self.metric)))
    }

    pub fn has_usual_goal(&self) -> bool {
        self.goal.is_none()
    }

    /// Where the solver for a call is kept; `None` if the call changes more than the goal's name.
    #[inline(always)]
    fn kept(&self, scope: Scope<'_, '_>) -> Option<&OnceLock<tilebase::Solver>> {
        if scope.size.is_some() || scope.timeout.is_some() || scope.metric.is_some() {
            return None;
        }
        let Some(goal) = scope.goal else { return Some(&self.instant[0]) };
        let name = goal.cast::<PyString>().ok()?.to_cow().ok()?;
        let place = GOAL_NAMES.iter().position(|known| *known == name)?;
        Some(&self.instant[1 + place])
    }

    /// The usual case: a flat board, and a table that is loaded. The board may still be faulty.
    #[inline(always)]
    fn plain(
        &self,
        board: &Object<'_>,
        scope: Scope<'_, '_>,
    ) -> Option<(&tilebase::Solver, [u8; 16])> {
        let solver = self.kept(scope)?.get()?;
        let size = solver.goal().size();
        let is_shaped = self.size.is_some() || size.rows() == size.cols();
        let mut tiles = [0; 16];
        (is_shaped && boards::copy_row(board, &mut tiles)? == size.cells())
            .then_some((solver, tiles))
    }

    /// The distance in the usual case, if the board is solvable.
    #[inline(always)]
    pub fn plain_distance(&self, board: &Object<'_>, scope: Scope<'_, '_>) -> Option<u32> {
        let (solver, tiles) = self.plain(board, scope)?;
        let mut distance = [-1];
        solver.look_up(&tiles, &mut distance);
        distance[0].try_into().ok()
    }

    #[inline(always)]
    pub fn puzzle(&self, board: &Object<'_>, scope: Scope<'_, '_>) -> PyResult<Puzzle<'_>> {
        if let Some((solver, tiles)) = self.plain(board, scope)
            && let size = solver.goal().size()
            && let Ok(board) = Board::new(size, &tiles[..size.cells()])
        {
            return Ok(Puzzle { owner: self, board, solver: Cow::Borrowed(solver) });
        }
        self.read_puzzle(board, scope)
    }

    fn read_puzzle(&self, board: &Object<'_>, scope: Scope<'_, '_>) -> PyResult<Puzzle<'_>> {
        let Some(kept) = self.kept(scope) else {
            let solvers = self.solvers(scope)?;
            let (board, own_goal) = boards::read(board, solvers.size())?;
            let solver = solvers.for_size(board.size(), own_goal.as_ref()).or_raise()?;
            return Ok(Puzzle { owner: self, board, solver: Cow::Owned(solver) });
        };
        let (board, own_goal) = boards::read(board, self.size)?;
        if let Some(known) = kept.get()
            && own_goal.is_none()
            && known.goal().size() == board.size()
        {
            return Ok(Puzzle { owner: self, board, solver: Cow::Borrowed(known) });
        }
        let solver = self.solvers(scope)?.for_size(board.size(), own_goal.as_ref()).or_raise()?;
        if own_goal.is_none() && solver.is_instant() {
            kept.get_or_init(|| solver.clone());
        }
        Ok(Puzzle { owner: self, board, solver: Cow::Owned(solver) })
    }

    /// Runs `work` with the interpreter released.
    pub fn wait_for<R: Send>(
        &self,
        py: Python<'_>,
        solver: &tilebase::Solver,
        work: impl FnOnce(&tilebase::Solver, &Meter) -> R + Send,
    ) -> PyResult<R> {
        wait_for(py, (solver, self.tables()), self.progress, work)
    }
}

impl Puzzle<'_> {
    pub fn goal(&self) -> &Board {
        self.solver.goal()
    }

    /// Asks a question that a loaded table answers at once.
    pub fn look_up<R: Send>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&tilebase::Solver, &Board) -> Result<R, SolveError> + Send,
    ) -> PyResult<R> {
        if !self.solver.is_instant() {
            return self.search(py, question);
        }
        let answer = question(&self.solver, &self.board);
        tables::warn(py)?;
        answer.map_err(|error| unanswered(py, error, &self.board, self.goal()))
    }

    /// Asks a question whose searches call some of the caller's functions.
    pub fn search_with<R: Send>(
        &self,
        py: Python<'_>,
        functions: &Functions,
        question: impl FnOnce(&tilebase::Solver, &Board) -> Result<R, SolveError> + Send,
    ) -> PyResult<R> {
        let answer = functions.run(py, &self.solver, |solver| question(solver, &self.board))?;
        answer.map_err(|error| unanswered(py, error, &self.board, self.goal()))
    }

    /// Asks a question that may take long.
    pub fn search<R: Send>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&tilebase::Solver, &Board) -> Result<R, SolveError> + Send,
    ) -> PyResult<R> {
        let answer =
            self.owner.wait_for(py, &self.solver, |solver, _| question(solver, &self.board))?;
        answer.map_err(|error| unanswered(py, error, &self.board, self.goal()))
    }
}
