//! Which tables there are.

use super::cells::Cells;
use super::id::TableId;
use super::orientation::Orientation;
use super::partition;
use crate::puzzle::{Board, Metric, Size};

/// No table has a longer side, or more cells.
const LONGEST_SIDE: usize = 8;
const MOST_CELLS: usize = 25;

impl TableId {
    /// The tables that serve a goal: one up to 12 cells, a set of pattern tables for 2x7, 2x8, 3x5,
    /// 3x6, 4x4, 4x5 and 5x5, and none otherwise. `large` chooses the 7-8 set for 4x4.
    pub fn for_goal(goal: &Board, large: bool) -> Vec<TableId> {
        if TableId::has_full_table(goal.size()) {
            return vec![TableId::full(&Orientation::new(goal), Metric::Single)];
        }
        let patterns = partition::partitions(goal, large).into_iter().flatten();
        let ids: indexmap::IndexSet<_> = patterns.map(|pattern| pattern.table).collect();
        ids.into_iter().collect()
    }

    /// Every table that this release can write for one size, or for all.
    pub(super) fn all(only: Option<Size>) -> Vec<TableId> {
        let mut ids = Vec::new();
        for size in small_sizes().filter(|&size| only.is_none_or(|only| only == size)) {
            let cells = size.cells();
            for blank in 0..cells {
                let goal = Board::from_fn(size, |cell| ((cell + cells - blank) % cells) as u8);
                ids.extend(TableId::for_goal(&goal, false));
                ids.extend(TableId::for_goal(&goal, true));
            }
        }
        ids.extend(ids.clone().into_iter().filter_map(|id| id.in_metric(Metric::Multi)));
        ids.sort();
        ids.dedup();
        ids
    }

    /// The pattern table of format version 1 that a file's name stands for.
    pub(super) fn outdated(name: &str) -> Option<TableId> {
        let (size, rest) = name.strip_suffix(".v1.tilebase")?.split_once("-p")?;
        let (pattern, blank) = rest.split_once("-b")?;
        let id = TableId {
            size: size.parse().ok()?,
            pattern: Cells::from_str_radix(pattern, 16).ok()?,
            blank: blank.parse().ok()?,
            metric: Metric::Single,
            version: 1,
        };
        (partition::has_patterns(id.size) && id.file_name() == name).then_some(id)
    }
}

fn small_sizes() -> impl Iterator<Item = Size> {
    let mut sizes = Vec::new();
    for rows in 2..=LONGEST_SIDE {
        sizes.extend((2..=LONGEST_SIDE).flat_map(|cols| Size::new(rows, cols)));
    }
    sizes.into_iter().filter(|size| size.cells() <= MOST_CELLS)
}
