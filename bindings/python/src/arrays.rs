//! Many boards as NumPy arrays. Nothing here touches NumPy before `_arrays.py` has imported it.

use std::ops::ControlFlow;

use numpy::{Element, PyArray1, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use tilebase::advice::Explain;
use tilebase::internal::parallel;
use tilebase::text::parse_board;
use tilebase::{Board, Move, Pool, Size, SolveError};

use crate::arguments::{Object, refused};
use crate::errors::{Keywords, OrRaise, exception};
use crate::solver::{Scope, Solver};
use crate::waiting::Meter;

const UNSOLVABLE: i16 = -1;
/// The lookups that a thread takes at a time: about half a millisecond.
const LOOKUPS_AT_ONCE: usize = 1 << 15;
/// The boards that are turned into bytes at a time, which stay in the nearest cache.
const BLOCK: usize = 256;
/// At 12 cells there are 240 million boards, which would take 4 GB.
const MOST_LISTED_CELLS: usize = 10;

/// The columns of `all_boards`, row after row.
#[derive(Default)]
struct Dataset {
    tiles: Vec<u8>,
    distances: Vec<i16>,
    best: Vec<bool>,
}

impl Dataset {
    fn add(&mut self, solver: &tilebase::Solver, board: &Board) -> Result<(), SolveError> {
        let distance = solver.distance(board)?;
        for step in Move::ALL {
            self.best.push(match board.after(step) {
                Some(next) => solver.distance(&next)? < distance,
                None => false,
            });
        }
        self.tiles.extend_from_slice(board.tiles());
        self.distances.push(distance as i16);
        Ok(())
    }
}

#[pymethods]
impl Solver {
    /// The distance of each board in an array of shape (n, cells) or (n, rows, columns); -1 where
    /// it is unsolvable.
    #[pyo3(signature = (boards, goal=None, *, size=None, timeout=None, metric=None))]
    fn distances<'py>(
        &self,
        boards: &Object<'py>,
        goal: Option<&Object<'py>>,
        size: Option<&Object<'py>>,
        timeout: Option<f64>,
        metric: Option<String>,
    ) -> PyResult<Object<'py>> {
        let py = boards.py();
        let solvers = self.solvers(Scope { goal, size, timeout, metric: metric.as_deref() })?;
        let (rows, shape): (Object<'py>, Vec<usize>) =
            py.import("tilebase._arrays")?.call_method1("as_rows", (boards,))?.extract()?;
        if rows.len()? == 0 {
            return Ok(PyArray1::<i16>::zeros(py, 0, false).into_any());
        }
        let solver = solvers.for_size(size_of(&shape, solvers.size())?, None).or_raise()?;
        self.distances_of::<i64>(&rows, &solver)
            .or_else(|| self.distances_of::<u8>(&rows, &solver))
            .or_else(|| self.distances_of::<i8>(&rows, &solver))
            .or_else(|| self.distances_of::<i16>(&rows, &solver))
            .or_else(|| self.distances_of::<i32>(&rows, &solver))
            .unwrap_or_else(|| Err(PyTypeError::new_err("boards: the tiles must be whole numbers")))
    }

    /// Every solvable board, with its distance and a mask of its best moves, as three arrays.
    #[pyo3(signature = (goal=None, *, size=None))]
    fn all_boards<'py>(
        &self,
        py: Python<'py>,
        goal: Option<&Object<'py>>,
        size: Option<&Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let arrays = py.import("tilebase._arrays")?;
        let solver =
            self.solvers(Scope { goal, size, timeout: None, metric: None })?.usual().or_raise()?;
        if !solver.metric().is_single() {
            return Err(refused("metric", "the mask of best moves needs the metric single"));
        }
        let cells = solver.goal().size().cells();
        if cells > MOST_LISTED_CELLS {
            let problem = format!(
                "every board is listed up to {MOST_LISTED_CELLS} cells; generate draws others"
            );
            return Err(refused("size", problem));
        }
        let mut dataset = Dataset::default();
        let listed = self.wait_for(py, &solver, |solver, _| {
            solver.for_each_board(&Pool::Solvable, |board| match dataset.add(solver, &board) {
                Ok(()) => ControlFlow::Continue(()),
                Err(error) => ControlFlow::Break(error),
            })
        })?;
        if let ControlFlow::Break(error) = listed.or_raise()? {
            return Err(error).or_raise();
        }
        let Dataset { tiles, distances, best } = dataset;
        let count = distances.len();
        let columns = (
            PyArray1::from_vec(py, tiles).reshape([count, cells])?,
            PyArray1::from_vec(py, distances),
            PyArray1::from_vec(py, best).reshape([count, Move::ALL.len()])?,
        );
        arrays.call_method1("Dataset", columns)
    }
}

