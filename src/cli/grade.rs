//! `tilebase grade`

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::console;
use super::face::{Explained, Flags};
use super::function::Launcher;
use super::options::TableArgs;
use super::output::{self, Format, Page};
use super::signals::Supervisor;
use super::status::Status;
use super::verify::RunArgs;
use crate::advice::{ErrorKind, Explain};
use crate::report::{Grade, Gradebook};
use crate::run::Assignment;
use crate::verify::VerifyError;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The submissions. Each is copied, and the commands are run in the copy
    #[arg(value_name = "FOLDER", required = true)]
    folders: Vec<PathBuf>,
    /// The form of the gradebook
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    run: RunArgs,
    /// The solver and its arguments, as for verify
    #[arg(last = true, value_name = "COMMAND", required_unless_present = "function")]
    command: Vec<OsString>,
}

impl Args {
    pub(super) fn run(self, tables: &TableArgs, launcher: Option<&Launcher>) -> Result<Status> {
        let (supervisor, weights) = (Supervisor::default(), self.run.weights);
        let (solver, program, options) =
            self.run.resolve(self.command, tables, &supervisor, launcher)?;
        let (skills, notation) = (options.skills(&solver).explained()?, options.reading.notation);
        let assignment = Assignment::new(program, options);
        ensure!(
            self.folders.iter().any(|folder| folder.is_dir()),
            "{} is not a folder; name the submissions' folders before --",
            self.folders[0].display()
        );

        output::status_if_closed(Status::Trouble);
        let mut page = Page::new(self.format, true);
        let mut grade_one = |(done, folder): (usize, &PathBuf)| -> Result<Grade> {
            console::bar("grading", done as u64, self.folders.len() as u64);
            let name = folder.components().as_path().to_string_lossy();
            let grade = match assignment.verify(&solver, folder, &|_, _| ()) {
                Ok(report) => Grade::new(&name, &report, weights, notation, &Flags),
                Err(error) if is_about_every_submission(&error) => return Err(error).explained(),
                Err(error) => Grade::not_run(&name, &error, &skills, weights, &Flags),
            };
            // A class takes long, so each row goes out at once.
            if self.format != Format::Text {
                page.row(&grade);
                page.flush()?;
            }
            Ok(grade)
        };
        let grades = supervisor.supervise(|| {
            self.folders.iter().enumerate().map(&mut grade_one).collect::<Result<Vec<_>>>()
        })??;
        if self.format == Format::Text {
            page.line(Gradebook(&grades).text());
        }
        page.finish(if grades.iter().all(|grade| grade.passed) { Status::Yes } else { Status::No })
    }
}

fn is_about_every_submission(error: &VerifyError) -> bool {
    let is_own = matches!(error, VerifyError::Start { .. } | VerifyError::NoBoards);
    !is_own && matches!(error.kind(), ErrorKind::Options | ErrorKind::Stopped)
}
