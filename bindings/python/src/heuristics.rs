//! A Python function as the heuristic of a search.
//!
//! Such a search runs on the caller's thread, so Ctrl-C reaches the function even if that never returns.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tilebase::internal::parallel::lock;
use tilebase::search::OwnHeuristic;
use tilebase::verify::{Plan, audit};
use tilebase::{Board, Stop};

use crate::arguments::Object;
use crate::candidate::{Candidate, Running};
use crate::errors::exception;
use crate::solver::Solver;

/// The functions of one call, and the first exception that any of them has raised.
#[derive(Clone, Default)]
pub struct Functions {
    raised: Arc<Mutex<Option<PyErr>>>,
    stop: Stop,
}

impl Functions {
    /// The form in which the function wants its board is found as `audit` finds it.
    pub fn add(
        &self,
        owner: &Solver,
        solver: &tilebase::Solver,
        function: &Object<'_>,
    ) -> PyResult<OwnHeuristic> {
        let py = function.py();
        let goal = solver.goal();
        let candidate =
            Candidate::new(function, goal, Running { timeout: 10.0, ..Running::default() })?;
        let Candidate::Function(callable) = &candidate else { unreachable!("it is callable") };
        let plan = Plan::Boards(vec![goal.clone()]);
        let result = owner.wait_for(py, solver, |solver, _| {
            audit(solver, &callable.subject(), &plan, &|_, _| ())
        });
        let raised = candidate.dismiss(py)?;
        let found = result?
            .map_err(|error| raised.unwrap_or_else(|| exception(&error, candidate.face())))?;
        let form = found.options.first().and_then(|choice| choice.value.clone());
        let arguments = (function, PyBytes::new(py, goal.tiles()), goal.size().cols(), form);
        let estimate = py.import("tilebase._forms")?.call_method1("estimator", arguments)?.unbind();
        let name =
            function.getattr_opt("__name__")?.map_or("function".into(), |name| name.to_string());
        let functions = self.clone();
        let call = move |board: &Board| {
            functions
                .attempt(|py| estimate.call1(py, (PyBytes::new(py, board.tiles()),))?.extract(py))
        };
        Ok(OwnHeuristic::new(&name, call))
    }

    /// After an exception nothing more is called, and the search is asked to stop.
    fn attempt<R: Default>(&self, work: impl FnOnce(Python<'_>) -> PyResult<R>) -> R {
        if self.stop.is_requested() {
            return R::default();
        }
        Python::attach(work).unwrap_or_else(|error| {
            *lock(&self.raised) = Some(error);
            self.stop.request();
            R::default()
        })
    }

    /// Runs searches that call the functions, and raises what those have raised.
    pub fn run<R: Send>(
        &self,
        py: Python<'_>,
        solver: &tilebase::Solver,
        work: impl FnOnce(&tilebase::Solver) -> R + Send,
    ) -> PyResult<R> {
        let functions = self.clone();
        let limits = solver.limits().clone().with_stop(self.stop.clone());
        let solver = solver
            .clone()
            .with_limits(limits.with_progress(move |_| functions.attempt(|py| py.check_signals())));
        let result = py.detach(|| work(&solver));
        lock(&self.raised).take().map_or(Ok(result), Err)
    }
}
