use alloc::vec::Vec;

use grid_geometry::Point;

use crate::{Algorithm, Movement};

/// Where a route is to go, and how.
///
/// ```
/// use maze_search::{Diagonals, Point, Query};
///
/// let query = Query::new(Point::new(0, 0), Point::new(9, 4))
///     .movement(Diagonals::NoCorners)
///     .via(Point::new(3, 3))
///     .closest(true);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Query {
    pub(crate) start: Point,
    /// A lone end stands apart from the list, so that the usual query allocates nothing.
    pub(super) end: Option<Point>,
    pub(super) ends: Vec<Point>,
    pub(crate) via: Vec<Point>,
    pub(crate) movement: Movement,
    pub(crate) algorithm: Algorithm,
    pub(crate) closest: bool,
    pub(crate) leave_blocked_start: bool,
    pub(crate) enter_blocked_end: bool,
    pub(crate) stop_beside_end: bool,
    pub(crate) within: Option<u32>,
    pub(crate) max_cost: f64,
    pub(crate) straight: bool,
    pub(crate) all_best: bool,
    pub(crate) budget: u64,
}

impl Query {
    /// A shortest route from `start` to `end`.
    pub fn new(start: Point, end: Point) -> Self {
        Self { end: Some(end), ..Self::any(start, []) }
    }

    /// A shortest route to whichever of `ends` is cheapest to reach. Blocked ends are skipped while
    /// any is open.
    pub fn any(start: Point, ends: impl IntoIterator<Item = Point>) -> Self {
        Self {
            start,
            end: None,
            ends: ends.into_iter().collect(),
            via: Vec::new(),
            movement: Movement::new(),
            algorithm: Algorithm::Auto,
            closest: false,
            leave_blocked_start: false,
            enter_blocked_end: false,
            stop_beside_end: false,
            within: None,
            max_cost: f64::INFINITY,
            straight: false,
            all_best: false,
            budget: u64::MAX,
        }
    }

    /// How the agent moves: a [`Movement`], or just a [`Diagonals`](crate::Diagonals) rule.
    pub fn movement(self, movement: impl Into<Movement>) -> Self {
        Self { movement: movement.into(), ..self }
    }

    /// Which search to use.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Adds a waypoint, to be passed after those already added.
    pub fn via(mut self, waypoint: Point) -> Self {
        self.via.push(waypoint);
        self
    }

    /// When no end can be reached, blocked ends included, goes to the reachable cell nearest an end
    /// in a straight line; of equals, the cheaper to reach. A waypoint that cannot be reached ends
    /// the route in the same way.
    pub fn closest(self, closest: bool) -> Self {
        Self { closest, ..self }
    }

    /// Lets the start be blocked, as it is when the agent itself is marked as a wall.
    pub fn leave_blocked_start(self, leave_blocked_start: bool) -> Self {
        Self { leave_blocked_start, ..self }
    }

    /// Lets the last move enter an end that is blocked, at that cell's cost.
    pub fn enter_blocked_end(self, enter_blocked_end: bool) -> Self {
        Self { enter_blocked_end, ..self }
    }

    /// Stops one move short of an end, blocked or not. A start that is on an end stays there.
    /// The route never enters the end, even if [`Query::enter_blocked_end`] would let it.
    pub fn stop_beside_end(self, stop_beside_end: bool) -> Self {
        Self { stop_beside_end, ..self }
    }

    /// Stops as soon as any cell of the agent is within `steps` of an end, blocked or not, whatever
    /// walls are between. Steps are Manhattan distance with no diagonals, Chebyshev distance with
    /// them, and hex distance on hexagons.
    pub fn within(self, steps: u32) -> Self {
        Self { within: Some(steps), ..self }
    }

    /// Takes a route that would cost more than `cost` for no route, and searches no farther.
    pub fn max_cost(self, cost: f64) -> Self {
        Self { max_cost: cost, ..self }
    }

    /// Of the cheapest routes, takes the one that keeps nearest the line between each leg's ends.
    pub fn straight(self, straight: bool) -> Self {
        Self { straight, ..self }
    }

    /// Also finds every cell that is on any cheapest route, for
    /// [`Searcher::best_cells`](crate::Searcher::best_cells).
    pub fn all_best(self, all_best: bool) -> Self {
        Self { all_best, ..self }
    }

    /// Pauses after this many expansions, at the first call and at each
    /// [`resume`](crate::Searcher::resume). The result is the same for any budget. 0 counts as 1.
    pub fn budget(self, expansions: u64) -> Self {
        Self { budget: expansions.max(1), ..self }
    }

    pub(crate) fn ends(&self) -> &[Point] {
        if self.end.is_some() { self.end.as_slice() } else { &self.ends }
    }

    /// Where a leg begins, and the cells that it is bound for.
    pub(crate) fn stops(&self, leg: usize) -> (Point, &[Point]) {
        let from = leg.checked_sub(1).map_or(self.start, |before| self.via[before]);
        (from, self.via.get(leg).map_or(self.ends(), core::slice::from_ref))
    }

    /// Becomes a copy of `other`, in the memory that it already has.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.ends.clone_from(&other.ends);
        self.via.clone_from(&other.via);
        let (ends, via) = (core::mem::take(&mut self.ends), core::mem::take(&mut self.via));
        *self = Self { ends, via, ..*other };
    }
}
