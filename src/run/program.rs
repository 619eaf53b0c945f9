//! Running a program on some boards, and collecting what it says.

use std::io::Read;
use std::process::Command;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::child::{Child, KEPT_ERRORS, News};
use super::invocation::Invocation;
use super::rerun::Shell;
use super::scratch::Mirror;
use super::settings::{FILE, Program};
use crate::Board;
use crate::advice::Setting;
use crate::text::Dialect;
use crate::verify::{Asking, Choice, Ending, Reply, Subject, Transcript, VerifyError};

const LONGEST_TRANSCRIPT: usize = 256 << 20;
/// For one board. The longest 3x3 DFS path, drawn board by board, has about half as many.
const MOST_LINES: usize = 1_000_000;
/// The lines of banners and timings that a batch may have, beside four for each board.
const SPARE_LINES: usize = 1000;

/// Watches a program's output as it grows.
trait Monitor {
    /// When the program is stopped, if nothing more comes; `None` is never.
    fn deadline(&self) -> Option<Instant>;
    /// Sees all the output so far, and tells whether that is a flood.
    fn is_flooded_by(&mut self, output: &[u8]) -> bool;
}

struct OneBoard {
    deadline: Option<Instant>,
    /// The lines in so many bytes.
    lines: usize,
    counted: usize,
}

impl Monitor for OneBoard {
    fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    fn is_flooded_by(&mut self, output: &[u8]) -> bool {
        self.lines += memchr::memchr_iter(b'\n', &output[self.counted..]).count();
        self.counted = output.len();
        output.len() > Reply::LONGEST || self.lines > MOST_LINES
    }
}

/// Times each line of a batch.
struct ManyBoards<'a> {
    boards: usize,
    timeout: Duration,
    is_answer: &'a dyn Fn(&str) -> bool,
    progress: &'a dyn Fn(usize),
    deadline: Option<Instant>,
    has_answered: bool,
    waits: Vec<u32>,
    last_line: Instant,
    /// Where the unfinished line starts, and how far it has been searched for its end.
    line_start: usize,
    searched: usize,
}

impl Monitor for ManyBoards<'_> {
    fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    fn is_flooded_by(&mut self, output: &[u8]) -> bool {
        let now = Instant::now();
        for end in memchr::memchr_iter(b'\n', &output[self.searched..])
            .map(|offset| self.searched + offset)
        {
            self.has_answered = self.has_answered
                || (self.is_answer)(&String::from_utf8_lossy(&output[self.line_start..end]));

            self.waits.push((now - self.last_line).as_micros().try_into().unwrap_or(u32::MAX));
            (self.line_start, self.last_line) = (end + 1, now);
            if self.waits.len() > 4 * self.boards + SPARE_LINES {
                return true;
            }
        }
        if self.has_answered && self.last_line == now {
            self.deadline = now.checked_add(self.timeout);
        }
        self.searched = output.len();
        (self.progress)(self.waits.len().min(self.boards));
        output.len() - self.line_start > Reply::LONGEST || output.len() > LONGEST_TRANSCRIPT
    }
}

impl Subject for Program {
    fn ask(&self, board: &Board, asking: &Asking<'_>) -> Result<Reply, VerifyError> {
        self.ask_one(board, asking, false)
    }

    fn probe(&self, board: &Board, asking: &Asking<'_>) -> Result<Reply, VerifyError> {
        // A program may take an argument that it was not meant to get for a file to write.
        self.ask_one(board, asking, self.is_last_resort())
    }

    fn ask_all(
        &self,
        boards: &mut dyn ExactSizeIterator<Item = &Board>,
        asking: &Asking<'_>,
        is_answer: &dyn Fn(&str) -> bool,
        progress: &dyn Fn(usize),
    ) -> Result<Option<Transcript>, VerifyError> {
        self.validate(asking.goal, true)?;
        let (count, start) = (boards.len(), Instant::now());
        let mut monitor = ManyBoards {
            boards: count,
            timeout: self.timeout,
            is_answer,
            progress,
            deadline: start.checked_add(if count == 0 { self.timeout } else { self.batch_timeout }),
            has_answered: false,
            waits: Vec::with_capacity(count),
            last_line: start,
            line_start: 0,
            searched: 0,
        };
        let reply = self.converse(boards, asking, false, &mut monitor)?;
        // After a crash, a line without its end may be only part of an answer.
        let is_whole = reply.ending == Ending::Normal
            || (matches!(reply.ending, Ending::Status(_)) && monitor.waits.len() + 1 == count);
        monitor.waits.extend((is_whole && monitor.line_start < monitor.searched).then_some(0));
        Ok(Some(Transcript { reply, waits: monitor.waits }))
    }

    fn dialect(&self) -> Result<Dialect, VerifyError> {
        let pattern = self.pattern.as_deref().map(str::parse).transpose()?;
        Ok(Dialect {
            pattern,
            moves: self.moves.clone(),
            blank: Some(self.blank.clone()).filter(|blank| {
                blank.chars().count() > 1 || !blank.starts_with(char::is_alphanumeric)
            }),
        })
    }

