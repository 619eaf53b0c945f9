//! Running a program on some boards, and collecting what it says.

use std::ffi::OsString;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::activity::Snapshot;
use super::child::{Child, KEPT_ERRORS, News};
use super::invocation::{Edit, Invocation};
use super::monitor::{LONGEST_TRANSCRIPT, ManyBoards, Monitor, OneBoard};
use super::rerun::Shell;
use super::settings::Program;
use super::texts::{command_input, path_inside};
use super::workspace::{Build, Copy, Workspace};
use crate::Board;
use crate::text::{Dialect, Encoding};
use crate::verify::{
    CommandInput, Ending, Interface, Place, Recipe, Reply, Request, Subject, Transcript,
    VerifyError, WrittenFile,
};

/// What one run of `verify` knows about a program's files.
#[derive(Debug)]
pub(super) struct Prepared {
    input: CommandInput,
    own: Workspace,
    /// The folders of the sources that the command names outside its own.
    outside: Vec<Workspace>,
    /// The state of its own folder, and of those, before its first run.
    own_files: Snapshot,
    outside_files: Snapshot,
}

impl Subject for Program {
    fn ask(&self, board: &Board, request: &Request<'_>) -> Result<Reply, VerifyError> {
        self.validate(request.goal, false)?;
        let mut monitor = OneBoard::new(self.timeout, request.time_left());
        self.run(&mut std::iter::once(board), request, &mut monitor)
    }

    fn ask_all(
        &self,
        boards: &mut dyn ExactSizeIterator<Item = &Board>,
        request: &Request<'_>,
        is_answer: &dyn Fn(&str) -> bool,
        progress: &dyn Fn(usize),
    ) -> Result<Option<Transcript>, VerifyError> {
        self.validate(request.goal, true)?;
        let first_timeout = if boards.len() == 0 { self.timeout } else { self.batch_timeout };
        let mut monitor = ManyBoards::new(
            boards.len(),
            [first_timeout, self.timeout],
            request.time_left(),
            is_answer,
            progress,
        );
        let reply = self.run(boards, request, &mut monitor)?;
        Ok(Some(Transcript { waits: monitor.into_waits(&reply.ending), reply }))
    }

    fn dialect(&self) -> Result<Dialect, VerifyError> {
        Ok(Dialect {
            pattern: self.pattern.as_deref().map(str::parse).transpose()?,
            moves: self.moves.clone(),
            blank: None,
            starts_at_zero: false,
            unsolvable: self.unsolvable.clone(),
        })
    }

    fn prepare(
        &self,
        request: &Request<'_>,
        is_graded: bool,
    ) -> Result<Option<Program>, VerifyError> {
        self.validate(request.goal, false)?;
        let folder = self.real_folder();
        let top = folder
            .canonicalize()
            .map_err(|error| VerifyError::Copy { folder: folder.display().to_string(), error })?;
        let input = command_input(self, &top, is_graded || self.is_submission)?;
        let build = self.build.clone().map(|script| Build {
            script,
            timeout: self.build_timeout,
            built: self.shared_build.clone().unwrap_or_default(),
        });
        let own = self.workspace(top, build, &input);
        let mut outside = Vec::new();
        for text in &input.texts {
            if let Place::Source(file) = &text.place
                && path_inside(&own.top, file).is_none()
            {
                outside.push(self.workspace(folder_of(&own.top.join(file))?, None, &input));
            }
        }
        // A folder that cannot be copied or built is an error, and not a failure on each board.
        if self.always_runs_in_copy() {
            own.with_copy(None, request, |_| Ok(()))?;
        }
        let own_files = if self.always_runs_in_copy() {
            Snapshot::default()
        } else {
            Snapshot::of([&*own.top])
        };
        let outside_files = Snapshot::of(outside.iter().map(|workspace| &*workspace.top));
        let prepared = Prepared { input, own, outside, own_files, outside_files };
        Ok(Some(Program { prepared: Some(Arc::new(prepared)), ..self.clone() }))
    }

    fn interface(&self) -> Interface {
        match &self.prepared {
            _ if !self.forms.is_empty() => Interface::Function(self.forms.clone()),
            Some(prepared) => Interface::Command(prepared.input.clone()),
            None => Interface::Board,
        }
    }

