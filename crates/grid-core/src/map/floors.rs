//! Several floors as one map: side by side along `x`, and parted by thin walls that stay.

use alloc::vec::Vec;

use grid_geometry::{Bounds, Offset, Point, Size};

use super::lattice::Lattice;
use super::{Map, MapError, Portal, Zero, layer};
use crate::{BitGrid, Grid};

impl Map {
    /// One map of several floors, numbered from 0, with everything that they hold.
    ///
    /// They lie side by side, each padded with walls to [`Map::floor_size`]. A thin wall that
    /// cannot be removed parts each from the next, so only [stairs](Map::add_stairs) join them.
    ///
    /// ```
    /// use grid_core::{Map, Point};
    ///
    /// let mut house = Map::from_floors(["S..".parse()?, ".E".parse()?])?;
    /// house.add_stairs((0, Point::new(2, 0)), (1, Point::new(0, 0)), 3.0)?;
    /// assert_eq!(house.floor_of(house.ends()[0]), Some((1, Point::new(1, 0))));
    /// # Ok::<(), grid_core::MapError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no floor; one of several wraps, or has floors of its own; they differ in their
    /// hexagons or cell size; two have a start; or together they are too large.
    #[doc(alias = "layers", alias = "levels", alias = "storeys")]
    pub fn from_floors(floors: impl IntoIterator<Item = Self>) -> Result<Self, MapError> {
        let mut floors: Vec<Self> = floors.into_iter().collect();
        if floors.len() <= 1 {
            return floors.pop().ok_or(MapError::NoFloors);
        }
        check_floors(&floors)?;
        let (hex, cell_size) = (floors[0].hex(), floors[0].cell_size);
        let most = |side: fn(Size) -> u32| floors.iter().map(|floor| side(floor.size())).max();
        let [width, height] = [Size::width, Size::height].map(|side| most(side).unwrap_or(0));
        // Each floor must start on an even column, or its shoved columns would swap.
        let floor_width =
            width + u32::from(hex.is_some_and(|hex| !hex.shoves_rows())) * (width % 2);
        let size = Size::from_u64(u64::from(floor_width) * floors.len() as u64, height.into())?;
        let mut map = Self { cell_size, ..Self::from_walls(BitGrid::full(size)) };
        map.reshape(Lattice { hex, floor_width, ..map.lattice })?;
        for (left, floor) in (0..).step_by(floor_width as usize).zip(floors) {
            map.lay_floor(&floor, Offset::new(left, 0))?;
        }
        Ok(map)
    }

    fn lay_floor(&mut self, floor: &Self, shift: Offset) -> Result<(), MapError> {
        for y in 0..i64::from(floor.size().height()) {
            for x in (0..i64::from(floor.size().width())).step_by(64) {
                let (first, rest) = (Point::new(x, y), i64::from(floor.size().width()) - x);
                let padding = u64::MAX.unbounded_shl(rest as u32);
                self.walls.set_word(first + shift, floor.walls.word(first) | padding);
            }
        }
        let size = self.size();
        paste(&mut self.costs, size, 1.0, floor.costs(), shift)?;
        paste(&mut self.areas, size, 0, floor.areas(), shift)?;
        paste(&mut self.heights, size, 0.0, floor.heights(), shift)?;
        if floor.zero == Zero::Free {
            self.zero = Zero::Free;
        }
        self.start = self.start.or(floor.start.map(|start| start + shift));
        self.ends.extend(floor.ends.iter().map(|&end| end + shift));
        for (from, to) in floor.thin_walls() {
            self.set_one_way_wall(from + shift, to + shift, true)?;
        }
        for (from, to, cost) in floor.edges() {
            self.set_one_way_edge_cost(from + shift, to + shift, cost)?;
        }
        floor.portals.iter().try_for_each(|portal| self.add_portal(portal.shifted(shift)))
    }

    /// The number of floors: 1 unless the map was made by [`Map::from_floors`].
    #[inline]
    pub fn floor_count(&self) -> usize {
        (self.size().width() / self.lattice.floor_width) as usize
    }

