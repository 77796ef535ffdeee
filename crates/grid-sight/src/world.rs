//! What sight works on: a map, or a closure over the caller's own cells.

use core::fmt;

use grid_core::Map;
use grid_geometry::{Bounds, Point, Size, Wrap};

use crate::error::SightError;

/// A [`Map`] or [`Obstacles`].
pub trait World: sealed::Cells {}

pub(crate) use sealed::Rules;

mod sealed {
    use super::{Map, Point, Size};

    pub trait Cells {
        fn size(&self) -> Size;
        /// Asked only of a point that is inside.
        fn is_wall(&self, point: Point) -> bool;
        /// Where costs and a shape come from, if there are any.
        fn map(&self) -> Option<&Map>;
        fn rules(&self) -> Rules<'_>;
    }

    /// What the setters of [`Obstacles`](super::Obstacles) have set.
    #[derive(Clone, Copy, Default)]
    #[expect(missing_debug_implementations, reason = "it holds closures, and is sealed")]
    pub struct Rules<'a> {
        pub(crate) solid_corners: bool,
        pub(crate) mean_step_cost: bool,
        pub(crate) cell_costs: Option<&'a (dyn Fn(Point) -> f64 + Sync)>,
        pub(crate) tolls: Option<&'a (dyn Fn(Point, Point) -> f64 + Sync)>,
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

    #[inline]
    fn rules(&self) -> Rules<'_> {
        Rules::default()
    }
}

/// A world whose walls a closure gives, for smoke, glass or a game's own tiles. It also holds the
/// options of sight and smoothing.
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
    rules: Rules<'a>,
}

impl<'a> Obstacles<'a, ()> {
    /// `map` with its own walls, to set options on.
    pub fn of(map: &'a Map) -> Obstacles<'a, impl Fn(Point) -> bool + Copy> {
        Obstacles::on(map, |point| map.is_wall(point))
    }
}

impl<'a, F: Fn(Point) -> bool> Obstacles<'a, F> {
    /// A flat world of squares, of `size`. `is_wall` is asked only about cells inside it.
    pub fn new(size: Size, is_wall: F) -> Self {
        Self { size, map: None, is_wall, rules: Rules::default() }
    }

    /// The size, the shape and the costs of `map`, with `is_wall` in place of its walls.
    pub fn on(map: &'a Map, is_wall: F) -> Self {
        Self { map: Some(map), ..Self::new(map.size(), is_wall) }
    }

    /// Stops sight from passing between two walls, thin or whole, that touch at a corner.
    ///
    /// ```
    /// use grid_sight::{Map, Obstacles, Point, line_of_sight};
    ///
    /// let (map, from, to) = (".#\n#.".parse::<Map>()?, Point::new(0, 0), Point::new(1, 1));
    /// assert!(line_of_sight(&map, from, to)?);
    /// assert!(!line_of_sight(&Obstacles::of(&map).solid_corners(true), from, to)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn solid_corners(mut self, are_solid: bool) -> Self {
        self.rules.solid_corners = are_solid;
        self
    }

    /// For smoothing, what each cell costs this agent, in place of the map's costs.
    ///
    /// ```
    /// use grid_sight::{Map, Obstacles, Point, smooth};
    ///
    /// let map: Map = "...\n...".parse()?;
    /// let round = [(0, 0), (1, 1), (2, 0)].map(|(x, y)| Point::new(x, y));
    /// let pond = |cell| if cell == Point::new(1, 0) { 5.0 } else { 1.0 };
    /// assert_eq!(smooth(&Obstacles::of(&map).cell_costs(&pond), round)?.waypoints(), round);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn cell_costs(mut self, cost: &'a (dyn Fn(Point) -> f64 + Sync)) -> Self {
        self.rules.cell_costs = Some(cost);
        self
    }

    /// For smoothing, charges a move the mean of the cells left and entered.
    #[must_use]
    pub fn mean_step_cost(mut self, is_mean: bool) -> Self {
        self.rules.mean_step_cost = is_mean;
        self
    }

    /// For smoothing, what is added to a move between two neighbours, such as the cost of a climb.
    /// No leg passes where it is infinite.
    #[must_use]
    pub fn tolls(mut self, toll: &'a (dyn Fn(Point, Point) -> f64 + Sync)) -> Self {
        self.rules.tolls = Some(toll);
        self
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

    #[inline]
    fn rules(&self) -> Rules<'_> {
        self.rules
    }
}

pub(crate) fn wrap(world: &impl World) -> Wrap {
    world.map().map_or(Wrap::None, Map::wrap)
}

/// The floor that `point` is on.
pub(crate) fn floor(world: &impl World, point: Point) -> Bounds {
    world.map().map_or_else(|| world.size().bounds(), |map| map.floor_bounds(point))
}

/// The map, if it has thin walls other than those between floors.
pub(crate) fn thin_wall_map(world: &impl World) -> Option<&Map> {
    world.map().filter(|map| map.has_thin_walls_on_floors())
}

pub(crate) fn check_inside(world: &impl World, point: Point) -> Result<(), SightError> {
    let size = world.size();
    if size.contains(point) { Ok(()) } else { Err(SightError::Outside { point, size }) }
}
