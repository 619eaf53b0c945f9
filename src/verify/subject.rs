//! Anything that answers: a program, a closure, or a function in another language.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use super::error::VerifyError;
use crate::advice::Setting;
use crate::control::{Clock, Stop};
use crate::puzzle::Board;
use crate::text::Dialect;

/// A solver or a heuristic under test.
///
/// A closure from `&Board` to text is one, and its panic is a crash:
///
/// ```
/// use tilebase::verify::{Options, verify};
/// use tilebase::{Board, Solver};
///
/// let solver = Solver::in_memory(&"123456780".parse()?);
/// let mine = |board: &Board| solver.solve(board).map_or("unsolvable".into(), |path| path.to_string());
/// assert!(verify(&solver, &mine, &Options::default(), &|_, _| ())?.passed());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Subject: Sync + Sized {
    /// Its reply for one board. An error ends the whole run; a failure is an [`Ending`].
    fn ask(&self, board: &Board, asking: &Asking<'_>) -> Result<Reply, VerifyError>;

    /// As [`Subject::ask`], for a way that is only a guess and so must do no harm.
    fn probe(&self, board: &Board, asking: &Asking<'_>) -> Result<Reply, VerifyError> {
        self.ask(board, asking)
    }

    /// Its reply to many boards at once, a line for each; `None` if it takes one at a time.
    ///
    /// `is_answer` tells the first answer from a banner, and `progress` hears how many lines have come.
    fn ask_all(
        &self,
        _boards: &mut dyn ExactSizeIterator<Item = &Board>,
        _asking: &Asking<'_>,
        _is_answer: &dyn Fn(&str) -> bool,
        _progress: &dyn Fn(usize),
    ) -> Result<Option<Transcript>, VerifyError> {
        Ok(None)
    }

    /// How it writes its answers, as far as the user has said.
    fn dialect(&self) -> Result<Dialect, VerifyError> {
        Ok(Dialect::default())
    }

    /// The same solver with other ways to give it a board, the likeliest first.
    fn other_ways(&self, _goal: &Board) -> Vec<Self> {
        Vec::new()
    }

    /// Whether its way is tried only if no other gets a sensible answer, and then only once.
    fn is_last_resort(&self) -> bool {
        false
    }

    /// Whether a wrong way can get answers that are only partly wrong, as when a function that wants
    /// a list is given a tuple. Its ways are then compared on the solved board too, and in an audit.
    fn may_half_fit(&self) -> bool {
        false
    }

    /// Its way of being given a board, as the settings that would choose it.
    fn way(&self) -> Vec<Choice> {
        Vec::new()
    }

    /// A command that asks it about one board again.
    fn rerun(&self, _board: &Board, _goal: &Board) -> String {
        String::new()
    }
}

/// A setting and its value.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Choice {
    /// The setting.
    pub setting: Setting,
    /// Its value; `None` for one that is only on or off.
    pub value: Option<String>,
}

impl Choice {
    /// A setting with a value.
    pub fn new(setting: Setting, value: impl ToString) -> Choice {
        Choice { setting, value: Some(value.to_string()) }
    }
}

/// What goes with every question.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Asking<'a> {
    /// The solved board.
    pub goal: &'a Board,
    /// When this is requested, a subject should return [`VerifyError::Interrupted`] soon.
    pub stop: &'a Stop,
    /// The time, for [`Reply::time`].
    pub clock: &'a Clock,
}

/// What came back for one board.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reply {
    /// The text that holds the answer.
    pub output: String,
    /// The end of what else it said, such as a traceback.
    pub errors: String,
    /// How it ended.
    pub ending: Ending,
    /// How long it took.
    pub time: Duration,
}

impl Reply {
    /// The most bytes for one board. The longest 3x3 DFS path, as a list of words, takes about 1 MB.
    pub const LONGEST: usize = 8 << 20;

    /// A reply that ended normally.
    pub fn new(output: impl Into<String>) -> Reply {
        Reply { output: output.into(), ..Reply::default() }
    }
}

/// What came back for a batch of boards.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Transcript {
    /// All of the output.
    pub reply: Reply,
    /// The microseconds that each whole line took to come. A line without one is not read.
    pub waits: Vec<u32>,
}

/// How a run ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It returned, or exited with status 0.
    #[default]
    Normal,
    /// It chose to exit with another status.
    Status(i32),
    /// It was killed, raised an exception or panicked, as the text says.
    Crashed(String),
    /// It was stopped at the time limit.
    TimedOut,
    /// It was stopped for printing far too much.
    Flooded,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ending::Normal => f.write_str("it ended normally"),
            Ending::Status(status) => write!(f, "it ended with exit status {status}"),
            Ending::Crashed(cause) => write!(f, "it ended with {cause}"),
            Ending::TimedOut => f.write_str("it was stopped at the time limit"),
            Ending::Flooded => f.write_str("it was stopped for printing far too much"),
        }
    }
}

impl<F: Fn(&Board) -> R + Sync, R: fmt::Display> Subject for F {
    fn ask(&self, board: &Board, asking: &Asking<'_>) -> Result<Reply, VerifyError> {
        let start = asking.clock.now();
        let reply = match catch_unwind(AssertUnwindSafe(|| format!("{}\n", self(board)))) {
            Ok(output) => Reply::new(output),
            Err(panic) => {
                let message = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref::<&str>().copied());
                let errors = format!("panicked:\n{}", message.unwrap_or_default());
                Reply { errors, ending: Ending::Crashed("a panic".into()), ..Reply::default() }
            }
        };
        Ok(Reply { time: asking.clock.since(start), ..reply })
    }
}
