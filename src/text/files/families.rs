//! A board with a column for each cell: `t1` to `t9`, `r1c1` to `r3c3`, or `a` to `i`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::puzzle::Size;
use crate::text::error::{Problem, excerpt};
use crate::text::names::mentions_goal;

/// The stem of the names that are one letter each. No other stem has a space.
const LETTERS: &str = " ";

/// Where a board is: in one column, or in a column for each cell.
#[derive(Clone)]
pub(super) struct BoardColumns {
    pub(super) columns: Vec<usize>,
    /// The shape that names such as `r2c4` give.
    pub(super) shape: Option<Size>,
}

/// A name in lower case, without punctuation.
pub(super) fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Four or more names that differ only in their numbers.
pub(super) struct Family {
    /// The letters that the names share.
    stem: String,
    members: Vec<Member>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    /// The numbers in its name.
    numbers: Vec<u32>,
    column: usize,
}

impl Member {
    /// The row and the column in `r1c2`, `cell_1_2` or `a12`.
    fn cell(&self) -> (usize, usize) {
        match self.numbers[..] {
            [digits] => (digits as usize / 10, digits as usize % 10),
            [row, .., col] => (row as usize, col as usize),
            [] => (0, 0),
        }
    }
}

/// The families among some names, the largest first.
pub(super) fn families(names: &[String]) -> Vec<Family> {
    let mut by_stem = BTreeMap::<String, Vec<Member>>::new();
    for (column, name) in names.iter().enumerate() {
        let mut numbers: Vec<u32> =
            name.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect();
        let mut stem = plain(name).replace(char::is_numeric, "");
        if numbers.is_empty() {
            let &[letter] = stem.as_bytes() else { continue };
            numbers.push(letter.into());
            stem = LETTERS.into();
        }
        by_stem.entry(stem).or_default().push(Member { numbers, column });
    }
    let mut families =
        Vec::from_iter(by_stem.into_iter().map(|(stem, members)| Family { stem, members }));
    families.retain(|family| family.could_be_board(names));
    families.sort_by_key(|family| (Reverse(family.members.len()), family.members[0].column));
    families
}

impl Family {
    fn could_be_board(&self, names: &[String]) -> bool {
        let count = self.members.len();
        match &*self.stem {
            LETTERS => count == 9 || count == 16,
            // The names that pandas gives, and not a row of tiles.
            "" => {
                let mut places = self.members.iter().enumerate();
                Size::square(count).is_some()
                    && places.all(|(place, member)| names[member.column] == place.to_string())
            }
            _ => count >= 4,
        }
    }

    pub(super) fn is_goal(&self) -> bool {
        self.stem == "g" || self.stem.starts_with("goal") || mentions_goal(&self.stem)
    }

    /// The columns in reading order, if their numbers leave no doubt about it.
    pub(super) fn place(mut self, names: &[String]) -> Result<BoardColumns, Problem> {
        let doubt = Problem::CellOrder(excerpt(&names[self.members[0].column]));
        let is_row_first = self.stem_ends_with(["rc", "rowcol", "rowcolumn", "yx"])
            || (self.members.is_sorted()
                && !self.stem_ends_with(["cr", "colrow", "columnrow", "xy"]));
        self.members.sort();
        let columns = self.members.iter().map(|member| member.column).collect();
        let follow = |pair: &[Member]| matches!((&pair[0].numbers[..], &pair[1].numbers[..]), (&[one], &[next]) if next - one == 1);
        if self.members.windows(2).all(follow) {
            return Ok(BoardColumns { columns, shape: None });
        }
        match self.shape() {
            Some(shape) if is_row_first => Ok(BoardColumns { columns, shape: Some(shape) }),
            _ => Err(doubt),
        }
    }

    fn stem_ends_with(&self, endings: [&str; 4]) -> bool {
        endings.iter().any(|ending| self.stem.ends_with(ending))
    }

    /// The grid that the cells of the sorted members fill.
    fn shape(&self) -> Option<Size> {
        let cells: Vec<(usize, usize)> = self.members.iter().map(Member::cell).collect();
        let (top, left) = cells[0];
        let cols = cells.iter().take_while(|&&(row, _)| row == top).count();
        let expected = (0..cells.len()).map(|place| (top + place / cols, left + place % cols));
        if !expected.eq(cells.iter().copied()) {
            return None;
        }
        Size::new(cells.len() / cols, cols).ok()
    }
}
