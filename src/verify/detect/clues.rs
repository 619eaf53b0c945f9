//! What may explain why a program gave no right answer to its probes.

use std::path::PathBuf;

use super::attempt::Attempt;
use super::candidates::Lister;
use super::detector::Detector;
use super::fit::Fit;
use crate::Board;
use crate::verify::error::VerifyError;
use crate::verify::options::Options;
use crate::verify::subject::{Finish, Interface, Subject};

/// Facts that suggest a next step. They never change a verdict.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Clues {
    /// The files that the program writes. Its answer may be in one of them.
    pub written_files: Vec<PathBuf>,
    /// The goal in its source, if that is not the goal of the run.
    pub goal_in_source: Option<Board>,
}

impl Clues {
    /// `chosen` is the attempt whose answers will be judged, if there is one.
    pub(super) fn find<S: Subject>(
        detector: &Detector<'_, S>,
        interface: &Interface,
        options: &Options,
        chosen: Option<&Attempt>,
    ) -> Result<Clues, VerifyError> {
        let mut clues = Clues::default();
        let Interface::Command(input) = interface else { return Ok(clues) };
        let request = &detector.prober.request;
        let fit = chosen.map_or(Fit::Failed, |attempt| attempt.fit);
        let goal = chosen.map_or(request.goal, |attempt| &attempt.candidate.goal);
        if !fit.is_right_somehow() {
            clues.goal_in_source = Lister::new(input, goal, options).goal_in_source().cloned();
        }
        // This takes one more run, which would be lost on a program that never ends well.
        let mut replies = detector.attempts.iter().map(Attempt::first_reply);
        if fit < Fit::Understood && replies.any(|reply| reply.finish() == Finish::Normal) {
            clues.written_files = detector.prober.subject.written_files(request)?;
        }
        Ok(clues)
    }
}
