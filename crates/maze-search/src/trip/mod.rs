//! A query in progress. Its waypoints cut it into *legs*, and each leg is searched by one [`Method`].

mod checks;
mod methods;
mod planner;
mod resume;

use alloc::vec::Vec;

use self::checks::check_query;
pub(crate) use self::checks::{check_points, check_turns};
use self::planner::Method;
pub(crate) use self::planner::{Plan, beyond_jumps, beyond_tiles};
pub(crate) use self::resume::{Pause, Resumer};
use crate::cells::Spot;
use crate::general::{AStar, Closest, Leg};
use crate::layer::View;
use crate::memory::touch;
use crate::prepared::Lookup;
use crate::record::{Record, Verdict};
use crate::space::{Approach, FREE, Flow, Goal, Goals, Graph, Motion, TurnModel, list_rim};
use crate::tiles::TileSearch;
use crate::uniform::{Uniform, Walk};
use crate::{Algorithm, Outcome, Query, SearchError};

/// The factor within which two costs count as equal. It covers rounding, and the tiny bias that
/// breaks ties against diagonals.
const LEEWAY: f64 = 1.0 + 2e-9;

/// What a leg is looking for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Aim {
    #[default]
    Ends,
    /// For `closest`: no end can be reached, so it is finding every cell that can.
    Everything,
    /// The closest of those cells.
    Closest,
}

/// A query in progress. Its methods take the graph to search, and a [`View`] of the maze's
/// tables, which is `None` under a caller's rule.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trip {
    pub(crate) query: Query,
    plan: Plan,
    /// The current leg's index: how many waypoints have been passed.
    pub(crate) leg: usize,
    aim: Aim,
    method: Method,
    /// The route's number of cells, and its cost, before this leg.
    before: (usize, f64),
    /// The expansions left before it checks that a goal is in the start's connected component.
    until_components: Option<u64>,
    /// The expansions left before jump point search gives way to the search over tiles.
    until_tiles: Option<u64>,
    /// Whether it has been resumed on an edited maze.
    is_edited: bool,
    /// A lower bound on the cost of any route for this leg that an edit has changed.
    edited_bound: f64,
    goals: Goals,
    /// If `within` makes too many goals to list, the outermost of them.
    rim: Vec<Goal>,
    closest: Closest,
    pub(crate) a_star: AStar,
    uniform: Uniform,
    tiles: TileSearch,
    lookup: Lookup,
    walk: Walk,
}

