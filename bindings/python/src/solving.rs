//! The questions about one board: `distance`, `solve`, `apply`, `solve_all` and `hints`.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use tilebase::report::Hints;
use tilebase::{Method, MethodSettings};

use crate::arguments::{self, Object};
use crate::errors::OrRaise;
use crate::heuristics::Functions;
use crate::solution::Solution;
use crate::solver::{Scope, Solver};
use crate::{boards, reports};

#[pymethods]
impl Solver {
    /// Whether the board can reach the goal. It needs no table and no search, at any size.
    #[pyo3(signature = (board, goal=None, *, size=None))]
    fn solvable(
        &self,
        board: &Object<'_>,
        goal: Option<&Object<'_>>,
        size: Option<&Object<'_>>,
    ) -> PyResult<bool> {
        // Every metric has the same solvable boards, but not every size has every metric.
        let metric = (!self.metric.is_single()).then_some("single");
        let puzzle = self.puzzle(board, Scope { goal, size, timeout: None, metric })?;
        Ok(puzzle.board.can_reach(puzzle.goal()))
    }

    /// The length of a shortest path. Raises Unsolvable if there is none.
    #[pyo3(signature = (board, goal=None, *, size=None, timeout=None, metric=None))]
    fn distance(
        &self,
        board: &Object<'_>,
        goal: Option<&Object<'_>>,
        size: Option<&Object<'_>>,
        timeout: Option<f64>,
        metric: Option<String>,
    ) -> PyResult<u32> {
        let py = board.py();
        let scope = Scope { goal, size, timeout, metric: metric.as_deref() };
        if let Some(distance) = self.plain_distance(board, scope) {
            return Ok(distance);
        }
        self.puzzle(board, scope)?.look_up(py, tilebase::Solver::distance)
    }

