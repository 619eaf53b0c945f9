use std::io;

use crate::{Board, GenerateError, SolveError};

/// Why a run could not be carried out. A solver that merely fails gets a report, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum VerifyError {
    #[error(
        "cannot start {program:?}: {error}; give the program after --, with ./ if it is in this folder, or after its interpreter"
    )]
    Start { program: String, error: io::Error },
    #[error("cannot set up the solver's temporary files: {0}; check TMPDIR")]
    Scratch(#[from] io::Error),
    #[error("{0}")]
    Setup(&'static str),
    #[error("--pattern is not a valid regular expression: {0}")]
    Pattern(String),
    #[error("there are no boards to try, and nothing passes without evidence")]
    NoBoards,
    #[error(
        "there are {boards} such boards, above the limit of {limit} for one run; use --count, or a narrower --depth"
    )]
    TooMany { boards: u64, limit: u64 },
    #[error(
        "no value for {board}: {reason}; the program should print one number a line, for each board that it reads"
    )]
    NoValue { board: Board, reason: String },
    #[error("{board} is given two values, {first} and {second}; remove one")]
    TwoValues { board: Board, first: f64, second: f64 },
    #[error("interrupted")]
    Interrupted,
    #[error(transparent)]
    Boards(#[from] GenerateError),
    #[error(transparent)]
    Solve(#[from] SolveError),
}
