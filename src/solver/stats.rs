use super::core::Solver;
use super::error::GenerateError;
use crate::puzzle::Board;

/// How far the solvable boards lie from a goal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// The number of solvable boards.
    pub boards: u64,
    /// The boards at each distance, from 0 up.
    pub depths: Vec<u64>,
    /// The greatest distance.
    pub max_depth: u32,
    /// The mean distance.
    pub mean_depth: f64,
    /// Every board at the greatest distance, sorted.
    pub hardest: Vec<Board>,
}

impl Solver {
    /// Summarises the full table.
    pub fn stats(&self) -> Result<Stats, GenerateError> {
        let depths = self.listed()?.depths()?.to_vec();
        let boards = depths.iter().sum();
        let max_depth = depths.len() as u32 - 1;
        let moves: u64 = (0..).zip(&depths).map(|(depth, count)| depth * count).sum();
        let deepest: Vec<_> = (0..depths[max_depth as usize]).map(|n| (max_depth, n)).collect();
        let mut hardest = self.pick(&deepest)?;
        hardest.sort();
        Ok(Stats { boards, depths, max_depth, mean_depth: moves as f64 / boards as f64, hardest })
    }
}
