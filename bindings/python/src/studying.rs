//! The questions about many boards: `generate`, `stats` and `compare`.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use tilebase::internal::Averages;
use tilebase::internal::words::empty_depths;
use tilebase::report::{Growth, MethodRow, StatsSummary};
use tilebase::search::{Algorithm, Heuristic, OwnHeuristic, Search};
use tilebase::{Board, Pool, Size};

use crate::arguments::{self, Object, one_or_more, refused, whole};
use crate::errors::{self, Keywords, OrRaise};
use crate::heuristics::Functions;
use crate::solver::{Scope, Solver};
use crate::{boards, reports, tables};

/// So many boards take less time to draw than a thread takes to start.
const INSTANT_COUNT: usize = 16;

#[pymethods]
impl Solver {
    /// Distinct random boards: `count` of them, or `per_depth` at each depth.
    ///
    /// `depth` is the optimal length, or a range of them. A seed gives the same boards everywhere.
    /// None of the boards is one of `exclude`.
    #[pyo3(signature = (depth=None, count=None, seed=None, *, goal=None, size=None, timeout=None,
        per_depth=None, unsolvable=false, exclude=None, metric=None))]
    fn generate<'py>(
        &self,
        py: Python<'py>,
        depth: Option<&Object<'py>>,
        count: Option<i128>,
        seed: Option<i128>,
        goal: Option<&Object<'py>>,
        size: Option<&Object<'py>>,
        timeout: Option<f64>,
        per_depth: Option<i128>,
        unsolvable: bool,
        exclude: Option<&Object<'py>>,
        metric: Option<String>,
    ) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let solver = self
            .solvers(Scope { goal, size, timeout, metric: metric.as_deref() })?
            .usual()
            .or_raise()?;
        let depths = depth.map(arguments::depths).transpose()?;
        let seed = seed.map_or(Ok(RandomState::new().hash_one(0)), |seed| whole("seed", seed))?;
        if unsolvable && (depths.is_some() || per_depth.is_some()) {
            return Err(refused("unsolvable", "such boards have no depth"));
        }
        let excluded = exclude.map(|boards| board_set(boards, solver.goal().size())).transpose()?;
        let excluded = &excluded.unwrap_or_default();
        let drawn = match (count, per_depth) {
            (Some(_), Some(_)) => return Err(refused("per_depth", "give it or count, not both")),
            (_, Some(_)) if depths.is_none() && !solver.has_full_table() => {
                return Err(refused(
                    "per_depth",
                    "at this size it needs a depth, such as range(10, 41)",
                ));
            }
            (_, Some(count)) => {
                let count = whole("per_depth", count)?;
                let depths = depths.unwrap_or(0..=u32::MAX);
                let levels = self.wait_for(py, &solver, |solver, _| {
                    solver.sample_each_depth_except(&depths, count, seed, excluded)
                })?;
                let levels = levels.or_raise()?;
                if count > 0
                    && let Some(warning) = empty_depths(&levels)
                {
                    errors::warn(py, warning)?;
                }
                Ok(levels.into_iter().flat_map(|(_, boards)| boards).collect())
            }
            (count, None) => {
                let any = if unsolvable { Pool::Unsolvable } else { Pool::Solvable };
                let count = whole("count", count.unwrap_or(1))?;
                let pool = depths.map_or(any, Pool::Depths);
                if solver.is_instant() && count <= INSTANT_COUNT {
                    let drawn = solver.sample_except(&pool, count, seed, excluded);
                    tables::warn(py).map(|()| drawn)?
                } else {
                    self.wait_for(py, &solver, |solver, _| {
                        solver.sample_except(&pool, count, seed, excluded)
                    })?
                }
            }
        };
        let tuple = |board| py.check_signals().and_then(|()| boards::tuple(py, board));
        drawn.or_raise()?.iter().map(tuple).collect()
    }

    /// The number of boards at each depth, and the hardest ones.
    #[pyo3(signature = (goal=None, *, size=None, metric=None))]
    fn stats<'py>(
        &self,
        py: Python<'py>,
        goal: Option<&Object<'py>>,
        size: Option<&Object<'py>>,
        metric: Option<String>,
    ) -> PyResult<Object<'py>> {
        let solver = self
            .solvers(Scope { goal, size, timeout: None, metric: metric.as_deref() })?
            .usual()
            .or_raise()?;
        let stats = self.wait_for(py, &solver, |solver, _| solver.stats())?.or_raise()?;
        let summary = StatsSummary::new(stats, solver.goal());
        reports::new(py, "Stats", &summary, summary.text())
    }

    /// The classic searches beside the table: on a board, averaged over `boards`, or on `count`
    /// boards at each `depth`. `algorithm`, `heuristic` and `weight` each take one or a list. A
    /// heuristic is a name, or a function of a board.
    #[pyo3(signature = (board=None, goal=None, *, size=None, timeout=5.0, boards=None, depth=None,
        count=100, seed=0, algorithm=None, heuristic=None, weight=None, order=None))]
    fn compare<'py>(
        &self,
        py: Python<'py>,
        board: Option<&Object<'py>>,
        goal: Option<&Object<'py>>,
        size: Option<&Object<'py>>,
        timeout: f64,
        boards: Option<&Object<'py>>,
        depth: Option<&Object<'py>>,
        count: i128,
        seed: i128,
        algorithm: Option<&Object<'py>>,
        heuristic: Option<&Object<'py>>,
        weight: Option<&Object<'py>>,
        order: Option<String>,
    ) -> PyResult<Object<'py>> {
        let scope = Scope { goal, size, timeout: Some(timeout), metric: None };
        let functions = Functions::default();
        let heuristics = heuristics(heuristic)?;
        let has_function = heuristics.iter().any(|heuristic| heuristic.is_callable());
        let searches = |solver: &_| {
            chosen(algorithm, &heuristics, weight, |own| functions.add(self, solver, own))
        };
        let order = arguments::order(order.as_deref())?.unwrap_or_default();
        let boards = match (board, boards, depth) {
            (Some(board), None, None) => vec![board.clone()],
            (None, Some(boards), None) => boards.try_iter()?.collect::<PyResult<_>>()?,
            (None, None, Some(depth)) => {
                let solver = self.solvers(scope)?.usual().or_raise()?;
                let depths = arguments::depths(depth)?;
                let count = whole("count", count)?;
                let seed = whole("seed", seed)?;
                let searches = searches(&solver)?;
                let measure =
                    |solver: &tilebase::Solver, progress: &(dyn Fn(usize, usize) + Sync)| {
                        let levels = solver.sample_each_depth(&depths, count, seed).or_raise()?;
                        Growth::measure(solver, &levels, &searches, order, progress).or_raise()
                    };
                let growth = match has_function {
                    true => functions.run(py, &solver, |solver| measure(solver, &|_, _| ()))??,
                    false => self.wait_for(py, &solver, |solver, meter| {
                        measure(solver, &|done, total| meter.count("comparing", done, total))
                    })??,
                };
                let report = comparison(py, &growth.rows, growth.text(&Keywords::Plain))?;
                return report.setattr("_plot", growth.plot()).map(|()| report);
            }
            _ => return Err(PyTypeError::new_err("compare takes one of board, boards and depth")),
        };
        let puzzles =
            boards.iter().map(|board| self.puzzle(board, scope)).collect::<PyResult<Vec<_>>>()?;
        let first = puzzles.first().ok_or_else(|| refused("boards", "give at least one"))?;
        if has_function && puzzles.iter().any(|puzzle| puzzle.goal() != first.goal()) {
            return Err(refused("boards", "with a function as the heuristic, they need one goal"));
        }
        let mut averages = Averages::new(&searches(&first.solver)?);
        for puzzle in &puzzles {
            let running = averages.running();
            let compare =
                |solver: &tilebase::Solver, board: &_| solver.compare(board, &running, order);
            averages.add(&if has_function {
                puzzle.search_with(py, &functions, compare)?
            } else {
                puzzle.search(py, compare)?
            });
            py.check_signals()?;
        }
        comparison(py, &averages.rows(), averages.text(None, &Keywords::Plain))
    }
}

