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
        // Any count of cells that has a shape has one with a prime number of rows.
        let shapes = || {
            (2..=Size::MAX_CELLS / 2)
                .flat_map(|cols| [2, 3, 5, 7, 11, 13].map(|rows| Size::new(rows, cols)))
                .flatten()
        };
        let size = match parse_goal(goal, size) {
            Ok(Goal::Board(goal)) if goal.size().rows() != goal.size().cols() => {
                size.or(Some(goal.size()))
            }
            Err(error)
                if size.is_some()
                    || !shapes().any(|shape| parse_goal(goal, Some(shape)).is_ok()) =>
            {
                return Err(error);
            }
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
        Ok((board, self.for_size(board.size(), record.goal())?))
    }

    /// The solver for boards of one size, which may have a goal of their own.
    pub fn for_size(&self, size: Size, own: Option<&Goal>) -> Result<Solver, ParseError> {
        let goal = own
            .cloned()
            .map_or_else(|| parse_goal(&self.goal, Some(size)).map_err(ParseError::in_goal), Ok)?;
        let solver = Solver::limited(
            self.tables.clone(),
            &goal.board(size)?,
            self.limits.clone(),
            self.metric,
        );
        if solver.metric() == self.metric {
            Ok(solver)
        } else {
            Err(ParseError::without_metric(size))
        }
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
        matches!((&a.board, &b.board), (Ok(first), Ok(second)) if first.size() == second.size())
            && a.goal() == b.goal()
    }
}
