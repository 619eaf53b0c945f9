//! Which rows belong to one board.
//!
//! A row continues a grid if most of its tiles are new, so boards need no gap between them.

use super::cells::{COMPACT_DIGITS, Run};
use super::grid::{self, Spelling};
use super::items::ItemKind;
use super::window::{NeedMore, Window};
use crate::puzzle::{Board, Size};
use crate::text::error::Problem;

/// A line with this many cells is not held back to see whether a grid goes on below it.
const WHOLE_LINE: usize = 9;

/// Some rows, and the board that they make.
pub(super) struct Group {
    /// With a cell for each tile.
    pub(super) rows: Vec<Run>,
    /// The place in the window after the last of them.
    pub(super) end: usize,
    pub(super) board: Result<Board, Problem>,
}

/// The group that starts at a place; `None` if no row is there. `size` is the size that it must have.
pub(super) fn group(
    window: Window<'_>,
    from: usize,
    size: Option<Size>,
) -> Result<Option<Group>, NeedMore> {
    let Some(first) = window.row(from)? else { return Ok(None) };
    // A word alone starts no grid, and whoever typed it need not wait for the error.
    if let (Some(problem), [_]) = (&first.run.problem, &first.run.cells[..]) {
        let rows = vec![first.run.clone()];
        return Ok(Some(Group { rows, end: from + 1, board: Err(problem.clone()) }));
    }
    let mut likeliest = None::<Group>;
    for &spelling in first.run.spellings() {
        let grouper = Grouper { window, size, spelling };
        let group = grouper.rows_with_new_tiles(&first.run, from)?;
        let group = grouper.as_square(from, &group)?.unwrap_or(group);
        // The top of a grid with a mistake in it is not a smaller board.
        let is_part = likeliest.as_ref().is_some_and(|whole| {
            whole.end > group.end && widest(&whole.rows) == widest(&group.rows)
        });
        if group.board.is_ok() && !is_part {
            return Ok(Some(group));
        }
        likeliest = likeliest.or(Some(group));
    }
    Ok(likeliest)
}

/// The end of a second board in the line of the row before `from`, with no brackets around both.
pub(super) fn second_board_in_line(
    window: Window<'_>,
    from: usize,
    size: Option<Size>,
) -> Result<Option<usize>, NeedMore> {
    let arrived = window.without_waiting();
    let next = arrived.skip_gaps(from)?;
    let Some(row) = arrived.row(next)? else { return Ok(None) };
    if row.is_in_list || window.items[next].line != window.items[from - 1].line {
        return Ok(None);
    }
    let second = group(window, next, size)?;
    Ok(second.filter(|second| second.board.is_ok()).map(|second| second.end))
}

#[derive(Clone, Copy)]
struct Grouper<'a> {
    window: Window<'a>,
    size: Option<Size>,
    spelling: Spelling,
}

impl Grouper<'_> {
    /// The row at a place, and those after it whose tiles are mostly new.
    fn rows_with_new_tiles(self, first: &Run, from: usize) -> Result<Group, NeedMore> {
        let rows = vec![first.spelt(self.spelling)];
        let width = rows[0].cells.len();
        let mut group = Group { board: grid::board(&rows, self.size), rows, end: from + 1 };
        let arrived = self.window.without_waiting();
        if self.is_whole(&group) || (width >= WHOLE_LINE && arrived.item(group.end)?.is_none()) {
            return Ok(group);
        }

        // If an empty line follows the first row, one may follow each.
        let has_gaps = matches!(self.window.kind(group.end)?, Some(ItemKind::EmptyLine));
        let mut cells = width;
        while cells <= 2 * Size::MAX_CELLS {
            // A person ends a board with an empty line, and then expects the answer.
            let may_be_whole =
                width >= WHOLE_LINE || (group.rows.len() == 1 && group.board.is_ok());
            let window = if has_gaps && may_be_whole { arrived } else { self.window };
            let next = if has_gaps { window.skip_gaps(group.end)? } else { group.end };
            match (Grouper { window, ..self }).similar_row(next, width)? {
                Some(row) if continues(&group.rows, &row) => {
                    cells += row.cells.len();
                    group.rows.push(row);
                    group.end = next + 1;
                }
                _ => break,
            }
        }
        if group.rows.len() > 1 {
            group.board = grid::board(&group.rows, self.size);
        }
        Ok(group)
    }

    /// Whether one row cannot be the top of a grid.
    fn is_whole(self, alone: &Group) -> bool {
        let row = &alone.rows[0];
        let shows_shape = match &alone.board {
            Ok(board) => self.size.is_some() || board.size().rows() != board.size().cols(),
            Err(_) => false,
        };
        let is_one_number = self.spelling == Spelling::Digits && row.cells.len() >= COMPACT_DIGITS;
        shows_shape || is_one_number || row.has_slashes()
    }

    /// A row that is as wide as the first of its grid, or one cell wider or narrower.
    fn similar_row(self, place: usize, width: usize) -> Result<Option<Run>, NeedMore> {
        let Some(row) = self.window.row(place)? else { return Ok(None) };
        let row = row.run.spelt(self.spelling);
        let is_board = row.has_slashes() || row.cells[0].digits >= COMPACT_DIGITS;
        Ok((row.cells.len().abs_diff(width) <= 1 && !is_board).then_some(row))
    }

    /// A group with too few rows for a square, completed with the rows that follow it, unless they
    /// are a board of their own. So a grid with a mistake gives one error, not one for each row.
    fn as_square(self, from: usize, group: &Group) -> Result<Option<Group>, NeedMore> {
        let height = group.rows.len();
        let width = widest(&group.rows);
        let wanted = match (self.size, width) {
            (Some(size), 1) => size.cells(),
            (Some(size), _) => size.rows(),
            (None, 1) => next_square(height),
            (None, _) => width,
        };
        let is_flat_list = height == 1 && width > 3;
        let has_gaps = group.end != from + height;
        if height >= wanted || is_flat_list || has_gaps {
            return Ok(None);
        }
        let mut rows = Vec::new();
        while rows.len() <= wanted
            && let Some(row) = self.similar_row(from + rows.len(), width)?
        {
            rows.push(row);
        }
        let fits = rows.len() == wanted || (rows.len() > wanted && group.board.is_err());
        if !fits || self.starts_board(group.end)? {
            return Ok(None);
        }
        rows.truncate(wanted);
        Ok(Some(Group { end: from + wanted, board: grid::board(&rows, self.size), rows }))
    }

    fn starts_board(self, place: usize) -> Result<bool, NeedMore> {
        let Some(row) = self.window.row(place)? else { return Ok(false) };
        Ok(self.rows_with_new_tiles(&row.run, place)?.board.is_ok())
    }
}

/// Whether most tiles of a row are not in a grid yet.
fn continues(rows: &[Run], next: &Run) -> bool {
    let is_known = |tile: u64| rows.iter().any(|row| row.has(tile));
    let new_tiles = next.cells.iter().filter(|cell| !is_known(cell.value)).count();
    if 2 * new_tiles <= next.cells.len() {
        return false;
    }
    // A row of another width does not spoil a whole square.
    let may_be_square = next.cells.len() != rows.len() && rows.len() == widest(rows) && is_known(0);
    !(may_be_square && grid::board(rows, None).is_ok())
}

/// The fewest cells of a square board that has at least so many.
fn next_square(cells: usize) -> usize {
    let side = (cells - 1).isqrt() + 1;
    side.max(2).pow(2)
}

fn widest(rows: &[Run]) -> usize {
    rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
}
