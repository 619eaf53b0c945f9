//! Boards in text that has no header.
//!
//! Each step feeds the next: `surround` takes comments and names off a line, `pieces` cuts the rest
//! at brackets, `tokens` and `rows` find the cells in a piece, `grouping` and `heading` tell which
//! pieces belong together, and `grid` makes them a board. `list` runs all that over many lines.

mod grid;
mod grouping;
mod heading;
mod list;
mod pieces;
mod quick;
mod rows;
mod surround;
mod tokens;

use std::ops::Range;
use std::str::FromStr;

pub(super) use list::{BoardList, Listed, Patience};
pub(super) use pieces::DEEPEST;
pub(super) use surround::{could_hold_board, is_remark, skippable, without_comment};
pub use tokens::is_blank_word;

use super::error::{ParseError, Problem};
use crate::puzzle::{Board, Goal, Size};

/// Reads exactly one board. With a size, the board must have it, and may be a flat list.
pub(super) fn parse_board(text: &str, size: Option<Size>) -> Result<Board, ParseError> {
    without_goal(parse_puzzle(text, size)?)
}

pub(super) fn without_goal((board, goal): (Board, Option<Goal>)) -> Result<Board, ParseError> {
    if goal.is_none() { Ok(board) } else { Err(Problem::Several.into()) }
}

/// Reads one board, and its goal if it is written `START -> GOAL`.
#[inline]
pub(super) fn parse_puzzle(
    text: &str,
    size: Option<Size>,
) -> Result<(Board, Option<Goal>), ParseError> {
    match quick::board(text.as_bytes(), size) {
        Some(board) => Ok((board, None)),
        None => BoardList::only(text, size),
    }
}

/// Reads `last`, `first`, `snail` or a board. A size is used only to shape a flat list.
pub fn parse_goal(text: &str, size: Option<Size>) -> Result<Goal, ParseError> {
    list::goal(text, size)
}

impl FromStr for Goal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Goal, ParseError> {
        parse_goal(text, None)
    }
}

/// The sound boards of one size in some stretches of a text, each with its place there.
///
/// Stretches that only a line end divides can be rows of one board.
pub(super) fn find_boards(
    text: &str,
    stretches: impl Iterator<Item = Range<usize>>,
    size: Size,
) -> Vec<(Range<usize>, Board)> {
    let (mut cutter, mut last_end) = (pieces::Cutter::new(Some(size)), 0);
    for stretch in stretches {
        if !text[last_end..stretch.start].trim_ascii().is_empty() {
            cutter.close();
        }
        last_end = stretch.end;
        cutter.feed(&text[stretch.clone()], 0, stretch.start);
    }
    cutter.close();
    let (mut pieces, mut found) = (&*cutter.pieces.make_contiguous(), Vec::new());
    while !pieces.is_empty() {
        let board_of = |height: usize| {
            let rows = pieces.get(..height)?;
            let cells: usize = rows.iter().map(pieces::Piece::cell_count).sum();
            let is_likely = cells.abs_diff(size.cells()) <= 1
                && rows[1..].iter().all(|row| row.divide != pieces::Divide::Closed);
            let board = is_likely.then(|| grid::board(rows, Some(size)).ok())??;
            Some((height, rows[0].span.start..rows[height - 1].span.end, board))
        };
        let board = board_of(1).or_else(|| board_of(size.rows()));
        pieces = &pieces[board.as_ref().map_or(1, |board| board.0)..];
        found.extend(board.map(|(_, span, board)| (span, board)));
    }
    found
}
