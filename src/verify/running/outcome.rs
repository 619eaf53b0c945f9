//! Judgements, one by one and in total.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::Board;
use crate::verify::judging::{Judgement, Standing, Verdict};

/// One board's result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The board.
    pub board: Board,
    /// The verdict on the solver's answer.
    pub judgement: Judgement,
    /// How long the solver took; in a batch, the time since its last answer.
    pub time: Duration,
    /// The start of the text that was taken as its answer.
    pub read: Excerpt,
}

/// The start of a text, kept without an allocation, since a run may have millions.
#[derive(Clone, Debug)]
pub struct Excerpt {
    bytes: [u8; Excerpt::LONGEST],
    length: u8,
}

impl Excerpt {
    /// Room for any optimal 3x3 path in letters.
    const LONGEST: usize = 47;

    #[inline]
    pub(in crate::verify) fn new(text: &str) -> Excerpt {
        let mut kept = text;
        let mut end = "";
        if text.len() > Excerpt::LONGEST {
            end = "...";
            kept = &text[..text.floor_char_boundary(Excerpt::LONGEST - end.len())];
        }
        let length = kept.len() + end.len();
        let mut bytes = [0; Excerpt::LONGEST];
        bytes[..kept.len()].copy_from_slice(kept.as_bytes());
        bytes[kept.len()..length].copy_from_slice(end.as_bytes());
        Excerpt { bytes, length: length as u8 }
    }

    /// The text, which ends with `...` if there was more.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
    }
}

/// Judgements, counted by verdict and by depth.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Totals {
    /// All of them.
    pub boards: usize,
    /// Those that passed.
    pub passed: usize,
    /// Those known to be wrong.
    pub failed: usize,
    /// Those that had a path to replay.
    pub paths: usize,
    /// Those that had a length and no path.
    pub lengths_only: usize,
    /// The count for each verdict that was given.
    pub verdicts: BTreeMap<Verdict, usize>,
    /// The count for each [`Standing`].
    standings: [usize; Standing::Right as usize + 1],
    /// The boards of known distance, indexed by it.
    pub depths: Vec<DepthTotals>,
    /// The solvable boards whose distance is out of reach.
    pub beyond_reach: DepthTotals,
    /// The unsolvable boards.
    pub unsolvable: DepthTotals,
}

/// The judgements at one depth.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct DepthTotals {
    /// All of them.
    pub boards: usize,
    /// Those that passed.
    pub passed: usize,
    /// The solver's time for all of them.
    pub time: Duration,
    /// Its longest time for one.
    pub slowest: Duration,
}

impl Totals {
    /// The judgements with one standing.
    pub fn with_standing(&self, standing: Standing) -> usize {
        self.standings[standing as usize]
    }

    /// Counts one more judgement.
    pub fn add(&mut self, judgement: &Judgement, time: Duration) {
        self.boards += 1;
        self.passed += usize::from(judgement.passed);
        self.failed += usize::from(judgement.failed());
        self.paths += usize::from(judgement.has_path);
        self.lengths_only += usize::from(!judgement.has_path && judgement.length.is_some());
        self.standings[judgement.standing() as usize] += 1;
        *self.verdicts.entry(judgement.verdict).or_default() += 1;
        let row = match judgement.optimal_length.map(|depth| depth as usize) {
            Some(depth) => {
                self.depths.resize(self.depths.len().max(depth + 1), DepthTotals::default());
                &mut self.depths[depth]
            }
            None if judgement.solvable => &mut self.beyond_reach,
            None => &mut self.unsolvable,
        };
        row.boards += 1;
        row.passed += usize::from(judgement.passed);
        row.time += time;
        row.slowest = row.slowest.max(time);
    }
}
