//! The boards that a solver prints among other text.

use std::ops::Range;

use super::steps::move_between;
use crate::puzzle::{Board, Size};
use crate::text::boards::{find_boards, is_blank_word};

/// Each board of a size in the text, in order, with its place.
pub(super) fn boards(text: &str, size: Size) -> Vec<(Range<usize>, Board)> {
    if text.bytes().filter(u8::is_ascii_digit).nth(size.cells() - 2).is_none() {
        return Vec::new();
    }
    // A lone letter may be the blank, or a move or a word beside the board.
    let (with_letters, without) = (stretches(text, size, true), stretches(text, size, false));
    let are_same = with_letters == without;
    let mut found = find_boards(text, with_letters.into_iter(), size);
    if !are_same {
        found.extend(find_boards(text, without.into_iter(), size));
        found.sort_by_key(|board| board.0.start);
        found.dedup_by(|later, earlier| later.0.start < earlier.0.end);
    }
    found
}

/// The parts of each line that have no word, label or arrow.
fn stretches(text: &str, size: Size, letters_are_blanks: bool) -> Vec<Range<usize>> {
    let (mut all, mut start, mut at) = (Vec::new(), 0, 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let run =
            |belongs: fn(char) -> bool| &rest[..rest.find(|c| !belongs(c)).unwrap_or(rest.len())];
        let (length, divides) = match first {
            '\n' => (1, true),
            '-' | '=' if rest[1..].starts_with('>') => (2, true),
            '=' if rest[1..].starts_with('=') => (run(|c| c == '=').len(), false),
            ':' | '=' | '>' | '<' | '#' | '→' | '↓' | '$' => (first.len_utf8(), true),
            '0'..='9' => {
                let digits = run(|c| c.is_ascii_digit()).len();
                let counts_lines =
                    at == start && [". ", ") "].iter().any(|mark| rest[digits..].starts_with(mark));
                if digits == size.cells() && digits > 4 {
                    all.extend([start..at, at..at + digits]);
                    start = at + digits;
                }
                (digits + usize::from(counts_lines), counts_lines)
            }
            _ if first.is_alphabetic() => {
                let word = run(char::is_alphabetic);
                let is_letter = word.chars().count() == 1 && !word.eq_ignore_ascii_case("x");
                (word.len(), !is_blank_word(word) || (is_letter && !letters_are_blanks))
            }
            _ => (first.len_utf8(), false),
        };
        if divides {
            all.push(start..at);
            // The space after a label is no gap, and the quote after a word closes it.
            let is_joint = first != '\n' && rest[length..].starts_with([' ', '"', '\'']);
            start = at + length + usize::from(is_joint);
        }
        at = start.max(at + length);
    }
    all.push(start..text.len());
    all
}

/// What the boards in an answer are.
pub(super) enum Series<'a> {
    /// The start and the goal, or one board beside them.
    Echo,
    /// The boards after the start, in the order of the moves.
    Path(Vec<&'a Board>),
    /// Boards that no moves join: a path with a fault, or the boards that a search looked at.
    Broken(Vec<&'a Board>),
}

/// Drops repeats, and the start and goal that a solver echoes before its series of boards.
pub(super) fn series<'a>(
    mut boards: Vec<&'a Board>,
    start: &Board,
    goal: &Board,
    reversed: bool,
) -> Series<'a> {
    let echoes = boards.iter().take_while(|&&shown| shown == start || shown == goal).count();
    if echoes == boards.len() {
        return Series::Echo;
    }
    let ends_with_goal = echoes > 0 && boards[echoes - 1] == goal;
    boards.drain(..echoes - usize::from(ends_with_goal));
    boards.dedup();
    let is_joined = |boards: &[&Board]| {
        let befores = std::iter::once(start).chain(boards.iter().copied());
        befores.zip(boards).all(|(before, after)| move_between(before, after).is_some())
    };
    if reversed {
        boards.pop_if(|last| *last == start);
        boards.reverse();
    } else if ends_with_goal && !is_joined(&boards) {
        boards.remove(0);
    }
    match boards.len() {
        _ if is_joined(&boards) => Series::Path(boards),
        0 | 1 => Series::Echo,
        _ => Series::Broken(boards),
    }
}

/// Whether each board is the last with two cells exchanged, as a path's would be and a trace's not.
pub(super) fn are_swaps(start: &Board, boards: &[&Board]) -> bool {
    let changes = |(before, after): (&Board, &&Board)| {
        before.tiles().iter().zip(after.tiles()).filter(|(a, b)| a != b).count()
    };
    std::iter::once(start)
        .chain(boards.iter().copied())
        .zip(boards)
        .map(changes)
        .all(|cells| cells == 2)
}

/// The text with boxes that stand side by side put one below the other; `None` if it has none.
pub(super) fn stacked(text: &str) -> Option<String> {
    if !text.contains("-+ ") && !text.contains("== ") {
        return None;
    }
    let (mut lines, mut stacked, mut has_boxes) =
        (text.split_inclusive('\n').peekable(), String::new(), false);
    while let Some(line) = lines.next() {
        let starts = box_starts(line);
        let is_in_boxes = |line: &&str| {
            line.is_ascii()
                && starts
                    .iter()
                    .all(|&at| line.get(at..).is_some_and(|rest| rest.starts_with(['+', '=', '|'])))
        };
        let band: Vec<_> =
            std::iter::from_fn(|| lines.next_if(|line| starts.len() > 1 && is_in_boxes(line)))
                .collect();
        has_boxes |= !band.is_empty();
        if band.is_empty() {
            stacked.push_str(line);
            continue;
        }
        for (index, &start) in starts.iter().enumerate() {
            for line in &band {
                let end = starts.get(index + 1).map_or(line.len(), |&next| next);
                stacked.extend([line[start..end].trim_end(), "\n"]);
            }
        }
    }
    has_boxes.then_some(stacked)
}

/// Where each box starts, in a line of nothing but their top borders.
fn box_starts(line: &str) -> Vec<usize> {
    let is_border = |word: &str| word.len() > 3 && word.bytes().all(|byte| b"+-=".contains(&byte));
    let words = || line.split_ascii_whitespace();
    let start = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    if words().all(is_border) { words().map(start).collect() } else { Vec::new() }
}
