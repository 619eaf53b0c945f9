use super::Move;

/// What counts as one move.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    serde::Serialize,
    strum::Display,
    strum::EnumString,
)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Metric {
    /// Each tile that slides is a move
    #[default]
    Single,
    /// Any number of tiles that slide together in one line are a move
    Multi,
}

impl Metric {
    /// Cuts the steps of the blank into moves.
    pub fn moves(self, steps: &[Move]) -> impl Iterator<Item = &[Move]> {
        steps.chunk_by(move |a, b| self == Metric::Multi && a == b)
    }

    /// The number of moves that some steps of the blank make.
    #[inline]
    pub fn length(self, steps: &[Move]) -> usize {
        if self.is_single() { steps.len() } else { self.moves(steps).count() }
    }

    /// The most steps in one move.
    pub(crate) fn most_steps(self) -> usize {
        if self.is_single() { 1 } else { usize::MAX }
    }

    /// Whether it is the usual metric.
    #[inline]
    pub fn is_single(&self) -> bool {
        *self == Metric::Single
    }
}
