//! The heuristic on a map with portals. Each entrance becomes an [`Anchor`]: one more goal, which
//! carries a lower bound on the cost of finishing from there.
//!
//! Dijkstra's algorithm runs backward over the portals alone, ignoring walls. It stops before it would
//! take longer than the search itself. The portals that are not settled by then share one anchor, which
//! covers all their entrances at the least of their costs. So the estimate stays admissible and
//! consistent.

use alloc::vec::Vec;

use super::anchors::{Anchor, Anchors};
use super::distance::Distance;
use crate::cells::{Rect, Spot};

/// A search over n moves visits about n² cells. The heuristic may measure this many pairs of portals
/// for each of those.
const PAIRS_PER_CELL: usize = 2;

#[derive(Clone, Copy, Debug)]
struct Portal {
    entrance: Anchor,
    exit: Spot,
    cost: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Portals(Vec<Portal>);

impl Portals {
    /// Adds to `goals` up to `most` entrances that are worth going to, for a search from `start`.
    /// Each portal is its entrance, its exit and its cost.
    #[inline]
    pub(crate) fn add_to(
        &mut self,
        goals: &mut Anchors,
        distance: &Distance,
        (start, most): (Spot, usize),
        portals: impl ExactSizeIterator<Item = ([Spot; 2], f64)>,
    ) {
        if portals.len() == 0 {
            return;
        }
        goals.build();
        let (Self(all), plane) = (self, distance.plane);
        let direct = |at| goals.least(f64::INFINITY, &|goal| goal.from(distance, at)).max(0.0);
        let moves = (direct(plane.project(start)) / distance.across(0.0, 1.0)) as usize;
        let pairs = moves.saturating_mul(moves).saturating_mul(PAIRS_PER_CELL);
        let settled = portals.len().min(pairs / portals.len()).min(most);
        if settled == 0 {
            goals.leaves.clear();
            return goals.leaves.push(Anchor::EVERYWHERE);
        }
        all.clear();
        all.extend(portals.map(|([entrance, exit], cost)| {
            let (rect, exit) = (Rect::at(plane.project(entrance)), plane.project(exit));
            Portal { entrance: Anchor { rect, cost: cost + direct(exit) }, exit, cost }
        }));
        for done in 0..settled {
            let cost = |at: &usize| all[*at].entrance.cost.to_bits();
            let next = (done..all.len()).min_by_key(cost).unwrap_or(done);
            all.swap(done, next);
            let onward = all[done].entrance;
            for Portal { entrance, exit, cost } in &mut all[done + 1..] {
                entrance.cost = entrance.cost.min(*cost + onward.from(distance, *exit));
            }
        }
        let rest = all.drain(settled..).map(|portal| portal.entrance).reduce(Anchor::union);
        all.retain(|Portal { entrance, .. }| entrance.cost < direct(entrance.rect.low));
        goals.leaves.extend(all.iter().map(|portal| portal.entrance).chain(rest));
    }
}
