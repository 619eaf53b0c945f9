//! The name of a table, and what follows from it: its size in bytes, and the place of each entry.

use std::fmt;

use super::cells::{Cells, region};
use super::entry::Coding;
use super::orientation::Orientation;
use super::rank::factorial;
use super::regions::Regions;
use crate::puzzle::{Metric, Size};

/// The most cells that a full table covers.
const FULL_CELLS: usize = 12;
/// The most cells for which a full table also keeps the unreachable half.
const WHOLE_CELLS: usize = 9;

/// Which table: everything that its bytes depend on.
///
/// A table serves every goal whose blank a reflection can bring to the table's own blank cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TableId {
    pub(super) size: Size,
    /// The goal cells of the tiles that the table follows.
    pub(super) pattern: Cells,
    /// The lowest cell that the goal's blank reaches without moving one of those tiles.
    pub(super) blank: u8,
    pub(super) metric: Metric,
    /// The version of the file format: 1 for a full table, and 2 for a pattern table.
    pub(super) version: u32,
}

impl TableId {
    pub(super) fn new(size: Size, pattern: Cells, blank: usize) -> TableId {
        let blank = region(size, !pattern, blank).trailing_zeros() as u8;
        TableId { size, pattern, blank, metric: Metric::Single, version: 2 }
    }

    /// The table for the same goals in a metric; `None` if there is none.
    pub fn in_metric(self, metric: Metric) -> Option<TableId> {
        (self.is_full() || metric.is_single()).then_some(TableId { metric, ..self })
    }

    /// Whether every answer at this size is a lookup.
    pub fn has_full_table(size: Size) -> bool {
        size.cells() <= FULL_CELLS
    }

    pub(super) fn full(orientation: &Orientation, metric: Metric) -> TableId {
        let all = (1 << orientation.size.cells()) - 1;
        TableId {
            size: orientation.size,
            pattern: all & !(1 << orientation.blank),
            blank: orientation.blank as u8,
            metric,
            version: 1,
        }
    }

    /// Whether it is a pattern table of an earlier release. Those are listed and removed, but not read.
    pub fn is_outdated(self) -> bool {
        self.version == 1 && !self.is_full()
    }

    /// Whether the table follows every tile, and so holds exact distances and moves.
    pub fn is_full(self) -> bool {
        self.tiles() + 1 == self.size.cells()
    }

    /// Whether the table keeps only the reachable one of the ranks `2h` and `2h + 1`.
    pub(super) fn is_halved(self) -> bool {
        self.is_full() && self.size.cells() > WHOLE_CELLS
    }

    /// What one step of the blank's cell adds to a full table's index.
    ///
    /// A horizontal move keeps the rank, so with the blank's cell innermost it stays in its cache
    /// line. A halved table needs the rank innermost instead, to drop the index's last bit.
    pub(super) fn per_cell(self) -> usize {
        if self.is_halved() { factorial(self.tiles()) } else { 1 }
    }

    /// What one step of the rank adds to it.
    pub(super) fn per_rank(self) -> usize {
        if self.is_halved() { 1 } else { self.size.cells() }
    }

    /// A full table's index. The entry's position is this, or in a halved table half of it.
    pub(super) fn index(self, blank: usize, rank: usize) -> usize {
        blank * self.per_cell() + rank * self.per_rank()
    }

    /// How a full table's entries with this blank cell hold their distances.
    pub(super) fn coding(self, blank: usize) -> Coding {
        match self.metric {
            Metric::Single => Coding::halved(self.size.steps(blank, self.blank.into()) as u8 % 2),
            Metric::Multi => Coding::WHOLE,
        }
    }

    pub(super) fn tiles(self) -> usize {
        self.pattern.count_ones() as usize
    }

    /// The ways to place the table's tiles and the blank's region.
    fn placements(self) -> usize {
        let regions = match self.is_full() {
            true => self.size.cells(),
            false => Regions::of(self.size, self.tiles()).count,
        };
        regions * factorial(self.tiles())
    }

    /// The placements that the goal can reach.
    pub(super) fn reachable(self) -> u64 {
        (self.placements() >> usize::from(self.is_full())) as u64
    }

    /// The bytes of entries. The file adds a header of under 100 KB.
    pub fn bytes(self) -> usize {
        self.placements() >> if self.is_full() { usize::from(self.is_halved()) } else { 3 }
    }

    /// The name of the table's file.
    pub fn file_name(self) -> String {
        let kind = match self.metric {
            Metric::Multi => "-multi".into(),
            Metric::Single if self.is_full() => String::new(),
            Metric::Single => format!("-p{:04x}", self.pattern),
        };
        let rows = self.size.rows();
        let cols = self.size.cols();
        format!("{rows}x{cols}{kind}-b{}.v{}.tilebase", self.blank, self.version)
    }
}

/// Such as `3x4 table`, which also serves 4x3.
impl fmt::Display for TableId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.size.rows();
        let cols = self.size.cols();
        match self.is_full() {
            true if self.metric.is_single() => write!(f, "{cols}x{rows} table"),
            true => write!(f, "{cols}x{rows} multi-tile table"),
            false => write!(f, "{cols}x{rows} pattern table of {} tiles", self.tiles()),
        }
    }
}
