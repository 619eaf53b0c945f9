//! The likeliest cause of a run's failures. It says only what is true of the boards that it names.

use super::cause::{Cause, Coverage, Symptom};
use super::conventions::{other_convention, other_search};
use super::counterexample::Counterexample;
use super::symptoms::symptom;
use crate::verify::boards::{Attempted, Mistake, likely_mistake};
use crate::verify::judging::{Grader, Reading, Remedy, Standing, Verdict};
use crate::verify::running::{Outcome, Results};
use crate::{Board, Goal, Solver};

/// Why a solver fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The cause.
    pub cause: Cause,
    /// The solver's goal, if it is not ours.
    pub goal: Option<Goal>,
    /// The reading that fits.
    pub reading: Reading,
    /// Whether only a few boards were tried under that goal or search.
    pub is_from_probes: bool,
    /// For paths that are too long, the textbook mistake that fails on the same boards.
    pub mistake: Option<Mistake>,
}

impl Diagnosis {
    /// Whether it still holds for the shallower failures that were found after the run.
    pub(in crate::verify) fn fits(&self, counterexamples: &[Counterexample]) -> bool {
        let Cause::Symptom(Symptom::StopsAtDepth { depth, .. }) = self.cause else { return true };
        counterexamples.iter().all(|example| {
            let judgement = example.checked.judgement;
            judgement.verdict != Verdict::FalseUnsolvable || judgement.optimal_length >= Some(depth)
        })
    }

    fn new(cause: Cause, asked: Reading) -> Diagnosis {
        let mut diagnosis =
            Diagnosis { cause, goal: None, reading: asked, is_from_probes: false, mistake: None };
        match &diagnosis.cause {
            Cause::Convention { remedy, coverage } => {
                diagnosis.goal = remedy.goal.clone();
                diagnosis.reading = remedy.reading_for(asked);
                diagnosis.is_from_probes = *coverage == Coverage::Probes;
            }
            Cause::OtherSearch { found, .. } => {
                diagnosis.reading = asked.with_match(*found);
                diagnosis.is_from_probes = true;
            }
            Cause::Mistake(mistake) => diagnosis.mistake = Some(*mistake),
            Cause::Symptom(Symptom::TooLong { .. }) => {
                diagnosis.reading = asked.with_any_length(true)
            }
            Cause::Symptom(_) => {}
        }
        diagnosis
    }

    /// For a solver whose probes were right under another goal, and perhaps another reading.
    pub(in crate::verify) fn of_probes(
        goal: &Board,
        fitting: Reading,
        asked: Reading,
    ) -> Diagnosis {
        let remedy = Remedy { goal: Some(Goal::of(goal)), ..Remedy::between(asked, fitting) };
        Diagnosis::new(Cause::Convention { remedy, coverage: Coverage::Probes }, asked)
    }
}

pub(in crate::verify) fn diagnose(
    solver: &Solver,
    grader: &Grader<'_>,
    results: &Results,
) -> Option<Diagnosis> {
    if results.failures.is_empty() {
        return None;
    }
    let answers = results.answers();
    let cause = other_search(grader, &answers)
        .or_else(|| other_convention(solver, grader, &answers, &results.outcomes))
        .or_else(|| textbook_mistake(grader.goal, &results.outcomes).map(Cause::Mistake))
        .or_else(|| symptom(grader, &answers, &results.outcomes).map(Cause::Symptom))?;
    Some(Diagnosis::new(cause, grader.reading))
}

/// The likely mistake of a solver whose paths are too long on some boards.
fn textbook_mistake(goal: &Board, outcomes: &[Outcome]) -> Option<Mistake> {
    let mut attempted = Vec::new();
    for Outcome { board, judgement, .. } in outcomes {
        let is_too_long = judgement.failed() && judgement.verdict == Verdict::Suboptimal;
        if judgement.needs_search() && (judgement.passed || is_too_long) {
            attempted.push(Attempted { board, is_too_long });
        }
    }
    // These mistakes only make paths too long.
    let is_wrong = |outcome: &&Outcome| {
        outcome.judgement.needs_search() && outcome.judgement.standing() == Standing::Wrong
    };
    let too_long = attempted.iter().filter(|one| one.is_too_long).count();
    if too_long == 0 || outcomes.iter().filter(is_wrong).count() > too_long {
        return None;
    }
    likely_mistake(goal, attempted.into_iter())
}
