//! The cells where a leg may finish.

use alloc::vec::Vec;

use grid_geometry::{Direction8, Point};

use super::graph::{Flow, Graph};
use crate::SearchError;
use crate::cells::{Rect, Spot};
use crate::heuristic::{Anchor, Anchors, Distance, Estimate, LeastCosts};
use crate::sort::sort_by_key;

/// Goals within reach of the ends are also listed one by one, for the faster methods, if that means
/// looking at no more cells than this.
const MOST_LISTED: usize = 2048;

/// How near an end a leg must come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Approach {
    /// Onto an end that is open.
    OntoOpen,
    /// Onto any end, by a last move if it is blocked.
    OntoAny,
    /// Onto any end. One that is blocked counts only if the leg starts there.
    Exactly,
    Beside,
    /// So many steps from any cell of an agent of this size.
    Within {
        steps: u32,
        side: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Goal {
    pub(crate) cell: u32,
    /// A further move, into an end that may be blocked.
    pub(crate) last_move: Option<(u32, Direction8)>,
    /// What that move costs, turns aside.
    pub(crate) cost: f64,
}

impl Goal {
    #[inline]
    pub(crate) fn at(cell: u32) -> Self {
        Self { cell, last_move: None, cost: 0.0 }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Goals {
    /// In order of cell.
    listed: Vec<Goal>,
    /// The lowest cell number of any goal, and how far above it the highest is.
    span: [u32; 2],
    /// If the goals are the cells within reach of the ends: the measure of steps, and how many.
    reach: Option<(Distance, f64)>,
    /// Whether the cells within reach are too many to list.
    is_unlisted: bool,
    /// The points at which the agent covers each end.
    ends: Anchors,
}

impl Goals {
    #[inline]
    pub(crate) fn set(
        &mut self,
        graph: &mut impl Graph,
        ends: &[Point],
        approach: Approach,
    ) -> Result<(), SearchError> {
        let numbering = *graph.numbering();
        self.listed.clear();
        (self.reach, self.is_unlisted) = (None, false);
        if let Approach::Within { steps, side } = approach {
            self.set_within(graph, ends, steps, side as i32);
        } else {
            for end in ends.iter().copied().map(Spot::of) {
                let cell = numbering.cell(end);
                if approach != Approach::OntoOpen || graph.fits(end) {
                    self.listed.push(Goal::at(cell));
                }
                if approach == Approach::Beside {
                    graph.approaches(end, |edge| self.listed.push(Goal::at(edge.cell)))?;
                } else if approach == Approach::OntoAny {
                    graph.approaches(end, |edge| {
                        let last_move = edge.heading.map(|heading| (cell, heading));
                        self.listed.push(Goal { cell: edge.cell, last_move, cost: edge.cost });
                    })?;
                }
            }
        }
        if self.listed.len() > 1 {
            let order = |(end, heading): (u32, Direction8)| (end, heading as u8);
            sort_by_key(&mut self.listed, |goal| (goal.cell, goal.last_move.map(order)));
            self.listed.dedup();
        }
        self.span = match (self.listed.first(), self.listed.last()) {
            (Some(first), Some(last)) => [first.cell, last.cell - first.cell],
            _ => [0, u32::MAX],
        };
        Ok(())
    }

    fn set_within(&mut self, graph: &impl Graph, ends: &[Point], steps: u32, side: i32) {
        let (plane, size) = (graph.plane(), graph.numbering().size);
        let steps = steps.min(plane.floor_width().unwrap_or(size.width()) + size.height());
        let step = LeastCosts::even(1.0, graph.has_diagonals().then_some(1.0));
        self.reach = Some((Distance::new(plane, step), steps.into()));
        self.ends.leaves.clear();
        self.ends.leaves.extend(ends.iter().copied().map(Spot::of).map(|end| {
            let mut rect = Rect::at(plane.project(end)).grown(side - 1, 0);
            // An agent on the floor before covers nothing of this one.
            let room = plane.floor_width().map_or(side, |width| end.x % width as i32);
            rect.low.x = rect.low.x.max(rect.high.x - room);
            Anchor { rect, cost: 0.0 }
        }));
        self.ends.build();
        let across = (2 * steps as usize + side as usize).min(MOST_LISTED);
        self.is_unlisted = (across * across).saturating_mul(ends.len()) > MOST_LISTED;
        if !self.is_unlisted {
            let near = |end| Rect::at(Spot::of(end)).grown(steps as i32 + side - 1, steps as i32);
            for spot in ends.iter().flat_map(|&end| near(end).spots()) {
                let point = plane.wrap().apply(size, spot.point());
                if size.contains(point) && self.is_in_reach(Spot::of(point)) {
                    self.listed.push(Goal::at(graph.numbering().cell(Spot::of(point))));
                }
            }
        }
    }

    /// Every goal, unless they are too many.
    #[inline]
    pub(crate) fn listed(&self) -> Option<&[Goal]> {
        (!self.is_unlisted).then_some(&self.listed)
    }

    /// Points `estimate` at the goals, for a search from `start`.
    pub(crate) fn aim(
        &self,
        graph: &impl Graph,
        start: Spot,
        distance: Distance,
        estimate: &mut Estimate,
    ) {
        estimate.reset(distance, graph.numbering().size.width());
        if let Some((measure, steps)) = self.reach {
            let is_square = !measure.plane.is_hex() && measure.across(1.0, 1.0) == 1.0;
            for &Anchor { rect, .. } in &self.ends.leaves {
                match is_square {
                    true => estimate.add(rect.grown(steps as i32, steps as i32), 0.0),
                    false => estimate
                        .add(rect, -distance.across(0.0, steps).max(distance.across(steps, 0.0))),
                }
            }
        } else {
            for goal in &self.listed {
                let spot = distance.plane.project(graph.numbering().spot(goal.cell));
                estimate.add(Rect::at(spot), goal.cost);
            }
        }
        estimate.add_links(
            start,
            graph.links(Flow::Forward).iter().map(|link| link.ends(graph.numbering())),
        );
        estimate.finish();
    }

    /// A quick test that spares most cells the search of [`Goals::at`].
    #[inline(always)]
    pub(crate) fn may_be_at(&self, cell: u32) -> bool {
        cell.wrapping_sub(self.span[0]) <= self.span[1]
    }

    pub(crate) fn at(&self, cell: u32, spot: Spot) -> impl Iterator<Item = Goal> {
        let first = self.listed.partition_point(|goal| goal.cell < cell);
        let listed = self.listed[first..].iter().copied().take_while(move |goal| goal.cell == cell);
        listed.chain((self.is_unlisted && self.is_in_reach(spot)).then(|| Goal::at(cell)))
    }

    fn is_in_reach(&self, spot: Spot) -> bool {
        self.reach.is_some_and(|(measure, steps)| {
            let at = measure.plane.project(spot);
            self.ends.least(steps + 0.25, &|end| measure.between(at, end.rect)) <= steps
        })
    }
}
