//! The one place that picks a method for a query. Each threshold changes only the speed.
//!
//! A faster method is taken only for what is named here in full. The options are destructured, so a
//! new one does not compile until it has been considered. All else goes to plain A*.

use core::iter::successors;

use grid_geometry::Direction8;

use crate::cells::{Rect, Spot};
use crate::layer::View;
use crate::movement::Gait;
use crate::space::{ConfigSpace, Goal, Graph};
use crate::uniform::Uniform;
use crate::{Algorithm, Diagonals, Query, SearchError, StepCost};

/// Jumping restarts for each costly cell in its way, so the tiles win where more than one cell in so
/// many is costly.
const CELLS_PER_COSTLY: usize = 256;
/// The jumps that take about as long as a route over prepared tiles, which then take over.
const JUMPS_BEFORE_TABLES: u64 = 1024;
/// Among scattered walls a jump goes only a few cells, so the tiles win unless the goal is this near.
const NEAR_IN_CLUTTER: i32 = 32;
/// A start that is so far up a dead end is taken to be in a maze with few loops, where jumping wins.
const DEEP: usize = 12;
/// A leg that has taken so many expansions asks the components whether its goals can be reached, if the
/// maze has them. If it has not, and the leg fails after that, they are labelled for the next.
pub(super) const EXPANSIONS_BEFORE_COMPONENTS: u64 = 48;
/// Labelling so many cells takes as long as one expansion.
const CELLS_LABELLED_AN_EXPANSION: u64 = 16;
/// A leg has the components labelled once it has taken so many times as long as that would. Few do that
/// can arrive. On a prepared maze, where routes take far less, once is enough.
const LABELLINGS_BEFORE_COMPONENTS: u64 = 8;
/// A maze with costs is tried by its dead ends if so many cells, from all over it, are in corridors.
const CORRIDOR_SAMPLES: usize = 16;

/// The methods that can serve a leg, in the order that they are tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Method {
    /// One of the classic interface's four.
    Walk,
    Subgoals,
    /// Dead ends, and jump point search or Hadlock's algorithm.
    Jumps,
    Tiles,
    #[default]
    AStar,
}

impl Method {
    pub(crate) const fn name(self) -> &'static str {
        ["walk", "subgoals", "jumps", "tiles", "a-star"][self as usize]
    }
}

/// The methods other than A* that can honour a query.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Plan {
    walks: bool,
    subgoals: bool,
    pub(crate) jumps: bool,
    /// Whether jumping may cross the core. If not, it serves only a leg that stays in one dead end.
    pub(crate) crosses: bool,
    pub(crate) tiles: bool,
}

impl Plan {
    /// With no view, the search is by a rule or by movement points.
    ///
    /// It refuses a query that the algorithm named would have to ignore part of.
    #[inline]
    pub(crate) fn new(view: Option<&View<'_>>, query: &Query) -> Result<Self, SearchError> {
        // The view takes in the area costs and the overlay. The trip turns the other options that go
        // unnamed here into legs, goals and checks for any method.
        let Query {
            algorithm,
            ref movement,
            straight,
            all_best,
            area_costs: _,
            overlay: _,
            ref movement_points,
            start: _,
            end: _,
            ends: _,
            via: _,
            closest: _,
            leave_blocked_start: _,
            enter_blocked_end: _,
            stop_beside_end: _,
            allow_no_goal: _,
            within: _,
            max_cost: _,
            budget: _,
            tolerate_edits: _,
        } = *query;
        let unsupported = |option| SearchError::Unsupported { algorithm, option };
        let view = match (view, algorithm) {
            (_, Algorithm::AStar) | (None, Algorithm::Auto) => return Ok(Self::default()),
            (None, _) if movement_points.is_set() => return Err(unsupported("movement points")),
            (None, _) => return Err(unsupported("a caller's rule")),
            (Some(view), _) => view,
        };
        let beyond_tiles = beyond_tiles(movement)
            .or(first_of([(straight, "the straightest route"), (all_best, "every best cell")]));
        if algorithm == Algorithm::Auto {
            let (tiles, least) = (beyond_tiles.is_none(), view.graph.least);
            let is_even = view.uneven == 0;
            let may_climb = tiles
                && (is_even || !movement.diagonals.cuts_corners())
                && beyond_jumps(view, movement).is_none();
            let has_rare_costs = view.uneven as usize
                <= view.graph.map.size().area() / CELLS_PER_COSTLY
                && (least.moves[0], least.outliers) == (1.0, 0);
            let crosses = may_climb && (is_even || has_rare_costs);
            let jumps = crosses || may_climb && is_all_corridors(view.graph.space);
            let subgoals = crosses && view.tables().is_some_and(|tables| tables.subgoals.is_some());
            return Ok(Self { walks: false, subgoals, jumps, crosses, tiles });
        }
        let walks = algorithm.is_walk();
        let option = if walks { beyond_walks(view, query) } else { beyond_jumps(view, movement) }
            .or((view.uneven > 0).then_some("terrain costs"))
            .or(beyond_tiles)
            .or(loose_ends(query));
        let plan = Self { walks, jumps: !walks, crosses: !walks, ..Self::default() };
        option.map_or(Ok(plan), |option| Err(unsupported(option)))
    }

