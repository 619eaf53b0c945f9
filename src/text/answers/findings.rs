//! Everything in a text that could be an answer, and the first thing there that is not understood.

use std::ops::Range;

use super::drafts::Draft;
use super::statements::Statement;
use crate::puzzle::Board;

/// How plainly a number is called the length, from the plainest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Called {
    Length,
    /// It has no label, or one that fits any answer.
    Nothing,
    Depth,
}

#[derive(Clone, Debug)]
pub(super) struct Length {
    pub(super) value: u64,
    pub(super) span: Range<usize>,
    pub(super) called: Called,
    /// The words of its label.
    pub(super) label: String,
}

/// `None` or `-1`.
#[derive(Clone, Debug)]
pub(super) struct NoValue {
    pub(super) span: Range<usize>,
    /// It has no label, so it may be what a function without a result returned.
    pub(super) may_be_noise: bool,
}

#[derive(Default)]
pub(super) struct Findings {
    pub(super) drafts: Vec<Draft>,
    /// Each board with its place, and with whether it is labelled as the goal.
    pub(super) boards: Vec<(Board, Range<usize>, bool)>,
    pub(super) lengths: Vec<Length>,
    /// The last statement on whether the board can be solved.
    pub(super) statement: Option<(Statement, Range<usize>)>,
    pub(super) no_value: Option<NoValue>,
    /// `[]`, "already solved", or a path's label with nothing after it.
    pub(super) empty_path: Option<Draft>,
    /// Four directions that are a legend, unless there is no other answer.
    pub(super) legend: Option<Draft>,
    /// The last count of moves in a sentence that is not understood.
    pub(super) loose_length: Option<Range<usize>>,
    pub(super) unread: Option<Range<usize>>,
    pub(super) speaks_of_limit: bool,
    pub(super) has_empty_line: bool,
}
