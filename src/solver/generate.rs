//! Drawing boards at random, and listing them all.

use std::collections::HashSet;
use std::ops::{ControlFlow, RangeInclusive};

use indexmap::IndexSet;
use rand::RngExt;
use rand::seq::{SliceRandom, index};
use rustc_hash::FxBuildHasher;

use super::ball::Ball;
use super::core::Solver;
use super::error::GenerateError;
use super::random::{Seeded, seeded};
use crate::puzzle::Board;
use crate::table::FullTable;

/// A sample is held in memory, to keep its boards distinct.
const MOST_SAMPLED_CELLS: usize = 160_000_000;

/// The boards to choose from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pool {
    /// Every board that can reach the goal.
    Solvable,
    /// Every board that cannot.
    Unsolvable,
    /// The boards whose distance lies in a range. Without a full table, the draw is not uniform.
    Depths(RangeInclusive<u32>),
}

/// A uniform draw from the boards that can reach `goal`.
fn random_solvable(goal: &Board, random: &mut Seeded) -> Board {
    let mut tiles = smallvec::SmallVec::<[u8; Board::INLINE]>::from_slice(goal.tiles());
    tiles.shuffle(random);
    let board = Board::from_fn(goal.size(), |cell| tiles[cell]);
    if board.can_reach(goal) { board } else { board.twin() }
}

fn first_except(mut boards: Vec<Board>, count: usize, excluded: &HashSet<Board>) -> Vec<Board> {
    boards.retain(|board| !excluded.contains(board));
    boards.truncate(count);
    boards
}

impl Solver {
    /// Draws `count` distinct boards, uniformly. A seed gives the same boards on every machine.
    pub fn sample(
        &self,
        pool: &Pool,
        count: usize,
        seed: u64,
    ) -> Result<Vec<Board>, GenerateError> {
        self.sample_except(pool, count, seed, &HashSet::new())
    }

    /// As [`Solver::sample`], but none of the boards is one of `excluded`.
    pub fn sample_except(
        &self,
        pool: &Pool,
        count: usize,
        seed: u64,
        excluded: &HashSet<Board>,
    ) -> Result<Vec<Board>, GenerateError> {
        let size = self.goal.size();
        let random = &mut seeded(seed);
        let enough = |available: u64| match MOST_SAMPLED_CELLS / size.cells().max(Board::INLINE) {
            _ if count as u64 > available => {
                Err(GenerateError::TooFew { wanted: count, available })
            }
            limit if count > limit => Err(GenerateError::TooMany { limit }),
            _ => Ok(()),
        };
        if let (Pool::Depths(range), false) = (pool, self.has_full_table()) {
            let range = self.possible_depths(range)?;
            let ball = Ball::around(&self.goal);
            let known: Vec<_> =
                (0..=ball.radius()).map(|depth| ball.except(depth, excluded).len()).collect();
            let room = |depth| known.get(depth as usize).copied().unwrap_or(count);
            enough(range.clone().map(|depth| room(depth) as u64).sum())?;
            let mut quotas: Vec<_> = range.map(|depth| (depth, 0)).collect();
            let mut open: Vec<_> = (0..quotas.len()).collect();
            for _ in 0..count {
                open.retain(|&index| quotas[index].1 < room(quotas[index].0));
                quotas[open[random.random_range(0..open.len() as u32) as usize]].1 += 1;
            }
            let drawn = quotas
                .into_iter()
                .map(|(depth, quota)| self.draw_at(&ball, depth, quota, excluded, random));
            let mut boards = drawn.collect::<Result<Vec<_>, _>>()?.concat();
            boards.shuffle(random);
            return Ok(boards);
        }
        if let Pool::Depths(range) = pool {
            let counts = self.counts_within(range)?;
            let gone = self.count_by_depth(excluded, &counts)?.into_iter().sum::<usize>();
            let all: u64 = counts.iter().sum();
            enough(all - gone as u64)?;
            let locate = |mut ordinal: u64| {
                let mut depth = 0;
                while ordinal >= counts[depth] {
                    ordinal -= counts[depth];
                    depth += 1;
                }
                (depth as u32, ordinal)
            };
            // Enough more are drawn to make up for every excluded one.
            let ordinals = index::sample(random, all as usize, count + gone);
            let places: Vec<_> = ordinals.iter().map(|ordinal| locate(ordinal as u64)).collect();
            return Ok(first_except(self.pick(&places)?, count, excluded));
        }
        let is_in_pool = |board: &&Board| {
            board.size() == size && board.can_reach(&self.goal) == (*pool == Pool::Solvable)
        };
        let gone = excluded.iter().filter(is_in_pool).count() as u64;
        enough(size.solvable_boards().unwrap_or(u64::MAX) - gone)?;
        let mut boards = IndexSet::with_capacity_and_hasher(count, FxBuildHasher);
        while boards.len() < count {
            let board = random_solvable(&self.goal, random);
            let board = if *pool == Pool::Solvable { board } else { board.twin() };
            if !excluded.contains(&board) {
                boards.insert(board);
            }
        }
        Ok(boards.into_iter().collect())
    }

