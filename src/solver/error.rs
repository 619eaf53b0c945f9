//! Why a question got no answer.

use std::ops::RangeInclusive;

use crate::advice::{Advice, ErrorKind, Explain, Setting};
use crate::puzzle::{GoalSizeError, Size};
use crate::search::GaveUp;
use crate::table::{OutOfMemory, Unavailable};

/// Why a board got no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// No sequence of moves reaches the goal. [`Board::why_unsolvable`](crate::Board::why_unsolvable) explains.
    #[error("the board cannot reach the goal")]
    Unsolvable,
    /// The board and the goal differ in size.
    #[error(transparent)]
    Size(#[from] GoalSizeError),
    /// A search reached one of its [`Limits`](crate::search::Limits). This never happens with a full table.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
    /// A table could not be built.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    /// The multi-tile metric was asked for at a size with no full table.
    #[error("the multi-tile metric needs a full table, and those go up to 12 cells")]
    MetricNeedsTable,
    /// Something was asked of a multi-tile solver that only the single-tile metric has.
    #[error(
        "in the multi-tile metric, there is one shortest path from the table and no search, order or list of paths"
    )]
    NeedsSingleMetric,
    /// The caller's [`Stop`](crate::Stop) was requested.
    #[error("stopped")]
    Stopped,
}

impl From<Unavailable> for SolveError {
    fn from(cause: Unavailable) -> SolveError {
        match cause {
            Unavailable::Memory(error) => error.into(),
            Unavailable::Stopped => SolveError::Stopped,
        }
    }
}

impl Explain for SolveError {
    fn kind(&self) -> ErrorKind {
        match self {
            SolveError::Unsolvable => ErrorKind::Unsolvable,
            SolveError::Size(_) => ErrorKind::Input,
            SolveError::MetricNeedsTable | SolveError::NeedsSingleMetric => ErrorKind::Options,
            SolveError::GaveUp(_) => ErrorKind::GaveUp,
            SolveError::OutOfMemory(_) => ErrorKind::System,
            SolveError::Stopped => ErrorKind::Stopped,
        }
    }

    fn advice(&self) -> Option<Advice> {
        match self {
            SolveError::GaveUp(gave_up) => gave_up.advice(),
            SolveError::MetricNeedsTable | SolveError::NeedsSingleMetric => {
                Some(Setting::Metric.which("must be single for this"))
            }
            _ => None,
        }
    }
}

/// Why boards could not be drawn, listed or counted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum GenerateError {
    #[error("{}x{} has no full table, so its boards cannot be listed or counted; \
        full tables go up to 12 cells, but random solvable boards can be generated at any size",
        .0.rows(), .0.cols())]
    NoFullTable(Size),
    #[error("no board is that deep: the greatest depth is {max_depth}")]
    TooDeep { max_depth: u32 },
    #[error(
        "no board could be proved to be {depth} moves deep in the time for one; choose a lower depth"
    )]
    OutOfReach { depth: u32 },
    #[error("{wanted} boards were asked for, but there are only {available} such boards")]
    TooFew { wanted: usize, available: u64 },
    #[error("at most {limit} boards of this size can be drawn at once; ask for fewer")]
    TooMany { limit: usize },
    #[error("the depths from {} to {} are none; put the lower one first", .0.start(), .0.end())]
    EmptyRange(RangeInclusive<u32>),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error("stopped")]
    Stopped,
}

impl From<Unavailable> for GenerateError {
    fn from(cause: Unavailable) -> GenerateError {
        match cause {
            Unavailable::Memory(error) => error.into(),
            Unavailable::Stopped => GenerateError::Stopped,
        }
    }
}

impl Explain for GenerateError {
    fn kind(&self) -> ErrorKind {
        match self {
            GenerateError::OutOfMemory(_) => ErrorKind::System,
            GenerateError::Stopped => ErrorKind::Stopped,
            GenerateError::OutOfReach { .. } => ErrorKind::GaveUp,
            _ => ErrorKind::Options,
        }
    }

    fn advice(&self) -> Option<Advice> {
        matches!(self, GenerateError::OutOfReach { .. })
            .then_some(Setting::Timeout.which("allows more time"))
    }
}
