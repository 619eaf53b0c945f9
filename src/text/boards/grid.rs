//! From runs of cells to a board.

use super::cells::{Cell, Gap, Run, SEPARATORS};
use crate::puzzle::{Board, BoardError, Size};
use crate::text::error::Problem;

/// The highest number stands for the blank only on boards of at least this many cells.
const HIGHEST_AS_BLANK: usize = 9;
/// Digits may run together only on boards of up to this many cells.
const MOST_DIGITS: usize = 10;

/// Whether `12` is one tile or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    Numbers,
    Digits,
}

impl Run {
    /// The spellings that it could have, the likelier first.
    pub(super) fn spellings(&self) -> &'static [Spelling] {
        let digits: usize = self.cells.iter().map(|cell| cell.digits.max(1)).sum();
        let is_one_piece = self.cells.iter().skip(1).all(|cell| cell.before.is_empty());
        let has_high = self.cells.iter().any(|cell| cell.value >= Size::MAX_CELLS as u64);
        match (has_high, is_one_piece) {
            _ if digits > MOST_DIGITS && !is_one_piece => &[Spelling::Numbers],
            (true, _) => &[Spelling::Digits],
            (false, true) if digits > 2 => &[Spelling::Digits, Spelling::Numbers],
            (false, _) => &[Spelling::Numbers, Spelling::Digits],
        }
    }

    /// The same run with a cell for each tile.
    pub(super) fn spelt(&self, spelling: Spelling) -> Run {
        let mut run = Run { cells: Vec::new(), end: self.end, problem: self.problem.clone() };
        for cell in &self.cells {
            if spelling == Spelling::Numbers || cell.digits <= 1 {
                run.cells.push(cell.clone());
                continue;
            }
            let digits = format!("{:01$}", cell.value, cell.digits.min(Size::MAX_CELLS + 1));
            run.cells.extend(digits.bytes().enumerate().map(|(index, digit)| Cell {
                value: u64::from(digit - b'0'),
                digits: 1,
                before: if index == 0 { cell.before } else { Gap::default() },
                span: cell.span.start + index..cell.span.start + index + 1,
            }));
        }
        run
    }

    /// The rarer separator, if there are two kinds between the cells. `None` inside is a space.
    fn row_separator(&self) -> Option<Option<char>> {
        let kind = |gap: Gap| (!gap.is_empty()).then_some(gap.separator);
        let kinds = || self.cells.iter().skip(1).map(|cell| kind(cell.before));
        let first = kinds().next()?;
        let second = kinds().find(|&other| other != first)?;
        let rarity = |kind: &Option<Option<char>>| {
            let rank = kind.map(|separator| separator.and_then(|own| SEPARATORS.find(own)));
            (std::cmp::Reverse(kinds().filter(|other| other == kind).count()), rank)
        };
        [first, second].into_iter().filter(Option::is_some).max_by_key(rarity)?
    }

    /// Whether `/` divides it into rows.
    pub(super) fn has_slashes(&self) -> bool {
        self.row_separator() == Some(Some('/'))
    }

    fn split_rows(&self, separator: Option<char>) -> Vec<Run> {
        let is_inside_row =
            |_: &Cell, next: &Cell| next.before.is_empty() || next.before.separator != separator;
        let mut rows: Vec<Run> = self
            .cells
            .chunk_by(is_inside_row)
            .map(|cells| Run { cells: cells.to_vec(), ..Run::default() })
            .collect();
        // In `1,2,/3,4,5` and `1,2/,4,5` the spare comma is in the row that is short.
        for index in 1..rows.len() {
            let between = rows[index].cells[0].before;
            let spare = Gap { separators: between.separators.saturating_sub(1), ..Gap::default() };
            let is_above = rows[index - 1].cells.len() < rows[index].cells.len();
            rows[index - 1].end = if is_above { spare } else { Gap::default() };
            rows[index].cells[0].before = if is_above { Gap::default() } else { spare };
        }
        rows.last_mut().into_iter().for_each(|last| last.end = self.end);
        rows
    }

    /// The gap before each cell, then the one after the last.
    fn gaps(&self) -> impl Iterator<Item = Gap> {
        self.cells.iter().map(|cell| cell.before).chain([self.end])
    }

    pub(super) fn has(&self, tile: usize) -> bool {
        self.cells.iter().any(|cell| cell.value == tile as u64)
    }

    fn is_compact(&self) -> bool {
        self.cells.iter().skip(1).any(|cell| cell.before.is_empty())
    }
}

/// The board in some runs, each with a cell for each tile. `size` is the size that it must have.
pub(super) fn board(runs: &[Run], size: Option<Size>) -> Result<Board, Problem> {
    if let Some(problem) = runs.iter().find_map(|run| run.problem.clone()) {
        return Err(problem);
    }
    let cells: usize = runs.iter().map(|run| run.cells.len()).sum();
    if cells > Size::MAX_CELLS {
        return Err(Problem::TooManyCells);
    }
    match runs {
        [run] if let Some(separator) = run.row_separator() => {
            let rows = run.split_rows(separator);
            let is_even = rows.iter().all(|row| row.cells.len() == rows[0].cells.len());
            of_rows(&rows, size).or_else(|problem| match is_even || run.has_slashes() {
                true => Err(problem),
                false => of_rows(runs, size),
            })
        }
        [_, _, ..] if cells == runs.len() => {
            let mut flat = Run::default();
            runs.iter().for_each(|run| flat.push(run.cells[0].clone()));
            of_rows(&[flat], size)
        }
        _ => of_rows(runs, size),
    }
}

