//! Editing a maze. Each edit reaches every kind of agent, and the next search sees it.

use grid_core::{EdgeCost, Grid, MapError, Portal};
use grid_geometry::{Direction8, Point};

use super::maze::Maze;
use crate::cells::Spot;
use crate::history::Kind;
use crate::layer::{Change, one_way_portals};

impl Maze {
    /// Blocks or opens a cell. It keeps its cost.
    ///
    /// # Errors
    ///
    /// As [`Map::set_wall`](crate::Map::set_wall).
    pub fn set_wall(&mut self, point: Point, is_wall: bool) -> Result<(), MapError> {
        let was_wall = self.map().is_wall(point);
        self.ground.map.set_wall(point, is_wall)?;
        if was_wall != is_wall {
            self.layers.note(&self.ground, Change::Wall(Spot::of(point)));
            self.ground.history.note(Spot::of(point), was_wall, Kind::Wall, &[is_wall.into()]);
        }
        Ok(())
    }

    /// Sets what it costs to enter a cell. A wall stays a wall.
    ///
    /// # Errors
    ///
    /// As [`Map::set_cost`](crate::Map::set_cost).
    pub fn set_cost(&mut self, point: Point, cost: f64) -> Result<(), MapError> {
        let (before, is_first) =
            (self.map().cost(point).unwrap_or(1.0), self.map().costs().is_none());
        self.ground.map.set_cost(point, cost)?;
        if before != cost {
            let spot = Spot::of(point);
            self.layers.note(&self.ground, Change::Cost { spot, before, is_first });
            self.ground.history.note(spot, cost < before, Kind::Cost, &[cost.to_bits()]);
        }
        Ok(())
    }

    /// Puts a cell in an area, which each [`Movement`](crate::Movement::area_cost) prices for itself.
    ///
    /// # Errors
    ///
    /// As [`Map::set_area`](crate::Map::set_area).
    pub fn set_area(&mut self, point: Point, area: u8) -> Result<(), MapError> {
        let before = self.map().area(point);
        self.ground.map.set_area(point, area)?;
        if before != Some(area) {
            self.layers.note(&self.ground, Change::Area(Spot::of(point)));
            self.ground.history.note(Spot::of(point), true, Kind::Area, &[area.into()]);
        }
        Ok(())
    }

    /// Sets a cell's height. NaN is no height, and makes the cell a wall.
    ///
    /// # Errors
    ///
    /// As [`Map::set_height`](crate::Map::set_height).
    pub fn set_height(&mut self, point: Point, height: f64) -> Result<(), MapError> {
        let before = self.map().height_at(point);
        self.ground.map.set_height(point, height)?;
        if before != Some(height) {
            self.layers.note(&self.ground, Change::Height(Spot::of(point)));
            self.ground.history.note(Spot::of(point), true, Kind::Height, &[height.to_bits()]);
        }
        Ok(())
    }

    /// Puts a thin wall between two neighbours, or takes it away.
    ///
    /// # Errors
    ///
    /// As [`Map::set_thin_wall`](crate::Map::set_thin_wall).
    pub fn set_thin_wall(&mut self, a: Point, b: Point, is_wall: bool) -> Result<(), MapError> {
        self.set_one_way_wall(a, b, is_wall)?;
        self.set_one_way_wall(b, a, is_wall)
    }

    /// Blocks or allows the move between two neighbours in one direction.
    ///
    /// # Errors
    ///
    /// As [`Map::set_one_way_wall`](crate::Map::set_one_way_wall).
    pub fn set_one_way_wall(
        &mut self,
        from: Point,
        to: Point,
        is_wall: bool,
    ) -> Result<(), MapError> {
        let was_wall = self.map().has_thin_wall(from, to);
        self.ground.map.set_one_way_wall(from, to, is_wall)?;
        if was_wall != is_wall {
            let is_one_way = is_wall != self.map().has_thin_wall(to, from);
            let one_way = &mut self.ground.one_way;
            *one_way = if is_one_way { *one_way + 1 } else { *one_way - 1 };
            self.layers.note(&self.ground, Change::ThinWall { from: Spot::of(from), is_wall });
            let values = [to.x as u64, to.y as u64, is_wall.into()];
            self.ground.history.note(Spot::of(from), was_wall, Kind::ThinWall, &values);
        }
        Ok(())
    }

    /// Gives the moves between two neighbours a scale and an extra cost, both ways.
    ///
    /// # Errors
    ///
    /// As [`Map::set_edge_cost`](crate::Map::set_edge_cost).
    pub fn set_edge_cost(&mut self, a: Point, b: Point, cost: EdgeCost) -> Result<(), MapError> {
        self.edit_edge(a, b, Some(cost))?;
        self.edit_edge(b, a, Some(cost))
    }

