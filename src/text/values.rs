//! Files that give a number for each board.

use std::io::Read;

use super::csv::{Csv, LAST_HEADER_LINE};
use super::error::{ParseError, Problem};
use super::json::members;
use super::lines::Lines;
use super::plain::parse_board;
use super::record::Record;
use super::tokens::{after_failed_formula, simplify};
use crate::puzzle::{Board, Size};

/// Reads lines of `board: value` and gives `sink` each one's number and contents.
///
/// The value is the last thing on its line, after any separator, so a JSON object of boards works
/// too. A CSV header may name a `board` and a `value` column. Comments and a title are skipped.
/// Stops at the first error, from the file or from `sink`.
pub fn read_values<E>(
    source: impl Read,
    size: Option<Size>,
    mut sink: impl FnMut(u64, Result<(Board, f64), ParseError>) -> Result<(), E>,
) -> Result<(), E> {
    let (mut lines, mut started, mut table) = (Lines::new(source), false, None::<Csv>);
    loop {
        while let Some(line) = lines.next_buffered() {
            let line: String = String::from_utf8_lossy(line).chars().map(simplify).collect();
            if let Some(table) = &mut table {
                if let Some(row) = table.feed(line.as_bytes(), lines.number).unwrap_or_else(Some) {
                    started = true;
                    sink(row.line, pair_in(row))?;
                }
                continue;
            }
            if !started
                && lines.number <= LAST_HEADER_LINE
                && let Some(found) = Csv::from_header(&line, size).and_then(Csv::of_values)
            {
                table = Some(found);
                continue;
            }
            let comment =
                line.find('#').filter(|&start| after_failed_formula(&line[start..]).is_none());
            let line = line[..comment.unwrap_or(line.len())].trim();
            let (keys, values) = if line.starts_with("{\"") {
                members(line).unwrap_or_default()
            } else {
                Default::default()
            };
            if !keys.is_empty() && keys.iter().all(|key| parse_board(key, size).is_ok()) {
                for (key, value) in keys.iter().zip(values) {
                    sink(lines.number, pair(&format!("{key}: {}", value.get()), size))?;
                }
                started = true;
            } else if line.contains(char::is_alphanumeric) {
                let pair = pair(line, size);
                // A title is mostly letters.
                let count = |kind: fn(char) -> bool| line.chars().filter(|&c| kind(c)).count();
                started |= pair.is_ok()
                    || line.contains('#')
                    || count(char::is_numeric) > count(char::is_alphabetic);
                if started {
                    sink(lines.number, pair)?;
                }
            }
        }
        match lines.fill() {
            Ok(true) => {}
            Ok(false) if let Some(row) = table.as_mut().and_then(Csv::finish) => {
                return sink(row.line, pair_in(row));
            }
            Ok(false) if started => return Ok(()),
            Ok(false) => return sink(1, Err(Problem::NoBoard.into())),
            Err(error) => return sink(lines.number + 1, Err(error)),
        }
    }
}

fn pair(line: &str, size: Option<Size>) -> Result<(Board, f64), ParseError> {
    let line = line.trim_end_matches([',', ';', '|', '"', ' ', '\t']);
    // After a colon or a semicolon, a comma can only be a decimal one.
    let at = |separators: &[char]| {
        let (board, value) = line.rsplit_once(separators)?;
        Some((board.trim_end_matches([',', ' ', '=', '-']), number(value)?))
    };
    let split = at(&[':', ';', '\t', '=', '>', '|']).or_else(|| at(&[',', ' ']));
    let (board, value) = split.ok_or(Problem::NoValue)?;
    Ok((parse_board(board, size)?, value))
}

fn pair_in(row: Record) -> Result<(Board, f64), ParseError> {
    let value = row.fields.and_then(|fields| number(&fields.answer?));
    Ok((row.board?, value.ok_or(Problem::NoValue)?))
}

fn number(text: &str) -> Option<f64> {
    let number = text.trim_matches(['"', ' ', '\t']).replacen(',', ".", 1).parse::<f64>().ok();
    number.filter(|number| !number.is_nan())
}
