//! A maze as a graph for one query: the moves that its agent has, and what each costs.

use core::array;

use grid_core::Map;
use grid_geometry::Direction8;

use super::configuration::{ConfigSpace, inside};
use super::formula::Formula;
use super::graph::{Edge, FarEnd, Flow, Graph, Sink};
use super::links::Link;
use super::moves::hex_heading;
use super::patch::Patch;
use crate::cells::{DirectionSet, Numbering, Spot};
use crate::heuristic::{LeastCosts, Plane};
use crate::movement::Gait;
use crate::{Diagonals, SearchError};

#[derive(Clone, Copy)]
pub(crate) struct MazeGraph<'a> {
    pub(crate) map: &'a Map,
    pub(crate) space: &'a ConfigSpace,
    pub(crate) patch: Option<&'a Patch>,
    /// What each point costs the agent, before the patch. Empty if all cost 1.
    pub(crate) costs: &'a [f64],
    pub(crate) formula: Formula,
    /// Whether edges or heights change any cost.
    pub(crate) has_relief: bool,
    /// The directions in which a move has no relief, unless it has an edge of its own.
    pub(crate) level_moves: DirectionSet,
    /// Whether some move cannot be made back.
    pub(crate) is_directed: bool,
    pub(crate) least: LeastCosts,
}

impl<'a> MazeGraph<'a> {
    /// Its lower bound on costs is 0 until [`MazeGraph::least`] is set. The map has so many
    /// `one_way` thin walls and portals.
    #[inline(always)]
    pub(crate) fn new(map: &'a Map, space: &'a ConfigSpace, gait: &Gait, one_way: usize) -> Self {
        let formula = Formula::of(map, gait);
        let has_heights = formula.heights(map).is_some();
        Self {
            map,
            space,
            patch: None,
            costs: space.costs(map),
            formula,
            has_relief: map.has_edge_costs() || has_heights,
            level_moves: match map.hex() {
                _ if has_heights || space.profile.side > 1 => DirectionSet::default(),
                Some(_) => DirectionSet::ALL,
                // A diagonal pays for the edges round its corner.
                None => DirectionSet::STRAIGHT,
            },
            is_directed: one_way > 0
                || map.heights().is_some() && space.profile.has_one_way_steps(),
            least: LeastCosts::default(),
        }
    }

    #[inline(always)]
    pub(crate) fn cell_cost(&self, cell: u32) -> f64 {
        match self.patch.and_then(|patch| patch.get(cell)) {
            Some(patched) => patched.cost,
            None => self.costs.get(cell as usize).copied().unwrap_or(1.0),
        }
    }

    /// The moves from `cell`, blocked or not, to its neighbours.
    #[inline(always)]
    pub(crate) fn moves_of(&self, cell: u32) -> DirectionSet {
        let patched = self.patch.and_then(|patch| patch.get(cell));
        patched.map_or_else(|| self.space.moves_of(cell), |patched| patched.moves)
    }

    /// What the move between two neighbours costs, if it is allowed.
    #[inline(always)]
    pub(crate) fn move_cost(&self, from: u32, direction: Direction8, to: u32) -> f64 {
        let ground = self.formula.ground(self.cell_cost(from), self.cell_cost(to));
        let level = self.formula.length(direction) * ground;
        if !self.has_relief {
            return level;
        }
        let edges = self.map.edge_directions().map_or(0, |cells| cells.as_slice()[from as usize]);
        match DirectionSet(self.level_moves.0 & !edges).has(direction) {
            true => level,
            false => self.with_relief(from, direction, level),
        }
    }

    /// What a move that would cost `level` costs with the map's edges and heights.
    #[inline(never)]
    fn with_relief(&self, from: u32, direction: Direction8, level: f64) -> f64 {
        // One cell on level ground pays for its own edge and no other.
        let edges = self.map.edge_costs(direction).filter(|_| self.level_moves.0 != 0);
        if let Some(edge) = edges.and_then(|edges| edges.as_slice()[from as usize]) {
            return level * edge.scale() + edge.extra();
        }
        let body = (self.space.numbering.spot(from), self.space.profile.side);
        self.formula.with_relief(self.map, body, direction, level)
    }