    /// A shortest path. Raises Unsolvable if there is none.
    ///
    /// `any_length` gives a short path now for a board of any size, with work in proportion to
    /// `effort`. `algorithm` runs a classic search, such as "bfs" or "astar", and counts its work.
    /// Its `heuristic` is a name or a function of a board. `trace` keeps its first expansions.
    #[pyo3(signature = (board, goal=None, *, size=None, timeout=None, notation=None, any_length=false,
        effort=None, algorithm=None, heuristic=None, weight=None, order=None, depth_limit=None, trace=None, metric=None))]
    fn solve(
        &self,
        board: &Object<'_>,
        goal: Option<&Object<'_>>,
        size: Option<&Object<'_>>,
        timeout: Option<f64>,
        notation: Option<String>,
        any_length: bool,
        effort: Option<i128>,
        algorithm: Option<String>,
        heuristic: Option<&Object<'_>>,
        weight: Option<f64>,
        order: Option<String>,
        depth_limit: Option<i128>,
        trace: Option<i128>,
        metric: Option<String>,
    ) -> PyResult<Solution> {
        let py = board.py();
        let puzzle =
            self.puzzle(board, Scope { goal, size, timeout, metric: metric.as_deref() })?;
        let notation = arguments::notation(notation.as_deref())?;
        let names_search =
            algorithm.is_some() || heuristic.is_some() || weight.is_some() || order.is_some();
        let has_numbers = effort.is_some() || depth_limit.is_some() || trace.is_some();
        if !(any_length || names_search || has_numbers) && puzzle.solver.has_full_table() {
            let path = puzzle.look_up(py, tilebase::Solver::solve)?;
            let solution = Solution::shortest(&puzzle.board, puzzle.goal(), path, notation);
            return Ok(Solution { metric: puzzle.solver.metric(), ..solution });
        }

        let functions = Functions::default();
        let (function, named_heuristic) = match heuristic {
            Some(function) if function.is_callable() => (Some(function), None),
            name => (None, name),
        };
        let settings = MethodSettings {
            algorithm: algorithm.as_deref().map(arguments::algorithm).transpose()?.map(Into::into),
            heuristic: named_heuristic.map(arguments::heuristic).transpose()?,
            own_heuristic: function
                .map(|function| functions.add(self, &puzzle.solver, function))
                .transpose()?,
            depth_limit: depth_limit
                .map(|limit| arguments::whole("depth_limit", limit))
                .transpose()?,
            trace: trace.map(|count| arguments::whole("trace", count)).transpose()?,
            weight: weight.map(arguments::weight).transpose()?,
            order: arguments::order(order.as_deref())?,
            metric: puzzle.solver.metric(),
            ..short_settings(any_length, effort)?
        };
        let method = settings.method().or_raise()?;
        let solve = |solver: &tilebase::Solver, board: &_| {
            let found = solver.solve_by(board, &method)?;
            Ok((solver.trace_by(board, &method, settings.trace, Some(&found.path))?, found))
        };
        let (trace, found) = match method {
            _ if function.is_some() => puzzle.search_with(py, &functions, solve)?,
            Method::Search(..) => puzzle.search(py, solve)?,
            _ => puzzle.look_up(py, solve)?,
        };
        let trace = trace.map(|trace| reports::trace(py, &trace, notation)).transpose()?;
        Ok(Solution {
            metric: found.metric,
            optimal: found.is_optimal,
            lower_bound: found.lower_bound,
            counters: found.counters,
            trace: trace.map(Bound::unbind),
            ..Solution::shortest(&puzzle.board, puzzle.goal(), found.path, notation)
        })
    }

    /// The board after some moves: text or a list, in a notation. Raises ValueError for an illegal one.
    #[pyo3(signature = (board, moves, *, size=None, notation=None))]
    fn apply<'py>(
        &self,
        board: &Object<'py>,
        moves: &Object<'py>,
        size: Option<&Object<'py>>,
        notation: Option<String>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let size = size.map(arguments::size).transpose()?.or(self.size);
        let word = |word: PyResult<Object<'py>>| Ok(word?.str()?.to_string());
        let text = match moves.cast::<PyString>() {
            Ok(text) => text.to_string(),
            Err(_) => moves.try_iter()?.map(word).collect::<PyResult<Vec<_>>>()?.join(" "),
        };
        let start = boards::read(board, size)?.0;
        let notation = arguments::notation(notation.as_deref())?;
        boards::tuple(board.py(), &notation.apply(&start, &text).or_raise()?)
    }

    /// Every shortest path, sorted by `order`.
    #[pyo3(signature = (board, goal=None, *, size=None, timeout=None, notation=None, order=None))]
    fn solve_all(
        &self,
        board: &Object<'_>,
        goal: Option<&Object<'_>>,
        size: Option<&Object<'_>>,
        timeout: Option<f64>,
        notation: Option<String>,
        order: Option<String>,
    ) -> PyResult<Vec<Solution>> {
        let py = board.py();
        let puzzle = self.puzzle(board, Scope { goal, size, timeout, metric: None })?;
        let order = arguments::order(order.as_deref())?.unwrap_or_default();
        let notation = arguments::notation(notation.as_deref())?;
        let paths = puzzle.look_up(py, |solver, board| solver.solve_all(board, order))?;
        let along = |path| Solution::shortest(&puzzle.board, puzzle.goal(), path, notation);
        Ok(paths.into_iter().map(along).collect())
    }

    /// Each legal move, with the distance after it. With `any_length`, the first move of a short path.
    #[pyo3(signature = (board, goal=None, *, size=None, timeout=None, notation=None, any_length=false, effort=None, metric=None))]
    fn hints<'py>(
        &self,
        board: &Object<'py>,
        goal: Option<&Object<'py>>,
        size: Option<&Object<'py>>,
        timeout: Option<f64>,
        notation: Option<String>,
        any_length: bool,
        effort: Option<i128>,
        metric: Option<String>,
    ) -> PyResult<Object<'py>> {
        let py = board.py();
        let puzzle =
            self.puzzle(board, Scope { goal, size, timeout, metric: metric.as_deref() })?;
        let notation = arguments::notation(notation.as_deref())?;
        let method = short_settings(any_length, effort)?.method().or_raise()?;
        let hints =
            puzzle.look_up(py, |solver, board| Hints::find(solver, board, method, notation))?;
        reports::hints(py, hints)
    }
}

fn short_settings(any_length: bool, effort: Option<i128>) -> PyResult<MethodSettings> {
    let effort = effort.map(|effort| arguments::whole("effort", effort)).transpose()?;
    Ok(MethodSettings { any_length, effort, ..MethodSettings::default() })
}