impl Trip {
    /// The name of the method that served the last leg.
    pub(crate) fn method(&self) -> &'static str {
        self.method.name()
    }

    /// Allocates the memory that most searches with this `plan` need.
    pub(crate) fn warm_up(&mut self, view: &View<'_>, plan: Plan, record: &mut Record) {
        let (cells, tables) = (view.graph.map.size().area(), view.tables());
        let listed = cells.min(1 << 16);
        touch(&mut record.explored, listed);
        touch(&mut record.route.cells, listed);
        tables
            .iter()
            .flat_map(|tables| &tables.subgoals)
            .for_each(|made| made.warm_up(&mut self.lookup));
        if plan.jumps && view.index().is_ok() {
            self.uniform.warm_up(cells, listed);
        }
        if !plan.tiles {
            self.a_star.search.store.warm_up(cells.min(1 << 22));
            self.a_star.search.warm_up(listed / 4);
        } else if !plan.crosses || tables.is_some_and(|tables| tables.subgoals.is_none()) {
            self.tiles.warm_up(&view.graph, tables.map(|tables| &tables.tiles));
        }
    }

    pub(crate) fn begin(
        &mut self,
        graph: &mut impl Graph,
        view: Option<&View<'_>>,
        query: &Query,
        record: &mut Record,
    ) -> Result<Outcome, SearchError> {
        check_query(graph, query)?;
        self.plan = Plan::new(view, query)?;
        if query.ends().is_empty() {
            return Ok(Outcome::Unreachable);
        }
        self.query.copy_from(query);
        (self.leg, self.aim, self.is_edited) = (0, Aim::Ends, false);
        record.route.cells.push(graph.numbering().cell(Spot::of(query.start)));
        self.set_goals(graph)?;
        self.begin_leg((graph, view), record)?;
        self.run(graph, view, record)
    }

    /// Searches until the query's budget is spent, or there is an outcome.
    #[inline]
    pub(crate) fn run(
        &mut self,
        graph: &mut impl Graph,
        view: Option<&View<'_>>,
        record: &mut Record,
    ) -> Result<Outcome, SearchError> {
        record.budget = self.query.budget;
        let outcome = self.run_legs(graph, view, record);
        record.work += self.query.budget - record.budget;
        outcome
    }

    fn run_legs(
        &mut self,
        graph: &mut impl Graph,
        view: Option<&View<'_>>,
        record: &mut Record,
    ) -> Result<Outcome, SearchError> {
        loop {
            let verdict = self.advance(graph, view, record)?;
            let is_final = match verdict {
                Verdict::Paused => return Ok(Outcome::Paused),
                Verdict::Stale => return Ok(Outcome::Stale),
                Verdict::GaveUp => false,
                Verdict::NoRoute => self.edited_bound == f64::INFINITY,
                Verdict::Arrived => {
                    (record.route.cost - self.before.1) * LEEWAY < self.edited_bound
                }
            };
            if !is_final {
                self.begin_method((graph, view), Some(self.method), record)?;
            } else if verdict == Verdict::NoRoute || record.route.cost > self.cap() {
                // An edit that was tolerated may have opened a way.
                if self.is_edited && self.query.tolerate_edits || self.aim == Aim::Closest {
                    return Ok(Outcome::Stale);
                } else if !self.query.closest {
                    return Ok(Outcome::Unreachable);
                }
                record.route.truncate(self.before.0, self.before.1);
                self.settle_for_closest(graph, view, record)?;
            } else if self.is_last_leg() {
                return self.conclude(graph, record);
            } else {
                self.leg += 1;
                self.set_goals(graph)?;
                self.begin_leg((graph, view), record)?;
            }
        }
    }

    #[inline]
    fn turns(&self) -> TurnModel {
        TurnModel::new(&self.query.movement, Flow::Forward)
    }

    #[inline]
    fn cap(&self) -> f64 {
        self.query.max_cost * LEEWAY + FREE
    }

    #[inline]
    fn is_last_leg(&self) -> bool {
        self.leg == self.query.via.len() || self.aim != Aim::Ends
    }

    #[inline]
    fn from(&self) -> Spot {
        Spot::of(self.query.stops(self.leg).0)
    }

    #[inline]
    fn set_goals(&mut self, graph: &mut impl Graph) -> Result<(), SearchError> {
        let query = &self.query;
        let approach = match query.within {
            _ if self.leg < query.via.len() => Approach::OntoOpen,
            Some(steps) => Approach::Within { steps, side: query.movement.agent_size },
            None if query.stop_beside_end => Approach::Beside,
            None if query.enter_blocked_end => Approach::OntoAny,
            None => Approach::OntoOpen,
        };
        self.goals.set(graph, query.stops(self.leg).1, approach)
    }

    #[inline]
    fn begin_leg(
        &mut self,
        maze: (&mut impl Graph, Option<&View<'_>>),
        record: &mut Record,
    ) -> Result<(), SearchError> {
        self.before = (record.route.cells.len(), record.route.cost);
        self.begin_method(maze, None, record)
    }

    /// Begins the leg afresh, so that a method that has `failed` leaves nothing behind.
    #[inline]
    fn begin_method(
        &mut self,
        (graph, view): (&mut impl Graph, Option<&View<'_>>),
        failed: Option<Method>,
        record: &mut Record,
    ) -> Result<(), SearchError> {
        record.route.truncate(self.before.0, self.before.1);
        let (from, query) = (self.from(), &self.query);
        let (start, is_open) = (graph.numbering().cell(from), graph.fits(from));
        let is_at_goal = || self.goals.at(start, from).next().is_some();
        self.method = match self.goals.listed() {
            Some(goals) => self.plan.method(Some(goals), !is_open && is_at_goal(), failed),
            None => {
                let steps = query.within.filter(|_| self.plan.tiles && !is_at_goal());
                let rim = steps.and_then(|steps| {
                    list_rim(graph, query.ends(), steps, &query.movement, &mut self.rim)
                });
                self.plan.method(
                    rim.map(|()| &self.rim[..]),
                    false,
                    failed.max(Some(Method::Jumps)),
                )
            }
        };
        self.edited_bound = f64::INFINITY;
        match self.method {
            Method::Walk => {
                let end = graph.numbering().cell(Spot::of(query.ends()[0]));
                self.walk.begin(record, query.algorithm, [start, end])?;
            }
            Method::Subgoals => {}
            Method::Jumps => {
                let must_jump = query.algorithm == Algorithm::JumpPoint;
                self.uniform.begin((start, is_open), self.cap() - self.before.1, must_jump);
            }
            Method::Tiles => self.tiles.begin(),
            Method::AStar => self.begin_a_star(graph),
        }
        self.set_allowances(view);
        Ok(())
    }

    fn begin_a_star(&mut self, graph: &mut impl Graph) {
        let Query { straight, all_best, movement, .. } = self.query;
        let (from, turns, cap, is_last) =
            (self.from(), self.turns(), self.cap(), self.is_last_leg());
        let leg = Leg { from, facing: movement.facing, turns, cap, is_last, straight, all_best };
        self.a_star.begin(
            graph,
            leg,
            (self.aim != Aim::Everything).then_some(&self.goals),
            self.before.1,
        );
    }

    /// Finds the reachable cells closest to the ends, from an exhaustive search or from the connected
    /// components. Returns false if neither is available.
    fn find_closest(
        &mut self,
        graph: &impl Graph,
        view: Option<&View<'_>>,
        record: &mut Record,
    ) -> bool {
        let (ends, is_capped) = (self.query.stops(self.leg).1, self.query.max_cost < f64::INFINITY);
        let view = view.filter(|view| {
            view.is_reach_exact() && !is_capped && self.query.algorithm == Algorithm::Auto
        });
        if self.aim == Aim::Everything {
            self.closest
                .find(graph, ends, |spot| self.a_star.has_reached(graph.numbering().cell(spot)));
        } else if let Some(reaches) = view
            .inspect(|view| self.label_components(view, record))
            .and_then(|view| view.reach(self.from()))
        {
            self.closest.find(graph, ends, reaches);
        } else {
            return false;
        }
        true
    }

    fn aim_for_closest(&mut self, graph: &mut impl Graph) -> Result<(), SearchError> {
        self.aim = Aim::Closest;
        self.goals.set(graph, &self.closest.cells, Approach::Exactly)
    }

    fn settle_for_closest(
        &mut self,
        graph: &mut impl Graph,
        view: Option<&View<'_>>,
        record: &mut Record,
    ) -> Result<(), SearchError> {
        if self.find_closest(graph, view, record) {
            self.aim_for_closest(graph)?;
            return self.begin_leg((graph, view), record);
        }
        (self.aim, self.method) = (Aim::Everything, Method::AStar);
        self.begin_a_star(graph);
        self.set_allowances(view);
        Ok(())
    }

    /// Finishes the query, and reprices the route if the maze was edited meanwhile. Edits that only
    /// raise costs leave the cost found a lower bound, so a route that still costs that is a cheapest one.
    #[inline]
    fn conclude(
        &mut self,
        graph: &mut impl Graph,
        record: &mut Record,
    ) -> Result<Outcome, SearchError> {
        if self.is_edited {
            let (query, mut motion) = (&self.query, Motion { graph, turns: self.turns() });
            let may_enter = query.enter_blocked_end && !query.stop_beside_end;
            let cost = motion.price(&record.route, (0, query.movement.facing), may_enter)?;
            let most = if query.tolerate_edits {
                self.cap().min(f64::MAX)
            } else {
                record.route.cost * LEEWAY
            };
            if cost > most {
                return Ok(Outcome::Stale);
            }
            record.route.cost = cost;
        }
        if self.query.all_best {
            self.a_star.waypoints.best_cells.sort_unstable();
            self.a_star.waypoints.best_cells.dedup();
        }
        Ok(if self.aim == Aim::Ends { Outcome::Found } else { Outcome::Closest })
    }
}
