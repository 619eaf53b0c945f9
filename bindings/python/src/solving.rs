//! The questions about one board: `distance`, `solve`, `solve_all` and `hints`.

use pyo3::prelude::*;
use tilebase::ShortPath;
use tilebase::report::Hints;
use tilebase::search::{Algorithm, Heuristic};

use crate::arguments::{self, Object, refused};
use crate::errors::Keywords;
use crate::reports;
use crate::solution::Solution;
use crate::solver::{Scope, Solver};

#[pymethods]
impl Solver {
    /// The length of a shortest path. Raises Unsolvable if there is none.
    #[pyo3(signature = (board, goal=None, *, size=None, timeout=None))]
    fn distance(
        &self,
        board: &Object<'_>,
        goal: Option<&Object<'_>>,
        size: Option<&Object<'_>>,
        timeout: Option<f64>,
    ) -> PyResult<u32> {
        let (py, scope) = (board.py(), Scope { goal, size, timeout });
        if let Some(distance) = self.plain_distance(board, scope) {
            return Ok(distance);
        }
        self.puzzle(board, scope)?.look_up(py, tilebase::Solver::distance)
    }

    /// A shortest path. Raises Unsolvable if there is none.
    ///
    /// `any_length` gives a short path now for a board of any size, with work in proportion to
    /// `effort`. `algorithm` runs a classic search, such as "bfs" or "astar", and counts its work.
    #[pyo3(signature = (board, goal=None, *, size=None, timeout=None, notation=None, any_length=false,
        effort=None, algorithm=None, heuristic=None, weight=None, order=None))]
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
        heuristic: Option<String>,
        weight: Option<f64>,
        order: Option<String>,
    ) -> PyResult<Solution> {
        let (py, puzzle) = (board.py(), self.puzzle(board, Scope { goal, size, timeout })?);
        let (order, effort) =
            (arguments::order(order.as_deref())?, short_effort(any_length, effort)?);
        let algorithm = classic(algorithm.as_deref(), heuristic.as_deref(), weight)?;
        let notation = arguments::notation(notation.as_deref())?;
        let along = |path| Solution::shortest(&puzzle.board, puzzle.goal(), path, notation);
        match (algorithm, effort) {
            (None, None) => {
                let found =
                    puzzle.look_up(py, |solver, board| solver.solve_counted(board, order))?;
                let counters = (!puzzle.solver.has_full_table()).then_some(found.counters);
                Ok(Solution { counters, ..along(found.path) })
            }
            (None, Some(effort)) if order.is_none() => {
                let short = puzzle.look_up(py, |solver, board| solver.short_path(board, effort))?;
                let (optimal, lower_bound) = (short.is_optimal(), Some(short.lower_bound));
                Ok(Solution { optimal, lower_bound, ..along(short.path) })
            }
            (Some(algorithm), None) => {
                let order = order.unwrap_or_default();
                let found =
                    puzzle.search(py, |solver, board| solver.search(board, algorithm, order))?;
                let (optimal, counters) = (algorithm.is_optimal(), Some(found.counters));
                Ok(Solution { optimal, counters, ..along(found.path) })
            }
            _ => Err(refused("any_length", "it has its own search; drop algorithm and order")),
        }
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
        let (py, puzzle) = (board.py(), self.puzzle(board, Scope { goal, size, timeout })?);
        let order = arguments::order(order.as_deref())?.unwrap_or_default();
        let notation = arguments::notation(notation.as_deref())?;
        let paths = puzzle.look_up(py, |solver, board| solver.solve_all(board, order))?;
        let along = |path| Solution::shortest(&puzzle.board, puzzle.goal(), path, notation);
        Ok(paths.into_iter().map(along).collect())
    }

    /// Each legal move, with the distance after it. With `any_length`, the first move of a short path.
    #[pyo3(signature = (board, goal=None, *, size=None, timeout=None, notation=None, any_length=false, effort=None))]
    fn hints<'py>(
        &self,
        board: &Object<'py>,
        goal: Option<&Object<'py>>,
        size: Option<&Object<'py>>,
        timeout: Option<f64>,
        notation: Option<String>,
        any_length: bool,
        effort: Option<i128>,
    ) -> PyResult<Object<'py>> {
        let (py, puzzle) = (board.py(), self.puzzle(board, Scope { goal, size, timeout })?);
        let (notation, goal) = (arguments::notation(notation.as_deref())?, puzzle.goal());
        let effort = short_effort(any_length, effort)?;
        let hints = puzzle.look_up(py, |solver, board| {
            Ok(match effort {
                Some(effort) => {
                    Hints::of_short(board, goal, &solver.short_path(board, effort)?, notation)
                }
                None => Hints::new(board, goal, &solver.hints(board)?, notation),
            })
        })?;
        reports::new(py, "Hints", &hints, hints.text(&Keywords::Plain))
    }
}

/// The effort for a short path; `None` if a shortest one is wanted.
fn short_effort(any_length: bool, effort: Option<i128>) -> PyResult<Option<u32>> {
    match (any_length, effort) {
        (true, Some(effort)) => arguments::whole("effort", effort).map(Some),
        (true, None) => Ok(Some(ShortPath::USUAL_EFFORT)),
        (false, None) => Ok(None),
        (false, Some(_)) => Err(refused("effort", "it needs any_length=True")),
    }
}

/// The search that some arguments name; `None` for the table.
fn classic(
    name: Option<&str>,
    heuristic: Option<&str>,
    weight: Option<f64>,
) -> PyResult<Option<Algorithm>> {
    let estimate = heuristic.map_or(Ok(Heuristic::Manhattan), arguments::heuristic)?;
    let name = name.map(arguments::algorithm).transpose()?;
    let plain = name.and_then(|name| Algorithm::choose(&[name], &[estimate], &[]).pop());
    if heuristic.is_some() && plain.and_then(Algorithm::heuristic).is_none() {
        return Err(refused("heuristic", r#"it needs algorithm="astar", "idastar" or "greedy""#));
    }
    match (plain, weight) {
        (_, None) => Ok(plain),
        (Some(plain @ (Algorithm::AStar(_) | Algorithm::IdaStar(_))), Some(weight)) => {
            Ok(Some(plain.weighted(arguments::weight(weight)?)))
        }
        _ => Err(refused("weight", r#"it needs algorithm="astar" or "idastar""#)),
    }
}
