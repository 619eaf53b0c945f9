//! The small values: sizes, depths, times, counts and names.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyRange, PyRangeMethods, PyString};
use tilebase::search::{Algorithm, Heuristic, Weight};
use tilebase::text::Notation;
use tilebase::{Metric, Order, Size};

pub type Object<'py> = Bound<'py, PyAny>;

/// A `ValueError` about one argument.
pub fn refused(argument: &str, problem: impl Display) -> PyErr {
    PyValueError::new_err(format!("{argument}: {problem}"))
}

pub fn parsed<T: FromStr<Err: Display>>(argument: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| refused(argument, error))
}

pub fn whole<T: TryFrom<i128>>(argument: &str, number: i128) -> PyResult<T> {
    let problem = if number > 0 { "is too large" } else { "is too small" };
    T::try_from(number).map_err(|_| refused(argument, format!("{number} {problem}")))
}

pub fn seconds(argument: &str, seconds: f64) -> PyResult<Duration> {
    if seconds > 0.0 {
        Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    } else {
        Err(refused(argument, "give a number of seconds above 0"))
    }
}

/// `(3, 4)`, `"3x4"`, or `4` for a square.
pub fn size(value: &Object<'_>) -> PyResult<Size> {
    if let Ok(text) = value.cast::<PyString>() {
        return parsed("size", &text.to_cow()?);
    }
    let sides = value.extract::<[usize; 2]>().or_else(|_| value.extract().map(|side| [side; 2]));
    let [rows, cols] = sides.map_err(|_| refused("size", "give (rows, columns), as in (3, 4)"))?;
    Size::new(rows, cols).map_err(|error| refused("size", error))
}

/// `20`, `range(10, 21)`, or `(10, 20)` with both ends included.
pub fn depths(value: &Object<'_>) -> PyResult<RangeInclusive<u32>> {
    let [low, high] = match value.cast::<PyRange>() {
        Ok(range) if range.step()? != 1 => return Err(refused("depth", "a range needs step 1")),
        Ok(range) => [range.start()? as i128, range.stop()? as i128 - 1],
        Err(_) => {
            value.extract().or_else(|_| value.extract().map(|one| [one; 2])).map_err(|_| {
                PyTypeError::new_err("depth: give a whole number, or a range such as range(10, 21)")
            })?
        }
    };
    Ok(whole("depth", low)?..=whole("depth", high)?)
}

/// The one of some choices that has a name.
pub fn named<T: Copy>(
    argument: &str,
    text: &str,
    choices: &[T],
    name: impl Fn(T) -> &'static str,
) -> PyResult<T> {
    choices.iter().copied().find(|&choice| name(choice) == text.replace('_', "-")).ok_or_else(
        || {
            let names: Vec<_> = choices.iter().map(|&choice| name(choice)).collect();
            refused(argument, format!("{text:?} is not one of {}", names.join(", ")))
        },
    )
}

pub fn notation(text: Option<&str>) -> PyResult<Notation> {
    text.map_or(Ok(Notation::Blank), |text| named("notation", text, &Notation::ALL, Notation::name))
}

pub fn metric(text: Option<&str>) -> PyResult<Option<Metric>> {
    let name = |metric: Metric| if metric.is_single() { "single" } else { "multi" };
    text.map(|text| named("metric", text, &[Metric::Single, Metric::Multi], name)).transpose()
}

pub fn heuristic(name: &Object<'_>) -> PyResult<Heuristic> {
    named("heuristic", &name.to_string(), &Heuristic::ALL, Heuristic::name)
}

/// A search's name, or `table`.
pub fn algorithm(text: &str) -> PyResult<&'static str> {
    named("algorithm", text, &Algorithm::NAMES, |name| name)
}

pub fn weight(factor: f64) -> PyResult<Weight> {
    Weight::new(factor).map_err(|error| refused("weight", error))
}

pub fn order(text: Option<&str>) -> PyResult<Option<Order>> {
    text.map(|text| parsed("order", text)).transpose()
}

/// One value or a sequence of them; none for `None`.
pub fn one_or_more<'py, T: FromPyObjectOwned<'py>>(
    value: Option<&Object<'py>>,
) -> PyResult<Vec<T>> {
    match value {
        None => Ok(Vec::new()),
        Some(value) => value.extract::<T>().map(|one| vec![one]).or_else(|_| value.extract()),
    }
}
