//! Lines of `board: value`.

use super::record::{Fields, Record};
use super::row::{Inherited, RowReader, number};
use crate::text::boards::{Content, Line, Lines, could_hold_board, parse_puzzle, split_comment};
use crate::text::characters::simplified;
use crate::text::error::Problem;
use crate::text::names::BoardName;

pub(super) fn next(
    lines: &mut dyn Lines,
    rows: &RowReader,
    inherited: &Inherited<'_>,
) -> Option<Record> {
    loop {
        let (line, text) = lines.next_line()?;
        if let Some(record) = record(&text, line, rows, inherited) {
            return Some(record);
        }
    }
}

/// The record in a line whose last number is the value; `None` if the line holds nothing.
pub(super) fn record(
    text: &str,
    line: u64,
    rows: &RowReader,
    inherited: &Inherited<'_>,
) -> Option<Record> {
    let text = simplified(text);
    let (before_comment, _) = split_comment(&text);
    let pair = before_comment.trim_end_matches([',', ';', '|', '"', ' ', '\t']);
    match Line::read(&text, line == 1) {
        Ok(Line { name: Some(BoardName::Goal), .. }) => {
            return Some(Record::error(line, Problem::GoalInDoubt(text.into())));
        }
        Ok(Line { content: Content::Empty | Content::Remark, .. }) if !could_hold_board(pair) => {
            return None;
        }
        _ if !pair.contains(char::is_alphanumeric) => return None,
        _ => {}
    }
    // After a colon or a semicolon, a comma can only be a decimal one.
    let split = split_value(pair, &[':', ';', '\t', '=', '>', '|'])
        .or_else(|| split_value(pair, &[',', ' ']));
    let Some((board, value)) = split else { return Some(Record::error(line, Problem::NoValue)) };
    let mut fields = Fields { value: Some(value), ..Fields::default() };
    let board =
        parse_puzzle(board, rows.options.size.or(inherited.size)).and_then(|(board, goal)| {
            fields.goal = goal.or(inherited.goal(Some(board.size()))?);
            Ok(board)
        });
    Some(Record::with_fields(line, board, fields))
}

/// The text before the last of some separators, and the number after it.
fn split_value<'t>(pair: &'t str, separators: &[char]) -> Option<(&'t str, f64)> {
    let (board, value) = pair.rsplit_once(separators)?;
    Some((board.trim_end_matches([',', ' ', '=', '-']), number(value)?))
}
