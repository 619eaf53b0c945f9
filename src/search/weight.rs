//! How much an estimate counts beside the depth.

use std::fmt;
use std::str::FromStr;

use super::heuristic::{Estimate, MOVE};

/// The factor on the estimate in weighted A* and IDA*, to three decimals. A path is at most that
/// many times as long as a shortest one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight(u32);

/// A number that is no [`Weight`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a weight is a number from 0 to 1000, such as 1.5")]
#[non_exhaustive]
pub struct WeightError;

impl Weight {
    /// The weight of plain A*.
    pub const ONE: Weight = Weight(Weight::UNIT as u32);
    const UNIT: u64 = 1000;
    /// What one move counts in a [`Weight::total`].
    pub(super) const STEP: u64 = Weight::UNIT * MOVE;

    /// Checks a factor.
    pub fn new(factor: f64) -> Result<Weight, WeightError> {
        let units = (factor * Weight::UNIT as f64).round() as u32;
        (0.0..=1000.0).contains(&factor).then_some(Weight(units)).ok_or(WeightError)
    }

    /// The factor.
    pub fn get(self) -> f64 {
        f64::from(self.0) / Weight::UNIT as f64
    }

    #[inline]
    pub(super) fn total(self, depth: u32, estimate: Estimate) -> u64 {
        u64::from(depth) * Weight::STEP + estimate * u64::from(self.0)
    }

    /// What is proved of the distance once every board with a lower total has been expanded.
    pub(super) fn lower_bound(self, total: u64) -> u32 {
        total.div_ceil(MOVE * Weight::UNIT.max(self.0.into())) as u32
    }
}

impl FromStr for Weight {
    type Err = WeightError;

    fn from_str(text: &str) -> Result<Weight, WeightError> {
        Weight::new(text.trim().parse().map_err(|_| WeightError)?)
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}
