//! A caller's closure as a graph.

use core::fmt;

use grid_core::Map;
use grid_geometry::{Direction8, Point, Size};

use super::graph::{Edge, FarEnd, Flow, Graph, Sink};
use crate::cells::{DirectionSet, Numbering, Rect, Spot, flanks};
use crate::heuristic::{LeastCosts, Plane};
use crate::kernel::Pages;
use crate::movement::{Agent, Gait};
use crate::{Diagonals, Overlay, SearchError, StepCost};

/// A grid that the caller keeps, seen through a closure. Nothing is copied. For a rule that stands on
/// a maze, see [`Rule::on`].
///
/// The closure takes a cell and a neighbour, both inside the grid, and gives the cost of that move,
/// or `None` if it is blocked. The cost of a diagonal is then multiplied by the
/// [diagonal cost](crate::Movement::diagonal_cost), and a cell beside a diagonal counts as open if both
/// straight moves through it are allowed. A large agent needs the move allowed for each of its
/// cells, pays the most that it costs any of them, and never stands across an edge that is blocked
/// both ways.
///
/// A search calls the closure about once for each edge that it looks at.
///
/// ```
/// use maze_search::{Outcome, Point, Query, Rule, Searcher, Size};
///
/// let tiles = [b"..+.", b".##."];
/// let opens_doors = Rule::new(Size::new(4, 2)?, 1.0, |_from, to: Point| {
///     match tiles[to.y as usize][to.x as usize] {
///         b'.' => Some(1.0),
///         b'+' => Some(3.0),
///         _ => None,
///     }
/// })?;
/// let mut searcher = Searcher::new();
/// let query = Query::new(Point::new(0, 1), Point::new(3, 1));
/// assert_eq!(searcher.search_by(&opens_doors, &query)?, Outcome::Found);
/// assert_eq!(searcher.route().cost(), 7.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Rule<F> {
    numbering: Numbering,
    pub(crate) least_cost: f64,
    pub(crate) cost: F,
}

impl<F: Fn(Point, Point) -> Option<f64>> Rule<F> {
    /// A rule for a grid of `size`, whose `cost` is never below `least_cost`.
    ///
    /// The higher the least cost, the quicker the search. A search that meets a lower one stops with
    /// an error. Entering a [blocked end](crate::Query::enter_blocked_end) takes the least cost.
    ///
    /// # Errors
    ///
    /// If `least_cost` is not above 0 and at most [`Map::MAX_COST`].
    pub fn new(size: Size, least_cost: f64, cost: F) -> Result<Self, SearchError> {
        Self::checked(size, least_cost, cost)
    }

    pub(crate) fn graph<'a>(
        &'a self,
        (agent, overlay): (Agent<'_>, Option<&Overlay>),
        memo: &'a mut Memo,
    ) -> Result<RuleGraph<'a, F>, SearchError> {
        agent.gait.check()?;
        let Gait { diagonals, diagonal_cost, agent_size, clearance, step_cost, .. } = *agent.gait;
        let own_costs = "a rule gives each move's whole cost itself";
        let conflicts = [
            (
                clearance > 0.0,
                "a clearance",
                "a rule blocks moves, and has no walls to keep clear of",
            ),
            (agent.area_costs.is_some(), "area costs", own_costs),
            (overlay.is_some(), "an overlay", own_costs),
            (step_cost != StepCost::Entered, "the mean step cost", own_costs),
            (agent.gait.minds_heights(), "costs and limits by height", own_costs),
        ];
        if let Some((_, option, reason)) = conflicts.into_iter().find(|conflict| conflict.0) {
            return Err(SearchError::Conflict { option, other: "a caller's rule", reason });
        }
        Ok(RuleGraph { rule: self, diagonals, diagonal_cost, side: agent_size as i32, memo })
    }
}

impl<F> Rule<F> {
    pub(crate) fn checked(size: Size, least_cost: f64, cost: F) -> Result<Self, SearchError> {
        if least_cost > 0.0 && least_cost <= Map::MAX_COST {
            Ok(Self { numbering: Numbering::new(size), least_cost, cost })
        } else {
            Err(SearchError::LeastCost { cost: least_cost, limit: Map::MAX_COST })
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.numbering.size
    }

    pub(crate) fn stamp(&self) -> u64 {
        let size = self.numbering.size;
        self.least_cost.to_bits() ^ (u64::from(size.width()) << 29 | u64::from(size.height()))
    }
}

impl<F> fmt::Debug for Rule<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rule")
            .field("size", &self.numbering.size)
            .field("least_cost", &self.least_cost)
            .finish_non_exhaustive()
    }
}

/// The closure's answers about each cell, so that the corner rule need not ask again.
pub(crate) type Memo = Pages<Answers>;

/// A bit for each direction, and then [`STRADDLES`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Answers {
    known: u16,
    yes: u16,
}

const STRADDLES: u8 = 8;

/// A rule as one agent meets it.
pub(crate) struct RuleGraph<'a, F> {
    rule: &'a Rule<F>,
    diagonals: Diagonals,
    diagonal_cost: f64,
    side: i32,
    memo: &'a mut Memo,
}

