//! Smoothing a route into a few any-angle waypoints, also called string pulling.

use alloc::vec::Vec;

use grid_core::{Map, Role, Scene};
use grid_geometry::{Bounds, Direction8, Point};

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
    /// Every cell of the route.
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
        self.cells.extend(route);
        self.make_room();
        let Some(&start) = self.cells.first() else {
            return via.first().map_or(Ok(()), |&point| Err(SightError::NotOnRoute { point }));
        };
        check_inside(world, start)?;
        self.waypoints.push(start);
        self.links.push(Link::Portal);
        let has_short_portals = self.portals.iter().any(|(a, b)| a.chebyshev_distance(*b) <= 1);
        let (mut via, mut first, mut at) = (via.iter().peekable(), 0, 0);
        loop {
            if !has_short_portals {
                at += plain_moves(
                    &self.cells[at..],
                    floor(world, self.cells[at]),
                    via.peek().copied(),
                );
            }
            let cell = self.cells[at];
            while via.next_if_eq(&&cell).is_some() {
                self.pull(world, first, at);
                first = at;
            }
            let Some(&next) = self.cells.get(at + 1) else { break };
            check_inside(world, next)?;
            let link = self.link(world, cell, next)?;
            if link != Link::Leg {
                self.pull(world, first, at);
                first = at + 1;
                self.waypoints.push(next);
                self.links.push(link);
            }
            at += 1;
        }
        self.pull(world, first, at);
        via.next().map_or(Ok(()), |&point| Err(SightError::NotOnRoute { point }))
    }

    /// Makes room for any route as long as this one, however many of its cells are kept.
    fn make_room(&mut self) {
        let count = self.cells.len();
        self.waypoints.reserve(count);
        self.links.reserve(count);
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

    /// Turns the cells from `first` to `last`, with no seam, portal or stop between, into waypoints.
    fn pull(&mut self, world: &impl World, first: usize, last: usize) {
        let cells = &self.cells[first..=last];
        for cell in self.stretch.pull(world, cells).iter().map(|&at| cells[at]) {
            if self.waypoints.last() != Some(&cell) {
                self.waypoints.push(cell);
                self.links.push(Link::Leg);
            }
        }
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

/// How many moves at the start of `cells` go to a neighbour on `floor`, before any leaves `stop`.
#[inline]
fn plain_moves(cells: &[Point], floor: Bounds, stop: Option<&Point>) -> usize {
    let is_near = |a: i64, b: i64| a.wrapping_sub(b).wrapping_add(1) as u64 <= 2;
    let is_plain = |ends: &&[Point]| {
        let (from, to) = (ends[0], ends[1]);
        is_near(from.x, to.x) && is_near(from.y, to.y) && floor.contains(to) && stop != Some(&from)
    };
    cells.windows(2).take_while(is_plain).count()
}
