//! Lines of `board: value`.

use super::record::{Fields, Record};
use super::row::{Inherited, RowReader};
use crate::text::boards::{Content, Line, could_hold_board, parse_puzzle, split_comment};
use crate::text::characters::simplified;
use crate::text::error::Problem;
use crate::text::names::BoardName;

/// The record in a line whose last number is the value; `None` if the line holds nothing.
pub(super) fn record(
    text: &str,
    line: u64,
    rows: &RowReader,
    inherited: &Inherited<'_>,
) -> Option<Record> {
    let text = simplified(text);
    let pair = split_comment(&text).0.trim_end_matches([',', ';', '|', '"', ' ', '\t']);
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
    let split_at = |separators: &[char]| {
        let (board, value) = pair.rsplit_once(separators)?;
        Some((board.trim_end_matches([',', ' ', '=', '-']), number(value)?))
    };
    // After a colon or a semicolon, a comma can only be a decimal one.
    let split = split_at(&[':', ';', '\t', '=', '>', '|']).or_else(|| split_at(&[',', ' ']));
    let Some((board, value)) = split else { return Some(Record::error(line, Problem::NoValue)) };
    let mut fields = Fields { value: Some(value), ..Fields::default() };
    let board =
        parse_puzzle(board, rows.options.size.or(inherited.size)).and_then(|(board, goal)| {
            fields.goal = goal.or(inherited.goal(Some(board.size()))?);
            Ok(board)
        });
    Some(Record::with_fields(line, board, fields))
}

pub(super) fn number(text: &str) -> Option<f64> {
    let number =
        simplified(text).trim_matches(['"', ' ', '\t']).replacen(',', ".", 1).parse::<f64>().ok();
    number.filter(|number| !number.is_nan())
}
