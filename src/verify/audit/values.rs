//! A heuristic's values against the true distances.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::estimate::{TOLERANCE, is_too_high};
use crate::search::Heuristic;
use crate::verify::choice::Choice;
use crate::verify::error::VerifyError;
use crate::{Board, Move, Solver};

/// A board on which a heuristic is not admissible.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overestimate {
    /// The board.
    pub board: Board,
    /// The heuristic's value.
    pub value: f64,
    /// The true distance.
    pub distance: u32,
}

/// A move over which a heuristic falls by more than 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inconsistency {
    /// The board before the move.
    pub board: Board,
    /// The heuristic's value there.
    pub value: f64,
    /// The blank's move.
    pub step: Move,
    /// The board after it.
    pub next: Board,
    /// The heuristic's value there.
    pub next_value: f64,
}

/// How a heuristic's values compare with one of ours.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Likeness {
    /// Ours.
    pub heuristic: Heuristic,
    /// The boards on which they differ.
    pub differences: u64,
    /// The shallowest of them, with its value and ours.
    pub first_difference: Option<(Board, f64, f64)>,
}

impl Likeness {
    /// A program may print a fraction with only four decimals.
    const TOLERANCE: f64 = 1e-4;

    fn new<'a>(
        heuristic: Heuristic,
        goal: &Board,
        values: impl Iterator<Item = (&'a Board, f64)>,
    ) -> Likeness {
        let ours = heuristic.towards(goal);
        let mut differing =
            values.filter(|&(board, value)| (value - ours(board)).abs() > Likeness::TOLERANCE);
        let first_difference =
            differing.next().map(|(board, value)| (board.clone(), value, ours(board)));
        Likeness {
            heuristic,
            differences: u64::from(first_difference.is_some()) + differing.count() as u64,
            first_difference,
        }
    }
}

/// The values at one true distance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AuditDepth {
    /// The true distance.
    pub depth: u32,
    /// The boards.
    pub boards: u64,
    /// The lowest value.
    pub min: f64,
    /// The mean value.
    pub mean: f64,
    /// The highest value.
    pub max: f64,
    /// The boards whose value is above the distance.
    pub overestimates: u64,
}

/// What an audit found. Only an exhaustive one can prove that there is no fault.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Audit {
    /// The solvable boards that had a value.
    pub boards: u64,
    /// Whether those were all the solvable boards.
    pub exhaustive: bool,
    /// The boards whose value is above their distance.
    pub overestimates: u64,
    /// The shallowest of them.
    pub first_overestimate: Option<Overestimate>,
    /// The moves that had a value at both ends, in each direction.
    pub moves: u64,
    /// The moves over which the value falls by more than 1.
    pub inconsistent_moves: u64,
    /// The one from the shallowest board.
    pub first_inconsistency: Option<Inconsistency>,
    /// Each depth that had a board.
    pub depths: Vec<AuditDepth>,
    /// A comparison with each of our heuristics.
    pub likenesses: Vec<Likeness>,
    /// How the heuristic was given a board, if that was found by probing.
    pub options: Vec<Choice>,
}

/// Audits values that are already known. Unsolvable boards are passed over.
///
/// ```
/// use tilebase::search::Heuristic;
/// use tilebase::{Pool, Solver};
///
/// let solver = Solver::in_memory(&"123456780".parse()?);
/// let doubled = solver.sample(&Pool::Solvable, 1000, 1)?.into_iter().map(|board| {
///     let value = 2 * Heuristic::Manhattan.estimate(&board, solver.goal()).unwrap();
///     (board, f64::from(value))
/// });
/// assert!(tilebase::verify::audit_values(&solver, doubled)?.overestimates > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn audit_values(
    solver: &Solver,
    values: impl IntoIterator<Item = (Board, f64)>,
) -> Result<Audit, VerifyError> {
    solver.require_single_metric()?;
    let mut known = IndexMap::<Board, (u32, f64), FxBuildHasher>::default();
    for (board, value) in values {
        let distance = match solver.distance(&board) {
            Err(crate::SolveError::Unsolvable) => continue,
            _ if value.is_nan() => {
                return Err(VerifyError::NoValue {
                    board,
                    reason: "it is not a number".into(),
                    is_timeout: false,
                });
            }
            distance => distance?,
        };
        if let Some((_, first)) = known.insert(board.clone(), (distance, value))
            && first != value
        {
            return Err(VerifyError::TwoValues { board, first, second: value });
        }
    }
    if known.is_empty() {
        return Err(VerifyError::NoBoards);
    }
    known.sort_by(|a, (a_depth, _), b, (b_depth, _)| (a_depth, a).cmp(&(b_depth, b)));

    let boards = known.len() as u64;
    let mut audit = Audit {
        boards,
        exhaustive: solver.goal().size().solvable_boards() == Some(boards),
        ..Audit::default()
    };
    for (board, &(distance, value)) in &known {
        let is_over = is_too_high(value, distance);
        audit.count(distance, value, is_over);
        if is_over {
            audit.first_overestimate.get_or_insert_with(|| Overestimate {
                board: board.clone(),
                value,
                distance,
            });
        }
        for step in Move::ALL {
            let Some((next, &(_, next_value))) =
                board.after(step).and_then(|next| known.get_key_value(&next))
            else {
                continue;
            };
            audit.moves += 1;
            if value > next_value + 1.0 + TOLERANCE {
                audit.inconsistent_moves += 1;
                audit.first_inconsistency.get_or_insert_with(|| Inconsistency {
                    board: board.clone(),
                    value,
                    step,
                    next: next.clone(),
                    next_value,
                });
            }
        }
    }
    let values = || known.iter().map(|(board, &(_, value))| (board, value));
    audit.likenesses =
        Heuristic::ALL.map(|ours| Likeness::new(ours, solver.goal(), values())).into();
    for row in audit.depths.iter_mut() {
        row.mean /= row.boards as f64;
    }
    Ok(audit)
}

impl Audit {
    /// Boards come in order of depth. `mean` holds a sum until the end.
    fn count(&mut self, depth: u32, value: f64, is_over: bool) {
        let empty =
            AuditDepth { depth, boards: 0, min: value, mean: 0.0, max: value, overestimates: 0 };
        let row = self.depths.pop_if(|row| row.depth == depth).unwrap_or(empty);
        self.overestimates += u64::from(is_over);
        self.depths.push(AuditDepth {
            depth,
            boards: row.boards + 1,
            min: row.min.min(value),
            mean: row.mean + value,
            max: row.max.max(value),
            overestimates: row.overestimates + u64::from(is_over),
        });
    }
}