    /// For each depth of a range, from the lowest, `count` distinct boards or all where there are fewer.
    pub fn sample_each_depth(
        &self,
        range: &RangeInclusive<u32>,
        count: usize,
        seed: u64,
    ) -> Result<Vec<(u32, Vec<Board>)>, GenerateError> {
        self.sample_each_depth_except(range, count, seed, &HashSet::new())
    }

    /// As [`Solver::sample_each_depth`], but none of the boards is one of `excluded`.
    pub fn sample_each_depth_except(
        &self,
        range: &RangeInclusive<u32>,
        count: usize,
        seed: u64,
        excluded: &HashSet<Board>,
    ) -> Result<Vec<(u32, Vec<Board>)>, GenerateError> {
        let random = &mut seeded(seed);
        let limit = MOST_SAMPLED_CELLS / self.goal.size().cells().max(Board::INLINE);
        let enough_room = |boards: usize| {
            if boards > limit { Err(GenerateError::TooMany { limit }) } else { Ok(()) }
        };
        if !self.has_full_table() {
            let range = self.possible_depths(range)?;
            let ball = Ball::around(&self.goal);
            enough_room(
                count.saturating_mul(range.clone().filter(|&depth| depth > ball.radius()).count()),
            )?;
            return range
                .map(|depth| Ok((depth, self.draw_at(&ball, depth, count, excluded, random)?)))
                .collect();
        }
        let counts = self.counts_within(range)?;
        let gone = self.count_by_depth(excluded, &counts)?;
        let levels = (0..).zip(counts).zip(gone).filter(|((_, all), _)| *all > 0);
        let levels: Vec<_> = levels
            .map(|((depth, all), gone)| {
                (depth, all as usize, count.saturating_add(gone).min(all as usize))
            })
            .collect();
        enough_room(levels.iter().map(|level| level.2).sum())?;
        let draw = |&(depth, all, taken): &(u32, usize, usize)| {
            index::sample(random, all, taken).into_iter().map(move |place| (depth, place as u64))
        };
        let mut boards = self.pick(&levels.iter().flat_map(draw).collect::<Vec<_>>())?.into_iter();
        Ok(levels
            .iter()
            .map(|&(depth, _, taken)| {
                (depth, first_except(boards.by_ref().take(taken).collect(), count, excluded))
            })
            .collect())
    }

    /// How many of some boards are at each depth for which `counts` is not 0.
    fn count_by_depth(
        &self,
        boards: &HashSet<Board>,
        counts: &[u64],
    ) -> Result<Vec<usize>, GenerateError> {
        let table = self.listed()?;
        let mut found = vec![0; counts.len()];
        for board in boards.iter().filter(|board| board.size() == self.goal.size()) {
            if let Some(depth) = table.distance(board)? {
                found[depth as usize] += usize::from(counts[depth as usize] > 0);
            }
        }
        Ok(found)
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

    /// For each `(depth, n)`, the table's `n`th board at that depth.
    pub(crate) fn pick(&self, wanted: &[(u32, u64)]) -> Result<Vec<Board>, GenerateError> {
        Ok(self.listed()?.pick(wanted)?)
    }
}
