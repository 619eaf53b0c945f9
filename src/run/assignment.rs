//! Verifying a folder of somebody's work, in a copy of it.

use std::path::Path;
use std::time::Duration;

use super::settings::Program;
use crate::Solver;
use crate::verify::{Options, Report, VerifyError, verify};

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
        let (build, build_timeout) = (self.build.clone(), self.build_timeout);
        folder
            .read_dir()
            .map_err(|error| VerifyError::Copy { folder: folder.display().to_string(), error })?;
        let program = Program {
            folder: Some(folder.into()),
            is_always_copied: true,
            build,
            build_timeout,
            ..self.program.clone()
        };
        verify(solver, &program, &self.options, progress)
    }
}
