use alloc::sync::Arc;
use alloc::vec::Vec;

use grid_geometry::Point;

use crate::movement::{Agent, AreaCosts, Gait};
use crate::movement_points::MovementPoints;
use crate::{Algorithm, Movement, Overlay};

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
    pub(crate) end: Option<Point>,
    pub(crate) ends: Vec<Point>,
    pub(crate) via: Vec<Point>,
    pub(crate) movement: Gait,
    pub(crate) area_costs: Option<Arc<AreaCosts>>,
    pub(crate) overlay: Option<Overlay>,
    pub(crate) movement_points: MovementPoints,
    pub(crate) algorithm: Algorithm,
    pub(crate) closest: bool,
    pub(crate) leave_blocked_start: bool,
    pub(crate) enter_blocked_end: bool,
    pub(crate) stop_beside_end: bool,
    pub(crate) allow_no_goal: bool,
    pub(crate) within: Option<u32>,
    pub(crate) max_cost: f64,
    pub(crate) straight: bool,
    pub(crate) all_best: bool,
    pub(crate) budget: u64,
    pub(crate) tolerate_edits: bool,
}

impl Query {
    /// A shortest route from `start` to `end`.
    #[inline]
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
            movement: Gait::DEFAULT,
            area_costs: None,
            overlay: None,
            movement_points: MovementPoints::default(),
            algorithm: Algorithm::Auto,
            closest: false,
            leave_blocked_start: false,
            enter_blocked_end: false,
            stop_beside_end: false,
            allow_no_goal: false,
            within: None,
            max_cost: f64::INFINITY,
            straight: false,
            all_best: false,
            budget: u64::MAX,
            tolerate_edits: false,
        }
    }

    /// How the agent moves: a [`Movement`], or just a [`Diagonals`](crate::Diagonals) rule.
    #[inline]
    pub fn movement(mut self, movement: impl Into<Movement>) -> Self {
        (self.movement, self.area_costs) = movement.into().split();
        self
    }

    /// Adds the costs and walls of `overlay`, as it is now, to those of the maze.
    pub fn overlay(self, overlay: &Overlay) -> Self {
        Self { overlay: overlay.unless_empty(), ..self }
    }

    /// Plays by turns of so many points, which do not carry over. A move that costs more than are left
    /// waits for the next turn, and one that costs more than a whole turn is blocked. The route's cost
    /// counts the points that are lost, so it takes `(cost / points).ceil()` turns.
    ///
    /// Any edit makes such a search [stale](crate::Outcome::Stale) if it is paused. For other rules of
    /// play, see [`Rule::on`](crate::Rule::on).
    pub fn movement_points(mut self, points: f64) -> Self {
        self.movement_points.per_turn = Some(points);
        self
    }

    /// The movement points that are already gone from the first turn. Costs leave them out.
    pub fn points_spent(mut self, points: f64) -> Self {
        self.movement_points.spent = points;
        self
    }

    /// Makes a move into any of `cells` use up the turn's movement points.
    pub fn zones_of_control(mut self, cells: impl IntoIterator<Item = Point>) -> Self {
        self.movement_points.set_zones(cells);
        self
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

    /// Lets the start be blocked, as it is when the agent itself is marked as a wall. An agent that
    /// starts within its clearance first takes the fewest moves that get it clear, and never goes
    /// nearer a wall.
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

    /// Makes the outcome [unreachable](crate::Outcome::Unreachable), and not an error, if every end is
    /// blocked, there is none, or a waypoint is blocked. In a game, a goal may just have been walled in.
    pub fn allow_no_goal(self, allow_no_goal: bool) -> Self {
        Self { allow_no_goal, ..self }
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
    ///
    /// Other work counts as the expansions that take as long, and a call always makes some headway.
    pub fn budget(self, expansions: u64) -> Self {
        Self { budget: expansions.max(1), ..self }
    }

    /// Lets a paused search finish with a route that can still be walked, though an edit may have
    /// opened a cheaper one. It is then [stale](crate::Outcome::Stale) only if an edit cuts its
    /// route, or it finds none.
    pub fn tolerate_edits(self, tolerate_edits: bool) -> Self {
        Self { tolerate_edits, ..self }
    }

    #[inline]
    pub(crate) fn agent(&self) -> Agent<'_> {
        Agent { gait: &self.movement, area_costs: self.area_costs.as_deref() }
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
    #[inline]
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.ends.clone_from(&other.ends);
        self.via.clone_from(&other.via);
        let (ends, via) = (core::mem::take(&mut self.ends), core::mem::take(&mut self.via));
        let (area_costs, overlay) = (other.area_costs.clone(), other.overlay.clone());
        let movement_points = other.movement_points.clone();
        *self = Self { ends, via, area_costs, overlay, movement_points, ..*other };
    }
}

/// A query with no end, which is an error to search.
impl Default for Query {
    fn default() -> Self {
        Self::any(Point::ZERO, [])
    }
}
