//! The copies of a program's folder: one for each run that goes on at the same time.
//!
//! Every build is made in a fresh copy, so no product of an earlier one can stand in for a source.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io};

use tempfile::TempDir;

use super::child::{Child, KEPT_ERRORS, News};
use super::copy::{Listing, Purpose, Rules};
use super::family::hold_starts;
use super::feeder::Pace;
use super::invocation::Edit;
use crate::parallel::lock;
use crate::text::Encoding;
use crate::verify::recipe::is_source;
use crate::verify::{Ending, Request, VerifyError};

#[derive(Debug)]
pub(super) struct Workspace {
    /// The real folder, with no links in its path.
    pub(super) top: PathBuf,
    /// The command that runs the program, and the scripts that it names.
    pub(super) commands: String,
    pub(super) needs_node_modules: bool,
    pub(super) build: Option<Build>,
    pub(super) idle: Mutex<Vec<Copy>>,
}

#[derive(Clone, Debug)]
pub(super) struct Build {
    pub(super) script: String,
    pub(super) timeout: Duration,
    /// The folder as it is, once it has been built. Nothing runs there: it is only copied.
    pub(super) built: Arc<Mutex<Option<Copy>>>,
}

#[derive(Debug)]
pub(super) struct Copy {
    pub(super) top: PathBuf,
    /// The file that was last written over, with its own contents.
    replaced: Option<Edit>,
    _folder: TempDir,
}

impl Workspace {
    /// Lends `work` a copy that has been built, with one file changed.
    pub(super) fn with_copy<R>(
        &self,
        edit: Option<&Edit>,
        request: &Request<'_>,
        work: impl FnOnce(&Path) -> Result<R, VerifyError>,
    ) -> Result<R, VerifyError> {
        if let Some(build) = &self.build
            && edit.is_some_and(|edit| edit.needs_build)
        {
            return work(&self.built_copy(build, edit, request)?.top);
        }
        let idle = lock(&self.idle).pop();
        let mut copy = match idle {
            Some(copy) => copy,
            None => self.new_copy(request)?,
        };
        copy.change(edit)?;
        let result = work(&copy.top);
        lock(&self.idle).push(copy);
        result
    }

    /// A copy in which nothing has run yet.
    pub(super) fn new_copy(&self, request: &Request<'_>) -> Result<Copy, VerifyError> {
        let Some(build) = &self.build else { return self.copy(&self.top, Purpose::Run) };
        let mut built = lock(&build.built);
        let built = match &mut *built {
            Some(built) => built,
            none => none.insert(self.built_copy(build, None, request)?),
        };
        self.copy(&built.top, Purpose::RunWhatWeBuilt)
    }

    fn built_copy(
        &self,
        build: &Build,
        edit: Option<&Edit>,
        request: &Request<'_>,
    ) -> Result<Copy, VerifyError> {
        let mut copy = self.copy(&self.top, Purpose::Build)?;
        copy.change(edit)?;
        build.run(&copy.top, request)?;
        Ok(copy)
    }

    fn copy(&self, from: &Path, purpose: Purpose) -> Result<Copy, VerifyError> {
        let script = self.build.as_ref().map_or("", |build| &build.script);
        let commands = format!("{}\n{script}", self.commands).replace('\\', "/");
        let rules = Rules {
            top: from,
            purpose,
            commands: &commands,
            needs_node_modules: self.needs_node_modules,
        };
        let now = SystemTime::now();
        let date_of = |name: &Path, real| {
            if purpose == Purpose::Build { now - self.age_for_build(name) } else { real }
        };
        let make = || {
            let listing = Listing::new(&rules)?;
            let folder = TempDir::with_prefix("tilebase-")?;
            let top =
                folder.path().canonicalize()?.join(self.top.file_name().unwrap_or("top".as_ref()));
            let _no_starts = hold_starts();
            listing.copy_to(&top, date_of)?;
            Ok(Copy { top, replaced: None, _folder: folder })
        };
        make().map_err(|error| VerifyError::Copy { folder: self.top.display().to_string(), error })
    }

    /// `make` trusts the dates of files, and some products cannot be told by their contents. So sources
    /// are the newest files, and what the command runs is the oldest.
    fn age_for_build(&self, name: &Path) -> Duration {
        let is_run = name.file_name().is_some_and(|name| {
            self.commands
                .split(|c: char| c.is_whitespace() || "/\\:=".contains(c))
                .any(|word| name == word)
        });
        let minutes = match (is_source(name), is_run) {
            (true, false) => 1,
            (true, true) | (false, false) => 2,
            (false, true) => 3,
        };
        Duration::from_secs(60 * minutes)
    }
}

impl Copy {
    /// Undoes the last edit, and makes this one.
    pub(super) fn change(&mut self, edit: Option<&Edit>) -> io::Result<()> {
        if let Some(own) = self.replaced.take() {
            replace(&self.top.join(&own.file), &own.bytes)?;
        }
        if let Some(edit) = edit {
            let file = self.top.join(&edit.file);
            self.replaced =
                Some(Edit { bytes: fs::read(&file).unwrap_or_default(), ..edit.clone() });
            replace(&file, &edit.bytes)?;
        }
        Ok(())
    }
}

/// Writes a new file with the old one's permissions, as that may be read-only, or a link.
fn replace(file: &Path, text: &[u8]) -> io::Result<()> {
    let _no_starts = hold_starts();
    // The program may have removed it.
    let old = file.metadata();
    let _ = fs::remove_file(file);
    fs::write(file, text)?;
    old.map_or(Ok(()), |old| fs::set_permissions(file, old.permissions()))
}

impl Build {
    fn run(&self, folder: &Path, request: &Request<'_>) -> Result<(), VerifyError> {
        let mut command = shell(&self.script);
        command.current_dir(folder).env("PWD", folder);
        let deadline = Instant::now().checked_add(request.timeout(self.timeout));
        let mut child = Child::spawn(command, Vec::new(), Pace::AllAtOnce, Encoding::default())?;
        let mut printed = Vec::new();
        loop {
            match child.next(deadline, &|| request.stop.is_requested())? {
                News::Output(bytes) => {
                    printed.extend(bytes);
                    printed.drain(..printed.len().saturating_sub(KEPT_ERRORS));
                }
                News::Interrupted => return Err(VerifyError::Interrupted),
                News::Ended(Ending::Normal) => return Ok(()),
                News::Ended(ending) => {
                    printed.append(&mut child.errors);
                    return Err(VerifyError::Build {
                        ending,
                        printed: String::from_utf8_lossy(&printed).into(),
                    });
                }
            }
        }
    }
}

#[cfg(unix)]
fn shell(script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script]);
    command
}

#[cfg(windows)]
fn shell(script: &str) -> Command {
    let mut command = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(command.arg("/C"), script);
    command
}
