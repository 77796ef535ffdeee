//! A value for each cell, which takes no memory until one is set.

use alloc::vec::Vec;

use grid_geometry::Size;

use super::{Map, MapError};
use crate::Grid;

/// A grid of the cells that `fill` pushes. A lack of memory is an error, and does not abort.
fn try_grid<T>(size: Size, fill: impl FnOnce(&mut Vec<T>)) -> Result<Grid<T>, MapError> {
    let lack = || MapError::OutOfMemory { size, bytes: size.area() as u64 * size_of::<T>() as u64 };
    let mut cells = Vec::new();
    cells.try_reserve_exact(size.area()).map_err(|_| lack())?;
    fill(&mut cells);
    Grid::from_vec(size, cells).ok_or_else(lack)
}

pub(super) fn try_clone<T: Clone>(layer: Option<&Grid<T>>) -> Result<Option<Grid<T>>, MapError> {
    let copy = |grid: &Grid<T>| try_grid(grid.size(), |all| all.extend_from_slice(grid.as_slice()));
    layer.map(copy).transpose()
}

/// The cells of `layer`, which is first filled with `unset` if it has none.
#[inline]
pub(super) fn cells_mut<T: Clone>(
    layer: &mut Option<Grid<T>>,
    size: Size,
    unset: T,
) -> Result<&mut [T], MapError> {
    match layer {
        Some(grid) => Ok(grid.as_mut_slice()),
        None => Ok(layer.insert(try_filled(size, unset)?).as_mut_slice()),
    }
}

#[cold]
fn try_filled<T: Clone>(size: Size, value: T) -> Result<Grid<T>, MapError> {
    try_grid(size, |cells| cells.resize(size.area(), value))
}

/// Whether two layers of one size agree in every cell, where a missing one is all `unset`.
pub(super) fn are_equal<T: PartialEq>(a: Option<&Grid<T>>, b: Option<&Grid<T>>, unset: &T) -> bool {
    match (a, b) {
        (Some(only), None) | (None, Some(only)) => only.as_slice().iter().all(|cell| cell == unset),
        _ => a == b,
    }
}

impl Map {
    /// Checks that a grid of `what` has a value for each cell.
    pub(super) fn check_size(&self, what: &'static str, size: Size) -> Result<(), MapError> {
        let expected = self.size();
        if size == expected { Ok(()) } else { Err(MapError::WrongSize { what, size, expected }) }
    }
}
