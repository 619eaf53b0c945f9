//! The library's reports as the classes of `_reports.py`.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use serde::Serialize;
use tilebase::report::{CheckRow, Hints};
use tilebase::search::Trace;
use tilebase::text::Notation;
use tilebase::verify::Checked;
use tilebase::{Board, Move, Path};

use crate::arguments::{self, Object, parsed};
use crate::errors::Keywords;

/// A report with the fields of the JSON, which prints as `text`.
pub fn new<'py>(
    py: Python<'py>,
    class: &str,
    fields: &impl Serialize,
    text: String,
) -> PyResult<Object<'py>> {
    module(py)?.call_method1(class, (pythonize::pythonize(py, fields)?, text))
}

fn module(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    Ok(MODULE.get_or_try_init(py, || py.import("tilebase._reports").map(Bound::unbind))?.bind(py))
}

/// Hints are asked for in loops, so each part is converted only when it is read.
#[pyclass(frozen, module = "tilebase._native")]
pub struct FoundHints(Hints);

#[pymethods]
impl FoundHints {
    fn moves(&self) -> Vec<(&str, u8, Option<u32>, bool)> {
        self.0.moves.iter().map(|row| (&*row.step, row.tile, row.distance, row.best)).collect()
    }

    fn best(&self) -> Vec<&str> {
        self.0.moves.iter().filter(|row| row.best).map(|row| &*row.step).collect()
    }

    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        Ok(pythonize::pythonize(py, &self.0)?)
    }

    fn text(&self) -> String {
        self.0.text(&Keywords::Plain)
    }
}

pub fn hints(py: Python<'_>, hints: Hints) -> PyResult<Object<'_>> {
    module(py)?.call_method1(intern!(py, "Hints"), (FoundHints(hints),))
}

/// Checks are asked for in loops too, and most callers read only the verdict.
#[pyclass(frozen, module = "tilebase._native")]
pub struct FoundCheck {
    pub board: Board,
    pub goal: Board,
    pub checked: Checked,
    pub notation: Notation,
}

#[pymethods]
impl FoundCheck {
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let row =
            CheckRow::new(&self.board, &self.goal, &self.checked, self.notation, &Keywords::Plain);
        Ok(pythonize::pythonize(py, &row)?)
    }

    fn text(&self) -> String {
        self.checked.text(self.notation, &Keywords::Plain)
    }

    fn path(&self) -> Option<PathToDraw> {
        if !self.checked.metric.is_single() {
            return None;
        }
        Some(path_to_draw(&self.board, self.checked.legal_steps()?, self.notation))
    }
}

pub fn check(py: Python<'_>, found: FoundCheck) -> PyResult<Object<'_>> {
    let judgement = found.checked.judgement;
    module(py)?.call_method1(
        intern!(py, "Check"),
        (found, judgement.passed, judgement.verdict.to_string()),
    )
}

pub fn trace<'py>(py: Python<'py>, trace: &Trace, notation: Notation) -> PyResult<Object<'py>> {
    let fields = std::collections::BTreeMap::from([("rows", trace.rows(notation))]);
    let report = new(py, "Trace", &fields, trace.text(notation))?;
    report.setattr("_plot", trace.picture(notation)).map(|()| report)
}

/// The arguments of [`picture`], which is called only if a notebook asks.
pub type PathToDraw = (String, String, &'static str);

pub fn path_to_draw(board: &Board, moves: &[Move], notation: Notation) -> PathToDraw {
    (board.to_string(), Notation::Blank.write(board, moves), notation.name())
}

/// The boards on a path as SVG; `None` if there are too many.
#[pyfunction]
pub fn picture(board: String, moves: String, notation: String) -> PyResult<Option<String>> {
    let (board, path): (Board, Path) = (parsed("board", &board)?, parsed("moves", &moves)?);
    Ok(tilebase::report::picture(&board, &path, arguments::notation(Some(&notation))?))
}
