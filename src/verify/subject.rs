//! Anything that answers: a program, a closure, or a function in another language.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use super::error::VerifyError;
use crate::advice::Setting;
use crate::control::{Clock, Stop};
use crate::puzzle::Board;
use crate::solver::Solver;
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
    fn ask(&self, board: &Board, request: &Request<'_>) -> Result<Reply, VerifyError>;

    /// Its reply to many boards at once, a line for each; `None` if it takes one at a time.
    ///
    /// `is_answer` tells the first answer from a banner, and `progress` is told how many lines have come.
    fn ask_all(
        &self,
        _boards: &mut dyn ExactSizeIterator<Item = &Board>,
        _request: &Request<'_>,
        _is_answer: &dyn Fn(&str) -> bool,
        _progress: &dyn Fn(usize),
    ) -> Result<Option<Transcript>, VerifyError> {
        Ok(None)
    }

    /// How it writes its answers, as far as the user has said.
    fn dialect(&self) -> Result<Dialect, VerifyError> {
        Ok(Dialect::default())
    }

    /// The same solver with each input format that it may want, the likeliest first. If there is none,
    /// it is used as it is.
    fn with_each_format(&self, _goal: &Board) -> Result<Vec<Self>, VerifyError> {
        Ok(Vec::new())
    }

    /// How it is given a board.
    fn format(&self) -> InputFormat {
        InputFormat::default()
    }

    /// A number that changes when a file that all of its runs share is written.
    fn shared_files(&self) -> u64 {
        0
    }

    /// What its source shows, for a report on a program that could not be given a board.
    fn source_notes(&self, _goal: &Board) -> SourceNotes {
        SourceNotes::default()
    }

    /// How to ask it about one board again.
    fn rerun(&self, _board: &Board, _goal: &Board) -> String {
        String::new()
    }
}

/// How a solver is given its board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputFormat {
    /// The settings that would choose it.
    pub options: Vec<Choice>,
    /// Where the board goes.
    pub channel: Channel,
}

impl InputFormat {
    /// Whether the solver is given the goal too.
    pub(super) fn has_goal(&self) -> bool {
        self.value(Setting::Stdin).contains("{goal}")
    }

    pub(super) fn has_goal_first(&self) -> bool {
        self.value(Setting::Stdin).starts_with("{goal}")
    }

    pub(super) fn answers_menu(&self) -> bool {
        self.value(Setting::Stdin).contains(['1', '2'])
    }

    pub(super) fn blank(&self) -> &str {
        self.value(Setting::Blank)
    }

    fn value(&self, setting: Setting) -> &str {
        let choice = self.options.iter().find(|choice| choice.setting == setting);
        choice.and_then(|choice| choice.value.as_deref()).unwrap_or_default()
    }

    /// The format of a function that is called with the board in some form.
    pub fn of_call(form: &str) -> InputFormat {
        InputFormat { options: vec![Choice::new(Setting::Form, form)], channel: Channel::Call }
    }
}

/// Where a solver's board goes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Channel {
    /// Where the user has said.
    #[default]
    Given,
    /// To its standard input.
    Stdin,
    /// Into an argument or a file that the user did not ask for.
    Guessed,
    /// Into a call of a function.
    Call,
    /// Over a board in its source.
    Source(SourceBoard),
}

/// The board that is written in a program's source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceBoard {
    /// The file, as the user named it.
    pub file: String,
    /// The line on which the board starts.
    pub line: usize,
    /// The board.
    pub board: Board,
    /// The goal that is written there too.
    pub goal: Option<Board>,
    /// Whether the program is built again for each board.
    pub is_rebuilt: bool,
}

/// What a program's source shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceNotes {
    /// The file; `None` if the command names none.
    pub file: Option<String>,
    /// The lines of the boards that could be its start, if there are several.
    pub starts: Vec<usize>,
    /// The goal that is written there.
    pub goal: Option<Board>,
    /// The functions that could be called with a board.
    pub functions: Vec<String>,
}

/// A setting and its value.
#[derive(Clone, Debug, PartialEq, Eq)]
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
pub struct Request<'a> {
    /// The solved board.
    pub goal: &'a Board,
    /// When this is requested, a subject should return [`VerifyError::Interrupted`] soon.
    pub stop: &'a Stop,
    /// The time, for [`Reply::time`].
    pub clock: &'a Clock,
    /// A limit for this question, if it is shorter than the subject's own.
    pub time_limit: Option<Duration>,
    /// The time, by the clock, at which the whole run must end.
    pub deadline: Option<Duration>,
    /// Whether this is one of the first few questions, whose output is wanted even after a timeout.
    pub is_probe: bool,
}

impl<'a> Request<'a> {
    pub(super) fn new(solver: &'a Solver) -> Request<'a> {
        let (goal, limits) = (solver.goal(), solver.limits());
        Request {
            goal,
            stop: &limits.stop,
            clock: &limits.clock,
            time_limit: None,
            deadline: None,
            is_probe: false,
        }
    }

    /// The shortest of the subject's own limit, this question's, and what is left of the run's.
    pub fn timeout(&self, own: Duration) -> Duration {
        self.time_left().into_iter().chain(self.time_limit).fold(own, Duration::min)
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_sub(self.clock.now()))
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        self.time_left() == Some(Duration::ZERO)
    }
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
    /// Whether it was given text on its standard input, and read none of it.
    pub has_ignored_stdin: bool,
}

impl Reply {
    /// The most bytes for one board. The longest 3x3 DFS path, as a list of words, takes about 1 MB.
    pub const LONGEST: usize = 8 << 20;

    /// Whether we stopped it, for its time or its size.
    pub(super) fn is_cut_off(&self) -> bool {
        matches!(self.ending, Ending::TimedOut | Ending::Flooded)
    }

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
    fn ask(&self, board: &Board, request: &Request<'_>) -> Result<Reply, VerifyError> {
        let start = request.clock.now();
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
        Ok(Reply { time: request.clock.since(start), ..reply })
    }
}
