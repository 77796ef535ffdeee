//! A graph as a search space. A state is a cell or, when turns cost, a cell and a heading.
//!
//! Going forward, the heading is that of the last move. Going backward it is that of the next, and
//! no turn into it has been paid for yet. A link is the parent state, and [`BY_PORTAL`].

use core::ops::Range;

use grid_geometry::Direction8;

use super::graph::{Edge, FarEnd, Flow, Graph, Sink};
use crate::cells::{DirectionSet, Numbering, Spot, direction_at};
use crate::heuristic::Distance;
use crate::kernel::{Frontier, Heuristic, Node, Space, Store};
use crate::movement::Gait;
use crate::route::BY_PORTAL;
use crate::{Route, SearchError};

/// Whole routes whose costs' ratio is below this are equally cheap.
pub(crate) const TIE: f64 = 1.0 + 1e-11;
/// Multiplies the cost of a diagonal that is as long as a straight move, so that a route does not
/// zigzag for nothing.
pub(crate) const BIAS: f64 = 1.0 + 1.0 / (1 << 30) as f64;

/// Above what a route over free cells costs when turns are counted, where each move adds a last bit.
pub(crate) const FREE: f64 = f64::MIN_POSITIVE;

/// `cost`, or 0 if it is [`FREE`].
#[inline]
pub(crate) fn unless_free(cost: f64) -> f64 {
    if cost < FREE { 0.0 } else { cost }
}

/// How one search numbers its states, and what it adds to the cost of a move for its heading.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TurnModel {
    pub(crate) flow: Flow,
    pub(crate) turn_cost: f64,
    /// Whether a diagonal is as long as a straight move, and whether it is charged [`BIAS`] for that.
    has_tied_diagonals: bool,
    is_biased: bool,
    /// The bits of a state that hold its heading: 3 or 0.
    heading_bits: u32,
}

impl TurnModel {
    #[inline]
    pub(crate) fn new(gait: &Gait, flow: Flow) -> Self {
        Self {
            flow,
            turn_cost: gait.turn_cost,
            has_tied_diagonals: gait.diagonal() == Some(1.0),
            is_biased: false,
            heading_bits: if gait.turn_cost > 0.0 { 3 } else { 0 },
        }
    }

    /// The same, but of equal routes it prefers that with the fewest diagonals.
    #[inline]
    pub(crate) fn biased(self) -> Self {
        Self { is_biased: self.has_tied_diagonals && !self.has_headings(), ..self }
    }

    /// What a diagonal's cost is multiplied by.
    #[inline]
    pub(crate) fn bias(self) -> f64 {
        if self.is_biased { BIAS } else { 1.0 }
    }

    #[inline]
    pub(crate) fn has_headings(self) -> bool {
        self.heading_bits > 0
    }

    #[inline]
    pub(crate) fn cell(self, state: u32) -> u32 {
        state >> self.heading_bits
    }

    /// The states of `cell`: all of them, or the one with `heading`.
    #[inline]
    pub(crate) fn states(self, cell: u32, heading: Option<Direction8>) -> Range<u32> {
        let first = cell << self.heading_bits;
        match heading.filter(|_| self.has_headings()) {
            Some(heading) => first + heading as u32..first + heading as u32 + 1,
            None => first..first + (1 << self.heading_bits),
        }
    }

    /// What `edge` costs, turns aside.
    #[inline]
    pub(crate) fn length(self, edge: Edge) -> f64 {
        edge.cost * if edge.is_diagonal { self.bias() } else { 1.0 }
    }

    /// What it costs to take up `heading` in `state`.
    #[inline]
    pub(crate) fn turn(self, state: u32, heading: Option<Direction8>) -> f64 {
        if heading.is_some_and(|next| next != direction_at(state as u8)) {
            self.turn_cost
        } else {
            0.0
        }
    }

    /// The state and the cost that `edge` leads to from `node`.
    #[inline(always)]
    fn follow(self, node: Node<Spot>, edge: Edge) -> (u32, f64) {
        let cost = node.cost + self.length(edge);
        if !self.has_headings() {
            return (edge.cell, cost);
        }
        let heading = edge.heading.map_or(node.state & 7, |heading| heading as u32);
        // A cost too small to add still counts, so that each of a field's steps leads downhill.
        let cost = (cost + self.turn(node.state, edge.heading)).max(node.cost.next_up());
        (edge.cell << 3 | heading, cost)
    }

