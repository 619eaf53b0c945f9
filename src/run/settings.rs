//! How to run a program.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::program::Prepared;
use super::workspace::Copy;
use crate::Board;
use crate::advice::Setting;
use crate::text::{BoardFormat, Encoding, MoveWords};
use crate::verify::{Slot, VerifyError};

pub(super) const BOARD: &str = "{board}";
pub(super) const TILES: &str = "{tiles}";
pub(super) const FILE: &str = "{file}";
pub(super) const FORM: &str = "{form}";

/// How to run a solver or a heuristic. No shell is involved, and nothing is sandboxed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    /// The program and its arguments. `{board}`, `{file}` and `{goal}` in them are replaced, and
    /// `{tiles}` becomes an argument for each tile. Otherwise each test board is written over an example,
    /// or goes to standard input.
    pub command: Vec<OsString>,
    /// The folder in which it runs; by default the current one.
    pub folder: Option<PathBuf>,
    /// How boards are written for it.
    pub board_format: BoardFormat,
    /// Whether other formats are tried if the default one gets no sensible answer.
    pub guesses_format: bool,
    /// How the blank is written for it.
    pub blank: String,
    /// Whether other blanks are tried if `0` gets no sensible answer.
    pub guesses_blank: bool,
    /// What `{form}` in the command may stand for, the likeliest first. This is for a program that
    /// hands the board on to a function; only these forms are then tried.
    pub forms: Vec<String>,
    /// All of its standard input, with `{board}`, `{goal}`, `{file}`, `{count}` and `\n` replaced.
    pub stdin: Option<String>,
    /// What a user would type for it, byte for byte. It is used if `stdin` is not set.
    pub typed: Option<Vec<u8>>,
    /// The file to which it may write its answer. It then runs in a copy of its folder.
    pub output_file: Option<PathBuf>,
    /// The file that holds its own board; by default, any of its files.
    pub source: Option<PathBuf>,
    /// The line of that board, if the file has several.
    pub source_line: Option<usize>,
    /// A command for the system's shell that builds it. It then runs in a copy of its folder.
    pub build: Option<String>,
    /// The time for that.
    pub build_timeout: Duration,
    /// The encoding of its output.
    pub encoding: Encoding,
    /// A regular expression whose first group, or else whole match, is the answer.
    pub pattern: Option<String>,
    /// Its words for the directions.
    pub moves: Option<MoveWords>,
    /// Its own words for "unsolvable".
    pub unsolvable: Vec<String>,
    /// The time for one board; in a batch, the longest silence between answers.
    pub timeout: Duration,
    /// The wait for a batch's first answer.
    pub batch_timeout: Duration,
    /// Setting this stops the run and kills the program, which does not get Ctrl-C itself.
    pub interrupt: Arc<AtomicBool>,
    /// Whether it is somebody's work to grade, which runs only in copies.
    pub(super) is_submission: bool,
    /// Its folder once that is built, if other programs share the build.
    pub(super) shared_build: Option<Arc<Mutex<Option<Copy>>>>,
    /// Set during one run of `verify`.
    pub(super) prepared: Option<Arc<Prepared>>,
}

impl Program {
    /// A program with the command line's defaults.
    pub fn new(command: impl IntoIterator<Item = impl Into<OsString>>) -> Program {
        Program {
            command: command.into_iter().map(Into::into).collect(),
            folder: None,
            board_format: BoardFormat::default(),
            guesses_format: true,
            blank: "0".into(),
            guesses_blank: true,
            forms: Vec::new(),
            stdin: None,
            output_file: None,
            encoding: Encoding::default(),
            pattern: None,
            moves: None,
            timeout: Duration::from_secs(10),
            batch_timeout: Duration::from_secs(120),
            interrupt: Arc::default(),
            source: None,
            source_line: None,
            build: None,
            build_timeout: Duration::from_secs(120),
            unsolvable: Vec::new(),
            typed: None,
            is_submission: false,
            shared_build: None,
            prepared: None,
        }
    }

    /// Sets the source and its line from `FILE` or `FILE:LINE`.
    pub fn set_source(&mut self, place: &str) {
        self.source = Some(place.into());
        self.source_line = None;
        if let Some((file, line)) = place.rsplit_once(':')
            && let Ok(line) = line.parse()
        {
            self.source = Some(file.into());
            self.source_line = Some(line);
        }
    }

    fn has(&self, placeholder: &str) -> bool {
        self.command.iter().any(|argument| argument.to_string_lossy().contains(placeholder))
    }

    fn has_in_stdin(&self, placeholder: &str) -> bool {
        self.stdin.as_ref().is_some_and(|text| text.contains(placeholder))
    }

    pub(super) fn real_folder(&self) -> &Path {
        self.folder.as_deref().unwrap_or(Path::new("."))
    }

    pub(super) fn takes_file(&self) -> bool {
        self.has(FILE) || self.has_in_stdin(FILE)
    }

    /// Where a placeholder says that the board goes.
    pub(super) fn placeholder(&self) -> Option<Slot> {
        if [BOARD, TILES, FILE].iter().any(|placeholder| self.has(placeholder)) {
            Some(Slot::GivenArgument)
        } else if self.has_in_stdin(BOARD) || self.has_in_stdin(FILE) {
            Some(Slot::GivenStdin)
        } else {
            None
        }
    }

    /// Its standard input, if the user has given that.
    pub(super) fn given_stdin(&self) -> Option<Vec<u8>> {
        match &self.stdin {
            Some(template) => Some(template.replace("\\n", "\n").into_bytes()),
            None => self.typed.clone(),
        }
    }

    /// All that could name a file in the command: each argument, each word of a script such as that of
    /// `sh -c`, and the value in `--input=FILE`.
    pub(super) fn command_words(&self) -> Vec<String> {
        let mut words = Vec::new();
        for argument in &self.command {
            let argument = argument.to_string_lossy();
            words.push(argument.to_string());
            if argument.contains([' ', '=']) {
                words.extend(argument.split([' ', '=', ';', '<', '"', '\'']).map(String::from));
            }
        }
        words
    }

    /// Refuses settings that contradict each other.
    pub fn validate(&self, goal: &Board, is_batch: bool) -> Result<(), VerifyError> {
        let refuse = |problem, advice| Err(VerifyError::Setup(problem, advice));
        if self.command.is_empty() {
            return refuse("there is no command to run", Setting::Command.which("gives it"));
        }
        if is_batch && (self.has(BOARD) || self.has(TILES)) {
            let advice = Setting::Command.which("may have {file} instead");
            return refuse("a batch has many boards, so one argument cannot hold them", advice);
        }
        if !self.board_format.fits(goal.size()) {
            let advice = Setting::BoardFormat.which("chooses another form");
            return refuse("tiles of two digits cannot run together", advice);
        }
        if !self.output_file.as_deref().is_none_or(stays_inside) {
            let advice = Setting::OutputFile.which("takes a name such as output.txt");
            return refuse("the output file must be inside the current folder", advice);
        }
        Ok(())
    }
}

fn stays_inside(name: &Path) -> bool {
    let is_downwards = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    name.file_name().is_some() && name.components().all(is_downwards)
}
