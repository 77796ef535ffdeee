//! A maze as one query meets it.

use super::{Ground, Layer};
use crate::StepCost;
use crate::cells::Spot;
use crate::heuristic::LeastCosts;
use crate::memory::OutOfMemory;
use crate::movement::Gait;
use crate::prepared::{Components, Tables};
use crate::space::{Cheapest, FarEnd, Flow, MazeGraph, Patch};
use crate::uniform::Index;

/// A larger maze has components only when they are asked for, since they take four bytes a cell.
const MOST_LABELLED: usize = 1 << 24;

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) graph: MazeGraph<'a>,
    /// How many open cells cost other than 1.
    pub(crate) uneven: u32,
    pub(crate) layer: &'a Layer,
    ground: &'a Ground,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(crate) fn new(ground: &'a Ground, layer: &'a Layer, gait: &Gait) -> Self {
        let mut graph = MazeGraph::new(&ground.map, &layer.space, gait, ground.one_way);
        let cheapest = layer.cheapest.or_make(|| Cheapest::of(graph.costs, &layer.space.blocked));
        let (cost, outliers) = cheapest.least();
        let cost = cost * ground.least_scale() * graph.formula.least_slope(&ground.map);
        graph.least =
            LeastCosts { moves: graph.formula.lengths.map(|length| length * cost), outliers };
        Self { graph, uneven: cheapest.uneven, layer, ground }
    }

    #[inline]
    pub(crate) fn with_patch(mut self, patch: Option<&'a Patch>) -> Self {
        self.graph.patch = patch;
        self
    }

    /// Allows for a route that begins on blocked cells, whose costs may be below those of open ones.
    #[inline]
    pub(crate) fn leaving_blocked_start(mut self, may_leave: bool) -> Self {
        let escape = self.graph.patch.map_or(0, |patch| patch.escape_moves);
        let pays_for_start = may_leave && self.graph.formula.step_cost == StepCost::Mean;
        self.graph.least.outliers += escape + u32::from(pays_for_start);
        self
    }

    /// The tables for its formula, if the maze is prepared for that.
    #[inline]
    pub(crate) fn tables(&self) -> Option<&'a Tables> {
        self.layer.tables.iter().find(|tables| tables.formula == self.graph.formula)
    }

    /// The maze must be flat and square, with no thin wall.
    #[inline]
    pub(crate) fn index(&self) -> Result<&'a Index, OutOfMemory> {
        self.layer.index.or_try(|| Index::new(self.graph.space, self.ground.history.count()))
    }

    /// The components of the maze, without this query's patch.
    pub(crate) fn components(&self) -> Result<&'a Components, OutOfMemory> {
        self.layer.components.or_try(|| Components::new(MazeGraph { patch: None, ..self.graph }))
    }

    #[inline]
    pub(crate) fn has_components(&self) -> bool {
        self.layer.components.get().is_some()
    }

    /// Whether every cell that [`View::reach`] tells can in fact be reached.
    pub(crate) fn is_reach_exact(&self) -> bool {
        !self.graph.is_directed && !self.graph.patch.is_some_and(Patch::has_walls)
    }

    /// Labels the components, unless the maze is too large for that to go unasked, and says whether it did.
    pub(crate) fn label_components(&self) -> bool {
        self.graph.map.size().area() <= MOST_LABELLED && self.components().is_ok()
    }

    /// Whether the components show that no cell is cut off from any other.
    #[inline]
    pub(crate) fn is_all_one(&self) -> bool {
        self.layer.components.get().is_some_and(Components::is_all_one)
    }

    /// Tells the cells that may be reachable from `start`, if the components are labelled.
    #[inline]
    pub(crate) fn reach(&self, start: Spot) -> Option<impl Fn(Spot) -> bool + use<'a>> {
        let (graph, numbering, mut roots) = (self.graph, &self.graph.space.numbering, [None; 8]);
        let components = self.layer.components.get().filter(|_| !graph.escapes())?;
        if graph.space.fits(start) {
            roots[0] = Some(components.of(numbering.cell(start)));
        } else {
            let exits = graph.edges_at(start, Flow::Forward, FarEnd::Open);
            roots
                .iter_mut()
                .zip(exits)
                .for_each(|(root, edge)| *root = Some(components.of(edge.cell)));
        }
        Some(move |spot| {
            spot == start
                || graph.space.fits(spot)
                    && roots.contains(&Some(components.of(numbering.cell(spot))))
        })
    }
}
