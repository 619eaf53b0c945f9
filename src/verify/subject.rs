//! Anything that answers: a program, a closure, or a function in another language.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::ending::Ending;
use super::error::VerifyError;
use super::recipe::{Recipe, Slot, Text};
use crate::control::{Clock, Stop};
use crate::puzzle::Board;
use crate::solver::Solver;
use crate::text::{BoardFormat, Dialect};

/// What a program reports when it asks for more input than there is.
const END_OF_INPUT: [&str; 2] = ["EOFError", "NoSuchElementException"];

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

    /// The same solver, ready for one run of `verify` or `audit`; `None` if it needs nothing for that.
    /// With `is_graded`, only the files in its own folder are its work.
    fn prepare(
        &self,
        _request: &Request<'_>,
        _is_graded: bool,
    ) -> Result<Option<Self>, VerifyError> {
        Ok(None)
    }

    /// What is known about its input before it has run.
    fn interface(&self) -> Interface {
        Interface::Board
    }

    /// Whether its runs so far have written a file that they share, so that runs must take turns.
    /// It may be run on `probe` to find out.
    fn shares_files(&self, _probe: &Board, _request: &Request<'_>) -> Result<bool, VerifyError> {
        Ok(false)
    }

    /// The files that it writes for a board, and that are not read as its answer. It may be run to find out.
    fn written_files(
        &self,
        _board: &Board,
        _request: &Request<'_>,
    ) -> Result<Vec<WrittenFile>, VerifyError> {
        Ok(Vec::new())
    }

    /// How to ask it about one board again.
    fn rerun(&self, _board: &Board, _request: &Request<'_>) -> String {
        String::new()
    }
}

/// A file that a solver has written.
#[derive(Clone, Debug)]
pub struct WrittenFile {
    /// Its path from the solver's folder.
    pub name: PathBuf,
    /// What it holds. This is empty if it is very large, or no text.
    pub text: String,
}

/// What kind of thing a solver is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Interface {
    /// It takes a [`Board`].
    Board,
    /// It is a function that takes a board in one of these forms, the likeliest first.
    Function(Vec<String>),
    /// It is a program.
    Command(CommandInput),
}

/// What the user has said about a program's input, and the texts that may hold an example.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CommandInput {
    /// Where a placeholder such as `{board}` says that the board goes.
    pub placeholder: Option<Slot>,
    /// Whether its standard input is given.
    pub has_stdin: bool,
    /// Whether a command that builds it is given.
    pub has_build: bool,
    /// The layout, if that is given.
    pub layout: Option<BoardFormat>,
    /// The blank, if that is given.
    pub blank: Option<String>,
    /// Its input and its own files, the likeliest first.
    pub texts: Vec<Arc<Text>>,
    /// Sources in its folder that nothing names. They are tried last.
    pub other_sources: Vec<Arc<Text>>,
    /// Whether the user has named the file that holds the board. It is then the only text.
    pub has_named_source: bool,
    /// The line of that board, if that is given.
    pub source_line: Option<usize>,
}

/// What goes with every question.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Request<'a> {
    /// The solved board.
    pub goal: &'a Board,
    /// How the board is to be given.
    pub recipe: &'a Recipe,
    /// When this is requested, a subject should return [`VerifyError::Interrupted`] soon.
    pub stop: &'a Stop,
    /// The time, for [`Reply::time`].
    pub clock: &'a Clock,
    /// The time, by the clock, at which the whole run must end.
    pub deadline: Option<Duration>,
    /// Whether this is one of the first few questions, whose output is wanted even after a timeout.
    pub is_probe: bool,
}

impl<'a> Request<'a> {
    pub(crate) fn new(solver: &'a Solver) -> Request<'a> {
        static PLAIN: Recipe = Recipe::Board;
        Request {
            goal: solver.goal(),
            recipe: &PLAIN,
            stop: &solver.limits().stop,
            clock: &solver.limits().clock,
            deadline: None,
            is_probe: false,
        }
    }

    /// The subject's own limit, or what is left of the whole run's if that is less.
    pub fn timeout(&self, own: Duration) -> Duration {
        self.time_left().map_or(own, |left| left.min(own))
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_sub(self.clock.now()))
    }

    pub(crate) fn is_out_of_time(&self) -> bool {
        self.time_left() == Some(Duration::ZERO)
    }

    /// Asks a subject about a board, unless the user has asked us to stop.
    pub(super) fn ask(&self, subject: &impl Subject, board: &Board) -> Result<Reply, VerifyError> {
        if self.stop.is_requested() {
            return Err(VerifyError::Interrupted);
        }
        subject.ask(board, self)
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
    /// What it did with its standard input.
    pub stdin: StdinUse,
}

/// What a program did with its standard input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StdinUse {
    /// There was none.
    #[default]
    Empty,
    /// It read none of it.
    Ignored,
    /// It read some or all of it.
    Read,
}

impl Reply {
    /// The most bytes for one board. The longest 3x3 DFS path, as a list of words, takes about 1 MB.
    pub const LONGEST: usize = 8 << 20;

    /// What its ending means for its answer.
    pub(super) fn finish(&self) -> Finish {
        let is_end_of_input = || END_OF_INPUT.iter().any(|error| self.errors.contains(error));
        match self.ending {
            Ending::Normal => Finish::Normal,
            Ending::Status(1) if is_end_of_input() => Finish::AskedForMore,
            Ending::Status(_) | Ending::Crashed(_) => Finish::Failed,
            Ending::TimedOut => Finish::TimedOut,
            Ending::Flooded => Finish::Flooded,
        }
    }

    /// A reply that ended normally.
    pub fn new(output: impl Into<String>) -> Reply {
        Reply { output: output.into(), ..Reply::default() }
    }
}

/// What the ending of a run means for its answer. Only [`Reply::finish`] decides this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finish {
    Normal,
    /// It failed only because it asked for more input, as "Play again?" does.
    AskedForMore,
    Failed,
    TimedOut,
    Flooded,
}

impl Finish {
    /// Whether it has printed all that it had to say about its board.
    pub(super) fn is_complete(self) -> bool {
        matches!(self, Finish::Normal | Finish::AskedForMore)
    }

    /// Whether we stopped it, for its time or its size.
    pub(super) fn is_cut_off(self) -> bool {
        matches!(self, Finish::TimedOut | Finish::Flooded)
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

impl<F: Fn(&Board) -> R + Sync, R: fmt::Display> Subject for F {
    fn ask(&self, board: &Board, request: &Request<'_>) -> Result<Reply, VerifyError> {
        let start = request.clock.now();
        let reply = match catch_unwind(AssertUnwindSafe(|| format!("{}\n", self(board)))) {
            Ok(output) => Reply::new(output),
            Err(panic) => {
                let owned = panic.downcast_ref::<String>().map(String::as_str);
                let message = owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
                Reply {
                    errors: format!("panicked:\n{message}"),
                    ending: Ending::Crashed("a panic".into()),
                    ..Reply::default()
                }
            }
        };
        Ok(Reply { time: request.clock.since(start), ..reply })
    }
}
