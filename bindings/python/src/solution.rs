//! The `Solution` class. It is made in a loop more often than it is read, so it keeps only the path.

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple, PyType};
use tilebase::internal::panels;
use tilebase::report;
use tilebase::search::Counters;
use tilebase::text::Notation;
use tilebase::{Board, Metric, Path};

use crate::arguments::{self, Object, parsed};
use crate::boards;
use crate::errors::Keywords;

/// A path from a board to its goal. `len` counts its moves, and iterating gives each.
#[pyclass(frozen, module = "tilebase")]
pub struct Solution {
    pub start: Board,
    pub end: Board,
    pub path: Path,
    pub notation: Notation,
    pub metric: Metric,
    /// Whether it is proved that no path is shorter.
    #[pyo3(get)]
    pub optimal: bool,
    /// For a short path, the length that no path is below.
    #[pyo3(get)]
    pub lower_bound: Option<u32>,
    pub counters: Option<Counters>,
    /// The first expansions of the search, if they were asked for.
    #[pyo3(get)]
    pub trace: Option<Py<PyAny>>,
}

/// Expanded, generated, greatest frontier, greatest depth and memory.
type Counts = (u64, u64, u64, u32, usize);

impl Solution {
    #[inline]
    pub fn shortest(board: &Board, goal: &Board, path: Path, notation: Notation) -> Solution {
        let start = board.clone();
        let end = goal.clone();
        Solution {
            start,
            end,
            path,
            notation,
            metric: Metric::Single,
            optimal: true,
            lower_bound: None,
            counters: None,
            trace: None,
        }
    }

    fn report(&self) -> report::Solution {
        let mut report =
            report::Solution::of_path(&self.start, &self.end, &self.path, self.notation).in_metric(
                self.metric,
                &self.path,
                self.notation,
            );
        report.optimal = self.optimal;
        report.lower_bound = self.lower_bound;
        report.work = self.counters.map(Into::into);
        report
    }

    fn tiles(&self) -> impl Iterator<Item = u8> {
        self.path.iter().scan(self.start.clone(), |board, &step| board.slide(step))
    }
}

#[pymethods]
impl Solution {
    /// The board, as text.
    #[getter]
    fn board(&self) -> String {
        self.start.to_string()
    }

    /// The goal, as text.
    #[getter]
    fn goal(&self) -> String {
        self.end.to_string()
    }

    /// Always true: a board with no solution raises Unsolvable.
    #[getter]
    fn solvable(&self) -> bool {
        true
    }

    /// The number of moves.
    #[getter]
    fn length(&self) -> usize {
        self.metric.length(&self.path)
    }

    /// The path, in the notation that was asked for.
    #[getter]
    fn moves(&self) -> String {
        let mut text = Vec::with_capacity(32);
        self.notation.push_path(&self.start, &self.path, &mut text);
        String::from_utf8(text).expect("moves are written in ASCII")
    }

    /// The tile that slides at each move.
    #[getter(tiles)]
    fn tile_list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.tiles().collect::<Vec<_>>())
    }

    /// The start, and the board after each move.
    #[getter]
    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let panels = panels(&self.start, &self.path, self.notation, self.metric);
        panels.map(|panel| boards::tuple(py, &panel.board)).collect()
    }

    /// The boards whose moves a search tried.
    #[getter]
    fn expanded(&self) -> Option<u64> {
        self.counters.map(|counters| counters.expanded)
    }

    /// The boards that those moves made.
    #[getter]
    fn generated(&self) -> Option<u64> {
        self.counters.map(|counters| counters.generated)
    }

    /// The most boards that waited at once.
    #[getter]
    fn max_frontier(&self) -> Option<u64> {
        self.counters.map(|counters| counters.max_frontier)
    }

    /// The greatest depth that a search reached.
    #[getter]
    fn max_depth(&self) -> Option<u32> {
        self.counters.map(|counters| counters.max_depth)
    }

    /// The fields of the command's JSON.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let fields = pythonize::pythonize(py, &self.report())?;
        if let Some(trace) = &self.trace {
            fields.set_item("trace", trace.bind(py).call_method0("to_dict")?.get_item("rows")?)?;
        }
        Ok(fields)
    }

    fn __eq__(&self, other: &Solution) -> bool {
        let facts =
            |own: &Solution| (own.notation, own.metric, own.optimal, own.lower_bound, own.counters);
        (&self.start, &self.end, &self.path, facts(self))
            == (&other.start, &other.end, &other.path, facts(other))
    }

    fn __len__(&self) -> usize {
        self.length()
    }

    /// The solution of a solved board is still a solution.
    fn __bool__(&self) -> bool {
        true
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        match self.notation {
            Notation::Numbers => self.tile_list(py)?.try_iter(),
            _ if !self.metric.is_single() => {
                let letters = |steps| self.notation.write(&self.start, steps);
                PyList::new(py, self.metric.moves(&self.path).map(letters).collect::<Vec<_>>())?
                    .try_iter()
            }
            _ => self.moves().into_pyobject(py)?.try_iter(),
        }
    }

    fn __str__(&self) -> String {
        self.report().sentence(&Keywords::Plain)
    }

    fn __repr__(&self) -> String {
        format!("<Solution of {}: {}>", self.start, self.__str__().replace('\n', "; "))
    }

    fn _repr_svg_(&self) -> Option<String> {
        report::picture_in(self.metric, &self.start, &self.path, self.notation)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let counts: Option<Counts> = self.counters.map(|counters| {
            let Counters { expanded, generated, max_frontier, max_depth, memory, .. } = counters;
            (expanded, generated, max_frontier, max_depth, memory)
        });
        let texts = [self.board(), self.goal(), self.path.to_string(), self.notation.name().into()];
        let restore = py.get_type::<Solution>().getattr("_restore")?;
        (
            restore,
            (texts, self.optimal, self.lower_bound, counts, &self.trace, self.metric.to_string()),
        )
            .into_pyobject(py)
    }

    #[classmethod]
    #[pyo3(signature = (texts, optimal, lower_bound, counts, trace=None, metric=None))]
    fn _restore(
        _: &Bound<'_, PyType>,
        texts: [String; 4],
        optimal: bool,
        lower_bound: Option<u32>,
        counts: Option<Counts>,
        trace: Option<Py<PyAny>>,
        metric: Option<String>,
    ) -> PyResult<Solution> {
        let [board, goal, path, notation] = &texts;
        let counters = counts.map(|counts| {
            let mut all = Counters::default();
            (all.expanded, all.generated, all.max_frontier, all.max_depth, all.memory) = counts;
            all
        });
        Ok(Solution {
            start: parsed("board", board)?,
            end: parsed("goal", goal)?,
            path: parsed("moves", path)?,
            notation: arguments::notation(Some(notation))?,
            metric: arguments::metric(metric.as_deref())?.unwrap_or_default(),
            optimal,
            lower_bound,
            counters,
            trace,
        })
    }
}
