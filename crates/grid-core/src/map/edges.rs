//! The moves between neighbours that have a cost of their own: rivers, roads, cliffs, conveyors.

use grid_geometry::{Direction8, Point};

use super::lattice::Lattice;
use super::{EdgeCost, Map, MapError, layer};
use crate::Grid;

/// A plane for each of [`Direction8::ALL`], indexed by the cell left.
///
/// Invariant: only moves of the lattice have an edge, and all the ways from one cell to another
/// have the same one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Edges {
    /// A plane is `None` exactly when its count is 0, so that equal sets compare equal.
    planes: [Option<Grid<Option<EdgeCost>>>; 8],
    counts: [usize; 8],
    /// For each cell, a bit for each plane that has an edge there. `None` exactly when all counts are 0.
    directions: Option<Grid<u8>>,
}

impl Edges {
    /// Gives each of `moves` the edge `cost`, or changes nothing.
    pub(super) fn set(
        &mut self,
        lattice: Lattice,
        moves: &[(Point, Point)],
        cost: Option<EdgeCost>,
    ) -> Result<(), MapError> {
        for &(a, b) in moves {
            if lattice.ways(a, b).next().is_none() || lattice.parts(a, b) {
                return Err(MapError::NotAnEdge { a, b });
            }
            check_edge(a, b, cost)?;
        }
        let steps = || moves.iter().flat_map(|&(a, b)| lattice.ways(a, b).map(move |way| (a, way)));
        let made = steps().filter(|_| cost.is_some()).try_for_each(|(_, way)| {
            layer::cells_mut(&mut self.directions, lattice.size, 0)?;
            layer::cells_mut(&mut self.planes[way as usize], lattice.size, None).map(|_| ())
        });
        for (from, way) in steps().filter(|_| made.is_ok()) {
            let (plane, count) = (&mut self.planes[way as usize], &mut self.counts[way as usize]);
            if let Some(edge) = plane.as_mut().and_then(|plane| plane.get_mut(from)) {
                *count = *count + usize::from(cost.is_some()) - usize::from(edge.is_some());
                *edge = cost;
            }
            if let Some(bits) = self.directions.as_mut().and_then(|cells| cells.get_mut(from)) {
                *bits = with_bit(*bits, way, cost.is_some());
            }
        }
        self.drop_empty_planes();
        made
    }

    pub(super) fn try_clone(&self) -> Result<Self, MapError> {
        let directions = layer::try_clone(self.directions.as_ref())?;
        let mut copy = Self { counts: self.counts, directions, ..Self::default() };
        for (copy, plane) in copy.planes.iter_mut().zip(&self.planes) {
            *copy = layer::try_clone(plane.as_ref())?;
        }
        Ok(copy)
    }

    fn drop_empty_planes(&mut self) {
        for (plane, _) in self.planes.iter_mut().zip(self.counts).filter(|&(_, count)| count == 0) {
            *plane = None;
        }
        self.directions.take_if(|_| self.counts == [0; 8]);
    }

    #[inline]
    fn get(&self, from: Point, way: Direction8) -> Option<EdgeCost> {
        *self.planes[way as usize].as_ref()?.get(from)?
    }
}

impl Map {
    /// Whether any move has an edge of its own.
    #[inline]
    pub fn has_edge_costs(&self) -> bool {
        self.edges.counts != [0; 8]
    }

    /// The edge of the move from `from` to its neighbour `to`, if it has one of its own.
    pub fn edge_cost(&self, from: Point, to: Point) -> Option<EdgeCost> {
        self.edges.get(from, self.lattice.ways(from, to).next()?)
    }

    /// The edge of each move in `direction`, by the cell left, if any such move has one.
    ///
    /// On hexagons too, a direction is the move's offset in `x` and `y`.
    #[inline]
    pub fn edge_costs(&self, direction: Direction8) -> Option<&Grid<Option<EdgeCost>>> {
        self.edges.planes[direction as usize].as_ref()
    }

    /// For each cell, a bit for each of [`Direction8::ALL`] in which its move has an edge, if any has.
    /// It is far quicker to read than [`Map::edge_costs`], where most moves have none.
    #[inline]
    #[doc(hidden)]
    pub fn edge_directions(&self) -> Option<&Grid<u8>> {
        self.edges.directions.as_ref()
    }

    /// Every move that has an edge, as `(from, to, cost)`. A two-way edge comes twice.
    pub fn edges(&self) -> impl Iterator<Item = (Point, Point, EdgeCost)> {
        let lattice = self.lattice;
        Direction8::ALL.into_iter().zip(&self.edges.planes).flat_map(move |(way, plane)| {
            let cells = plane.iter().flat_map(|plane| plane.size().points().zip(plane.as_slice()));
            cells.filter_map(move |(from, &cost)| {
                let (cost, to) = (cost?, lattice.step(from, way)?);
                (lattice.ways(from, to).next() == Some(way)).then_some((from, to, cost))
            })
        })
    }

