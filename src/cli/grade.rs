//! `tilebase grade`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::autograder::{self, ReportFormat};
use super::face::Explained;
use super::options::{ANSWER_COLUMNS, hide};
use super::output::{self, Format, Page};
use super::rubric::Rubric;
use super::running::Context;
use super::status::Status;
use super::verify::{RunArgs, VerifyJob};
use super::{console, typed};
use crate::advice::{ErrorKind, Explain};
use crate::internal::Gradebook;
use crate::report::Grade;
use crate::run::Assignment;

#[derive(clap::Args)]
#[command(mut_args(hide(ANSWER_COLUMNS)), mut_args(leave_to_rubric))]
pub(super) struct Args {
    /// The submissions. Each is copied, and the commands are run in the copy
    #[arg(value_name = "FOLDER", required = true)]
    folders: Vec<PathBuf>,
    /// A file of several verify and audit tests, in place of a command
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// The form of the gradebook
    #[arg(long, short, value_enum, default_value_t)]
    format: ReportFormat,
    #[command(flatten)]
    run: RunArgs,
    /// The solver and its arguments, as for verify
    #[arg(last = true, value_name = "COMMAND", required_unless_present_any = ["function", "source", "rubric"])]
    command: Vec<OsString>,
}

/// With a rubric, each test has its own options, so those of a single run are refused.
fn leave_to_rubric(option: clap::Arg) -> clap::Arg {
    let shared = ["folders", "rubric", "format", "total_timeout", "build_timeout"];
    if shared.contains(&option.get_id().as_str()) {
        option
    } else {
        option.conflicts_with("rubric")
    }
}

/// What is done with each submission.
enum Tests {
    One(Box<VerifyJob>),
    Rubric { rubric: Rubric, total_timeout: Option<Duration> },
}

impl Args {
    pub(super) fn run(mut self, context: &Context<'_>) -> Result<Status> {
        let format = self.format;
        let weights = self.run.weights;
        let folders = std::mem::take(&mut self.folders);
        let tests = self
            .tests(&folders, context)
            .or_else(|error| autograder::report_error(format, error, weights))?;

        output::status_if_closed(Status::Trouble);
        let mut page = Page::new(format.plain(), true);
        let grades = context.supervisor.supervise(|| tests.grade_all(&folders, &mut page))?;
        let grades = grades.or_else(|error| autograder::report_error(format, error, weights))?;
        let status = if grades.iter().all(|grade| grade.passed) { Status::Yes } else { Status::No };
        if format.is_for_autograder() {
            return autograder::write(format, &grades[0], status);
        }
        if format == ReportFormat::Text {
            page.line(Gradebook(&grades).text());
        }
        page.finish(status)
    }

    fn tests(mut self, folders: &[PathBuf], context: &Context<'_>) -> Result<Tests> {
        ensure!(
            folders.len() == 1 || !self.format.is_for_autograder(),
            "an autograder's report is about one submission; name one folder, or use --format csv"
        );
        ensure!(
            folders.iter().any(|folder| folder.is_dir()),
            "{} is not a folder; name the submissions' folders before --",
            folders[0].display()
        );
        self.run.total_timeout = self.run.total_timeout.or(self.format.usual_total_timeout());
        if let Some(file) = &self.rubric {
            let rubric = Rubric::read(file, self.run.program.build_timeout, context)?;
            return Ok(Tests::Rubric { rubric, total_timeout: self.run.total_timeout });
        }
        let takes_typed_file = self.run.takes_typed_file();
        let mut job = self.run.job(self.command, context)?;
        job.options.skills(&job.solver).explained()?;
        if takes_typed_file {
            typed::take_from_stdin(&mut job.program)?;
        }
        Ok(Tests::One(Box::new(job)))
    }
}

impl Tests {
    fn grade_all(&self, folders: &[PathBuf], page: &mut Page) -> Result<Vec<Grade>> {
        let mut grades = Vec::new();
        for folder in folders {
            console::bar("grading", grades.len() as u64, folders.len() as u64);
            let grade = self.grade(folder)?;
            // A class takes long, so each row goes out at once.
            match page.format {
                Format::Json => page.object(&grade),
                Format::Csv => page.cells(grade.csv_cells()),
                Format::Text => {}
            }
            page.flush()?;
            grades.push(grade);
        }
        Ok(grades)
    }

    fn grade(&self, folder: &Path) -> Result<Grade> {
        let name = folder.components().as_path().to_string_lossy();
        let job = match self {
            Tests::Rubric { rubric, total_timeout } => {
                return rubric.grade(&name, folder, *total_timeout).explained();
            }
            Tests::One(job) => job,
        };
        let assignment = Assignment::new(job.program.clone(), job.options.clone());
        match assignment.verify(&job.solver, folder, &|_, _| ()) {
            Ok(report) => Ok(job.grade(&name, &report)),
            Err(error) if matches!(error.kind(), ErrorKind::Options | ErrorKind::Stopped) => {
                Err(error).explained()
            }
            Err(error) => Ok(job.grade_for_error(&name, &error)),
        }
    }
}
