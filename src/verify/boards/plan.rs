//! Choosing the boards to try.

use std::ops::{ControlFlow, RangeInclusive};

use indexmap::IndexSet;
use rand::seq::index;

use super::mistakes;
use crate::advice::Setting;
use crate::solver::{Seeded, seeded, walk};
use crate::verify::error::VerifyError;
use crate::verify::judging::{Case, Truth};
use crate::{Board, GenerateError, Size, Solver};

/// One board of a sample in this many is unsolvable.
const UNSOLVABLE_SHARE: usize = 20;
/// One in this many is chosen to expose a textbook mistake.
const TRAP_SHARE: usize = 9;
/// Even a small sample has two for each mistake, as long as most of its boards are others.
const WANTED_TRAPS: usize = 10;
const FEWEST_WITH_TRAPS: usize = 16;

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

    pub(in crate::verify) fn depths(&self) -> Option<&RangeInclusive<u32>> {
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

impl Plan {
    /// Whether some of its boards are chosen to expose the textbook mistakes.
    pub(in crate::verify) fn has_traps(&self) -> bool {
        matches!(self, Plan::Sample { count, .. } if *count > FEWEST_WITH_TRAPS)
    }

    /// Whether a sample with another seed could have had this board.
    pub(in crate::verify) fn could_draw(&self, case: &Case) -> bool {
        match (self, case.truth) {
            (Plan::Sample { depths: None, .. }, _) => true,
            (Plan::Sample { depths: Some(depths), .. }, Truth::Distance(depth)) => {
                depths.contains(&depth)
            }
            _ => false,
        }
    }

    /// A sample gets another size, and any other plan stays as it is.
    pub(in crate::verify) fn with_count(mut self, new_count: usize) -> Plan {
        if let Plan::Sample { count, .. } = &mut self {
            *count = new_count;
        }
        self
    }

    /// Only boards whose blank is in one cell. A sample keeps its size, as far as there are such boards.
    pub(in crate::verify) fn cases_with_blank(
        &self,
        solver: &Solver,
        cell: usize,
    ) -> Result<Vec<Case>, VerifyError> {
        let wanted = if let Plan::Sample { count, .. } = self { *count } else { usize::MAX };
        let enough = wanted.saturating_mul(2 * solver.goal().size().cells());
        let mut cases =
            self.clone().with_count(enough.min(Plan::MOST_BOARDS as usize)).cases(solver)?;
        cases.retain(|case| case.board.blank() == cell);
        Ok(spread(cases.len(), wanted).map(|place| cases[place].clone()).collect())
    }

    pub(in crate::verify) fn cases(&self, solver: &Solver) -> Result<Vec<Case>, VerifyError> {
        if let Some(depths) = self.depths()
            && depths.is_empty()
        {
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
                let has_twins = unsolvable && depths.is_none() && count >= 4;
                let twins = if has_twins { count.div_ceil(UNSOLVABLE_SHARE) } else { 0 };
                let mut boards =
                    solvable_sample(solver, count - twins, depths.as_ref(), &mut seeded(seed))?;
                let solvable = boards.len();
                for index in 0..twins {
                    boards.insert(boards[index * solvable / twins].twin());
                }
                sorted(solver, boards)?
            }
        };
        if cases.is_empty() { Err(VerifyError::NoBoards) } else { Ok(cases) }
    }
}

/// Up to `count` places among `length`, evenly spread from the first to the last.
fn spread(length: usize, count: usize) -> impl Iterator<Item = usize> {
    let count = count.min(length);
    (0..count).map(move |index| index * (length - 1) / (count - 1).max(1))
}