/// The size of a board that has this shape in an array.
fn size_of(shape: &[usize], asked: Option<Size>) -> PyResult<Size> {
    let size = match *shape {
        [rows, cols] => {
            Size::new(rows, cols).ok().filter(|&own| asked.is_none_or(|asked| asked == own))
        }
        [cells] => asked.or(Size::square(cells)).filter(|size| size.cells() == cells),
        _ => None,
    };
    size.ok_or_else(|| {
        let shape: String = shape.iter().map(|side| format!(", {side}")).collect();
        let wanted = asked.map_or("square boards".into(), |size| format!("{size} boards"));
        let advice = "give (n, rows, columns), or (n, cells) with size=";
        refused("boards", format!("the shape (n{shape}) does not hold {wanted}; {advice}"))
    })
}

impl Solver {
    /// `None` if the array holds another type.
    fn distances_of<'py, T: Element + Copy + Into<i64>>(
        &self,
        rows: &Object<'py>,
        solver: &tilebase::Solver,
    ) -> Option<PyResult<Object<'py>>> {
        let py = rows.py();
        let rows = rows.cast::<PyArray2<T>>().ok()?;
        let answer = || {
            let mut distances = vec![0; rows.shape()[0]];
            let rows = rows.try_readonly()?;
            let tiles = rows.as_slice()?;
            if solver.is_instant() && distances.len() <= LOOKUPS_AT_ONCE {
                fill(solver, 0, tiles, &mut distances)?;
            } else {
                self.wait_for(py, solver, |solver, meter| {
                    self.fill_in_parts(solver, meter, tiles, &mut distances)
                })??;
            }
            Ok(PyArray1::from_vec(py, distances).into_any())
        };
        Some(answer())
    }

    fn fill_in_parts<T: Copy + Into<i64> + Sync>(
        &self,
        solver: &tilebase::Solver,
        meter: &Meter,
        tiles: &[T],
        distances: &mut [i16],
    ) -> PyResult<()> {
        let total = distances.len();
        let cells = solver.goal().size().cells();
        // A search shares its own work among the threads.
        let (at_once, threads) = if solver.has_full_table() {
            (LOOKUPS_AT_ONCE, parallel::threads(self.jobs))
        } else {
            (1, 1)
        };
        let parts = (0..total)
            .step_by(at_once)
            .zip(tiles.chunks(at_once * cells))
            .zip(distances.chunks_mut(at_once));
        let work = |((first, tiles), distances)| {
            if solver.limits().stop.is_requested() {
                return Err(SolveError::Stopped).or_raise();
            }
            meter.count("solving", first, total);
            fill(solver, first, tiles, distances)
        };
        let sink =
            |filled: PyResult<()>| filled.map_or_else(ControlFlow::Break, ControlFlow::Continue);
        parallel::map_in_order(threads, parts, work, sink).break_value().map_or(Ok(()), Err)
    }
}

/// The distances of the boards from number `first` on.
fn fill<T: Copy + Into<i64>>(
    solver: &tilebase::Solver,
    first: usize,
    tiles: &[T],
    distances: &mut [i16],
) -> PyResult<()> {
    let size = solver.goal().size();
    let mut bytes = Vec::new();
    let blocks = tiles.chunks(BLOCK * size.cells()).zip(distances.chunks_mut(BLOCK));
    for (first, (tiles, distances)) in (first..).step_by(BLOCK).zip(blocks) {
        // Where a number does not fit a byte, the lookup is given nothing.
        let all = tiles.iter().fold(0, |all, &tile| all | tile.into());
        bytes.clear();
        if u8::try_from(all).is_ok() {
            bytes.extend(tiles.iter().map(|&tile| tile.into() as u8));
            bytes.extend([0; 16]);
        }
        let mut done = 0;
        loop {
            let rest = bytes.get(done * size.cells()..).unwrap_or_default();
            done += solver.look_up(rest, &mut distances[done..]);
            let Some(row) = tiles.chunks(size.cells()).nth(done) else { break };
            distances[done] = match solver.distance(&board_of(size, row, first + done)?) {
                Ok(distance) => distance as i16,
                Err(SolveError::Unsolvable) => UNSOLVABLE,
                Err(error) => return Err(exception(&error, Keywords::Plain)),
            };
            done += 1;
        }
    }
    Ok(())
}

/// The board in a row, which may have another number for the blank.
fn board_of<T: Copy + Into<i64>>(size: Size, tiles: &[T], index: usize) -> PyResult<Board> {
    let tiles: Vec<i64> = tiles.iter().map(|&tile| tile.into()).collect();
    let unsigned: Vec<_> =
        tiles.iter().map(|&tile| tile.try_into().unwrap_or(usize::MAX)).collect();
    if let Ok(board) = Board::new(size, &unsigned) {
        return Ok(board);
    }
    parse_board(&format!("{tiles:?}"), Some(size)).map_err(|error| {
        PyValueError::new_err(format!("boards[{index}]: {}", error.explain(&Keywords::Plain)))
    })
}
