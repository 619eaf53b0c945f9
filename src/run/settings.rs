//! How to run a program.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::source::Source;
use super::workspace::Workspace;
use crate::Board;
use crate::advice::Setting;
use crate::text::{BoardFormat, Encoding, MoveWords};
use crate::verify::VerifyError;

pub(super) const BOARD: &str = "{board}";
pub(super) const TILES: &str = "{tiles}";
pub(super) const FILE: &str = "{file}";
pub(super) const FORM: &str = "{form}";

/// How to run a solver or a heuristic. No shell is involved, and nothing is sandboxed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    /// The program and its arguments. `{board}`, `{file}` and `{goal}` in them are replaced, and
    /// `{tiles}` becomes an argument for each tile. Otherwise the board goes to standard input.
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
    /// The file to which it may write its answer. It then runs in a copy of its folder.
    pub output_file: Option<PathBuf>,
    /// The file that holds its own board; by default, a source file that the command or the build names.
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
    /// The placeholder that was added to the command as a guess.
    pub(super) guessed_argument: Option<&'static str>,
    /// The source whose board is written over.
    pub(super) rewritten: Option<(PathBuf, Arc<Source>)>,
    pub(super) is_always_copied: bool,
    /// The copies of its folder, during one run of `verify`.
    pub(super) workspace: Option<Arc<Workspace>>,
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
            guessed_argument: None,
            rewritten: None,
            is_always_copied: false,
            workspace: None,
        }
    }

    /// Sets the source and its line from `FILE` or `FILE:LINE`.
    pub fn set_source(&mut self, place: &str) {
        let split =
            place.rsplit_once(':').and_then(|(file, line)| Some((file, line.parse().ok()?)));
        self.source = Some(split.map_or(place, |(file, _)| file).into());
        self.source_line = split.map(|(_, line)| line);
    }

    pub(super) fn has(&self, placeholder: &str) -> bool {
        self.command
            .iter()
            .any(|argument| argument.to_str().is_some_and(|text| text.contains(placeholder)))
    }

    pub(super) fn real_folder(&self) -> &Path {
        self.folder.as_deref().unwrap_or(Path::new("."))
    }

    pub(super) fn takes_file(&self) -> bool {
        self.has(FILE) || self.stdin.as_ref().is_some_and(|text| text.contains(FILE))
    }

    pub(super) fn takes_argument(&self) -> bool {
        [BOARD, TILES, FILE].iter().any(|placeholder| self.has(placeholder))
    }

    /// Refuses settings that contradict each other.
    pub(super) fn validate(&self, goal: &Board, is_batch: bool) -> Result<(), VerifyError> {
        let is_inside = |name: &PathBuf| {
            name.file_name().is_some()
                && name
                    .components()
                    .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        };
        let (problem, advice) = if self.command.is_empty() {
            ("there is no command to run", Setting::Command.which("gives it"))
        } else if is_batch && (self.has(BOARD) || self.has(TILES)) {
            (
                "a batch has many boards, so one argument cannot hold them",
                Setting::Command.which("may have {file} instead"),
            )
        } else if !fits(self.board_format, goal) {
            (
                "tiles of two digits cannot run together",
                Setting::BoardFormat.which("chooses another form"),
            )
        } else if !self.output_file.as_ref().is_none_or(is_inside) {
            (
                "the output file must be inside the current folder",
                Setting::OutputFile.which("takes a name such as output.txt"),
            )
        } else if self.stdin.as_ref().is_some_and(|text| !text.contains(BOARD))
            && !self.takes_argument()
            && !self.takes_file()
            && self.rewritten.is_none()
        {
            ("the program would never get the board", Setting::Stdin.which("needs {board} in it"))
        } else {
            return Ok(());
        };
        Err(VerifyError::Setup(problem, advice))
    }
}

pub(super) fn fits(format: BoardFormat, goal: &Board) -> bool {
    format != BoardFormat::Compact || goal.size().cells() <= 10
}
