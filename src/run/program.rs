//! Running a program on some boards, and collecting what it says.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use tempfile::TempDir;

use super::activity::fingerprint;
use super::child::{Child, KEPT_ERRORS, News};
use super::invocation::Invocation;
use super::monitor::{LONGEST_TRANSCRIPT, ManyBoards, Monitor, OneBoard};
use super::rerun::Shell;
use super::settings::Program;
use super::workspace::Workspace;
use crate::Board;
use crate::text::Dialect;
use crate::verify::{
    Ending, InputFormat, Reply, Request, SourceNotes, Subject, Transcript, VerifyError,
};

impl Subject for Program {
    fn ask(&self, board: &Board, request: &Request<'_>) -> Result<Reply, VerifyError> {
        self.validate(request.goal, false)?;
        let source = self.rewritten.as_ref().map(|(_, source)| source.with_board(board));
        self.run(
            &mut std::iter::once(board),
            source,
            request,
            &mut OneBoard::new(request.timeout(self.timeout)),
        )
    }

    fn ask_all(
        &self,
        boards: &mut dyn ExactSizeIterator<Item = &Board>,
        request: &Request<'_>,
        is_answer: &dyn Fn(&str) -> bool,
        progress: &dyn Fn(usize),
    ) -> Result<Option<Transcript>, VerifyError> {
        self.validate(request.goal, true)?;
        let timeouts =
            [if boards.len() == 0 { self.timeout } else { self.batch_timeout }, self.timeout];
        let mut monitor =
            ManyBoards::new(boards.len(), timeouts, request.time_left(), is_answer, progress);
        let reply = self.run(boards, None, request, &mut monitor)?;
        Ok(Some(Transcript { waits: monitor.into_waits(&reply.ending), reply }))
    }

    fn dialect(&self) -> Result<Dialect, VerifyError> {
        let is_unknown =
            |blank: &String| blank.chars().count() > 1 || !blank.starts_with(char::is_alphanumeric);
        Ok(Dialect {
            pattern: self.pattern.as_deref().map(str::parse).transpose()?,
            moves: self.moves.clone(),
            blank: Some(self.blank.clone()).filter(is_unknown),
            unsolvable: self.unsolvable.clone(),
        })
    }

    fn with_each_format(&self, goal: &Board) -> Result<Vec<Program>, VerifyError> {
        self.formats(goal)
    }

    fn format(&self) -> InputFormat {
        self.input_format()
    }

    fn shared_files(&self) -> u64 {
        // A script may write beside itself.
        let named = self.command.iter().skip(1).map(|argument| self.real_folder().join(argument));
        let folders = named.filter(|file| file.is_file()).map(|file| file.with_file_name("."));
        let folders = folders.chain([self.real_folder().into()]);
        fingerprint(if self.copies().is_some() { Vec::new() } else { folders.collect() })
    }

    fn source_notes(&self, goal: &Board) -> SourceNotes {
        self.notes(goal)
    }

    fn rerun(&self, board: &Board, goal: &Board) -> String {
        Shell::USUAL.command(self, board, goal)
    }
}

impl Program {
    /// The copies of its folder, if it must run in one. It may take an argument that we have only
    /// guessed for the name of a file to write.
    fn copies(&self) -> Option<&Workspace> {
        let writes =
            self.output_file.is_some() || self.build.is_some() || self.guessed_argument.is_some();
        self.workspace
            .as_deref()
            .filter(|_| writes || self.is_always_copied || self.rewritten.is_some())
    }

