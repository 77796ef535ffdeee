//! Brings a paused search up to date with the edits that were made meanwhile.
//!
//! A* and the tiles take in any edit: they look again at the cells where moves changed, and the route
//! is priced again at the end. A jump may have passed any cell, so jumping goes on only until a route
//! through an edit could be the cheapest, and then the next method takes over.

use alloc::vec::Vec;

use grid_geometry::Point;

use super::checks::check_query;
use super::planner::{Method, Plan};
use super::{Aim, Trip};
use crate::cells::{Rect, Spot};
use crate::heuristic::{Distance, LeastCosts};
use crate::history::Edit;
use crate::layer::View;
use crate::record::Record;
use crate::space::{Flow, Goal, Graph, MazeGraph, inside};
use crate::{Algorithm, SearchError};

/// What a search took for granted when it paused.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pause {
    pub(crate) stamp: u64,
    least: LeastCosts,
    /// The revision of the dead ends and bitboards that jumping uses.
    revision: Option<[u64; 2]>,
    /// Whether the agent had to get clear of walls first.
    escapes: bool,
}

impl Pause {
    pub(crate) fn new(stamp: u64, view: Option<&View<'_>>) -> Self {
        Self {
            stamp,
            least: view.map(|view| view.graph.least).unwrap_or_default(),
            revision: view.and_then(|view| view.layer.index.get()).map(|index| index.revision),
            escapes: view.is_some_and(|view| view.graph.escapes()),
        }
    }
}

/// What the goals were, to compare with what they are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Resumer {
    goals: Vec<Goal>,
    closest: Vec<Point>,
}

impl Resumer {
    /// Says whether the trip can go on.
    pub(crate) fn catch_up<'a>(
        &mut self,
        trip: &mut Trip,
        (view, pause): (&View<'_>, Pause),
        edits: impl ExactSizeIterator<Item = &'a Edit>,
        record: &mut Record,
    ) -> Result<bool, SearchError> {
        let (mut graph, now) = (view.graph, Pause::new(0, Some(view)));
        if edits.len() > 0 {
            if !self.can_take_edits(trip, view, [pause, now], record)? {
                return Ok(false);
            }
            trip.is_edited = true;
            trip.tiles.note_edits();
            let distance = Distance::new(graph.plane(), graph.least);
            // To chase each cheaper way could keep a search from ever ending.
            for edit in edits.take(if trip.query.tolerate_edits { 0 } else { usize::MAX }) {
                if edit.eases && trip.may_shorten_past_legs(&graph, &distance, edit.spot) {
                    return Ok(false);
                }
                trip.note_edit(&graph, &distance, edit);
            }
            trip.plan = Plan::new(Some(view), &trip.query)?;
        }
        let has_same_core = (trip.plan.crosses || !trip.is_edited)
            && pause.revision.is_none_or(|then| Some(then) == now.revision);
        if trip.method == Method::Jumps && !has_same_core {
            trip.begin_method((&mut graph, Some(view)), Some(Method::Jumps), record)?;
        }
        Ok(true)
    }

    fn can_take_edits(
        &mut self,
        trip: &mut Trip,
        view: &View<'_>,
        [then, now]: [Pause; 2],
        record: &mut Record,
    ) -> Result<bool, SearchError> {
        let (graph, query) = (view.graph, &trip.query);
        let is_fragile = query.straight
            || query.all_best
            || !matches!(query.algorithm, Algorithm::Auto | Algorithm::AStar);
        // Only the tiles can change their estimate as they go.
        let is_misled = trip.method == Method::AStar && !now.least.is_as_high_as(&then.least);
        if is_fragile || then.escapes || now.escapes || is_misled && !query.tolerate_edits {
            return Ok(false);
        }
        Ok(check_query(&graph, query).is_ok()
            && query.via[..trip.leg].iter().all(|&passed| graph.fits(Spot::of(passed)))
            && self.has_same_goals(trip, view, record)?)
    }

    fn has_same_goals(
        &mut self,
        trip: &mut Trip,
        view: &View<'_>,
        record: &mut Record,
    ) -> Result<bool, SearchError> {
        let mut graph = view.graph;
        self.goals.clear();
        self.goals.extend_from_slice(trip.goals.listed().unwrap_or_default());
        trip.set_goals(&mut graph)?;
        if trip.aim == Aim::Ends {
            return Ok(self.goals == trip.goals.listed().unwrap_or_default());
        }
        self.closest.clone_from(&trip.closest.cells);
        let is_same = trip.aim == Aim::Closest
            && trip.find_closest(&graph, Some(view), record)
            && trip.is_cut_off(view)
            && trip.closest.cells == self.closest;
        trip.aim_for_closest(&mut graph)?;
        Ok(is_same)
    }
}

impl Trip {
    /// Whether an edit at `spot` could make a leg cheaper that is already part of the route.
    fn may_shorten_past_legs(
        &self,
        graph: &MazeGraph<'_>,
        distance: &Distance,
        spot: Spot,
    ) -> bool {
        if self.leg == 0 {
            return false;
        }
        let arrivals = self.a_star.waypoints.arrivals();
        let spent = arrivals
            .map(|(_, cost)| cost + self.query.movement.turn_cost)
            .fold(self.before.1, f64::max);
        !graph.map.portals().is_empty()
            || least_cost_past(graph, distance, [Spot::of(self.query.start), spot, self.from()])
                <= spent
    }

    fn note_edit(&mut self, graph: &MazeGraph<'_>, distance: &Distance, edit: &Edit) {
        let numbering = graph.numbering();
        if self.method == Method::Jumps {
            let goals =
                self.goals.listed().into_iter().flatten().map(|goal| numbering.spot(goal.cell));
            let costs =
                goals.map(|goal| least_cost_past(graph, distance, [self.from(), edit.spot, goal]));
            self.edited_bound = costs.fold(self.edited_bound, f64::min);
            return;
        }
        let reach = graph.space.reach_of(edit.spot);
        if !edit.eases {
            return;
        } else if self.method == Method::Tiles {
            return self.tiles.note_eased(graph, reach.grown(-1, -1));
        }
        for spot in reach.spots().filter_map(|spot| inside(graph.map, spot)) {
            self.a_star.reopen(numbering.cell(spot), spot);
            let entrances = graph.links_at(numbering.cell(spot), Flow::Backward);
            entrances.for_each(|link| self.a_star.reopen(link.far, numbering.spot(link.far)));
        }
    }
}

/// The least that a route between two cells can cost, if it passes within reach of an edit.
fn least_cost_past(graph: &MazeGraph<'_>, distance: &Distance, [from, edit, to]: [Spot; 3]) -> f64 {
    let project = |spot| distance.plane.project(spot);
    let gap = |one, other| distance.between(project(one), Rect::at(project(other)));
    let width = graph.space.reach_of(edit).sides()[0] as f64;
    gap(from, edit) + gap(edit, to) - 2.0 * distance.across(2.0 * width, width) - distance.discount
}
