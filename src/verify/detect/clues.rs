//! What may explain why a program gave no right answer to its probes.

use std::path::PathBuf;

use super::attempt::Attempt;
use super::candidates::{GoalOrigin, Lister};
use super::detector::Detector;
use super::fit::Fit;
use super::hints::{self, Hint};
use crate::verify::error::VerifyError;
use crate::verify::judging::Reading;
use crate::verify::options::Options;
use crate::verify::subject::{Finish, Interface, Request, Subject};
use crate::{Board, Goal};

/// Facts that suggest a next step. They never change a verdict.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Clues {
    /// A setting under which its unreadable answers are right.
    pub hint: Option<Hint>,
    /// Whether it crashes on the user's own example, as it does on the probes.
    pub fails_on_example: bool,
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
        let request = &detector.prober.request;
        let hint = chosen.and_then(|attempt| hint_for(attempt, options.reading));
        let mut clues = Clues { hint, ..Clues::default() };
        let Interface::Command(input) = interface else { return Ok(clues) };
        let fit = chosen.map_or(Fit::Failed, |attempt| attempt.fit);
        let goal = chosen.map_or(request.goal, |attempt| &attempt.candidate.goal);
        if !fit.is_right_somehow() {
            let lister = Lister::new(input, goal, options);
            clues.goal_in_source =
                lister.goal_in_source().filter(|&own| own != request.goal).cloned();
        }
        // This takes one more run, which would be lost on a program that never ends well.
        let mut attempts = chosen.into_iter().chain(&detector.attempts);
        if fit < Fit::Understood
            && let Some(attempt) = attempts.find(|one| one.first_reply().finish() == Finish::Normal)
        {
            clues.written_files = written_files(detector, attempt)?;
        }
        if let Some(attempt) = chosen
            && attempt.fit == Fit::Failed
            && attempt.first_reply().finish() == Finish::Failed
            && let Some(example) = attempt.candidate.recipe.example()
        {
            let goal = example.goal.as_ref().map_or(goal, |literal| &literal.board);
            let as_written = Request { goal, recipe: &attempt.candidate.recipe, ..*request };
            let reply = as_written.ask(detector.prober.subject, example.board())?;
            clues.fails_on_example = reply.finish() == Finish::Failed;
        }
        Ok(clues)
    }
}

fn hint_for(attempt: &Attempt, reading: Reading) -> Option<Hint> {
    let mut hint = hints::find(&attempt.evidence(reading), attempt.reading)?;
    if attempt.candidate.goal_origin == GoalOrigin::Program {
        hint.remedy.goal = Some(Goal::of(&attempt.candidate.goal));
    }
    Some(hint)
}

/// The files that hold a path, or else all of them.
fn written_files<S: Subject>(
    detector: &Detector<'_, S>,
    attempt: &Attempt,
) -> Result<Vec<PathBuf>, VerifyError> {
    let prober = &detector.prober;
    let request = prober.request_for(&attempt.candidate);
    let mut files = prober.subject.written_files(&attempt.probes[0].case.board, &request)?;
    let evidence = attempt.evidence(attempt.reading);
    if files.iter().any(|file| evidence.has_path(&file.text)) {
        files.retain(|file| evidence.has_path(&file.text));
    }
    Ok(files.into_iter().map(|file| file.name).collect())
}
