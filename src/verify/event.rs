//! What a run tells its caller while it goes on.

use std::time::Duration;

use super::judging::Judgement;
use crate::Board;

/// Something that a user may want to see before the report.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants describe their fields")]
pub enum Event<'a> {
    /// So many boards of so many are done.
    Progress { done: usize, total: usize },
    /// A board is the first to fail with its verdict.
    FirstFailure { board: &'a Board, judgement: &'a Judgement },
    /// While its input was being detected, the solver gave no answer for a board in this time.
    ProbeTimedOut { board: &'a Board, time: Duration },
}

/// It is called from several threads.
pub type Observer<'a> = &'a (dyn Fn(Event<'_>) + Sync);
