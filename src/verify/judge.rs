//! The verdict on one answer, by replaying it.

use super::matching::Match;
use crate::text::{Answer, Notation};
use crate::{Board, Metric, ShortPath, SolveError, Solver};

/// What an answer turned out to be.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// A shortest path, or its length.
    Optimal,
    /// Rightly said to be unsolvable.
    Unsolvable,
    /// The path reaches the goal, but the optimum is out of reach.
    Valid,
    /// Longer than it need be.
    Suboptimal,
    /// Right, but not the path or the counters of the search that was asked for.
    DifferentSearch,
    /// A claimed length below the optimum.
    TooShort,
    /// The claimed length is not the path's.
    LengthMismatch,
    /// A move that cannot be made.
    IllegalMove,
    /// The path does not end at the goal.
    WrongEnd,
    /// A solvable board was said to be unsolvable.
    FalseUnsolvable,
    /// An unsolvable board was given a solution.
    FalseSolution,
    /// The solver took too long.
    Timeout,
    /// The solver failed or was killed.
    Crash,
    /// No answer could be found in the text, or it is in doubt.
    Unreadable,
    /// Only a length was given, and the optimum is out of reach.
    Unknown,
}

/// The conventions by which answers are read, and what is asked of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// What letters and numbers mean.
    pub notation: Notation,
    /// Paths are listed from the last move to the first.
    pub reversed: bool,
    /// What the solver adds to each length that it states: 1 if it counts boards, not moves.
    pub length_offset: i8,
    /// A path that reaches the goal need not be a shortest one.
    pub any_length: bool,
    /// A length alone does not pass.
    pub require_path: bool,
    /// The search that the solver must be; see [`Reading::with_match`].
    pub search: Option<Match>,
    /// It comes from the solver.
    pub(super) metric: Metric,
}

impl Reading {
    /// The same reading with another notation.
    #[must_use]
    pub fn with_notation(self, notation: Notation) -> Reading {
        Reading { notation, ..self }
    }

    /// The same reading, with or without the demand for a shortest path.
    #[must_use]
    pub fn with_any_length(self, any_length: bool) -> Reading {
        Reading { any_length, ..self }
    }

    /// This reading, then each with the usual mix-ups: the other mover, the reverse order, and lengths
    /// that are off by one.
    pub(super) fn variations(self) -> impl Iterator<Item = Reading> {
        let other = if self.notation == Notation::Tile { Notation::Blank } else { Notation::Tile };
        let orders = [self.notation, other]
            .into_iter()
            .flat_map(|notation| [(notation, false), (notation, true)]);
        orders.flat_map(move |(notation, is_turned)| {
            [0, 1, -1].map(|error| Reading {
                notation,
                reversed: self.reversed != is_turned,
                length_offset: self.length_offset.saturating_add(error),
                ..self
            })
        })
    }
}

/// A verdict, and the numbers behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// What the answer is.
    pub verdict: Verdict,
    /// Whether that is good enough for the [`Reading`].
    pub passed: bool,
    /// The moves in the path or, without one, the claimed length.
    pub length: Option<u32>,
    /// The board's distance, unless it is unsolvable or out of reach.
    pub optimal_length: Option<u32>,
    /// Where that is out of reach, the length of a path that is known.
    pub best_length: Option<u32>,
    /// Whether the board can reach the goal.
    pub solvable: bool,
    /// Whether there was a path to replay.
    pub has_path: bool,
}

impl Judgement {
    /// Whether the answer is known to be wrong. One that neither passes nor fails is undecided.
    pub fn failed(&self) -> bool {
        !self.passed && !matches!(self.verdict, Verdict::Valid | Verdict::Unknown)
    }

    /// The moves beyond the optimum, for an answer that is right but for its length.
    pub fn excess(&self) -> Option<u32> {
        let is_solution = matches!(
            self.verdict,
            Verdict::Optimal | Verdict::Suboptimal | Verdict::DifferentSearch
        );
        self.length.filter(|_| is_solution)?.checked_sub(self.optimal_length?)
    }
}

/// What is known of a board's distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Truth {
    Distance(u32),
    /// The search gave up. `most` is the length of a path that we hold.
    Between {
        least: u32,
        most: u32,
    },
    Unsolvable,
}