pub(in crate::verify) fn sorted(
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
    // Each solvable board may bring an unsolvable twin.
    let copies = 1 + u64::from(unsolvable && depths.is_none());
    let size = solver.goal().size();
    let table = solver.listed()?;
    if depths.is_none() {
        within_limit(copies * size.solvable_boards().unwrap_or_default())?;
    }
    let range = depths.unwrap_or(0..=u32::MAX);
    let counts = solver.counts_within(&range)?;
    let total = counts.iter().sum::<u64>();
    within_limit(copies * total)?;
    // Each depth has its own stretch of the list, so there is nothing to sort.
    let mut next = Vec::new();
    let mut shallower = 0;
    for count in &counts {
        next.push(shallower);
        shallower += count;
    }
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
    depths: Option<&RangeInclusive<u32>>,
    random: &mut Seeded,
) -> Result<IndexSet<Board>, VerifyError> {
    let mut draw = |count| {
        if solver.has_full_table() {
            by_depth(solver, count, depths.cloned().unwrap_or(0..=u32::MAX), random)
        } else {
            by_walking(solver, count, depths, random)
        }
    };
    let mut boards = traps(solver, count, depths);
    boards.extend(draw(count - boards.len())?);
    // A trap may have been drawn again.
    if boards.len() < count {
        boards.extend(draw(count)?);
        boards.truncate(count);
    }
    if depths.is_some() {
        return Ok(boards);
    }
    Ok(with_every_blank_cell(boards, solver.goal()))
}

fn traps(solver: &Solver, sample: usize, depths: Option<&RangeInclusive<u32>>) -> IndexSet<Board> {
    if sample < FEWEST_WITH_TRAPS {
        return IndexSet::new();
    }
    let count = (sample / TRAP_SHARE).max(WANTED_TRAPS.min(sample * 3 / 8));
    let is_within_depths = |board: &Board| match depths {
        Some(depths) => solver.distance(board).is_ok_and(|depth| depths.contains(&depth)),
        None => true,
    };
    mistakes::traps(solver.goal()).into_iter().filter(is_within_depths).take(count).collect()
}

/// In the last boards drawn, the blank moves to each cell that has had none.
fn with_every_blank_cell(boards: IndexSet<Board>, goal: &Board) -> IndexSet<Board> {
    let mut boards: Vec<Board> = boards.into_iter().collect();
    let mut with_cell = [0; Size::MAX_CELLS];
    for board in &boards {
        with_cell[board.blank()] += 1;
    }
    let mut spare = (boards.len() / 2..boards.len()).rev();
    for cell in 0..goal.size().cells() {
        if with_cell[cell] == 0
            && let Some(index) = spare.find(|&index| with_cell[boards[index].blank()] > 1)
        {
            with_cell[boards[index].blank()] -= 1;
            boards[index] = with_blank_at(&boards[index], cell);
        }
    }
    boards.into_iter().collect()
}

fn with_blank_at(near: &Board, cell: usize) -> Board {
    let mut board = near.clone();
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
    // The depth of each board, and how many boards each depth gives.
    let mut depths = Vec::new();
    let mut quotas = vec![0; counts.len()];
    while !open.is_empty() && depths.len() < count {
        for place in spread(open.len(), count - depths.len()) {
            depths.push(open[place]);
            quotas[open[place]] += 1;
        }
        open.retain(|&depth| (quotas[depth] as u64) < counts[depth]);
    }
    let mut drawn = Vec::new();
    for (&all, quota) in counts.iter().zip(quotas) {
        drawn.push(index::sample(random, all as usize, quota).into_iter());
    }
    let mut wanted = Vec::new();
    for depth in depths {
        wanted.extend(drawn[depth].next().map(|place| (depth as u32, place as u64)));
    }
    Ok(solver.pick(&wanted)?)
}

/// The ends of random walks, short enough that their distances are quick to find.
fn by_walking(
    solver: &Solver,
    count: usize,
    depths: Option<&RangeInclusive<u32>>,
    random: &mut Seeded,
) -> Result<Vec<Board>, VerifyError> {
    // The longest walks whose ends are solved in milliseconds, with pattern tables and without.
    let reach = if solver.goal().size() == Size::FIFTEEN_PUZZLE { 44 } else { 26 };
    let low = depths.map_or(0, |range| *range.start());
    let high = depths.map_or(reach, |range| *range.end());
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
        let is_wanted = match depths {
            Some(range) => range.contains(&solver.distance(&board)?),
            None => true,
        };
        if is_wanted {
            boards.insert(board);
        }
    }
    Ok(boards.into_iter().collect())
}
