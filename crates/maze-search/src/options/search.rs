//! Every option of a search that is not a point. Each language writes points in its own way.
//!
//! An option's doc comment is also its help in the command and the bindings, so it is plain text.
//! An option that is not set leaves the default of [`Movement`], [`Query`] or [`FieldQuery`].

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use grid_geometry::Direction8;

use super::declare::{Spelling, options};
use super::error::OptionError;
use super::length::Length;
use crate::{Algorithm, Diagonals, FieldQuery, Map, Movement, Query, Slope, StepCost};

options! {
    /// A [`Movement`] as a user gives it: see [`Options`](crate::Options).
    pub struct MovementOptions {
        /// When a move may be diagonal: never (the default), or past no, one or two wall corners.
        diagonals: Option<Diagonals>,
        /// What a diagonal move multiplies its cost by: √2 unless set.
        diagonal_cost: Option<f64>,
        /// What each area multiplies a cell's cost by: 1 unless listed, and inf makes it a wall.
        area_costs: Option<Vec<(u8, f64)>>,
        /// Added at each change of heading; 0.001 gives the shortest route with the fewest turns.
        turn_cost: Option<f64>,
        /// The heading before the first move, which is otherwise no turn.
        facing: Option<Direction8>,
        /// The side of a square agent, whose point is its top-left cell: 1 unless set.
        agent_size: Option<u32>,
        /// Keep more than this many cells from every wall's centre; on a ROS map, 0.2m is in metres.
        clearance: Option<Length>,
        /// What a move pays for: the cell entered (the default), or the mean of its two, as GIS tools do.
        step_cost: Option<StepCost>,
        /// How the slope between two heights scales a move's cost; tobler is Tobler's hiking function.
        slope: Option<Slope>,
        /// Added for each unit of height that a move gains.
        climb_cost: Option<f64>,
        /// Block a move that gains more height than this.
        max_climb: Option<f64>,
        /// Block a move that loses more height than this.
        max_drop: Option<f64>,
    }
}

options! {
    /// A [`Query`], but for its points, as a user gives it: see [`Options`](crate::Options).
    pub struct RouteOptions with movement: MovementOptions {
        /// If no end can be reached, go as near as possible.
        closest: bool,
        /// Let the start be blocked.
        leave_blocked_start: bool,
        /// Let the last move enter an end that is blocked.
        enter_blocked_end: bool,
        /// Stop one move short of an end.
        stop_beside_end: bool,
        /// Report no route, not an error, if every end is blocked, there is none, or a waypoint is blocked.
        allow_no_goal: bool,
        /// Stop when any cell of the agent is within this many steps of an end, whatever is between.
        within: Option<u32>,
        /// Report no route if the cheapest costs more than this.
        max_cost: Option<f64>,
        /// Play by turns of so many points, which do not carry over; costs count the points that are lost.
        movement_points: Option<f64>,
        /// The movement points that are already gone from the first turn.
        points_spent: Option<f64>,
        /// Of the cheapest routes, take the one nearest the line from start to end.
        straight: bool,
        /// Also give every cell that is on any cheapest route.
        all_best: bool,
        /// Also give the route as a few waypoints, joined by straight legs at any angle.
        smooth: bool,
        /// The search; auto, the default, is the fastest that is sure to be shortest.
        algorithm: Option<Algorithm>,
    }
}

options! {
    /// [`RouteOptions`], and those that only a search that pauses can honour.
    pub struct SearchOptions with route: RouteOptions {
        /// After an edit, finish with a route that can still be walked, though a cheaper one may have opened.
        tolerate_edits: bool,
    }
}

options! {
    /// A [`FieldQuery`], but for its sources, as a user gives it: see [`Options`](crate::Options).
    pub struct FieldOptions with movement: MovementOptions {
        /// Leave out the cells that cost more than this.
        range: Option<f64>,
        /// Play by turns of so many points, which do not carry over; costs count the points that are lost.
        movement_points: Option<f64>,
        /// The movement points that are already gone from the first turn.
        points_spent: Option<f64>,
        /// Count sources that are blocked.
        blocked_sources: bool,
        /// Reach no cell, in place of an error, if every source is blocked or there is none.
        allow_no_goal: bool,
    }
}

impl MovementOptions {
    /// The movement on a map whose cells are `resolution` metres across, if that is known. The
    /// search checks that its numbers are in range.
    ///
    /// # Errors
    ///
    /// As [`Length::cells`].
    pub fn to_movement(&self, resolution: Option<f64>) -> Result<Movement, OptionError> {
        self.apply(Movement::new(), resolution)
    }

