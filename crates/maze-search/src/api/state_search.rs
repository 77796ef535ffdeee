//! A search over a cell and any state of the caller's own.

use alloc::vec::Vec;
use core::hash::Hash;

use grid_geometry::{Point, Size};

use super::outcome::Outcome;
use crate::kernel::{BestFirst, Dense, Heuristic, Progress, SEED, Store};
use crate::space::{CallerSpace, StateTable};
use crate::{Place, SearchError};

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
    table: StateTable<S>,
    search: BestFirst<Dense>,
    /// The best goal so far, and whether no other can be better.
    goal: Option<u32>,
    is_done: bool,
}

/// The space has asked the caller already.
struct Given;

impl Heuristic<f64> for Given {
    #[inline(always)]
    fn estimate(&mut self, estimate: f64) -> f64 {
        estimate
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
        let (mut table, mut search) = (StateTable::new(size), BestFirst::default());
        search.reset(1.0 / 8.0, f64::INFINITY);
        search.seed(table.number(point, state)?.0, 0.0, 0.0, &mut Given);
        Ok(Self { table, search, goal: None, is_done: false })
    }

    /// Goes on for at most `budget` expansions. The closures must give the same answers at each call.
    ///
    /// # Errors
    ///
    /// As [`solve_states`].
    pub fn run<I: IntoIterator<Item = (Point, S, f64)>>(
        &mut self,
        budget: u64,
        moves: impl FnMut(Point, &S) -> I,
        estimate: impl FnMut(Point, &S) -> f64,
        mut is_goal: impl FnMut(Point, &S) -> bool,
    ) -> Result<Outcome, SearchError> {
        let mut space = CallerSpace { table: &mut self.table, moves, estimate };
        let progress = self.search.run(
            &mut space,
            &mut Given,
            &mut budget.max(1),
            #[inline(always)]
            |search, space, node| {
                let place = space.table.place(node.state);
                if is_goal(place.point, space.table.state(place)) {
                    self.goal = Some(node.state);
                    search.beat(node.cost);
                }
                Ok(true)
            },
        )?;
        self.is_done = progress == Progress::Done;
        Ok(match self.goal {
            _ if !self.is_done => Outcome::Paused,
            Some(_) => Outcome::Found,
            None => Outcome::Unreachable,
        })
    }

    /// The route, once the outcome has been found.
    pub fn route(&self) -> Option<StateRoute<S>> {
        let (goal, store) = (self.goal.filter(|_| self.is_done)?, &self.search.store);
        let back = |&state: &u32| Some(store.label(state).link).filter(|&link| link != SEED);
        let places = core::iter::successors(Some(goal), back).map(|state| self.table.place(state));
        let mut states: Vec<_> =
            places.map(|place| (place.point, self.table.state(place).clone())).collect();
        states.reverse();
        Some(StateRoute { states, cost: store.label(goal).cost() })
    }
}
