//! Changes to a crowd's maze. They go through the crowd, so that it can mend the routes.

use grid_core::{EdgeCost, Grid, MapError, Portal};
use grid_geometry::{Direction8, Point};
use maze_search::{Maze, Movement, Preparation};

use super::error::CrowdError;
use super::roster::Crowd;

impl Crowd {
    /// Blocks or opens a cell.
    ///
    /// # Errors
    ///
    /// If a wall would fall on a unit, or as [`Maze::set_wall`].
    pub fn set_wall(&mut self, point: Point, is_wall: bool) -> Result<(), CrowdError> {
        self.world.space.cell(point)?;
        if self.maze().map().is_wall(point) == is_wall {
            return Ok(());
        }
        self.check_vacant(point)?;
        self.edit([point], |maze| maze.set_wall(point, is_wall))
    }

    /// Sets what it costs to enter a cell. Costs choose the routes; each move still takes a tick.
    ///
    /// # Errors
    ///
    /// As [`Maze::set_cost`].
    pub fn set_cost(&mut self, point: Point, cost: f64) -> Result<(), CrowdError> {
        self.edit([point], |maze| maze.set_cost(point, cost))
    }

    /// Sets a cell's area.
    ///
    /// # Errors
    ///
    /// If a unit is on the cell and the area is a wall to it, or as [`Maze::set_area`].
    pub fn set_area(&mut self, point: Point, area: u8) -> Result<(), CrowdError> {
        self.check_area(point, area)?;
        self.edit([point], |maze| maze.set_area(point, area))
    }

    /// Checks that a cell could be given this area, so that many edits can be made whole or not at all.
    ///
    /// # Errors
    ///
    /// If a unit is on the cell, and the area is a wall to it.
    #[doc(hidden)]
    pub fn check_area(&self, point: Point, area: u8) -> Result<(), CrowdError> {
        let Some(unit) = self.unit_at(point) else { return Ok(()) };
        let movement = self.movement_of(unit)?;
        let is_wall = movement.area_cost(area, f64::INFINITY) == movement;
        if is_wall { Err(CrowdError::Occupied { point, unit }) } else { Ok(()) }
    }

    /// Sets a cell's height. NaN makes it a wall.
    ///
    /// # Errors
    ///
    /// If that wall would fall on a unit, or as [`Maze::set_height`].
    pub fn set_height(&mut self, point: Point, height: f64) -> Result<(), CrowdError> {
        if height.is_nan() {
            self.check_vacant(point)?;
        }
        self.edit([point], |maze| maze.set_height(point, height))
    }

    /// Puts a thin wall between two neighbours, or takes it away.
    ///
    /// # Errors
    ///
    /// If it would cut through a large unit, or as [`Maze::set_thin_wall`].
    pub fn set_thin_wall(&mut self, a: Point, b: Point, is_wall: bool) -> Result<(), CrowdError> {
        self.check_uncut(a, b, is_wall)?;
        self.edit([a, b], |maze| maze.set_thin_wall(a, b, is_wall))
    }

    /// Blocks or allows the move between two neighbours in one direction.
    ///
    /// # Errors
    ///
    /// If it would cut through a large unit, or as [`Maze::set_one_way_wall`].
    pub fn set_one_way_wall(
        &mut self,
        from: Point,
        to: Point,
        is_wall: bool,
    ) -> Result<(), CrowdError> {
        self.check_uncut(from, to, is_wall)?;
        self.edit([from, to], |maze| maze.set_one_way_wall(from, to, is_wall))
    }

    /// Gives the moves between two neighbours a cost of their own, both ways.
    ///
    /// # Errors
    ///
    /// As [`Maze::set_edge_cost`].
    pub fn set_edge_cost(&mut self, a: Point, b: Point, cost: EdgeCost) -> Result<(), CrowdError> {
        self.edit([a, b], |maze| maze.set_edge_cost(a, b, cost))
    }

    /// Gives the move between two neighbours a cost of its own, in one direction.
    ///
    /// # Errors
    ///
    /// As [`Maze::set_one_way_edge_cost`].
    pub fn set_one_way_edge_cost(
        &mut self,
        from: Point,
        to: Point,
        cost: EdgeCost,
    ) -> Result<(), CrowdError> {
        self.edit([from, to], |maze| maze.set_one_way_edge_cost(from, to, cost))
    }

    /// Takes away the cost of the moves between two neighbours, both ways.
    ///
    /// # Errors
    ///
    /// As [`Maze::remove_edge_cost`].
    pub fn remove_edge_cost(&mut self, a: Point, b: Point) -> Result<(), CrowdError> {
        self.edit([a, b], |maze| maze.remove_edge_cost(a, b))
    }

    /// Takes away the cost of the move between two neighbours, in one direction.
    ///
    /// # Errors
    ///
    /// As [`Maze::remove_one_way_edge_cost`].
    pub fn remove_one_way_edge_cost(&mut self, from: Point, to: Point) -> Result<(), CrowdError> {
        self.edit([from, to], |maze| maze.remove_one_way_edge_cost(from, to))
    }

    /// Replaces the cost of every move in one direction.
    ///
    /// # Errors
    ///
    /// As [`Maze::set_edge_costs`].
    pub fn set_edge_costs(
        &mut self,
        direction: Direction8,
        costs: &Grid<Option<EdgeCost>>,
    ) -> Result<(), CrowdError> {
        self.world.space.maze.set_edge_costs(direction, costs)?;
        self.refill_moves();
        self.note_change(true);
        Ok(())
    }

    /// Adds a portal.
    ///
    /// # Errors
    ///
    /// As [`Maze::add_portal`].
    pub fn add_portal(&mut self, portal: Portal) -> Result<(), CrowdError> {
        self.edit([portal.entrance(), portal.exit()], |maze| maze.add_portal(portal))?;
        self.world.space.note_portal(portal.entrance(), portal.exit());
        Ok(())
    }

    /// Removes every portal that leads from one cell to the other, and says whether there was any.
    ///
    /// # Errors
    ///
    /// If either is outside the maze.
    pub fn remove_portal(&mut self, from: Point, to: Point) -> Result<bool, CrowdError> {
        self.edit([from, to], |maze| maze.remove_portal(from, to))
    }

    /// Prepares the maze for one movement, so that many more routes fit in a tick's budget.
    ///
    /// # Errors
    ///
    /// As [`Maze::prepare`].
    pub fn prepare(&mut self, movement: impl Into<Movement>) -> Result<Preparation, CrowdError> {
        Ok(self.world.space.maze.prepare(movement)?)
    }

    /// Makes a change to the moves in and out of `points`.
    fn edit<T, const N: usize>(
        &mut self,
        points: [Point; N],
        change: impl FnOnce(&mut Maze) -> Result<T, MapError>,
    ) -> Result<T, CrowdError> {
        let world = &mut self.world;
        points.iter().try_for_each(|&point| world.space.cell(point).map(drop))?;
        let result = change(&mut world.space.maze)?;
        for point in points {
            world.space.forget_around(point);
            world.flags.note_change(world.space.number(point));
        }
        world.returns.clear();
        self.note_change(true);
        Ok(result)
    }

    fn check_uncut(&self, a: Point, b: Point, is_wall: bool) -> Result<(), CrowdError> {
        let is_inside = is_wall && a != b && self.unit_at(a) == self.unit_at(b);
        if is_inside { self.check_vacant(a) } else { Ok(()) }
    }
}
