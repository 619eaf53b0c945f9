//! The numbers that are not tiles: a size or a count on a line of its own, and a line's number.

use super::cells::{Cell, Gap, Run};
use super::grid;
use super::grouping::{Group, Lookahead};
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

impl SizeLine {
    pub(super) fn size(self) -> Option<Size> {
        if let Says::Size(size) = self.says { Some(size) } else { None }
    }

    /// Its line and its number, if it may count the boards.
    pub(super) fn as_count(self) -> Option<(u64, u64)> {
        match self.says {
            Says::Number(number) if self.may_be_count => Some((self.line, number)),
            _ => None,
        }
    }

    /// Compares it with the board below. If it can only be a count, returns [`SizeLine::as_count`].
    pub(super) fn check(self, found: Size) -> Result<Option<(u64, u64)>, Problem> {
        let [rows, cols, tiles] = [found.rows(), found.cols(), found.cells() - 1].map(|n| n as u64);
        match self.says {
            Says::Size(expected) if expected != found => {
                Err(Problem::OtherSize { expected, found })
            }
            Says::Size(_) => Ok(None),
            Says::Number(number) if number == tiles || [rows, cols] == [number; 2] => Ok(None),
            Says::Number(side) if side == cols => Err(Problem::SizeLine { side, found }),
            Says::Number(_) => self.as_count().map(Some).ok_or(Problem::Stray),
        }
    }
}

/// The first row of the queue as a size line, unless it starts a board.
pub(super) fn size_line(ahead: &mut Lookahead<'_>, line: u64, is_first: bool) -> Option<SizeLine> {
    let run = &ahead.row(0).filter(|row| row.run.problem.is_none())?.run;
    let says = match &run.cells[..] {
        [cell] if cell.digits > 0 && !looks_like_tiles(cell.value) => Says::Number(cell.value),
        // The `x` of `3x4` has been read as a blank.
        [rows, cols] | [rows, Cell { digits: 0, .. }, cols] => {
            Says::Size(Size::new(rows.value.try_into().ok()?, cols.value.try_into().ok()?).ok()?)
        }
        _ => return None,
    };
    let may_be_count = is_first && matches!(says, Says::Number(_));
    let (size_line, group) = (SizeLine { line, says, may_be_count }, ahead.group(0)?);
    if group.board.is_ok() {
        return has_its_board_below(ahead, says).then_some(size_line);
    }
    let next = ahead.skip_gaps(1, true);
    let is_size = match ahead.group(next).map(|below| below.board) {
        Some(Ok(board)) => size_line.check(board.size()) != Err(Problem::Stray),
        _ => group.end == 1 || (group.end == 2 && group.rows[1].cells.len() == 1),
    };
    is_size.then_some(size_line)
}

/// Whether a number is too long for a count, or has six digits or more that all differ.
fn looks_like_tiles(number: u64) -> bool {
    let digits = number.to_string();
    let is_new = |(at, digit)| !digits[..at].contains(digit);
    digits.len() > 7 || (digits.len() > 5 && digits.char_indices().all(is_new))
}

/// A size could pass for the start of a board: `3 2` for a row, or `3` for the first of a column of
/// tiles. What stands below it tells.
fn has_its_board_below(ahead: &mut Lookahead<'_>, says: Says) -> bool {
    match says {
        Says::Size(size) => {
            let mut ahead = Lookahead { items: ahead.items, lines: ahead.lines, size: Some(size) };
            ahead.group(1).is_some_and(|below| below.board.is_ok())
        }
        Says::Number(side @ 2..=16) => {
            let cells = (side * side) as usize;
            let has_one_cell =
                |index: &usize| ahead.row(*index).is_some_and(|row| row.run.cells.len() == 1);
            (1..=cells + 1).take_while(has_one_cell).count() == cells
        }
        Says::Number(_) => false,
    }
}

/// Reads a line again without its first number, if the lines of this file are numbered, and returns
/// that number. The first valid board decides whether they are.
pub(super) fn take_line_number(
    run: &Run,
    group: &mut Group,
    size: Option<Size>,
    are_numbered: &mut Option<bool>,
) -> Option<u64> {
    if group.board.is_ok() {
        are_numbered.get_or_insert(false);
    }
    let [number, second, ..] = &run.cells[..] else { return None };
    if *are_numbered == Some(false) || number.digits == 0 || second.before.is_empty() {
        return None;
    }
    let mut rest = Run { cells: run.cells[1..].to_vec(), ..run.clone() };
    rest.cells[0].before = Gap::default();
    let mut readings = rest.spellings().iter().map(|&spelling| {
        let rows = vec![rest.spelt(spelling)];
        Group { board: grid::board(&rows, size), rows, end: group.end }
    });
    let likeliest = readings.next()?;
    let numbered =
        readings.find(|other| likeliest.board.is_err() && other.board.is_ok()).unwrap_or(likeliest);
    let is_permutation =
        (0..run.cells.len() as u64).all(|tile| run.cells.iter().any(|cell| cell.value == tile));
    match (*are_numbered, numbered.board) {
        (None, Ok(_)) if is_permutation && size.is_none() => {
            group.board = Err(Problem::MaybeNumbered(run.cells.len()));
            return None;
        }
        (_, Ok(board)) => {
            *are_numbered = Some(true);
            (group.rows, group.board) = (numbered.rows, Ok(board));
        }
        (Some(_), Err(problem))
        | (None, Err(problem @ (Problem::Tiles(_) | Problem::LeadingZero(_)))) => {
            let is_long = numbered.rows[0].cells.len() >= 8;
            let is_better = are_numbered.is_some() || (size.is_none() && is_long);
            is_better.then(|| group.board = Err(Problem::AfterLineNumber(problem.into())))?;
        }
        (None, Err(_)) => return None,
    }
    Some(number.value)
}