impl<F: Fn(Point, Point) -> Option<f64>> RuleGraph<'_, F> {
    #[inline(always)]
    fn ask(&self, from: Spot, direction: Direction8) -> Option<f64> {
        (self.rule.cost)(from.point(), from.step(direction, 1).point())
    }

    #[inline(always)]
    fn recall(&mut self, at: Spot, question: u8, ask: impl FnOnce(&mut Self) -> bool) -> bool {
        let answers = self.memo.get(self.rule.numbering.cell(at));
        if answers.known >> question & 1 == 1 {
            return answers.yes >> question & 1 == 1;
        }
        let answer = ask(self);
        self.note(at, question, answer);
        answer
    }

    #[inline(always)]
    fn note(&mut self, at: Spot, question: u8, answer: bool) {
        if let Ok(answers) = self.memo.get_mut(self.rule.numbering.cell(at)) {
            answers.known |= 1 << question;
            answers.yes |= u16::from(answer) << question;
        }
    }

    /// Whether the closure allows the move for the whole agent, corners aside.
    #[inline]
    fn allows(&mut self, from: Spot, direction: Direction8) -> bool {
        let to = from.step(direction, 1);
        let ask = |graph: &mut Self| match graph.side {
            1 => graph.ask(from, direction).is_some(),
            _ => graph.body_moves(from, direction),
        };
        self.fits(from) && self.fits(to) && self.recall(from, direction as u8, ask)
    }

    #[inline(never)]
    fn body_moves(&mut self, from: Spot, direction: Direction8) -> bool {
        let to = from.step(direction, 1);
        let [body, moved] = [from, to].map(|corner| Rect::at(corner).grown(0, self.side - 1));
        let straddles = |graph: &mut Self| {
            let is_fence = |part: Spot, across: Direction8| {
                let next = part.step(across, 1);
                moved.contains(next)
                    && graph.ask(part, across).is_none()
                    && graph.ask(next, across.opposite()).is_none()
            };
            let mut parts = moved.spots();
            parts.any(|part| is_fence(part, Direction8::Right) || is_fence(part, Direction8::Down))
        };
        body.spots().all(|part| self.ask(part, direction).is_some())
            && !self.recall(to, STRADDLES, straddles)
    }

    /// Whether the corner rule allows a move, asking no more than it must.
    #[inline]
    fn passes(&mut self, from: Spot, direction: Direction8) -> bool {
        let (rule, [one, other]) = (self.diagonals, flanks(direction));
        if !direction.is_diagonal() || rule.passes(false, false) {
            return true;
        }
        let mut leads_round =
            |first, then| self.allows(from, first) && self.allows(from.step(first, 1), then);
        let first = leads_round(one, other);
        rule.passes(first, false) || rule.passes(first, true) && leads_round(other, one)
    }

    fn directions(&self) -> DirectionSet {
        if self.diagonals == Diagonals::Never { DirectionSet::STRAIGHT } else { DirectionSet::ALL }
    }

    /// What a move costs the agent, given the closure's answer for its top-left cell.
    #[inline(always)]
    fn charge(&self, from: Spot, direction: Direction8, cost: f64) -> Result<f64, SearchError> {
        let mut most = self.check(from, direction, cost)?;
        if self.side > 1 {
            for part in Rect::at(from).grown(0, self.side - 1).spots().skip(1) {
                let is_inside = |spot: Spot| self.rule.numbering.size.contains(spot.point());
                let is_on_grid = is_inside(part) && is_inside(part.step(direction, 1));
                if let Some(cost) = is_on_grid.then(|| self.ask(part, direction)).flatten() {
                    most = most.max(self.check(part, direction, cost)?);
                }
            }
        }
        Ok(most * self.length(direction))
    }

    #[inline(always)]
    fn length(&self, direction: Direction8) -> f64 {
        if direction.is_diagonal() { self.diagonal_cost } else { 1.0 }
    }

    #[inline(always)]
    fn check(&self, from: Spot, direction: Direction8, cost: f64) -> Result<f64, SearchError> {
        let (least, limit) = (self.rule.least_cost, Map::MAX_COST);
        if (least..=limit).contains(&cost) {
            return Ok(cost);
        }
        let (from, to) = (from.point(), from.step(direction, 1).point());
        Err(SearchError::RuleCost { from, to, cost, least, limit })
    }

    /// The edge between `at` and its neighbour in `direction`, if there is one that `sink` wants.
    #[inline(always)]
    fn edge(
        &mut self,
        (at, flow): (Spot, Flow),
        direction: Direction8,
        sink: &impl Sink,
    ) -> Result<Option<Edge>, SearchError> {
        let spot = at.step(direction, 1);
        if !self.fits(spot) {
            return Ok(None);
        }
        let (from, heading) = match flow {
            Flow::Forward => (at, direction),
            Flow::Backward => (spot, direction.opposite()),
        };
        let mut edge = Edge::to(
            &self.rule.numbering,
            spot,
            heading,
            self.rule.least_cost * self.length(heading),
        );
        if !sink.wants(edge) || self.side > 1 && !self.allows(from, heading) {
            return Ok(None);
        }
        let cost = self.ask(from, heading);
        if self.side == 1 && !heading.is_diagonal() && self.diagonals != Diagonals::Never {
            self.note(from, heading as u8, cost.is_some());
        }
        let Some(cost) = cost else { return Ok(None) };
        edge.cost = self.charge(from, heading, cost)?;
        Ok((sink.wants(edge) && self.passes(from, heading)).then_some(edge))
    }
}