    /// Gives `movement` the options that are set. It keeps the others, and the areas not listed.
    ///
    /// # Errors
    ///
    /// As [`Length::cells`].
    pub fn apply(
        &self,
        mut movement: Movement,
        resolution: Option<f64>,
    ) -> Result<Movement, OptionError> {
        let Self {
            diagonals,
            diagonal_cost,
            ref area_costs,
            turn_cost,
            facing,
            agent_size,
            clearance,
            step_cost,
            slope,
            climb_cost,
            max_climb,
            max_drop,
        } = *self;
        let clearance = clearance.map(|length| length.cells(resolution)).transpose()?;
        for &(area, cost) in area_costs.iter().flatten() {
            movement = movement.area_cost(area, cost);
        }
        Ok(movement
            .given(diagonals, Movement::diagonals)
            .given(diagonal_cost, Movement::diagonal_cost)
            .given(turn_cost, Movement::turn_cost)
            .given(facing, Movement::facing)
            .given(agent_size, Movement::agent_size)
            .given(clearance, Movement::clearance)
            .given(step_cost, Movement::step_cost)
            .given(slope, Movement::slope)
            .given(climb_cost, Movement::climb_cost)
            .given(max_climb, Movement::max_climb)
            .given(max_drop, Movement::max_drop))
    }

    /// Whether an option is set that does nothing on a map with no heights.
    #[doc(hidden)]
    pub fn needs_heights(&self) -> bool {
        self.for_heights().next().is_some()
    }

    fn for_heights(&self) -> impl Iterator<Item = &'static str> {
        let options = [
            (self.slope.is_some_and(|slope| slope != Slope::None), "slope"),
            (self.climb_cost.is_some(), "climb_cost"),
            (self.max_climb.is_some(), "max_climb"),
            (self.max_drop.is_some(), "max_drop"),
        ];
        options.into_iter().filter_map(|(is_set, name)| is_set.then_some(name))
    }

    /// A sentence for each option that is set, but does nothing without another, or on `map`.
    pub fn warnings(&self, map: &Map, spelling: Spelling) -> Vec<String> {
        let is_diagonal = self.diagonals.unwrap_or_default() != Diagonals::Never;
        let pays_for_turns = self.turn_cost.is_some_and(|cost| cost != 0.0);
        let needs = [
            (self.diagonal_cost.is_some() && !is_diagonal, ["diagonal_cost", "diagonals"]),
            (self.facing.is_some() && !pays_for_turns, ["facing", "turn_cost"]),
        ];
        let heights = self.for_heights().map(|name| (map.heights().is_none(), [name, "heights"]));
        (needs.into_iter().chain(heights))
            .filter(|&(is_unmet, _)| is_unmet)
            .map(|(_, names)| names.map(|name| spelling.spell(name)))
            .map(|[option, needed]| format!("{option} has no effect without {needed}"))
            .collect()
    }
}

impl RouteOptions {
    /// Gives these options to `query`, which brings the points. If `smooth` is set, call
    /// `Searcher::smooth` after the search.
    ///
    /// # Errors
    ///
    /// As [`MovementOptions::to_movement`].
    pub fn apply(&self, query: Query, resolution: Option<f64>) -> Result<Query, OptionError> {
        Ok(query
            .movement(self.movement.to_movement(resolution)?)
            .closest(self.closest)
            .leave_blocked_start(self.leave_blocked_start)
            .enter_blocked_end(self.enter_blocked_end)
            .stop_beside_end(self.stop_beside_end)
            .allow_no_goal(self.allow_no_goal)
            .given(self.within, Query::within)
            .given(self.max_cost, Query::max_cost)
            .given(self.movement_points, Query::movement_points)
            .given(self.points_spent, Query::points_spent)
            .straight(self.straight)
            .all_best(self.all_best)
            .given(self.algorithm, Query::algorithm))
    }
}

impl SearchOptions {
    /// Gives these options to `query`, which brings the points and the budget.
    ///
    /// # Errors
    ///
    /// As [`RouteOptions::apply`].
    pub fn apply(&self, query: Query, resolution: Option<f64>) -> Result<Query, OptionError> {
        self.route.apply(query.tolerate_edits(self.tolerate_edits), resolution)
    }
}

impl FieldOptions {
    /// Gives these options to `query`, which brings the sources.
    ///
    /// # Errors
    ///
    /// As [`MovementOptions::to_movement`].
    pub fn apply(
        &self,
        query: FieldQuery,
        resolution: Option<f64>,
    ) -> Result<FieldQuery, OptionError> {
        Ok(query
            .movement(self.movement.to_movement(resolution)?)
            .given(self.range, FieldQuery::range)
            .given(self.movement_points, FieldQuery::movement_points)
            .given(self.points_spent, FieldQuery::points_spent)
            .allow_no_goal(self.allow_no_goal)
            .blocked_sources(self.blocked_sources))
    }
}

trait Builder: Sized {
    /// Calls `setter` if there is a value for it.
    fn given<T>(self, value: Option<T>, setter: fn(Self, T) -> Self) -> Self {
        value.into_iter().fold(self, setter)
    }
}

impl Builder for Movement {}
impl Builder for Query {}
impl Builder for FieldQuery {}