    /// Whether another heading in the same cell is so much cheaper that it could turn for less.
    ///
    /// A portal puts that turn off. Where costs depend on the cost so far, the lead may be gone by then.
    #[inline]
    pub(crate) fn is_dominated<G: Graph>(
        self,
        graph: &G,
        store: &impl Store,
        node: Node<Spot>,
    ) -> bool {
        if G::SEES_COST_SO_FAR && !graph.links(Flow::Forward).is_empty() {
            return false;
        }
        let beats = |other| (store.label(other).cost() + self.turn_cost) * TIE < node.cost;
        self.has_headings() && self.states(self.cell(node.state), None).any(beats)
    }
}

pub(crate) struct Motion<'a, G> {
    pub(crate) graph: &'a mut G,
    pub(crate) turns: TurnModel,
}

impl<G: Graph> Motion<'_, G> {
    pub(crate) fn distance(&self) -> Distance {
        Distance::new(self.graph.plane(), self.graph.least_costs().biased(self.turns.bias()))
    }

    /// A width for the queue's buckets: a `share` of the cheapest move.
    pub(crate) fn bucket_width(&self, share: f64) -> f64 {
        self.graph.least_costs().of_any_move() * share
    }

    /// Shows `each` every state that leads to `state`, with its position, the cost of that move, and
    /// [`BY_PORTAL`] or 0.
    pub(crate) fn predecessors(
        &mut self,
        state: u32,
        mut each: impl FnMut(u32, Spot, f64, u32),
    ) -> Result<(), SearchError> {
        let (turns, own) = (self.turns, direction_at(state as u8));
        let at = self.position(state);
        self.graph.edges(at, turns.flow.reversed(), FarEnd::Any, &mut |edge: Edge| {
            if !turns.has_headings() || edge.heading.is_none_or(|heading| heading == own) {
                for before in turns.states(edge.cell, edge.heading.is_none().then_some(own)) {
                    let cost = turns.length(edge) + turns.turn(before, edge.heading);
                    each(before, edge.spot, cost, portal_flag(edge));
                }
            }
        })
    }

    /// What `route` costs from its `first` cell on, or infinity if a move is not allowed. Only its
    /// last move may enter a blocked cell, and only if `may_enter`.
    pub(crate) fn price(
        &mut self,
        route: &Route,
        (first, facing): (usize, Option<Direction8>),
        may_enter: bool,
    ) -> Result<f64, SearchError> {
        let turns = self.turns;
        // On a map that wraps in two cells, two headings lead to one neighbour.
        let mut costs = Direction8::ALL.map(|heading| turns.turn(heading as u32, facing));
        for at in first + 1..route.cells.len() {
            let [from, to] = [at - 1, at].map(|at| route.numbering.spot(route.cells[at]));
            let least = costs.into_iter().fold(f64::INFINITY, f64::min);
            let mut next = [f64::INFINITY; 8];
            let mut take = |edge: Edge, far_end: Spot| {
                if edge.spot == far_end && edge.heading.is_none() == route.is_by_portal(at) {
                    for heading in edge.heading.map_or(0..8, |one| one as usize..one as usize + 1) {
                        let before = costs[heading].min(least + turns.turn_cost);
                        next[heading] = next[heading].min(before + turns.length(edge));
                    }
                }
            };
            self.graph.edges(from, Flow::Forward, FarEnd::Open, &mut |edge| take(edge, to))?;
            if may_enter && at + 1 == route.cells.len() {
                self.graph.approaches(to, |edge| take(edge, from))?;
            }
            costs = next;
        }
        Ok(costs.into_iter().fold(f64::INFINITY, f64::min))
    }
}

#[inline(always)]
fn portal_flag(edge: Edge) -> u32 {
    if edge.heading.is_none() { BY_PORTAL } else { 0 }
}

impl<G: Graph> Space for Motion<'_, G> {
    type Position = Spot;

    #[inline(always)]
    fn position(&self, state: u32) -> Spot {
        self.graph.numbering().spot(self.turns.cell(state))
    }

    #[inline(always)]
    fn expand<S: Store, H: Heuristic<Spot>>(
        &mut self,
        node: Node<Spot>,
        frontier: &mut Frontier<'_, S, H>,
    ) -> Result<(), SearchError> {
        let is_done = !self.turns.has_headings()
            && match self.graph.has_diagonals() {
                true => self.relax_at_once::<8, _, _>(node, frontier)?,
                false => self.relax_at_once::<4, _, _>(node, frontier)?,
            };
        if is_done { Ok(()) } else { self.relax_each(node, frontier) }
    }
}