impl<F: Fn(Point, Point) -> Option<f64>> Graph for RuleGraph<'_, F> {
    const CONFIRMS: bool = true;

    #[inline]
    fn numbering(&self) -> &Numbering {
        &self.rule.numbering
    }

    fn plane(&self) -> Plane {
        Plane::default()
    }

    fn least_costs(&self) -> LeastCosts {
        LeastCosts::even(self.rule.least_cost, self.has_diagonals().then_some(self.diagonal_cost))
    }

    #[inline]
    fn fits(&self, Spot { x, y }: Spot) -> bool {
        let size = self.rule.numbering.size;
        let fits = |at: i32, length: u32| (at >= 0) & (at + self.side <= length as i32);
        fits(x, size.width()) & fits(y, size.height())
    }

    fn moves(&mut self, cell: u32, _flow: Flow) -> DirectionSet {
        let from = self.rule.numbering.spot(cell);
        self.directions()
            .keep(|direction| self.allows(from, direction) && self.passes(from, direction))
    }

    #[inline(always)]
    fn edges(
        &mut self,
        at: Spot,
        flow: Flow,
        _far_end: FarEnd,
        sink: &mut impl Sink,
    ) -> Result<(), SearchError> {
        if !self.fits(at) {
            return Ok(());
        }
        // Straight moves are asked first, for the corner rule's sake, but offered last.
        let mut straight = [None; 4];
        for (edge, direction) in straight.iter_mut().zip(Direction8::ALL) {
            *edge = self.edge((at, flow), direction, sink)?;
        }
        if self.diagonals != Diagonals::Never {
            for &direction in &Direction8::ALL[4..] {
                self.edge((at, flow), direction, sink)?
                    .into_iter()
                    .for_each(|edge| sink.take(edge));
            }
        }
        straight.into_iter().flatten().for_each(|edge| sink.take(edge));
        Ok(())
    }

    fn has_diagonals(&self) -> bool {
        self.diagonals != Diagonals::Never
    }

    /// A diagonal is left out here only if the straight moves beside it are blocked.
    #[inline(always)]
    fn price<const N: usize>(&self, at: Spot, flow: Flow) -> Option<(DirectionSet, [f64; N])> {
        let is_inner = self.fits(at.moved(-1, -1)) & self.fits(at.moved(1, 1));
        if !is_inner
            || self.side > 1
            || flow == Flow::Backward
            || self.diagonals == Diagonals::OneCorner
        {
            return None;
        }
        let (mut costs, mut moves, mut is_valid) = ([0.0; N], 0, true);
        for (bit, direction) in Direction8::ALL.into_iter().enumerate().take(N) {
            let [one, other] = flanks(direction).map(|side| moves >> side as u8 & 1 == 1);
            let cost = self.ask(at, direction);
            let is_open = cost.is_some() & (bit < 4 || self.diagonals.passes(one, other));
            costs[bit] = cost.unwrap_or(self.rule.least_cost);
            is_valid &= (costs[bit] >= self.rule.least_cost) & (costs[bit] <= Map::MAX_COST);
            costs[bit] *= self.length(direction);
            moves |= u8::from(is_open) << bit;
        }
        is_valid.then_some((DirectionSet(moves), costs))
    }

    #[inline(always)]
    fn confirm(
        &mut self,
        (from, _): (Spot, f64),
        direction: Direction8,
        cost: f64,
    ) -> Result<Option<f64>, SearchError> {
        let [one, other] = flanks(direction);
        let leads_on = |first, then| self.ask(from.step(first, 1), then).is_some();
        let is_open = self.diagonals != Diagonals::NoCorners
            || !direction.is_diagonal()
            || leads_on(one, other) && leads_on(other, one);
        Ok(is_open.then_some(cost))
    }

    /// The closure cannot tell a blocked end from a fence before it, so only the corners count.
    fn approaches(&mut self, end: Spot, mut each: impl FnMut(Edge)) -> Result<(), SearchError> {
        for direction in self.directions() {
            let from = end.step(direction.opposite(), 1);
            if !self.rule.numbering.size.contains(from.point()) {
                continue;
            }
            let [one, other] = flanks(direction).map(|side| self.allows(from, side));
            if !direction.is_diagonal() || self.diagonals.passes(one, other) {
                let cost = self.ask(from, direction).unwrap_or(self.rule.least_cost);
                let cost = self.charge(from, direction, cost)?;
                each(Edge::to(&self.rule.numbering, from, direction, cost));
            }
        }
        Ok(())
    }
}
