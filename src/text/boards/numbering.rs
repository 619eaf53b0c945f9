//! One number more than a board has, at the start of its line.

use super::cells::{Cell, Gap, Run};
use super::grid;
use super::grouping::Group;
use crate::puzzle::Size;
use crate::text::error::Problem;

/// Whether the lines of a file start with a number. The first valid board decides.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Numbering {
    #[default]
    Unknown,
    Present,
    Absent,
}

impl Numbering {
    /// Reads a group of one line again without its first number, if that is right, and returns the number.
    /// The next line may settle a doubt.
    pub(super) fn take_number(
        &mut self,
        line: &Run,
        next_line: Option<&Run>,
        group: &mut Group,
        size: Option<Size>,
    ) -> Option<u64> {
        if *self == Numbering::Unknown && group.board.is_ok() {
            *self = Numbering::Absent;
        }
        let [number, second, ..] = &line.cells[..] else { return None };
        if *self == Numbering::Absent || number.digits == 0 || second.before.is_empty() {
            return None;
        }
        let numbered = Group { end: group.end, ..without_first(line, size)? };
        if *self == Numbering::Unknown
            && let Some(problem) = doubt(line, next_line, size)
        {
            group.board = Err(problem);
            return None;
        }
        match numbered.board {
            Ok(_) => {
                *self = Numbering::Present;
                *group = numbered;
            }
            Err(problem) => {
                // As many cells as a board has, with a mistake in them, are likelier than any other reading.
                let has_right_count =
                    matches!(problem, Problem::Tiles(_) | Problem::LeadingZero(_))
                        && size.is_none()
                        && numbered.rows[0].cells.len() >= 8;
                if *self == Numbering::Unknown && !has_right_count {
                    return None;
                }
                group.board = Err(Problem::AfterLineNumber(problem.into()));
            }
        }
        Some(number.value)
    }
}

fn without_first(line: &Run, size: Option<Size>) -> Option<Group> {
    likeliest_group(line.cells.get(1..)?, line, size)
}

/// Some cells of a line, in the spelling that makes them a board if there is one.
fn likeliest_group(cells: &[Cell], line: &Run, size: Option<Size>) -> Option<Group> {
    let mut run = Run { cells: cells.to_vec(), ..line.clone() };
    run.cells.first_mut()?.before = Gap::default();
    let mut likeliest = None;
    for &spelling in run.spellings() {
        let rows = vec![run.spelt(spelling)];
        let group = Group { board: grid::board(&rows, size), rows, end: 0 };
        if group.board.is_ok() {
            return Some(group);
        }
        likeliest = likeliest.or(Some(group));
    }
    likeliest
}

fn has_board_after_number(line: &Run, size: Option<Size>) -> bool {
    without_first(line, size).is_some_and(|rest| rest.board.is_ok())
}

fn has_number_after_board(line: &Run, size: Option<Size>) -> bool {
    let Some((last, others)) = line.cells.split_last() else { return false };
    let board = likeliest_group(others, line, size).and_then(|group| group.board.ok());
    // The first rows of a faulty grid may be a smaller board.
    last.digits > 0 && board.is_some_and(|board| board.size().cells() >= 9)
}

/// Why the first number of a file's first line may be no line number.
fn doubt(line: &Run, next_line: Option<&Run>, size: Option<Size>) -> Option<Problem> {
    let cells = &line.cells[..];
    let may_be_numbered = has_board_after_number(line, size);
    let is_permutation = (0..cells.len() as u64).all(|tile| line.has(tile));
    if is_permutation {
        return (size.is_none() && may_be_numbered).then_some(Problem::MaybeNumbered(cells.len()));
    }
    if !has_number_after_board(line, size) {
        return None;
    }
    if !may_be_numbered {
        return Some(Problem::NumberAfterBoard);
    }
    // The first number equals the last, so the line is a board without either.
    let separator_before = |place: usize| cells.get(place).map(|cell| cell.before.separator);
    let is_first_set_apart = separator_before(1) != separator_before(2)
        && separator_before(2) == separator_before(cells.len() - 1);
    let is_next_numbered = next_line.is_some_and(|next| {
        has_board_after_number(next, size) && !has_number_after_board(next, size)
    });
    (!is_first_set_apart && !is_next_numbered).then_some(Problem::NumberAtEitherEnd)
}
