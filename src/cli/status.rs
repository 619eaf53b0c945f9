//! Exit statuses.

use crate::advice::{ErrorKind, Explain};
use crate::verify::Judgement;

/// The exit status. In a batch the worst one counts, and the later variant is the worse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    /// Solved, or passed.
    #[default]
    Yes,
    /// Unsolvable, or wrong.
    No,
    /// A limit was reached.
    GaveUp,
    /// Bad usage, input or tables.
    Trouble,
}

impl Status {
    pub(super) fn code(self) -> u8 {
        match self {
            Status::Yes => 0,
            Status::No => 1,
            Status::Trouble => 2,
            Status::GaveUp => 3,
        }
    }

    pub(super) fn of_error(error: &impl Explain) -> Status {
        match error.kind() {
            ErrorKind::Unsolvable => Status::No,
            ErrorKind::GaveUp => Status::GaveUp,
            _ => Status::Trouble,
        }
    }

    pub(super) fn of_judgement(judgement: &Judgement) -> Status {
        match (judgement.passed, judgement.failed()) {
            (true, _) => Status::Yes,
            (_, true) => Status::No,
            _ => Status::GaveUp,
        }
    }
}
