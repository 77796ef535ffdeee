//! The map as offsets from the viewer's cell. They run on across edges that wrap, and stop at the
//! edges of the viewer's floor.
//!
//! On hexagons an offset is in doubled coordinates: it counts half cells along the shifted rows
//! or columns. Every cell then has its neighbours at the same offsets.

use grid_core::Map;
use grid_geometry::{Bounds, HexLayout, Offset, Point, Wrap};

use crate::error::SightError;
use crate::world::{self, World};

pub(crate) struct Viewpoint<'a, W> {
    pub(crate) world: &'a W,
    pub(crate) origin: Point,
    pub(crate) floor: Bounds,
    pub(crate) wrap: Wrap,
    pub(crate) hex: Option<HexLayout>,
    /// The map, if it has thin walls.
    pub(crate) thin_wall_map: Option<&'a Map>,
    pub(crate) solid_corners: bool,
    /// For x and y, the left shift into doubled coordinates: 1 if that axis counts half cells, else 0.
    shifts: [u8; 2],
}

impl<'a, W: World> Viewpoint<'a, W> {
    pub(crate) fn new(world: &'a W, origin: Point) -> Result<Self, SightError> {
        world::check_inside(world, origin)?;
        let hex = world.map().and_then(Map::hex);
        let shifts = [true, false].map(|rows| hex.is_some_and(|hex| hex.shoves_rows() == rows));
        Ok(Self {
            world,
            origin,
            floor: world::floor(world, origin),
            wrap: world::wrap(world),
            hex,
            thin_wall_map: world::thin_wall_map(world),
            solid_corners: world.rules().solid_corners,
            shifts: shifts.map(u8::from),
        })
    }

    /// Whether anything but whole cells casts a shadow.
    #[inline]
    pub(crate) fn has_barriers(&self) -> bool {
        self.thin_wall_map.is_some() || self.solid_corners
    }

    #[inline]
    fn doubled(&self, cell: Point) -> Point {
        let stagger = i64::from(self.hex.is_some_and(|hex| hex.is_shoved(cell)));
        let along = |at: i64, shift: u8| (at << shift) + stagger * i64::from(shift);
        Point::new(along(cell.x, self.shifts[0]), along(cell.y, self.shifts[1]))
    }

    /// The cell at `offset`, unless that is off the floor.
    #[inline]
    pub(crate) fn cell(&self, offset: Offset) -> Option<Point> {
        let Point { x, y } = self.doubled(self.origin);
        let cell = Point::new((x + offset.dx) >> self.shifts[0], (y + offset.dy) >> self.shifts[1]);
        Some(self.wrap.apply(self.world.size(), cell)).filter(|&cell| self.floor.contains(cell))
    }

    /// Whether the cell at `offset` blocks sight. One off the floor does not.
    #[inline]
    pub(crate) fn is_wall(&self, offset: Offset) -> bool {
        self.cell(offset).is_some_and(|cell| self.world.is_wall(cell))
    }

    /// On each axis that wraps, the offset that leads all the way round.
    fn periods(&self) -> [Option<i64>; 2] {
        let (size, [x, y]) = (self.world.size(), self.shifts);
        [
            self.wrap.x().then_some(i64::from(size.width()) << x),
            self.wrap.y().then_some(i64::from(size.height()) << y),
        ]
    }

    /// The offsets that can be seen: those on the floor, and at most halfway round an axis that wraps.
    pub(crate) fn extent(&self) -> Bounds {
        let (first, last) = (self.floor.top_left(), self.floor.bottom_right());
        let (origin, periods) = (self.doubled(self.origin), self.periods());
        let along = |axis: usize, first: i64, last: i64, origin: i64| match periods[axis] {
            Some(period) => (-(period / 2), period / 2),
            None => {
                let shift = self.shifts[axis];
                ((first << shift) - origin, ((last + 1) << shift) - 1 - origin)
            }
        };
        let (left, right) = along(0, first.x, last.x, origin.x);
        let (top, bottom) = along(1, first.y, last.y, origin.y);
        Bounds::new(Point::new(left, top), Point::new(right, bottom))
    }

    /// The offsets of `cell` within the extent. A cell halfway round an axis that wraps has two.
    pub(crate) fn offsets_of(&self, cell: Point) -> impl Iterator<Item = Offset> + use<W> {
        let (gap, extent) = (self.doubled(cell) - self.doubled(self.origin), self.extent());
        let images = |gap: i64, period: Option<i64>| {
            [gap].into_iter().chain(period.map(|period| gap - period * gap.signum()))
        };
        let [across, down] = self.periods();
        images(gap.dx, across)
            .flat_map(move |dx| images(gap.dy, down).map(move |dy| Offset::new(dx, dy)))
            .filter(move |&offset| extent.contains(Point::ZERO + offset))
    }
}
