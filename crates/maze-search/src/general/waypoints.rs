//! Joins legs into one route.
//!
//! When turns cost, the best way into a waypoint depends on the way out. So a leg keeps its best
//! arrival for each heading, and the choice among them waits for the last leg.

use alloc::vec::Vec;
use core::ops::Range;

use grid_geometry::Direction8;

use crate::Route;
use crate::space::unless_free;

#[derive(Clone, Debug)]
pub(super) struct Arrival {
    cost: f64,
    /// In [`Waypoints::cells`], last first, without the cell that the leg began on.
    cells: Range<usize>,
    /// The arrivals at the waypoint before, by heading, and the one that this goes on from.
    before: [Option<usize>; 8],
    previous: Option<usize>,
    /// In [`Waypoints::tied`]: the cells of every way to arrive as cheaply.
    tied: Range<usize>,
    /// A bit for each heading with which one of those ways sets out.
    pub(super) tied_seeds: u8,
    is_tied_for_best: bool,
}

impl Arrival {
    /// Its cells are those that are added from now until [`Waypoints::add`].
    pub(super) fn new(waypoints: &Waypoints, cost: f64) -> Self {
        let (cells, tied) = (waypoints.cells.len()..0, waypoints.tied.len()..0);
        Self {
            cost,
            cells,
            before: waypoints.latest,
            previous: None,
            tied,
            tied_seeds: 0,
            is_tied_for_best: false,
        }
    }
}

/// The legs that are not yet part of the route.
#[derive(Clone, Debug, Default)]
pub(crate) struct Waypoints {
    pub(super) cells: Vec<u32>,
    pub(super) tied: Vec<u32>,
    arrivals: Vec<Arrival>,
    /// The arrivals at the latest waypoint, by heading.
    latest: [Option<usize>; 8],
    /// The cells on any cheapest route as far as the route goes, if they were asked for.
    pub(crate) best_cells: Vec<u32>,
}

impl Waypoints {
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.forget_legs();
        self.best_cells.clear();
    }

    #[inline]
    fn forget_legs(&mut self) {
        if !self.cells.is_empty() || !self.is_empty() || !self.tied.is_empty() {
            self.cells.clear();
            self.tied.clear();
            self.arrivals.clear();
            self.latest = [None; 8];
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.arrivals.is_empty()
    }

    /// Each heading at the latest waypoint that is worth going on from, with its cost.
    pub(crate) fn arrivals(&self) -> impl Iterator<Item = (Option<Direction8>, f64)> {
        let latest = Direction8::ALL.into_iter().zip(self.latest);
        latest.filter_map(|(heading, at)| Some((Some(heading), self.arrivals.get(at?)?.cost)))
    }

    /// Keeps an arrival whose leg set out with `heading`, and gives its number.
    pub(super) fn add(&mut self, mut arrival: Arrival, heading: u32) -> usize {
        (arrival.cells.end, arrival.tied.end) = (self.cells.len(), self.tied.len());
        arrival.previous = arrival.before[heading as usize];
        self.arrivals.push(arrival);
        self.arrivals.len() - 1
    }

    /// Ends a leg. Unless the heading still matters, all legs so far become part of `route`.
    pub(super) fn pass(
        &mut self,
        arrivals: [Option<usize>; 8],
        keeps_headings: bool,
        route: &mut Route,
    ) {
        self.latest = arrivals;
        let Some(last) = arrivals[0].filter(|_| !keeps_headings) else { return };
        route.cost = unless_free(self.arrivals[last].cost);
        self.arrivals[last].is_tied_for_best = true;
        for at in (0..=last).rev() {
            let Arrival { before, tied_seeds, is_tied_for_best, ref tied, .. } = self.arrivals[at];
            if is_tied_for_best {
                self.best_cells.extend_from_slice(&self.tied[tied.clone()]);
                for (_, &before) in
                    (0..).zip(&before).filter(|(heading, _)| tied_seeds >> heading & 1 == 1)
                {
                    before
                        .into_iter()
                        .for_each(|before| self.arrivals[before].is_tied_for_best = true);
                }
            }
        }
        // The legs are chained from the last, so they are gathered backward first.
        let (first, mut at) = (self.cells.len(), Some(last));
        while let Some(arrival) = at.map(|at| &self.arrivals[at]) {
            self.cells.extend_from_within(arrival.cells.clone());
            at = arrival.previous;
        }
        self.cells[first..].iter().rev().for_each(|&cell| route.push(cell));
        self.forget_legs();
    }
}
