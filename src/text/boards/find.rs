//! The boards of a known size inside any text, such as a solver's output.

use std::collections::VecDeque;
use std::ops::Range;

use super::cells::{Border, Cell, Run, next_run};
use super::grid::{self, Spelling};
use super::titles::is_table_border;
use crate::puzzle::{Board, Size};
use crate::text::lexer::Lexer;

/// A valid board in a text.
#[derive(Clone, Debug)]
pub(crate) struct FoundBoard {
    pub(crate) board: Board,
    /// From its first cell to its last.
    pub(crate) span: Range<usize>,
}

/// One board, or several that stand side by side.
struct Found {
    boards: Vec<FoundBoard>,
    /// How many runs they take.
    runs: usize,
}

/// The valid boards of one size, in the order of the text. No word stands inside one.
pub(crate) fn find_boards(text: &str, size: Size) -> impl Iterator<Item = FoundBoard> {
    // Most answers have too few digits for a board, and need not be cut into cells.
    let has_digits = text.bytes().filter(u8::is_ascii_digit).nth(size.cells() - 2).is_some();
    let border = if has_digits { Border::LineEnd } else { Border::TextEnd };
    let mut finder = Finder { lexer: Lexer::new(text), size, runs: VecDeque::new(), border };
    std::iter::from_fn(move || finder.next_boards()).flatten()
}

struct Finder<'t> {
    lexer: Lexer<'t>,
    size: Size,
    /// The runs that have been read and not used yet.
    runs: VecDeque<Run>,
    /// What ended the last run.
    border: Border,
}

impl Finder<'_> {
    /// The boards that start at the next run, which may be none; `None` at the end of the text.
    fn next_boards(&mut self) -> Option<Vec<FoundBoard>> {
        self.read_runs();
        if self.runs.is_empty() {
            return if self.border == Border::TextEnd { None } else { Some(Vec::new()) };
        }
        match boards_at_start(self.runs.make_contiguous(), self.size, self.lexer.text) {
            Some(found) => {
                self.runs.drain(..found.runs);
                Some(found.boards)
            }
            None => {
                self.runs.pop_front();
                Some(Vec::new())
            }
        }
    }

    /// Reads enough runs for any board, but not past a word while earlier runs are still in use.
    fn read_runs(&mut self) {
        if self.runs.is_empty() && self.border != Border::TextEnd {
            self.border = Border::LineEnd;
        }
        while self.runs.len() < self.size.cells()
            && !matches!(self.border, Border::Other(_) | Border::TextEnd)
        {
            let start = self.lexer.at;
            let (mut run, border) = next_run(&mut self.lexer);
            self.border = border;
            if is_table_border(&self.lexer.text[start..self.lexer.at]) {
                continue;
            }
            remove_label(&mut run);
            if !run.cells.is_empty() && !is_number_of_heading(&run, self.lexer.text, self.size) {
                self.runs.push_back(run);
            }
        }
    }
}

/// The number in `Step 2: 1 2 3` is no cell of the board.
fn remove_label(run: &mut Run) {
    let is_after_colon = |cell: &Cell| cell.before.separator == Some(':');
    if run.cells.iter().skip(1).filter(|cell| is_after_colon(cell)).count() == 1 {
        run.cells.drain(..run.cells.iter().rposition(is_after_colon).unwrap_or(0));
    }
    // The colon of a label is no empty cell, and the space after it is no indentation.
    if let Some(first) = run.cells.first_mut()
        && is_after_colon(first)
    {
        first.before.separators -= 1;
        first.before.spaces = first.before.spaces.saturating_sub(1);
    }
}

/// The number in `Step 14`, or in a line `14:`, is not the row `1 4 _`.
fn is_number_of_heading(run: &Run, text: &str, size: Size) -> bool {
    let [cell] = &run.cells[..] else { return false };
    let follows_word =
        text[..cell.span.start].trim_end_matches([' ', '#']).ends_with(char::is_alphabetic);
    (2..size.cells() - 1).contains(&cell.digits)
        && (follows_word || text[cell.span.end..].starts_with(':'))
}

fn boards_at_start(runs: &[Run], size: Size, text: &str) -> Option<Found> {
    let mut spellings = runs[0].spellings().iter();
    let found = spellings.find_map(|&spelling| boards_in_spelling(runs, size, spelling))?;
    let is_grid = found.runs == size.rows();
    (!is_grid || are_evenly_spaced(&runs[..found.runs], text)).then_some(found)
}

