//! Choosing the boards to try.

use std::ops::{ControlFlow, RangeInclusive};

use indexmap::IndexSet;
use rand::seq::index;

use super::error::VerifyError;
use super::judge::Truth;
use super::mistakes;
use crate::advice::Setting;
use crate::solver::{Seeded, seeded, walk};
use crate::{Board, GenerateError, Size, Solver};

/// One board of a sample in this many is unsolvable.
const UNSOLVABLE_SHARE: usize = 20;
/// One in this many is chosen to expose a textbook mistake, if the sample has room for every depth too.
const TRAP_SHARE: usize = 9;
const FEWEST_WITH_TRAPS: usize = 45;

/// Which boards to try. They are tried shallowest first, and the unsolvable ones last.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the variants describe their fields")]
pub enum Plan {
    /// `count` boards spread over every depth and blank cell, or over `depths` alone, with some
    /// that expose the textbook mistakes. Without a
    /// full table they come from random walks.
    Sample { count: usize, depths: Option<RangeInclusive<u32>>, unsolvable: bool, seed: u64 },
    /// Every board, or every board within `depths`. This needs a full table.
    All { depths: Option<RangeInclusive<u32>>, unsolvable: bool },
    /// These boards.
    Boards(Vec<Board>),
}

impl Plan {
    /// The boards in the default sample: a fault on 3 boards in 100 escapes it about once in 5,000.
    pub const DEFAULT_COUNT: usize = 300;
    /// The most boards in one run: enough for every 2x5 board, solvable or not.
    pub const MOST_BOARDS: u64 = 4_000_000;

    pub(super) fn depths(&self) -> Option<&RangeInclusive<u32>> {
        match self {
            Plan::Sample { depths, .. } | Plan::All { depths, .. } => depths.as_ref(),
            Plan::Boards(_) => None,
        }
    }
}

impl Default for Plan {
    fn default() -> Plan {
        Plan::Sample { count: Plan::DEFAULT_COUNT, depths: None, unsolvable: true, seed: 0 }
    }
}

#[derive(Clone)]
pub(super) struct Case {
    pub(super) board: Board,
    pub(super) truth: Truth,
}

impl Case {
    pub(super) fn depth(&self) -> Option<usize> {
        if let Truth::Distance(depth) = self.truth { Some(depth as usize) } else { None }
    }
}

impl Plan {
    /// Only boards whose blank is in one cell. A sample keeps its size, as far as there are such boards.
    pub(super) fn cases_with_blank(
        &self,
        solver: &Solver,
        blank: Option<usize>,
    ) -> Result<Vec<Case>, VerifyError> {
        let Some(blank) = blank else { return self.cases(solver) };
        let mut larger = self.clone();
        let wanted = match &mut larger {
            Plan::Sample { count, .. } => std::mem::replace(
                count,
                (*count * 2 * solver.goal().size().cells()).min(Plan::MOST_BOARDS as usize),
            ),
            _ => usize::MAX,
        };
        let mut cases = larger.cases(solver)?;
        cases.retain(|case| case.board.blank() == blank);
        let count = wanted.min(cases.len());
        let spread =
            (0..count).map(|index| cases[index * (cases.len() - 1) / (count - 1).max(1)].clone());
        Some(spread.collect()).filter(|_| count > 0).ok_or(VerifyError::NoBoards)
    }

    pub(super) fn cases(&self, solver: &Solver) -> Result<Vec<Case>, VerifyError> {
        if let Some(depths) = self.depths().filter(|depths| depths.is_empty()) {
            return Err(GenerateError::EmptyRange(depths.clone()).into());
        }
        let cases = match self {
            Plan::All { depths, unsolvable } => every_board(solver, depths.clone(), *unsolvable)?,
            Plan::Boards(boards) => {
                within_limit(boards.len() as u64)?;
                sorted(solver, boards.iter().cloned())?
            }
            &Plan::Sample { count, ref depths, unsolvable, seed } => {
                within_limit(count as u64)?;
                let random = &mut seeded(seed);
                let twins = if unsolvable && depths.is_none() && count >= 4 {
                    count.div_ceil(UNSOLVABLE_SHARE)
                } else {
                    0
                };
                let boards = solvable_sample(solver, count - twins, depths.clone(), random)?;
                let twins = (0..twins)
                    .map(|index| boards[index * boards.len() / twins].twin())
                    .collect::<IndexSet<_>>();
                sorted(solver, boards.into_iter().chain(twins))?
            }
        };
        if cases.is_empty() { Err(VerifyError::NoBoards) } else { Ok(cases) }
    }
}

pub(super) fn sorted(
    solver: &Solver,
    boards: impl IntoIterator<Item = Board>,
) -> Result<Vec<Case>, VerifyError> {
    let case = |board| Ok(Case { truth: Truth::of(solver, &board)?, board });
    let mut cases = boards.into_iter().map(case).collect::<Result<Vec<_>, VerifyError>>()?;
    cases.sort_by_key(|case| case.truth);
    Ok(cases)
}

fn within_limit(boards: u64) -> Result<(), VerifyError> {
    if boards > Plan::MOST_BOARDS {
        Err(VerifyError::TooMany { boards, limit: Plan::MOST_BOARDS })
    } else {
        Ok(())
    }
}

