//! Which tiles each pattern table follows.
//!
//! A partition is a picture of the goal with the blank `_` in the corner. Cells with one letter are a
//! pattern, and `.` is in none. Each partition gives a lower bound, and the largest counts.

use indexmap::IndexSet;

use super::cells::{Cells, members};
use super::id::TableId;
use super::orientation::Symmetry;
use crate::puzzle::{Board, Size};

/// The partitions of each size, the most useful first. A square board also has each one transposed.
/// Those for 5x5 are Clausecker's.
const PARTITIONS: [&[&str]; 7] = [
    &["_a aa aa aa bb bb bb", "_a aa aa ab bb bb bb"],
    &["_a aa aa aa .b bb bb bb", "_a aa ab bb bb cc cc cc"],
    &["_aa aaa aab bbb bbb", "_ab aab aab abb abb"],
    &["_aa aaa bbb bbc ccc ccc", "_aa aab bbb bbb ccc ccc"],
    &["_aaa aaaa bbbb .bbb", "_aaa aaaa bbbb bbb."],
    &[
        "_aaa .aaa bbcc bbcc bbcc",
        "_aaa aaa. bbcc bbcc bbcc",
        "_aaa .aaa bbbb bbcc cccc",
        "_aaa aaa. bbbb ccbb cccc",
        "_abb aabb aabb .acc cccc",
        "_abb aabb aabb ac.c cccc",
    ],
    &[
        "_aabb aabbb aabcc dddcc dddcc",
        "_abbb aabbb aaacc dddcc dddcc",
        "_abbb aabbb accdd accdd accdd",
        "_abbb aabbb aaacc ccccd ddddd",
        "_aabb aabbb aabcc ccccd ddddd",
        "_aabb aaccb aaccb dddcb dddcb",
        "_abbb aabbb acccd acccd adddd",
    ],
];

/// The 7-8 set for 4x4.
const LARGE: &[&str] = &["_aaa aaaa bbbb bbbb"];

/// Where the goal's blank is not in a corner, fewer patterns share a table. A partition is left out if
/// it would need more tables than this, or more patterns than a search has room for.
const MOST_TABLES: usize = 12;
pub(super) const MOST_PATTERNS: usize = 32;

/// The tiles that one table follows.
pub(super) struct TilePattern {
    pub(super) table: TableId,
    /// The table's cell for each of the user's cells.
    pub(super) inward: Vec<u8>,
    /// The user's goal cells of the tiles.
    pub(super) homes: Cells,
}

fn pictures(size: Size) -> Option<&'static [&'static str]> {
    let rows = size.rows().max(size.cols());
    let cols = size.rows().min(size.cols());
    let fits =
        |picture: &str| picture.split(' ').count() == rows && picture.find(' ') == Some(cols);
    PARTITIONS.into_iter().find(|pictures| fits(pictures[0]))
}

pub(super) fn has_patterns(size: Size) -> bool {
    pictures(size).is_some()
}

/// The patterns of each partition for a goal; none if its size has no pattern tables.
pub(super) fn partitions(goal: &Board, large: bool) -> Vec<Vec<TilePattern>> {
    let size = goal.size();
    let pictures = if large && size == Size::FIFTEEN_PUZZLE { Some(LARGE) } else { pictures(size) };
    let is_upright = |&transpose: &bool| match transpose {
        true => size.cols() >= size.rows(),
        false => size.rows() >= size.cols(),
    };
    let mut chosen: Vec<Vec<TilePattern>> = Vec::new();
    for picture in pictures.unwrap_or_default() {
        for transpose in [false, true].into_iter().filter(is_upright) {
            chosen.push(partition(goal, picture, Symmetry::towards_corner(goal, transpose)));
            let patterns = || chosen.iter().flatten();
            let tables: IndexSet<_> = patterns().map(|pattern| pattern.table).collect();
            let homes: IndexSet<_> = patterns().map(|pattern| pattern.homes).collect();
            if tables.len() > MOST_TABLES || homes.len() > MOST_PATTERNS {
                chosen.pop();
            }
        }
    }
    chosen
}

/// `symmetry` turns the goal so that it matches the picture.
fn partition(goal: &Board, picture: &str, symmetry: Symmetry) -> Vec<TilePattern> {
    let size = goal.size();
    let letters = with_blank_at(picture, symmetry.size(size), symmetry.apply(size, goal.blank()));
    let homes = |letter| {
        let cells = (0..size.cells()).filter(|&cell| letters[symmetry.apply(size, cell)] == letter);
        cells.map(|cell| 1 << cell).sum()
    };
    let patterns = (b'a'..).map(homes).take_while(|&homes| homes != 0);
    patterns.map(|homes| TilePattern::new(goal, homes)).collect()
}

/// A picture's letters for a goal whose blank is elsewhere. The corner joins `a`, which gives the
/// blank's pattern a cell in return, so that no table grows.
fn with_blank_at(picture: &str, size: Size, blank: usize) -> Vec<u8> {
    let mut letters: Vec<_> = picture.bytes().filter(|&letter| letter != b' ').collect();
    letters[0] = b'a';
    let nearest = (0..size.cells())
        .filter(|&cell| letters[cell] == b'a')
        .min_by_key(|&cell| size.steps(cell, blank));
    letters[nearest.unwrap_or(blank)] = letters[blank];
    letters[blank] = b'_';
    letters
}

impl TilePattern {
    /// Of the pattern's mirror images, the lowest has the table. So they all share it.
    fn new(goal: &Board, homes: Cells) -> TilePattern {
        let size = goal.size();
        let image = |symmetry: Symmetry| {
            let inward = |cell| symmetry.apply(size, cell);
            let seen = members(homes).map(|cell| 1 << inward(cell)).sum();
            TilePattern {
                table: TableId::new(symmetry.size(size), seen, inward(goal.blank())),
                inward: (0..size.cells()).map(|cell| inward(cell) as u8).collect(),
                homes,
            }
        };
        let is_upright = |image: &TilePattern| image.table.size.rows() >= image.table.size.cols();
        let images = Symmetry::all().map(image).filter(is_upright);
        images.min_by_key(|image| image.table).expect("a board or its transpose is upright")
    }
}