    /// The method for a leg, or the next one if `failed` has given up on it. There are no `goals` if
    /// they are too many to list.
    #[inline]
    pub(super) fn method(
        &self,
        goals: Option<&[Goal]>,
        leaves_goal: bool,
        failed: Option<Method>,
    ) -> Method {
        let is_one_cell = matches!(goals, Some([Goal { last_move: None, .. }]));
        let are_few = goals.is_some_and(|goals| goals.len() <= Uniform::MOST_GOALS);
        let choices = [
            (Method::Walk, self.walks),
            (Method::Subgoals, self.subgoals && is_one_cell && !leaves_goal),
            (Method::Jumps, self.jumps && are_few && !leaves_goal),
            (Method::Tiles, self.tiles && goals.is_some()),
        ];
        let mut choices = choices.into_iter().filter(|&(method, can)| can && Some(method) > failed);
        choices.next().map_or(Method::AStar, |(method, _)| method)
    }

    /// How many expansions jumping gets before the tiles take over the leg, if they ever do.
    #[inline]
    pub(super) fn jumps_allowed(
        &self,
        view: &View<'_>,
        start: Spot,
        goals: &[Goal],
    ) -> Option<u64> {
        let tables = view.tables().filter(|tables| self.tiles && tables.tiles.read().is_made())?;
        let (numbering, near) =
            (view.graph.numbering(), Rect::at(start).grown(NEAR_IN_CLUTTER, NEAR_IN_CLUTTER));
        if tables.is_cluttered && !goals.iter().any(|goal| near.contains(numbering.spot(goal.cell)))
        {
            return Some(0);
        }
        let dead_ends = &view.index().ok()?.dead_ends;
        let parent = |&cell: &u32| Some(numbering.step(cell, dead_ends.toward_parent(cell)?));
        let is_deep = successors(Some(numbering.cell(start)), parent).nth(DEEP).is_some();
        (!is_deep).then_some(JUMPS_BEFORE_TABLES)
    }
}

/// How many expansions a leg takes before it asks the components whether its goals can be reached.
#[inline]
pub(super) fn expansions_before_components(method: Method, view: &View<'_>) -> u64 {
    match method {
        Method::Subgoals | Method::Tiles if view.has_components() => 0,
        _ if view.has_components() => EXPANSIONS_BEFORE_COMPONENTS,
        _ if view.tables().is_some() => labelling_work(view),
        _ => LABELLINGS_BEFORE_COMPONENTS * labelling_work(view),
    }
}

/// The expansions that take as long as labelling the components.
#[inline]
pub(super) fn labelling_work(view: &View<'_>) -> u64 {
    (view.graph.map.size().area() as u64).div_ceil(CELLS_LABELLED_AN_EXPANSION)
}

/// Whether the maze seems to have no two lanes side by side.
#[inline]
fn is_all_corridors(space: &ConfigSpace) -> bool {
    use Direction8::{Down, Right};
    let is_in_square = |cell| {
        let moves = space.moves_of(cell);
        moves.has(Right) && moves.has(Down) && space.moves_of(cell + 1).has(Down)
    };
    !space.sample(CORRIDOR_SAMPLES).any(is_in_square)
}

/// What no tile and no jump can honour, if anything.
#[inline]
pub(crate) fn beyond_tiles(gait: &Gait) -> Option<&'static str> {
    // The configuration space and the formula take in all the rest.
    let Gait {
        turn_cost,
        facing: _,
        diagonals: _,
        diagonal_cost: _,
        agent_size: _,
        clearance: _,
        step_cost: _,
        slope: _,
        climb_cost: _,
        max_climb: _,
        max_drop: _,
    } = *gait;
    (turn_cost > 0.0).then_some("a turn cost")
}

/// What makes a maze other than flat squares, where each move costs its length times the cell entered.
#[inline]
fn beyond_flat_ground(view: &View<'_>, gait: &Gait) -> Option<&'static str> {
    let map = view.graph.map;
    first_of([
        (map.hex().is_some(), "hexagons"),
        (map.wraps(), "wrapping edges"),
        (!map.portals().is_empty(), "portals"),
        (map.has_edge_costs(), "edge costs"),
        (map.cell_size().is_some(), "a cell size"),
        (map.heights().is_some() && gait.minds_heights(), "heights"),
        (gait.step_cost != StepCost::Entered && !view.graph.costs.is_empty(), "the mean step cost"),
        (view.graph.escapes(), "leaving a blocked start"),
        (view.graph.patch.is_some(), "an overlay"),
    ])
}

#[inline]
pub(crate) fn beyond_jumps(view: &View<'_>, gait: &Gait) -> Option<&'static str> {
    let is_odd = gait.diagonal().is_some_and(|cost| !(1.0..=1.99).contains(&cost));
    first_of([
        (view.graph.map.has_thin_walls(), "thin walls"),
        (is_odd, "a diagonal cost that is not from 1 to 1.99"),
    ])
    .or(beyond_flat_ground(view, gait))
}

fn beyond_walks(view: &View<'_>, query: &Query) -> Option<&'static str> {
    first_of([
        (query.movement.diagonals != Diagonals::Never, "diagonal moves"),
        (!query.via.is_empty(), "waypoints"),
        (query.movement.agent_size > 1, "an agent size"),
        (query.max_cost < f64::INFINITY, "a maximum cost"),
    ])
    .or(beyond_flat_ground(view, &query.movement))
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
