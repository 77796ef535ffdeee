//! A maze as a graph whose moves a caller's closure prices again, knowing the cost so far.
//!
//! Invariant: arriving at a cell later never leads to arriving at the next one sooner. Under that
//! first-in, first-out property, a search needs only the least cost of each cell.

use alloc::vec::Vec;
use core::cell::Cell;

use grid_core::Map;
use grid_geometry::{Direction8, Point};

use super::configuration::inside;
use super::graph::{Edge, FarEnd, Flow, Graph, Sink};
use super::links::Link;
use super::maze_graph::MazeGraph;
use crate::SearchError;
use crate::cells::{DirectionSet, Numbering, Spot};
use crate::heuristic::{LeastCosts, Plane};

/// Lets a rule's own sums fall short of its least cost by rounding.
const LEEWAY: f64 = 1.0 - 1e-9;

/// A move that a maze allows, as a [rule on that maze](crate::Rule::on) is asked about it.
#[derive(Debug)]
pub struct Move {
    ends: [Point; 2],
    cost: f64,
    is_portal: bool,
    so_far: Option<f64>,
    /// Whether the cost so far was asked for, and is not known.
    was_denied: Cell<bool>,
}

impl Move {
    /// The cell left.
    #[inline]
    pub fn from(&self) -> Point {
        self.ends[0]
    }

    /// The cell entered.
    #[inline]
    pub fn to(&self) -> Point {
        self.ends[1]
    }

    /// What the maze charges for it, with the query's movement and overlay.
    #[inline]
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Whether it is through a portal.
    #[inline]
    pub fn is_portal(&self) -> bool {
        self.is_portal
    }

    /// What the route has cost before this move, with any turn into it. In a field, that begins at
    /// the source's value.
    ///
    /// A search that runs backward cannot know, and ends with an error if this is called: a field
    /// [toward](crate::FieldQuery::toward) its sources, [`straight`](crate::Query::straight) and
    /// [`all_best`](crate::Query::all_best).
    #[inline]
    pub fn so_far(&self) -> f64 {
        self.was_denied.set(self.so_far.is_none());
        self.so_far.unwrap_or(0.0)
    }
}

pub(crate) struct RuledMaze<'a, F> {
    maze: MazeGraph<'a>,
    rule: &'a F,
    /// If the rule may charge less than the maze: its least cost, and the maze's forward links at the
    /// least that it may charge for each.
    lowering: Option<(f64, &'a [Link])>,
    /// What the search has taken off every cost so far.
    offset: f64,
    /// Each move forward that the rule has refused, if a field is to know.
    refusals: Option<Vec<(u32, Direction8)>>,
}

impl<'a, F: Fn(&Move) -> Option<f64>> RuledMaze<'a, F> {
    /// For a rule of our own, which never charges less than the maze.
    pub(crate) fn raising(maze: MazeGraph<'a>, rule: &'a F) -> Self {
        Self { maze, rule, lowering: None, offset: 0.0, refusals: None }
    }

    /// For a caller's rule, whose every price is checked.
    pub(crate) fn new(
        maze: MazeGraph<'a>,
        (rule, least_cost): (&'a F, f64),
        links: &'a mut Vec<Link>,
    ) -> Self {
        let lowered = |&link: &Link| Link { cost: link.cost.min(least_cost), ..link };
        links.clear();
        links.extend(maze.links(Flow::Forward).iter().map(lowered));
        Self { lowering: Some((least_cost, links)), ..Self::raising(maze, rule) }
    }

    /// For a field, whose search takes `offset` off every cost.
    pub(crate) fn for_field(self, offset: f64) -> Self {
        Self { offset, refusals: Some(Vec::new()), ..self }
    }

    /// The rule's price for a move that costs the maze `cost`. A portal has no `direction`.
    #[inline(always)]
    fn ask(
        &self,
        (ends, direction): ([Spot; 2], Option<Direction8>),
        cost: f64,
        so_far: Option<f64>,
    ) -> Result<Option<f64>, SearchError> {
        let (ends, so_far) = (ends.map(Spot::point), so_far.map(|cost| cost + self.offset));
        let is_portal = direction.is_none();
        let step = Move { ends, cost, is_portal, so_far, was_denied: Cell::new(false) };
        let price = (self.rule)(&step);
        if step.was_denied.get() {
            return Err(SearchError::Conflict {
                option: "a rule that reads the cost so far",
                other: "a field toward its sources, the straightest route or every best cell",
                reason: "those are found backward from the end",
            });
        }
        let Some((least_cost, _)) = self.lowering else { return Ok(price) };
        let least = match direction {
            Some(direction) => least_cost * self.maze.formula.length(direction),
            None => least_cost.min(cost),
        };
        let ([from, to], limit) = (ends, Map::MAX_COST);
        match price {
            // The maze's own cost is a product, which may pass the limit.
            Some(price) if !(price >= least * LEEWAY && (price <= limit || price == cost)) => {
                Err(SearchError::RuleCost { from, to, cost: price, least, limit })
            }
            _ => Ok(price),
        }
    }

    #[inline(never)]
    fn note_refusal(&mut self, from: Spot, direction: Direction8) {
        if let Some(refusals) = &mut self.refusals {
            refusals.push((self.maze.numbering().cell(from), direction));
        }
    }
}

impl<F: Fn(&Move) -> Option<f64>> Graph for RuledMaze<'_, F> {
    const SEES_COST_SO_FAR: bool = true;
    const CONFIRMS: bool = true;

