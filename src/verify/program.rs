//! Giving boards to somebody's program, and collecting what it says.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io::Read;
use std::path::{Component, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use regex_lite::Regex;
use tempfile::TempDir;

use super::child::{Child, Event, KEPT_ERRORS};
use super::{VerifyError, scratch};
use crate::Board;
use crate::text::BoardFormat;

/// The most output for one board. The longest 3x3 DFS path, as a list of words, takes about 1 MB.
pub(crate) const MOST_OUTPUT: usize = 8 << 20;

/// How to run a solver or a heuristic. No shell is involved, and nothing is sandboxed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    /// The program and its arguments. `{board}`, `{file}` and `{goal}` in them are replaced; without
    /// either of the first two, the board goes to standard input.
    pub command: Vec<OsString>,
    /// How boards are written for it.
    pub board_format: BoardFormat,
    /// How the blank is written for it.
    pub blank: String,
    /// The file to which it writes its answer. It then runs in a fresh folder of links.
    pub output_file: Option<PathBuf>,
    /// A regular expression whose first group, or else whole match, is the answer.
    pub pattern: Option<String>,
    /// The time for one board; in a batch, the longest silence between answers.
    pub timeout: Duration,
    /// The wait for a batch's first answer.
    pub batch_timeout: Duration,
    /// Setting this stops the run and kills the program, which does not hear Ctrl-C itself.
    pub interrupt: Arc<AtomicBool>,
}

impl Program {
    /// A program with the command line's defaults.
    pub fn new(command: impl IntoIterator<Item = impl Into<OsString>>) -> Program {
        Program {
            command: command.into_iter().map(Into::into).collect(),
            board_format: BoardFormat::default(),
            blank: "0".into(),
            output_file: None,
            pattern: None,
            timeout: Duration::from_secs(10),
            batch_timeout: Duration::from_secs(120),
            interrupt: Arc::default(),
        }
    }

    fn has(&self, placeholder: &str) -> bool {
        self.command
            .iter()
            .any(|argument| argument.to_str().is_some_and(|text| text.contains(placeholder)))
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Ending::Exited(status) => write!(f, "it ended with {status}"),
            Ending::TimedOut => f.write_str("it was stopped at the time limit"),
            Ending::Flooded => f.write_str("it was stopped for printing far too much"),
        }
    }
}

pub(super) struct Run {
    /// Standard output, or the output file.
    pub(super) output: Vec<u8>,
    /// What it printed apart from that: the end of standard error, or else of standard output.
    pub(super) errors: String,
    pub(super) ending: Ending,
    pub(super) time: Duration,
}

