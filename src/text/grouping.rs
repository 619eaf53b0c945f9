//! Which lines belong to the same board.
//!
//! The rows of one grid share no tile, while two boards share nearly all. So a line continues a
//! grid if most of its tiles are new, and a grid that is not yet square takes a line even if they
//! are not, which makes a faulty square one error.

use super::grid::{self, Cell, Row, is_self_contained};
use super::segment::Segment;
use crate::puzzle::Size;

/// A column of the most cells, after a count line and a size line.
const LONGEST_COLUMN: usize = Size::MAX_CELLS + 2;

/// What the first of the waiting lines are.
pub(super) enum Group {
    /// One line that gives a size or a count.
    Heading(Heading),
    /// So many lines, each a row; a single one is a flat list.
    Rows(usize),
    /// So many lines, each a cell.
    Column(usize),
}

#[derive(Clone, Copy)]
pub(super) enum Heading {
    Number(usize),
    Size(Size),
}

/// Lines that wait to be grouped, and what is known about them.
pub(super) struct Waiting<'a> {
    /// Never empty.
    pub(super) lines: &'a [Segment],
    /// No more lines can join them.
    pub(super) closed: bool,
    /// An empty line has come after them.
    pub(super) gap: bool,
    /// Whoever sent them may be waiting for an answer.
    pub(super) impatient: bool,
    pub(super) at_start: bool,
    pub(super) size: Option<Size>,
}

