//! Building and verifying a folder of somebody's work, in a copy of it.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, io};

use tempfile::TempDir;

use super::child::{Child, KEPT_ERRORS, News};
use super::settings::Program;
use crate::advice::{Advice, ErrorKind, Explain, Setting};
use crate::text::Encoding;
use crate::verify::{Ending, Options, Report, VerifyError, verify};
use crate::{Solver, Stop};

/// What is done with each submission.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assignment {
    /// The solver, as it is run inside a submission.
    pub program: Program,
    /// The boards, and how answers are read.
    pub options: Options,
    /// A command for the system's shell that is run there first.
    pub build: Option<String>,
    /// The time for that; two minutes by default.
    pub build_timeout: Duration,
}

/// Why a submission got no report.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum SubmissionError {
    #[error("its folder cannot be copied: {0}")]
    Folder(io::Error),
    #[error("the build failed: {ending}")]
    Build { ending: Ending, printed: String },
    #[error(transparent)]
    Verify(#[from] VerifyError),
}

impl Explain for SubmissionError {
    fn kind(&self) -> ErrorKind {
        match self {
            SubmissionError::Folder(_) => ErrorKind::System,
            SubmissionError::Build { .. } => ErrorKind::Input,
            SubmissionError::Verify(error) => error.kind(),
        }
    }

    fn advice(&self) -> Option<Advice> {
        match self {
            SubmissionError::Build { ending: Ending::TimedOut, .. } => {
                Some(Setting::BuildTimeout.which("allows more time"))
            }
            SubmissionError::Verify(error) => error.advice(),
            _ => None,
        }
    }
}

impl Assignment {
    /// An assignment with no build step.
    pub fn new(program: Program, options: Options) -> Assignment {
        Assignment { program, options, build: None, build_timeout: Duration::from_secs(120) }
    }

    /// Copies a folder, builds the copy and runs [`verify`] in it. The folder is left as it was.
    pub fn verify(
        &self,
        solver: &Solver,
        folder: &Path,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Report, SubmissionError> {
        let scratch = TempDir::with_prefix("tilebase-").map_err(SubmissionError::Folder)?;
        let copy = scratch.path().join("submission");
        let real = folder.canonicalize().map_err(SubmissionError::Folder)?;
        Copier { real: &real, copy: &copy }
            .folder(&real, &copy)
            .map_err(SubmissionError::Folder)?;
        if let Some(script) = &self.build {
            self.run_build(script, &copy, &solver.limits().stop)?;
        }
        let program = Program { folder: Some(copy), ..self.program.clone() };
        Ok(verify(solver, &program, &self.options, progress)?)
    }

    fn run_build(&self, script: &str, folder: &Path, stop: &Stop) -> Result<(), SubmissionError> {
        let mut command = shell(script);
        command.current_dir(folder).env("PWD", folder);
        let deadline = Instant::now().checked_add(self.build_timeout);
        let mut child =
            Child::spawn(command, Vec::new(), Encoding::default()).map_err(VerifyError::from)?;
        let mut printed = Vec::new();
        loop {
            match child.next(deadline, &|| stop.is_requested()).map_err(VerifyError::from)? {
                News::Output(bytes) => {
                    printed.extend(bytes);
                    printed.drain(..printed.len().saturating_sub(KEPT_ERRORS));
                }
                News::Interrupted => return Err(VerifyError::Interrupted.into()),
                News::Ended(Ending::Normal) => return Ok(()),
                News::Ended(ending) => {
                    printed.append(&mut child.errors);
                    return Err(SubmissionError::Build {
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

/// Copies all of one folder, so that nothing written in the copy reaches it.
struct Copier<'a> {
    real: &'a Path,
    copy: &'a Path,
}

impl Copier<'_> {
    fn folder(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::create_dir(to)?;
        for entry in fs::read_dir(from)? {
            let entry = entry?;
            let (from, to, kind) = (entry.path(), to.join(entry.file_name()), entry.file_type()?);
            match from.canonicalize() {
                // The scratch folder may lie inside the submission.
                _ if self.copy.starts_with(&from) => {}
                _ if kind.is_dir() => self.folder(&from, &to)?,
                _ if kind.is_file() => drop(fs::copy(&from, &to)?),
                // A link into the submission leads into the copy. A broken one, or a pipe, is left out.
                Ok(target) if kind.is_symlink() => {
                    let inside = target.strip_prefix(self.real).ok().filter(|_| cfg!(unix));
                    super::scratch::link(
                        &inside.map_or(target.clone(), |inside| self.copy.join(inside)),
                        &to,
                    )?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}
