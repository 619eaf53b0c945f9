//! Proving a stored table right.
//!
//! If the goal alone has distance 0, neighbours differ by exactly one, and every other board's
//! stored move leads one step nearer, then each distance is the length of a real path and no path
//! is shorter. These rules trust nothing about the generator. They do not hold for a pattern
//! table, whose values can jump, so that is compared with a fresh build.

use std::sync::Mutex;

use super::build;
use super::file::{Fault, Table};
use super::id::TableId;
use super::memory::Unavailable;
use super::rank::{factorial, unrank};
use super::walk::{Cursor, Entry, Walker, solvable_rank};
use crate::control::Stop;
use crate::parallel::{self, Jobs};
use crate::puzzle::Move;

/// The half ranks that a thread takes at a time.
const CHUNK: usize = 1 << 16;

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
    let starts = |blank| (0..halves).step_by(CHUNK).map(move |start| (blank, start));
    let findings: Mutex<(Depths, Vec<Breach>)> = Mutex::new(([0; Entry::DISTANCES], Vec::new()));
    parallel::for_each(threads, (0..id.size.cells()).flat_map(starts), |(blank, start)| {
        let checked = check(id, entries, blank, start..halves.min(start + CHUNK));
        let (totals, breaches) = &mut *parallel::lock(&findings);
        match checked {
            Ok(depths) => totals.iter_mut().zip(depths).for_each(|(total, count)| *total += count),
            Err(breach) => breaches.push(breach),
        }
    });
    let (depths, breaches) = &*parallel::lock(&findings);
    breaches.iter().min().map_or(Ok(*depths), |&(entry, rule)| Err(Fault::Rule { entry, rule }))
}

fn check(
    id: TableId,
    entries: &[u8],
    blank: usize,
    halves: std::ops::Range<usize>,
) -> Result<Depths, Breach> {
    let (walker, tiles, halved) = (Walker::of(id), id.tiles(), u32::from(id.is_halved()));
    let colour = id.size.steps(blank, id.blank.into()) as u8 % 2;
    let legal: Vec<_> =
        Move::ALL.into_iter().filter(|&s| id.size.neighbour(blank, s).is_some()).collect();
    let mut depths = [0; Entry::DISTANCES];
    for half in halves {
        let rank = solvable_rank(id, blank, half);
        let slots = unrank(tiles, tiles, rank);
        let order = (0..tiles).map(|label| (label as u64) << (4 * slots[label])).sum();
        let cursor = Cursor::new(id.index(blank, rank) as u32, blank as u8, order);
        let at = (cursor.index >> halved) as usize;
        let require = |holds: bool, rule| if holds { Ok(()) } else { Err((at, rule)) };

        let entry = Entry(entries[at]);
        let distance = entry.distance(colour);
        let is_goal = rank == 0 && blank == usize::from(id.blank);
        require(is_goal == (distance == 0), "the goal alone has distance 0")?;
        let mut arrives = entry == Entry::GOAL && is_goal;
        for &step in &legal {
            let next = (walker.after(cursor, step).index >> halved) as usize;
            let next = Entry(entries[next]).distance(1 - colour);
            require(next.abs_diff(distance) == 1, "neighbours differ by one")?;
            arrives |= (step == entry.step()) & (next < distance);
        }
        require(arrives, "a stored move leads nearer the goal")?;
        let marked =
            id.is_halved() || Entry(entries[id.index(blank, rank ^ 1)]) == Entry::UNREACHABLE;
        require(marked, "unreachable boards are marked")?;
        depths[usize::from(distance)] += 1;
    }
    Ok(depths)
}
