//! Boards in text that has no header.
//!
//! `titles` takes comments and labels off a line, `cells` cuts the rest into runs of cells, and
//! `items` queues them. `grouping` tells which runs belong together, and `grid` makes them a board.
//! `list` gives each board its size line, its number and its goal. Those rules see a `window` of items,
//! and `stream` reads more lines when they ask for them. `quick` is a fast path past all of that.

mod cells;
mod find;
mod grid;
mod grouping;
mod items;
mod list;
mod numbering;
pub(super) mod quick;
mod sizes;
mod stream;
mod titles;
mod window;

use std::str::FromStr;

pub(crate) use find::find_boards;
pub(super) use list::Listed;
pub(super) use stream::{BoardStream, Lines};
pub(super) use titles::{Content, Line, could_hold_board, split_comment};

use super::error::{ParseError, Problem, excerpt};
use crate::puzzle::{Board, Goal, Size};

/// The boards in a string.
pub(super) fn list(text: &str, size: Option<Size>) -> impl Iterator<Item = Listed> {
    let mut lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    let mut stream = BoardStream::new(size);
    std::iter::from_fn(move || stream.next(&mut lines))
}

/// Reads one board, and its goal if it has its own, as in `START -> GOAL`. It knows no CSV or JSON records,
/// so a program that needs none stays small.
#[inline(always)]
pub fn parse_puzzle(text: &str, size: Option<Size>) -> Result<(Board, Option<Goal>), ParseError> {
    match quick::board(text.as_bytes(), size) {
        Some(board) => Ok((board, None)),
        None => parse_puzzle_by_general_rules(text, size),
    }
}

fn parse_puzzle_by_general_rules(
    text: &str,
    size: Option<Size>,
) -> Result<(Board, Option<Goal>), ParseError> {
    let mut boards = list(text, size);
    let first = boards.next().ok_or(Problem::NoBoard)?;
    let board = first.board?;
    if let Some(other) = boards.next() {
        other.board?;
        return Err(Problem::Several.into());
    }
    Ok((board, first.goal))
}

/// Reads `last`, `first`, `snail` or a board. A size is used only to shape a flat list.
pub fn parse_goal(text: &str, size: Option<Size>) -> Result<Goal, ParseError> {
    if let Some(goal) = titles::goal_named(text) {
        return Ok(goal);
    }
    if !text.contains(char::is_numeric) {
        return Err(Problem::NotAGoal(excerpt(text)).into());
    }
    let puzzle = match parse_puzzle(text, None) {
        Err(_) if size.is_some() => parse_puzzle(text, size),
        puzzle => puzzle,
    };
    match puzzle? {
        (board, None) => Ok(Goal::Board(board)),
        (_, Some(_)) => Err(Problem::Several.into()),
    }
}

impl FromStr for Goal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Goal, ParseError> {
        parse_goal(text, None)
    }
}
