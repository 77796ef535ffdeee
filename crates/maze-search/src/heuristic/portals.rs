//! Portals as anchors: what it would cost to finish from each entrance, with no walls.
//!
//! Dijkstra's algorithm runs backward over the portals alone, for no longer than the search is likely
//! to. Those that it has not settled by then share one anchor, which covers all their entrances at
//! the least of their costs. So the estimate stays admissible and consistent.

use alloc::vec::Vec;

use super::anchors::{Anchor, Anchors};
use super::distance::Distance;
use crate::cells::{Rect, Spot};

/// The pairs of portals that even the shortest search may measure.
const LEAST_PAIRS: usize = 128 * 128;

#[derive(Clone, Copy, Debug)]
struct Portal {
    entrance: Anchor,
    exit: Spot,
    cost: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Portals(Vec<Portal>);

impl Portals {
    /// Adds to `goals` the entrances that are worth going to, for a search from `start`. Each portal
    /// is its entrance, its exit and its cost.
    pub(super) fn add_to(
        &mut self,
        goals: &mut Anchors,
        distance: &Distance,
        start: Spot,
        portals: impl Iterator<Item = (Spot, Spot, f64)>,
    ) {
        goals.build();
        let (Self(all), plane) = (self, distance.plane);
        let direct = |at| goals.least(f64::INFINITY, &|goal| goal.from(distance, at)).max(0.0);
        all.clear();
        all.extend(portals.map(|(entrance, exit, cost)| {
            let (rect, exit) = (Rect::at(plane.project(entrance)), plane.project(exit));
            Portal { entrance: Anchor { rect, cost: cost + direct(exit) }, exit, cost }
        }));
        let moves = (direct(plane.project(start)) / distance.across(0.0, 1.0)) as usize;
        let pairs = moves.saturating_mul(moves).saturating_mul(2).max(LEAST_PAIRS);
        let settled = all.len().min(pairs / all.len().max(1));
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
