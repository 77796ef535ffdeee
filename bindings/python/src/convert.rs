//! Points, whole numbers and names, between Python and Rust.

use std::fmt::Display;
use std::str::FromStr;

use grid_core::{Direction, Direction8, Point, Size};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2, PyReadonlyArray2};
use pyo3::exceptions::{PyIndexError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFrozenSet, PySet, PyString};

use crate::errors::OrRaise;

const MOST_POINTS: usize = 1 << 24;

pub type Any<'py> = Bound<'py, PyAny>;
pub type RowCol = (i64, i64);
/// An `(n, 2)` array of rows and columns.
pub type PointArray<'py> = Bound<'py, PyArray2<i64>>;

/// `value` as the user would write it, cut short.
fn shown(value: &Any<'_>) -> String {
    value.repr().map_or(String::new(), |text| format!("{:.60}", text.to_string()))
}

pub fn row_col(point: Point) -> RowCol {
    (point.y, point.x)
}

pub fn shape(size: Size) -> (usize, usize) {
    (size.height() as usize, size.width() as usize)
}

pub fn size(rows: &Any<'_>, cols: &Any<'_>) -> PyResult<Size> {
    Size::from_u64(whole("cols", cols)?, whole("rows", rows)?).or_raise()
}

pub fn point(value: &Any<'_>) -> PyResult<Point> {
    let refusal = || format!("a point is two integers, (row, col), not {}", shown(value));
    if value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyDict>()
        || value.is_instance_of::<PySet>()
        || value.is_instance_of::<PyFrozenSet>()
    {
        return Err(PyTypeError::new_err(refusal()));
    }
    match value.extract::<[i64; 2]>() {
        Ok([row, col]) => Ok(Point::from_row_col(row, col)),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
            Err(PyIndexError::new_err(format!("{} is outside any grid", shown(value))))
        }
        Err(error) if error.is_instance_of::<PyValueError>(value.py()) => {
            Err(PyValueError::new_err(refusal()))
        }
        Err(_) => Err(PyTypeError::new_err(refusal())),
    }
}

pub fn points(value: &Any<'_>) -> PyResult<Vec<Point>> {
    let too_many = || PyValueError::new_err(format!("a list has at most {MOST_POINTS} points"));
    if value.len().is_ok_and(|count| count > MOST_POINTS) {
        return Err(too_many());
    }
    if let Ok(array) = value.extract::<PyReadonlyArray2<'_, i64>>()
        && let Ok(pairs) = array.as_slice()
        && array.as_array().is_standard_layout()
        && array.as_array().ncols() == 2
    {
        return Ok(pairs.chunks(2).map(|pair| Point::from_row_col(pair[0], pair[1])).collect());
    }
    // An iterator has no length, and may have no end.
    let items = value.try_iter()?.enumerate();
    items.map(|(at, item)| if at < MOST_POINTS { point(&item?) } else { Err(too_many()) }).collect()
}

/// One point, or any number of them.
pub fn point_or_points(value: &Any<'_>) -> PyResult<Vec<Point>> {
    point(value).map(|point| vec![point]).or_else(|error| {
        let is_list = !value.is_instance_of::<PyString>()
            && value.try_iter().is_ok()
            && !value.get_item(0).is_ok_and(|first| first.len().is_err());
        if is_list { points(value) } else { Err(error) }
    })
}

/// Rows and columns in turn, which need no interpreter until they become a [`PointArray`].
pub struct Pairs(Vec<[i64; 2]>);

impl FromIterator<Point> for Pairs {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        Self(points.into_iter().map(|point| [point.y, point.x]).collect())
    }
}

impl<'py> IntoPyObject<'py> for Pairs {
    type Target = PyArray2<i64>;
    type Output = PointArray<'py>;
    type Error = std::convert::Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Self::Error> {
        Ok(Array2::from(self.0).into_pyarray(py))
    }
}

/// A count or a seed. Python's own error for one that is out of range does not name it.
pub fn whole<T: TryFrom<u64>>(name: &str, value: &Any<'_>) -> PyResult<T> {
    let out_of_range = || PyValueError::new_err(format!("{name}={} is out of range", shown(value)));
    match value.extract::<u64>() {
        Ok(number) => T::try_from(number).map_err(|_| out_of_range()),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => Err(out_of_range()),
        Err(_) => Err(wrong_type(name, "an integer", value)),
    }
}

pub fn number(name: &str, value: &Any<'_>) -> PyResult<f64> {
    value.extract().map_err(|_| wrong_type(name, "a number", value))
}

pub fn flag(name: &str, value: &Any<'_>) -> PyResult<bool> {
    value.extract().or_else(|_| match value.extract::<u8>() {
        Ok(bit @ (0 | 1)) => Ok(bit == 1),
        _ => Err(wrong_type(name, "True or False", value)),
    })
}

pub fn text(name: &str, value: &Any<'_>) -> PyResult<String> {
    value.extract().map_err(|_| wrong_type(name, "a string", value))
}

/// One of an option's names.
pub fn choice<T: FromStr<Err: Display>>(name: &str, value: &Any<'_>) -> PyResult<T> {
    text(name, value)?.parse().map_err(|error| PyValueError::new_err(format!("{name}: {error}")))
}

/// A name such as `up-left`, or a letter.
pub fn direction(name: &str, value: &Any<'_>) -> PyResult<Direction8> {
    let text = text(name, value)?;
    let by_letter = text.parse().ok().and_then(Direction::from_letter).map(Direction8::from);
    let by_name = Direction8::ALL.into_iter().find(|way| way.name() == text);
    by_letter.or(by_name).ok_or_else(|| {
        let names = Direction8::ALL.map(Direction8::name).join(", ");
        PyValueError::new_err(format!("{name}: {} is not one of {names}", shown(value)))
    })
}

fn wrong_type(name: &str, expected: &str, value: &Any<'_>) -> PyErr {
    PyTypeError::new_err(format!("{name} must be {expected}, not {}", shown(value)))
}
