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

/// The depth of a board and its place there, from its place among all the boards that are counted.
fn locate(counts: &[u64], mut ordinal: u64) -> (u32, u64) {
    let mut depth = 0;
    while ordinal >= counts[depth] {
        ordinal -= counts[depth];
        depth += 1;
    }
    (depth as u32, ordinal)
}

/// What a sample must be.
#[derive(Clone, Copy)]
struct Draw<'a> {
    count: usize,
    excluded: &'a HashSet<Board>,
    /// The most boards that there is memory for.
    most: usize,
}

impl Draw<'_> {
    fn require(self, available: u64) -> Result<(), GenerateError> {
        if self.count as u64 > available {
            return Err(GenerateError::TooFew { wanted: self.count, available });
        }
        if self.count > self.most {
            return Err(GenerateError::TooMany { limit: self.most });
        }
        Ok(())
    }
}

/// The boards at one depth: how many there are, and how many of them are drawn.
struct Quota {
    depth: u32,
    room: usize,
    taken: usize,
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
        let draw = Draw { count, excluded, most: self.most_sampled() };
        let random = &mut seeded(seed);
        match pool {
            Pool::Depths(range) if self.has_full_table() => {
                self.sample_from_table(range, draw, random)
            }
            Pool::Depths(range) => self.sample_by_search(range, draw, random),
            Pool::Solvable | Pool::Unsolvable => self.sample_by_shuffling(pool, draw, random),
        }
    }

    fn most_sampled(&self) -> usize {
        MOST_SAMPLED_CELLS / self.goal.size().cells().max(Board::INLINE)
    }

    fn sample_from_table(
        &self,
        range: &RangeInclusive<u32>,
        draw: Draw<'_>,
        random: &mut Seeded,
    ) -> Result<Vec<Board>, GenerateError> {
        let counts = self.counts_within(range)?;
        let gone: usize = self.count_by_depth(draw.excluded, &counts)?.into_iter().sum();
        let all: u64 = counts.iter().sum();
        draw.require(all - gone as u64)?;
        // Enough more are drawn to make up for every excluded one.
        let ordinals = index::sample(random, all as usize, draw.count + gone);
        let places: Vec<_> =
            ordinals.iter().map(|ordinal| locate(&counts, ordinal as u64)).collect();
        Ok(first_except(self.pick(&places)?, draw.count, draw.excluded))
    }

    fn sample_by_search(
        &self,
        range: &RangeInclusive<u32>,
        draw: Draw<'_>,
        random: &mut Seeded,
    ) -> Result<Vec<Board>, GenerateError> {
        let ball = Ball::around(&self.goal);
        let mut quotas = Vec::new();
        for depth in self.possible_depths(range)? {
            // Beyond the ball, a depth is taken to have enough boards.
            let room = if depth <= ball.radius() {
                ball.except(depth, draw.excluded).len()
            } else {
                draw.count
            };
            quotas.push(Quota { depth, room, taken: 0 });
        }
        draw.require(quotas.iter().map(|quota| quota.room as u64).sum())?;

        let mut open: Vec<&mut Quota> = quotas.iter_mut().collect();
        for _ in 0..draw.count {
            open.retain(|quota| quota.taken < quota.room);
            let chosen = random.random_range(0..open.len() as u32);
            open[chosen as usize].taken += 1;
        }
        let mut boards = Vec::new();
        for quota in quotas {
            boards.extend(self.draw_at(&ball, quota.depth, quota.taken, draw.excluded, random)?);
        }
        boards.shuffle(random);
        Ok(boards)
    }

    fn sample_by_shuffling(
        &self,
        pool: &Pool,
        draw: Draw<'_>,
        random: &mut Seeded,
    ) -> Result<Vec<Board>, GenerateError> {
        let size = self.goal.size();
        let wants_solvable = *pool == Pool::Solvable;
        let is_in_pool =
            |board: &&Board| board.size() == size && board.can_reach(&self.goal) == wants_solvable;
        let gone = draw.excluded.iter().filter(is_in_pool).count() as u64;
        draw.require(size.solvable_boards().unwrap_or(u64::MAX) - gone)?;
        let mut boards = IndexSet::with_capacity_and_hasher(draw.count, FxBuildHasher);
        while boards.len() < draw.count {
            let board = random_solvable(&self.goal, random);
            let board = if wants_solvable { board } else { board.twin() };
            if !draw.excluded.contains(&board) {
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
        let limit = self.most_sampled();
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
        let mut quotas = Vec::new();
        for (depth, &all) in counts.iter().enumerate().filter(|&(_, &all)| all > 0) {
            let room = all as usize;
            // Enough more are drawn to make up for every excluded one.
            let taken = count.saturating_add(gone[depth]).min(room);
            quotas.push(Quota { depth: depth as u32, room, taken });
        }
        enough_room(quotas.iter().map(|quota| quota.taken).sum())?;

        let mut places = Vec::new();
        for quota in &quotas {
            let drawn = index::sample(random, quota.room, quota.taken);
            places.extend(drawn.iter().map(|place| (quota.depth, place as u64)));
        }
        let mut boards = self.pick(&places)?.into_iter();
        let mut levels = Vec::new();
        for quota in quotas {
            let drawn = boards.by_ref().take(quota.taken).collect();
            levels.push((quota.depth, first_except(drawn, count, excluded)));
        }
        Ok(levels)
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
