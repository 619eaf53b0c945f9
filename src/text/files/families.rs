//! A board with a column for each cell: `t1` to `t9`, `r1c1` to `r3c3`, or `a` to `i`.

use std::collections::BTreeMap;

use super::columns::{BoardColumns, plain};
use crate::puzzle::Size;
use crate::text::error::{Problem, excerpt};
use crate::text::names::mentions_goal;

/// Four or more names that differ only in their numbers.
pub(super) struct Family {
    /// The letters that the names share.
    stem: String,
    /// The numbers in each name, and its column.
    members: Vec<(Vec<u32>, usize)>,
}

/// The families among some names, the largest first.
pub(super) fn families(names: &[String]) -> Vec<Family> {
    const LETTERS: &str = " ";
    let mut by_stem = BTreeMap::<String, Vec<_>>::new();
    for (column, name) in names.iter().enumerate() {
        let numbers: Vec<u32> =
            name.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect();
        let (stem, numbers) = match (plain(name).as_bytes(), numbers.is_empty()) {
            (&[letter], true) => (LETTERS.into(), vec![letter.into()]),
            (_, true) => continue,
            _ => (plain(name).replace(char::is_numeric, ""), numbers),
        };
        by_stem.entry(stem).or_default().push((numbers, column));
    }
    let is_board = |family: &Family| match &*family.stem {
        LETTERS => [9, 16].contains(&family.members.len()),
        // The names that pandas gives, and not a row of tiles.
        "" => {
            let mut places = family.members.iter().enumerate();
            Size::square(family.members.len()).is_some()
                && places.all(|(place, member)| names[member.1] == place.to_string())
        }
        _ => family.members.len() >= 4,
    };
    let mut families: Vec<_> = by_stem
        .into_iter()
        .map(|(stem, members)| Family { stem, members })
        .filter(is_board)
        .collect();
    families.sort_by_key(|family| (std::cmp::Reverse(family.members.len()), family.members[0].1));
    families
}

impl Family {
    pub(super) fn is_goal(&self) -> bool {
        self.stem == "g" || self.stem.starts_with("goal") || mentions_goal(&self.stem)
    }

    /// The columns in reading order, if their numbers leave no doubt about it.
    pub(super) fn place(self, names: &[String]) -> Result<BoardColumns, Problem> {
        let Family { stem, mut members } = self;
        let (doubt, was_sorted) =
            (Problem::CellOrder(excerpt(&names[members[0].1])), members.is_sorted());
        members.sort();
        let columns: Vec<_> = members.iter().map(|member| member.1).collect();
        if members
            .windows(2)
            .all(|pair| matches!((&pair[0].0[..], &pair[1].0[..]), (&[a], &[b]) if b - a == 1))
        {
            return Ok(BoardColumns { columns, shape: None });
        }
        // `r1c2`, `cell_1_2` or `a12`.
        let cell = |member: &(Vec<u32>, usize)| match member.0[..] {
            [digits] => (digits as usize / 10, digits as usize % 10),
            [row, .., col] => (row as usize, col as usize),
            [] => (0, 0),
        };
        let (top, left) = cell(&members[0]);
        let cols = members.iter().take_while(|member| cell(member).0 == top).count();
        let is_grid = members
            .iter()
            .enumerate()
            .all(|(place, member)| cell(member) == (top + place / cols, left + place % cols));
        let ends_with = |ends: [&str; 4]| ends.iter().any(|end| stem.ends_with(end));
        let is_row_first = ends_with(["rc", "rowcol", "rowcolumn", "yx"])
            || (was_sorted && !ends_with(["cr", "colrow", "columnrow", "xy"]));
        let shape = Size::new(members.len() / cols, cols).ok().filter(|_| is_grid && is_row_first);
        Ok(BoardColumns { columns, shape: Some(shape.ok_or(doubt)?) })
    }
}
