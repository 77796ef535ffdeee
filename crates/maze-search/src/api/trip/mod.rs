//! A query in progress: its legs, from stop to stop, and the method that serves each.

mod methods;

use alloc::vec::Vec;

use grid_geometry::Point;

use super::checks::check_query;
use super::layer::View;
use super::outcome::Outcome;
use super::planner::{Method, Plan};
use super::query::Query;
use crate::cells::Spot;
use crate::general::{AStar, Closest, Leg};
use crate::prepared::TableSearch;
use crate::record::{Record, Verdict};
use crate::space::{Approach, Flow, Goal, Goals, Graph, Motion, Pace};
use crate::uniform::{Uniform, Walk};
use crate::{Algorithm, SearchError};

/// A leg that takes so many expansions asks whether its goals can be reached at all.
const PROBATION: u64 = 48;
/// Covers the rounding in a route's cost, and the bias against diagonals.
const LEEWAY: f64 = 1.0 + 2e-9;

/// What a leg is looking for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Aim {
    #[default]
    Ends,
    /// The ends cannot be reached, so it is finding all that can.
    Everything,
    /// The closest of those cells.
    Closest,
}

/// Its functions take the graph, and also the maze's view unless the graph is a caller's rule.
#[derive(Clone, Debug)]
pub(super) struct Trip {
    pub(super) query: Query,
    pub(super) plan: Plan,
    /// How many waypoints are behind it.
    pub(super) leg: usize,
    pub(super) aim: Aim,
    pub(super) method: Method,
    /// The cells and the cost of the route before this leg.
    pub(super) before: (usize, f64),
    /// The expansions left before components are consulted.
    probation: Option<u64>,
    /// The expansions left before the tiles are.
    head_start: Option<u64>,
    /// Whether it has been resumed on an edited maze.
    pub(super) is_edited: bool,
    /// No route of this leg that an edit has changed costs less than this.
    pub(super) doubt: f64,
    pub(super) goals: Goals,
    rim: Vec<Goal>,
    pub(super) closest: Closest,
    pub(super) a_star: AStar,
    pub(super) uniform: Uniform,
    pub(super) tables: TableSearch,
    walk: Walk,
}

impl Default for Trip {
    fn default() -> Self {
        let (plan, leg, aim, method, before, probation, is_edited, doubt) = Default::default();
        let (goals, closest, a_star, uniform, tables, walk) = Default::default();
        let query = Query::any(Point::ZERO, []);
        Self {
            query,
            plan,
            leg,
            aim,
            method,
            before,
            probation,
            head_start: None,
            is_edited,
            doubt,
            goals,
            rim: Vec::new(),
            closest,
            a_star,
            uniform,
            tables,
            walk,
        }
    }
}

impl Trip {
    pub(super) fn begin(
        &mut self,
        graph: &mut impl Graph,
        view: Option<&View<'_>>,
        query: &Query,
        record: &mut Record,
    ) -> Result<Outcome, SearchError> {
        check_query(graph, query)?;
        self.plan = Plan::new(view, query)?;
        self.query.copy_from(query);
        (self.leg, self.aim, self.is_edited) = (0, Aim::Ends, false);
        record.route.cells.push(graph.numbering().cell(Spot::of(query.start)));
        self.set_goals(graph)?;
        self.begin_leg(graph, record)?;
        self.run(graph, view, record)
    }

    pub(super) fn run(
        &mut self,
        graph: &mut impl Graph,
        view: Option<&View<'_>>,
        record: &mut Record,
    ) -> Result<Outcome, SearchError> {
        record.budget = self.query.budget;
        loop {
            let verdict = self.advance(graph, view, record)?;
            if verdict == Verdict::Paused {
                return Ok(Outcome::Paused);
            }
            let is_sure = match verdict {
                Verdict::Arrived => (record.route.cost - self.before.1) * LEEWAY < self.doubt,
                _ => self.doubt == f64::INFINITY && verdict == Verdict::NoRoute,
            };
            if !is_sure {
                self.begin_method(graph, Some(self.method), record)?;
            } else if verdict == Verdict::NoRoute || record.route.cost > self.cap() {
                if !self.query.closest || self.aim == Aim::Closest {
                    return Ok(if self.aim == Aim::Closest {
                        Outcome::Stale
                    } else {
                        Outcome::Unreachable
                    });
                }
                record.route.truncate(self.before.0, self.before.1);
                self.settle_for_closest(graph, view, record)?;
            } else if self.is_last_leg() {
                return self.conclude(graph, record);
            } else {
                self.leg += 1;
                self.set_goals(graph)?;
                self.begin_leg(graph, record)?;
            }
        }
    }

    #[inline]
    pub(super) fn pace(&self) -> Pace {
        Pace::new(&self.query.movement, Flow::Forward)
    }

    #[inline]
    fn cap(&self) -> f64 {
        self.query.max_cost * LEEWAY
    }

    #[inline]
    fn is_last_leg(&self) -> bool {
        self.leg == self.query.via.len() || self.aim != Aim::Ends
    }

    #[inline]
    pub(super) fn from(&self) -> Spot {
        Spot::of(self.query.stops(self.leg).0)
    }

