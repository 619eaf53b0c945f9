//! The formats of `verify` and `grade`, and writing one grade for an autograder.

use std::time::Duration;

use anyhow::Result;

use super::output::{Format, Page};
use super::status::Status;
use crate::report::Grade;
use crate::verify::{Skill, Weights};

/// Gradescope ends a run after 10 minutes, and then gives 0 and no report.
const GRADESCOPE_TIMEOUT: Duration = Duration::from_secs(480);

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum ReportFormat {
    /// For people
    #[default]
    Text,
    /// One object a line
    Json,
    /// A header, then rows
    Csv,
    /// Gradescope's results.json, with the score of one submission
    Gradescope,
    /// JUnit XML, with a test for each part of that score
    Junit,
}

impl ReportFormat {
    pub(super) fn is_for_autograder(self) -> bool {
        matches!(self, ReportFormat::Gradescope | ReportFormat::Junit)
    }

    pub(super) fn plain(self) -> Format {
        match self {
            ReportFormat::Json => Format::Json,
            ReportFormat::Csv => Format::Csv,
            _ => Format::Text,
        }
    }

    pub(super) fn usual_total_timeout(self) -> Option<Duration> {
        (self == ReportFormat::Gradescope).then_some(GRADESCOPE_TIMEOUT)
    }
}

pub(super) fn write(format: ReportFormat, grade: &Grade, status: Status) -> Result<Status> {
    let mut page = Page::new(Format::Text, true);
    if format == ReportFormat::Junit {
        page.line(grade.junit().trim_end());
    } else {
        page.object(&grade.gradescope());
    }
    page.finish(status)
}

/// Passes on a fault in the grader's own options. An autograder first gets a report that asks for review.
pub(super) fn report_error<T>(
    format: ReportFormat,
    error: anyhow::Error,
    weights: Weights,
) -> Result<T> {
    if format.is_for_autograder() {
        let problem = "the tests could not be set up; please tell the course staff";
        let mut grade = Grade::failed("", problem, "", true, &Skill::USUAL, weights);
        grade.review = format!("{error:#}");
        write(format, &grade, Status::Trouble)?;
    }
    Err(error)
}