fn board_set(boards: &Object<'_>, size: Size) -> PyResult<HashSet<Board>> {
    if boards.is_instance_of::<PyString>() {
        return Err(refused("exclude", "give a list of boards"));
    }
    boards.try_iter()?.map(|board| Ok(boards::read(&board?, Some(size))?.0)).collect()
}

fn heuristics<'py>(value: Option<&Object<'py>>) -> PyResult<Vec<Object<'py>>> {
    match value {
        Some(many) if !many.is_callable() && !many.is_instance_of::<PyString>() => {
            many.try_iter()?.collect()
        }
        one => Ok(Vec::from_iter(one.cloned())),
    }
}

/// Ours come first. With only functions as heuristics, those stand beside all of ours.
fn chosen(
    names: Option<&Object<'_>>,
    heuristics: &[Object<'_>],
    weights: Option<&Object<'_>>,
    own_heuristic: impl Fn(&Object<'_>) -> PyResult<OwnHeuristic>,
) -> PyResult<Vec<Search>> {
    let names = one_or_more::<String>(names)?
        .iter()
        .map(|name| arguments::algorithm(name))
        .collect::<PyResult<Vec<_>>>()?;
    let weights =
        one_or_more(weights)?.into_iter().map(arguments::weight).collect::<PyResult<Vec<_>>>()?;
    let (functions, ours): (Vec<_>, Vec<_>) = heuristics.iter().partition(|one| one.is_callable());
    let ours = ours.into_iter().map(arguments::heuristic).collect::<PyResult<Vec<_>>>()?;
    let mut searches =
        Vec::from_iter(Algorithm::choose(&names, &ours, &weights).into_iter().map(Search::from));
    let mut informed = Algorithm::choose(&names, &[Heuristic::Manhattan], &weights);
    informed.retain(|algorithm| algorithm.heuristic().is_some());
    for function in functions {
        let own = own_heuristic(function)?;
        searches.extend(
            informed.iter().map(|&algorithm| Search::from(algorithm).with_heuristic(own.clone())),
        );
    }
    Ok(searches)
}

fn comparison<'py>(py: Python<'py>, rows: &[MethodRow], text: String) -> PyResult<Object<'py>> {
    reports::new(py, "Comparison", &std::collections::BTreeMap::from([("rows", rows)]), text)
}
