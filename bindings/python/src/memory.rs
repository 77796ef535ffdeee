//! Large allocations that raise `MemoryError`, where Rust's own would abort the interpreter.

use std::hint::black_box;

use grid_core::{Direction8, Map, Point, Size};
use numpy::ndarray::Array2;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::convert::shape;

/// Storing or loading a map holds up to so many copies of its stored form at once.
pub const STORED_COPIES: usize = 4;

/// The bytes of a map's walls, costs, heights, areas and edges.
pub fn of_map(map: &Map) -> usize {
    let layers = map.costs().into_iter().chain(map.heights());
    let edges = Direction8::ALL.into_iter().filter_map(|way| map.edge_costs(way));
    map.size().area() / 8
        + map.areas().map_or(0, |areas| areas.as_slice().len())
        + edges.map(|plane| size_of_val(plane.as_slice())).sum::<usize>()
        + layers.map(|layer| size_of_val(layer.as_slice())).sum::<usize>()
}

/// An empty list with room for `length` items.
pub fn list<T>(length: usize) -> PyResult<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(length).map_err(|_| {
        let mebibytes = length.saturating_mul(size_of::<T>()).div_ceil(1 << 20);
        PyMemoryError::new_err(format!("there is not enough memory for {mebibytes} MiB more"))
    })?;
    Ok(list)
}

/// Goes before a call that takes up to `bytes` and has no way to fail, such as `clone`.
pub fn check_room(bytes: usize) -> PyResult<()> {
    list::<u8>(bytes).map(|room| drop(black_box(room)))
}

/// What `value` gives for each cell.
pub fn array<T>(size: Size, mut value: impl FnMut(Point) -> T) -> PyResult<Array2<T>> {
    let mut cells = list(size.area())?;
    for y in 0..size.height().into() {
        cells.extend((0..size.width().into()).map(|x| value(Point::new(x, y))));
    }
    Ok(Array2::from_shape_vec(shape(size), cells).expect("there is a value for each cell"))
}