/// A single row is a flat list.
fn of_rows(rows: &[Run], size: Option<Size>) -> Result<Board, Problem> {
    let values = rows.iter().flat_map(|row| &row.cells).map(|cell| cell.value);
    let mut tiles: Vec<usize> = values.map(|value| value.min(u32::MAX.into()) as usize).collect();
    let (found, empty_cell) = match rows {
        [row] => flat_shape(row, size)?,
        rows => grid_shape(rows)?,
    };
    if let Some(expected) = size.filter(|&expected| expected != found) {
        return Err(Problem::OtherSize { expected, found });
    }
    empty_cell.into_iter().for_each(|cell| tiles.insert(cell, 0));
    let highest = tiles.len();
    if highest >= HIGHEST_AS_BLANK && !tiles.contains(&0) {
        tiles.iter_mut().find(|tile| **tile == highest).into_iter().for_each(|tile| *tile = 0);
    }
    Ok(Board::new(found, &tiles)?)
}

/// A size, and the cell of a blank that was left empty.
type Shape = (Size, Option<usize>);

fn flat_shape(row: &Run, size: Option<Size>) -> Result<Shape, Problem> {
    let fitting = |cells| size.map_or(Size::square(cells), |s| (s.cells() == cells).then_some(s));
    let cells = row.cells.len();
    if let Some(size) = fitting(cells) {
        return Ok((size, None));
    }
    let mut missing = (0..=cells).filter(|&tile| !row.has(tile));
    Err(match (fitting(cells + 1), size) {
        (Some(size), _) if !row.has(0) => {
            let (first, last) = (row.cells[0].before, row.end);
            // Both ends may have a border. Spaces there are no evidence.
            let border = first.separators.min(last.separators);
            let end = Gap { separators: border, spaces: u8::MAX, separator: None };
            let inner = row.cells.iter().skip(1).map(|cell| cell.before);
            let inner = inner.min_by_key(|gap| (gap.separators, gap.spaces)).unwrap_or_default();
            match empty_cell(row, [end, inner, end], 2) {
                Some(cell) => return Ok((size, Some(cell))),
                None if border > 0 => Problem::WhichEnd,
                None if size.cells() == 4 => Problem::TooFew(cells),
                None if row.is_compact() => Problem::LeadingZero(cells),
                None => Problem::NoBlank(cells),
            }
        }
        (_, None) if cells < 4 => Problem::TooFew(cells),
        (Some(size), _) if let (Some(missing), None) = (missing.next(), missing.next()) => {
            Problem::MissingTile { size, missing }
        }
        (_, Some(size)) => BoardError::Count { expected: size.cells(), found: cells }.into(),
        (_, None) => Problem::NotSquare(cells),
    })
}

fn grid_shape(rows: &[Run]) -> Result<Shape, Problem> {
    let widths = || rows.iter().map(|row| row.cells.len());
    let frequency = |&width: &usize| (widths().filter(|&other| other == width).count(), width);
    let width = widths().max_by_key(frequency).unwrap_or_default();
    let full = || rows.iter().filter(|row| row.cells.len() == width);
    let mut blank = None;
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| row.cells.len() != width) {
        let found = row.cells.len();
        if found > width {
            return Err(Problem::LongRow { row: index + 1, found, width });
        }
        let mut widest = [Gap::default(); 3];
        for (place, gap) in full().flat_map(|row| row.gaps().enumerate()) {
            let widest = &mut widest[side(place, width)];
            widest.separators = widest.separators.max(gap.separators);
            widest.spaces = widest.spaces.max(gap.spaces);
        }
        // A cell takes its own place and, unless the digits run together, a separator's.
        let room = if full().all(Run::is_compact) { 1 } else { 2 };
        let cell = empty_cell(row, widest, room).filter(|_| found + 1 == width && blank.is_none());
        let cell = cell.ok_or(Problem::ShortRow { row: index + 1, found, width })?;
        blank = Some(index * width + cell);
    }
    Ok((Size::new(rows.len(), width)?, blank))
}

/// 0 for the gap before a row's cells, 1 for one between them, and 2 for the one after them.
fn side(place: usize, cells: usize) -> usize {
    if place == cells { 2 } else { place.min(1) }
}

/// The one gap of a short row that has a separator more than usual, or else `room` spaces more.
fn empty_cell(row: &Run, usual: [Gap; 3], room: u8) -> Option<usize> {
    let places = |is_wider: &dyn Fn(Gap, Gap) -> bool| -> Vec<usize> {
        let is_wide =
            |&(place, gap): &(usize, Gap)| is_wider(gap, usual[side(place, row.cells.len())]);
        row.gaps().enumerate().filter(is_wide).map(|(place, _)| place).collect()
    };
    let mut wide = places(&|gap, usual| gap.separators > usual.separators);
    if wide.is_empty() {
        wide = places(&|gap, usual| gap.spaces.saturating_sub(usual.spaces) >= room);
    }
    wide.pop().filter(|_| wide.is_empty())
}
