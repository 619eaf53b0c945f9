//! From rows of cells to a board.

use smallvec::SmallVec;

use super::pieces::Piece;
use super::rows::{Cell, Row};
use crate::puzzle::{Board, BoardError, Size};
use crate::text::error::{ParseError, Problem};

/// The highest number stands for the blank only on boards of at least this many cells.
const HIGHEST_AS_BLANK: usize = 9;

/// The board in some pieces. `size` is the size that it must have.
#[inline]
pub(super) fn board(pieces: &[Piece], size: Option<Size>) -> Result<Board, ParseError> {
    if let Some(problem) = pieces.iter().find_map(|piece| piece.problem.clone()) {
        return Err(problem);
    }
    of_rows(pieces.iter().flat_map(|piece| &piece.rows), size).or_else(|error| match pieces {
        [Piece { last_resort: Some(rows), .. }] => of_rows(rows.iter(), size).map_err(|_| error),
        _ => Err(error),
    })
}

/// The board in some rows; a single row is a flat list.
#[inline]
pub(super) fn of_rows<'a>(
    rows: impl Iterator<Item = &'a Row> + Clone,
    size: Option<Size>,
) -> Result<Board, ParseError> {
    let rows: SmallVec<[&Row; 4]> = rows.collect();
    let cells = || rows.iter().flat_map(|row| &row.cells);
    if cells().filter(|cell| !cell.doubtful).count() > Size::MAX_CELLS {
        return Err(Problem::TooManyCells.into());
    }
    let has_several_blanks = cells().filter(|cell| cell.tile == 0).count() > 1;
    if has_several_blanks && cells().any(|cell| cell.doubtful) {
        let mut rows: Vec<Row> = rows.into_iter().cloned().collect();
        rows.iter_mut().for_each(|row| row.cells.retain(|cell| !cell.doubtful));
        return shaped(&rows.iter().collect::<Vec<_>>(), size);
    }
    shaped(&rows, size)
}

#[inline]
fn shaped(rows: &[&Row], size: Option<Size>) -> Result<Board, ParseError> {
    let mut tiles = SmallVec::<[usize; Board::INLINE]>::new();
    rows.iter().for_each(|row| tiles.extend(row.cells.iter().map(|cell| cell.tile as usize)));
    let (found, left_out) = match rows {
        [row] => flat_shape(row, size)?,
        rows => grid_shape(rows)?,
    };
    if let Some(expected) = size.filter(|&expected| expected != found) {
        return Err(Problem::OtherSize { expected, found }.into());
    }
    left_out.into_iter().for_each(|cell| tiles.insert(cell, 0));
    let highest = tiles.len();
    if highest >= HIGHEST_AS_BLANK && !tiles.contains(&0) {
        tiles.iter_mut().find(|tile| **tile == highest).into_iter().for_each(|tile| *tile = 0);
    }
    Ok(Board::new(found, &tiles)?)
}

/// A size, and the cell of a blank that was left empty.
type Shape = (Size, Option<usize>);

fn flat_shape(row: &Row, size: Option<Size>) -> Result<Shape, Problem> {
    let fitting = |cells| size.map_or(Size::square(cells), |s| (s.cells() == cells).then_some(s));
    let cells = row.width();
    if let Some(size) = fitting(cells) {
        return Ok((size, None));
    }
    let is_absent = |tile: &usize| row.cells.iter().all(|cell| cell.tile as usize != *tile);
    Err(match (fitting(cells + 1), size) {
        (Some(size), _) if !row.has_blank() => {
            let border = row.edges.0.min(row.edges.1);
            let narrowest = row.cells.iter().skip(1).map(|cell| cell.gap).min().unwrap_or(0);
            // The spaces at a line's ends are no evidence: there is no full row to compare.
            let usual = Spacing { edges: (border, border), gaps: [u8::MAX, narrowest, u8::MAX] };
            match usual.empty_cell(row, 2) {
                Some(cell) => return Ok((size, Some(cell))),
                None if row.edges != (0, 0) => Problem::WhichEnd,
                None if size.cells() == 4 => Problem::TooFew(cells),
                None if row.run_together => Problem::LeadingZero(cells),
                None => Problem::NoBlank(cells),
            }
        }
        (_, None) if cells < 4 => Problem::TooFew(cells),
        (Some(size), _) if (0..=cells).filter(is_absent).count() == 1 => {
            Problem::MissingTile { size, missing: (0..=cells).find(is_absent).unwrap_or(cells) }
        }
        (_, Some(size)) => BoardError::Count { expected: size.cells(), found: cells }.into(),
        (_, None) => Problem::NotSquare(cells),
    })
}

#[inline]
fn grid_shape(rows: &[&Row]) -> Result<Shape, Problem> {
    let widths = || rows.iter().map(|row| row.width());
    if widths().all(|width| width == rows[0].width()) {
        return Ok((Size::new(rows.len(), rows[0].width())?, None));
    }
    let frequency = |&width: &usize| (widths().filter(|&other| other == width).count(), width);
    let width = widths().max_by_key(frequency).unwrap_or_default();
    let full = || rows.iter().copied().filter(|row| row.width() == width);
    // A cell takes its own place and, unless the digits run together, a separator's.
    let room = if full().all(|row| row.run_together) { 1 } else { 2 };
    let mut blank = None;
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| row.width() != width) {
        let found = row.width();
        if found > width {
            return Err(Problem::LongRow { row: index + 1, found, width });
        }
        let cell = Spacing::of(full()).empty_cell(row, room);
        let cell = cell.filter(|_| found + 1 == width && blank.is_none());
        blank =
            Some(index * width + cell.ok_or(Problem::ShortRow { row: index + 1, found, width })?);
    }
    Ok((Size::new(rows.len(), width)?, blank))
}

/// What stands around the cells of rows that lack nothing.
struct Spacing {
    edges: (u8, u8),
    /// The widest gap before, between and after the cells.
    gaps: [u8; 3],
}

impl Spacing {
    fn of<'a>(full: impl Iterator<Item = &'a Row>) -> Spacing {
        let mut widest = Spacing { edges: (0, 0), gaps: [0; 3] };
        for row in full {
            widest.edges = row.edges;
            for (index, Cell { gap, .. }) in row.cells.iter().enumerate() {
                widest.gaps[index.min(1)] = widest.gaps[index.min(1)].max(*gap);
            }
            widest.gaps[2] = widest.gaps[2].max(row.end_gap);
        }
        widest
    }

    /// The one place in a short row that has a separator too many, or else `room` spaces too many.
    fn empty_cell(&self, row: &Row, room: u8) -> Option<usize> {
        match (row.edges.0 > self.edges.0, row.edges.1 > self.edges.1) {
            (true, false) => return Some(0),
            (false, true) => return Some(row.width()),
            (true, true) => return None,
            (false, false) => {}
        }
        let gaps = row.cells.iter().map(|cell| cell.gap).chain([row.end_gap]).enumerate();
        let usual = |place: usize| self.gaps[if place == row.width() { 2 } else { place.min(1) }];
        let mut wide = gaps.filter(|&(place, gap)| gap.saturating_sub(usual(place)) >= room);
        wide.next().filter(|_| wide.next().is_none()).map(|(place, _)| place)
    }
}