    fn shares_files(&self, probe: &Board, request: &Request<'_>) -> Result<bool, VerifyError> {
        let Some(prepared) = &self.prepared else { return Ok(false) };
        // Each run has a temporary folder of its own, but a program may not ask for that.
        let names_shared_folder = prepared
            .input
            .texts
            .iter()
            .any(|text| text.code.contains("/tmp/") && !text.place.is_input());
        let outside_files = Snapshot::of(prepared.outside.iter().map(|workspace| &*workspace.top));
        if names_shared_folder || outside_files != prepared.outside_files {
            return Ok(true);
        }
        if self.runs_in_copy(request) || Snapshot::of([&*prepared.own.top]) == prepared.own_files {
            return Ok(false);
        }
        // Another process may have changed the real folder. In a copy, only the program can.
        let Ok(copy) = prepared.own.new_copy(request) else { return Ok(true) };
        Ok(!self.changes_in(&copy, probe, request)?.is_empty())
    }

    fn written_files(
        &self,
        board: &Board,
        request: &Request<'_>,
    ) -> Result<Vec<WrittenFile>, VerifyError> {
        let Some(prepared) = &self.prepared else { return Ok(Vec::new()) };
        if self.output_file.is_some() {
            return Ok(Vec::new());
        }
        let Ok(mut copy) = prepared.own.new_copy(request) else { return Ok(Vec::new()) };
        // A run that makes a copy of its own would leave its files there. So this copy gets the board.
        let edit = Invocation::new(self, &mut [board].into_iter(), request, "").edit;
        if let Some(edit) = edit.filter(|edit| !edit.needs_build && self.is_inside(&edit.file)) {
            copy.change(Some(&edit))?;
        }
        let recipe = if request.recipe.needs_copy() { &Recipe::Board } else { request.recipe };
        let request = &Request { recipe, ..*request };
        let mut files = Vec::new();
        for path in self.changes_in(&copy, board, request)? {
            if path.is_file()
                && let Ok(name) = path.strip_prefix(&copy.top)
            {
                let is_small =
                    path.metadata().is_ok_and(|file| file.len() <= Reply::LONGEST as u64);
                let text = if is_small {
                    std::fs::read_to_string(&path).unwrap_or_default()
                } else {
                    String::new()
                };
                files.push(WrittenFile { name: name.into(), text });
            }
        }
        Ok(files)
    }

    fn rerun(&self, board: &Board, request: &Request<'_>) -> String {
        Shell::USUAL.command(self, board, request)
    }
}

fn folder_of(file: &Path) -> std::io::Result<PathBuf> {
    file.with_file_name(".").canonicalize()
}

/// One run of the program.
struct Run<'a> {
    invocation: Invocation,
    /// Its own temporary folder.
    scratch: &'a Path,
    request: &'a Request<'a>,
    monitor: &'a mut dyn Monitor,
}

impl Program {
    fn workspace(&self, top: PathBuf, build: Option<Build>, input: &CommandInput) -> Workspace {
        let mut commands = self.command_words().join(" ");
        // A program in another language has no use for `node_modules`. A script may start any.
        let mut needs_node_modules = true;
        for text in &input.texts {
            let Place::Source(file) = &text.place else { continue };
            match file.extension().and_then(|ending| ending.to_str()) {
                None | Some("sh") => commands = format!("{commands}\n{}", text.code),
                Some("py" | "ipynb" | "java") => {
                    needs_node_modules &= !self.command.contains(&file.into())
                }
                Some(_) => {}
            }
        }
        Workspace { top, commands, needs_node_modules, build, idle: Mutex::default() }
    }

    /// Runs the program once in a copy that has been built, and returns the paths that it changes there.
    fn changes_in(
        &self,
        copy: &Copy,
        board: &Board,
        request: &Request<'_>,
    ) -> Result<Vec<PathBuf>, VerifyError> {
        let mut in_place = Program {
            folder: Some(copy.top.clone()),
            build: None,
            is_submission: false,
            ..self.clone()
        };
        if let Some(prepared) = &self.prepared {
            for argument in &mut in_place.command {
                self.point_into_copy(argument, &prepared.own.top, &copy.top);
            }
        }
        let before = Snapshot::of([&*copy.top]);
        // The dates of files move in steps of some milliseconds.
        std::thread::sleep(Duration::from_millis(20));
        in_place.ask(board, request)?;
        Ok(Snapshot::of([&*copy.top]).changes_since(&before))
    }