    /// Parts a map that is drawn with its floors side by side into so many, of equal width.
    ///
    /// # Errors
    ///
    /// If the width is not a multiple of `count`; the map wraps; hexagons would not alternate from
    /// floor to floor; or an edge would join two floors.
    pub fn set_floor_count(&mut self, count: usize) -> Result<(), MapError> {
        let (width, count) = (self.size().width(), u32::try_from(count).unwrap_or(u32::MAX));
        if !width.is_multiple_of(count) {
            return Err(MapError::UnequalFloors { width, count });
        }
        self.reshape(Lattice { floor_width: width / count, ..self.lattice })
    }

    /// The size of each floor: the greatest width and height among them. For hexagons in shoved
    /// columns the width is rounded up to an even number.
    #[inline]
    pub fn floor_size(&self) -> Size {
        Size::new(self.lattice.floor_width, self.size().height()).unwrap_or(self.size())
    }

    /// The floor that holds `point`, or is nearest it, as a part of the map.
    #[inline]
    pub fn floor_bounds(&self, point: Point) -> Bounds {
        let (last, width) = (self.size().bounds().bottom_right(), self.lattice.floor_width);
        let left = i64::from(point.x.clamp(0, last.x) as u32 / width * width);
        Bounds::new(Point::new(left, 0), Point::new(left + i64::from(width) - 1, last.y))
    }

    /// The point of the map that is `cell` on `floor`.
    ///
    /// # Errors
    ///
    /// If there is no such floor, or `cell` is outside it.
    pub fn point_on(&self, floor: usize, cell: Point) -> Result<Point, MapError> {
        let (count, size) = (self.floor_count(), self.floor_size());
        if floor >= count {
            return Err(MapError::NoSuchFloor { floor, count });
        }
        if !size.contains(cell) {
            return Err(MapError::OutsideFloor { floor, cell, size });
        }
        Ok(Point::new(floor as i64 * i64::from(size.width()) + cell.x, cell.y))
    }

    /// The floor that `point` is on, and its cell there. `None` outside the map.
    #[inline]
    pub fn floor_of(&self, point: Point) -> Option<(usize, Point)> {
        let width = i64::from(self.lattice.floor_width);
        let place = ((point.x / width) as usize, Point::new(point.x % width, point.y));
        self.size().contains(point).then_some(place)
    }

    /// Adds a two-way [`Portal`] between two places, each a floor and a cell.
    ///
    /// For a chute that leads one way, give [`Portal::one_way`] the points from [`Map::point_on`].
    ///
    /// # Errors
    ///
    /// As [`Map::point_on`] and [`Map::add_portal`].
    pub fn add_stairs(
        &mut self,
        a: (usize, Point),
        b: (usize, Point),
        cost: f64,
    ) -> Result<(), MapError> {
        let (a, b) = (self.point_on(a.0, a.1)?, self.point_on(b.0, b.1)?);
        self.add_portal(Portal::two_way(a, b).with_cost(cost))
    }
}

/// Checks that two or more floors can be one map.
fn check_floors(floors: &[Map]) -> Result<(), MapError> {
    let first_start = floors.iter().position(|floor| floor.start.is_some());
    for (floor, map) in floors.iter().enumerate() {
        let reason = match map {
            _ if map.wraps() => return Err(MapError::FloorsWrap),
            _ if map.floor_count() > 1 => "has floors of its own",
            _ if map.hex() != floors[0].hex() => "differs from floor 0 in its hexagons",
            _ if map.cell_size != floors[0].cell_size => "differs from floor 0 in its cell size",
            _ if map.start.is_some() && first_start != Some(floor) => "has a second start",
            _ => continue,
        };
        return Err(MapError::Floor { floor, reason });
    }
    Ok(())
}

/// Copies one floor's `part`, if it has one, into the layer `whole`.
fn paste<T: Copy>(
    whole: &mut Option<Grid<T>>,
    size: Size,
    unset: T,
    part: Option<&Grid<T>>,
    shift: Offset,
) -> Result<(), MapError> {
    let Some(part) = part else { return Ok(()) };
    let rows = layer::cells_mut(whole, size, unset)?.chunks_exact_mut(size.width() as usize);
    for (row, cells) in rows.zip(part.rows()) {
        row[shift.dx as usize..][..cells.len()].copy_from_slice(cells);
    }
    Ok(())
}
