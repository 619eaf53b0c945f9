//! Which rows belong to one board.
//!
//! A row continues a grid if most of its tiles are new, so boards need no gap between them.

use super::cells::{COMPACT_DIGITS, Run};
use super::grid::{self, Spelling};
use super::items::{Item, Items, Lines, Row};
use crate::puzzle::{Board, Size};
use crate::text::error::Problem;

/// A line with this many cells is not held back to see whether a grid goes on below it.
const WHOLE_LINE: usize = 9;

/// Some rows, and the board that they make.
pub(super) struct Group {
    /// With a cell for each tile.
    pub(super) rows: Vec<Run>,
    /// The place in the queue after the last of them.
    pub(super) end: usize,
    pub(super) board: Result<Board, Problem>,
}

/// Looks ahead in the queue, and takes nothing from it.
pub(super) struct Lookahead<'a> {
    pub(super) items: &'a mut Items,
    pub(super) lines: &'a mut dyn Lines,
    /// The size that boards must have.
    pub(super) size: Option<Size>,
}

impl Lookahead<'_> {
    pub(super) fn item(&mut self, index: usize) -> Option<&Item> {
        self.items.peek(self.lines, index).map(|found| &found.1)
    }

    pub(super) fn row(&mut self, index: usize) -> Option<&Row> {
        if let Some(Item::Row(row)) = self.item(index) { Some(row) } else { None }
    }

    pub(super) fn must_wait(&mut self, index: usize) -> bool {
        self.items.must_wait(self.lines, index)
    }

    /// The place of the next item that is no empty line or end of a grid. With `may_wait` false, it
    /// is the place of the first item that has not arrived, if that comes sooner.
    pub(super) fn skip_gaps(&mut self, from: usize, may_wait: bool) -> usize {
        const MOST_GAPS: usize = 100;
        let is_gap = |index: &usize| {
            (may_wait || !self.must_wait(*index))
                && matches!(self.item(*index), Some(Item::EmptyLine | Item::End))
        };
        from + (from..from + MOST_GAPS).take_while(is_gap).count()
    }

    /// The group that starts at a place; `None` if no row is there.
    pub(super) fn group(&mut self, from: usize) -> Option<Group> {
        // A word alone starts no grid, and whoever typed it need not wait for the error.
        if let run @ Run { problem: Some(problem), cells, .. } = &self.row(from)?.run
            && cells.len() == 1
        {
            return Some(Group {
                rows: vec![run.clone()],
                end: from + 1,
                board: Err(problem.clone()),
            });
        }
        let mut likeliest = None::<Group>;
        for &spelling in self.row(from)?.run.spellings() {
            let group = self.new_rows(from, spelling)?;
            let group = self.as_square(from, &group, spelling).unwrap_or(group);
            // The top of a grid with a mistake in it is not a smaller board.
            let is_part = likeliest.as_ref().is_some_and(|whole| {
                whole.end > group.end && widest(&whole.rows) == widest(&group.rows)
            });
            if group.board.is_ok() && !is_part {
                return Some(group);
            }
            likeliest = likeliest.or(Some(group));
        }
        likeliest
    }

    /// The end of a second board in the line of the row before `from`, with no brackets around both.
    pub(super) fn second_board_in_line(&mut self, from: usize) -> Option<usize> {
        let line = self.items.peek(self.lines, from - 1)?.0;
        let next = self.skip_gaps(from, false);
        let is_same_line = !self.must_wait(next) && self.items.peek(self.lines, next)?.0 == line;
        let is_apart = is_same_line && !self.row(next)?.is_in_list;
        is_apart
            .then(|| self.group(next))?
            .filter(|group| group.board.is_ok())
            .map(|group| group.end)
    }

    /// The first row, and those after it whose tiles are mostly new.
    fn new_rows(&mut self, from: usize, spelling: Spelling) -> Option<Group> {
        let mut rows = vec![self.row(from)?.run.spelt(spelling)];
        let (width, alone) = (rows[0].cells.len(), grid::board(&rows, self.size));
        let shows_shape = alone
            .as_ref()
            .is_ok_and(|board| self.size.is_some() || board.size().rows() != board.size().cols());
        let may_wait = width < WHOLE_LINE;
        let is_too_wide = spelling == Spelling::Digits && width >= COMPACT_DIGITS;
        let is_whole = shows_shape || is_too_wide || rows[0].has_slashes();
        if is_whole || (!may_wait && self.must_wait(from + 1)) {
            return Some(Group { rows, end: from + 1, board: alone });
        }
        // If an empty line follows the first row, one may follow each.
        let has_gaps = matches!(self.item(from + 1), Some(Item::EmptyLine));
        let (mut end, mut cells) = (from + 1, width);
        while cells <= 2 * Size::MAX_CELLS {
            let may_wait = may_wait && (rows.len() > 1 || alone.is_err());
            let next = if has_gaps { self.skip_gaps(end, may_wait) } else { end };
            let has_arrived = !has_gaps || may_wait || !self.must_wait(next);
            let Some(row) = has_arrived.then(|| self.similar_row(next, width, spelling)).flatten()
            else {
                break;
            };
            let is_new =
                |value: u64| rows.iter().flat_map(|row| &row.cells).all(|cell| cell.value != value);
            let new_tiles = row.cells.iter().filter(|cell| is_new(cell.value)).count();
            let is_square = || {
                let has_blank = rows.iter().any(|row| row.has(0));
                rows.len() == widest(&rows) && has_blank && grid::board(&rows, None).is_ok()
            };
            if 2 * new_tiles <= row.cells.len() || (row.cells.len() != rows.len() && is_square()) {
                break;
            }
            (end, cells) = (next + 1, cells + row.cells.len());
            rows.push(row);
        }
        let board = if rows.len() == 1 { alone } else { grid::board(&rows, self.size) };
        Some(Group { rows, end, board })
    }

    /// A row that is as wide as the first of its grid, or one cell wider or narrower.
    fn similar_row(&mut self, index: usize, width: usize, spelling: Spelling) -> Option<Run> {
        let row = self.row(index)?.run.spelt(spelling);
        let is_board = row.has_slashes() || row.cells[0].digits >= COMPACT_DIGITS;
        (row.cells.len().abs_diff(width) <= 1 && !is_board).then_some(row)
    }

    /// A group with too few rows for a square, completed with the rows that follow it, unless they
    /// are a board of their own. So a grid with a mistake gives one error, not one for each row.
    fn as_square(&mut self, from: usize, group: &Group, spelling: Spelling) -> Option<Group> {
        let (height, width) = (group.rows.len(), widest(&group.rows));
        let square = match (self.size, width) {
            (Some(size), 1) => size.cells(),
            (Some(size), _) => size.rows(),
            (None, 1) => (2..).map(|side| side * side).find(|&cells| cells >= height)?,
            (None, _) => width,
        };
        if height >= square || (height == 1 && width > 3) || group.end != from + height {
            return None;
        }
        let mut rows: Vec<Run> = (from..=from + square)
            .map_while(|index| self.similar_row(index, width, spelling))
            .collect();
        let fits = rows.len() == square || (rows.len() > square && group.board.is_err());
        if !fits || self.new_rows(group.end, spelling)?.board.is_ok() {
            return None;
        }
        rows.truncate(square);
        Some(Group { end: from + square, board: grid::board(&rows, self.size), rows })
    }
}

fn widest(rows: &[Run]) -> usize {
    rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
}
