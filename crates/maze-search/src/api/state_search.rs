//! A* over a cell and any state of the caller's own.
//!
//! Invariant: states are expanded in order of cost plus estimate, and again if their cost falls. The
//! order is exact, and not by buckets, because the caller's costs may have any scale and the states
//! may never run out.

use alloc::vec::Vec;
use core::hash::Hash;

use grid_core::Map;
use grid_geometry::{Point, Size};

use super::outcome::Outcome;
use crate::kernel::{ExactQueue, Pages, ROUNDING};
use crate::space::StateTable;
use crate::{Place, SearchError};

/// A move that changes the key by less than this share of its own cost changes it only by rounding.
/// It keeps its parent's key, so that the search follows one of many equal routes and not them all.
const TIE: f64 = 1e-10;
const NO_PARENT: u32 = u32::MAX;

/// A cheapest route over cells that carry a state of your own, such as the keys held, or `None` if
/// there is none.
///
/// `moves` gives each cell, state and cost that can follow. A move may go to any cell, and one that
/// leaves the grid is left out. `estimate` must never be above the cost of reaching a goal; 0 will
/// always do.
///
/// ```
/// use maze_search::{Point, Size, solve_states};
///
/// let corridor = b"k.S.D.E";
/// let moves = |at: Point, &has_key: &bool| {
///     [at.x - 1, at.x + 1].into_iter().filter_map(move |x| match corridor.get(x as usize)? {
///         b'D' if !has_key => None,
///         tile => Some((Point::new(x, 0), has_key || *tile == b'k', 1.0)),
///     })
/// };
/// let start = (Point::new(2, 0), false);
/// let route = solve_states(Size::new(7, 1)?, start, moves, |_, _| 0.0, |at, _| at.x == 6)?;
/// assert_eq!(route.map(|route| route.cost()), Some(8.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the start is outside the grid; if a cost or an estimate is negative, not a number or too
/// large; or if there are more states than memory.
#[doc(alias = "astar")]
pub fn solve_states<S: Clone + Eq + Hash, I: IntoIterator<Item = (Point, S, f64)>>(
    size: Size,
    start: (Point, S),
    moves: impl FnMut(Point, &S) -> I,
    estimate: impl FnMut(Point, &S) -> f64,
    is_goal: impl FnMut(Point, &S) -> bool,
) -> Result<Option<StateRoute<S>>, SearchError> {
    let mut search = StateSearch::new(size, start)?;
    search.run(u64::MAX, moves, estimate, is_goal).map(|_| search.route())
}

/// The cells and states from a start to a goal, both included.
#[derive(Clone, Debug, PartialEq)]
pub struct StateRoute<S> {
    states: Vec<(Point, S)>,
    cost: f64,
}

impl<S> StateRoute<S> {
    /// Every cell, with the state there.
    pub fn states(&self) -> &[(Point, S)] {
        &self.states
    }

    /// What the moves cost.
    pub fn cost(&self) -> f64 {
        self.cost
    }
}

/// [`solve_states`], a budget at a time.
#[derive(Clone, Debug)]
pub struct StateSearch<S> {
    size: Size,
    table: StateTable<S>,
    labels: Pages<Label>,
    queue: ExactQueue,
    goal: Option<u32>,
}

/// The cheapest way to a state that is known so far.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
struct Label {
    /// Negative once the state has been expanded at this cost.
    signed_cost: f64,
    parent: u32,
}

impl Default for Label {
    fn default() -> Self {
        Self { signed_cost: f64::INFINITY, parent: NO_PARENT }
    }
}

impl<S: Clone + Eq + Hash> StateSearch<S> {
    /// A search that has not begun.
    ///
    /// # Errors
    ///
    /// If the start is outside the grid.
    pub fn new(size: Size, (point, state): (Point, S)) -> Result<Self, SearchError> {
        if !size.contains(point) {
            return Err(SearchError::Outside { place: Place::Start, point, size });
        }
        let (mut table, mut queue) = (StateTable::new(size), ExactQueue::new());
        let (start, mut labels) = (table.number(point, state)?.0, Pages::<Label>::default());
        labels.get_mut(start)?.signed_cost = 0.0;
        queue.push(0.0, start)?;
        Ok(Self { size, table, labels, queue, goal: None })
    }

    /// Goes on for at most `budget` expansions. The closures must give the same answers at each call.
    ///
    /// # Errors
    ///
    /// As [`solve_states`].
    pub fn run<I: IntoIterator<Item = (Point, S, f64)>>(
        &mut self,
        budget: u64,
        mut moves: impl FnMut(Point, &S) -> I,
        mut estimate: impl FnMut(Point, &S) -> f64,
        mut is_goal: impl FnMut(Point, &S) -> bool,
    ) -> Result<Outcome, SearchError> {
        let mut budget = budget.max(1);
        while self.goal.is_none() {
            if budget == 0 {
                return Ok(Outcome::Paused);
            }
            let Some((key, number)) = self.queue.pop() else { return Ok(Outcome::Unreachable) };
            let label = self.labels.get_mut(number)?;
            let cost = label.signed_cost;
            if cost.is_sign_negative() {
                continue;
            }
            label.signed_cost = -cost;
            budget -= 1;
            let pair = self.table.pair(number);
            if is_goal(pair.point, self.table.state(pair)) {
                self.goal = Some(number);
                break;
            }
            let node = Node { number, point: pair.point, cost, key };
            for step in moves(pair.point, self.table.state(pair)) {
                self.relax(node, step, &mut estimate)?;
            }
        }
        Ok(Outcome::Found)
    }

    #[inline(always)]
    fn relax(
        &mut self,
        from: Node,
        (to, state, step): (Point, S, f64),
        estimate: &mut impl FnMut(Point, &S) -> f64,
    ) -> Result<(), SearchError> {
        if !(0.0..=Map::MAX_COST).contains(&step) {
            let (from, least, limit) = (from.point, 0.0, Map::MAX_COST);
            return Err(SearchError::RuleCost { from, to, cost: step, least, limit });
        }
        if !self.size.contains(to) {
            return Ok(());
        }
        let (number, pair) = self.table.number(to, state)?;
        let (label, cost) = (self.labels.get_mut(number)?, from.cost + step);
        if cost * ROUNDING < label.signed_cost.abs() {
            let estimate = estimate(to, self.table.state(pair));
            if !(0.0..f64::INFINITY).contains(&estimate) {
                return Err(SearchError::Estimate { point: to, estimate });
            }
            *label = Label { signed_cost: cost, parent: from.number };
            let key = cost + estimate;
            let is_tie = (key - from.key).abs() <= step * TIE;
            self.queue.push(if is_tie { from.key } else { key }, number)?;
        }
        Ok(())
    }

    /// The route, once the outcome has been found.
    pub fn route(&self) -> Option<StateRoute<S>> {
        let goal = self.goal?;
        let back = |&number: &u32| Some(self.labels.get(number).parent).filter(|&n| n != NO_PARENT);
        let pairs = core::iter::successors(Some(goal), back).map(|number| self.table.pair(number));
        let mut states: Vec<_> =
            pairs.map(|pair| (pair.point, self.table.state(pair).clone())).collect();
        states.reverse();
        Some(StateRoute { states, cost: self.labels.get(goal).signed_cost.abs() })
    }
}

/// A state that is being expanded.
#[derive(Clone, Copy)]
struct Node {
    number: u32,
    point: Point,
    cost: f64,
    /// Its cost and its estimate together.
    key: f64,
}