    /// As [`Maze::set_edge_cost`], and leaves the way back as it is.
    ///
    /// # Errors
    ///
    /// As [`Maze::set_edge_cost`].
    pub fn set_one_way_edge_cost(
        &mut self,
        from: Point,
        to: Point,
        cost: EdgeCost,
    ) -> Result<(), MapError> {
        self.edit_edge(from, to, Some(cost))
    }

    /// Makes the moves between two neighbours ordinary ones again.
    ///
    /// # Errors
    ///
    /// As [`Map::remove_edge_cost`](crate::Map::remove_edge_cost).
    pub fn remove_edge_cost(&mut self, a: Point, b: Point) -> Result<(), MapError> {
        self.edit_edge(a, b, None)?;
        self.edit_edge(b, a, None)
    }

    /// As [`Maze::remove_edge_cost`], and leaves the way back as it is.
    ///
    /// # Errors
    ///
    /// As [`Maze::remove_edge_cost`].
    pub fn remove_one_way_edge_cost(&mut self, from: Point, to: Point) -> Result<(), MapError> {
        self.edit_edge(from, to, None)
    }

    /// Replaces the edge of every move in `direction`, given by the cell left. It edits those that differ.
    ///
    /// # Errors
    ///
    /// As [`Map::set_edge_costs`](crate::Map::set_edge_costs).
    pub fn set_edge_costs(
        &mut self,
        direction: Direction8,
        costs: &Grid<Option<EdgeCost>>,
    ) -> Result<(), MapError> {
        self.map().check_edge_costs(direction, costs)?;
        self.size().points().zip(costs.as_slice()).try_for_each(|(from, &cost)| {
            let to = self.map().neighbor(from, direction);
            to.map_or(Ok(()), |to| self.edit_edge(from, to, cost))
        })
    }

    fn edit_edge(
        &mut self,
        from: Point,
        to: Point,
        edge: Option<EdgeCost>,
    ) -> Result<(), MapError> {
        let had = self.map().edge_cost(from, to);
        match edge {
            Some(edge) => self.ground.map.set_one_way_edge_cost(from, to, edge),
            None => self.ground.map.remove_one_way_edge_cost(from, to),
        }?;
        if had != edge {
            let [before, after] = [had, edge].map(Option::unwrap_or_default);
            // A diagonal that gains an edge of its own no longer pays for those round its corner.
            let is_diagonal = from.x != to.x && from.y != to.y;
            let eases =
                is_diagonal || after.scale() < before.scale() || after.extra() < before.extra();
            self.ground.exchange_scale(before.scale(), after.scale());
            self.layers.note(&self.ground, Change::Edge { from: Spot::of(from), eases });
            let [scale, extra] = [after.scale(), after.extra()].map(f64::to_bits);
            let values = [to.x as u64, to.y as u64, edge.is_some().into(), scale, extra];
            self.ground.history.note(Spot::of(from), eases, Kind::Edge, &values);
        }
        Ok(())
    }

    /// Adds a portal. It makes paused searches stale, and fields are built again.
    ///
    /// # Errors
    ///
    /// As [`Map::add_portal`](crate::Map::add_portal).
    pub fn add_portal(&mut self, portal: Portal) -> Result<(), MapError> {
        self.ground.map.add_portal(portal)?;
        self.ground.one_way += usize::from(!portal.is_two_way());
        self.note_portal([portal.entrance(), portal.exit()]);
        Ok(())
    }

    /// Adds a two-way portal between two places, each a floor and a cell.
    ///
    /// # Errors
    ///
    /// As [`Map::add_stairs`](crate::Map::add_stairs).
    pub fn add_stairs(
        &mut self,
        a: (usize, Point),
        b: (usize, Point),
        cost: f64,
    ) -> Result<(), MapError> {
        let (a, b) = (self.map().point_on(a.0, a.1)?, self.map().point_on(b.0, b.1)?);
        self.add_portal(Portal::two_way(a, b).with_cost(cost))
    }

    /// Removes every portal that leads from one cell to the other, and says whether there was any.
    ///
    /// # Errors
    ///
    /// If either is outside the maze.
    pub fn remove_portal(&mut self, from: Point, to: Point) -> Result<bool, MapError> {
        let one_way = one_way_portals(self.map());
        let was_there = self.ground.map.remove_portal(from, to)?;
        if was_there {
            self.ground.one_way -= one_way - one_way_portals(self.map());
            self.note_portal([from, to]);
        }
        Ok(was_there)
    }

    fn note_portal(&mut self, ends: [Point; 2]) {
        self.layers.note(&self.ground, Change::Portal(ends.map(Spot::of)));
        self.ground.history.break_off();
    }
}
