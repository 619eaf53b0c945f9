//! From rows of cells to a board.

use super::error::{ParseError, Problem};
use crate::puzzle::{Board, BoardError, Size};

/// The highest number stands for the blank only on boards of at least this many cells.
const HIGHEST_AS_BLANK: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Tile(usize),
    /// A mark that is the blank if the board has no other, and a separator if it has.
    Maybe,
}

impl Cell {
    pub(super) const BLANK: Cell = Cell::Tile(0);

    pub(super) fn number(self) -> usize {
        match self {
            Cell::Tile(tile) => tile,
            Cell::Maybe => 0,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub(super) cells: Vec<Cell>,
    /// The separators before the first cell and after the last, where an empty cell may hide.
    pub(super) before: usize,
    pub(super) after: usize,
    pub(super) run_together: bool,
}

impl Row {
    pub(super) fn of(cells: impl IntoIterator<Item = Cell>) -> Row {
        Row { cells: cells.into_iter().collect(), ..Row::default() }
    }

    /// Puts the blank at the one end that has more separators than the border accounts for.
    pub(super) fn fill(&mut self, border: (usize, usize)) -> bool {
        match (self.before > border.0, self.after > border.1) {
            (true, false) => self.cells.insert(0, Cell::BLANK),
            (false, true) => self.cells.push(Cell::BLANK),
            _ => return false,
        }
        true
    }

    /// Whether its cells would be a board, at some size.
    pub(super) fn is_permutation(&self) -> bool {
        let tiles = tiles(std::slice::from_ref(self));
        let mut sorted = tiles.clone();
        sorted.sort_unstable();
        sorted.into_iter().eq(0..tiles.len())
    }
}

/// Whether these cells look like a whole board, sound or not, and not like part of a larger one:
/// there are enough of them, and hardly any is too high.
pub(super) fn is_self_contained(cells: &[Cell]) -> bool {
    let too_high = cells.iter().filter(|cell| cell.number() > cells.len()).count();
    cells.len() >= 4 && too_high <= cells.len() / 8
}

/// How many of `cells` are among `earlier`, or repeat each other.
pub(super) fn repeats(earlier: &[Cell], cells: &[Cell]) -> usize {
    let is_repeat =
        |index: usize| earlier.contains(&cells[index]) || cells[..index].contains(&cells[index]);
    (0..cells.len()).filter(|&index| cells[index] != Cell::Maybe && is_repeat(index)).count()
}

/// The tiles in reading order, with 0 for the blank even where it was the highest number.
fn tiles(rows: &[Row]) -> Vec<usize> {
    let mut tiles: Vec<_> =
        rows.iter().flat_map(|row| &row.cells).map(|cell| cell.number()).collect();
    let highest = tiles.len();
    if highest >= HIGHEST_AS_BLANK
        && !tiles.contains(&0)
        && tiles.iter().filter(|&&t| t == highest).count() == 1
    {
        tiles.iter_mut().for_each(|tile| *tile = if *tile == highest { 0 } else { *tile });
    }
    tiles
}

/// The board in some rows; a single row is a flat list. `size` is the size that it must have.
pub(super) fn board(rows: &[Row], size: Option<Size>) -> Result<Board, ParseError> {
    let mut rows = rows.to_vec();
    let count =
        |wanted| rows.iter().flat_map(|row| &row.cells).filter(|&&cell| cell == wanted).count();
    let (blanks, maybes) = (count(Cell::BLANK), count(Cell::Maybe));
    let cells: usize = rows.iter().map(|row| row.cells.len()).sum();
    if cells - maybes > Size::MAX_CELLS {
        return Err(Problem::TooManyCells.into());
    }
    if blanks > 0 || maybes > 1 {
        rows.iter_mut().for_each(|row| row.cells.retain(|&cell| cell != Cell::Maybe));
    }
    let found = match &mut rows[..] {
        [row] => flat_size(row, size)?,
        rows => grid_size(rows)?,
    };
    if let Some(expected) = size.filter(|&expected| expected != found) {
        return Err(Problem::OtherSize { expected, found }.into());
    }
    Ok(Board::new(found, &tiles(&rows))?)
}

fn flat_size(row: &mut Row, size: Option<Size>) -> Result<Size, ParseError> {
    let fitting =
        |cells: usize| size.map_or(Size::square(cells), |s| (s.cells() == cells).then_some(s));
    let cells = row.cells.len();
    if let Some(size) = fitting(cells) {
        return Ok(size);
    }
    let has_blank = row.cells.iter().any(|cell| cell.number() == 0);
    let problem = match (fitting(cells + 1).filter(|_| !has_blank), size) {
        (Some(size), _) if row.before + row.after > 0 => {
            let border = row.before.min(row.after);
            return if row.fill((border, border)) {
                Ok(size)
            } else {
                Err(Problem::WhichEnd.into())
            };
        }
        (_, None) if cells < 4 => Problem::TooFew(cells),
        (Some(_), _) if row.run_together => Problem::LeadingZero(cells),
        (Some(_), _) => Problem::NoBlank(cells),
        (None, Some(size)) => BoardError::Count { expected: size.cells(), found: cells }.into(),
        (None, None) => Problem::NotSquare(cells),
    };
    Err(problem.into())
}

fn grid_size(rows: &mut [Row]) -> Result<Size, ParseError> {
    let lengths = || rows.iter().map(|row| row.cells.len());
    let commonest = |&length: &usize| (lengths().filter(|&other| other == length).count(), length);
    let width = lengths().max_by_key(commonest).unwrap_or_default();
    let full = rows.iter().find(|row| row.cells.len() == width);
    let border = full.map_or((0, 0), |row| (row.before, row.after));
    for (index, row) in rows.iter_mut().enumerate() {
        let found = row.cells.len();
        if found > width {
            return Err(Problem::LongRow { row: index + 1, found, width }.into());
        }
        if found < width && !(found + 1 == width && row.fill(border)) {
            return Err(Problem::ShortRow { row: index + 1, found, width }.into());
        }
    }
    Ok(Size::new(rows.len(), width)?)
}