    /// The links out of `cell`, or into it, that the agent fits at both ends of.
    #[inline]
    pub(crate) fn links_at(self, cell: u32, flow: Flow) -> impl Iterator<Item = Link> + use<'a> {
        let fits = move |cell| self.fits(self.space.numbering.spot(cell));
        let links = self.space.links_at(cell, flow).iter().copied();
        links.filter(move |link| fits(link.near) && fits(link.far))
    }

    /// The moves out of `at` or into it, to or from its neighbours and then through its portals.
    #[inline(always)]
    pub(crate) fn edges_at(
        self,
        at: Spot,
        flow: Flow,
        far_end: FarEnd,
    ) -> impl Iterator<Item = Edge> + use<'a> {
        // The cells of an escape are blocked, and only its own moves may enter them.
        self.edges_that(at, flow, far_end, !self.escapes())
    }

    /// Whether the agent starts too near a wall, and must first get clear.
    #[inline]
    pub(crate) fn escapes(&self) -> bool {
        self.patch.is_some_and(|patch| patch.escape_moves > 0)
    }

    #[inline(always)]
    fn edges_that(
        self,
        at: Spot,
        flow: Flow,
        far_end: FarEnd,
        may_enter_blocked: bool,
    ) -> impl Iterator<Item = Edge> + use<'a> {
        let (numbering, cell) = (&self.space.numbering, self.space.numbering.cell(at));
        let is_listed = far_end == FarEnd::Open && flow == Flow::Forward;
        let directions = if is_listed { self.moves_of(cell) } else { DirectionSet::ALL };
        let moves = directions.rev().filter_map(move |direction| {
            let spot = inside(self.map, at.step(direction, 1))?;
            let (from, direction, to) = match flow {
                Flow::Forward => (at, direction, spot),
                Flow::Backward => (spot, direction.opposite(), at),
            };
            let is_allowed = is_listed
                || (far_end == FarEnd::Any || self.fits(spot))
                    && (self.moves_of(numbering.cell(from)).has(direction)
                        || may_enter_blocked && self.enters_blocked(from, direction, to));
            is_allowed.then(|| {
                let cost = self.move_cost(numbering.cell(from), direction, numbering.cell(to));
                self.edge(spot, (from, direction), cost)
            })
        });
        moves.chain(self.links_at(cell, flow).map(move |Link { far, cost, .. }| Edge {
            cell: far,
            spot: numbering.spot(far),
            heading: None,
            is_diagonal: false,
            cost,
        }))
    }

    /// Whether the agent could make a move, but that it does not fit where that leads.
    #[inline]
    fn enters_blocked(&self, from: Spot, direction: Direction8, to: Spot) -> bool {
        !self.fits(to)
            && self.space.passes(self.map, from, direction, |spot| self.fits(spot)).is_some()
    }

    #[inline(always)]
    fn edge(&self, far_end: Spot, (from, direction): (Spot, Direction8), cost: f64) -> Edge {
        let edge = Edge::to(&self.space.numbering, far_end, direction, cost);
        self.map.hex().map_or(edge, |hex| Edge {
            heading: hex_heading(hex, from, direction),
            is_diagonal: false,
            ..edge
        })
    }
}

impl Graph for MazeGraph<'_> {
    const CONFIRMS: bool = false;

    #[inline]
    fn numbering(&self) -> &Numbering {
        &self.space.numbering
    }

    #[inline]
    fn plane(&self) -> Plane {
        self.space.plane
    }

    #[inline]
    fn least_costs(&self) -> LeastCosts {
        self.least
    }

    #[inline]
    fn fits(&self, spot: Spot) -> bool {
        let patched = |patch: &Patch| patch.get(self.space.numbering.cell(spot));
        self.space.fits(spot) && self.patch.and_then(patched).is_none_or(|patched| patched.fits)
    }

    #[inline]
    fn moves(&mut self, cell: u32, _flow: Flow) -> DirectionSet {
        self.moves_of(cell)
    }

    #[inline]
    fn edges(
        &mut self,
        at: Spot,
        flow: Flow,
        far_end: FarEnd,
        sink: &mut impl Sink,
    ) -> Result<(), SearchError> {
        self.edges_at(at, flow, far_end).for_each(|edge| sink.take(edge));
        Ok(())
    }

    fn approaches(&mut self, end: Spot, each: impl FnMut(Edge)) -> Result<(), SearchError> {
        let edges = self.edges_that(end, Flow::Backward, FarEnd::Any, true);
        edges.filter(|edge| edge.heading.is_some()).for_each(each);
        Ok(())
    }

    fn links(&self, flow: Flow) -> &[Link] {
        self.space.links.all(flow)
    }

    #[inline]
    fn has_diagonals(&self) -> bool {
        self.space.profile.diagonals != Diagonals::Never || self.map.hex().is_some()
    }

    #[inline(always)]
    fn price<const N: usize>(&self, at: Spot, flow: Flow) -> Option<(DirectionSet, [f64; N])> {
        let (numbering, cell) = (&self.space.numbering, self.space.numbering.cell(at));
        if self.has_relief
            || self.patch.is_some()
            || self.space.is_irregular(cell)
            || flow == Flow::Backward && self.is_directed
        {
            return None;
        }
        let cost = |cell: u32| self.costs.get(cell as usize).copied().unwrap_or(1.0);
        let costs = array::from_fn(|at| {
            let direction = Direction8::ALL[at];
            let (own, other) = (cost(cell), cost(numbering.step(cell, direction)));
            self.formula.length(direction)
                * match flow {
                    Flow::Forward => self.formula.ground(own, other),
                    Flow::Backward => self.formula.ground(other, own),
                }
        });
        Some((self.space.moves_of(cell), costs))
    }
}
