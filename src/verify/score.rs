//! A run's score, in named parts. A pass rate would give 95% to a solver that crashes on every
//! unsolvable board.
//!
//! A [`Tally`] counts the answers, and each rule of `docs/grade.md` is one function of it.

use std::str::FromStr;

use super::error::VerifyError;
use super::judging::{Judgement, Verdict};
use super::options::Options;
use super::report::{BoardCounts, Report};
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
        match self {
            Skill::ReachesGoal | Skill::Shortest | Skill::Search => judgement.needs_search(),
            Skill::Unsolvable => !judgement.solvable,
            Skill::Solved => judgement.is_on_solved_board(),
        }
    }

    /// How many of some boards are of that kind.
    fn boards_among(self, counts: BoardCounts) -> usize {
        match self {
            Skill::ReachesGoal | Skill::Shortest | Skill::Search => counts.solvable,
            Skill::Unsolvable => counts.unsolvable,
            Skill::Solved => counts.solved,
        }
    }

    /// What an answer on such a board earns.
    pub fn credit_for(self, judgement: &Judgement) -> Credit {
        let is_earned = match (self, judgement.verdict) {
            (_, Verdict::Unreadable | Verdict::Unknown) => return Credit::InDoubt,
            (Skill::Search, Verdict::Uncounted) => return Credit::InDoubt,
            (Skill::Shortest, Verdict::Valid) if !judgement.passed => return Credit::InDoubt,
            (
                Skill::ReachesGoal,
                Verdict::Suboptimal | Verdict::Valid | Verdict::LengthMismatch,
            ) => judgement.has_path,
            // The path is right, whichever search has found it.
            (_, Verdict::DifferentSearch | Verdict::Uncounted) => self != Skill::Search,
            _ => judgement.passed,
        };
        if is_earned { Credit::Earned } else { Credit::Lost }
    }
}

/// What one answer earns for one skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Credit {
    /// Its share of the points.
    Earned,
    /// Nothing.
    Lost,
    /// Nothing, but a person might find it right.
    InDoubt,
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
        let mut weights = Weights::default();
        for entry in text.split(',') {
            let (skill, points) =
                skill_and_points(entry).ok_or_else(|| WeightsError(entry.into()))?;
            weights.0[skill as usize] = points;
        }
        Ok(weights)
    }
}

fn skill_and_points(entry: &str) -> Option<(Skill, f64)> {
    let (name, points) = entry.split_once('=')?;
    let name = name.trim().replace('-', "_");
    let skill = Skill::ALL.into_iter().find(|skill| skill.name() == name)?;
    let points: f64 = points.trim().parse().ok()?;
    (0.0..=1e6).contains(&points).then_some((skill, points))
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
        let tally = Tally::of(self);
        let mut best_cases = vec![tally.with_doubts_right()];
        best_cases.extend(
            self.under_own_conventions.iter().map(|own| Tally::of(own).with_doubts_right()),
        );

        let mut parts = Vec::new();
        for skill in Skill::ALL {
            if skill.boards_among(self.planned) == 0
                || (skill == Skill::Search && self.search.is_none())
            {
                continue;
            }
            let Count { boards, right, in_doubt } = tally.count(skill);
            let possible_share =
                best_cases.iter().map(|best| best.share(skill)).fold(0.0, f64::max);
            parts.push(Part {
                skill,
                boards,
                right,
                in_doubt,
                share: tally.share(skill),
                possible_share,
            });
        }
        parts
    }
}

/// The boards that test one skill.
#[derive(Clone, Copy, Default)]
struct Count {
    boards: usize,
    right: usize,
    in_doubt: usize,
}

/// All that a score depends on.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// By skill.
    counts: [Count; Skill::ALL.len()],
    /// The answers that give only a length, and the right one.
    right_lengths: usize,
    /// Those that give only a length, and too low a one.
    short_lengths: usize,
    /// The solvable boards that were called unsolvable.
    false_unsolvable: usize,
    /// The solvable boards that were left for another reason than the solver's timeouts.
    solvable_not_run: usize,
}

