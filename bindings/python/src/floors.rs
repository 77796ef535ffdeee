//! Floors, and points that name one: `(floor, row, col)`.

use grid_core::{Map, Point};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::convert::{self, Any, Pairs, cell_number, is_point, points_by};
use crate::errors::OrRaise;
use crate::maze::{Maze, Shared};

impl Shared {
    pub fn point(&self, value: &Any<'_>) -> PyResult<Point> {
        point(value, self.has_floors, |place| self.point_on(value.py(), place))
    }

    pub fn points(&self, value: &Any<'_>) -> PyResult<Vec<Point>> {
        points_by(value, |item| self.point(item))
    }

    pub fn point_or_points(&self, value: &Any<'_>) -> PyResult<Vec<Point>> {
        if is_point(value) { Ok(vec![self.point(value)?]) } else { self.points(value) }
    }

    fn point_on(&self, py: Python<'_>, place: [i64; 3]) -> PyResult<Point> {
        py.detach(|| self.maze.read(|maze| locate(maze.map(), place)))
    }
}

/// `(row, col)` or, if there are floors, `(floor, row, col)`, which goes to `on_floor`.
pub fn point(
    value: &Any<'_>,
    has_floors: bool,
    on_floor: impl FnOnce([i64; 3]) -> PyResult<Point>,
) -> PyResult<Point> {
    match has_floors.then(|| value.extract()) {
        Some(Ok(place)) => on_floor(place),
        _ => convert::point(value),
    }
}

pub fn locate(map: &Map, [floor, row, col]: [i64; 3]) -> PyResult<Point> {
    let negative = |_| PyIndexError::new_err(format!("there is no floor {floor}"));
    map.point_on(floor.try_into().map_err(negative)?, Point::from_row_col(row, col)).or_raise()
}

#[pyfunction]
pub fn from_floors(py: Python<'_>, floors: Vec<Bound<'_, Maze>>) -> PyResult<Maze> {
    let maps: PyResult<Vec<_>> = floors.iter().map(|floor| floor.get().copy_map(py)).collect();
    let maps = maps?;
    py.detach(|| Map::from_floors(maps)).or_raise().map(Maze::from)
}

#[pyfunction]
pub fn floor_count(py: Python<'_>, maze: &Maze) -> usize {
    maze.look(py, Map::floor_count)
}

#[pyfunction]
pub fn point_on(maze: &Maze, floor: i64, cells: &Any<'_>) -> PyResult<(Pairs, bool)> {
    let on_floor = |cell: Point| maze.0.point_on(cells.py(), [floor, cell.y, cell.x]);
    let points: PyResult<_> = convert::point_or_points(cells)?.into_iter().map(on_floor).collect();
    Ok((points?, is_point(cells)))
}

/// The floor and the cell of each point, and whether there was just one.
#[pyfunction]
pub fn floor_of(maze: &Maze, points: &Any<'_>) -> PyResult<(Vec<usize>, Pairs, bool)> {
    let given = maze.0.point_or_points(points)?;
    given.iter().try_for_each(|&point| cell_number(maze.0.size, point).map(drop))?;
    let (floors, cells): (Vec<_>, Vec<_>) =
        maze.look(points.py(), |map| given.iter().filter_map(|&at| map.floor_of(at)).unzip());
    Ok((floors, cells.into_iter().collect(), is_point(points)))
}
