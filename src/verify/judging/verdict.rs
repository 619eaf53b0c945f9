//! The verdict on one answer, by replaying it.

use super::matching::Match;
use crate::search::Heuristic;
use crate::text::{Answer, Notation, Replay};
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
    /// The path reaches the goal, but the optimum is not known.
    Valid,
    /// Longer than it need be.
    Suboptimal,
    /// Right, but not the path or the counters of the search that was asked for.
    DifferentSearch,
    /// Right, but with no count of expansions to show that it is the search that was asked for.
    Uncounted,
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

/// What a verdict says of a solver, from the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// Its answer is wrong.
    Wrong,
    /// It failed before it had answered.
    Crashed,
    /// Its answer could not be read.
    Unreadable,
    /// It had not answered in time.
    TooSlow,
    /// Its answer could not be confirmed.
    Undecided,
    /// Its answer is right.
    Right,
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
    pub(in crate::verify) metric: Metric,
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
        !self.passed
            && !matches!(self.verdict, Verdict::Valid | Verdict::Unknown | Verdict::Uncounted)
    }

    /// Whether it is right, and if not, in what way.
    pub fn standing(&self) -> Standing {
        match self.verdict {
            _ if self.passed => Standing::Right,
            _ if !self.failed() => Standing::Undecided,
            Verdict::Crash => Standing::Crashed,
            Verdict::Unreadable => Standing::Unreadable,
            Verdict::Timeout => Standing::TooSlow,
            _ => Standing::Wrong,
        }
    }

    /// Whether its board is the goal itself.
    pub(crate) fn is_on_solved_board(&self) -> bool {
        self.optimal_length == Some(0)
    }

    /// Whether its board can be solved, and is not solved already.
    pub(crate) fn needs_search(&self) -> bool {
        self.solvable && !self.is_on_solved_board()
    }

    /// The moves beyond the optimum, for an answer that is right but for its length.
    pub fn excess(&self) -> Option<u32> {
        let is_solution = matches!(
            self.verdict,
            Verdict::Optimal | Verdict::Suboptimal | Verdict::DifferentSearch | Verdict::Uncounted
        );
        if !is_solution {
            return None;
        }
        self.length?.checked_sub(self.optimal_length?)
    }
}

/// What is known of a board's distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::verify) enum Truth {
    Distance(u32),
    /// The search gave up. `most` is the length of a path that we hold.
    Between {
        least: u32,
        most: u32,
    },
    Unsolvable,
}

/// A board to try, and what is known of it.
#[derive(Clone, Debug)]
pub(in crate::verify) struct Case {
    pub(in crate::verify) board: Board,
    pub(in crate::verify) truth: Truth,
}

impl Case {
    pub(in crate::verify) fn depth(&self) -> Option<usize> {
        if let Truth::Distance(depth) = self.truth { Some(depth as usize) } else { None }
    }
}

impl Truth {
    #[inline]
    pub(in crate::verify) fn of(solver: &Solver, board: &Board) -> Result<Truth, SolveError> {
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
    pub(in crate::verify) fn at_a_glance(
        solver: &Solver,
        board: &Board,
    ) -> Result<Truth, SolveError> {
        match solver.short_path(board, 0) {
            Ok(short) => Ok(Truth::between(short.lower_bound, short.path.len() as u32)),
            Err(SolveError::Unsolvable) => Ok(Truth::Unsolvable),
            Err(error) => Err(error),
        }
    }

    /// What parity and Manhattan distance show, with no table.
    pub(in crate::verify) fn without_table(board: &Board, goal: &Board) -> Truth {
        if !board.can_reach(goal) {
            return Truth::Unsolvable;
        }
        let least = Heuristic::Manhattan.estimate(board, goal).unwrap_or(0);
        Truth::Between { least, most: u32::MAX }
    }

    fn between(least: u32, most: u32) -> Truth {
        if least == most { Truth::Distance(most) } else { Truth::Between { least, most } }
    }

    /// A judgement on an answer that has no length.
    pub(in crate::verify) fn with(self, verdict: Verdict) -> Judgement {
        let optimal_length =
            if let Truth::Distance(distance) = self { Some(distance) } else { None };
        let best_length = if let Truth::Between { most, .. } = self { Some(most) } else { None };
        Judgement {
            verdict,
            passed: verdict == Verdict::Unsolvable,
            length: None,
            optimal_length,
            best_length,
            solvable: self != Truth::Unsolvable,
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
    let (length, fault) = match answer {
        Answer::Unreadable => return truth.with(Verdict::Unreadable),
        Answer::Unsolvable if truth == Truth::Unsolvable => return truth.with(Verdict::Unsolvable),
        Answer::Unsolvable => return truth.with(Verdict::FalseUnsolvable),
        Answer::Length(claim) => (corrected(*claim, board == goal, reading), None),
        Answer::Path { replay, claimed } => {
            // Tiles and boards give no moves from an illegal one on.
            let unknown = replay.length.saturating_sub(replay.moves.len());
            let length = (reading.metric.length(&replay.moves) + unknown) as i64;
            let claimed = claimed.map(|claim| corrected(claim, board == goal, reading));
            (length, fault_in_path(replay, goal, length, claimed))
        }
    };
    let has_path = matches!(answer, Answer::Path { .. });
    let verdict = match fault {
        _ if truth == Truth::Unsolvable => Verdict::FalseSolution,
        Some(fault) => fault,
        None => verdict_on_length(truth, length, has_path),
    };
    // A length alone, if it is not the optimum, is no evidence of any solution.
    let is_long_path = has_path && matches!(verdict, Verdict::Suboptimal | Verdict::Valid);
    let passed = verdict == Verdict::Optimal || (reading.any_length && is_long_path);
    // A path as short as our lower bound has proved the distance.
    let truth = if verdict == Verdict::Optimal { Truth::Distance(length as u32) } else { truth };
    Judgement { passed, length: Some(length.max(0) as u32), has_path, ..truth.with(verdict) }
}

/// The number of moves that a stated length means.
fn corrected(claim: u64, is_solved: bool, reading: Reading) -> i64 {
    // Solvers that miscount by one often get the solved board right, as a special case.
    if claim == 0 && is_solved {
        return 0;
    }
    let claim = i64::from(u32::try_from(claim).unwrap_or(u32::MAX));
    (claim - i64::from(reading.length_offset)).min(u32::MAX.into())
}

fn fault_in_path(
    replay: &Replay,
    goal: &Board,
    length: i64,
    claimed: Option<i64>,
) -> Option<Verdict> {
    if replay.legal < replay.length {
        Some(Verdict::IllegalMove)
    } else if replay.end != *goal {
        Some(Verdict::WrongEnd)
    } else if claimed.is_some_and(|claimed| claimed != length) {
        Some(Verdict::LengthMismatch)
    } else {
        None
    }
}

fn verdict_on_length(truth: Truth, length: i64, has_path: bool) -> Verdict {
    let (least, most) = match truth {
        Truth::Unsolvable => return Verdict::FalseSolution,
        Truth::Distance(distance) => (i64::from(distance), i64::from(distance)),
        Truth::Between { least, most } => (i64::from(least), i64::from(most)),
    };
    if length < least {
        Verdict::TooShort
    } else if length > most {
        Verdict::Suboptimal
    } else if least == most || (has_path && length == least) {
        Verdict::Optimal
    } else if has_path {
        Verdict::Valid
    } else {
        Verdict::Unknown
    }
}
