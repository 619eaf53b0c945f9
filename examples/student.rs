//! An A* solver as a student might write it, to practise `tilebase verify` and `tilebase audit` on.
//!
//! It reads a 3x3 board from each line and prints the blank's moves. Its first argument plants one
//! fault, and a second argument `estimate` prints the heuristic instead. It uses no library.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

type Tiles = [usize; 9];

const GOAL: Tiles = [1, 2, 3, 4, 5, 6, 7, 8, 0];

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    /// A board keeps the first path found to it, even if a shorter one turns up.
    FirstPath,
    /// Manhattan distance counts the blank.
    CountsBlank,
    /// The blank can move left or right off the end of a row.
    Wraps,
    /// The parity test counts the blank as a tile.
    Parity,
}

fn estimate(tiles: &Tiles, fault: Fault) -> usize {
    let counted = (0..9).filter(|&cell| tiles[cell] != 0 || fault == Fault::CountsBlank);
    let steps =
        |cell: usize, home: usize| (cell / 3).abs_diff(home / 3) + (cell % 3).abs_diff(home % 3);
    counted.map(|cell| steps(cell, (tiles[cell] + 8) % 9)).sum()
}

fn is_solvable(tiles: &Tiles, fault: Fault) -> bool {
    let pairs = (0..9).flat_map(|a| (a + 1..9).map(move |b| (tiles[a], tiles[b])));
    pairs.filter(|&(a, b)| a > b && (b != 0 || fault == Fault::Parity)).count() % 2 == 0
}

fn solve(start: Tiles, fault: Fault) -> Option<String> {
    if !is_solvable(&start, fault) {
        return None;
    }
    let mut paths = HashMap::from([(start, String::new())]);
    let mut open = BinaryHeap::from([Reverse((0, start))]);
    let mut closed = HashSet::new();
    while let Some(Reverse((_, tiles))) = open.pop() {
        closed.insert(tiles);
        let path = paths[&tiles].clone();
        if tiles == GOAL {
            return Some(path);
        }
        let blank = tiles.iter().position(|&tile| tile == 0)?;
        for (letter, offset) in [('U', -3), ('D', 3), ('L', -1), ('R', 1)] {
            let Some(cell) = blank.checked_add_signed(offset).filter(|&cell| cell < 9) else {
                continue;
            };
            if offset % 3 != 0 && cell / 3 != blank / 3 && fault != Fault::Wraps {
                continue;
            }
            let mut next = tiles;
            next.swap(blank, cell);
            let is_better =
                |known: &String| known.len() > path.len() + 1 && fault != Fault::FirstPath;
            if !closed.contains(&next) && paths.get(&next).is_none_or(is_better) {
                paths.insert(next, format!("{path}{letter}"));
                open.push(Reverse((path.len() + 1 + estimate(&next, fault), next)));
            }
        }
    }
    None
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let fault = match arguments.first().map(String::as_str) {
        Some("none") => Fault::None,
        Some("first-path") => Fault::FirstPath,
        Some("counts-blank") => Fault::CountsBlank,
        Some("wraps") => Fault::Wraps,
        Some("parity") => Fault::Parity,
        _ => {
            return Err(
                "usage: student none|first-path|counts-blank|wraps|parity [estimate]".into()
            );
        }
    };
    for line in std::io::stdin().lines() {
        let tiles = line?.split_whitespace().map(str::parse).collect::<Result<Vec<_>, _>>()?;
        let tiles: Tiles = tiles.try_into().map_err(|_| "expected nine numbers")?;
        match arguments.get(1) {
            Some(_) => println!("{}", estimate(&tiles, fault)),
            None => println!("{}", solve(tiles, fault).unwrap_or("unsolvable".into())),
        }
    }
    Ok(())
}
