//! Finding how a heuristic wants its board.
//!
//! No value is the right one, and a heuristic that is given its board in the wrong way often still
//! returns a number. So the ways are ranked by how much their values look like estimates.

use super::error::VerifyError;
use super::estimate::{is_too_high, value_in};
use super::judge::Truth;
use super::plan::{Case, Plan};
use super::probes::MOST_TIMEOUTS;
use super::subject::{Asking, Ending, Subject};
use crate::Solver;

const PROBES: usize = 12;

/// The marks of a way that fits, the weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    varies: bool,
    /// The probes before the first that got no value.
    answered: usize,
    is_zero_at_goal: bool,
    is_never_too_high: bool,
}

impl Fit {
    /// Each value is beside its board's distance.
    fn of(values: &[(f64, u32)]) -> Fit {
        Fit {
            varies: values.windows(2).any(|pair| pair[0].0 != pair[1].0),
            answered: values.len(),
            is_zero_at_goal: values.contains(&(0.0, 0)),
            is_never_too_high: values
                .iter()
                .all(|&(value, distance)| !is_too_high(value, distance)),
        }
    }
}

/// The first of the ways that fit best; `None` if that is the given one.
pub(super) fn best_way<S: Subject>(
    solver: &Solver,
    given: &S,
    asking: &Asking<'_>,
) -> Result<Option<S>, VerifyError> {
    let others = given.other_ways(asking.goal);
    if others.is_empty() {
        return Ok(None);
    }
    let plan = Plan::Sample { count: PROBES, depths: None, unsolvable: false, seed: 0 };
    let mut probes = plan.cases(solver)?;
    probes.insert(0, Case { board: asking.goal.clone(), truth: Truth::Distance(0) });
    let perfect = Fit {
        varies: true,
        answered: probes.len(),
        is_zero_at_goal: true,
        is_never_too_high: true,
    };
    let (mut best, mut best_fit, mut timeouts) = (None, None, 0);
    for other in std::iter::once(None).chain(others.into_iter().map(Some)) {
        let way = other.as_ref().unwrap_or(given);
        let (dialect, mut values) = (way.dialect()?, Vec::new());
        for case in &probes {
            let reply = way.probe(&case.board, asking)?;
            timeouts += usize::from(reply.ending == Ending::TimedOut);
            match (value_in(&reply.output, &dialect), case.truth) {
                (Some(value), Truth::Distance(distance)) => values.push((value, distance)),
                _ => break,
            }
        }
        let fit = Some(Fit::of(&values));
        if fit > best_fit {
            (best, best_fit) = (other, fit);
        }
        if best_fit == Some(perfect) || timeouts == MOST_TIMEOUTS {
            break;
        }
    }
    Ok(best)
}
