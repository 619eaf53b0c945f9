//! One board in a string.

use std::str::FromStr;

use super::boards;
use super::error::{ParseError, Problem};
use super::files::Reader;
use crate::puzzle::{Board, Goal, Size};

/// Reads exactly one board. With a size, the board must have it, and may be a flat list.
#[inline]
pub fn parse_board(text: &str, size: Option<Size>) -> Result<Board, ParseError> {
    match parse_puzzle(text, size)? {
        (board, None) => Ok(board),
        (_, Some(_)) => Err(Problem::Several.into()),
    }
}

/// Reads one board, and its goal if it has its own, as in `START -> GOAL`.
#[inline]
pub fn parse_puzzle(text: &str, size: Option<Size>) -> Result<(Board, Option<Goal>), ParseError> {
    // Only text of several lines can have a header, and only JSON has a quote after a brace.
    let may_have_columns = text.contains("{\"") || text.contains('\n');
    if !may_have_columns || !text.contains(char::is_alphabetic) {
        return boards::parse_puzzle(text, size);
    }
    let mut records = Reader::new(text.as_bytes(), size);
    let first = records.next().ok_or(Problem::NoBoard)?;
    let goal = first.goal().cloned();
    let board = first.board?;
    if let Some(other) = records.next() {
        other.board?;
        return Err(Problem::Several.into());
    }
    Ok((board, goal))
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Board, ParseError> {
        parse_board(text, None)
    }
}
