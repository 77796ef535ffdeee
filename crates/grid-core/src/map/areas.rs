//! Each cell's area, such as road, water or a faction's door.

use grid_geometry::Point;

use super::{Map, MapError, layer};
use crate::Grid;

impl Map {
    /// The area of `point`: 0 unless set. `None` outside the map.
    #[inline]
    pub fn area(&self, point: Point) -> Option<u8> {
        match &self.areas {
            Some(areas) => areas.get(point).copied(),
            None => self.size().contains(point).then_some(0),
        }
    }

    /// Every cell's area, once any has been set to something other than 0.
    #[inline]
    pub fn areas(&self) -> Option<&Grid<u8>> {
        self.areas.as_ref()
    }

    /// Puts a cell in an area. Each kind of agent says what an area costs it.
    ///
    /// ```
    /// use grid_core::{Map, Point};
    ///
    /// const WATER: u8 = 4;
    /// let mut map: Map = "S.E".parse()?;
    /// map.set_area(Point::new(1, 0), WATER)?;
    /// assert_eq!(map.area(Point::new(1, 0)), Some(WATER));
    /// # Ok::<(), grid_core::MapError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `point` is outside the map, or there is no memory for the first area.
    pub fn set_area(&mut self, point: Point, area: u8) -> Result<(), MapError> {
        let (index, size) = (self.index_of(point)?, self.size());
        if area != 0 || self.areas.is_some() {
            layer::cells_mut(&mut self.areas, size, 0)?[index] = area;
        }
        Ok(())
    }

    /// Replaces every cell's area.
    ///
    /// # Errors
    ///
    /// If `areas` is not the size of the map.
    pub fn set_areas(&mut self, areas: Grid<u8>) -> Result<(), MapError> {
        self.check_size("areas", areas.size())?;
        self.areas = areas.as_slice().iter().any(|&area| area != 0).then_some(areas);
        Ok(())
    }
}
