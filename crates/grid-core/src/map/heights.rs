//! Each cell's height. Invariant: a cell with no height (NaN) is a wall, so no engine need look.

use grid_geometry::Point;

use super::{Map, MapError, layer};
use crate::Grid;

impl Map {
    /// The greatest height or depth of a cell.
    pub const MAX_HEIGHT: f64 = 1e15;

    /// The height of `point`: 0 unless set, and NaN if it has none. `None` outside the map.
    #[inline]
    pub fn height_at(&self, point: Point) -> Option<f64> {
        match &self.heights {
            Some(heights) => heights.get(point).copied(),
            None => self.size().contains(point).then_some(0.0),
        }
    }

    /// Every cell's height, once any has been set.
    #[inline]
    #[doc(alias = "elevation", alias = "DEM")]
    pub fn heights(&self) -> Option<&Grid<f64>> {
        self.heights.as_ref()
    }

    /// The heights alone.
    #[doc(hidden)]
    pub fn into_heights(self) -> Option<Grid<f64>> {
        self.heights
    }

    /// Sets a cell's height. NaN is "no height", and makes the cell a wall, which
    /// [`Map::set_wall`] can open only once it has a height again.
    ///
    /// ```
    /// use grid_core::{Map, Point};
    ///
    /// let mut map: Map = "S.E".parse()?;
    /// map.set_height(Point::new(2, 0), 12.5)?;
    /// map.set_height(Point::new(1, 0), f64::NAN)?;
    /// assert_eq!(map.to_string(), "S#E\n");
    /// # Ok::<(), grid_core::MapError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `point` is outside the map, `height` is further from 0 than [`Map::MAX_HEIGHT`], or there
    /// is no memory for the first height.
    pub fn set_height(&mut self, point: Point, height: f64) -> Result<(), MapError> {
        let (index, size) = (self.index_of(point)?, self.size());
        check_height(point, height)?;
        layer::cells_mut(&mut self.heights, size, 0.0)?[index] = height;
        if height.is_nan() {
            self.walls.set(point, true);
        }
        Ok(())
    }

    /// Replaces every cell's height. Walls stay, and each NaN makes one more.
    ///
    /// # Errors
    ///
    /// If `heights` is not the size of the map, or one is further from 0 than [`Map::MAX_HEIGHT`].
    pub fn set_heights(&mut self, heights: Grid<f64>) -> Result<(), MapError> {
        self.check_size("heights", heights.size())?;
        let cells = heights.as_slice();
        // A pass with no early exit is vectorised.
        if cells.iter().fold(false, |any, height| any | (height.abs() > Self::MAX_HEIGHT)) {
            let mut cells = self.size().points().zip(cells);
            cells.try_for_each(|(point, &height)| check_height(point, height))?;
        }
        for (word, run) in self.walls.words_mut().iter_mut().zip(cells.chunks(64)) {
            if run.iter().fold(false, |any, height| any | height.is_nan()) {
                *word |= run.iter().rfold(0, |bits, height| bits << 1 | u64::from(height.is_nan()));
            }
        }
        self.heights = Some(heights);
        Ok(())
    }

    /// Whether the heights are equal, where "no height" equals itself.
    pub(super) fn has_heights_of(&self, other: &Self) -> bool {
        let same = |(a, b): (&f64, &f64)| a == b || a.is_nan() && b.is_nan();
        match (&self.heights, &other.heights) {
            (Some(a), Some(b)) => a.as_slice().iter().zip(b.as_slice()).all(same),
            (a, b) => a.is_none() && b.is_none(),
        }
    }
}

fn check_height(point: Point, height: f64) -> Result<(), MapError> {
    let limit = Map::MAX_HEIGHT;
    if height.abs() > limit { Err(MapError::Height { point, height, limit }) } else { Ok(()) }
}