/// A program whose settings have been checked against a goal.
pub(super) struct Runner<'a> {
    pub(super) program: &'a Program,
    goal: &'a Board,
    pattern: Option<Regex>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(
        program: &'a Program,
        goal: &'a Board,
        batch: bool,
    ) -> Result<Runner<'a>, VerifyError> {
        let is_inside = |name: &PathBuf| {
            name.file_name().is_some()
                && name
                    .components()
                    .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        };
        let problems = [
            (program.command.is_empty(), "there is no command to run; give it after --"),
            (
                batch && program.has("{board}"),
                "a batch has many boards, so {board} cannot hold them; use {file} or standard input",
            ),
            (
                program.board_format == BoardFormat::Compact && goal.size().cells() > 10,
                "tiles of two digits cannot run together; choose another --board-format",
            ),
            (
                !program.output_file.as_ref().is_none_or(is_inside),
                "--output-file must be a file inside the current folder, such as output.txt",
            ),
        ];
        if let Some(&(_, problem)) = problems.iter().find(|problem| problem.0) {
            return Err(VerifyError::Setup(problem));
        }
        let pattern = program.pattern.as_ref().map(|pattern| {
            regex_lite::RegexBuilder::new(pattern).multi_line(true).crlf(true).build()
        });
        Ok(Runner {
            program,
            goal,
            pattern: pattern
                .transpose()
                .map_err(|error| VerifyError::Pattern(error.to_string()))?,
        })
    }

    /// Runs the program on one board.
    pub(super) fn run(&self, board: &Board) -> Result<Run, VerifyError> {
        let deadline = Instant::now().checked_add(self.program.timeout);
        self.converse([board], deadline, MOST_OUTPUT, |_| Some(deadline))
    }

    /// Runs the program. `heard` sees all the output so far whenever there is more, and gives the
    /// next deadline, or `None` to stop a flood.
    pub(super) fn converse<'b>(
        &self,
        boards: impl IntoIterator<Item = &'b Board>,
        mut deadline: Option<Instant>,
        most_output: usize,
        mut heard: impl FnMut(&[u8]) -> Option<Option<Instant>>,
    ) -> Result<Run, VerifyError> {
        let (program, mut input) = (self.program, self.input(boards));
        let needs_folder = program.has("{file}") || program.output_file.is_some();
        let folder = needs_folder.then(|| TempDir::with_prefix("tilebase-")).transpose()?;
        let root = folder
            .as_ref()
            .map_or(Ok(PathBuf::new()), |folder| std::path::absolute(folder.path()))?;
        let file = root.join("board.txt");
        let arguments = self.arguments(&input, &file.to_string_lossy());
        let mut command = Command::new(&arguments[0]);
        command.args(&arguments[1..]);
        let mut output_file = None;
        if let Some(name) = &program.output_file {
            let parents =
                arguments.iter().map(|argument| argument.to_string_lossy().matches("../").count());
            let working = scratch::mirror(&root.join("run"), name, parents.max().unwrap_or(0))?;
            output_file = Some(working.join(name));
            command.env("PWD", &working).current_dir(working);
        }
        if program.has("{file}") {
            std::fs::write(&file, &input)?;
        }
        if program.has("{file}") || program.has("{board}") {
            input.clear();
        }

        let start = Instant::now();
        let cannot_start =
            |error| VerifyError::Start { program: arguments[0].to_string_lossy().into(), error };
        let mut child = Child::spawn(command, input, &program.interrupt).map_err(cannot_start)?;
        let mut output = Vec::new();
        let mut ending = loop {
            match child.next(deadline)? {
                Event::Output(bytes) => output.extend(bytes),
                Event::Exited(status) => break Ending::Exited(status),
                Event::Deadline => break Ending::TimedOut,
                Event::Interrupted => return Err(VerifyError::Interrupted),
            }
            match if output_file.is_none() { heard(&output) } else { Some(deadline) } {
                Some(next) if output.len() <= most_output => deadline = next,
                _ => break Ending::Flooded,
            }
        };
        let (time, mut errors) = (start.elapsed(), std::mem::take(&mut child.errors));
        drop(child);
        if let Some(path) = output_file {
            let printed = std::mem::take(&mut output);
            if errors.is_empty() {
                errors = printed[printed.len().saturating_sub(KEPT_ERRORS)..].to_vec();
            }
            if path.is_file() {
                std::fs::File::open(path)?.take(most_output as u64 + 1).read_to_end(&mut output)?;
            }
            if output.len() > most_output || heard(&output).is_none() {
                ending = Ending::Flooded;
            }
        }
        Ok(Run { output, errors: String::from_utf8_lossy(&errors).into(), ending, time })
    }

    /// The part of some output that holds the answer; `None` if the pattern finds nothing.
    pub(super) fn pick<'t>(&self, output: &'t [u8]) -> Option<Cow<'t, str>> {
        let mut text = String::from_utf8_lossy(output);
        if let Some(pattern) = &self.pattern {
            let answer = |groups: regex_lite::Captures<'_>| {
                groups
                    .iter()
                    .skip(1)
                    .flatten()
                    .next()
                    .map_or(&groups[0], |group| group.as_str())
                    .to_owned()
                    + "\n"
            };
            text = Some(pattern.captures_iter(&text).map(answer).collect::<String>())
                .filter(|text| !text.is_empty())?
                .into();
        }
        // The solver may print boards with its own symbol for the blank.
        let blank = &self.program.blank;
        if !blank
            .contains(|c: char| c.is_ascii_digit() || c.is_whitespace() || "_.*-xX".contains(c))
            && !blank.is_empty()
            && text.contains(blank)
        {
            let words = text.split_inclusive(|c: char| !c.is_alphabetic() && !blank.contains(c));
            let is_blank = |word: &str| {
                word.strip_prefix(blank).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
            };
            text = words
                .map(|word| if is_blank(word) { word.replacen(blank, "0", 1) } else { word.into() })
                .collect::<String>()
                .into();
        }
        Some(text)
    }

    /// A POSIX shell command that runs the program on one board, as we did.
    pub(super) fn rerun(&self, board: &Board) -> String {
        const FILE: &str = "\0";
        let quote = |text: &str| shlex::try_quote(text).map(String::from).unwrap_or_default();
        let input = self.input([board]);
        let arguments = self.arguments(&input, FILE).into_iter().map(|argument| {
            let argument = argument.to_string_lossy();
            let parts = argument.split(FILE).map(|part| {
                if part.is_empty() && !argument.is_empty() { "".into() } else { quote(part) }
            });
            parts.collect::<Vec<_>>().join("\"$f\"")
        });
        let command = arguments.collect::<Vec<_>>().join(" ");
        let lines: Vec<_> = String::from_utf8_lossy(&input).lines().map(quote).collect();
        let print = format!("printf '%s\\n' {}", lines.join(" "));
        let run = match (self.program.has("{file}"), self.program.has("{board}")) {
            (true, _) => format!("f=$(mktemp) && {print} > \"$f\" && {command}"),
            (false, true) => command,
            (false, false) => format!("{print} | {command}"),
        };
        match &self.program.output_file {
            Some(name) => format!("{run} && cat < {}", quote(&name.to_string_lossy())),
            None => run,
        }
    }

    fn input<'b>(&self, boards: impl IntoIterator<Item = &'b Board>) -> Vec<u8> {
        let mut input = Vec::new();
        for board in boards {
            self.program.board_format.push(board, &self.program.blank, &mut input);
            input.push(b'\n');
        }
        input
    }

    fn arguments(&self, input: &[u8], file: &str) -> Vec<OsString> {
        let text = |input: &[u8]| {
            String::from_utf8_lossy(input.strip_suffix(b"\n").unwrap_or(input)).into_owned()
        };
        let board = if self.program.has("{board}") { text(input) } else { String::new() };
        let goal = text(&self.input([self.goal]));
        let fill = |argument: &OsString| match argument.to_str() {
            Some(argument) => argument
                .replace("{board}", &board)
                .replace("{goal}", &goal)
                .replace("{file}", file)
                .into(),
            None => argument.clone(),
        };
        self.program.command.iter().map(fill).collect()
    }
}
