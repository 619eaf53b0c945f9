//! Verifying a folder of somebody's work, in a copy of it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::settings::Program;
use super::workspace::Copy;
use crate::Solver;
use crate::verify::{Options, Report, VerifyError, verify};

/// One folder of somebody's work. Programs run only in copies of it, and all share one build.
#[derive(Debug)]
pub struct Submission {
    folder: PathBuf,
    built: Arc<Mutex<Option<Copy>>>,
}

impl Submission {
    /// Nothing is copied or built yet.
    pub fn new(folder: &Path) -> Submission {
        Submission { folder: folder.into(), built: Arc::default() }
    }

    /// A program as it is run in this submission. The first one that has a build makes it for all.
    pub fn program(&self, program: &Program) -> Program {
        Program {
            folder: Some(self.folder.clone()),
            is_submission: true,
            shared_build: Some(self.built.clone()),
            ..program.clone()
        }
    }
}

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

impl Assignment {
    /// An assignment that is built as the program says.
    pub fn new(program: Program, options: Options) -> Assignment {
        Assignment {
            build: program.build.clone(),
            build_timeout: program.build_timeout,
            program,
            options,
        }
    }

    /// Runs [`verify`] in copies of a folder. The folder is left as it was.
    pub fn verify(
        &self,
        solver: &Solver,
        folder: &Path,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Report, VerifyError> {
        let mut program = Submission::new(folder).program(&self.program);
        program.build = self.build.clone();
        program.build_timeout = self.build_timeout;
        let options = Options { is_graded: true, ..self.options.clone() };
        verify(solver, &program, &options, progress)
    }
}
