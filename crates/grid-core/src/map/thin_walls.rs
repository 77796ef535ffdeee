//! The blocked moves between neighbours, at a byte a cell once there is any.

use grid_geometry::{Direction8, Point, Size};

use super::lattice::Lattice;
use super::{Map, MapError, layer};
use crate::Grid;

/// A bit for each of [`Direction8::ALL`], which covers a hexagon's six neighbours too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct ThinWalls {
    /// `None` exactly when `count` is 0, so that equal sets compare equal.
    masks: Option<Grid<u8>>,
    count: usize,
    /// How many of them are between floors.
    boundaries: usize,
}

impl ThinWalls {
    /// The boundaries between the floors of `lattice`, and `others`.
    pub(super) fn new(
        lattice: Lattice,
        mut others: impl Iterator<Item = (Point, Point)>,
    ) -> Result<Self, MapError> {
        let mut walls = Self::default();
        lattice.floor_boundaries().try_for_each(|(from, to)| walls.set(lattice, from, to, true))?;
        walls.boundaries = walls.count;
        others.try_for_each(|(from, to)| walls.set(lattice, from, to, true))?;
        Ok(walls)
    }

    pub(super) fn try_clone(&self) -> Result<Self, MapError> {
        Ok(Self { masks: layer::try_clone(self.masks.as_ref())?, ..*self })
    }

    #[inline]
    fn contains(&self, from: Point, to: Point) -> bool {
        let Some(masks) = &self.masks else { return false };
        masks.get(from).is_some_and(|&mask| mask != 0 && mask & toward(masks.size(), from, to) != 0)
    }

    /// Blocks or frees the move between two cells of the map.
    fn set(
        &mut self,
        lattice: Lattice,
        from: Point,
        to: Point,
        is_wall: bool,
    ) -> Result<(), MapError> {
        let bits = lattice.sides(from, to).fold(0, |bits, way| bits | 1 << way as u8);
        let Some(index) = lattice.size.index_of(from).filter(|_| bits != 0) else {
            return Err(MapError::NotNeighbors { a: from, b: to });
        };
        if !is_wall && lattice.parts(from, to) {
            return Err(MapError::FloorBoundary { a: from, b: to });
        }
        if self.contains(from, to) != is_wall {
            layer::cells_mut(&mut self.masks, lattice.size, 0)?[index] ^= bits;
            self.count = if is_wall { self.count + 1 } else { self.count - 1 };
            self.masks.take_if(|_| self.count == 0);
        }
        Ok(())
    }
}

/// The directions that would lead from `from` to `to` if the map wrapped.
#[inline]
fn toward(size: Size, from: Point, to: Point) -> u8 {
    // The directions that go back, stay and go forward on each axis.
    const X: [u8; 3] = [0b1001_0100, 0b0000_0011, 0b0110_1000];
    const Y: [u8; 3] = [0b0101_0001, 0b0000_1100, 0b1010_0010];
    let along = |gap: i64, side: u32, [back, stay, forward]: [u8; 3]| {
        let across = i64::from(side) - 1;
        (back * u8::from(gap == -1 || gap == across))
            | (stay * u8::from(gap == 0))
            | (forward * u8::from(gap == 1 || gap == -across))
    };
    let gap = to - from;
    let ways = along(gap.dx, size.width(), X) & along(gap.dy, size.height(), Y);
    if size.contains(to) { ways } else { 0 }
}

impl Map {
    /// Whether there is any thin wall, one-way or not. The boundary between two floors is one.
    #[inline]
    pub fn has_thin_walls(&self) -> bool {
        self.thin_walls.count > 0
    }

    /// Whether there is any thin wall besides the boundaries between floors.
    #[inline]
    #[doc(hidden)]
    pub fn has_thin_walls_on_floors(&self) -> bool {
        self.thin_walls.count > self.thin_walls.boundaries
    }

    /// Whether a thin wall blocks the move from `from` to its neighbour `to`.
    #[inline]
    pub fn has_thin_wall(&self, from: Point, to: Point) -> bool {
        self.thin_walls.contains(from, to)
    }

    /// The moves out of each cell that a thin wall blocks, if there are any: bit `way as u8` for
    /// each [`Direction8`]. On squares, no diagonal bit is ever set.
    #[inline]
    #[doc(hidden)]
    pub fn thin_wall_masks(&self) -> Option<&Grid<u8>> {
        self.thin_walls.masks.as_ref()
    }

    /// Every move that a thin wall blocks, as `(from, to)`, row by row. A two-way wall comes twice.
    pub fn thin_walls(&self) -> impl Iterator<Item = (Point, Point)> {
        self.thin_walls.masks.iter().flat_map(|masks| {
            let size = masks.size();
            let cells = size.points().zip(masks.as_slice()).filter(|&(_, &mask)| mask != 0);
            cells.flat_map(move |(from, &mask)| {
                let ways =
                    Direction8::ALL.into_iter().filter(move |&way| mask >> way as u8 & 1 == 1);
                ways.filter_map(move |way| {
                    let to = size.wrap(from + way);
                    let first = (mask & toward(size, from, to)).trailing_zeros();
                    (first == way as u32).then_some((from, to))
                })
            })
        })
    }

    /// The thin walls but for the boundaries between floors.
    pub(super) fn placed_thin_walls(&self) -> impl Iterator<Item = (Point, Point)> {
        self.thin_walls().filter(|&(from, to)| !self.lattice.parts(from, to))
    }

    /// Blocks or frees the moves, both ways, between two cells that share a side.
    ///
    /// On a wrapping map two cells across, the cells share two sides, and both are set.
    ///
    /// ```
    /// use grid_core::{Map, Point};
    ///
    /// let mut map: Map = "SE".parse()?;
    /// map.set_thin_wall(Point::new(0, 0), Point::new(1, 0), true)?;
    /// assert!(map.has_thin_wall(Point::new(1, 0), Point::new(0, 0)));
    /// # Ok::<(), grid_core::MapError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell is outside the map, the two share no side in the map's present shape, the move to
    /// free is from one floor into the next, or there is no memory for the first thin wall.
    pub fn set_thin_wall(&mut self, a: Point, b: Point, is_wall: bool) -> Result<(), MapError> {
        self.set_one_way_wall(a, b, is_wall)?;
        self.set_one_way_wall(b, a, is_wall)
    }

    /// Blocks or frees the move from `from` to `to`, and leaves the way back as it is.
    ///
    /// # Errors
    ///
    /// As [`Map::set_thin_wall`].
    pub fn set_one_way_wall(
        &mut self,
        from: Point,
        to: Point,
        is_wall: bool,
    ) -> Result<(), MapError> {
        self.index_of(from)?;
        self.index_of(to)?;
        self.thin_walls.set(self.lattice, from, to, is_wall)
    }
}
