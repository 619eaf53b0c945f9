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

/// The kind of a gap between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Divider {
    Nothing,
    Space,
    Separator(char),
}

impl Divider {
    /// The higher it is, the likelier it divides rows.
    fn rank(self) -> Option<usize> {
        if let Divider::Separator(separator) = self { SEPARATORS.find(separator) } else { None }
    }
}

impl Gap {
    fn divider(self) -> Divider {
        match self.separator {
            _ if self.is_empty() => Divider::Nothing,
            Some(separator) => Divider::Separator(separator),
            None => Divider::Space,
        }
    }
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

    /// The rarer of the first two kinds of gap between the cells, if there are two.
    fn row_divider(&self) -> Option<Divider> {
        let dividers = || self.cells.iter().skip(1).map(|cell| cell.before.divider());
        let first = dividers().next()?;
        let second = dividers().find(|&other| other != first)?;
        if first == Divider::Nothing {
            return Some(second);
        }
        if second == Divider::Nothing {
            return Some(first);
        }
        let firsts = dividers().filter(|&other| other == first).count();
        let seconds = dividers().filter(|&other| other == second).count();
        let is_first = firsts < seconds || (firsts == seconds && first.rank() > second.rank());
        Some(if is_first { first } else { second })
    }

    /// Whether `/` divides it into rows.
    pub(super) fn has_slashes(&self) -> bool {
        self.row_divider() == Some(Divider::Separator('/'))
    }

    fn split_rows(&self, divider: Divider) -> Vec<Run> {
        let is_inside_row = |_: &Cell, next: &Cell| next.before.divider() != divider;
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
        if let Some(last) = rows.last_mut() {
            last.end = self.end;
        }
        rows
    }

    /// The gap before each cell, then the one after the last.
    fn gaps(&self) -> impl Iterator<Item = Gap> {
        self.cells.iter().map(|cell| cell.before).chain([self.end])
    }

    pub(super) fn has(&self, tile: u64) -> bool {
        self.cells.iter().any(|cell| cell.value == tile)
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
        [run] if let Some(divider) = run.row_divider() => {
            let rows = run.split_rows(divider);
            let board = of_rows(&rows, size);
            // Uneven rows may be one flat list with untidy separators.
            let is_even = rows.iter().all(|row| row.cells.len() == rows[0].cells.len());
            if board.is_ok() || is_even || run.has_slashes() { board } else { of_rows(runs, size) }
        }
        [_, _, ..] if cells == runs.len() => {
            let mut flat = Run::default();
            for run in runs {
                flat.push(run.cells[0].clone());
            }
            of_rows(&[flat], size)
        }
        _ => of_rows(runs, size),
    }
}

/// A single row is a flat list.
fn of_rows(rows: &[Run], size: Option<Size>) -> Result<Board, Problem> {
    let values = rows.iter().flat_map(|row| &row.cells).map(|cell| cell.value);
    let mut tiles: Vec<usize> = values.map(|value| value.min(u32::MAX.into()) as usize).collect();
    let shape = match rows {
        [row] => flat_shape(row, size)?,
        rows => grid_shape(rows)?,
    };
    if let Some(expected) = size
        && expected != shape.size
    {
        return Err(Problem::OtherSize { expected, found: shape.size });
    }
    if let Some(cell) = shape.empty_cell {
        tiles.insert(cell, 0);
    }
    let highest = tiles.len();
    if highest >= HIGHEST_AS_BLANK
        && !tiles.contains(&0)
        && let Some(cell) = tiles.iter().position(|&tile| tile == highest)
    {
        tiles[cell] = 0;
    }
    Ok(Board::new(shape.size, &tiles)?)
}

struct Shape {
    size: Size,
    /// The cell of a blank that was left empty.
    empty_cell: Option<usize>,
}

/// The usual gaps in a row.
#[derive(Clone, Copy, Default)]
struct Gaps {
    before: Gap,
    between: Gap,
    after: Gap,
}

impl Gaps {
    /// The gap before one of so many cells, or after the last.
    fn at(&mut self, place: usize, cells: usize) -> &mut Gap {
        if place == cells {
            &mut self.after
        } else if place == 0 {
            &mut self.before
        } else {
            &mut self.between
        }
    }
}

/// The size of a flat list: the one that was asked for, or else a square.
fn fitting_size(cells: usize, asked: Option<Size>) -> Option<Size> {
    match asked {
        Some(size) => (size.cells() == cells).then_some(size),
        None => Size::square(cells),
    }
}

