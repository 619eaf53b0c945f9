//! What `stats` says of a table.

use serde::Serialize;

use super::rows::{Real, Tabular};
use super::words::{bar, counted, grouped, table};
use crate::{Board, Size, Stats};

const HARDEST_SHOWN: usize = 10;
const BAR_WIDTH: usize = 50;

/// How far the solvable boards lie from a goal.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each field is as in `Stats`")]
pub struct StatsSummary {
    pub size: Size,
    pub goal: Board,
    pub boards: u64,
    pub max_depth: u32,
    pub mean_depth: Real,
    pub depths: Vec<u64>,
    pub hardest: Vec<Board>,
}

/// The boards at one depth.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the type describes its fields")]
pub struct DepthRow {
    pub depth: usize,
    pub boards: u64,
}

impl Tabular for DepthRow {}

impl StatsSummary {
    /// The summary of one goal's statistics.
    pub fn new(
        Stats { boards, depths, max_depth, mean_depth, hardest }: Stats,
        goal: &Board,
    ) -> StatsSummary {
        StatsSummary {
            size: goal.size(),
            goal: goal.clone(),
            boards,
            max_depth,
            mean_depth: Real(mean_depth),
            depths,
            hardest,
        }
    }

    /// A row for each depth.
    pub fn rows(&self) -> impl Iterator<Item = DepthRow> {
        self.depths.iter().enumerate().map(|(depth, &boards)| DepthRow { depth, boards })
    }

    /// A chart, the mean, and the hardest boards.
    pub fn text(&self) -> String {
        let most = self.depths.iter().copied().max().unwrap_or(1) as f64;
        let row = |DepthRow { depth, boards }| {
            vec![depth.to_string(), grouped(boards), bar(boards as f64 / most, BAR_WIDTH)]
        };
        let mut lines = vec![
            format!("{} can reach {}\n", counted(self.boards, "board"), self.goal),
            table("rrl", &["depth", "boards", ""], self.rows().map(row)),
            format!("\nMean depth: {:.4}", self.mean_depth),
            format!(
                "Hardest: {} at {}",
                counted(self.hardest.len(), "board"),
                counted(self.max_depth, "move")
            ),
        ];
        lines.extend(self.hardest.iter().take(HARDEST_SHOWN).map(|board| format!("  {board}")));
        lines.extend((self.hardest.len() > HARDEST_SHOWN).then(|| {
            format!("  and {} more, which the JSON lists", self.hardest.len() - HARDEST_SHOWN)
        }));
        lines.join("\n")
    }
}
