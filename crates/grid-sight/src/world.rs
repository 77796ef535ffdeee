//! What sight works on: a map, or a closure over the caller's own cells.

use core::fmt;

use grid_core::Map;
use grid_geometry::{Point, Size, Wrap};

use crate::error::SightError;

/// A [`Map`] or [`Obstacles`].
pub trait World: sealed::Cells {}

mod sealed {
    use super::{Map, Point, Size};

    pub trait Cells {
        fn size(&self) -> Size;
        /// Asked only of a point that is inside.
        fn is_wall(&self, point: Point) -> bool;
        /// Where costs and a shape come from, if there are any.
        fn map(&self) -> Option<&Map>;
    }
}

impl World for Map {}

impl sealed::Cells for Map {
    #[inline]
    fn size(&self) -> Size {
        self.size()
    }

    #[inline]
    fn is_wall(&self, point: Point) -> bool {
        self.is_wall(point)
    }

    #[inline]
    fn map(&self) -> Option<&Map> {
        Some(self)
    }
}

/// A world whose walls a closure gives, for smoke, glass or a game's own tiles.
///
/// ```
/// use grid_sight::{Obstacles, Point, Size, line_of_sight};
///
/// let smoke = Point::new(2, 0);
/// let world = Obstacles::new(Size::new(5, 1)?, |cell| cell == smoke);
/// assert!(!line_of_sight(&world, Point::new(0, 0), Point::new(4, 0))?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Obstacles<'a, F> {
    size: Size,
    map: Option<&'a Map>,
    is_wall: F,
}

impl<'a, F: Fn(Point) -> bool> Obstacles<'a, F> {
    /// A flat world of squares, of `size`. `is_wall` is asked only about cells inside it.
    pub fn new(size: Size, is_wall: F) -> Self {
        Self { size, map: None, is_wall }
    }

    /// The size, the shape and the costs of `map`, with `is_wall` in place of its walls.
    pub fn on(map: &'a Map, is_wall: F) -> Self {
        Self { size: map.size(), map: Some(map), is_wall }
    }
}

impl<F> fmt::Debug for Obstacles<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Obstacles").field("size", &self.size).finish_non_exhaustive()
    }
}

impl<F: Fn(Point) -> bool> World for Obstacles<'_, F> {}

impl<F: Fn(Point) -> bool> sealed::Cells for Obstacles<'_, F> {
    #[inline]
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn is_wall(&self, point: Point) -> bool {
        (self.is_wall)(point)
    }

    #[inline]
    fn map(&self) -> Option<&Map> {
        self.map
    }
}

pub(crate) fn wrap(world: &impl World) -> Wrap {
    world.map().map_or(Wrap::None, Map::wrap)
}

pub(crate) fn check_inside(world: &impl World, point: Point) -> Result<(), SightError> {
    let size = world.size();
    if size.contains(point) { Ok(()) } else { Err(SightError::Outside { point, size }) }
}

pub(crate) fn check_squares(world: &impl World) -> Result<(), SightError> {
    world.map().and_then(Map::hex).map_or(Ok(()), |_| Err(SightError::Hexagons))
}

/// Checks that shadows can be cast in `world` from `origin`.
pub(crate) fn check_viewpoint(world: &impl World, origin: Point) -> Result<(), SightError> {
    check_squares(world)?;
    if world.map().is_some_and(Map::has_thin_walls) {
        return Err(SightError::ThinWalls);
    }
    check_inside(world, origin)
}
