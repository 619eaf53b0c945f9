//! The values of a heuristic: reading one, and finding the form in which a function wants its board.

use super::error::VerifyError;
use super::judge::Truth;
use super::plan::{Case, Plan};
use super::subject::{Ending, Request, Subject};
use crate::Solver;
use crate::text::Dialect;

/// Rounding in a fractional heuristic is not a fault.
pub(super) const TOLERANCE: f64 = 1e-9;
const PROBES: usize = 12;
const MOST_TIMEOUTS: usize = 3;

pub(super) fn is_too_high(value: f64, distance: u32) -> bool {
    value > f64::from(distance) + TOLERANCE
}

/// A number alone on its line, or at its end after `:` or `=`.
pub(super) fn value_in(line: &str, dialect: &Dialect) -> Option<f64> {
    let number = |text: &str| {
        text.rsplit([':', '=']).next()?.trim().parse().ok().filter(|value: &f64| !value.is_nan())
    };
    dialect
        .pattern
        .as_ref()
        .map_or_else(|| number(line), |pattern| number(&pattern.pick(line.trim_end())?))
}

/// The first of the forms that fit best. No value is the right one, and a function that gets its board
/// in the wrong form often still returns a number. So forms are ranked by how much their values look
/// like estimates.
pub(super) fn best_form<'s, S: Subject>(
    solver: &Solver,
    forms: &'s [S],
    request: &Request<'_>,
) -> Result<&'s S, VerifyError> {
    let mut probes =
        Plan::Sample { count: PROBES, depths: None, unsolvable: false, seed: 0 }.cases(solver)?;
    probes.insert(0, Case { board: request.goal.clone(), truth: Truth::Distance(0) });
    let (mut best, mut timeouts) = (None, 0);
    for form in forms {
        let (dialect, mut values) = (form.dialect()?, Vec::new());
        for case in &probes {
            let reply = form.ask(&case.board, request)?;
            timeouts += usize::from(reply.ending == Ending::TimedOut);
            match (value_in(&reply.output, &dialect), case.truth) {
                (Some(value), Truth::Distance(distance)) => values.push((value, distance)),
                _ => break,
            }
        }
        let varies = values.windows(2).any(|pair| pair[0].0 != pair[1].0);
        let is_never_too_high =
            values.iter().all(|&(value, distance)| !is_too_high(value, distance));
        let fit = (varies, values.len(), values.contains(&(0.0, 0)), is_never_too_high);
        best = best.filter(|&(best, _)| best >= fit).or(Some((fit, form)));
        if fit == (true, probes.len(), true, true) || timeouts == MOST_TIMEOUTS {
            break;
        }
    }
    Ok(best.map_or(&forms[0], |best| best.1))
}
