//! A plain model of the puzzle that shares no code with the library.

use std::collections::{HashMap, VecDeque};

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use tilebase::{Board, Size};

pub(crate) type Tiles = Vec<u8>;
pub(crate) type Random = rand_pcg::Pcg32;

pub(crate) fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

pub(crate) fn board(rows: usize, cols: usize, tiles: &[u8]) -> Board {
    Board::new(Size::new(rows, cols).unwrap(), tiles).unwrap()
}

pub(crate) fn parse(text: &str) -> Board {
    text.parse().unwrap()
}

/// The tiles after the blank moves by a letter.
pub(crate) fn step(tiles: &[u8], cols: usize, letter: char) -> Option<Tiles> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    let target = match letter {
        'U' if blank >= cols => blank - cols,
        'D' if blank + cols < tiles.len() => blank + cols,
        'L' if blank % cols > 0 => blank - 1,
        'R' if blank % cols < cols - 1 => blank + 1,
        _ => return None,
    };
    let mut next = tiles.to_vec();
    next.swap(blank, target);
    Some(next)
}

pub(crate) fn replay(tiles: &[u8], cols: usize, letters: &str) -> Option<Tiles> {
    letters.chars().try_fold(tiles.to_vec(), |tiles, letter| step(&tiles, cols, letter))
}

/// The distance of every board that can reach `goal`.
pub(crate) fn distances(goal: &[u8], cols: usize) -> HashMap<Tiles, u32> {
    let mut known = HashMap::from([(goal.to_vec(), 0)]);
    let mut queue = VecDeque::from([(goal.to_vec(), 0)]);
    while let Some((tiles, depth)) = queue.pop_front() {
        for next in "UDLR".chars().filter_map(|letter| step(&tiles, cols, letter)) {
            if !known.contains_key(&next) {
                known.insert(next.clone(), depth + 1);
                queue.push_back((next, depth + 1));
            }
        }
    }
    known
}

pub(crate) fn permutations(cells: u8) -> Vec<Tiles> {
    (0..cells).fold(vec![vec![]], |shorter, tile| {
        let insert = |tiles: &Tiles, at: usize| [&tiles[..at], &[tile], &tiles[at..]].concat();
        shorter
            .iter()
            .flat_map(|tiles| (0..=tiles.len()).map(move |at| insert(tiles, at)))
            .collect()
    })
}

pub(crate) fn shuffled(cells: usize, random: &mut Random) -> Tiles {
    let mut tiles: Tiles = (0..cells).map(|tile| tile as u8).collect();
    tiles.shuffle(random);
    tiles
}

/// The end of a random walk that never steps straight back.
pub(crate) fn walk(start: &[u8], cols: usize, moves: usize, random: &mut Random) -> Tiles {
    let (mut before, mut tiles) = (start.to_vec(), start.to_vec());
    for _ in 0..moves {
        let mut options: Vec<_> =
            "UDLR".chars().filter_map(|letter| step(&tiles, cols, letter)).collect();
        options.retain(|next| *next != before);
        before = std::mem::replace(
            &mut tiles,
            options.swap_remove(random.random_range(0..options.len())),
        );
    }
    tiles
}

pub(crate) fn manhattan(tiles: &[u8], goal: &[u8], cols: usize) -> u32 {
    let steps = |(cell, tile): (usize, &u8)| {
        let home = goal.iter().position(|other| other == tile).unwrap();
        (cell / cols).abs_diff(home / cols) + (cell % cols).abs_diff(home % cols)
    };
    tiles.iter().enumerate().filter(|&(_, &tile)| tile != 0).map(steps).sum::<usize>() as u32
}

/// The first optimal path in `UDLR` order, by IDA* with Manhattan distance.
pub(crate) fn ida_star(tiles: &[u8], goal: &[u8], cols: usize) -> String {
    fn search(
        tiles: &[u8],
        before: &[u8],
        goal: &[u8],
        cols: usize,
        budget: u32,
    ) -> Option<String> {
        match manhattan(tiles, goal, cols) {
            0 => Some(String::new()),
            estimate if estimate > budget => None,
            _ => "UDLR".chars().find_map(|letter| {
                let next = step(tiles, cols, letter).filter(|next| next != before)?;
                Some(format!("{letter}{}", search(&next, tiles, goal, cols, budget - 1)?))
            }),
        }
    }
    (0..).find_map(|budget| search(tiles, tiles, goal, cols, budget)).unwrap()
}

/// Property tests run the same cases every time, and keep no files.
pub(crate) fn seeded_config(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(15);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
