//! Which tiles each pattern table follows.
//!
//! A partition is a picture of the goal as a table sees it, with the blank `_` in the corner. Cells
//! with one letter are a pattern, and `.` is in none. A size has two, and the larger bound counts.

use super::cells::{Cells, members, region};
use super::orientation::Symmetry;
use crate::puzzle::{Board, Size};

/// A square board's second partition is its first, seen transposed.
const PARTITIONS: [&[&str]; 7] = [
    &["_a aa aa aa bb bb bb", "_a aa aa ab bb bb bb"],
    &["_a aa aa aa .b bb bb bb", "_a aa bb bb bb bc cc cc"],
    &["_aa aaa aab bbb bbb", "_ab aab aab abb abb"],
    &["_aa aaa bbb bbc ccc ccc", "_aa aab bbb bbb ccc ccc"],
    &["_aaa aaaa .bbb bbbb"],
    &["_aaa .aaa bbcc bbcc bbcc", "_.aa bbaa bbaa bbcc cccc"],
    &["_aabb aabbb aabcc dddcc dddcc"],
];
/// The 7-8 set for 4x4.
const LARGE: &[&str] = &["_aaa aaaa bbbb bbbb"];

/// The tiles that one table follows.
#[derive(Clone)]
pub(super) struct TilePattern {
    /// The size as the table sees it.
    pub(super) size: Size,
    /// The table's cell for each of the user's cells.
    pub(super) inward: Vec<u8>,
    /// The table's goal cells for its tiles, and for the blank.
    pub(super) homes: Cells,
    pub(super) blank: usize,
}

fn pictures(size: Size) -> Option<&'static [&'static str]> {
    let (rows, cols) = (size.rows().max(size.cols()), size.rows().min(size.cols()));
    let fits =
        |picture: &str| picture.split(' ').count() == rows && picture.find(' ') == Some(cols);
    PARTITIONS.into_iter().find(|pictures| fits(pictures[0]))
}

pub(super) fn has_patterns(size: Size) -> bool {
    pictures(size).is_some()
}

/// The patterns of each of the two partitions for a goal; `None` if its size has none.
pub(super) fn patterns(goal: &Board, large: bool) -> Option<[Vec<TilePattern>; 2]> {
    let user = goal.size();
    let pictures = if large && user == Size::FIFTEEN_PUZZLE { LARGE } else { pictures(user)? };
    let mut known: Vec<TilePattern> = Vec::new();
    Some([0, 1].map(|view| {
        let is_transposed = user.cols() > user.rows() || view >= pictures.len();
        let symmetry = Symmetry::towards_corner(goal, is_transposed);
        let inward: Vec<_> =
            (0..user.cells()).map(|cell| symmetry.apply(user, cell) as u8).collect();
        let (size, blank) = (symmetry.size(user), usize::from(inward[goal.blank()]));
        let letters = with_blank_at(pictures[view % pictures.len()], size, blank);
        let homes = |letter| {
            (0..size.cells()).filter(|&cell| letters[cell] == letter).map(|cell| 1 << cell).sum()
        };
        let own = (b'a'..).map(homes).take_while(|&homes| homes != 0);
        own.map(|homes| {
            let pattern = TilePattern { size, inward: inward.clone(), homes, blank };
            // The 4x4 tables keep the names under which they were released.
            let twin = pattern.images().find(|image| {
                user != Size::FIFTEEN_PUZZLE && known.iter().any(|other| image.shares_table(other))
            });
            let pattern = twin.unwrap_or(pattern);
            known.push(pattern.clone());
            pattern
        })
        .collect()
    }))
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
    /// The same tiles, as each symmetry of the board shows them.
    fn images(&self) -> impl Iterator<Item = TilePattern> {
        Symmetry::all().filter(|symmetry| symmetry.size(self.size) == self.size).map(|symmetry| {
            let image = |cell| symmetry.apply(self.size, cell);
            TilePattern {
                size: self.size,
                inward: self.inward.iter().map(|&cell| image(cell.into()) as u8).collect(),
                homes: members(self.homes).map(|cell| 1 << image(cell)).sum(),
                blank: image(self.blank),
            }
        })
    }

    fn shares_table(&self, other: &TilePattern) -> bool {
        self.homes == other.homes
            && region(self.size, !self.homes, self.blank) >> other.blank & 1 == 1
    }
}
