//! Edits of many cells. Each checks all before it changes any.

use std::ops::Range;

use grid_core::{EdgeCost, Grid, Map, MapError, Point, Size};
use maze_search::Maze;
use pyo3::PyResult;
use pyo3::exceptions::PyIndexError;

use crate::{convert, memory};

/// The costs that are compared at once, with no branch.
const RUN: usize = 64;

/// A cell's number, counting row by row.
pub fn number(size: Size, point: Point) -> PyResult<i64> {
    size.index_of(point).map(|index| index as i64).ok_or_else(|| {
        let (cell, shape) = (convert::row_col(point), convert::shape(size));
        PyIndexError::new_err(format!("{cell:?} is outside a maze of shape {shape:?}"))
    })
}

pub fn set_walls(
    maze: &mut Maze,
    edits: impl Iterator<Item = (Point, u8)> + Clone,
) -> Result<(), MapError> {
    // A cell with no height cannot be opened, so it goes first.
    let has_no_height = |cell| maze.map().height_at(cell).is_some_and(f64::is_nan);
    let refused = edits.clone().find(|&(cell, wall)| wall == 0 && has_no_height(cell));
    refused.into_iter().chain(edits).try_for_each(|(cell, wall)| maze.set_wall(cell, wall != 0))
}

/// Infinity makes a wall, which keeps the cost that it had.
pub fn set_costs(
    maze: &mut Maze,
    edits: impl Iterator<Item = (Point, f64)> + Clone,
) -> Result<(), MapError> {
    let is_wall = |&(_, cost): &(Point, f64)| cost == f64::INFINITY;
    let mut costs = edits.clone().filter(|edit| !is_wall(edit));
    costs.clone().try_for_each(|(cell, cost)| maze.map().check_cost(cell, cost))?;
    costs.try_for_each(|(cell, cost)| maze.set_cost(cell, cost))?;
    edits.filter(is_wall).try_for_each(|(cell, _)| maze.set_wall(cell, true))
}

pub fn set_heights(
    maze: &mut Maze,
    edits: impl Iterator<Item = (Point, f64)> + Clone,
) -> Result<(), MapError> {
    // One that is refused goes first.
    let refused = edits.clone().find(|(_, height)| height.abs() > Map::MAX_HEIGHT);
    refused.into_iter().chain(edits).try_for_each(|(cell, height)| maze.set_height(cell, height))
}

pub fn edge([scale, extra]: [f64; 2]) -> EdgeCost {
    EdgeCost::new().with_scale(scale).with_extra(extra)
}

/// Each list has a value for every cell, row by row.
pub fn edges(size: Size, scales: &[f64], extras: &[f64]) -> PyResult<Grid<Option<EdgeCost>>> {
    let (costs, mut edges) = (scales.iter().zip(extras), memory::list(size.area())?);
    let own = |edge| Some(edge).filter(|&edge| edge != EdgeCost::new());
    edges.extend(costs.map(|(&scale, &extra)| own(edge([scale, extra]))));
    Ok(Grid::from_vec(size, edges).expect("the package gives a value for each cell"))
}

/// Takes the costs of `new`, which has the maze's size; those under its walls only if asked.
pub fn take_costs(maze: &mut Maze, new: &Map, under_walls: bool) -> Result<(), MapError> {
    fn run(map: &Map, cells: Range<usize>) -> &[f64] {
        map.costs().map_or(&[1.0; RUN][..cells.len()], |costs| &costs.as_slice()[cells])
    }
    let size = new.size();
    for first in (0..size.area()).step_by(RUN) {
        let cells = first..size.area().min(first + RUN);
        let (old, costs) = (run(maze.map(), cells.clone()), run(new, cells.clone()));
        if old.iter().zip(costs).fold(true, |is_same, (old, cost)| is_same & (old == cost)) {
            continue;
        }
        for (cell, &cost) in cells.filter_map(|index| size.point_at(index)).zip(costs) {
            if maze.map().cost(cell) != Some(cost) && (under_walls || !new.is_wall(cell)) {
                maze.set_cost(cell, cost)?;
            }
        }
    }
    Ok(())
}

/// Takes the walls of `new`, which has the maze's size.
pub fn take_walls(maze: &mut Maze, new: &Map) -> Result<(), MapError> {
    for y in 0..new.size().height().into() {
        for x in (0..new.size().width().into()).step_by(64) {
            let first = Point::new(x, y);
            let mut differing = maze.map().walls().word(first) ^ new.walls().word(first);
            while differing != 0 {
                let cell = Point::new(x + i64::from(differing.trailing_zeros()), y);
                // A cell with no height stays a wall.
                if !maze.map().height_at(cell).is_some_and(f64::is_nan) {
                    maze.set_wall(cell, new.is_wall(cell))?;
                }
                differing &= differing - 1;
            }
        }
    }
    Ok(())
}