impl Waiting<'_> {
    /// `None` if it takes another line to tell.
    pub(super) fn group(&self) -> Option<Group> {
        let first = &self.lines[0];
        if is_short_word(first)
            && let Some(group) = self.short_words()?
        {
            return Some(group);
        }
        if let Some(heading) = self.heading()? {
            return Some(Group::Heading(heading));
        }
        self.height().map(Group::Rows)
    }

    /// The line at `index`; `Some(None)` if there will be none, `None` if it may yet come.
    fn line(&self, index: usize) -> Option<Option<&Segment>> {
        let line = self.lines.get(index);
        (line.is_some() || self.closed).then_some(line)
    }

    /// Lines of one short word are a tile each, or headings, or else (`Some(None)`) rows of digits.
    fn short_words(&self) -> Option<Option<Group>> {
        let lines = self.lines;
        let length = |index: usize| lines.get(index).and_then(Segment::word).map_or(0, str::len);
        let cells: Vec<Cell> = lines
            .iter()
            .take_while(|line| is_short_word(line))
            .map_while(Segment::as_one_cell)
            .collect();
        let count = cells.len();
        let is_column = cells.iter().skip(1).take(3).all(|cell| cell.number() <= Size::MAX_CELLS);
        let paragraph =
            (3..count).find(|&index| lines[index].after_gap && !lines[index - 1].after_gap);
        let count = paragraph.unwrap_or(count);
        let has_ended = self.closed
            || count < lines.len()
            || (self.gap && count > 2 && !lines[count - 1].after_gap);
        if is_column && !has_ended && count < LONGEST_COLUMN {
            return None;
        }
        let squares = (2..=16).rev().filter_map(|side| Size::new(side, side).ok());
        let sizes: Vec<Size> = self.size.map_or_else(|| squares.collect(), |size| vec![size]);
        for (size, headings) in
            sizes.into_iter().flat_map(|size| [0, 1, 2].map(|skip| (size, skip)))
        {
            let Some(column) = cells[..count].get(headings..headings + size.cells()) else {
                continue;
            };
            let rest = count - headings - size.cells();
            let is_even = !has_ended
                || rest % size.cells() == 0
                || (headings > 0 && rest % (size.cells() + 1) == 0);
            if is_even && grid::board(&[Row::of(column.iter().copied())], Some(size)).is_ok() {
                let heading = Group::Heading(Heading::Number(cells[0].number()));
                return Some(Some(if headings == 0 {
                    Group::Column(size.cells())
                } else {
                    heading
                }));
            }
        }
        let are_rows = |index| {
            length(index) >= 2 && length(index).abs_diff(length(index + 1)) <= length(index) - 2
        };
        let is_short_row = count == 1
            && lines.get(1).is_some_and(|next| next.cells().len() == 2 && next.word().is_none())
            && (lines[0].rows[0].before > lines[1].rows[0].before
                || lines[0].rows[0].after > lines[1].rows[0].after);
        Some(match cells.first() {
            _ if is_short_row || (are_rows(0) && (count < 6 || are_rows(2) && are_rows(3))) => None,
            Some(&Cell::Tile(number))
                if count <= 2 || are_rows(1) || (length(1) == 1 && are_rows(2) && are_rows(3)) =>
            {
                Some(Group::Heading(Heading::Number(number)))
            }
            Some(_) => Some(Group::Column(count)),
            None => None,
        })
    }

    /// A long count line, or a size line of two numbers.
    fn heading(&self) -> Option<Option<Heading>> {
        let first = &self.lines[0];
        let count =
            first.word().filter(|word| self.at_start && word.len() <= 7 && !word.starts_with('0'));
        if let Some(count) = count.and_then(|word| word.parse().ok()).filter(|&count| count >= 1000)
        {
            let (digits, repeats) = (first.cells().len(), repeats(&[], first.cells()));
            let is_board = |cells: usize| cells.abs_diff(digits) <= 1 && repeats == 0;
            if first.rows[0].is_permutation() || is_board(self.size.map_or(8, Size::cells)) {
                return Some(None);
            }
            let is_row =
                self.line(1)?.is_some_and(|next| next.cells().len() == digits && repeats == 0);
            return Some((!is_row).then_some(Heading::Number(count)));
        }
        let Some(size) = first.pair.and_then(|(rows, cols)| Size::new(rows, cols).ok()) else {
            return Some(None);
        };
        let is_row = self.line(1)?.is_some_and(|next| next.cells().len() == first.cells().len());
        if !is_row || size.rows() == size.cols() {
            return Some(Some(Heading::Size(size)));
        }
        // It is as wide as the next line, so it is a size only if the board is sound without it.
        if self.is_board(self.height()?) {
            return Some(None);
        }
        self.line(size.rows())?;
        let rest = self
            .lines
            .get(1..=size.rows())
            .filter(|rest| grid::board(&rows_of(rest), Some(size)).is_ok());
        Some(rest.map(|_| Heading::Size(size)))
    }

    /// How many lines the first board has.
    fn height(&self) -> Option<usize> {
        let first = self.lines[0].cells();
        if let Some(size) = self.size {
            if first.len() + 1 >= size.cells() && first.len() > size.cols() + 1 {
                return Some(1);
            }
            if first.len().abs_diff(size.cols()) <= 1 {
                let ends = |height| {
                    self.line(height)
                        .map(|next| next.is_none_or(|next| self.ends_at_gap(height, next)))
                };
                for height in 1..size.rows() {
                    if ends(height)? {
                        return Some(height);
                    }
                }
                return Some(size.rows());
            }
        }
        let is_square = |cells: &[Cell]| {
            cells.len() >= 9 && Size::square(cells.len()).is_some() && is_self_contained(cells)
        };
        let is_one_line = is_square(first) || is_square(&first[1.min(first.len())..]);
        let is_too_wide = first.len() > Size::MAX_CELLS / 2
            || (first.len() > 5 && self.lines[0].rows[0].run_together);
        if is_too_wide || (is_one_line && self.impatient && self.lines.len() == 1) {
            return Some(1);
        }
        let mut height = 1;
        while height <= Size::MAX_CELLS / 2
            && !(height == self.lines.len() && self.gap && self.is_done_at_gap(height))
            && let Some(next) = self.line(height)?
            && self.continues(height, next)?
        {
            height += 1;
        }
        Some(height)
    }

    fn continues(&self, height: usize, next: &Segment) -> Option<bool> {
        let (so_far, cells) = (cells_of(&self.lines[..height]), next.cells());
        let width = so_far.len().div_ceil(height);
        let is_new = 2 * repeats(&so_far, cells) < cells.len();
        let fits = cells.len().abs_diff(width) <= 1;
        if self.ends_at_gap(height, next) || (cells.len() > width + 1 && cells.len() >= 8) {
            return Some(false);
        }
        if height == 1 {
            let is_board =
                is_self_contained(&so_far) && (width >= 8 || so_far.contains(&Cell::BLANK));
            let is_sound = next.problem.is_none() && cells.len() == width;
            return Some(match width {
                _ if is_board => is_new && is_sound,
                ..8 => fits || (is_new && cells.len() > 1),
                _ => is_new && fits,
            });
        }
        if height >= width {
            let is_size_line = next.pair.is_some_and(|(rows, cols)| rows == cols);
            let is_extra = cells.len() < width && next.rows[0].before + next.rows[0].after == 0;
            return Some(
                fits && !is_size_line
                    && !is_extra
                    && (is_new || self.is_odd_row_out(height, cells)?),
            );
        }
        // Two rectangles, one directly below the other, each lack the tiles that a square needs.
        let is_rectangle = |cells: &[Cell]| {
            cells.iter().all(|cell| cell.number() < so_far.len() + usize::from(so_far.len() >= 9))
        };
        if is_new || !is_rectangle(&so_far) {
            return Some(true);
        }
        if !fits {
            return Some(!self.is_board(height));
        }
        self.line(2 * height - 1)?;
        Some(!self.lines.get(height..2 * height).is_some_and(|twin| is_rectangle(&cells_of(twin))))
    }

    /// Whether the line at `height` is the faulty last row of a tall grid: it has a tile that is
    /// too high for the board so far, and no other board follows.
    fn is_odd_row_out(&self, height: usize, cells: &[Cell]) -> Option<bool> {
        let cells_so_far = cells_of(&self.lines[..height]).len();
        if self.is_board(height) && cells.iter().all(|cell| cell.number() <= cells_so_far) {
            return Some(false);
        }
        Some(self.line(height + 1)?.is_none_or(|line| line.after_gap))
    }

    fn ends_at_gap(&self, height: usize, next: &Segment) -> bool {
        let so_far = || cells_of(&self.lines[..height]);
        let is_row = || {
            repeats(&so_far(), next.cells()) == 0
                && next.cells().len().abs_diff(self.lines[0].cells().len()) <= 1
        };
        next.after_gap && (self.is_done_at_gap(height) || !is_row())
    }

    /// An empty line ends a grid that is square or sound, unless there is one after every row.
    fn is_done_at_gap(&self, height: usize) -> bool {
        let is_double_spaced = height > 1 && self.lines[1].after_gap;
        !is_double_spaced && (height >= self.lines[0].cells().len() || self.is_board(height))
    }

    fn is_board(&self, height: usize) -> bool {
        grid::board(&rows_of(&self.lines[..height]), self.size).is_ok()
    }
}

fn is_short_word(line: &Segment) -> bool {
    line.word().is_some_and(|word| word.len() <= 3) && line.problem.is_none()
}

pub(super) fn rows_of(lines: &[Segment]) -> Vec<Row> {
    lines.iter().flat_map(|line| line.rows.iter().cloned()).collect()
}

fn cells_of(lines: &[Segment]) -> Vec<Cell> {
    lines.iter().flat_map(Segment::cells).copied().collect()
}

/// How many of `cells` are among `earlier`, or repeat each other.
fn repeats(earlier: &[Cell], cells: &[Cell]) -> usize {
    let is_repeat =
        |index: usize| earlier.contains(&cells[index]) || cells[..index].contains(&cells[index]);
    (0..cells.len()).filter(|&index| cells[index] != Cell::Maybe && is_repeat(index)).count()
}
