//! Which lines belong to the same board.
//!
//! The rows of one grid share no tile, while two boards share nearly all. So a line continues a
//! grid if most of its tiles are new, and a grid that is not yet square takes a line even if they
//! are not, which makes a faulty square one error.

use super::grid::{self, Cell, Row, is_self_contained, repeats};
use super::heading::Heading;
use super::segment::Segment;
use crate::puzzle::Size;

/// What the first of the waiting lines are.
pub(super) enum Group {
    /// One line that gives a size or a count.
    Heading(Heading),
    /// So many lines, each a row; a single one is a flat list.
    Rows(usize),
    /// So many lines, each a cell.
    Column(usize),
}

/// Lines that wait to be grouped, and what is known about them.
pub(super) struct Waiting<'a> {
    /// Never empty.
    pub(super) lines: &'a [Segment],
    /// No more lines can join them.
    pub(super) closed: bool,
    /// An empty line has come after them.
    pub(super) gap: bool,
    /// Whoever sent them may be waiting for an answer.
    pub(super) impatient: bool,
    pub(super) at_start: bool,
    pub(super) size: Option<Size>,
}

impl Waiting<'_> {
    /// `None` if it takes another line to tell.
    pub(super) fn group(&self) -> Option<Group> {
        self.heading_or_column()?.or_else(|| self.height().map(Group::Rows))
    }

    /// The line at `index`; `Some(None)` if there will be none, `None` if it may yet come.
    pub(super) fn line(&self, index: usize) -> Option<Option<&Segment>> {
        let line = self.lines.get(index);
        (line.is_some() || self.closed).then_some(line)
    }

    /// How many lines the first board has.
    pub(super) fn height(&self) -> Option<usize> {
        let first = self.lines[0].cells();
        if let Some(size) = self.size {
            if first.len() + 1 >= size.cells() && first.len() > size.cols() + 1 {
                return Some(1);
            }
            let is_row = |line: &Segment| line.cells().len() == size.cols();
            if is_row(&self.lines[0])
                || (first.len().abs_diff(size.cols()) == 1 && self.line(1)?.is_some_and(is_row))
            {
                let ends = |height| {
                    self.line(height)
                        .map(|next| next.is_none_or(|next| self.ends_at_gap(height, next)))
                };
                for height in 1..size.rows() {
                    if ends(height)? {
                        return Some(height);
                    }
                }
                return Some(size.rows());
            }
        }
        let is_square = |cells: &[Cell]| {
            cells.len() >= 9 && Size::square(cells.len()).is_some() && is_self_contained(cells)
        };
        let is_one_line = is_square(first) || is_square(&first[1.min(first.len())..]);
        let is_too_wide = first.len() > Size::MAX_CELLS / 2
            || (first.len() > 5 && self.lines[0].rows[0].run_together);
        if is_too_wide || (is_one_line && self.impatient && self.lines.len() == 1) {
            return Some(1);
        }
        let mut height = 1;
        while height <= Size::MAX_CELLS / 2
            && !(height == self.lines.len() && self.gap && self.is_done_at_gap(height))
            && let Some(next) = self.line(height)?
            && self.continues(height, next)?
        {
            height += 1;
        }
        Some(height)
    }

    fn continues(&self, height: usize, next: &Segment) -> Option<bool> {
        let (so_far, cells) = (cells_of(&self.lines[..height]), next.cells());
        let width = so_far.len().div_ceil(height);
        let is_new = 2 * repeats(&so_far, cells) < cells.len();
        let fits = cells.len().abs_diff(width) <= 1;
        if self.ends_at_gap(height, next) || (cells.len() > width + 1 && cells.len() >= 8) {
            return Some(false);
        }
        if height == 1 {
            let is_board =
                is_self_contained(&so_far) && (width >= 8 || so_far.contains(&Cell::BLANK));
            let is_sound = next.problem.is_none() && cells.len() == width;
            return Some(match width {
                _ if is_board => is_new && is_sound,
                ..8 => fits || (is_new && cells.len() > 1),
                _ => is_new && fits,
            });
        }
        if height >= width {
            let is_size_line = next.pair.is_some_and(|(rows, cols)| rows == cols);
            let is_extra = cells.len() < width;
            return Some(
                fits && !is_size_line
                    && !is_extra
                    && (is_new || self.is_odd_row_out(height, cells)?),
            );
        }
        // Two rectangles, one directly below the other, each lack the tiles that a square needs.
        let is_rectangle = |cells: &[Cell]| {
            cells.iter().all(|cell| cell.number() < so_far.len() + usize::from(so_far.len() >= 9))
        };
        if is_new || !is_rectangle(&so_far) {
            return Some(true);
        }
        if !fits {
            return Some(!self.is_board(height));
        }
        self.line(2 * height - 1)?;
        Some(!self.lines.get(height..2 * height).is_some_and(|twin| is_rectangle(&cells_of(twin))))
    }

    /// Whether the line at `height` is the faulty last row of a tall grid: it has a tile that is
    /// too high for the board so far, and no other board follows.
    fn is_odd_row_out(&self, height: usize, cells: &[Cell]) -> Option<bool> {
        let cells_so_far = cells_of(&self.lines[..height]).len();
        if self.is_board(height) && cells.iter().all(|cell| cell.number() <= cells_so_far) {
            return Some(false);
        }
        Some(self.line(height + 1)?.is_none_or(|line| line.after_gap))
    }

    fn ends_at_gap(&self, height: usize, next: &Segment) -> bool {
        let so_far = || cells_of(&self.lines[..height]);
        let is_row = || {
            repeats(&so_far(), next.cells()) == 0
                && next.cells().len().abs_diff(self.lines[0].cells().len()) <= 1
        };
        next.after_gap && (self.is_done_at_gap(height) || !is_row())
    }

    /// An empty line ends a grid that is square or sound, unless there is one after every row.
    fn is_done_at_gap(&self, height: usize) -> bool {
        let is_double_spaced = height > 1 && self.lines[1].after_gap;
        !is_double_spaced && (height >= self.lines[0].cells().len() || self.is_board(height))
    }

    pub(super) fn is_board(&self, height: usize) -> bool {
        grid::board(&rows_of(&self.lines[..height]), self.size).is_ok()
    }
}

pub(super) fn rows_of(lines: &[Segment]) -> Vec<Row> {
    lines.iter().flat_map(|line| line.rows.iter().cloned()).collect()
}

fn cells_of(lines: &[Segment]) -> Vec<Cell> {
    lines.iter().flat_map(Segment::cells).copied().collect()
}