    fn always_runs_in_copy(&self) -> bool {
        self.is_submission || self.output_file.is_some() || self.build.is_some()
    }

    fn runs_in_copy(&self, request: &Request<'_>) -> bool {
        let file = request.recipe.example().and_then(|example| example.text.place.file());
        self.always_runs_in_copy()
            || (request.recipe.needs_copy() && file.is_none_or(|file| self.is_inside(file)))
    }

    fn is_inside(&self, file: &Path) -> bool {
        self.prepared
            .as_ref()
            .is_some_and(|prepared| path_inside(&prepared.own.top, file).is_some())
    }

    fn run(
        &self,
        boards: &mut dyn ExactSizeIterator<Item = &Board>,
        request: &Request<'_>,
        monitor: &mut dyn Monitor,
    ) -> Result<Reply, VerifyError> {
        let temporary = TempDir::with_prefix("tilebase-")?;
        let scratch = &std::path::absolute(temporary.path())?;
        let file = scratch.join("board.txt");
        let mut invocation = Invocation::new(self, boards, request, &file.to_string_lossy());
        if let Some(text) = invocation.file.take() {
            fs::write(&file, text)?;
        }
        let edit = invocation.edit.take();
        let run = Run { invocation, scratch, request, monitor };
        let reply = match edit {
            Some(edit) if !self.is_inside(&edit.file) => self.run_with_outside_file(run, edit),
            edit => self.run_in_own_folder(run, edit.as_ref()),
        };
        match reply {
            // The folder as it is has been built, so this board or the whole run's limit is the cause.
            Err(VerifyError::Build { ending: Ending::TimedOut, .. }) => {
                Ok(Reply { ending: Ending::TimedOut, ..Reply::default() })
            }
            Err(VerifyError::Build { printed, .. }) => Ok(Reply {
                ending: Ending::Crashed("a failed build".into()),
                errors: printed,
                ..Reply::default()
            }),
            reply => reply,
        }
    }

    /// The argument names a changed copy of the file, and the program still runs where it would.
    fn run_with_outside_file(&self, mut run: Run<'_>, edit: Edit) -> Result<Reply, VerifyError> {
        let name = PathBuf::from(edit.file.file_name().unwrap_or_default());
        let folder = folder_of(&self.real_folder().join(&edit.file))?;
        let outside = self
            .prepared
            .iter()
            .flat_map(|prepared| &prepared.outside)
            .find(|outside| outside.top == folder);
        let Some(outside) = outside else {
            // Data needs nothing beside it.
            let changed = run.scratch.join(name);
            fs::write(&changed, &edit.bytes)?;
            run.invocation.redirect(&edit.file, &changed);
            return self.run_in_own_folder(run, None);
        };
        let real = edit.file.clone();
        outside.with_copy(Some(&Edit { file: name.clone(), ..edit }), run.request, |copy| {
            run.invocation.redirect(&real, &copy.join(name));
            self.run_in_own_folder(run, None)
        })
    }

    fn run_in_own_folder(
        &self,
        mut run: Run<'_>,
        edit: Option<&Edit>,
    ) -> Result<Reply, VerifyError> {
        match &self.prepared {
            Some(prepared) if self.runs_in_copy(run.request) => {
                prepared.own.with_copy(edit, run.request, |copy| {
                    for argument in &mut run.invocation.arguments {
                        self.point_into_copy(argument, &prepared.own.top, copy);
                    }
                    if let Some(output) = self.output_file.as_ref().map(|name| copy.join(name)) {
                        // An old file must never count as an answer.
                        let _ = fs::remove_file(&output);
                        fs::create_dir_all(output.with_file_name(""))?;
                    }
                    let mut reply = self.run_in(copy, run)?;
                    // A traceback should name the user's file, and not our copy of it.
                    reply.errors = reply.errors.replace(&*copy.join("").to_string_lossy(), "");
                    Ok(reply)
                })
            }
            _ => self.run_in(&std::path::absolute(self.real_folder())?, run),
        }
    }