    fn run(
        &self,
        boards: &mut dyn ExactSizeIterator<Item = &Board>,
        source: Option<Vec<u8>>,
        request: &Request<'_>,
        monitor: &mut dyn Monitor,
    ) -> Result<Reply, VerifyError> {
        let scratch = self.takes_file().then(|| TempDir::with_prefix("tilebase-")).transpose()?;
        let file = scratch
            .as_ref()
            .map(|scratch| std::path::absolute(scratch.path().join("board.txt")))
            .transpose()?
            .unwrap_or_default();
        let mut invocation = Invocation::new(self, boards, request.goal, &file.to_string_lossy());
        invocation.file.take().map_or(Ok(()), |text| std::fs::write(&file, text))?;
        let Some(copies) = self.copies() else {
            return self.run_in(
                &std::path::absolute(self.real_folder())?,
                invocation,
                request,
                monitor,
            );
        };
        let reply = copies.with_copy(source, request, |copy| {
            invocation
                .arguments
                .iter_mut()
                .for_each(|argument| self.point_into_copy(argument, &copies.top, copy));
            self.run_in(copy, invocation, request, monitor)
        });
        match reply {
            // The whole run's time ran out during a build for one board.
            Err(VerifyError::Build { ending: Ending::TimedOut, .. })
                if request.timeout(self.timeout).is_zero() =>
            {
                Ok(Reply { ending: Ending::TimedOut, ..Reply::default() })
            }
            reply => reply,
        }
    }

    /// An argument that names a file in the real folder must name its copy. One that names a file
    /// outside must still find it.
    fn point_into_copy(&self, argument: &mut OsString, top: &Path, copy: &Path) {
        let path = self.real_folder().join(&*argument);
        let is_ours =
            path.exists() || self.output_file.as_ref().is_some_and(|name| path.ends_with(name));
        let real = |path: &Path| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        if let Some(real) =
            real(&path).filter(|_| is_ours && Path::new(argument).components().count() > 1)
        {
            let is_plain = real == top.join(&*argument) && Path::new(argument).is_relative();
            *argument = match real.strip_prefix(top) {
                _ if is_plain => return,
                Ok(inside) => copy.join(inside).into(),
                Err(_) => real.into(),
            };
        }
    }

    fn run_in(
        &self,
        folder: &Path,
        invocation: Invocation,
        request: &Request<'_>,
        monitor: &mut dyn Monitor,
    ) -> Result<Reply, VerifyError> {
        // Systems differ on which folder a relative program is looked for in.
        let name = PathBuf::from(&invocation.arguments[0]);
        let mut command =
            Command::new(if name.components().count() > 1 { folder.join(name) } else { name });
        command.args(&invocation.arguments[1..]).current_dir(folder).env("PWD", folder);
        // No window may wait for a click, and Python must not run a cached copy of a source that we rewrite.
        command.env("MPLBACKEND", "agg");
        command.envs(self.rewritten.as_ref().map(|_| ("PYTHONDONTWRITEBYTECODE", "1")));
        command.envs(request.is_probe.then_some(("PYTHONUNBUFFERED", "1")));
        let start = Instant::now();
        monitor.start();
        let mut child =
            Child::spawn(command, invocation.stdin, self.encoding).map_err(|error| {
                VerifyError::Start { program: self.command[0].to_string_lossy().into(), error }
            })?;
        let (mut output, mut ending) = self.listen(&mut child, request, monitor)?;
        let (time, mut errors, has_ignored_stdin) =
            (start.elapsed(), std::mem::take(&mut child.errors), child.has_ignored_input());
        // A program that does not write the file may print its answer instead.
        if let Some(path) = self.output_file.as_ref().map(|name| folder.join(name)) {
            if path.is_file() {
                let printed = std::mem::take(&mut output);
                errors = if errors.is_empty() {
                    printed[printed.len().saturating_sub(KEPT_ERRORS)..].to_vec()
                } else {
                    errors
                };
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
        Ok(Reply { output: text(output), errors: text(errors), ending, time, has_ignored_stdin })
    }

    /// A child's output, and how it ended.
    fn listen(
        &self,
        child: &mut Child,
        request: &Request<'_>,
        monitor: &mut dyn Monitor,
    ) -> Result<(Vec<u8>, Ending), VerifyError> {
        let (mut output, is_stopped) =
            (Vec::new(), || self.interrupt.load(Relaxed) || request.stop.is_requested());
        loop {
            match child.next(monitor.deadline(), &is_stopped)? {
                News::Output(bytes) => output.extend(bytes),
                News::Ended(ending) => return Ok((output, ending)),
                News::Interrupted => return Err(VerifyError::Interrupted),
            }
            let is_flooded = if self.output_file.is_some() {
                output.len() > LONGEST_TRANSCRIPT
            } else {
                monitor.is_flooded_by(&output)
            };
            if is_flooded {
                return Ok((output, Ending::Flooded));
            }
        }
    }
}
