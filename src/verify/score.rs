//! A run's score, in named parts. A pass rate would give 95% to a solver that crashes on every
//! unsolvable board.

use std::str::FromStr;

use super::error::VerifyError;
use super::judge::{Judgement, Verdict};
use super::plan::Plan;
use super::session::Report;
use crate::Solver;

/// One thing that a solver is scored on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    /// Its paths reach the goal.
    ReachesGoal,
    /// They are shortest.
    Shortest,
    /// It tells unsolvable boards from the others.
    Unsolvable,
    /// It makes no move on the solved board.
    Solved,
}

impl Skill {
    /// In the order of a gradebook's columns.
    pub const ALL: [Skill; 4] =
        [Skill::ReachesGoal, Skill::Shortest, Skill::Unsolvable, Skill::Solved];

    /// The name of its column.
    pub fn name(self) -> &'static str {
        ["reaches_goal", "shortest", "unsolvable", "solved"][self as usize]
    }

    /// Its name for people.
    pub fn title(self) -> &'static str {
        ["Paths reach the goal", "Paths are shortest", "Unsolvable boards", "The solved board"]
            [self as usize]
    }

    /// Whether a board is of the kind that it is scored on.
    pub fn is_tested_by(self, judgement: &Judgement) -> bool {
        let is_solved = judgement.optimal_length == Some(0);
        match self {
            Skill::ReachesGoal | Skill::Shortest => judgement.solvable && !is_solved,
            Skill::Unsolvable => !judgement.solvable,
            Skill::Solved => is_solved,
        }
    }

    /// Whether an answer on such a board earns its share; `None` if that is in doubt.
    pub fn is_shown_by(self, judgement: &Judgement) -> Option<bool> {
        match (self, judgement.verdict) {
            (_, Verdict::Unreadable | Verdict::Unknown) | (Skill::Shortest, Verdict::Valid) => None,
            (
                Skill::ReachesGoal,
                Verdict::Suboptimal | Verdict::Valid | Verdict::LengthMismatch,
            ) => Some(judgement.has_path),
            _ => Some(judgement.passed),
        }
    }
}

/// The points for each [`Skill`], parsed from `reaches_goal=40,shortest=35`. Those not named keep
/// their defaults: 40, 35, 15 and 10.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights([f64; 4]);

/// Text that is no [`Weights`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a part and its points; write, for instance, reaches_goal=40,shortest=35,unsolvable=15,solved=10"
)]
pub struct WeightsError(String);

impl Default for Weights {
    fn default() -> Weights {
        Weights([40.0, 35.0, 15.0, 10.0])
    }
}

impl FromStr for Weights {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Weights, WeightsError> {
        let entry = |entry: &str| {
            let (name, points) = entry.split_once('=')?;
            let skill = Skill::ALL
                .into_iter()
                .find(|skill| skill.name() == name.trim().replace('-', "_"))?;
            Some((skill, points.trim().parse().ok().filter(|points| (0.0..=1e6).contains(points))?))
        };
        text.split(',').try_fold(Weights::default(), |mut weights, text| {
            let (skill, points) = entry(text).ok_or_else(|| WeightsError(text.into()))?;
            weights.0[skill as usize] = points;
            Ok(weights)
        })
    }
}

impl Weights {
    /// The points for one skill.
    pub fn of(self, skill: Skill) -> f64 {
        self.0[skill as usize]
    }
}

/// How a solver did at one skill.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Showing {
    /// The skill.
    pub skill: Skill,
    /// The boards that count.
    pub boards: usize,
    /// Those that it got right.
    pub right: usize,
    /// The boards left out, because the answer could not be read or confirmed.
    pub in_doubt: usize,
    /// The share of the points that it has earned; `None` if no board counts.
    pub share: Option<f64>,
}

impl Plan {
    /// The skills that its boards test.
    pub fn skills(&self, solver: &Solver) -> Result<Vec<Skill>, VerifyError> {
        let cases = self.cases(solver)?;
        let is_tested = |skill: &Skill| {
            cases.iter().any(|case| skill.is_tested_by(&case.truth.with(Verdict::Unknown)))
        };
        Ok(Skill::ALL.into_iter().filter(is_tested).collect())
    }
}

impl Report {
    /// Each skill that the run had boards for. Boards that were not run count as wrong, unless that
    /// was because the output was not understood; of the unsolvable ones, those that were run speak for all.
    pub fn showings(&self) -> Vec<Showing> {
        let judgements = || self.outcomes.iter().map(|outcome| &outcome.judgement);
        let given = |verdict| self.totals.verdicts.get(&verdict).copied().unwrap_or(0);
        let was_not_understood = given(Verdict::Unreadable) > 0
            && (!self.tried.is_empty() || given(Verdict::Timeout) + given(Verdict::Crash) == 0);
        let showing = |(skill, planned): (Skill, usize)| {
            let marks = || {
                judgements()
                    .filter(|judgement| skill.is_tested_by(judgement))
                    .map(|judgement| skill.is_shown_by(judgement))
            };
            let (run, right) =
                (marks().count(), marks().filter(|&mark| mark == Some(true)).count());
            let not_run =
                if skill == Skill::Unsolvable && run > 0 { 0 } else { planned.saturating_sub(run) };
            let in_doubt = marks().filter(Option::is_none).count()
                + if was_not_understood { not_run } else { 0 };
            let boards = run + not_run - in_doubt;
            // Calling every board unsolvable earns nothing.
            let solvable = judgements().filter(|judgement| judgement.solvable).count();
            let false_alarms = if skill == Skill::Unsolvable {
                given(Verdict::FalseUnsolvable) as f64 / solvable.max(1) as f64
            } else {
                0.0
            };
            let share = (boards > 0).then(|| right as f64 / boards as f64 * (1.0 - false_alarms));
            Showing { skill, boards, right, in_doubt, share }
        };
        let [solved, solvable, unsolvable] = self.planned;
        Skill::ALL
            .into_iter()
            .zip([solvable, solvable, unsolvable, solved])
            .filter(|&(_, planned)| planned > 0)
            .map(showing)
            .collect()
    }
}