    /// An argument that names a file in the real folder must name its copy. One that names a file
    /// outside must still find it.
    fn point_into_copy(&self, argument: &mut OsString, top: &Path, copy: &Path) {
        let name = Path::new(argument);
        let path = top.join(name);
        let is_output = self.output_file.as_ref().is_some_and(|output| path.ends_with(output));
        if name.components().count() < 2 || !(path.exists() || is_output) {
            return;
        }
        match path_inside(top, name) {
            Some(inside) if name.is_relative() && top.join(&inside) == path => {}
            Some(inside) => *argument = copy.join(inside).into(),
            None if path.canonicalize().is_ok_and(|real| real == top) => *argument = copy.into(),
            None => *argument = path.into(),
        }
    }

    fn run_in(&self, folder: &Path, run: Run<'_>) -> Result<Reply, VerifyError> {
        let command = self.command_in(folder, &run);
        let Run { invocation, request, monitor, .. } = run;
        let start = Instant::now();
        monitor.start();
        let mut child = Child::spawn(command, invocation.stdin, monitor.pace(), self.encoding)
            .map_err(|error| VerifyError::Start {
                program: self.command[0].to_string_lossy().into(),
                error,
            })?;
        let (mut output, mut ending) = self.listen(&mut child, request, monitor)?;
        let time = start.elapsed();
        let stdin = child.end();
        let mut errors = std::mem::take(&mut child.errors);

        if let Some(file) = self.output_file.as_ref().map(|name| folder.join(name)) {
            // A program that does not write the file may print its answer instead.
            if file.is_file() {
                let printed = std::mem::take(&mut output);
                if errors.is_empty() {
                    errors = printed[printed.len().saturating_sub(KEPT_ERRORS)..].to_vec();
                }
                self.encoding
                    .decode(fs::File::open(file)?)
                    .take(LONGEST_TRANSCRIPT as u64 + 1)
                    .read_to_end(&mut output)?;
            }
            if monitor.is_flooded_by(&output) {
                ending = Ending::Flooded;
            }
        }
        Ok(Reply { output: into_text(output), errors: into_text(errors), ending, time, stdin })
    }

    fn command_in(&self, folder: &Path, run: &Run<'_>) -> Command {
        let arguments = &run.invocation.arguments;
        // Systems differ on which folder a relative program is looked for in.
        let name = PathBuf::from(&arguments[0]);
        let mut command =
            Command::new(if name.components().count() > 1 { folder.join(name) } else { name });
        command.args(&arguments[1..]).current_dir(folder).env("PWD", folder);
        for variable in ["TMPDIR", "TEMP", "TMP"] {
            command.env(variable, run.scratch);
        }
        // No window may wait for a click.
        command.env("MPLBACKEND", "agg");
        // Python must leave no cache in the user's folder, and must not run a cache of a source that we change.
        command.env("PYTHONDONTWRITEBYTECODE", "1");
        // Into a pipe, Python on Windows would write a code page that has few symbols, and fail on the others.
        if self.encoding == Encoding::default() {
            command.env("PYTHONIOENCODING", "utf-8");
        }
        if run.request.is_probe {
            command.env("PYTHONUNBUFFERED", "1");
        }
        command
    }

    /// A child's output, and how it ended.
    fn listen(
        &self,
        child: &mut Child,
        request: &Request<'_>,
        monitor: &mut dyn Monitor,
    ) -> Result<(Vec<u8>, Ending), VerifyError> {
        let is_stopped = || self.interrupt.load(Relaxed) || request.stop.is_requested();
        let mut output = Vec::new();
        loop {
            match child.next(monitor.deadline(), &is_stopped)? {
                News::Output(bytes) => output.extend(bytes),
                News::Ended(ending) => return Ok((output, ending)),
                News::Interrupted => return Err(VerifyError::Interrupted),
            }
            let is_flooded = match self.output_file {
                Some(_) => output.len() > LONGEST_TRANSCRIPT,
                None => monitor.is_flooded_by(&output),
            };
            if is_flooded {
                return Ok((output, Ending::Flooded));
            }
        }
    }
}

fn into_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
}