impl Truth {
    #[inline]
    pub(super) fn of(solver: &Solver, board: &Board) -> Result<Truth, SolveError> {
        match solver.distance(board) {
            Ok(distance) => Ok(Truth::Distance(distance)),
            Err(SolveError::Unsolvable) => Ok(Truth::Unsolvable),
            Err(SolveError::GaveUp(gave_up)) => {
                let short = solver.short_path(board, ShortPath::USUAL_EFFORT)?;
                Ok(Truth::between(
                    gave_up.lower_bound.max(short.lower_bound),
                    short.path.len() as u32,
                ))
            }
            Err(error) => Err(error),
        }
    }

    /// What is known with no search.
    pub(super) fn at_a_glance(solver: &Solver, board: &Board) -> Result<Truth, SolveError> {
        match solver.short_path(board, 0) {
            Ok(short) => Ok(Truth::between(short.lower_bound, short.path.len() as u32)),
            Err(SolveError::Unsolvable) => Ok(Truth::Unsolvable),
            Err(error) => Err(error),
        }
    }

    fn between(least: u32, most: u32) -> Truth {
        if least == most { Truth::Distance(most) } else { Truth::Between { least, most } }
    }

    /// A judgement on an answer that has no length.
    pub(super) fn with(self, verdict: Verdict) -> Judgement {
        let optimal_length =
            if let Truth::Distance(distance) = self { Some(distance) } else { None };
        let (passed, solvable) = (verdict == Verdict::Unsolvable, self != Truth::Unsolvable);
        let best_length = if let Truth::Between { most, .. } = self { Some(most) } else { None };
        Judgement {
            verdict,
            passed,
            length: None,
            optimal_length,
            best_length,
            solvable,
            has_path: false,
        }
    }
}

pub(super) fn judge(
    board: &Board,
    goal: &Board,
    truth: Truth,
    answer: &Answer,
    reading: Reading,
) -> Judgement {
    // Solvers that miscount by one often get the solved board right, as a special case.
    let offset =
        |claim: u64| if claim == 0 && board == goal { 0 } else { i64::from(reading.length_offset) };
    let corrected =
        |claim: u64| (claim.min(u32::MAX.into()) as i64 - offset(claim)).min(u32::MAX.into());
    let (length, fault, has_path) = match answer {
        Answer::Unreadable => return truth.with(Verdict::Unreadable),
        Answer::Unsolvable if truth == Truth::Unsolvable => return truth.with(Verdict::Unsolvable),
        Answer::Unsolvable => return truth.with(Verdict::FalseUnsolvable),
        Answer::Length(claim) => (corrected(*claim), None, false),
        Answer::Path { replay, claimed } => {
            // Tiles and boards give no moves from an illegal one on.
            let unknown = replay.length.saturating_sub(replay.moves.len());
            let length = (reading.metric.length(&replay.moves) + unknown) as i64;
            let fault = match () {
                _ if replay.legal < replay.length => Some(Verdict::IllegalMove),
                _ if replay.end != *goal => Some(Verdict::WrongEnd),
                _ => claimed
                    .filter(|&claim| corrected(claim) != length)
                    .map(|_| Verdict::LengthMismatch),
            };
            (length, fault, true)
        }
    };
    let verdict = match (truth, fault) {
        (Truth::Unsolvable, _) => Verdict::FalseSolution,
        (_, Some(fault)) => fault,
        (Truth::Distance(least) | Truth::Between { least, .. }, _) if length < i64::from(least) => {
            Verdict::TooShort
        }
        (Truth::Distance(distance), _) if length == i64::from(distance) => Verdict::Optimal,
        (Truth::Distance(_), _) => Verdict::Suboptimal,
        (Truth::Between { most, .. }, _) if length > i64::from(most) => Verdict::Suboptimal,
        (Truth::Between { .. }, _) if !has_path => Verdict::Unknown,
        (Truth::Between { least, .. }, _) if length == i64::from(least) => Verdict::Optimal,
        (Truth::Between { .. }, _) => Verdict::Valid,
    };
    // A length alone, if it is not the optimum, is no evidence of any solution.
    let is_long_path = has_path && matches!(verdict, Verdict::Suboptimal | Verdict::Valid);
    let passed = verdict == Verdict::Optimal || (reading.any_length && is_long_path);
    let truth = if verdict == Verdict::Optimal { Truth::Distance(length as u32) } else { truth };
    Judgement { passed, length: Some(length.max(0) as u32), has_path, ..truth.with(verdict) }
}
