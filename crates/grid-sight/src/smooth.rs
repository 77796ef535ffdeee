//! Smoothing a route into a few any-angle waypoints, also called string pulling.

use alloc::vec::Vec;

use grid_core::{Map, Role, Scene};
use grid_geometry::{Direction8, Point};

use crate::error::SightError;
use crate::stretch::Stretch;
use crate::world::{World, check_inside, floor, wrap};

/// `route` with its needless cells dropped, as [`SmoothRoute::compute`] does it.
///
/// ```
/// use grid_sight::{Map, Point, Size, smooth};
///
/// let stairs = [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (3, 2), (3, 3), (4, 3)];
/// let route = smooth(&Map::new(Size::new(5, 4)?), stairs.map(|(x, y)| Point::new(x, y)))?;
/// assert_eq!(route.waypoints(), [Point::new(0, 0), Point::new(4, 3)]);
/// assert_eq!(route.length(), 5.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As [`SmoothRoute::compute`].
#[doc(alias = "string_pulling", alias = "any_angle")]
pub fn smooth(
    world: &impl World,
    route: impl IntoIterator<Item = Point>,
) -> Result<SmoothRoute, SightError> {
    let mut smoothed = SmoothRoute::new();
    smoothed.compute(world, route)?;
    Ok(smoothed)
}

/// What leads to a waypoint from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Link {
    Leg,
    /// One move across the seam.
    Seam(Direction8),
    /// A portal, or nothing at the start.
    Portal,
}

/// A route as waypoints with straight legs between them. Computed again for a route that is no
/// longer, it allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct SmoothRoute {
    waypoints: Vec<Point>,
    links: Vec<Link>,
    /// The stretch of the route in hand, which has no seam, portal or stop but at its ends.
    cells: Vec<Point>,
    stretch: Stretch,
    /// Each move that a portal makes, sorted.
    portals: Vec<(Point, Point)>,
}

impl SmoothRoute {
    /// A route with no waypoints.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps the ends of `route`, which lists every cell, and drops as many between as can go.
    ///
    /// A leg that is not a move of the route touches no wall's square, not even at a corner, and
    /// no thin wall that blocks its way. It never costs more than the moves that it replaces. A move
    /// through a portal or across a seam stays as it is.
    ///
    /// # Errors
    ///
    /// If a cell is outside or is not one move from the cell before, or the map has hexagons. There
    /// are then no waypoints.
    pub fn compute(
        &mut self,
        world: &impl World,
        route: impl IntoIterator<Item = Point>,
    ) -> Result<(), SightError> {
        self.compute_via(world, route, &[])
    }

    /// As [`SmoothRoute::compute`], but also keeps each cell of `via` where the route next passes it.
    ///
    /// # Errors
    ///
    /// As [`SmoothRoute::compute`], and if the route does not pass the cells of `via` in order.
    pub fn compute_via(
        &mut self,
        world: &impl World,
        route: impl IntoIterator<Item = Point>,
        via: &[Point],
    ) -> Result<(), SightError> {
        self.clear();
        self.follow(world, route.into_iter(), via).inspect_err(|_| self.clear())
    }

    fn clear(&mut self) {
        self.waypoints.clear();
        self.links.clear();
        self.cells.clear();
        self.portals.clear();
    }

    fn follow(
        &mut self,
        world: &impl World,
        route: impl Iterator<Item = Point>,
        via: &[Point],
    ) -> Result<(), SightError> {
        if world.map().and_then(Map::hex).is_some() {
            return Err(SightError::Hexagons);
        }
        for portal in world.map().map_or(&[][..], Map::portals) {
            self.portals.push((portal.entrance(), portal.exit()));
            self.portals.extend(portal.is_two_way().then_some((portal.exit(), portal.entrance())));
        }
        self.portals.sort_unstable();
        self.cells.reserve(route.size_hint().0);
        let (mut via, mut count) = (via.iter().peekable(), 0);
        let mut here = world.size().bounds();
        for cell in route {
            count += 1;
            let is_step = |&last: &Point| here.contains(cell) && last.chebyshev_distance(cell) <= 1;
            if self.portals.is_empty() && self.cells.last().is_some_and(is_step) {
                self.cells.push(cell);
            } else {
                self.arrive(world, cell)?;
                here = floor(world, cell);
            }
            while via.next_if_eq(&&cell).is_some() {
                self.pull(world);
            }
        }
        self.pull(world);
        self.make_room(count);
        via.next().map_or(Ok(()), |&point| Err(SightError::NotOnRoute { point }))
    }

