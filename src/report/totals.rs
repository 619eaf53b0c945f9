//! Judgements in total, for `check` and `verify`.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::rows::Real;
use super::words::{duration, grouped, table};
use crate::verify::{DepthTotals, Totals, Verdict};

/// The counts by verdict and by depth.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The count for each verdict that was given.
    pub verdicts: BTreeMap<Verdict, usize>,
    /// Each depth that had a board, then `unknown` and `unsolvable`.
    #[serde(serialize_with = "in_order")]
    pub depths: Vec<(String, DepthCount)>,
}

/// The judgements at one depth.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct DepthCount {
    /// All of them.
    pub boards: usize,
    /// Those that passed.
    pub passed: usize,
    /// The solver's time for all of them, if it was run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<Real>,
    #[serde(skip)]
    slowest: f64,
}

pub(super) fn in_order<S: Serializer>(
    pairs: &[(String, impl Serialize)],
    to: S,
) -> Result<S::Ok, S::Error> {
    to.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

impl Tally {
    /// `is_timed` keeps the solver's times.
    pub fn new(totals: &Totals, is_timed: bool) -> Tally {
        let count = |(name, row): (String, &DepthTotals)| {
            let seconds = is_timed.then_some(Real(row.time.as_secs_f64()));
            (
                name,
                DepthCount {
                    boards: row.boards,
                    passed: row.passed,
                    seconds,
                    slowest: row.slowest.as_secs_f64(),
                },
            )
        };
        let known = totals.depths.iter().enumerate().map(|(depth, row)| (depth.to_string(), row));
        let others =
            [("unknown".into(), &totals.beyond_reach), ("unsolvable".into(), &totals.unsolvable)];
        Tally {
            verdicts: totals.verdicts.clone(),
            depths: known.chain(others).filter(|(_, row)| row.boards > 0).map(count).collect(),
        }
    }

    /// Two aligned tables.
    pub fn text(&self) -> String {
        let verdicts = self
            .verdicts
            .iter()
            .map(|(verdict, &count)| vec![verdict.to_string(), grouped(count as u64)]);
        let row = |(name, row): &(String, DepthCount)| {
            let counts = [row.boards, row.passed, row.boards - row.passed]
                .map(|count| grouped(count as u64));
            let times =
                row.seconds.map(|all| [all.0 / row.boards as f64, row.slowest].map(duration));
            [name.clone()].into_iter().chain(counts).chain(times.into_iter().flatten()).collect()
        };
        let header = ["depth", "boards", "passed", "not passed", "mean time", "slowest"];
        let is_timed = self.depths.iter().any(|(_, row)| row.seconds.is_some());
        let depths =
            table(if is_timed { "rrrrrr" } else { "rrrr" }, &header, self.depths.iter().map(row));
        format!("{}\n\n{depths}", table("lr", &["verdict", "boards"], verdicts))
    }
}
