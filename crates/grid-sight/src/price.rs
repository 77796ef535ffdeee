//! What a leg costs. A leg of one move, or of a straight run of them, costs what the moves do.
//!
//! A leg pays each cell's cost for its length within that cell, and an edge's extra and a toll
//! wherever it passes from one cell into the next.

use grid_core::{CellSize, EdgeCost, Grid, Map};
use grid_geometry::Point;

use crate::leg::{Crossing, Leg};
use crate::world::{Rules, World};

pub(crate) struct Prices<'a> {
    rules: Rules<'a>,
    costs: Option<&'a Grid<f64>>,
    /// The map, if it has edges.
    edges: Option<&'a Map>,
    cell_size: CellSize,
}

impl<'a> Prices<'a> {
    /// `None` if cost is in proportion to length, so that no leg can be dearer than its moves.
    pub(crate) fn of(world: &'a impl World) -> Option<Self> {
        let (rules, map) = (world.rules(), world.map());
        let (costs, edges) = (map.and_then(Map::costs), map.filter(|map| map.has_edge_costs()));
        let cell_size =
            map.and_then(Map::cell_size).unwrap_or(CellSize { width: 1.0, height: 1.0 });
        let prices = Self { rules, costs, edges, cell_size };
        (costs.is_some() || rules.cell_costs.is_some() || prices.has_extras()).then_some(prices)
    }

    #[inline]
    fn has_extras(&self) -> bool {
        self.edges.is_some() || self.rules.tolls.is_some()
    }

    #[inline]
    fn rate(&self, cell: Point) -> f64 {
        match self.rules.cell_costs {
            Some(cost) => cost(cell),
            None => self.costs.and_then(|costs| costs.get(cell)).copied().unwrap_or(1.0),
        }
    }

    #[inline]
    fn length(&self, leg: Leg) -> f64 {
        let across = leg.gap().dx as f64 * self.cell_size.width;
        let down = leg.gap().dy as f64 * self.cell_size.height;
        libm::sqrt(across * across + down * down)
    }

    /// The scale of a crossing, and its extra with its toll.
    fn edge(&self, crossing: Crossing) -> (f64, f64) {
        let Crossing { from, to, .. } = crossing;
        let toll = self.rules.tolls.map_or(0.0, |toll| toll(from, to));
        let Some(map) = self.edges else { return (1.0, toll) };
        let extra = |from, to| map.edge_cost(from, to).map_or(0.0, EdgeCost::extra);
        match (map.edge_cost(from, to), crossing.flanks()) {
            (Some(edge), _) => (edge.scale(), edge.extra() + toll),
            (None, Some(flanks)) => {
                let [one, other] = flanks.map(|by| extra(from, by) + extra(by, to));
                (1.0, one.min(other) + toll)
            }
            (None, None) => (1.0, toll),
        }
    }

    /// What a route pays for the move from `from` to its neighbour `to`.
    #[inline]
    pub(crate) fn of_move(&self, from: Point, to: Point) -> f64 {
        let ground = match self.rules.mean_step_cost {
            true => self.rate(from).midpoint(self.rate(to)),
            false => self.rate(to),
        };
        let (scale, extra) = if self.has_extras() {
            self.edge(Crossing { from, to, progress: 0 })
        } else {
            (1.0, 0.0)
        };
        self.length(Leg { from, to }) * ground * scale + extra
    }

    /// What `leg` costs, which is infinite if a toll blocks it.
    #[inline]
    pub(crate) fn of_leg(&self, leg: Leg) -> f64 {
        if !self.has_extras() {
            return self.sum(leg, |_| (1.0, 0.0));
        }
        let is_barred =
            |from, to| self.rules.tolls.is_some_and(|toll| toll(from, to).is_infinite());
        self.sum(leg, |crossing| match crossing.flanks().is_some() && crossing.meets(is_barred) {
            true => (1.0, f64::INFINITY),
            false => self.edge(crossing),
        })
    }

    /// A cell's part is scaled by the edge that it is entered by or, under the mean rule, half by
    /// that and half by the one that it is left by. As a move pays for the cell that it enters, the
    /// first cell's part is paid at the last cell's rate, except under the mean rule.
    #[inline]
    fn sum(&self, leg: Leg, edge: impl Fn(Crossing) -> (f64, f64)) -> f64 {
        let mut crossings = leg.crossings();
        let Some(first) = crossings.next() else { return 0.0 };
        let (first_scale, mut extras) = edge(first);
        let (mut entered, mut scale_in, mut ground) = (first.progress, first_scale, 0.0);
        for crossing in crossings {
            let (scale_out, extra) = edge(crossing);
            let scale =
                if self.rules.mean_step_cost { 0.5 * (scale_in + scale_out) } else { scale_in };
            ground += self.rate(crossing.from) * scale * (crossing.progress - entered) as f64;
            (entered, scale_in, extras) = (crossing.progress, scale_out, extras + extra);
        }
        let last = self.rate(leg.to) * scale_in;
        let start =
            if self.rules.mean_step_cost { self.rate(leg.from) * first_scale } else { last };
        // The leg is as long in its last cell as in its first.
        ground += (start + last) * first.progress as f64;
        ground / leg.whole() as f64 * self.length(leg) + extras
    }
}
