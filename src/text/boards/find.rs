//! The boards of a known size inside any text, such as a solver's output or its source.

use std::collections::VecDeque;
use std::ops::Range;

use super::cells::{Border, Cell, Run, next_run};
use super::grid::{self, Spelling};
use crate::puzzle::{Board, Size};
use crate::text::lexer::Lexer;

/// A valid board in a text.
#[derive(Clone, Debug)]
pub(crate) struct FoundBoard {
    pub(crate) board: Board,
    /// The place of each cell that is written, in reading order.
    pub(crate) cells: Vec<Range<usize>>,
}

impl FoundBoard {
    /// From its first cell to its last.
    pub(crate) fn span(&self) -> Range<usize> {
        self.cells[0].start..self.cells[self.cells.len() - 1].end
    }
}

/// The valid boards of one size, in the order of the text. No word stands inside one.
pub(crate) fn find_boards(text: &str, size: Size) -> impl Iterator<Item = FoundBoard> {
    let (mut lexer, mut runs) = (Lexer::new(text), VecDeque::new());
    let mut border = Border::LineEnd;
    let next_boards = move || {
        let is_end = |border| matches!(border, Border::Other(_) | Border::TextEnd);
        if runs.is_empty() && border != Border::TextEnd {
            border = Border::LineEnd;
        }
        while runs.len() < size.cells() && !is_end(border) {
            let run;
            (run, border) = next_run(&mut lexer);
            runs.extend(
                split_after_label(run).filter(|run| !is_number_of_heading(run, text, size)),
            );
        }
        let (boards, used) = match runs.make_contiguous() {
            [] if border == Border::TextEnd => return None,
            [] => (Vec::new(), 0),
            runs => boards_at_start(runs, size).unwrap_or((Vec::new(), 1)),
        };
        runs.drain(..used);
        Some(boards)
    };
    std::iter::from_fn(next_boards).flatten()
}

/// The number in `Step 2: 1 2 3` is no cell of the board.
fn split_after_label(mut run: Run) -> impl Iterator<Item = Run> {
    let is_after_colon = |cell: &Cell| cell.before.separator == Some(':');
    if run.cells.iter().skip(1).filter(|cell| is_after_colon(cell)).count() == 1 {
        run.cells.drain(..run.cells.iter().rposition(is_after_colon).unwrap_or(0));
    }
    // The colon of a label is no empty cell, and the space after it is no indentation.
    if let Some(first) = run.cells.first_mut().filter(|first| is_after_colon(first)) {
        first.before.separators -= 1;
        first.before.spaces = first.before.spaces.saturating_sub(1);
    }
    Some(run).filter(|run| !run.cells.is_empty()).into_iter()
}

/// The number in `Step 14`, or in a line `14:`, is not the row `1 4 _`.
fn is_number_of_heading(run: &Run, text: &str, size: Size) -> bool {
    let [cell] = &run.cells[..] else { return false };
    let follows_word =
        text[..cell.span.start].trim_end_matches([' ', '#']).ends_with(char::is_alphabetic);
    (2..size.cells() - 1).contains(&cell.digits)
        && (follows_word || text[cell.span.end..].starts_with(':'))
}

/// The board that the first runs make, or the boards that stand side by side in them; and how many
/// runs that takes.
fn boards_at_start(runs: &[Run], size: Size) -> Option<(Vec<FoundBoard>, usize)> {
    // A number above rows whose tiles stand apart is not one of them.
    let is_apart = |run: &Run| {
        run.cells.len() == size.cols()
            && run.cells.iter().any(|cell| cell.before.spaces > 0 || cell.before.separators > 0)
    };
    let is_counter = runs[0].cells.len() == 1 && runs.iter().take(size.rows()).any(is_apart);
    let with_spelling = |&spelling: &Spelling| {
        let width = runs[0].spelt(spelling).cells.len();
        let found = |runs: &[Run]| {
            let cells = runs.iter().flat_map(|run| &run.cells).map(|cell| cell.span.clone());
            Some(FoundBoard { board: grid::board(runs, Some(size)).ok()?, cells: cells.collect() })
        };
        let spelt = |height: usize| -> Option<Vec<Run>> {
            Some(runs.get(..height)?.iter().map(|run| run.spelt(spelling)).collect())
        };
        let single = |height: usize| Some((vec![found(&spelt(height)?)?], height));
        let side_by_side = || {
            let rows = spelt(size.rows())?;
            let board = |left: usize| {
                let part = |row: &Run| Run {
                    cells: row.cells[left..left + size.cols()].to_vec(),
                    ..Run::default()
                };
                found(&rows.iter().map(part).collect::<Vec<_>>())
            };
            rows.iter().all(|row| row.cells.len() == width).then_some(())?;
            Some(((0..width).step_by(size.cols()).map(board).collect::<Option<_>>()?, size.rows()))
        };
        let is_full = |cells: usize| width == cells || width + 1 == cells;
        None.or_else(|| is_full(size.cells()).then(|| single(1))?)
            .or_else(|| (is_full(size.cols()) && !is_counter).then(|| single(size.rows()))?)
            .or_else(|| (width == 1).then(|| single(size.cells()))?)
            .or_else(|| {
                (width > size.cols() && width.is_multiple_of(size.cols())).then(side_by_side)?
            })
    };
    runs[0].spellings().iter().find_map(with_spelling)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> Vec<String> {
        let boards = find_boards(text, "2x3".parse().unwrap());
        boards.map(|found| found.board.to_string()).collect()
    }

    #[test]
    fn boards_are_found_among_words() {
        for text in [
            "Step 1: 1 2 3\n4 _ 5\nthen (1, 2, 3, 4, 5, 0) at last",
            "2 3\n1 2 3\n4   5\n\n2 3\n1 2 3\n4 5  ",
            "123405 -> 123450",
            "| 1 2 3 | | 1 2 3 |\n| 4 . 5 | | 4 5 0 |",
            "a = [['1', '2', '3'], ['4', ' ', '5']]; b = \"12345x\"",
        ] {
            assert_eq!(found(text), ["1 2 3/4 0 5", "1 2 3/4 5 0"], "{text}");
        }
        assert!(found("1 2 3\nand\n4 0 5\n1 2 3 4 5 5").is_empty());
    }

    #[test]
    fn the_number_of_a_step_is_no_row() {
        for heading in ["Step 14:", "Step #140", "140:"] {
            for rows in ["2 3 6\n5 8 7\n1 4 0", "236\n587\n140"] {
                let text = format!("{heading}\n{rows}");
                let found: Vec<_> =
                    find_boards(&text, Size::EIGHT_PUZZLE).map(|found| found.board).collect();
                assert_eq!(found, ["236587140".parse().unwrap()], "{text}");
            }
        }
    }
}
