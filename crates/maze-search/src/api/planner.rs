//! The one place that picks a method for a query.
//!
//! A faster method is taken only for what is named here in full. The options are destructured, so a
//! new one does not compile until it has been considered. All else goes to plain A*.

use grid_core::Map;

use super::head_start::{self, rivals_jumps};
use super::layer::View;
use super::query::Query;
use crate::prepared::Tables;
use crate::space::{Goal, Goals};
use crate::uniform::Uniform;
use crate::{Algorithm, Diagonals, Movement, SearchError};

/// Jumping is not tried where more than one cell in so many is costly.
const CELLS_PER_COSTLY: usize = 8;

/// In the order that they are tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Method {
    Walk,
    Tables,
    Uniform,
    #[default]
    AStar,
}

/// The methods other than A* that can honour a query.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Plan {
    walks: bool,
    /// Their place among the layer's.
    tables: Option<usize>,
    jumps: bool,
}

impl Plan {
    /// With no view, the search is by a rule.
    ///
    /// It refuses a query that the algorithm named would have to ignore part of.
    #[inline]
    pub(super) fn new(view: Option<&View<'_>>, query: &Query) -> Result<Self, SearchError> {
        // The trip turns the options that go unnamed here into legs, goals and checks for any method.
        let Query {
            algorithm,
            movement,
            straight,
            all_best,
            start: _,
            end: _,
            ends: _,
            via: _,
            closest: _,
            leave_blocked_start: _,
            enter_blocked_end: _,
            stop_beside_end: _,
            within: _,
            max_cost: _,
            budget: _,
        } = *query;
        let unsupported = |option| SearchError::Unsupported { algorithm, option };
        let view = match (view, algorithm) {
            (_, Algorithm::AStar) | (None, Algorithm::Auto) => return Ok(Self::default()),
            (None, _) => return Err(unsupported("a caller's rule")),
            (Some(view), _) => view,
        };
        let (map, ties) = (
            view.graph.map,
            first_of([(straight, "the straightest route"), (all_best, "every best cell")]),
        );
        if algorithm == Algorithm::Auto {
            let is_plain = ties.or(beyond_tables(map, &movement)).is_none();
            let is_even = view.uneven == 0
                || view.graph.cost_range[0] == 1.0
                    && view.uneven as usize <= map.size().area() / CELLS_PER_COSTLY
                    && !movement.diagonals.cuts_corners();
            let jumps = is_plain && is_even && beyond_jumps(map, &movement).is_none();
            let tables = view.layer.tables.iter().position(|tables| {
                is_plain
                    && tables.stretch == movement.stretch()
                    && (!jumps || tables.has_subgoals() || rivals_jumps(tables, view))
            });
            return Ok(Self { walks: false, tables, jumps });
        }
        let walks = algorithm.is_walk();
        let option = if walks { beyond_walks(query) } else { beyond_jumps(map, &movement) }
            .or((view.uneven > 0).then_some("terrain costs"))
            .or(beyond_tables(map, &movement))
            .or(loose_ends(query))
            .or(ties);
        option.map_or(Ok(Self { walks, tables: None, jumps: !walks }), |option| {
            Err(unsupported(option))
        })
    }

    /// The method for a leg, or the next one if `failed` has given up on it.
    #[inline]
    pub(super) fn method(
        &self,
        goals: &Goals,
        leaves_goal: bool,
        failed: Option<Method>,
    ) -> Method {
        let goals = goals.listed().filter(|_| !leaves_goal).map(<[_]>::len);
        let choices = [
            (Method::Walk, self.walks),
            (Method::Tables, self.tables.is_some() && !leaves_goal),
            (
                Method::Uniform,
                self.jumps && goals.is_some_and(|goals| goals <= Uniform::MOST_GOALS),
            ),
        ];
        let mut choices = choices.into_iter().filter(|&(method, can)| can && Some(method) > failed);
        choices.next().map_or(Method::AStar, |(method, _)| method)
    }

    #[inline]
    pub(super) fn tables<'a>(&self, view: &View<'a>) -> Option<&'a Tables> {
        view.layer.tables.get(self.tables?)
    }

    /// How many expansions the leg's online method gets before the tiles take over, if they ever do.
    pub(super) fn head_start(
        &self,
        view: &View<'_>,
        query: &Query,
        start: u32,
        goals: &[Goal],
    ) -> Option<u64> {
        let tables = self.tables(view)?;
        match self.jumps {
            true => head_start::of_jumps(tables, view, start, goals),
            false => Some(head_start::of_a_star(view, query, start, goals)),
        }
    }

    pub(super) fn jumps(&self) -> bool {
        self.jumps
    }
}

/// What no table and no jump can honour, if anything.
#[inline]
pub(super) fn beyond_tables(map: &Map, movement: &Movement) -> Option<&'static str> {
    // The configuration space takes in the rule, the size and the clearance.
    let Movement {
        turn_cost,
        diagonals: _,
        diagonal_cost: _,
        facing: _,
        agent_size: _,
        clearance: _,
    } = *movement;
    first_of([
        (turn_cost > 0.0, "a turn cost"),
        (map.hex().is_some(), "hexagons"),
        (map.wraps(), "wrapping edges"),
        (!map.portals().is_empty(), "portals"),
    ])
}

#[inline]
pub(super) fn beyond_jumps(map: &Map, movement: &Movement) -> Option<&'static str> {
    first_of([
        (map.has_thin_walls(), "thin walls"),
        (
            movement.stretch().is_some_and(|stretch| !(1.0..=1.99).contains(&stretch)),
            "a diagonal cost that is not from 1 to 1.99",
        ),
    ])
}

fn beyond_walks(query: &Query) -> Option<&'static str> {
    first_of([
        (query.movement.diagonals != Diagonals::Never, "diagonal moves"),
        (!query.via.is_empty(), "waypoints"),
        (query.movement.agent_size > 1, "an agent size"),
        (query.max_cost < f64::INFINITY, "a maximum cost"),
    ])
}

/// What lets a route begin or finish anywhere but on one open cell, if anything does.
fn loose_ends(query: &Query) -> Option<&'static str> {
    first_of([
        (query.ends().len() > 1, "several ends"),
        (query.enter_blocked_end, "entering a blocked end"),
        (query.stop_beside_end, "stopping beside an end"),
        (query.within.is_some(), "stopping within reach"),
        (query.closest, "going to the closest cell"),
        (query.leave_blocked_start, "leaving a blocked start"),
    ])
}

#[inline]
fn first_of<const N: usize>(options: [(bool, &'static str); N]) -> Option<&'static str> {
    options.into_iter().find_map(|(is_asked, option)| is_asked.then_some(option))
}
