//! Comments, names and titles: what may be skipped, and what may not.

use super::tokens::is_blank_word;
use crate::text::error::{ParseError, Problem, excerpt};

/// What a spreadsheet puts in a cell whose formula fails. Taken for a comment, it would lose a board.
const FAILED_FORMULAS: [&str; 8] =
    ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"];
const LONGEST_NAME: usize = 80;

/// A line up to its comment. This is the one place that says what `#` means; below a CSV header
/// and inside JSON it means nothing.
#[inline]
pub(in crate::text) fn without_comment(line: &str) -> &str {
    let Some(hash) = line.bytes().position(|byte| byte == b'#') else { return line };
    let (before, rest) = line.split_at(hash);
    if FAILED_FORMULAS.iter().any(|formula| rest.starts_with(formula)) {
        return line;
    }
    // In `#2: 123456078` and `Puzzle #2: 123456078` it numbers the board.
    let after_number = rest[1..].trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = after_number.len() + 1 < rest.len()
        && !before.contains(|c: char| c.is_ascii_digit())
        && (after_number.starts_with([':', ')'])
            || after_number.split_whitespace().any(could_hold_board));
    match is_numbered {
        true => without_comment(after_number.trim_start_matches([':', ')', '.', ','])),
        false => before,
    }
}

/// Whether a whole line is a comment, or the fence around a Markdown block.
#[inline]
pub(in crate::text) fn is_remark(line: &str) -> bool {
    let line = line.trim_ascii();
    match line.as_bytes() {
        [b'#', ..] => without_comment(line).is_empty(),
        [b'/', b'/', b' ', ..] => true,
        [b'`', b'`', b'`', language @ ..] => language.iter().all(u8::is_ascii_alphabetic),
        _ => false,
    }
}

/// The rest of a line after any `name =`, `name:` or `12.` in front.
#[inline]
pub(super) fn without_names(mut line: &str) -> Result<&str, ParseError> {
    while let Some((name, rest)) = split_name(line) {
        skippable(name)?;
        line = rest.trim_ascii_start();
    }
    Ok(line)
}

#[inline]
fn split_name(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_ascii_start();
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    if let (1.., [mark @ (b':' | b')' | b'.'), b' ' | b'\t', rest @ ..]) =
        (digits, &line.as_bytes()[digits..])
    {
        return (!rest.contains(mark) || *mark == b')')
            .then(|| (&line[..digits], &line[digits + 1..]));
    }
    if !line.starts_with(char::is_alphabetic) {
        return None;
    }
    let end = line.bytes().take(LONGEST_NAME).position(|byte| b"=:(,{".contains(&byte))?;
    let (name, rest) = (&line[..end], &line[end + 1..]);
    match line.as_bytes()[end] {
        b'=' if !rest.starts_with('>') => Some((name, rest)),
        // `x:1:2` starts with a blank.
        b':' if !(is_blank_word(name.trim()) && rest.contains(':')) => Some((name, rest)),
        _ => None,
    }
}

/// Refuses a title or a name that could give a board or a goal.
pub(in crate::text) fn skippable(text: &str) -> Result<(), ParseError> {
    let lower = text.to_lowercase();
    let words: Vec<_> =
        lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let has = |starts: &[&str]| {
        words.iter().any(|word| starts.iter().any(|start| word.starts_with(start)))
    };
    // "Goal state" announces one, and "goal is blank first" gives one, but a sentence may mention it.
    if has(&["goal", "target"]) && (words.len() <= 3 || has(&["first", "last", "snail"])) {
        Err(Problem::GoalLine.into())
    } else if could_hold_board(text) {
        Err(Problem::BoardInTitle(excerpt(text.trim())).into())
    } else {
        Ok(())
    }
}

/// Whether some stretch between words has eight numbers or more, or digits that are a board or,
/// from eight digits up, are one slip away from one.
pub(in crate::text) fn could_hold_board(text: &str) -> bool {
    let is_word = |part: &str| part.starts_with(char::is_alphabetic) && !is_blank_word(part);
    let (mut numbers, mut digits) = (0, Vec::new());
    let parts = text.split(|c: char| !c.is_alphanumeric()).flat_map(split_at_digits);
    for part in parts.chain(["end"]) {
        if is_word(part) {
            if are_tiles(&std::mem::take(&mut digits)) {
                return true;
            }
            numbers = 0;
        } else if part.starts_with(|c: char| c.is_ascii_digit()) {
            numbers += 1;
            digits.extend(part.bytes());
            if numbers == 8 || (part.len() >= 8 && are_tiles(part.as_bytes())) {
                return true;
            }
        }
    }
    false
}

/// The runs of digits and of letters in a word.
fn split_at_digits(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let is_digit = word.chars().next()?.is_ascii_digit();
        let end = word.find(|c: char| c.is_ascii_digit() != is_digit).unwrap_or(word.len());
        let part;
        (part, word) = word.split_at(end);
        Some(part)
    })
}

fn are_tiles(digits: &[u8]) -> bool {
    let present = |tiles: std::ops::Range<usize>| {
        tiles.filter(|&tile| digits.contains(&(b'0' + tile as u8))).count()
    };
    match digits.len() {
        cells @ (4 | 6) => present(0..cells) == cells,
        cells @ 8..=10 => present(0..10.min(cells + 1)) + 1 >= cells,
        _ => false,
    }
}
