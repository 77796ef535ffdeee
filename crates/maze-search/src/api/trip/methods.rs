//! Running the method of one leg, and handing the leg to the components or the tiles when it is slow.

use super::{Aim, Trip};
use crate::SearchError;
use crate::api::layer::View;
use crate::api::planner::Method;
use crate::record::{Record, Verdict};
use crate::space::{Graph, list_rim};
use crate::uniform::Terrain;

/// A route over the tiles may cost this much more than the cheapest.
const TILE_TOLERANCE: f64 = 1.0 + 1e-6;

impl Trip {
    /// Runs the leg's method. It asks the components once that has had its probation, and the tiles
    /// once it has had its head start.
    #[inline]
    pub(super) fn advance(
        &mut self,
        graph: &mut impl Graph,
        view: Option<&View<'_>>,
        record: &mut Record,
    ) -> Result<Verdict, SearchError> {
        if self.aim != Aim::Everything && self.goals.listed().is_some_and(<[_]>::is_empty) {
            return Ok(Verdict::NoRoute);
        }
        if let (Some(mut left), Some(view)) = (self.probation, view) {
            if let Some(verdict) = self.run_for(&mut left, graph, view, record)? {
                self.probation = Some(left);
                return Ok(verdict);
            }
            self.probation = None;
            if self.is_cut_off(view) {
                self.doubt = f64::INFINITY;
                return Ok(Verdict::NoRoute);
            }
        }
        if let (Some(mut left), Some(view)) = (self.head_start.take(), view) {
            if let Some(verdict) = self.run_for(&mut left, graph, view, record)? {
                self.head_start = Some(left);
                return Ok(verdict);
            }
            if self.route_by_tiles(view, record).is_some() {
                self.doubt = f64::INFINITY;
                let is_borderline = record.route.cost > self.cap()
                    && record.route.cost <= self.cap() * TILE_TOLERANCE;
                return Ok(if is_borderline { Verdict::GaveUp } else { Verdict::Arrived });
            }
        }
        self.run_method(graph, view, record)
    }

    /// Runs the leg's method on the expansions that are `left`. There is no verdict if it uses them up.
    #[inline]
    fn run_for(
        &mut self,
        left: &mut u64,
        graph: &mut impl Graph,
        view: &View<'_>,
        record: &mut Record,
    ) -> Result<Option<Verdict>, SearchError> {
        if *left == 0 {
            return Ok(None);
        }
        let (budget, allowed) = (record.budget, record.budget.min(*left));
        record.budget = allowed;
        let verdict = self.run_method(graph, Some(view), record)?;
        let spent = allowed - record.budget;
        (record.budget, *left) = (budget - spent, *left - spent);
        Ok((verdict != Verdict::Paused || *left > 0).then_some(verdict))
    }

    fn route_by_tiles(&mut self, view: &View<'_>, record: &mut Record) -> Option<()> {
        let goals = match self.goals.listed() {
            Some(goals) => goals,
            None => {
                let (query, numbering) = (&self.query, &view.graph.space.numbering);
                list_rim(query.ends(), query.within?, &query.movement, numbering, &mut self.rim)?;
                &self.rim
            }
        };
        let leg = (&mut record.route, self.before);
        self.plan.tables(view)?.route_by_tiles(view.graph, goals, &mut self.tables, leg)
    }

    /// Whether the components show that no goal can be reached.
    #[inline]
    pub(in crate::api) fn is_cut_off(&self, view: &View<'_>) -> bool {
        let numbering = &view.graph.space.numbering;
        self.goals.listed().is_some_and(|goals| {
            view.reach(self.from())
                .is_some_and(|reaches| !goals.iter().any(|goal| reaches(numbering.spot(goal.cell))))
        })
    }

    fn run_method(
        &mut self,
        graph: &mut impl Graph,
        view: Option<&View<'_>>,
        record: &mut Record,
    ) -> Result<Verdict, SearchError> {
        match view {
            Some(view) if self.method != Method::AStar => self.run_on_maze(view, record),
            _ => {
                self.a_star.run(graph, (self.aim != Aim::Everything).then_some(&self.goals), record)
            }
        }
    }

    fn run_on_maze(
        &mut self,
        view: &View<'_>,
        record: &mut Record,
    ) -> Result<Verdict, SearchError> {
        let (graph, goals) = (view.graph, self.goals.listed().unwrap_or_default());
        match self.method {
            Method::Walk => Ok(self.walk.run(graph.space, record)),
            Method::Tables => {
                let start = record.route.cells[self.before.0 - 1];
                let verdict = self.plan.tables(view).map_or(Verdict::GaveUp, |tables| {
                    let maze = (graph, view.index_if_made());
                    tables.route(maze, (start, goals), &mut self.tables, record)
                });
                if verdict == Verdict::GaveUp {
                    self.head_start = self.plan.head_start(view, &self.query, start, goals);
                }
                Ok(verdict)
            }
            _ => {
                let costs = if view.uneven == 0 { &[] } else { graph.costs };
                let terrain =
                    Terrain { space: graph.space, index: view.index()?, costs, pace: self.pace() };
                self.uniform.run(&terrain, goals, record)
            }
        }
    }
}
