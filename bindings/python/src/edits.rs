//! Edits of many cells, of a maze or of a crowd. Each is made whole or not at all.

use std::iter::Chain;
use std::ops::Range;
use std::option;

use grid_core::{Map, Point};
use maze_agents::Crowd;
use maze_search::Maze;
use pyo3::PyResult;

/// The costs that are compared at once, with no branch.
const RUN: usize = 64;

pub enum Edited<'a> {
    Maze(&'a mut Maze),
    Crowd(&'a mut Crowd),
}

/// Calls an edit that a maze and a crowd both have.
macro_rules! edit {
    ($edited:expr, $name:ident $arguments:tt) => {
        match $edited {
            Edited::Maze(maze) => $crate::errors::OrRaise::or_raise(maze.$name $arguments),
            Edited::Crowd(crowd) => $crate::errors::OrRaise::or_raise(crowd.$name $arguments),
        }
    };
}

pub(crate) use edit;

/// Puts any edit that would be refused before the others, so that none is made.
pub fn refused_first<T: Copy, I: Iterator<Item = (Point, T)> + Clone>(
    edits: I,
    is_refused: impl Fn(Point, T) -> bool,
) -> Chain<option::IntoIter<(Point, T)>, I> {
    edits.clone().find(|&(cell, value)| is_refused(cell, value)).into_iter().chain(edits)
}

impl Edited<'_> {
    pub fn set_walls(&mut self, walls: impl Iterator<Item = (Point, u8)> + Clone) -> PyResult<()> {
        let mut walls = refused_first(walls, |cell, wall| match wall {
            0 => self.has_no_height(cell),
            _ => self.is_occupied(cell),
        });
        walls.try_for_each(|(cell, wall)| edit!(self, set_wall(cell, wall != 0)))
    }

    /// Infinity makes a wall, which keeps the cost that it had.
    pub fn set_costs(&mut self, costs: impl Iterator<Item = (Point, f64)> + Clone) -> PyResult<()> {
        // The walls go last, since there may be no memory for the first cost.
        let is_wall = |&(_, cost): &(Point, f64)| cost == f64::INFINITY;
        let costs = costs.clone().filter(move |edit| !is_wall(edit)).chain(costs.filter(is_wall));
        let mut costs = refused_first(costs, |cell, cost| match cost {
            f64::INFINITY => self.is_occupied(cell),
            _ => self.map().check_cost(cell, cost).is_err(),
        });
        costs.try_for_each(|(cell, cost)| match cost {
            f64::INFINITY => edit!(self, set_wall(cell, true)),
            _ => edit!(self, set_cost(cell, cost)),
        })
    }

    pub fn set_heights(
        &mut self,
        heights: impl Iterator<Item = (Point, f64)> + Clone,
    ) -> PyResult<()> {
        let mut heights = refused_first(heights, |cell, height| {
            height.abs() > Map::MAX_HEIGHT || height.is_nan() && self.is_occupied(cell)
        });
        heights.try_for_each(|(cell, height)| edit!(self, set_height(cell, height)))
    }

    pub fn set_areas(&mut self, areas: impl Iterator<Item = (Point, u8)> + Clone) -> PyResult<()> {
        let mut areas = refused_first(areas, |cell, area| {
            self.crowd().is_some_and(|crowd| crowd.check_area(cell, area).is_err())
        });
        areas.try_for_each(|(cell, area)| edit!(self, set_area(cell, area)))
    }

    /// Edits the cells that differ from `new`, which has the same size and came from an array of walls, of costs
    /// or both.
    pub fn update(&mut self, new: &Map, has_walls: bool, has_costs: bool) -> PyResult<()> {
        let buried = |crowd: &Crowd| new.walls().points().find(|&at| crowd.unit_at(at).is_some());
        if let Some(refused) = self.crowd().and_then(buried) {
            return edit!(self, set_wall(refused, true));
        }
        if has_costs {
            self.take_costs(new, has_walls)?;
        }
        self.take_walls(new)
    }

    fn take_costs(&mut self, new: &Map, under_walls: bool) -> PyResult<()> {
        fn run(map: &Map, cells: Range<usize>) -> &[f64] {
            map.costs().map_or(&[1.0; RUN][..cells.len()], |costs| &costs.as_slice()[cells])
        }
        let size = new.size();
        for first in (0..size.area()).step_by(RUN) {
            let cells = first..size.area().min(first + RUN);
            let (old, costs) = (run(self.map(), cells.clone()), run(new, cells.clone()));
            if old.iter().zip(costs).fold(true, |is_same, (old, cost)| is_same & (old == cost)) {
                continue;
            }
            for (cell, &cost) in cells.filter_map(|index| size.point_at(index)).zip(costs) {
                if self.map().cost(cell) != Some(cost) && (under_walls || !new.is_wall(cell)) {
                    edit!(self, set_cost(cell, cost))?;
                }
            }
        }
        Ok(())
    }

    fn take_walls(&mut self, new: &Map) -> PyResult<()> {
        for y in 0..new.size().height().into() {
            for x in (0..new.size().width().into()).step_by(64) {
                let first = Point::new(x, y);
                let mut differing = self.map().walls().word(first) ^ new.walls().word(first);
                while differing != 0 {
                    let cell = Point::new(x + i64::from(differing.trailing_zeros()), y);
                    if !self.has_no_height(cell) {
                        edit!(self, set_wall(cell, new.is_wall(cell)))?;
                    }
                    differing &= differing - 1;
                }
            }
        }
        Ok(())
    }

    fn map(&self) -> &Map {
        match self {
            Self::Maze(maze) => maze.map(),
            Self::Crowd(crowd) => crowd.maze().map(),
        }
    }

    fn crowd(&self) -> Option<&Crowd> {
        if let Self::Crowd(crowd) = self { Some(crowd) } else { None }
    }

    fn is_occupied(&self, cell: Point) -> bool {
        self.crowd().is_some_and(|crowd| crowd.unit_at(cell).is_some())
    }

    /// Such a cell is a wall that cannot be opened.
    fn has_no_height(&self, cell: Point) -> bool {
        self.map().height_at(cell).is_some_and(f64::is_nan)
    }
}
