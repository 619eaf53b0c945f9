//! The arguments that choose the boards for `verify` and `audit`.

use pyo3::prelude::*;
use tilebase::Solver;
use tilebase::internal::{Purpose, Selection, Solvers};
use tilebase::verify::{Plan, VerifyError};

use crate::arguments::{self, Object, whole};
use crate::boards;
use crate::errors::OrRaise;

pub struct Choosing<'a, 'py> {
    pub count: Option<i128>,
    pub depth: Option<&'a Object<'py>>,
    pub seed: u64,
    pub all: bool,
    pub boards: Option<&'a Object<'py>>,
    pub solvable_only: bool,
}

impl Choosing<'_, '_> {
    /// The solver and the boards.
    pub fn plan(&self, solvers: &Solvers, purpose: Purpose) -> PyResult<(Solver, Plan)> {
        let mut selection = Selection::default();
        selection.count = self.count.map(|count| whole("count", count)).transpose()?;
        selection.depths = self.depth.map(arguments::depths).transpose()?;
        selection.all = self.all;
        selection.seed = self.seed;
        selection.solvable_only = self.solvable_only;
        if let Some(items) = self.boards {
            add_each(items, solvers, &mut selection)?;
        }
        selection.plan(solvers, purpose).or_raise()
    }
}

fn add_each(items: &Object<'_>, solvers: &Solvers, selection: &mut Selection) -> PyResult<()> {
    let py = items.py();
    let mut count = 0;
    let mut add = |item: &Object<'_>| {
        let (board, goal) = boards::read(item, solvers.size())?;
        let solver = solvers.for_size(board.size(), goal.as_ref()).or_raise()?;
        selection.add(board, &solver).or_raise()
    };
    for item in items.try_iter()? {
        add(&item?).map_err(|error| {
            PyErr::from_type(error.get_type(py), format!("boards[{count}]: {}", error.value(py)))
        })?;
        count += 1;
        py.check_signals()?;
    }
    if count == 0 { Err(VerifyError::NoBoards).or_raise() } else { Ok(()) }
}
