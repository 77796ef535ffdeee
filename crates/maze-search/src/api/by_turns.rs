//! The searches for a query that has movement points, which are a rule on its maze.

use super::field_query::FieldQuery;
use super::maze::Maze;
use super::outcome::Outcome;
use super::query::Query;
use super::searcher::Searcher;
use crate::SearchError;
use crate::field::Labels;
use crate::layer::Patches;
use crate::record::Record;
use crate::space::{Flow, RuledMaze};
use crate::trip::Pause;
use crate::watch::Watch;

impl Searcher {
    /// Begins `query`, or with none goes on with the one that is paused.
    #[inline(never)]
    pub(super) fn search_by_turns(
        &mut self,
        maze: &Maze,
        query: Option<&Query>,
    ) -> Result<Outcome, SearchError> {
        let asked = query.unwrap_or(&self.trip.query);
        asked.movement_points.refuse([
            (asked.straight, "the straightest route"),
            (asked.all_best, "every best cell"),
            (asked.enter_blocked_end && !asked.stop_beside_end, "entering a blocked end"),
            (asked.tolerate_edits, "tolerating edits"),
        ])?;
        let (rule, layer) = (asked.movement_points.rule(maze.size())?, maze.layer(asked.agent())?);
        let view = maze.view_for_route(&layer, asked, &mut self.patches)?;
        let mut graph = RuledMaze::raising(view.graph, &rule);
        let outcome = match query {
            Some(query) => self.trip.begin(&mut graph, None, query, &mut self.record),
            None => self.trip.run(&mut graph, None, &mut self.record),
        };
        let pause = (outcome == Ok(Outcome::Paused)).then(|| Pause::new(maze.ground.stamp(), None));
        self.conclude(outcome, pause)
    }
}

impl Maze {
    #[inline(never)]
    pub(super) fn fill_by_turns(
        &self,
        (labels, query): (&mut Labels, &FieldQuery),
        patches: &mut Patches,
        progress: (&mut Record, &mut Watch<'_>),
    ) -> Result<(), SearchError> {
        let points = &query.movement_points;
        points.refuse([(query.flow == Flow::Backward, "a field toward its sources")])?;
        let (rule, layer) = (points.rule(self.size())?, self.layer(query.agent())?);
        let view = self.patched_view(&layer, (&query.movement, query.overlay.as_ref()), patches)?;
        let mut graph = RuledMaze::raising(view.graph, &rule).for_field(query.least_value());
        labels.fill_by_search(query, &mut graph, progress)
    }
}
