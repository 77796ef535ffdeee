//! Fields of view and lines of sight.

use grid_sight::Obstacles;
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;

use crate::convert::{Any, flag};
use crate::errors::OrRaise;
use crate::maze::Maze;
use crate::memory;

#[pyfunction]
pub fn field_of_view<'py>(
    maze: &Maze,
    origin: &Any<'py>,
    radius: f64,
    solid_corners: &Any<'py>,
) -> PyResult<Bound<'py, PyArray2<bool>>> {
    let (py, origin) = (origin.py(), maze.0.point(origin)?);
    let are_solid = flag("solid_corners", solid_corners)?;
    let seen = maze.look(py, |map| {
        let mut seen = memory::array(map.size(), |_| false)?;
        let world = Obstacles::of(map).solid_corners(are_solid);
        for point in grid_sight::field_of_view(&world, origin, radius).or_raise()?.points() {
            seen[[point.y as usize, point.x as usize]] = true;
        }
        PyResult::Ok(seen)
    });
    Ok(seen?.into_pyarray(py))
}

#[pyfunction]
pub fn line_of_sight(
    maze: &Maze,
    origin: &Any<'_>,
    target: &Any<'_>,
    solid_corners: &Any<'_>,
) -> PyResult<bool> {
    let (py, origin, target) = (origin.py(), maze.0.point(origin)?, maze.0.point(target)?);
    let are_solid = flag("solid_corners", solid_corners)?;
    maze.look(py, |map| {
        grid_sight::line_of_sight(&Obstacles::of(map).solid_corners(are_solid), origin, target)
    })
    .or_raise()
}
