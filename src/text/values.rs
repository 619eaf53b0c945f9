//! Files that give a number for each board.

use std::io::Read;

use super::error::{ParseError, Problem};
use super::json::members;
use super::lines::Lines;
use super::plain::parse_board;
use super::tokens::simplify;
use crate::puzzle::{Board, Size};

/// Reads lines of `board: value` and gives `sink` each one's number and contents.
///
/// The value is the last thing on its line, after any separator, so two-column CSV and a JSON
/// object of boards both work. Comments, and a title or header before the first board, are skipped.
/// Stops at the first error, from the file or from `sink`.
pub fn read_values<E>(
    source: impl Read,
    size: Option<Size>,
    mut sink: impl FnMut(u64, Result<(Board, f64), ParseError>) -> Result<(), E>,
) -> Result<(), E> {
    let (mut lines, mut started) = (Lines::new(source), false);
    loop {
        while let Some(line) = lines.next_buffered() {
            let line: String = String::from_utf8_lossy(line).chars().map(simplify).collect();
            let line = line.split('#').next().unwrap_or_default().trim();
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
                started |= pair.is_ok() || line.chars().filter(|c| c.is_alphabetic()).count() < 5;
                if started {
                    sink(lines.number, pair)?;
                }
            }
        }
        match lines.fill() {
            Ok(true) => {}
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
        let value =
            value.trim_matches(['"', ' ', '\t']).replacen(',', ".", 1).parse::<f64>().ok()?;
        Some((board.trim_end_matches([',', ' ', '=', '-']), value)).filter(|_| !value.is_nan())
    };
    let split = at(&[':', ';', '\t', '=', '>', '|']).or_else(|| at(&[',', ' ']));
    let (board, value) = split.ok_or(Problem::NoValue)?;
    Ok((parse_board(board, size)?, value))
}
