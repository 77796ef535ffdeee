//! What one query adds to its maze: an overlay, and zones of control.

use grid_core::{Map, Point};
use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use crate::convert::{Any, Numbers, RowCol, cell_number, number, numbered, row_col, shape};
use crate::edits::refused_first;
use crate::errors::OrRaise;
use crate::maze::{Maze, Shared};
use crate::options::{Keywords, take};

#[pyclass(module = "gridtrail._native")]
#[derive(Default)]
pub struct Overlay(maze_search::Overlay);

#[pymethods]
impl Overlay {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn set(
        &mut self,
        maze: &Maze,
        cells: Numbers<'_>,
        costs: PyReadonlyArray1<'_, f64>,
    ) -> PyResult<()> {
        let is_valid = |cost: f64| (0.0..=Map::MAX_COST).contains(&cost) || cost == f64::INFINITY;
        refused_first(numbered(maze.0.size, &cells, &costs)?, |_, cost| !is_valid(cost))
            .try_for_each(|(cell, cost)| self.0.set(cell, cost))
            .or_raise()
    }

    fn get(this: &Bound<'_, Self>, maze: &Maze, cell: &Any<'_>) -> PyResult<f64> {
        let point = maze.0.point(cell)?;
        cell_number(maze.0.size, point).map(|_| this.borrow().0.get(point))
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    fn count(&self) -> usize {
        self.0.len()
    }

    fn items(&self) -> Vec<(RowCol, f64)> {
        self.0.iter().map(|(point, cost)| (row_col(point), cost)).collect()
    }
}

/// Removes the `overlay`: one that is kept, a mapping from points, or an array of floats.
pub fn take_overlay(
    keywords: &Keywords<'_>,
    maze: &Shared,
) -> PyResult<Option<maze_search::Overlay>> {
    take(keywords, "overlay", |given| {
        if let Ok(kept) = given.cast::<Overlay>() {
            return Ok(kept.borrow().0.clone());
        }
        let mut overlay = maze_search::Overlay::new();
        if let Ok(costs) = given.cast::<PyMapping>() {
            for item in costs.items()? {
                let (cell, cost) = item.extract()?;
                overlay.set(maze.point(&cell)?, number("an overlay's cost", &cost)?).or_raise()?;
            }
            return Ok(overlay);
        }
        let costs = given.extract::<PyReadonlyArray2<'_, f64>>()?;
        let (costs, own) = (costs.as_array(), shape(maze.size));
        if costs.dim() != own {
            let message =
                format!("overlay has the shape {:?}, but the maze has {own:?}", costs.dim());
            return Err(PyValueError::new_err(message));
        }
        let mut cells = maze.size.points().zip(costs).filter(|&(_, &cost)| cost != 0.0);
        cells.try_for_each(|(point, &cost)| overlay.set(point, cost)).or_raise()?;
        Ok(overlay)
    })
}

pub fn take_zones(keywords: &Keywords<'_>, maze: &Shared) -> PyResult<Vec<Point>> {
    Ok(take(keywords, "zones_of_control", |cells| maze.point_or_points(cells))?.unwrap_or_default())
}
