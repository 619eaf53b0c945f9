//! The choice of a goal, and so of a solver, for each record of an input.

use super::core::Solver;
use crate::puzzle::{Board, Goal, Metric, Size};
use crate::search::Limits;
use crate::table::Tablebase;
use crate::text::{ParseError, Record, parse_goal};

/// A solver for whichever size and goal a record has.
#[derive(Clone, Debug)]
pub struct Solvers {
    tables: Tablebase,
    limits: Limits,
    /// As it was written, since a flat list takes its shape from each board.
    goal: String,
    size: Option<Size>,
    metric: Metric,
}

impl Solvers {
    /// `goal` serves the records that have none of their own: `last`, `first`, `snail` or a board.
    pub fn new(
        tables: &Tablebase,
        limits: Limits,
        goal: &str,
        size: Option<Size>,
    ) -> Result<Solvers, ParseError> {
        let size = match parse_goal(goal, size) {
            Ok(Goal::Board(goal)) if goal.size().rows() != goal.size().cols() => {
                size.or(Some(goal.size()))
            }
            Err(error) if size.is_some() || !has_some_shape(goal) => return Err(error),
            _ => size,
        };
        Ok(Solvers {
            tables: tables.clone().with_stop(limits.stop.clone()),
            limits,
            goal: goal.into(),
            size,
            metric: Metric::Single,
        })
    }

    /// The same solvers in another metric.
    #[must_use]
    pub fn with_metric(self, metric: Metric) -> Solvers {
        Solvers { metric, ..self }
    }

    /// The size that boards must have, if the size or the goal fixes one.
    pub fn size(&self) -> Option<Size> {
        self.size
    }

    /// A record's board and its solver, or why there is none.
    pub fn open<'a>(&self, record: &'a Record) -> Result<(&'a Board, Solver), ParseError> {
        let board = record.board.as_ref().map_err(Clone::clone)?;
        let metric = record.metric().unwrap_or(self.metric);
        Ok((board, self.in_metric(board.size(), record.goal(), metric)?))
    }

    /// The solver for boards of one size, which may have a goal of their own.
    pub fn for_size(&self, size: Size, own: Option<&Goal>) -> Result<Solver, ParseError> {
        self.in_metric(size, own, self.metric)
    }

    fn in_metric(
        &self,
        size: Size,
        own: Option<&Goal>,
        metric: Metric,
    ) -> Result<Solver, ParseError> {
        let goal = match own {
            Some(own) => own.board(size)?,
            None => parse_goal(&self.goal, Some(size)).map_err(ParseError::in_goal)?.board(size)?,
        };
        let solver = Solver::limited(self.tables.clone(), &goal, self.limits.clone(), metric);
        if solver.metric() != metric {
            return Err(ParseError::without_metric(size));
        }
        Ok(solver)
    }

    /// The solver for a question with no board in it. Its size is 3x3, unless that or the goal is set.
    pub fn usual(&self) -> Result<Solver, ParseError> {
        let size = match (self.size, parse_goal(&self.goal, self.size)?) {
            (Some(size), _) => size,
            (None, Goal::Board(goal)) => goal.size(),
            (None, _) => Size::EIGHT_PUZZLE,
        };
        self.for_size(size, None)
    }

    /// Whether one solver serves both records.
    #[inline]
    pub fn is_shared(a: &Record, b: &Record) -> bool {
        let (Ok(first), Ok(second)) = (&a.board, &b.board) else { return false };
        let are_plain = a.fields.is_none() && b.fields.is_none();
        first.size() == second.size()
            && (are_plain || (a.goal() == b.goal() && a.metric() == b.metric()))
    }
}

/// Whether a flat list is a goal at some size. Any count of cells that has a shape has one with a
/// prime number of rows.
fn has_some_shape(goal: &str) -> bool {
    for rows in [2, 3, 5, 7, 11, 13] {
        let mut shapes = (2..=Size::MAX_CELLS / rows).flat_map(|cols| Size::new(rows, cols));
        if shapes.any(|shape| parse_goal(goal, Some(shape)).is_ok()) {
            return true;
        }
    }
    false
}
