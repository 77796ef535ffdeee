//! Joins legs into one route.
//!
//! When turns cost, the best way into a waypoint depends on the way out. So a leg keeps its best
//! arrival for each heading, and the choice among them waits for the last leg.

use alloc::vec::Vec;
use core::ops::Range;

use grid_geometry::Direction8;

use super::General;
use crate::cells::way_at;
use crate::scratch::Scratch;

#[derive(Clone, Debug)]
struct Arrival {
    /// In [`Relay::cells`], last first, without the cell that the leg began on.
    cells: Range<usize>,
    /// The arrival at the waypoint before, which this one goes on from.
    previous: Option<usize>,
    cost: f64,
}

/// The legs that are not yet part of the route.
#[derive(Clone, Debug, Default)]
pub(super) struct Relay {
    cells: Vec<u32>,
    arrivals: Vec<Arrival>,
    /// The arrivals at the latest waypoint, by heading.
    latest: [Option<usize>; 8],
}

impl Relay {
    pub(super) fn clear(&mut self) {
        self.cells.clear();
        self.arrivals.clear();
        self.latest = [None; 8];
    }

    pub(super) fn is_empty(&self) -> bool {
        self.arrivals.is_empty()
    }

    /// The cost of being at the latest waypoint with `heading`, if that is worth going on from.
    pub(super) fn cost_heading(&self, heading: Direction8) -> Option<f64> {
        self.latest[heading as usize].map(|at| self.arrivals[at].cost)
    }
}

impl General {
    /// Keeps the finishes of a leg. If the heading no longer matters, they become the route.
    pub(super) fn hand_over(&mut self, scratch: &mut Scratch) {
        let latest = self.finishes.map(|finish| {
            let (finish, first) = (finish?, self.relay.cells.len());
            let mut state = finish.state;
            let last =
                finish.last_move.map(|way| self.numbering.step(state >> self.heading_bits, way));
            self.relay.cells.extend(last);
            while let Some(before) = self.before(state) {
                self.relay.cells.push(state >> self.heading_bits);
                state = before;
            }
            let previous = self.relay.latest[way_at(state as u8) as usize];
            let cells = first..self.relay.cells.len();
            self.relay.arrivals.push(Arrival { cells, previous, cost: finish.cost });
            Some(self.relay.arrivals.len() - 1)
        });
        self.relay.latest = latest;
        if self.is_last_leg || self.heading_bits == 0 {
            let (relay, route) = (&mut self.relay, &mut scratch.route);
            let (first, mut at) = (route.cells.len(), latest[0]);
            route.cost = at.map_or(route.cost, |at| relay.arrivals[at].cost);
            while let Some(arrival) = at.map(|at| &relay.arrivals[at]) {
                route.cells.extend_from_slice(&relay.cells[arrival.cells.clone()]);
                at = arrival.previous;
            }
            route.cells[first..].reverse();
            relay.clear();
        }
    }
}