fn every_board(
    solver: &Solver,
    depths: Option<RangeInclusive<u32>>,
    unsolvable: bool,
) -> Result<Vec<Case>, VerifyError> {
    let (copies, size) = (1 + u64::from(unsolvable && depths.is_none()), solver.goal().size());
    let table = solver.listed()?;
    if depths.is_none() {
        within_limit(copies * size.solvable_boards().unwrap_or_default())?;
    }
    let range = depths.unwrap_or(0..=u32::MAX);
    let counts = solver.counts_within(&range)?;
    let total = counts.iter().sum::<u64>();
    within_limit(copies * total)?;
    // Each depth has its own stretch of the list, so there is nothing to sort.
    let mut next: Vec<u64> =
        counts.iter().scan(0, |sum, count| Some(std::mem::replace(sum, *sum + count))).collect();
    let mut cases = vec![
        Case { board: solver.goal().clone(), truth: Truth::Unsolvable };
        (copies * total) as usize
    ];
    let place = |board: Board, depth: u32| {
        let position = next[depth as usize];
        next[depth as usize] += 1;
        if copies == 2 {
            cases[(total + position) as usize].board = board.twin();
        }
        cases[position as usize] = Case { board, truth: Truth::Distance(depth) };
        ControlFlow::<()>::Continue(())
    };
    let _ = table.select(|depth| range.contains(&depth), place).map_err(crate::SolveError::from)?;
    Ok(cases)
}

fn solvable_sample(
    solver: &Solver,
    count: usize,
    depths: Option<RangeInclusive<u32>>,
    random: &mut Seeded,
) -> Result<IndexSet<Board>, VerifyError> {
    let mut boards = match solver.has_full_table() {
        true => by_depth(solver, count, depths.clone().unwrap_or(0..=u32::MAX), random)?,
        false => by_walking(solver, count, depths.clone(), random)?,
    };
    if count >= FEWEST_WITH_TRAPS {
        let is_wanted = |board: &Board| {
            depths.as_ref().is_none_or(|range| {
                solver.distance(board).is_ok_and(|depth| range.contains(&depth))
            })
        };
        let traps =
            mistakes::traps(solver.goal()).into_iter().filter(is_wanted).take(count / TRAP_SHARE);
        boards = traps.chain(boards).collect::<IndexSet<_>>().into_iter().take(count).collect();
    }
    // The last boards drawn give way to one for each blank cell that has none.
    let mut spare = (boards.len() / 2..boards.len()).rev().filter(|_| depths.is_none());
    let mut blanks = [0; Size::MAX_CELLS];
    boards.iter().for_each(|board| blanks[board.blank()] += 1);
    for cell in 0..solver.goal().size().cells() {
        if blanks[cell] == 0
            && let Some(index) = spare.find(|&index| blanks[boards[index].blank()] > 1)
        {
            blanks[boards[index].blank()] -= 1;
            boards[index] = with_blank_at(solver.goal(), cell);
        }
    }
    Ok(boards.into_iter().collect())
}

fn with_blank_at(goal: &Board, cell: usize) -> Board {
    let mut board = goal.clone();
    let away = |board: &Board| board.size().steps(board.blank(), cell);
    while let Some(nearer) = board.neighbours().find(|next| away(next) < away(&board)) {
        board = nearer;
    }
    board
}

/// As equal a number from each depth as they allow, one round of depths after another.
fn by_depth(
    solver: &Solver,
    count: usize,
    range: RangeInclusive<u32>,
    random: &mut Seeded,
) -> Result<Vec<Board>, VerifyError> {
    let counts = solver.counts_within(&range)?;
    let mut open: Vec<usize> = (0..counts.len()).filter(|&depth| counts[depth] > 0).collect();
    let (mut turns, mut quotas) = (Vec::new(), vec![0; counts.len()]);
    while !open.is_empty() && turns.len() < count {
        let taken = open.len().min(count - turns.len());
        for depth in (0..taken).map(|index| open[index * (open.len() - 1) / (taken - 1).max(1)]) {
            turns.push((depth, quotas[depth]));
            quotas[depth] += 1;
        }
        open.retain(|&depth| (quotas[depth] as u64) < counts[depth]);
    }
    let drawn: Vec<_> = counts
        .iter()
        .zip(quotas)
        .map(|(&all, quota)| index::sample(random, all as usize, quota))
        .collect();
    let wanted: Vec<_> = turns
        .into_iter()
        .map(|(depth, turn)| (depth as u32, drawn[depth].index(turn) as u64))
        .collect();
    Ok(solver.pick(&wanted)?)
}

/// The ends of random walks, short enough that their distances are quick to find.
fn by_walking(
    solver: &Solver,
    count: usize,
    depths: Option<RangeInclusive<u32>>,
    random: &mut Seeded,
) -> Result<Vec<Board>, VerifyError> {
    // The longest walks whose ends are solved in milliseconds, with pattern tables and without.
    let reach = if solver.goal().size() == Size::FIFTEEN_PUZZLE { 44 } else { 26 };
    let (low, high) = depths.as_ref().map_or((0, reach), |range| (*range.start(), *range.end()));
    if low > 2 * reach {
        return Err(VerifyError::Setup(
            "boards that deep cannot be found at this size",
            Setting::Boards.which("gives your own"),
        ));
    }
    let high = high.min(low.max(reach));
    let lengths = count.min((high - low) as usize + 1);
    let mut boards = IndexSet::new();
    for attempt in 0..20 * count + 200 {
        if boards.len() == count {
            break;
        }
        let target =
            low + ((attempt % lengths) * (high - low) as usize / (lengths - 1).max(1)) as u32;
        // A long walk ends nearer the goal than its length, so later attempts go on for longer.
        let extra = if depths.is_some() {
            2 * (attempt / lengths % (1 + target as usize / 4)) as u32
        } else {
            0
        };
        let board = walk(solver.goal(), target + extra, random);
        if depths.as_ref().map_or(Ok(true), |range| {
            solver.distance(&board).map(|distance| range.contains(&distance))
        })? {
            boards.insert(board);
        }
    }
    Ok(boards.into_iter().collect())
}