    #[inline]
    pub(super) fn set_goals(&mut self, graph: &mut impl Graph) -> Result<(), SearchError> {
        let query = &self.query;
        let approach = match query.within {
            _ if self.leg < query.via.len() => Approach::OntoOpen,
            Some(steps) => Approach::Within { steps, side: query.movement.agent_size },
            None if query.stop_beside_end => Approach::Beside,
            None if query.enter_blocked_end => Approach::OntoAny,
            None => Approach::OntoOpen,
        };
        self.goals.set(graph, self.pace(), query.stops(self.leg).1, approach)
    }

    #[inline]
    fn begin_leg(
        &mut self,
        graph: &mut impl Graph,
        record: &mut Record,
    ) -> Result<(), SearchError> {
        (self.before, self.head_start) = ((record.route.cells.len(), record.route.cost), None);
        self.begin_method(graph, None, record)?;
        let is_asked = self.query.algorithm == Algorithm::Auto && self.aim == Aim::Ends;
        self.probation =
            is_asked.then_some(if self.method == Method::Tables { 0 } else { PROBATION });
        Ok(())
    }

    /// Begins the leg afresh, so that a method that has `failed` leaves nothing behind.
    #[inline]
    pub(super) fn begin_method(
        &mut self,
        graph: &mut impl Graph,
        failed: Option<Method>,
        record: &mut Record,
    ) -> Result<(), SearchError> {
        record.route.truncate(self.before.0, self.before.1);
        let (from, query) = (self.from(), &self.query);
        let start = graph.numbering().cell(from);
        let is_open = graph.fits(from);
        let leaves_goal = !is_open && self.goals.at(start, from).next().is_some();
        self.method = self.plan.method(&self.goals, leaves_goal, failed);
        self.doubt = f64::INFINITY;
        match self.method {
            Method::Walk => {
                let end = graph.numbering().cell(Spot::of(query.ends()[0]));
                self.walk.begin(record, query.algorithm, [start, end])?;
            }
            Method::Tables => {}
            Method::Uniform => {
                let must_jump = query.algorithm == Algorithm::JumpPoint;
                self.uniform.begin((start, is_open), self.cap() - self.before.1, must_jump);
            }
            Method::AStar => self.begin_a_star(graph),
        }
        Ok(())
    }

    fn begin_a_star(&mut self, graph: &mut impl Graph) {
        let Query { straight, all_best, movement, .. } = self.query;
        let (from, pace, cap, is_last) = (self.from(), self.pace(), self.cap(), self.is_last_leg());
        let leg = Leg { from, facing: movement.facing, pace, cap, is_last, straight, all_best };
        self.a_star.begin(
            graph,
            leg,
            (self.aim != Aim::Everything).then_some(&self.goals),
            self.before.1,
        );
    }

    /// Finds the closest cells, if a search that has been everywhere, or the components, can tell.
    pub(super) fn find_closest(&mut self, graph: &impl Graph, view: Option<&View<'_>>) -> bool {
        let (ends, is_capped) = (self.query.stops(self.leg).1, self.query.max_cost < f64::INFINITY);
        let view = view.filter(|view| {
            !view.is_directed && !is_capped && self.query.algorithm == Algorithm::Auto
        });
        if self.aim == Aim::Everything {
            self.closest
                .find(graph, ends, |spot| self.a_star.has_reached(graph.numbering().cell(spot)));
        } else if let Some(reaches) = view.and_then(|view| view.reach(self.from())) {
            self.closest.find(graph, ends, reaches);
        } else {
            return false;
        }
        true
    }

    pub(super) fn aim_for_closest(&mut self, graph: &mut impl Graph) -> Result<(), SearchError> {
        self.aim = Aim::Closest;
        self.goals.set(graph, self.pace(), &self.closest.cells, Approach::Exactly)
    }

    fn settle_for_closest(
        &mut self,
        graph: &mut impl Graph,
        view: Option<&View<'_>>,
        record: &mut Record,
    ) -> Result<(), SearchError> {
        if self.find_closest(graph, view) {
            self.aim_for_closest(graph)?;
            return self.begin_leg(graph, record);
        }
        (self.aim, self.method, self.probation) = (Aim::Everything, Method::AStar, None);
        self.head_start = None;
        self.begin_a_star(graph);
        Ok(())
    }

    /// A search goes on through edits that only raise costs, since what it finds is then a lower
    /// bound. So if its route still costs what it did, it is still a cheapest one.
    #[inline]
    fn conclude(
        &mut self,
        graph: &mut impl Graph,
        record: &mut Record,
    ) -> Result<Outcome, SearchError> {
        if self.is_edited {
            let (query, mut motion) = (&self.query, Motion { graph, pace: self.pace() });
            let may_enter = query.enter_blocked_end && !query.stop_beside_end;
            let cost = motion.price(&record.route, (0, query.movement.facing), may_enter)?;
            if cost > record.route.cost * LEEWAY {
                return Ok(Outcome::Stale);
            }
            record.route.cost = cost;
        }
        if self.query.all_best {
            self.a_star.relay.best_cells.sort_unstable();
            self.a_star.relay.best_cells.dedup();
        }
        Ok(if self.aim == Aim::Ends { Outcome::Found } else { Outcome::Closest })
    }
}
