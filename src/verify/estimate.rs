//! One value of a heuristic: reading it, and holding it against a distance.

use crate::text::Dialect;

/// Rounding in a fractional heuristic is not a fault.
pub(super) const TOLERANCE: f64 = 1e-9;

pub(super) fn is_too_high(value: f64, distance: u32) -> bool {
    value > f64::from(distance) + TOLERANCE
}

/// A number alone on its line, or at its end after `:` or `=`.
pub(super) fn value_in(line: &str, dialect: &Dialect) -> Option<f64> {
    let number = |text: &str| {
        text.rsplit([':', '=']).next()?.trim().parse().ok().filter(|value: &f64| !value.is_nan())
    };
    dialect.pattern.as_ref().map_or_else(|| number(line), |pattern| number(&pattern.pick(line)?))
}