    /// Sets the edge of the moves, both ways, between two neighbours, which may be diagonal ones.
    ///
    /// ```
    /// use grid_core::{EdgeCost, Map, Point};
    ///
    /// let (mut map, river) = ("SE".parse::<Map>()?, EdgeCost::new().with_extra(2.0));
    /// map.set_edge_cost(Point::new(0, 0), Point::new(1, 0), river)?;
    /// assert_eq!(map.edge_cost(Point::new(1, 0), Point::new(0, 0)), Some(river));
    /// # Ok::<(), grid_core::MapError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell is outside the map; the two are not neighbours on one floor; the scale is not
    /// above 0, the extra is below 0, or either is above [`Map::MAX_COST`]; or there is no memory
    /// for the first edge in a direction.
    pub fn set_edge_cost(&mut self, a: Point, b: Point, cost: EdgeCost) -> Result<(), MapError> {
        self.edit_edges(&[(a, b), (b, a)], Some(cost))
    }

    /// Sets the edge of the move from `from` to `to`, and leaves the way back as it is.
    ///
    /// # Errors
    ///
    /// As [`Map::set_edge_cost`].
    pub fn set_one_way_edge_cost(
        &mut self,
        from: Point,
        to: Point,
        cost: EdgeCost,
    ) -> Result<(), MapError> {
        self.edit_edges(&[(from, to)], Some(cost))
    }

    /// Removes the edge, both ways, between two neighbours.
    ///
    /// # Errors
    ///
    /// If a cell is outside the map, or the two are not neighbours on one floor.
    pub fn remove_edge_cost(&mut self, a: Point, b: Point) -> Result<(), MapError> {
        self.edit_edges(&[(a, b), (b, a)], None)
    }

    /// Removes the edge of the move from `from` to `to`, and leaves the way back as it is.
    ///
    /// # Errors
    ///
    /// As [`Map::remove_edge_cost`].
    pub fn remove_one_way_edge_cost(&mut self, from: Point, to: Point) -> Result<(), MapError> {
        self.edit_edges(&[(from, to)], None)
    }

    fn edit_edges(
        &mut self,
        moves: &[(Point, Point)],
        cost: Option<EdgeCost>,
    ) -> Result<(), MapError> {
        moves.iter().try_for_each(|&(a, b)| self.index_of(a).and(self.index_of(b)).map(|_| ()))?;
        self.edges.set(self.lattice, moves, cost)
    }

    /// Replaces the edge of every move in `direction`, given by the cell left.
    ///
    /// A cell with no neighbour that way has no such move, and its entry is not read. So set the
    /// hexagons and the wrap first.
    ///
    /// # Errors
    ///
    /// If `costs` is not the size of the map, or holds one that [`Map::set_edge_cost`] refuses.
    pub fn set_edge_costs(
        &mut self,
        direction: Direction8,
        mut costs: Grid<Option<EdgeCost>>,
    ) -> Result<(), MapError> {
        self.check_edge_costs(direction, &costs)?;
        let (size, lattice) = (self.size(), self.lattice);
        for (from, cost) in size.points().zip(costs.as_mut_slice()) {
            *cost = cost.filter(|_| self.neighbor(from, direction).is_some());
        }
        if self.wraps() && size.width().min(size.height()) <= 2 {
            // Other directions may lead to the same neighbour, and must agree.
            return size.points().zip(costs.as_slice()).try_for_each(|(from, &cost)| {
                let to = lattice.step(from, direction);
                to.map_or(Ok(()), |to| self.edges.set(lattice, &[(from, to)], cost))
            });
        }
        let cells = layer::cells_mut(&mut self.edges.directions, size, 0)?;
        for (bits, cost) in cells.iter_mut().zip(costs.as_slice()) {
            *bits = with_bit(*bits, direction, cost.is_some());
        }
        self.edges.counts[direction as usize] = costs.as_slice().iter().flatten().count();
        self.edges.planes[direction as usize] = Some(costs);
        self.edges.drop_empty_planes();
        Ok(())
    }

    /// Checks `costs` as [`Map::set_edge_costs`] does, and changes nothing.
    ///
    /// # Errors
    ///
    /// As [`Map::set_edge_costs`].
    #[doc(hidden)]
    pub fn check_edge_costs(
        &self,
        direction: Direction8,
        costs: &Grid<Option<EdgeCost>>,
    ) -> Result<(), MapError> {
        self.check_size("edge costs", costs.size())?;
        self.size().points().zip(costs.as_slice()).try_for_each(|(from, &cost)| {
            let to = cost.and_then(|_| self.neighbor(from, direction));
            to.map_or(Ok(()), |to| check_edge(from, to, cost))
        })
    }
}

fn with_bit(bits: u8, direction: Direction8, is_set: bool) -> u8 {
    bits & !(1 << direction as u8) | u8::from(is_set) << direction as u8
}

fn check_edge(from: Point, to: Point, cost: Option<EdgeCost>) -> Result<(), MapError> {
    let Some(cost) = cost else { return Ok(()) };
    let (scale, extra, limit) = (cost.scale(), cost.extra(), Map::MAX_COST);
    if scale > 0.0 && scale <= limit && (0.0..=limit).contains(&extra) {
        Ok(())
    } else {
        Err(MapError::EdgeCost { from, to, scale, extra, limit })
    }
}
