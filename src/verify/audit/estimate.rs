//! The values of a heuristic: reading one, and finding the form in which a function wants its board.

use crate::Solver;
use crate::text::Dialect;
use crate::verify::boards::Plan;
use crate::verify::error::VerifyError;
use crate::verify::judging::{Case, Truth};
use crate::verify::recipe::Recipe;
use crate::verify::subject::{Finish, Request, Subject};

/// Rounding in a fractional heuristic is not a fault.
pub(super) const TOLERANCE: f64 = 1e-9;
const PROBES: usize = 12;
const MOST_TIMEOUTS: usize = 3;

pub(super) fn is_too_high(value: f64, distance: u32) -> bool {
    value > f64::from(distance) + TOLERANCE
}

/// A number alone on its line, or at its end after `:` or `=`.
pub(super) fn value_in(line: &str, dialect: &Dialect) -> Option<f64> {
    match &dialect.pattern {
        Some(pattern) => last_number(&pattern.pick(line.trim_end())?),
        None => last_number(line),
    }
}

fn last_number(text: &str) -> Option<f64> {
    let value: f64 = text.rsplit([':', '=']).next()?.trim().parse().ok()?;
    if value.is_nan() { None } else { Some(value) }
}

/// How much some values look like estimates. The later field decides only between equals.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Plausibility {
    varies: bool,
    values: usize,
    is_zero_at_goal: bool,
    is_never_too_high: bool,
}

impl Plausibility {
    /// `values` are those for the first probes, and the first probe is the goal.
    fn of(values: &[f64], probes: &[Case]) -> Plausibility {
        let is_admissible = |(&value, case): (&f64, &Case)| {
            case.depth().is_none_or(|depth| !is_too_high(value, depth as u32))
        };
        Plausibility {
            varies: values.iter().any(|&value| value != values[0]),
            values: values.len(),
            is_zero_at_goal: values.first() == Some(&0.0),
            is_never_too_high: values.iter().zip(probes).all(is_admissible),
        }
    }
}

/// The first of the forms that fit best. No value is the right one, and a function that gets its board
/// in the wrong form often still returns a number. So forms are ranked by how much their values look
/// like estimates.
pub(super) fn best_form(
    solver: &Solver,
    subject: &impl Subject,
    forms: &[String],
    request: &Request<'_>,
) -> Result<Recipe, VerifyError> {
    let mut probes =
        Plan::Sample { count: PROBES, depths: None, unsolvable: false, seed: 0 }.cases(solver)?;
    probes.insert(0, Case { board: request.goal.clone(), truth: Truth::Distance(0) });
    let perfect = Plausibility {
        varies: true,
        values: probes.len(),
        is_zero_at_goal: true,
        is_never_too_high: true,
    };
    let dialect = subject.dialect()?;

    let mut best_recipe = Recipe::Board;
    let mut best = None;
    let mut timeouts = 0;
    for form in forms {
        let recipe = Recipe::Call(form.clone());
        let mut values = Vec::new();
        for case in &probes {
            let reply = Request { recipe: &recipe, ..*request }.ask(subject, &case.board)?;
            timeouts += usize::from(reply.finish() == Finish::TimedOut);
            let Some(value) = value_in(&reply.output, &dialect) else { break };
            values.push(value);
        }
        let plausibility = Plausibility::of(&values, &probes);
        if Some(plausibility) > best {
            best = Some(plausibility);
            best_recipe = recipe;
        }
        if plausibility == perfect || timeouts == MOST_TIMEOUTS {
            break;
        }
    }
    Ok(best_recipe)
}