    /// Adds the next cell of the route, by whatever link leads to it.
    fn arrive(&mut self, world: &impl World, cell: Point) -> Result<(), SightError> {
        check_inside(world, cell)?;
        let link =
            self.cells.last().map_or(Ok(Link::Portal), |&last| self.link(world, last, cell))?;
        if link != Link::Leg {
            self.pull(world);
            self.cells.clear();
            self.waypoints.push(cell);
            self.links.push(link);
        }
        self.cells.push(cell);
        Ok(())
    }

    /// Makes room for any route of `count` cells, however many of them it keeps.
    fn make_room(&mut self, count: usize) {
        self.waypoints.reserve(count - self.waypoints.len());
        self.links.reserve(count - self.links.len());
        self.cells.reserve(count - self.cells.len());
        self.stretch.make_room(count);
    }

    fn link(&self, world: &impl World, from: Point, to: Point) -> Result<Link, SightError> {
        if self.portals.binary_search(&(from, to)).is_ok() {
            return Ok(Link::Portal);
        }
        if from.chebyshev_distance(to) <= 1 {
            let is_on_floor = floor(world, from).contains(to);
            return is_on_floor.then_some(Link::Leg).ok_or(SightError::NotAMove { from, to });
        }
        let crosses_seam = |&way: &Direction8| wrap(world).apply(world.size(), from + way) == to;
        Direction8::ALL
            .into_iter()
            .find(crosses_seam)
            .map(Link::Seam)
            .ok_or(SightError::NotAMove { from, to })
    }

    /// Turns the stretch in hand into waypoints, and leaves its last cell to start the next.
    fn pull(&mut self, world: &impl World) {
        let Self { cells, stretch, .. } = self;
        let Some(last) = cells.len().checked_sub(1) else { return };
        for cell in stretch.pull(world, cells).iter().map(|&at| cells[at]) {
            if self.waypoints.last() != Some(&cell) {
                self.waypoints.push(cell);
                self.links.push(Link::Leg);
            }
        }
        cells.drain(..last);
    }

    /// The cells that are kept, from the start to the end.
    pub fn waypoints(&self) -> &[Point] {
        &self.waypoints
    }

    /// Whether the waypoint numbered `index` is reached through a portal or across a seam, and not
    /// by a straight leg from the one before.
    pub fn is_jump(&self, index: usize) -> bool {
        index > 0 && self.links.get(index).is_some_and(|&link| link != Link::Leg)
    }

    /// The length of the legs, in cells. A move across a seam counts as any move, and a portal as 0.
    pub fn length(&self) -> f64 {
        let distance = |from: Point, to| libm::sqrt(from.squared_distance(to) as f64);
        let length = |(from, to, link)| match link {
            Link::Leg => distance(from, to),
            Link::Seam(way) => distance(from, from + way),
            Link::Portal => 0.0,
        };
        self.steps().map(length).fold(0.0, |sum, length| sum + length)
    }

    /// Draws the legs as straight lines. Draw the map first, so that jumps show as what they are.
    pub fn draw(&self, scene: &mut Scene) {
        for (from, to, link) in self.steps() {
            match link {
                Link::Leg => scene.draw_leg(from, to, Role::Route),
                _ => scene.draw_path([(from, Role::Route), (to, Role::Route)]),
            }
        }
    }

    fn steps(&self) -> impl Iterator<Item = (Point, Point, Link)> {
        let links = self.links.iter().skip(1);
        self.waypoints.windows(2).zip(links).map(|(ends, &link)| (ends[0], ends[1], link))
    }
}
