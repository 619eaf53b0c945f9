//! Drawing boards at random, and listing them all.

use std::ops::{ControlFlow, RangeInclusive};

use indexmap::IndexSet;
use rand::SeedableRng;
use rand::seq::{SliceRandom, index};
use rustc_hash::FxBuildHasher;

use super::core::Solver;
use super::error::GenerateError;
use crate::puzzle::Board;
use crate::table::FullTable;

/// A generator whose output for a seed is the same on every machine.
pub(crate) type Seeded = rand_pcg::Pcg64Mcg;

pub(crate) fn seeded(seed: u64) -> Seeded {
    Seeded::seed_from_u64(seed)
}

/// A sample is held in memory, to keep its boards distinct.
const MOST_SAMPLED_CELLS: usize = 160_000_000;

/// The boards to choose from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pool {
    /// Every board that can reach the goal.
    Solvable,
    /// Every board that cannot.
    Unsolvable,
    /// The boards whose distance lies in a range. This needs a full table.
    Depths(RangeInclusive<u32>),
}

/// A uniform draw from the boards that can reach `goal`.
fn random_solvable(goal: &Board, random: &mut Seeded) -> Board {
    let mut tiles = smallvec::SmallVec::<[u8; Board::INLINE]>::from_slice(goal.tiles());
    tiles.shuffle(random);
    let board = Board::from_fn(goal.size(), |cell| tiles[cell]);
    if board.can_reach(goal) { board } else { board.twin() }
}

impl Solver {
    /// Draws `count` distinct boards, uniformly. A seed gives the same boards on every machine.
    pub fn sample(
        &self,
        pool: &Pool,
        count: usize,
        seed: u64,
    ) -> Result<Vec<Board>, GenerateError> {
        let (size, random) = (self.goal.size(), &mut seeded(seed));
        let enough = |available: u64| match MOST_SAMPLED_CELLS / size.cells().max(Board::INLINE) {
            _ if count as u64 > available => {
                Err(GenerateError::TooFew { wanted: count, available })
            }
            limit if count > limit => Err(GenerateError::TooMany { limit }),
            _ => Ok(()),
        };
        if let Pool::Depths(range) = pool {
            let counts = self.counts_within(range)?;
            let available = counts.iter().sum();
            enough(available)?;
            let locate = |mut ordinal: u64| {
                let mut depth = 0;
                while ordinal >= counts[depth] {
                    ordinal -= counts[depth];
                    depth += 1;
                }
                (depth as u32, ordinal)
            };
            let ordinals = index::sample(random, available as usize, count);
            return self
                .pick(&ordinals.iter().map(|ordinal| locate(ordinal as u64)).collect::<Vec<_>>());
        }
        enough(size.solvable_boards().unwrap_or(u64::MAX))?;
        let mut boards = IndexSet::with_capacity_and_hasher(count, FxBuildHasher);
        while boards.len() < count {
            let board = random_solvable(&self.goal, random);
            boards.insert(if *pool == Pool::Solvable { board } else { board.twin() });
        }
        Ok(boards.into_iter().collect())
    }

    /// Gives `sink` every board of a pool, until it breaks. This needs a full table.
    pub fn for_each_board<B>(
        &self,
        pool: &Pool,
        mut sink: impl FnMut(Board) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, GenerateError> {
        let range = if let Pool::Depths(range) = pool { range.clone() } else { 0..=u32::MAX };
        self.counts_within(&range)?;
        let each =
            |board: Board, _| sink(if *pool == Pool::Unsolvable { board.twin() } else { board });
        Ok(self.listed()?.select(|depth| range.contains(&depth), each)?)
    }

    pub(crate) fn listed(&self) -> Result<&FullTable, GenerateError> {
        self.full_table().ok_or(GenerateError::NoFullTable(self.goal.size()))
    }

    /// The boards at each depth, with 0 for the depths outside `range`.
    pub(crate) fn counts_within(
        &self,
        range: &RangeInclusive<u32>,
    ) -> Result<Vec<u64>, GenerateError> {
        if range.is_empty() {
            return Err(GenerateError::EmptyRange(range.clone()));
        }
        let depths = self.listed()?.depths()?;
        if *range.start() as usize >= depths.len() {
            return Err(GenerateError::TooDeep { max_depth: depths.len() as u32 - 1 });
        }
        Ok((0..)
            .zip(depths)
            .map(|(depth, &count)| if range.contains(&depth) { count } else { 0 })
            .collect())
    }

    /// For each distinct `(depth, n)`, the table's `n`th board at that depth, in one pass.
    pub(crate) fn pick(&self, wanted: &[(u32, u64)]) -> Result<Vec<Board>, GenerateError> {
        let table = self.listed()?;
        // For each depth, the ordinals still wanted and where each goes, the next one last.
        let mut queues = vec![Vec::new(); table.depths()?.len()];
        for (position, &(depth, ordinal)) in wanted.iter().enumerate() {
            queues[depth as usize].push((ordinal, position));
        }
        queues.iter_mut().for_each(|queue| queue.sort_unstable_by(|a, b| b.cmp(a)));
        let (mut passed, position) = (vec![0; queues.len()], std::cell::Cell::new(0));
        let mut boards = vec![self.goal.clone(); wanted.len()];
        let is_next = |depth| {
            let (queue, passed) = (&mut queues[depth as usize], &mut passed[depth as usize]);
            *passed += 1;
            queue.pop_if(|next| next.0 + 1 == *passed).map(|next| position.set(next.1)).is_some()
        };
        let _: ControlFlow<()> = table.select(is_next, |board, _| {
            boards[position.get()] = board;
            ControlFlow::Continue(())
        })?;
        Ok(boards)
    }
}
