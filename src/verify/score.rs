//! A run's score, in named parts. A pass rate would give 95% to a solver that crashes on every
//! unsolvable board.

use std::str::FromStr;

use super::error::VerifyError;
use super::judge::{Judgement, Verdict};
use super::options::Options;
use super::report::{EndedBy, Report};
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
    /// It is the search that was asked for.
    Search,
}

impl Skill {
    /// In the order of a gradebook's columns.
    pub const ALL: [Skill; 5] =
        [Skill::ReachesGoal, Skill::Shortest, Skill::Unsolvable, Skill::Solved, Skill::Search];
    /// Those of a run with no search to match.
    pub const USUAL: [Skill; 4] =
        [Skill::ReachesGoal, Skill::Shortest, Skill::Unsolvable, Skill::Solved];

    /// The name of its column.
    pub fn name(self) -> &'static str {
        ["reaches_goal", "shortest", "unsolvable", "solved", "search"][self as usize]
    }

    /// Its name for people.
    pub fn title(self) -> &'static str {
        [
            "Paths reach the goal",
            "Paths are shortest",
            "Unsolvable boards",
            "The solved board",
            "The search is the one asked for",
        ][self as usize]
    }

    /// Whether a board is of the kind that it is scored on.
    pub fn is_tested_by(self, judgement: &Judgement) -> bool {
        let is_solved = judgement.optimal_length == Some(0);
        match self {
            Skill::ReachesGoal | Skill::Shortest | Skill::Search => {
                judgement.solvable && !is_solved
            }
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
            (_, Verdict::DifferentSearch) => Some(self != Skill::Search),
            _ => Some(judgement.passed),
        }
    }
}

/// The points for each [`Skill`], parsed from `reaches_goal=40,shortest=35`. Those not named keep
/// their defaults: 40, 35, 15, 10 and 25.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights([f64; 5]);

/// Text that is no [`Weights`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a part and its points; write, for instance, reaches_goal=40,shortest=35,unsolvable=15,solved=10"
)]
pub struct WeightsError(String);

impl Default for Weights {
    fn default() -> Weights {
        Weights([40.0, 35.0, 15.0, 10.0, 25.0])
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
pub struct Part {
    /// The skill.
    pub skill: Skill,
    /// The boards that test it, run or not.
    pub boards: usize,
    /// Those that it got right.
    pub right: usize,
    /// Those whose answer could not be read or confirmed, or for which there was no time.
    pub in_doubt: usize,
    /// The share of the points that it has earned.
    pub share: f64,
    /// Its share if all that is in doubt were right.
    pub possible_share: f64,
}

impl Options {
    /// The skills that its boards test.
    pub fn skills(&self, solver: &Solver) -> Result<Vec<Skill>, VerifyError> {
        let cases = self.plan.cases(solver)?;
        let is_tested = |skill: &Skill| {
            cases.iter().any(|case| skill.is_tested_by(&case.truth.with(Verdict::Unknown)))
        };
        let is_asked = |&skill: &Skill| skill != Skill::Search || self.reading.search.is_some();
        Ok(Skill::ALL.into_iter().filter(is_asked).filter(is_tested).collect())
    }
}

impl Report {
    /// Each skill that the run had boards for. Only answers that were read and are right earn points.
    pub fn parts(&self) -> Vec<Part> {
        let judgements: Vec<Judgement> =
            self.outcomes.iter().map(|outcome| outcome.judgement).collect();
        let is_rest_in_doubt = match self.ended_by {
            EndedBy::TotalTimeout => true,
            EndedBy::NoFormat => self.totals.verdicts.contains_key(&Verdict::Unreadable),
            _ => false,
        };
        let mut parts = parts(&judgements, self.planned, is_rest_in_doubt);
        parts.retain(|part| part.skill != Skill::Search || self.search.is_some());
        parts
    }
}

/// `planned` counts the solved, the other solvable and the unsolvable boards, run or not.
///
/// Three rules keep a guess from earning points. A length that is too short, as an estimate is, takes
/// away a right length. Calling a solvable board unsolvable takes away as much as a right "unsolvable"
/// earns, and so does a solvable board that was not run. The solved board counts only if another
/// board is right too.
fn parts(judgements: &[Judgement], planned: [usize; 3], is_rest_in_doubt: bool) -> Vec<Part> {
    let count = |test: &dyn Fn(&Judgement) -> bool| {
        judgements.iter().filter(|judgement| test(judgement)).count()
    };
    // The boards, and those that were not run, that are right and that are in doubt.
    let tally = |skill: Skill, planned: usize| {
        let shown = |mark| {
            count(&|judgement| {
                skill.is_tested_by(judgement) && skill.is_shown_by(judgement) == mark
            })
        };
        let not_run = planned.saturating_sub(count(&|judgement| skill.is_tested_by(judgement)));
        let boards = not_run + count(&|judgement| skill.is_tested_by(judgement));
        (
            boards,
            not_run,
            shown(Some(true)),
            shown(None) + if is_rest_in_doubt { not_run } else { 0 },
        )
    };
    let [solved, solvable, unsolvable] = planned;
    let (solvable, solvable_not_run, reached, maybe_reached) = tally(Skill::ReachesGoal, solvable);
    let is_length =
        |judgement: &Judgement| !judgement.has_path && Skill::Shortest.is_tested_by(judgement);
    let too_short =
        count(&|judgement| is_length(judgement) && judgement.verdict == Verdict::TooShort);
    let guessed = too_short.min(count(&|judgement| is_length(judgement) && judgement.passed));
    let false_alarms = count(&|judgement| judgement.verdict == Verdict::FalseUnsolvable);
    let part = |(skill, planned): (Skill, usize)| {
        let (boards, _, right, in_doubt) = tally(skill, planned);
        let share = |right: usize, reached: usize, not_run: usize| match skill {
            Skill::ReachesGoal | Skill::Shortest => (right - guessed) as f64 / boards as f64,
            Skill::Unsolvable => (right as f64 / boards as f64
                - (false_alarms + not_run) as f64 / solvable.max(1) as f64)
                .max(0.0),
            Skill::Solved if solvable > 0 && reached == guessed => 0.0,
            Skill::Solved | Skill::Search => right as f64 / boards as f64,
        };
        let possible_share = share(
            right + in_doubt,
            reached + maybe_reached,
            if is_rest_in_doubt { 0 } else { solvable_not_run },
        );
        Part {
            skill,
            boards,
            right,
            in_doubt,
            share: share(right, reached, solvable_not_run),
            possible_share,
        }
    };
    Skill::ALL
        .into_iter()
        .zip([solvable, solvable, unsolvable, solved, solvable])
        .filter(|&(_, planned)| planned > 0)
        .map(part)
        .collect()
}
