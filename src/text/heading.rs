//! Lines of one or two numbers, which may give a size or a count, be a tile each, or be rows.
//!
//! Each reading is tried on the lines that follow, and the one that gives a sound board wins.

use super::grid::{self, Cell, Row, repeats};
use super::grouping::{Group, Waiting, rows_of};
use super::segment::Segment;
use crate::puzzle::Size;

/// A column of the most cells, after a count line and a size line.
const LONGEST_COLUMN: usize = Size::MAX_CELLS + 2;

#[derive(Clone, Copy)]
pub(super) enum Heading {
    /// A side, or a count of boards.
    Number(usize),
    Size(Size),
}

impl Waiting<'_> {
    /// `Some(None)` if the first line starts a grid or is a board; `None` if it is too soon to tell.
    pub(super) fn heading_or_column(&self) -> Option<Option<Group>> {
        let first = &self.lines[0];
        match first.word().map(str::len) {
            _ if first.problem.is_some() => Some(None),
            Some(4..) => self.long_count(),
            Some(_) if first.as_one_cell().is_some() => self.short_numbers(),
            _ => self.size_line(),
        }
    }

    fn short_numbers(&self) -> Option<Option<Group>> {
        let (cells, has_ended) = self.column();
        let could_be_tiles =
            cells.iter().skip(1).take(3).all(|cell| cell.number() <= Size::MAX_CELLS);
        if could_be_tiles && !has_ended && cells.len() < LONGEST_COLUMN {
            return None;
        }
        let heading = Group::Heading(Heading::Number(cells[0].number()));
        if let Some((headings, size)) = self.sound_column(&cells, has_ended) {
            return Some(Some(if headings == 0 { Group::Column(size.cells()) } else { heading }));
        }
        // Digits run together make rows of two or three, and three-digit ones can be one off.
        let length =
            |index: usize| self.lines.get(index).and_then(Segment::word).map_or(0, str::len);
        let starts_rows = |index| {
            length(index) >= 2 && length(index).abs_diff(length(index + 1)) <= length(index) - 2
        };
        let square_follows = || {
            self.line(length(0))?;
            Some(
                self.lines
                    .get(1..=length(0))
                    .is_some_and(|rows| grid::board(&rows_of(rows), self.size).is_ok()),
            )
        };
        Some(if starts_rows(0) && (cells.len() < 6 || starts_rows(2) && starts_rows(3)) {
            (self.at_start && !self.is_board(self.height()?) && square_follows()?)
                .then_some(heading)
        } else if cells[0] != Cell::BLANK
            && (cells.len() <= 2
                || starts_rows(1)
                || (length(1) == 1 && starts_rows(2) && starts_rows(3)))
        {
            Some(heading)
        } else {
            Some(Group::Column(cells.len()))
        })
    }

    /// The first lines that are one cell each, and whether no more can follow.
    fn column(&self) -> (Vec<Cell>, bool) {
        let lines = self.lines;
        let short = lines.iter().take_while(|line| {
            line.problem.is_none() && line.word().is_some_and(|word| word.len() <= 3)
        });
        let mut cells: Vec<Cell> = short.map_while(Segment::as_one_cell).collect();
        // An empty line ends it, unless it only follows the headings, or follows every line.
        let is_break = |&index: &usize| {
            lines.get(index).map_or(self.gap, |line| line.after_gap) && !lines[index - 1].after_gap
        };
        let end = (3..=cells.len()).find(is_break);
        cells.truncate(end.unwrap_or(cells.len()));
        let has_ended = self.closed || end.is_some() || cells.len() < lines.len();
        (cells, has_ended)
    }

    /// The headings before the largest sound board in a column, and its size. No odd cells may be
    /// left over, as they would be if it were only the start of a faulty board.
    fn sound_column(&self, cells: &[Cell], has_ended: bool) -> Option<(usize, Size)> {
        let squares = (2..=16).rev().filter_map(|side| Size::new(side, side).ok());
        let sizes: Vec<Size> = self.size.map_or_else(|| squares.collect(), |size| vec![size]);
        sizes.into_iter().flat_map(|size| [0, 1, 2].map(|headings| (headings, size))).find(
            |&(headings, size)| {
                let Some((column, rest)) =
                    cells.get(headings..).and_then(|cells| cells.split_at_checked(size.cells()))
                else {
                    return false;
                };
                let is_even = rest.len() % size.cells() == 0
                    || (headings > 0 && rest.len() % (size.cells() + 1) == 0);
                (is_even || !has_ended)
                    && grid::board(&[Row::of(column.iter().copied())], Some(size)).is_ok()
            },
        )
    }

    /// A first line of four to seven digits is a count, unless it looks like a board or its row.
    fn long_count(&self) -> Option<Option<Group>> {
        let first = &self.lines[0];
        let word =
            first.word().filter(|word| self.at_start && word.len() <= 7 && !word.starts_with('0'));
        let Some(count) = word.and_then(|word| word.parse().ok()) else { return self.size_line() };
        let (digits, are_distinct) = (first.cells().len(), repeats(&[], first.cells()) == 0);
        let is_board = self.size.map_or(8, Size::cells).abs_diff(digits) <= 1
            || first.rows[0].is_permutation();
        let is_tiles = are_distinct
            && (is_board || self.line(1)?.is_some_and(|next| next.cells().len() == digits));
        Some((!is_tiles).then_some(Group::Heading(Heading::Number(count))))
    }

    /// Two numbers are a size, unless they are the first row of a sound grid.
    fn size_line(&self) -> Option<Option<Group>> {
        let first = &self.lines[0];
        let Some(size) = first.pair.and_then(|(rows, cols)| Size::new(rows, cols).ok()) else {
            return Some(None);
        };
        let heading = Group::Heading(Heading::Size(size));
        let is_like_first = |next: &Segment| next.cells().len() == first.cells().len();
        if size.rows() == size.cols() || !self.line(1)?.is_some_and(is_like_first) {
            return Some(Some(heading));
        }
        self.line(size.rows())?;
        let rest = self
            .lines
            .get(1..=size.rows())
            .filter(|rest| grid::board(&rows_of(rest), Some(size)).is_ok());
        // With both readings sound, it is a size line if the grid ends exactly where it says.
        let fits = rest.is_some()
            && (!self.is_board(self.height()?)
                || self
                    .line(size.rows() + 1)?
                    .is_none_or(|next| next.after_gap || next.pair == first.pair));
        Some(fits.then_some(heading))
    }
}