fn flat_shape(row: &Run, asked: Option<Size>) -> Result<Shape, Problem> {
    let cells = row.cells.len();
    if let Some(size) = fitting_size(cells, asked) {
        return Ok(Shape { size, empty_cell: None });
    }
    let with_one_more = fitting_size(cells + 1, asked);
    if let Some(size) = with_one_more
        && !row.has(0)
    {
        return flat_shape_without_blank(row, size);
    }
    let missing: Vec<usize> = (0..=cells).filter(|&tile| !row.has(tile as u64)).collect();
    Err(match (with_one_more, asked, &missing[..]) {
        (_, None, _) if cells < 4 => Problem::TooFew(cells),
        (Some(size), _, &[missing]) => Problem::MissingTile { size, missing },
        (_, Some(size), _) => BoardError::Count { expected: size.cells(), found: cells }.into(),
        (_, None, _) => Problem::NotSquare(cells),
    })
}

fn flat_shape_without_blank(row: &Run, size: Size) -> Result<Shape, Problem> {
    // Both ends may have a border. Spaces there are no evidence.
    let border = row.cells[0].before.separators.min(row.end.separators);
    let end = Gap { separators: border, spaces: u8::MAX, separator: None };
    let inner = row.cells.iter().skip(1).map(|cell| cell.before);
    let between = inner.min_by_key(|gap| (gap.separators, gap.spaces)).unwrap_or_default();
    match empty_cell(row, Gaps { before: end, between, after: end }, 2) {
        Some(cell) => Ok(Shape { size, empty_cell: Some(cell) }),
        None if border > 0 => Err(Problem::WhichEnd),
        None if size.cells() == 4 => Err(Problem::TooFew(row.cells.len())),
        None if row.is_compact() => Err(Problem::LeadingZero(row.cells.len())),
        None => Err(Problem::NoBlank(row.cells.len())),
    }
}

fn grid_shape(rows: &[Run]) -> Result<Shape, Problem> {
    let width = commonest_width(rows);
    let mut blank = None;
    for (index, row) in rows.iter().enumerate() {
        let found = row.cells.len();
        if found == width {
            continue;
        }
        if found > width {
            return Err(Problem::LongRow { row: index + 1, found, width });
        }
        let full_rows: Vec<&Run> = rows.iter().filter(|row| row.cells.len() == width).collect();
        // A cell takes its own place and, unless the digits run together, a separator's.
        let room = if full_rows.iter().all(|row| row.is_compact()) { 1 } else { 2 };
        match empty_cell(row, widest_gaps(&full_rows), room) {
            Some(cell) if found + 1 == width && blank.is_none() => {
                blank = Some(index * width + cell)
            }
            _ => return Err(Problem::ShortRow { row: index + 1, found, width }),
        }
    }
    Ok(Shape { size: Size::new(rows.len(), width)?, empty_cell: blank })
}

/// Of two that are as common, the greater.
fn commonest_width(rows: &[Run]) -> usize {
    let widths = rows.iter().map(|row| row.cells.len());
    widths.max_by_key(|&width| (count_with_width(rows, width), width)).unwrap_or_default()
}

fn count_with_width(rows: &[Run], width: usize) -> usize {
    rows.iter().filter(|row| row.cells.len() == width).count()
}

fn widest_gaps(rows: &[&Run]) -> Gaps {
    let mut gaps = Gaps::default();
    for row in rows {
        for (place, gap) in row.gaps().enumerate() {
            let widest = gaps.at(place, row.cells.len());
            widest.separators = widest.separators.max(gap.separators);
            widest.spaces = widest.spaces.max(gap.spaces);
        }
    }
    gaps
}

/// The one gap of a short row that has a separator more than usual, or else `room` spaces more.
fn empty_cell(row: &Run, mut usual: Gaps, room: u8) -> Option<usize> {
    let mut with_separator = Vec::new();
    let mut with_spaces = Vec::new();
    for (place, gap) in row.gaps().enumerate() {
        let usual = usual.at(place, row.cells.len());
        if gap.separators > usual.separators {
            with_separator.push(place);
        }
        if gap.spaces.saturating_sub(usual.spaces) >= room {
            with_spaces.push(place);
        }
    }
    match (&with_separator[..], &with_spaces[..]) {
        (&[only], _) | ([], &[only]) => Some(only),
        _ => None,
    }
}