    fn other_ways(&self, goal: &Board) -> Vec<Program> {
        self.guesses(goal)
    }

    fn is_last_resort(&self) -> bool {
        self.guessed_argument.is_some()
    }

    fn may_half_fit(&self) -> bool {
        !self.forms.is_empty()
    }

    fn way(&self) -> Vec<Choice> {
        if let Some(form) = self.forms.first() {
            return vec![Choice::new(Setting::Form, form)];
        }
        let written = [
            Choice::new(Setting::BoardFormat, self.board_format.name()),
            Choice::new(Setting::Blank, &self.blank),
        ];
        written
            .into_iter()
            .chain(
                self.guessed_argument.map(|placeholder| Choice::new(Setting::Command, placeholder)),
            )
            .collect()
    }

    fn rerun(&self, board: &Board, goal: &Board) -> String {
        Shell::USUAL.command(self, board, goal)
    }
}

impl Program {
    fn ask_one(
        &self,
        board: &Board,
        asking: &Asking<'_>,
        is_isolated: bool,
    ) -> Result<Reply, VerifyError> {
        self.validate(asking.goal, false)?;
        self.converse(
            &mut std::iter::once(board),
            asking,
            is_isolated,
            &mut OneBoard {
                deadline: Instant::now().checked_add(self.timeout),
                lines: 0,
                counted: 0,
            },
        )
    }

    fn converse(
        &self,
        boards: &mut dyn ExactSizeIterator<Item = &Board>,
        asking: &Asking<'_>,
        is_isolated: bool,
        monitor: &mut dyn Monitor,
    ) -> Result<Reply, VerifyError> {
        let is_mirrored = is_isolated || self.output_file.is_some();
        let scratch = (is_mirrored || self.has(FILE))
            .then(|| TempDir::with_prefix("tilebase-"))
            .transpose()?;
        let root = scratch
            .as_ref()
            .map(|scratch| std::path::absolute(scratch.path()))
            .transpose()?
            .unwrap_or_default();
        let file = root.join("board.txt");
        let mut invocation = Invocation::new(self, boards, asking.goal, &file.to_string_lossy());
        invocation.file.take().map_or(Ok(()), |text| std::fs::write(&file, text))?;
        let mut folder = self.folder.as_deref().map(std::path::absolute).transpose()?;
        if is_mirrored {
            let real = folder.map_or_else(std::env::current_dir, Ok)?;
            folder = Some(
                Mirror::new(&real, &root.join("run"), self.output_file.as_deref())
                    .build(&mut invocation.arguments)?,
            );
        }
        let name = invocation.arguments[0].clone();
        // Systems differ on which folder a relative program is looked for in.
        let own = folder
            .as_ref()
            .map(|folder| folder.join(&name))
            .filter(|_| std::path::Path::new(&name).components().count() > 1);
        let mut command = Command::new(own.as_ref().map_or(&*name, |own| own.as_os_str()));
        command.args(&invocation.arguments[1..]);
        if let Some(folder) = &folder {
            command.env("PWD", folder).current_dir(folder);
        }
        let start = Instant::now();
        let child = Child::spawn(command, invocation.stdin, self.encoding).map_err(|error| {
            VerifyError::Start { program: self.command[0].to_string_lossy().into(), error }
        })?;
        let (mut output, mut errors, mut ending) = self.listen(child, asking, monitor)?;
        let time = start.elapsed();
        if let Some(path) =
            folder.zip(self.output_file.as_ref()).map(|(folder, name)| folder.join(name))
        {
            let printed = std::mem::take(&mut output);
            if errors.is_empty() {
                errors = printed[printed.len().saturating_sub(KEPT_ERRORS)..].to_vec();
            }
            if path.is_file() {
                self.encoding
                    .decode(std::fs::File::open(path)?)
                    .take(LONGEST_TRANSCRIPT as u64 + 1)
                    .read_to_end(&mut output)?;
            }
            ending = if monitor.is_flooded_by(&output) { Ending::Flooded } else { ending };
        }
        let text = |bytes| {
            String::from_utf8(bytes)
                .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
        };
        Ok(Reply { output: text(output), errors: text(errors), ending, time })
    }

    /// A child's output, the end of its standard error, and how it ended.
    fn listen(
        &self,
        mut child: Child,
        asking: &Asking<'_>,
        monitor: &mut dyn Monitor,
    ) -> Result<(Vec<u8>, Vec<u8>, Ending), VerifyError> {
        let (mut output, is_stopped) =
            (Vec::new(), || self.interrupt.load(Relaxed) || asking.stop.is_requested());
        let ending = loop {
            match child.next(monitor.deadline(), &is_stopped)? {
                News::Output(bytes) => output.extend(bytes),
                News::Ended(ending) => break ending,
                News::Interrupted => return Err(VerifyError::Interrupted),
            }
            let is_flooded = if self.output_file.is_some() {
                output.len() > LONGEST_TRANSCRIPT
            } else {
                monitor.is_flooded_by(&output)
            };
            if is_flooded {
                break Ending::Flooded;
            }
        };
        Ok((output, std::mem::take(&mut child.errors), ending))
    }
}
