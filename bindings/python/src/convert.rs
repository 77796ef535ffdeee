//! Points, whole numbers and names, between Python and Rust.

use std::fmt::Display;
use std::str::FromStr;

use grid_core::{Direction, Direction8, Point, Size};
use numpy::ndarray::Array2;
use numpy::{
    Element, IntoPyArray, PyArray2, PyArrayDescrMethods, PyReadonlyArray1, PyReadonlyArray2,
    PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::exceptions::{PyIndexError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFrozenSet, PyInt, PySet, PyString, PyTuple};

use crate::errors::OrRaise;
use crate::memory;

const MOST_POINTS: usize = 1 << 24;

pub type Any<'py> = Bound<'py, PyAny>;
pub type RowCol = (i64, i64);
/// An `(n, 2)` array of rows and columns.
pub type PointArray<'py> = Bound<'py, PyArray2<i64>>;
/// The number of each cell to edit, counting row by row.
pub type Numbers<'py> = PyReadonlyArray1<'py, i64>;

/// `value` as the user would write it, cut short.
pub fn shown(value: &Any<'_>) -> String {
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
    points_by(value, point)
}

/// `point` reads each item, unless they are an array of rows and columns.
pub fn points_by(
    value: &Any<'_>,
    point: impl Fn(&Any<'_>) -> PyResult<Point>,
) -> PyResult<Vec<Point>> {
    let too_many = || PyValueError::new_err(format!("a list has at most {MOST_POINTS} points"));
    let stacked = stacked(value)?;
    let value = stacked.as_ref().unwrap_or(value);
    let count = value.len().unwrap_or(0);
    if count > MOST_POINTS {
        return Err(too_many());
    }
    let mut points = memory::list(count)?;
    // A subclass may have a mask, which only its items show.
    if value.is_exact_instance_of::<PyUntypedArray>()
        && let Ok(array) = value.extract::<PyReadonlyArray2<'_, i64>>()
        && array.is_aligned()
        && array.shape()[1] == 2
    {
        let array = array.as_array();
        points.extend(array.rows().into_iter().map(|pair| Point::from_row_col(pair[0], pair[1])));
        return Ok(points);
    }
    // An iterator has no length, and may have no end.
    for item in value.try_iter()? {
        if points.len() == MOST_POINTS {
            return Err(too_many());
        }
        points.push(point(&item?)?);
    }
    Ok(points)
}

/// A tuple of an array of rows and an array of columns, as `np.where` gives, as an `(n, 2)` array.
fn stacked<'py>(value: &Any<'py>) -> PyResult<Option<Any<'py>>> {
    let pair = value.cast::<PyTuple>().ok().filter(|tuple| tuple.len() == 2);
    let axes = pair.and_then(|pair| pair.extract::<[Bound<'py, PyUntypedArray>; 2]>().ok());
    let Some(axes @ [rows, cols]) = &axes else { return Ok(None) };
    if rows.ndim() != 1 || rows.shape() != cols.shape() {
        return Ok(None);
    }
    // Two arrays of two could be two points. Those of `np.where` are the columns of one array.
    let is_column =
        |axis: &Bound<'_, PyUntypedArray>| axis.strides() == [2 * axis.dtype().itemsize() as isize];
    if rows.len() == 2 && !axes.iter().all(is_column) {
        return Err(PyValueError::new_err(
            "a tuple of two arrays of two could be two points, or their rows and their columns; \
             give points as a list, or as an (n, 2) array",
        ));
    }
    let is_plain = axes.iter().all(|axis| axis.is_exact_instance_of::<PyUntypedArray>());
    let numpy = value.py().import(if is_plain { "numpy" } else { "numpy.ma" })?;
    numpy.call_method1("column_stack", (value,)).map(Some)
}

/// Whether `value` was meant as one point, and not as many.
pub fn is_point(value: &Any<'_>) -> bool {
    value.is_instance_of::<PyString>()
        || value
            .get_item(0)
            .is_ok_and(|first| first.is_instance_of::<PyInt>() || first.len().is_err())
        || value.try_iter().is_err()
}

/// One point, or any number of them.
pub fn point_or_points(value: &Any<'_>) -> PyResult<Vec<Point>> {
    if is_point(value) { point(value).map(|point| vec![point]) } else { points(value) }
}

/// Counts row by row.
pub fn cell_number(size: Size, point: Point) -> PyResult<i64> {
    size.index_of(point).map(|index| index as i64).ok_or_else(|| {
        let (cell, shape) = (row_col(point), shape(size));
        PyIndexError::new_err(format!("{cell:?} is outside a maze of shape {shape:?}"))
    })
}

/// Each cell with its value. The package made both arrays, so no other thread writes to them.
pub fn numbered<'a, T: Element + Copy>(
    size: Size,
    cells: &'a Numbers<'_>,
    values: &'a PyReadonlyArray1<'_, T>,
) -> PyResult<impl Iterator<Item = (Point, T)> + Clone + use<'a, T>> {
    let pairs = cells.as_slice()?.iter().zip(values.as_slice()?);
    Ok(pairs.filter_map(move |(&cell, &value)| Some((size.point_at(cell as usize)?, value))))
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

/// A count. Python's own error for one that is out of range does not name it.
pub fn whole<T: TryFrom<u64>>(name: &str, value: &Any<'_>) -> PyResult<T> {
    let out_of_range = || PyValueError::new_err(format!("{name}={} is out of range", shown(value)));
    match value.extract::<u64>() {
        Ok(number) => T::try_from(number).map_err(|_| out_of_range()),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => Err(out_of_range()),
        Err(_) => Err(wrong_type(name, "an integer", value)),
    }
}

/// The low 64 bits of a whole number of any size: numpy's and Gymnasium's seeds have 128.
pub fn seed(value: &Any<'_>) -> PyResult<u64> {
    whole("seed", value).or_else(|error| match value.is_instance_of::<PyInt>() && value.gt(0)? {
        true => value.bitand(u64::MAX)?.extract(),
        false => Err(error),
    })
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
