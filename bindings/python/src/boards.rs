//! Boards as Python has them.
//!
//! A plain list or tuple is read directly. Anything else, and anything faulty, is written out for the
//! library's reader, so that it means what it means on the command line and gets the same message.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyFloat, PyInt, PyList, PySequence, PyString, PyTuple};
use tilebase::text::parse_puzzle;
use tilebase::{Board, Goal, Size};

use crate::arguments::Object;
use crate::errors::OrRaise;

/// A board, and its goal if it is written `START -> GOAL`.
pub fn read(value: &Object<'_>, size: Option<Size>) -> PyResult<(Board, Option<Goal>)> {
    let value = &without_numpy(value)?;
    match flat(value, size).or_else(|| nested(value, size)) {
        Some(board) => Ok((board, None)),
        None => parse_puzzle(&text(value)?, size).or_raise(),
    }
}

/// A valid board as a list or a tuple of small numbers.
fn flat(value: &Object<'_>, size: Option<Size>) -> Option<Board> {
    let mut tiles = [0; Size::MAX_CELLS];
    let cells = copy_row(value, &mut tiles)?;
    Board::new(size.or_else(|| Size::square(cells))?, &tiles[..cells]).ok()
}

fn nested(value: &Object<'_>, size: Option<Size>) -> Option<Board> {
    if !value.is_instance_of::<PyList>() && !value.is_instance_of::<PyTuple>() {
        return None;
    }
    let mut tiles = [0; Size::MAX_CELLS];
    let mut rows = 0;
    let mut cols = 0;
    for row in value.try_iter().ok()? {
        let width = copy_row(&row.ok()?, &mut tiles[rows * cols..])?;
        if width == 0 || (rows > 0 && width != cols) {
            return None;
        }
        rows += 1;
        cols = width;
    }
    let own = Size::new(rows, cols).ok().filter(|&own| size.is_none_or(|size| size == own))?;
    Board::new(own, &tiles[..own.cells()]).ok()
}

/// Copies the numbers of a list or a tuple to the start of `tiles`, and counts them.
#[inline(always)]
pub fn copy_row(row: &Object<'_>, tiles: &mut [u8]) -> Option<usize> {
    let small = SmallNumbers::get(row.py());
    let tile = |item: &Object<'_>| small.recognise(item).or_else(|| other_tile(item));
    let mut count = 0;
    let mut push = |tile: Option<u8>| {
        *tiles.get_mut(count)? = tile?;
        count += 1;
        Some(())
    };
    if let Ok(tuple) = row.cast_exact::<PyTuple>() {
        tuple.iter_borrowed().try_for_each(|item| push(tile(&item)))?;
    } else {
        row.cast_exact::<PyList>().ok()?.iter().try_for_each(|item| push(tile(&item)))?;
    }
    Some(count)
}

#[inline(never)]
fn other_tile(item: &Object<'_>) -> Option<u8> {
    match item.cast_exact::<PyInt>() {
        Ok(number) => number.extract().ok(),
        Err(_) => item.is_none().then_some(0),
    }
}

/// CPython keeps one object for each small number, and lays them out in a row. Knowing one by its
/// address spares two calls through the stable ABI. Were they laid out otherwise, none would match.
struct SmallNumbers([Py<PyInt>; 16]);

impl SmallNumbers {
    const BYTES_APART: usize = 32;

    #[inline(always)]
    fn get(py: Python<'_>) -> &'static SmallNumbers {
        static ALL: PyOnceLock<SmallNumbers> = PyOnceLock::new();
        ALL.get_or_init(py, || SmallNumbers(std::array::from_fn(|n| PyInt::new(py, n).unbind())))
    }

    #[inline(always)]
    fn recognise(&self, item: &Object<'_>) -> Option<u8> {
        let offset = item.as_ptr().addr().wrapping_sub(self.0[0].as_ptr().addr());
        let number = offset / SmallNumbers::BYTES_APART;
        self.0.get(number)?.is(item).then_some(number as u8)
    }
}

/// An array or one of its numbers as plain Python, without importing NumPy.
fn without_numpy<'py>(value: &Object<'py>) -> PyResult<Object<'py>> {
    let is_plain = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<PyList>();
    match if is_plain { None } else { value.getattr_opt(intern!(value.py(), "tolist"))? } {
        Some(tolist) if value.len().unwrap_or(0) <= Size::MAX_CELLS => tolist.call0(),
        Some(_) => Err(too_many()),
        None => Ok(value.clone()),
    }
}

fn too_many() -> PyErr {
    PyValueError::new_err(format!(
        "a board has at most {} cells; distances takes many boards at once",
        Size::MAX_CELLS
    ))
}

/// A board or a goal, as the library's reader takes it.
pub fn text(value: &Object<'_>) -> PyResult<String> {
    /// A board, and its rows.
    const LEVELS: u8 = 2;
    let value = without_numpy(value)?;
    if let Ok(text) = value.cast::<PyString>() {
        Ok(text.to_cow()?.into())
    } else if value.cast::<PySequence>().is_ok() {
        item_text(&value, LEVELS)
    } else {
        Err(PyTypeError::new_err(format!(
            "a board is a string, a list, a tuple or an array, such as \"123456780\", and not {}",
            value.get_type().name()?
        )))
    }
}

/// A tile or, with `levels` left, a sequence.
fn item_text(item: &Object<'_>, levels: u8) -> PyResult<String> {
    let item = &without_numpy(item)?;
    if item.is_none() {
        Ok("None".into())
    } else if let Ok(text) = item.cast::<PyString>() {
        let text = text.to_cow()?;
        Ok(if text.trim().is_empty() { "None".into() } else { format!("'{text}'") })
    } else if let Ok(number) = item.cast::<PyFloat>() {
        match number.value() {
            number if number.is_nan() => Ok("None".into()),
            number if number.fract() == 0.0 => Ok(format!("{number:.0}")),
            number => Err(PyValueError::new_err(format!("a tile is a whole number, not {number}"))),
        }
    } else if let Ok(items) = item.cast::<PySequence>() {
        if levels == 0 {
            return Err(PyValueError::new_err(
                "a board has tiles or rows of tiles, but this is nested deeper; \
                distances takes many boards at once",
            ));
        } else if items.len()? > Size::MAX_CELLS {
            return Err(too_many());
        }
        let texts = (0..items.len()?).map(|index| item_text(&items.get_item(index)?, levels - 1));
        Ok(format!("[{}]", texts.collect::<PyResult<Vec<_>>>()?.join(", ")))
    } else if item.hasattr(intern!(item.py(), "__index__"))? {
        Ok(item
            .extract::<i64>()
            .map_err(|_| PyValueError::new_err("a tile is too high"))?
            .to_string())
    } else {
        Err(PyTypeError::new_err(format!(
            "a tile is a number, or None for the blank, and not {}",
            item.get_type().name()?
        )))
    }
}

/// A flat tuple, or a tuple of rows where a flat one would lose the shape.
pub fn tuple<'py>(py: Python<'py>, board: &Board) -> PyResult<Bound<'py, PyTuple>> {
    if board.size().rows() == board.size().cols() {
        return PyTuple::new(py, board.tiles());
    }
    let rows = board.rows().map(|row| PyTuple::new(py, row));
    PyTuple::new(py, rows.collect::<PyResult<Vec<_>>>()?)
}