/// The last row of one grid and the first rows of the next may look like a board. An empty line stands
/// between all the rows of a real one, or between none.
fn are_evenly_spaced(rows: &[Run], text: &str) -> bool {
    let has_empty_line = |pair: &[Run]| {
        let between = &text[pair[0].cells[0].span.start..pair[1].cells[0].span.start];
        between.split_inclusive('\n').any(is_empty_line)
    };
    let count = rows.windows(2).filter(|pair| has_empty_line(pair)).count();
    count == 0 || count == rows.len() - 1
}

fn is_empty_line(line: &str) -> bool {
    line.ends_with('\n') && line.trim().is_empty()
}

/// Tries each shape that the width of the first run allows.
fn boards_in_spelling(runs: &[Run], size: Size, spelling: Spelling) -> Option<Found> {
    let width = runs[0].spelt(spelling).cells.len();
    // The blank may be a gap, which makes its run one cell shorter.
    let is_as_wide_as = |cells: usize| width == cells || width + 1 == cells;
    let shapes = [
        (is_as_wide_as(size.cells()), 1),
        (is_as_wide_as(size.cols()) && !starts_with_counter(runs, size), size.rows()),
        (width == 1, size.cells()),
    ];
    for (is_possible, height) in shapes {
        if is_possible
            && let Some(rows) = first_runs(runs, height, spelling)
            && let Some(board) = board_in(&rows, size)
        {
            return Some(Found { boards: vec![board], runs: height });
        }
    }
    if width > size.cols()
        && width.is_multiple_of(size.cols())
        && let Some(rows) = first_runs(runs, size.rows(), spelling)
        && let Some(boards) = side_by_side(&rows, size)
    {
        return Some(Found { boards, runs: size.rows() });
    }
    wrapped_list(runs, size)
}

/// A number above rows whose tiles stand apart is not one of those rows.
fn starts_with_counter(runs: &[Run], size: Size) -> bool {
    let is_row = |run: &Run| {
        run.cells.len() == size.cols() && run.cells.iter().any(|cell| !cell.before.is_empty())
    };
    runs[0].cells.len() == 1 && runs.iter().take(size.rows()).any(is_row)
}

fn first_runs(runs: &[Run], count: usize, spelling: Spelling) -> Option<Vec<Run>> {
    Some(runs.get(..count)?.iter().map(|run| run.spelt(spelling)).collect())
}

fn board_in(rows: &[Run], size: Size) -> Option<FoundBoard> {
    let board = grid::board(rows, Some(size)).ok()?;
    let first = rows.first()?.cells.first()?;
    let last = rows.last()?.cells.last()?;
    Some(FoundBoard { board, span: first.span.start..last.span.end })
}

fn side_by_side(rows: &[Run], size: Size) -> Option<Vec<FoundBoard>> {
    let width = rows[0].cells.len();
    if rows.iter().any(|row| row.cells.len() != width) {
        return None;
    }
    let mut boards = Vec::new();
    for left in (0..width).step_by(size.cols()) {
        let part = |row: &Run| Run {
            cells: row.cells[left..left + size.cols()].to_vec(),
            ..Run::default()
        };
        boards.push(board_in(&rows.iter().map(part).collect::<Vec<_>>(), size)?);
    }
    Some(boards)
}

/// A flat list that goes on after a comma at the end of a line, as Node.js prints one.
fn wrapped_list(runs: &[Run], size: Size) -> Option<Found> {
    let mut list = Run::default();
    for (index, run) in runs.iter().enumerate() {
        for cell in &run.cells {
            list.push(cell.clone());
        }
        if list.cells.len() == size.cells() && index > 0 {
            return Some(Found { boards: vec![board_in(&[list], size)?], runs: index + 1 });
        }
        if run.end.separator != Some(',') {
            return None;
        }
    }
    None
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
            "+---+\n|1|2|3|\n+---+\n|4| |5|\n+---+\n\n1 2 3\n-----\n4 5 0\n-----",
            "[\n  1, 2, 3, 4,\n  0, 5\n]\n[\n  1, 2, 3, 4,\n  5, 0\n]",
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
