//! The boards that a solver prints among other text.

use std::collections::VecDeque;

use super::plain::Plain;
use super::tokens::is_blank_word;
use crate::puzzle::{Board, Size};

/// Returns the boards of one size in `lines`, and cuts them, with their size lines, out of `lines`.
pub(super) fn take_boards(lines: &mut [&str], size: Size) -> Vec<Board> {
    let mut plain = Plain::unnumbered(Some(size));
    // The lines that went to the reader: where each one's board part starts, and its cells.
    let mut offered = VecDeque::new();
    for (index, line) in lines.iter().enumerate() {
        let start = board_part(line);
        let part = &line[start..];
        let cells = count_cells(part, size);
        let is_row =
            cells == size.cols() || (cells + 1 == size.cols() && (cells > 1 || part.contains('|')));
        if is_row || cells + 1 >= size.cells() {
            offered.push_back((index, start, cells));
            let is_run = |word: &str| word.len() == size.cells();
            let is_series = part.split_whitespace().filter(|word| is_run(word)).count() > 1;
            for board in part.split(['>', '→', if is_series { ' ' } else { '>' }]) {
                plain.feed_all(board.trim_end_matches(['-', '=']), index as u64, usize::MAX);
            }
        } else if cells == 0 && part.contains(['[', ']', '(', ')']) {
            plain.feed_all(part, index as u64, usize::MAX);
        } else if part.len() < line.len() || line.trim().is_empty() {
            plain.feed_all("", index as u64, usize::MAX);
        }
    }
    plain.finish();

    let (mut boards, mut size_lines) = (Vec::new(), Vec::new());
    for record in plain.records {
        let (first, Ok(board)) = (record.line as usize, record.board) else { continue };
        boards.push(board);
        let side = size.rows().to_string();
        size_lines.extend(
            lines[..first]
                .iter()
                .rev()
                .take(2)
                .position(|line| line.trim() == side)
                .map(|back| first - 1 - back),
        );
        let mut cells = 0;
        while let Some((index, start, count)) = offered.pop_front_if(|line| {
            line.0 < first || (cells + 1 < size.cells() && (cells > 0 || line.0 == first))
        }) {
            if index >= first {
                lines[index] = &lines[index][..start];
                cells += count;
            }
        }
    }
    // A number before only some of the boards is something else, such as the length.
    if size_lines.len() == boards.len() {
        size_lines.into_iter().for_each(|index| lines[index] = "");
    }
    boards
}

/// Where the part of a line after its last word, and after any `3:` that numbers it, starts.
fn board_part(line: &str) -> usize {
    let mut words = line
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty() && !is_blank_word(word));
    let start = words
        .next_back()
        .map_or(0, |word| word.as_ptr().addr() - line.as_ptr().addr() + word.len());
    let is_label = |text: &str| {
        text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count() <= 1
    };
    match line[start..].split_once(':') {
        Some((label, rest)) if is_label(label) && !rest.contains(':') => line.len() - rest.len(),
        _ => start,
    }
}

/// Roughly how many cells some text holds; 0 if it has a fraction, and so is a measurement.
fn count_cells(text: &str, size: Size) -> usize {
    let words = text
        .split(|c: char| !c.is_alphanumeric() && !"_.*".contains(c))
        .filter(|word| !word.is_empty());
    let count = |word: &str| match word.len() {
        length
            if size.cells() <= 10
                && (length == size.cols() || length == size.cells())
                && !is_blank_word(word) =>
        {
            Some(length)
        }
        _ if word.trim_end_matches(['.', '0']).contains('.') && word.len() > 2 => None,
        _ => Some(1),
    };
    words.map(count).sum::<Option<usize>>().unwrap_or(0)
}
