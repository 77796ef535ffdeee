//! Runs the method of one leg, and asks the components about a leg that is slow.

use super::planner::{
    EXPANSIONS_BEFORE_COMPONENTS, Method, expansions_before_components, labelling_work,
};
use super::{Aim, Trip};
use crate::kernel::Progress;
use crate::layer::View;
use crate::record::{Record, Verdict};
use crate::space::Graph;
use crate::tiles::TileLeg;
use crate::uniform::Terrain;
use crate::{Algorithm, SearchError};

impl Trip {
    /// Sets how long a method that has just begun may run before anything else is tried.
    #[inline]
    pub(super) fn set_allowances(&mut self, view: Option<&View<'_>>) {
        let view = view.filter(|_| self.query.algorithm == Algorithm::Auto);
        self.until_tiles = view.filter(|_| self.method == Method::Jumps).and_then(|view| {
            self.plan.jumps_allowed(view, self.from(), self.goals.listed().unwrap_or_default())
        });
        self.until_components = view
            .filter(|view| {
                self.aim == Aim::Ends && (self.query.leave_blocked_start || !view.is_all_one())
            })
            .map(|view| expansions_before_components(self.method, view));
    }

    /// Runs the leg's method, as far as the query's budget and the allowances go.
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
        loop {
            if self.until_tiles == Some(0) {
                return Ok(Verdict::GaveUp);
            }
            if let Some(view) = view
                && self.until_components.take_if(|left| *left == 0).is_some()
            {
                self.label_components(view, record);
                if self.is_cut_off(view) {
                    self.edited_bound = f64::INFINITY;
                    return Ok(Verdict::NoRoute);
                }
            }
            // Repairs spend the budget, but not the allowances below, which tell when a leg is slow.
            if let Some(view) = view.filter(|_| self.method == Method::Tiles)
                && let Some(tables) = view.tables()
                && self.tiles.mend(&view.graph, &tables.tiles, &mut record.budget)
                    == Progress::Paused
            {
                return Ok(Verdict::Paused);
            }
            let allowances = [self.until_tiles, self.until_components].into_iter().flatten();
            let (budget, allowed) = (record.budget, allowances.fold(record.budget, u64::min));
            record.budget = allowed;
            let verdict = self.run_method(graph, view, record)?;
            let spent = allowed - record.budget;
            record.budget = budget - spent;
            let allowances = [&mut self.until_tiles, &mut self.until_components];
            allowances.into_iter().flatten().for_each(|left| *left -= spent);
            let is_allowance_spent =
                self.until_tiles == Some(0) || self.until_components == Some(0);
            if let Some(view) = view.filter(|_| verdict == Verdict::NoRoute) {
                self.note_no_route(view, record);
            }
            if verdict != Verdict::Paused || !is_allowance_spent {
                return Ok(verdict);
            }
        }
    }

    /// Whether the components show that no goal can be reached.
    #[inline]
    pub(super) fn is_cut_off(&self, view: &View<'_>) -> bool {
        let numbering = &view.graph.space.numbering;
        self.goals.listed().is_some_and(|goals| {
            view.reach(self.from())
                .is_some_and(|reaches| !goals.iter().any(|goal| reaches(numbering.spot(goal.cell))))
        })
    }

    /// Has the maze's components labelled, unless they are, or the query's budget has no room for a
    /// pass over the whole maze.
    #[inline]
    pub(super) fn label_components(&self, view: &View<'_>, record: &mut Record) {
        if !view.has_components()
            && labelling_work(view) <= self.query.budget / 2
            && view.label_components()
        {
            record.budget = record.budget.saturating_sub(labelling_work(view));
        }
    }

    /// Has the components labelled after a leg that was slow to find no route.
    #[cold]
    fn note_no_route(&self, view: &View<'_>, record: &mut Record) {
        let expansions = record.work + (self.query.budget - record.budget);
        let is_slow = self.until_components.is_some() && expansions > EXPANSIONS_BEFORE_COMPONENTS;
        if is_slow && self.query.max_cost == f64::INFINITY {
            self.label_components(view, record);
        }
    }

    #[inline]
    fn run_method(
        &mut self,
        graph: &mut impl Graph,
        view: Option<&View<'_>>,
        record: &mut Record,
    ) -> Result<Verdict, SearchError> {
        let goals = (self.aim != Aim::Everything).then_some(&self.goals);
        let Some(view) = view.filter(|_| self.method != Method::AStar) else {
            return self.a_star.run(graph, goals, record);
        };
        let (graph, goals) = (&view.graph, self.goals.listed().unwrap_or(&self.rim));
        match self.method {
            Method::Walk => Ok(self.walk.run(graph.space, record)),
            Method::Subgoals => {
                let subgoals = view.tables().and_then(|tables| tables.subgoals.as_ref());
                let ends = [
                    record.route.cells[self.before.0 - 1],
                    goals.first().map_or(0, |goal| goal.cell),
                ];
                let fits = |cell| graph.fits(graph.numbering().spot(cell));
                let dead_ends = &view.index()?.dead_ends;
                let found = subgoals.filter(|_| ends.into_iter().all(fits)).and_then(|subgoals| {
                    subgoals.route(dead_ends, ends, &mut self.lookup, &mut record.route)
                });
                Ok(found.map_or(Verdict::GaveUp, |()| Verdict::Arrived))
            }
            Method::Jumps => {
                let costs = if view.uneven == 0 { &[] } else { graph.costs };
                let diagonal = self.query.movement.diagonal();
                let (index, may_cross) = (view.index()?, self.plan.crosses);
                let terrain = Terrain { space: graph.space, index, costs, diagonal, may_cross };
                self.uniform.run(&terrain, goals, record)
            }
            _ => {
                let (start, cap) = (self.from(), self.cap() - self.before.1);
                let leg = TileLeg { start, goals, cap, tolerates_edits: self.query.tolerate_edits };
                self.tiles.run(graph, view.tables().map(|tables| &tables.tiles), &leg, record)
            }
        }
    }
}
