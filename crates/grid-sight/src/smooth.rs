//! Smoothing a route into a few any-angle waypoints, also called string pulling.
//!
//! From each waypoint, a galloping search finds a far cell of the route that one leg reaches. Each
//! new waypoint then drops those before it that it makes needless, so none that is left can go.

use alloc::vec::Vec;

use grid_core::{Map, Role, Scene};
use grid_geometry::{Direction8, Point};

use crate::error::SightError;
use crate::leg;
use crate::world::{World, check_inside, check_squares, wrap};

/// The share by which rounding may make a leg seem to cost more than moves of the same cost.
const ROUNDING: f64 = 1e-9;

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
    /// The places in `cells` that are kept so far.
    kept: Vec<usize>,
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
        check_squares(world)?;
        for portal in world.map().map_or(&[][..], Map::portals) {
            self.portals.push((portal.entrance(), portal.exit()));
            self.portals.extend(portal.is_two_way().then_some((portal.exit(), portal.entrance())));
        }
        self.portals.sort_unstable();
        let (mut via, mut count) = (via.iter().peekable(), 0);
        for cell in route {
            check_inside(world, cell)?;
            count += 1;
            match self
                .cells
                .last()
                .map_or(Ok(Link::Portal), |&last| self.link(world, last, cell))?
            {
                Link::Leg => self.cells.push(cell),
                link => {
                    self.pull(world);
                    self.cells.clear();
                    self.cells.push(cell);
                    self.waypoints.push(cell);
                    self.links.push(link);
                }
            }
            while via.next_if_eq(&&cell).is_some() {
                self.pull(world);
            }
        }
        self.pull(world);
        self.make_room(count);
        via.next().map_or(Ok(()), |&point| Err(SightError::NotOnRoute { point }))
    }

    /// Makes room for any route of `count` cells, however many of them it keeps.
    fn make_room(&mut self, count: usize) {
        self.waypoints.reserve(count - self.waypoints.len());
        self.links.reserve(count - self.links.len());
        self.cells.reserve(count - self.cells.len());
        self.kept.clear();
        self.kept.reserve(count);
    }

    fn link(&self, world: &impl World, from: Point, to: Point) -> Result<Link, SightError> {
        if self.portals.binary_search(&(from, to)).is_ok() {
            return Ok(Link::Portal);
        }
        if from.chebyshev_distance(to) <= 1 {
            return Ok(Link::Leg);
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
        let Self { cells, kept, .. } = self;
        let Some(last) = cells.len().checked_sub(1) else { return };
        let is_weighted = world.map().and_then(Map::costs).is_some();
        let can_join = |from: usize, to: usize| {
            leg::cost(world, cells[from], cells[to]).is_some_and(|cost| {
                !is_weighted
                    || cost <= leg::cost_of_moves(world, &cells[from..=to]) * (1.0 + ROUNDING)
            })
        };
        kept.clear();
        kept.push(0);
        while let Some(&anchor) = kept.last().filter(|&&anchor| anchor < last) {
            let next = gallop(anchor + 1, last, |to| can_join(anchor, to));
            while matches!(kept[..], [.., before, _] if can_join(before, next)) {
                kept.pop();
            }
            kept.push(next);
        }
        for cell in kept.iter().map(|&at| cells[at]) {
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
        let length = |(from, to, link)| match link {
            Link::Leg => leg::length(from, to),
            Link::Seam(way) => leg::length(from, from + way),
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

/// A far number up to `last` that is `first` or for which `holds` is true, by doubling and halving.
fn gallop(first: usize, last: usize, holds: impl Fn(usize) -> bool) -> usize {
    let (mut good, mut bad, mut stride) = (first, last + 1, 1);
    while good + 1 < bad {
        let trial = if bad > last { (good + stride).min(last) } else { good.midpoint(bad) };
        if holds(trial) {
            (good, stride) = (trial, 2 * stride);
        } else {
            bad = trial;
        }
    }
    good
}
