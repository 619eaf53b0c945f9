//! The copies of a program's folder: one for each run that goes on at the same time, used again and again.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{fs, io};

use tempfile::TempDir;

use super::child::{Child, KEPT_ERRORS, News};
use super::copy::{Listing, Rules};
use super::family::hold_starts;
use crate::parallel::lock;
use crate::text::Encoding;
use crate::verify::{Ending, Request, VerifyError};

#[derive(Debug)]
pub(super) struct Workspace {
    /// The real folder, with no links in its path.
    pub(super) top: PathBuf,
    /// The program's source and its output file, named from there.
    pub(super) source: Option<PathBuf>,
    pub(super) output: Option<PathBuf>,
    pub(super) build: Option<(String, Duration)>,
    pub(super) idle: Mutex<Vec<Copy>>,
}

#[derive(Debug)]
pub(super) struct Copy {
    pub(super) top: PathBuf,
    /// The text that its source was last given, if that is not its own; `None` until it has been built.
    built_from: Option<Option<Vec<u8>>>,
    _folder: TempDir,
}

impl Workspace {
    /// Lends `work` a copy that has no output file, and is built from `source` or else from its own.
    pub(super) fn with_copy<R>(
        &self,
        source: Option<Vec<u8>>,
        request: &Request<'_>,
        work: impl FnOnce(&Path) -> Result<R, VerifyError>,
    ) -> Result<R, VerifyError> {
        let idle = lock(&self.idle).pop();
        let failure = |error| VerifyError::Copy { folder: self.top.display().to_string(), error };
        let mut copy = idle.map_or_else(|| self.copy().map_err(failure), Ok)?;
        if copy.built_from.as_ref() != Some(&source) {
            if let Some(name) = &self.source {
                let text = source.clone().map_or_else(|| fs::read(self.top.join(name)), Ok)?;
                replace(&copy.top.join(name), &text)?;
            }
            self.build
                .iter()
                .try_for_each(|(script, timeout)| build(script, &copy.top, *timeout, request))?;
            copy.built_from = Some(source);
        }
        if let Some(output) = self.output.as_ref().map(|name| copy.top.join(name)) {
            let _ = fs::remove_file(&output);
            output.parent().map_or(Ok(()), fs::create_dir_all)?;
        }
        let result = work(&copy.top);
        lock(&self.idle).push(copy);
        result
    }

    fn copy(&self) -> io::Result<Copy> {
        let written: Vec<PathBuf> = self.source.iter().chain(&self.output).cloned().collect();
        let listing = Listing::new(&Rules {
            top: &self.top,
            written: &written,
            is_built: self.build.is_some(),
        })?;
        let folder = TempDir::with_prefix("tilebase-")?;
        let top = std::path::absolute(folder.path())?
            .join(self.top.file_name().unwrap_or("top".as_ref()));
        let _no_starts = hold_starts();
        listing.copy_to(&top)?;
        Ok(Copy { top, built_from: None, _folder: folder })
    }
}

/// Writes a new file with the old one's permissions, as that may be read-only.
fn replace(file: &Path, text: &[u8]) -> io::Result<()> {
    let (permissions, _no_starts) = (file.metadata()?.permissions(), hold_starts());
    fs::remove_file(file)?;
    fs::write(file, text)?;
    fs::set_permissions(file, permissions)
}

fn build(
    script: &str,
    folder: &Path,
    timeout: Duration,
    request: &Request<'_>,
) -> Result<(), VerifyError> {
    let mut command = shell(script);
    // Without `-B`, make would trust the dates of the files.
    command
        .current_dir(folder)
        .env("PWD", folder)
        .env("MAKEFLAGS", format!("{} -B", std::env::var("MAKEFLAGS").unwrap_or_default()));
    let deadline =
        Instant::now().checked_add(request.time_left().map_or(timeout, |left| left.min(timeout)));
    let (mut child, mut printed) =
        (Child::spawn(command, Vec::new(), Encoding::default())?, Vec::new());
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
