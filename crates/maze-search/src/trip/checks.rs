//! Refuses a query that cannot be searched, before any search begins.

use grid_geometry::Point;

use crate::cells::Spot;
use crate::movement::Gait;
use crate::space::Graph;
use crate::{Place, Query, SearchError};

/// Eight states a cell take 96 bytes.
const MOST_CELLS_WITH_TURNS: u32 = 1 << 25;

/// The movement's own numbers have been checked.
#[inline]
pub(super) fn check_query(graph: &impl Graph, query: &Query) -> Result<(), SearchError> {
    let movement = &query.movement;
    if query.max_cost.is_nan() || query.max_cost < 0.0 {
        return Err(SearchError::MaxCost { cost: query.max_cost });
    }
    if query.within.is_some() && (query.enter_blocked_end || query.stop_beside_end) {
        let other =
            if query.stop_beside_end { "stopping beside an end" } else { "entering a blocked end" };
        return Err(SearchError::Conflict {
            option: "stopping within reach",
            other,
            reason: "each says where the route ends",
        });
    }
    check_points(
        graph,
        Place::Start,
        [query.start].into_iter(),
        movement,
        query.leave_blocked_start,
    )?;
    let may_miss = query.closest || query.allow_no_goal;
    for &waypoint in &query.via {
        check_points(graph, Place::Waypoint, [waypoint].into_iter(), movement, may_miss)?;
    }
    let may_be_blocked =
        may_miss || query.enter_blocked_end || query.stop_beside_end || query.within.is_some();
    if !(query.allow_no_goal && query.ends().is_empty()) {
        check_points(graph, Place::End, query.ends().iter().copied(), movement, may_be_blocked)?;
    }
    check_turns(graph, movement)
}

#[inline]
pub(crate) fn check_turns(graph: &impl Graph, movement: &Gait) -> Result<(), SearchError> {
    let (size, limit) = (graph.numbering().size, MOST_CELLS_WITH_TURNS);
    if movement.turn_cost > 0.0 && size.area() > limit as usize {
        return Err(SearchError::TooLargeForTurns { size, limit });
    }
    Ok(())
}

/// Checks that there are `points`, that all are inside, and that the agent fits at one of them.
#[inline]
pub(crate) fn check_points(
    graph: &impl Graph,
    place: Place,
    mut points: impl Iterator<Item = Point> + Clone,
    &Gait { agent_size, clearance, .. }: &Gait,
    may_be_blocked: bool,
) -> Result<(), SearchError> {
    let size = graph.numbering().size;
    if let Some(point) = points.clone().find(|&point| !size.contains(point)) {
        return Err(SearchError::Outside { place, point, size });
    }
    match points.clone().next() {
        None => Err(SearchError::Missing { place }),
        _ if may_be_blocked || points.any(|point| graph.fits(Spot::of(point))) => Ok(()),
        Some(point) if agent_size > 1 => Err(SearchError::DoesNotFit { place, point, agent_size }),
        Some(point) if clearance >= 1.0 => Err(SearchError::TooNear { place, point, clearance }),
        Some(point) => Err(SearchError::Blocked { place, point }),
    }
}