impl<G: Graph> Motion<'_, G> {
    /// Says whether the graph could price all the moves at once.
    #[inline(always)]
    fn relax_at_once<const N: usize, S: Store, H: Heuristic<Spot>>(
        &mut self,
        Node { state, position, cost, .. }: Node<Spot>,
        frontier: &mut Frontier<'_, S, H>,
    ) -> Result<bool, SearchError> {
        let Some((moves, mut costs)) = self.graph.price::<N>(position, self.turns.flow) else {
            return Ok(false);
        };
        costs[4..].iter_mut().for_each(|cost| *cost *= self.turns.bias());
        let known: [f64; N] = costs_around(self.graph.numbering(), frontier.store(), state);
        let beats = |at: usize| u8::from(cost + costs[at] < known[at]) << at;
        let candidates = DirectionSet(moves.0 & (0..N).fold(0, |bits, at| bits | beats(at)));
        // No branch in this loop depends on a price, since nothing predicts which moves improve.
        let mut improving = if G::CONFIRMS { 0 } else { candidates.0 };
        for direction in candidates.filter(|_| G::CONFIRMS) {
            let at = direction as usize % N;
            costs[at] = self
                .graph
                .confirm((position, cost), direction, costs[at])?
                .unwrap_or(f64::INFINITY);
            improving |=
                u8::from((cost + costs[at] < known[at]) & (cost + costs[at] <= frontier.bound()))
                    << at;
        }
        for direction in DirectionSet(improving).rev() {
            let to = self.graph.numbering().step(state, direction);
            frontier.relax(
                to,
                position.step(direction, 1),
                cost + costs[direction as usize % N],
                state,
            );
        }
        Ok(true)
    }

    #[inline(never)]
    fn relax_each<S: Store, H: Heuristic<Spot>>(
        &mut self,
        node: Node<Spot>,
        frontier: &mut Frontier<'_, S, H>,
    ) -> Result<(), SearchError> {
        let turns = self.turns;
        self.graph.edges(
            node.position,
            turns.flow,
            FarEnd::Open,
            &mut Relaxer { turns, node, frontier },
        )
    }
}

/// The cost so far of each of a cell's neighbours in the first `N` directions. One off the map has any.
#[inline(always)]
fn costs_around<const N: usize>(numbering: &Numbering, store: &impl Store, cell: u32) -> [f64; N] {
    if N == 4 {
        return core::array::from_fn(|at| {
            store.label(numbering.step(cell, Direction8::ALL[at])).cost()
        });
    }
    let [up_left, up, up_right] = store.three_costs(numbering.step(cell, Direction8::UpLeft));
    let [left, _, right] = store.three_costs(numbering.step(cell, Direction8::Left));
    let [down_left, down, down_right] =
        store.three_costs(numbering.step(cell, Direction8::DownLeft));
    let all = [up, down, left, right, up_left, down_right, up_right, down_left];
    core::array::from_fn(|at| all[at])
}

struct Relaxer<'a, 'b, S, H> {
    turns: TurnModel,
    node: Node<Spot>,
    frontier: &'a mut Frontier<'b, S, H>,
}

impl<S: Store, H: Heuristic<Spot>> Sink for Relaxer<'_, '_, S, H> {
    #[inline(always)]
    fn wants(&self, edge: Edge) -> bool {
        let (state, cost) = self.turns.follow(self.node, edge);
        cost < self.frontier.store().label(state).cost()
    }

    #[inline(always)]
    fn so_far(&self, edge: Edge) -> Option<f64> {
        let turn = self.turns.turn(self.node.state, edge.heading);
        (self.turns.flow == Flow::Forward).then_some(self.node.cost + turn)
    }

    #[inline(always)]
    fn take(&mut self, edge: Edge) {
        let (state, cost) = self.turns.follow(self.node, edge);
        self.frontier.relax(state, edge.spot, cost, self.node.state | portal_flag(edge));
    }
}
