//! Fields of view and lines of sight.

use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;

use crate::convert::{Any, point};
use crate::errors::OrRaise;
use crate::maze::Maze;
use crate::memory;

#[pyfunction]
pub fn field_of_view<'py>(
    maze: &Maze,
    origin: &Any<'py>,
    radius: f64,
) -> PyResult<Bound<'py, PyArray2<bool>>> {
    let (py, origin) = (origin.py(), point(origin)?);
    let seen = maze.look(py, |map| {
        let mut seen = memory::array(map.size(), |_| false)?;
        for point in grid_sight::field_of_view(map, origin, radius).or_raise()?.points() {
            seen[[point.y as usize, point.x as usize]] = true;
        }
        PyResult::Ok(seen)
    });
    Ok(seen?.into_pyarray(py))
}

#[pyfunction]
pub fn line_of_sight(maze: &Maze, origin: &Any<'_>, target: &Any<'_>) -> PyResult<bool> {
    let (py, origin, target) = (origin.py(), point(origin)?, point(target)?);
    maze.look(py, |map| grid_sight::line_of_sight(map, origin, target)).or_raise()
}
