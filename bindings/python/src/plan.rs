//! The arguments that choose the boards for `verify` and `audit`.

use pyo3::prelude::*;
use tilebase::verify::{Plan, VerifyError};
use tilebase::{Solver, Solvers};

use crate::arguments::{self, Object, refused, whole};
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
    /// The solver and the boards. `usual` gives the plan that the arguments then change.
    pub fn plan(
        &self,
        solvers: &Solvers,
        usual: impl FnOnce(&Solver) -> Plan,
    ) -> PyResult<(Solver, Plan)> {
        if let Some(boards) = self.boards {
            if self.all || self.count.is_some() || self.depth.is_some() {
                return Err(refused("boards", "drop all, count and depth, which choose others"));
            }
            return self.listed(boards, solvers);
        } else if self.all && self.count.is_some() {
            return Err(refused("count", "give it or all=True, not both"));
        }
        let solver = solvers.usual().or_raise()?;
        let count = self.count.map(|count| whole("count", count)).transpose()?;
        let count = count.or(usual(&solver).count()).filter(|_| !self.all);
        let depths = self.depth.map(arguments::depths).transpose()?;
        Ok((solver, Plan::of(count, depths, !self.solvable_only, self.seed)))
    }

    fn listed(&self, items: &Object<'_>, solvers: &Solvers) -> PyResult<(Solver, Plan)> {
        let (py, mut shared, mut listed) = (items.py(), None::<Solver>, Vec::new());
        // One more than the limit is enough for the plan to be refused.
        for (index, item) in items.try_iter()?.take(Plan::MOST_BOARDS as usize + 1).enumerate() {
            let place = || format!("boards[{index}]");
            let (board, goal) = boards::read(&item?, solvers.size()).map_err(|error| {
                PyErr::from_type(error.get_type(py), format!("{}: {}", place(), error.value(py)))
            })?;
            let solver = solvers.for_size(board.size(), goal.as_ref()).or_raise()?;
            if shared.get_or_insert_with(|| solver.clone()).goal() != solver.goal() {
                return Err(refused(&place(), "its size or its goal is not that of the first"));
            } else if !self.solvable_only || board.can_reach(solver.goal()) {
                listed.push(board);
            }
            py.check_signals()?;
        }
        Ok((shared.ok_or(VerifyError::NoBoards).or_raise()?, Plan::Boards(listed)))
    }
}
