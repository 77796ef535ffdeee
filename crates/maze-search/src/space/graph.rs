//! What a search needs to know of the cells beneath it.

use grid_geometry::Direction8;

use super::links::Link;
use crate::SearchError;
use crate::cells::{DirectionSet, Numbering, Spot};
use crate::heuristic::{LeastCosts, Plane};

/// Whether a search goes along the moves or against them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Flow {
    #[default]
    Forward,
    Backward,
}

impl Flow {
    pub(crate) fn reversed(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

/// Whether the agent must fit at the far end of an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FarEnd {
    Open,
    Any,
}

/// A move, seen from one of its ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// The far end.
    pub(crate) cell: u32,
    pub(crate) spot: Spot,
    /// Which way the agent goes, whatever the search's flow. A portal has no heading.
    pub(crate) heading: Option<Direction8>,
    pub(crate) is_diagonal: bool,
    /// Before any turn cost.
    pub(crate) cost: f64,
}

impl Edge {
    /// On a square grid.
    #[inline(always)]
    pub(super) fn to(numbering: &Numbering, spot: Spot, heading: Direction8, cost: f64) -> Self {
        let (cell, is_diagonal) = (numbering.cell(spot), heading.is_diagonal());
        Self { cell, spot, heading: Some(heading), is_diagonal, cost }
    }
}

/// Takes a cell's edges.
pub(crate) trait Sink {
    /// Whether an edge that costs at least so much could matter. A graph asks if it saves work.
    #[inline(always)]
    fn wants(&self, _edge: Edge) -> bool {
        true
    }

    /// What the route has cost before it takes `edge`, if the search knows.
    #[inline(always)]
    fn so_far(&self, _edge: Edge) -> Option<f64> {
        None
    }

    fn take(&mut self, edge: Edge);
}

impl<F: FnMut(Edge)> Sink for F {
    #[inline(always)]
    fn take(&mut self, edge: Edge) {
        self(edge);
    }
}

/// A maze or a caller's rule, as one agent meets it.
pub(crate) trait Graph {
    /// Whether a move's cost may depend on the cost so far, which a search must then keep exact.
    const SEES_COST_SO_FAR: bool = false;
    /// Whether it has its own [`Graph::confirm`].
    const CONFIRMS: bool;

    fn numbering(&self) -> &Numbering;
    fn plane(&self) -> Plane;
    fn least_costs(&self) -> LeastCosts;
    /// Whether the agent can stand at `spot`, which may be outside.
    fn fits(&self, spot: Spot) -> bool;
    /// The moves from `cell` to its neighbours, for a field that is searched with this flow.
    fn moves(&mut self, cell: u32, flow: Flow) -> DirectionSet;

    /// The cells and directions of those of [`Graph::moves`] that the search then found to be blocked.
    fn refusals(&self) -> &[(u32, Direction8)] {
        &[]
    }

    /// The moves out of `at` or into it. It may itself be blocked. Straight ones come last, so that
    /// of equal routes a search tries the straight one first.
    fn edges(
        &mut self,
        at: Spot,
        flow: Flow,
        far_end: FarEnd,
        sink: &mut impl Sink,
    ) -> Result<(), SearchError>;

    /// The moves from its neighbours into `end`, whether or not either is blocked.
    fn approaches(&mut self, end: Spot, each: impl FnMut(Edge)) -> Result<(), SearchError>;

    /// Every way through a portal, as a search with this flow meets it.
    fn links(&self, _flow: Flow) -> &[Link] {
        &[]
    }

    /// Whether any move is in a direction past the first four.
    fn has_diagonals(&self) -> bool;

    /// The moves between `at` and its neighbours in the first `N` directions, and what each would
    /// cost, unless they must be taken one by one from [`Graph::edges`].
    fn price<const N: usize>(&self, at: Spot, flow: Flow) -> Option<(DirectionSet, [f64; N])>;

    /// The rest of the test of a move that [`Graph::price`] gave, which only those that improve need.
    /// It takes the cell left with its cost so far, and gives the move's `cost`, or a higher one.
    #[inline(always)]
    fn confirm(
        &mut self,
        _from: (Spot, f64),
        _direction: Direction8,
        cost: f64,
    ) -> Result<Option<f64>, SearchError> {
        Ok(Some(cost))
    }
}
