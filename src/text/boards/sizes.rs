//! A size or a count on a line of its own.

use super::cells::{Cell, Run};
use super::grouping::group;
use super::window::{NeedMore, Window};
use crate::puzzle::Size;
use crate::text::error::Problem;

/// A line before a board, such as `3`, `3 4` or `3x4`.
#[derive(Clone, Copy)]
pub(super) struct SizeLine {
    pub(super) line: u64,
    says: Says,
    /// One number at the top of a file may count its boards.
    pub(super) may_be_count: bool,
}

#[derive(Clone, Copy)]
enum Says {
    Size(Size),
    /// The side of a square, or its number of tiles.
    Number(u64),
}

/// The line that counts the boards of a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Count {
    pub(super) line: u64,
    pub(super) boards: u64,
}

impl SizeLine {
    pub(super) fn size(self) -> Option<Size> {
        if let Says::Size(size) = self.says { Some(size) } else { None }
    }

    pub(super) fn as_count(self) -> Option<Count> {
        match self.says {
            Says::Number(boards) if self.may_be_count => Some(Count { line: self.line, boards }),
            _ => None,
        }
    }

    /// Compares it with the board below. Returns it as a count if it can only be one.
    pub(super) fn check(self, found: Size) -> Result<Option<Count>, Problem> {
        let number = match self.says {
            Says::Size(expected) if expected == found => return Ok(None),
            Says::Size(expected) => return Err(Problem::OtherSize { expected, found }),
            Says::Number(number) => number,
        };
        let is_width = number == found.cols() as u64;
        let is_height = number == found.rows() as u64;
        let counts_tiles = number + 1 == found.cells() as u64;
        if counts_tiles || (is_width && is_height) {
            Ok(None)
        } else if is_width {
            Err(Problem::SizeLine { side: number, found })
        } else {
            self.as_count().map(Some).ok_or(Problem::Stray)
        }
    }
}

/// The first row of a window as a size line, unless it starts a board. `size` is the size that
/// boards must have.
pub(super) fn size_line(
    window: Window<'_>,
    size: Option<Size>,
    is_first: bool,
) -> Result<Option<SizeLine>, NeedMore> {
    let Some(says) = window.row(0)?.and_then(|row| says(&row.run)) else { return Ok(None) };
    let may_be_count = is_first && matches!(says, Says::Number(_));
    let size_line = SizeLine { line: window.items[0].line, says, may_be_count };
    let Some(own) = group(window, 0, size)? else { return Ok(None) };
    if own.board.is_ok() {
        return Ok(has_its_board_below(window, says)?.then_some(size_line));
    }
    let below = group(window, window.skip_gaps(1)?, size)?;
    let is_size = match below.map(|below| below.board) {
        Some(Ok(board)) => size_line.check(board.size()) != Err(Problem::Stray),
        // It stands alone, or above one more number: a count and a size.
        _ => own.end == 1 || (own.end == 2 && own.rows[1].cells.len() == 1),
    };
    Ok(is_size.then_some(size_line))
}

fn says(run: &Run) -> Option<Says> {
    if run.problem.is_some() {
        return None;
    }
    match &run.cells[..] {
        [cell] if cell.digits > 0 && !looks_like_tiles(cell.value) => {
            Some(Says::Number(cell.value))
        }
        // The `x` of `3x4` has been read as a blank.
        [rows, cols] | [rows, Cell { digits: 0, .. }, cols] => {
            let size = Size::new(rows.value.try_into().ok()?, cols.value.try_into().ok()?);
            size.ok().map(Says::Size)
        }
        _ => None,
    }
}

/// Whether a number is too long for a count, or has six digits or more that all differ.
fn looks_like_tiles(number: u64) -> bool {
    let digits = number.to_string();
    let is_new = |(at, digit)| !digits[..at].contains(digit);
    digits.len() > 7 || (digits.len() > 5 && digits.char_indices().all(is_new))
}

/// A size could pass for the start of a board: `3 2` for a row, or `3` for the first of a column of
/// tiles. What stands below it tells.
fn has_its_board_below(window: Window<'_>, says: Says) -> Result<bool, NeedMore> {
    match says {
        Says::Size(size) => {
            Ok(group(window, 1, Some(size))?.is_some_and(|below| below.board.is_ok()))
        }
        Says::Number(side @ 2..=16) => {
            let cells = (side * side) as usize;
            let mut column = 0;
            while column <= cells
                && window.row(column + 1)?.is_some_and(|row| row.run.cells.len() == 1)
            {
                column += 1;
            }
            Ok(column == cells)
        }
        Says::Number(_) => Ok(false),
    }
}
