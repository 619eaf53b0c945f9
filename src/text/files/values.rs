//! Lines of `board: value`.

use super::record::{Fields, Record};
use crate::puzzle::Size;
use crate::text::boards::{is_remark, parse_puzzle, without_comment};
use crate::text::characters::simplified;
use crate::text::error::Problem;

/// The record in a line whose last number is the value; `None` if the line holds nothing.
pub(super) fn record(text: &str, line: u64, size: Option<Size>) -> Option<Record> {
    let text = simplified(text);
    let pair = without_comment(&text).trim_end_matches([',', ';', '|', '"', ' ', '\t']);
    if is_remark(&text) || !pair.contains(char::is_alphanumeric) {
        return None;
    }
    let split_at = |separators: &[char]| {
        let (board, value) = pair.rsplit_once(separators)?;
        Some((board.trim_end_matches([',', ' ', '=', '-']), number(value)?))
    };
    // After a colon or a semicolon, a comma can only be a decimal one.
    let split = split_at(&[':', ';', '\t', '=', '>', '|']).or_else(|| split_at(&[',', ' ']));
    let Some((board, value)) = split else { return Some(Record::error(line, Problem::NoValue)) };
    Some(match parse_puzzle(board, size) {
        Ok((board, goal)) => {
            let fields = Fields { goal, value: Some(value), ..Fields::default() };
            Record { line, board: Ok(board), fields: Some(Box::new(fields)) }
        }
        Err(error) => Record::error(line, error),
    })
}

pub(super) fn number(text: &str) -> Option<f64> {
    let number =
        simplified(text).trim_matches(['"', ' ', '\t']).replacen(',', ".", 1).parse::<f64>().ok();
    number.filter(|number| !number.is_nan())
}