    #[inline]
    fn numbering(&self) -> &Numbering {
        self.maze.numbering()
    }

    fn plane(&self) -> Plane {
        self.maze.plane()
    }

    fn least_costs(&self) -> LeastCosts {
        self.lowering.map_or(self.maze.least, |(least_cost, _)| LeastCosts {
            moves: self.maze.formula.lengths.map(|length| length * least_cost),
            outliers: 0,
        })
    }

    #[inline]
    fn fits(&self, spot: Spot) -> bool {
        self.maze.fits(spot)
    }

    /// Going forward, the search itself asks about each move that matters, and leaves `refusals`.
    #[inline]
    fn moves(&mut self, cell: u32, flow: Flow) -> DirectionSet {
        if flow == Flow::Forward {
            return self.maze.moves_of(cell);
        }
        let at = self.numbering().spot(cell);
        self.maze.moves_of(cell).keep(|direction| {
            inside(self.maze.map, at.step(direction, 1)).is_some_and(|to| {
                let cost = self.maze.move_cost(cell, direction, self.numbering().cell(to));
                self.ask(([at, to], Some(direction)), cost, None) != Ok(None)
            })
        })
    }

    fn refusals(&self) -> &[(u32, Direction8)] {
        self.refusals.as_deref().unwrap_or_default()
    }

    fn edges(
        &mut self,
        at: Spot,
        flow: Flow,
        far_end: FarEnd,
        sink: &mut impl Sink,
    ) -> Result<(), SearchError> {
        for edge in self.maze.edges_at(at, flow, far_end) {
            let ends = if flow == Flow::Forward { [at, edge.spot] } else { [edge.spot, at] };
            // On hexagons a heading is not the change of coordinates, but all are equally long.
            let price = self.ask((ends, edge.heading), edge.cost, sink.so_far(edge))?;
            match price {
                Some(cost) => sink.take(Edge { cost, ..edge }),
                None if flow == Flow::Backward || edge.heading.is_none() => {}
                None => {
                    let map = self.maze.map;
                    let leads_there = |&way: &_| inside(map, at.step(way, 1)) == Some(edge.spot);
                    Direction8::ALL
                        .into_iter()
                        .filter(leads_there)
                        .for_each(|way| self.note_refusal(at, way));
                }
            }
        }
        Ok(())
    }

    /// Only for stopping beside an end, which the rule need not let the agent enter.
    fn approaches(&mut self, end: Spot, each: impl FnMut(Edge)) -> Result<(), SearchError> {
        self.maze.approaches(end, each)
    }

    fn links(&self, flow: Flow) -> &[Link] {
        debug_assert_eq!(flow, Flow::Forward, "only forward links are lowered");
        self.lowering.map_or(self.maze.links(flow), |(_, links)| links)
    }

    #[inline]
    fn has_diagonals(&self) -> bool {
        self.maze.has_diagonals()
    }

    /// Only lower bounds, so that the rule is asked about no move that cannot improve. A field must
    /// hear of each refused move to a farther cell, so its bounds are 0.
    #[inline(always)]
    fn price<const N: usize>(&self, at: Spot, flow: Flow) -> Option<(DirectionSet, [f64; N])> {
        let cell = self.numbering().cell(at);
        let least = match self.lowering {
            Some((least_cost, _)) if self.refusals.is_none() => least_cost * LEEWAY,
            _ => 0.0,
        };
        let bound = |way: usize| least * self.maze.formula.length(Direction8::ALL[way]);
        let is_plain = flow == Flow::Forward && !self.maze.space.is_irregular(cell);
        is_plain.then(|| (self.maze.moves_of(cell), core::array::from_fn(bound)))
    }

    #[inline(always)]
    fn confirm(
        &mut self,
        (from, so_far): (Spot, f64),
        direction: Direction8,
        _bound: f64,
    ) -> Result<Option<f64>, SearchError> {
        let cell = self.numbering().cell(from);
        let cost = self.maze.move_cost(cell, direction, self.numbering().step(cell, direction));
        let price =
            self.ask(([from, from.step(direction, 1)], Some(direction)), cost, Some(so_far))?;
        if price.is_none() {
            self.note_refusal(from, direction);
        }
        Ok(price)
    }
}