impl Tally {
    fn of(report: &Report) -> Tally {
        let mut tally = Tally::default();
        for outcome in &report.outcomes {
            // Other cells may fail only because its source gives the blank's position in a way of its own.
            let is_other_cell =
                report.detected.fixed_blank.is_some_and(|cell| cell != outcome.board.blank());
            tally.add(&outcome.judgement, is_other_cell);
        }
        for skill in Skill::ALL {
            let count = &mut tally.counts[skill as usize];
            // A board that was left after timeouts costs what a timeout does. Any other might have been right.
            count.boards += skill.boards_among(report.too_slow);
            let not_run = skill.boards_among(report.planned).saturating_sub(count.boards);
            count.boards += not_run;
            count.in_doubt += not_run;
            if skill == Skill::ReachesGoal {
                tally.solvable_not_run = not_run;
            }
        }
        // One answer for every board is right on some of them, but only by chance.
        if report.detected.ignores_input {
            tally.right_lengths = 0;
            for count in &mut tally.counts {
                count.in_doubt += std::mem::take(&mut count.right);
            }
        }
        tally
    }

    fn add(&mut self, judgement: &Judgement, is_failure_in_doubt: bool) {
        for skill in Skill::ALL.into_iter().filter(|skill| skill.is_tested_by(judgement)) {
            let count = &mut self.counts[skill as usize];
            count.boards += 1;
            match skill.credit_for(judgement) {
                Credit::Earned => count.right += 1,
                Credit::InDoubt => count.in_doubt += 1,
                Credit::Lost => count.in_doubt += usize::from(is_failure_in_doubt),
            }
        }
        if judgement.needs_search() && !judgement.has_path {
            self.right_lengths += usize::from(judgement.passed);
            self.short_lengths += usize::from(judgement.verdict == Verdict::TooShort);
        }
        self.false_unsolvable += usize::from(judgement.verdict == Verdict::FalseUnsolvable);
    }

    /// The tally if all that is in doubt were right.
    fn with_doubts_right(mut self) -> Tally {
        for count in &mut self.counts {
            count.right += count.in_doubt;
        }
        self.solvable_not_run = 0;
        self
    }

    fn count(&self, skill: Skill) -> Count {
        self.counts[skill as usize]
    }

    /// The share of a skill's points that is earned.
    fn share(&self, skill: Skill) -> f64 {
        match skill {
            Skill::ReachesGoal | Skill::Shortest => self.share_without_estimates(skill),
            Skill::Unsolvable => self.share_without_false_alarms(),
            Skill::Solved if !self.has_solved_a_board() => 0.0,
            Skill::Solved | Skill::Search => {
                fraction(self.count(skill).right, self.count(skill).boards)
            }
        }
    }

    /// Against printing Manhattan distance as the length: each length that is too short takes away a
    /// right length.
    fn lengths_taken_away(&self) -> usize {
        self.short_lengths.min(self.right_lengths)
    }

    fn share_without_estimates(&self, skill: Skill) -> f64 {
        let count = self.count(skill);
        fraction(count.right - self.lengths_taken_away(), count.boards)
    }

    /// Against always saying "unsolvable": the share of solvable boards that are called so is taken off.
    fn share_without_false_alarms(&self) -> f64 {
        let count = self.count(Skill::Unsolvable);
        let solvable = self.count(Skill::ReachesGoal).boards - self.solvable_not_run;
        (fraction(count.right, count.boards) - fraction(self.false_unsolvable, solvable)).max(0.0)
    }

    /// Against always printing 0: the solved board counts only if another board is right too.
    fn has_solved_a_board(&self) -> bool {
        let count = self.count(Skill::ReachesGoal);
        count.boards == 0 || count.right > self.lengths_taken_away()
    }
}

fn fraction(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}
