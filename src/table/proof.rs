//! Proving a stored table right.
//!
//! If the goal alone has distance 0, neighbours differ by at most one, and every other board's
//! stored move leads one step nearer, then each distance is the length of a real path and no path
//! is shorter. These rules trust nothing about the generator. A pattern table holds only
//! one bit of each distance, so it is compared with a fresh build.

use std::iter::zip;
use std::ops::Range;
use std::sync::Mutex;

use super::build;
use super::entry::Entry;
use super::file::{Fault, Table};
use super::id::TableId;
use super::memory::Unavailable;
use super::rank::{factorial, unrank};
use super::walk::{Cursor, Walker, is_odd_when_solvable, solvable_rank};
use crate::control::Stop;
use crate::parallel::{self, Jobs};
use crate::puzzle::Move;

/// The half ranks that a thread takes at a time.
const CHUNK: usize = 1 << 12;

/// How a table was found to be right, beyond its checksums.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// Every entry obeys the local rules, which only true distances and best moves can.
    LocalRules,
    /// A fresh build gave the same bytes.
    Rebuilt,
}

pub(super) fn prove(id: TableId, table: &Table, jobs: Jobs) -> Result<Proof, Fault> {
    let entries = table.entries()?;
    if !id.is_full() {
        return match build::build(id, jobs, &Stop::new(), &|_| ()) {
            Ok(fresh) if fresh.bytes() == table.bytes() => Ok(Proof::Rebuilt),
            Ok(_) | Err(Unavailable::Stopped) => Err(Fault::Differs),
            Err(Unavailable::Memory(error)) => Err(error.into()),
        };
    }
    let depths = check_all(id, entries, parallel::threads(jobs))?;
    let used = depths.iter().take_while(|&&count| count != 0).count();
    if depths[..used] == *table.depths() { Ok(Proof::LocalRules) } else { Err(Fault::Depths) }
}

/// The boards at each distance that an entry can hold.
type Depths = [u64; Entry::DISTANCES];
/// An entry, and the rule that it breaks.
type Breach = (usize, &'static str);

fn check_all(id: TableId, entries: &[u8], threads: usize) -> Result<Depths, Fault> {
    let halves = factorial(id.tiles()) / 2;
    let findings: Mutex<(Depths, Vec<Breach>)> = Mutex::new(([0; Entry::DISTANCES], Vec::new()));
    parallel::for_each(threads, (0..halves).step_by(CHUNK), |start| {
        let checked = check(id, entries, start..halves.min(start + CHUNK));
        let (totals, breaches) = &mut *parallel::lock(&findings);
        match checked {
            Ok(depths) => totals.iter_mut().zip(depths).for_each(|(total, count)| *total += count),
            Err(breach) => breaches.push(breach),
        }
    });
    let (depths, breaches) = &*parallel::lock(&findings);
    breaches.iter().min().map_or(Ok(*depths), |&(entry, rule)| Err(Fault::Rule { entry, rule }))
}

/// Checks some half ranks, with the blank in every cell.
fn check(id: TableId, entries: &[u8], halves: Range<usize>) -> Result<Depths, Breach> {
    // Unranking is the slow part, and its result serves every cell.
    let tiles = id.tiles();
    let labels = |rank| {
        let slots = unrank(tiles, tiles, rank);
        (rank, (0..tiles).map(|label| (label as u64) << (4 * slots[label])).sum::<u64>())
    };
    let mut by_parity = [Vec::new(), Vec::new()];
    let mut depths = [0; Entry::DISTANCES];
    for blank in 0..id.size.cells() {
        let boards = &mut by_parity[usize::from(is_odd_when_solvable(id, blank))];
        if boards.is_empty() {
            boards.extend(halves.clone().map(|half| labels(solvable_rank(id, blank, half))));
        }
        check_cell(id, entries, blank, boards, &mut depths)?;
    }
    Ok(depths)
}

/// Each board is its rank, and its labels in reading order.
fn check_cell(
    id: TableId,
    entries: &[u8],
    blank: usize,
    boards: &[(usize, u64)],
    depths: &mut Depths,
) -> Result<(), Breach> {
    let walker = Walker::of(id);
    let halved = u32::from(id.is_halved());
    let coding = id.coding(blank);
    let first = id.index(blank, 0);
    let per_rank = id.per_rank();
    let cursor =
        |&(rank, labels)| Cursor::new((first + rank * per_rank) as u32, blank as u8, labels);
    let cursors: Vec<_> = boards.iter().map(cursor).collect();
    let position = |cursor: &Cursor| (cursor.index >> halved) as usize;
    let own: Vec<_> = cursors.iter().map(|cursor| Entry(entries[position(cursor)])).collect();
    // Each rule has a loop of its own, with no branch in it, so that the compiler can use vectors.
    let require = |holds: &[bool], rule| match holds.iter().fold(true, |all, &one| all & one) {
        true => Ok(()),
        false => Err((position(&cursors[holds.iter().take_while(|&&one| one).count()]), rule)),
    };
    let is_goal = |&(rank, _): &(usize, u64)| (rank == 0) & (blank == usize::from(id.blank));

    let mut holds: Vec<_> = zip(boards, &own)
        .map(|(board, entry)| is_goal(board) == (entry.distance(coding) == 0))
        .collect();
    require(&holds, "the goal alone has distance 0")?;

    let mut arrives: Vec<_> =
        zip(boards, &own).map(|(board, &entry)| is_goal(board) & (entry == Entry::GOAL)).collect();
    let mut others = own.clone();
    for step in Move::ALL {
        let cells = std::iter::successors(Some(blank), |&cell| id.size.neighbour(cell, step));
        let mut moved = cursors.clone();
        for other_coding in cells.skip(1).take(id.metric.most_steps()).map(|cell| id.coding(cell)) {
            for (other, cursor) in zip(&mut others, &mut moved) {
                *cursor = walker.after(*cursor, step);
                *other = Entry(entries[position(cursor)]);
            }
            for ((holds, arrives), (entry, other)) in
                zip(zip(&mut holds, &mut arrives), zip(&own, &others))
            {
                let distance = entry.distance(coding);
                let next = other.distance(other_coding);
                *holds = next.abs_diff(distance) <= 1;
                *arrives |= (step == entry.step()) & (next < distance);
            }
            require(&holds, "neighbours differ by at most one")?;
        }
    }
    require(&arrives, "a stored move leads nearer the goal")?;

    if !id.is_halved() {
        let is_marked = |&(rank, _): &(usize, u64)| {
            Entry(entries[id.index(blank, rank ^ 1)]) == Entry::UNREACHABLE
        };
        require(
            &boards.iter().map(is_marked).collect::<Vec<_>>(),
            "unreachable boards are marked",
        )?;
    }
    for entry in own.iter() {
        depths[usize::from(entry.distance(coding))] += 1;
    }
    Ok(())
}
