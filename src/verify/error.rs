use std::io;

use super::ending::Ending;
use crate::advice::{Advice, ErrorKind, Explain, Setting};
use crate::text::ParseError;
use crate::{Board, GenerateError, SolveError};

/// Why a run could not be carried out. A solver that merely fails gets a report, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum VerifyError {
    #[error("cannot start {program:?}: {error}")]
    Start { program: String, error: io::Error },
    #[error("cannot set up the solver's temporary files: {0}; check TMPDIR")]
    Scratch(#[from] io::Error),
    #[error("{folder} cannot be copied: {error}")]
    Copy { folder: String, error: io::Error },
    #[error("the build failed: {ending}")]
    Build { ending: Ending, printed: String },
    #[error("{0}")]
    Source(String),
    #[error("{0}")]
    Setup(&'static str, Advice),
    #[error(transparent)]
    Pattern(#[from] ParseError),
    #[error("there are no boards to try, and nothing passes without evidence")]
    NoBoards,
    #[error("there are {boards} such boards, above the limit of {limit} for one run")]
    TooMany { boards: u64, limit: u64 },
    #[error(
        "no value for {board}: {reason}; a heuristic gives one number for each board, and a program prints each on a line"
    )]
    NoValue { board: Board, reason: String, is_timeout: bool },
    #[error("{board} is given two values, {first} and {second}; remove one")]
    TwoValues { board: Board, first: f64, second: f64 },
    #[error("interrupted")]
    Interrupted,
    #[error(transparent)]
    Boards(#[from] GenerateError),
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl VerifyError {
    pub(super) fn no_place_for_board() -> VerifyError {
        VerifyError::Setup(
            "the program would never get the board",
            Setting::Stdin.which("needs {board} in it"),
        )
    }
}

impl Explain for VerifyError {
    fn kind(&self) -> ErrorKind {
        match self {
            VerifyError::Start { .. } | VerifyError::Scratch(_) | VerifyError::Copy { .. } => {
                ErrorKind::System
            }
            VerifyError::Build { .. } | VerifyError::Source(_) => ErrorKind::Input,
            VerifyError::NoValue { .. } | VerifyError::TwoValues { .. } => ErrorKind::Input,
            VerifyError::Interrupted => ErrorKind::Stopped,
            VerifyError::Boards(error) => error.kind(),
            VerifyError::Solve(error) => error.kind(),
            _ => ErrorKind::Options,
        }
    }

    fn advice(&self) -> Option<Advice> {
        match self {
            VerifyError::Start { .. } => Some(
                Setting::Command
                    .which("needs ./ before a program in this folder, or its interpreter"),
            ),
            VerifyError::Build { ending: Ending::TimedOut, .. } => {
                Some(Setting::BuildTimeout.which("allows more time"))
            }
            VerifyError::Setup(_, advice) => Some(*advice),
            VerifyError::Pattern(error) => error.advice(),
            VerifyError::TooMany { .. } => Some(Setting::Count.which("tries a sample instead")),
            VerifyError::Boards(error) => error.advice(),
            VerifyError::Solve(error) => error.advice(),
            _ => None,
        }
    }
}
