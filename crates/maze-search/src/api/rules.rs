//! Searching by a caller's rule, over the caller's own grid or on a maze.

use grid_geometry::Point;

use self::sealed::Sealed;
use super::field::Field;
use super::field_query::FieldQuery;
use super::maze::Maze;
use super::outcome::Outcome;
use super::query::Query;
use super::searcher::Searcher;
use crate::space::RuledMaze;
use crate::trip::Pause;
use crate::watch::Watch;
use crate::{Move, Rule, SearchError};

/// What prices a [`Rule`]'s moves: the closure of [`Rule::new`], or the [`OnMaze`] of [`Rule::on`].
pub trait Pricing: Sealed {}

impl<F: Fn(Point, Point) -> Option<f64>> Pricing for F {}
impl<F: Fn(&Move) -> Option<f64>> Pricing for OnMaze<'_, F> {}

/// A maze and a closure, as [`Rule::on`] keeps them.
#[derive(Clone, Copy, Debug)]
pub struct OnMaze<'a, F> {
    maze: &'a Maze,
    price: F,
}

impl<'a, F: Fn(&Move) -> Option<f64>> Rule<OnMaze<'a, F>> {
    /// A rule that stands on `maze`, with its walls, hexagons, seams, portals and costs. `price` is asked
    /// about each [`Move`] that the maze allows, and gives its whole cost, or `None` to forbid it.
    ///
    /// It may read the [cost so far](Move::so_far), as long as arriving later never pays: the cost so
    /// far plus the price must not fall as the cost so far rises. No price may be below `least_cost`
    /// times the move's length. Corners, size and clearance go by the maze's walls alone.
    ///
    /// ```
    /// use maze_search::{Maze, Outcome, Point, Query, Rule, Searcher};
    ///
    /// let mut maze = Maze::new("....".parse()?);
    /// maze.set_cost(Point::new(2, 0), 3.0)?;
    /// // A unit has three points a turn, and loses those that do not pay for its next move.
    /// let by_turns = Rule::on(&maze, 1.0, |step| {
    ///     let left = 3.0 - step.so_far() % 3.0;
    ///     Some(if step.cost() > left { left + step.cost() } else { step.cost() })
    /// })?;
    /// let (mut searcher, query) = (Searcher::new(), Query::new(Point::new(0, 0), Point::new(3, 0)));
    /// assert_eq!(searcher.search_by(&by_turns, &query)?, Outcome::Found);
    /// assert_eq!(searcher.route().cost(), 7.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Rule::new`].
    #[doc(alias = "movement points", alias = "zone of control", alias = "time-dependent")]
    pub fn on(maze: &'a Maze, least_cost: f64, price: F) -> Result<Self, SearchError> {
        Self::checked(maze.size(), least_cost, OnMaze { maze, price })
    }
}

impl Searcher {
    /// Searches by the caller's own `rule`, with A*.
    ///
    /// # Errors
    ///
    /// As [`Searcher::search`], or if the rule gives a cost that is out of range.
    pub fn search_by<F: Pricing>(
        &mut self,
        rule: &Rule<F>,
        query: &Query,
    ) -> Result<Outcome, SearchError> {
        self.clear_for(rule.size());
        self.memo.clear();
        query.movement_points.refuse([(true, "a caller's rule")])?;
        let outcome = F::begin(rule, self, query);
        let pause = (outcome == Ok(Outcome::Paused)).then(|| Pause::new(F::stamp(rule), None));
        self.conclude(outcome, pause)
    }

    /// As [`Searcher::resume`], for a search by a rule. Any edit of the maze under the rule makes it
    /// [stale](Outcome::Stale). The searcher cannot see into the caller's own tiles, so after changing
    /// those, search again.
    ///
    /// # Errors
    ///
    /// If no search is paused, or the rule gives a cost that is out of range.
    pub fn resume_by<F: Pricing>(&mut self, rule: &Rule<F>) -> Result<Outcome, SearchError> {
        let pause = self.pause.take().ok_or(SearchError::NotPaused)?;
        let outcome = match pause.stamp == F::stamp(rule) {
            true => F::resume(rule, self),
            false => Ok(Outcome::Stale),
        };
        self.conclude(outcome, Some(pause))
    }

    /// Builds a field by the caller's own `rule`. After edits, build it again: it cannot be repaired.
    ///
    /// # Errors
    ///
    /// As [`Searcher::field`], or if the rule gives a cost that is out of range.
    pub fn field_by<F: Pricing>(
        &mut self,
        rule: &Rule<F>,
        query: &FieldQuery,
    ) -> Result<&Field, SearchError> {
        self.clear_for(rule.size());
        self.memo.clear();
        self.field.query.copy_from(query);
        (self.field.stamp, self.field.is_by_rule) = (None, true);
        query.movement_points.refuse([(true, "a caller's rule")])?;
        F::fill(rule, self, query)?;
        Ok(&self.field)
    }
}

mod sealed {
    use crate::{FieldQuery, Outcome, Query, Rule, SearchError, Searcher};

    /// Each method makes the rule's graph, and hands it to the searcher's trip or field.
    pub trait Sealed: Sized {
        /// All that can be known of whether two rules are the same.
        fn stamp(rule: &Rule<Self>) -> u64;
        fn begin(
            rule: &Rule<Self>,
            by: &mut Searcher,
            query: &Query,
        ) -> Result<Outcome, SearchError>;
        fn resume(rule: &Rule<Self>, by: &mut Searcher) -> Result<Outcome, SearchError>;
        fn fill(
            rule: &Rule<Self>,
            by: &mut Searcher,
            query: &FieldQuery,
        ) -> Result<(), SearchError>;
    }
}

impl<F: Fn(Point, Point) -> Option<f64>> Sealed for F {
    fn stamp(rule: &Rule<F>) -> u64 {
        rule.stamp()
    }

    fn begin(rule: &Rule<F>, by: &mut Searcher, query: &Query) -> Result<Outcome, SearchError> {
        let mut graph = rule.graph((query.agent(), query.overlay.as_ref()), &mut by.memo)?;
        by.trip.begin(&mut graph, None, query, &mut by.record)
    }

    fn resume(rule: &Rule<F>, by: &mut Searcher) -> Result<Outcome, SearchError> {
        let mut graph = rule.graph((by.trip.query.agent(), None), &mut by.memo)?;
        by.trip.run(&mut graph, None, &mut by.record)
    }

    fn fill(rule: &Rule<F>, by: &mut Searcher, query: &FieldQuery) -> Result<(), SearchError> {
        let mut graph = rule.graph((query.agent(), query.overlay.as_ref()), &mut by.memo)?;
        by.field.labels.fill_by_search(query, &mut graph, (&mut by.record, &mut Watch::default()))
    }
}

impl<F: Fn(&Move) -> Option<f64>> Sealed for OnMaze<'_, F> {
    fn stamp(rule: &Rule<Self>) -> u64 {
        rule.stamp() ^ rule.cost.maze.ground.stamp()
    }

    fn begin(rule: &Rule<Self>, by: &mut Searcher, query: &Query) -> Result<Outcome, SearchError> {
        let conflict = |option, reason| {
            Err(SearchError::Conflict { option, other: "a rule on a maze", reason })
        };
        if query.enter_blocked_end && !query.stop_beside_end {
            return conflict(
                "entering a blocked end",
                "it prices only the moves that the maze allows",
            );
        } else if query.tolerate_edits {
            return conflict("tolerating edits", "any edit makes its search stale");
        }
        let (Self { maze, price }, least_cost) = (&rule.cost, rule.least_cost);
        let layer = maze.layer(query.agent())?;
        let view = maze.view_for_route(&layer, query, &mut by.patches)?;
        by.is_patched = view.graph.patch.is_some();
        let mut graph = RuledMaze::new(view.graph, (price, least_cost), &mut by.links);
        by.trip.begin(&mut graph, None, query, &mut by.record)
    }

    fn resume(rule: &Rule<Self>, by: &mut Searcher) -> Result<Outcome, SearchError> {
        let (Self { maze, price }, least_cost) = (&rule.cost, rule.least_cost);
        let layer = maze.layer(by.trip.query.agent())?;
        let view = maze.view_for_route(&layer, &by.trip.query, &mut by.patches)?;
        let mut graph = RuledMaze::new(view.graph, (price, least_cost), &mut by.links);
        by.trip.run(&mut graph, None, &mut by.record)
    }

    fn fill(rule: &Rule<Self>, by: &mut Searcher, query: &FieldQuery) -> Result<(), SearchError> {
        let (Self { maze, price }, least_cost) = (&rule.cost, rule.least_cost);
        let (layer, overlay) = (maze.layer(query.agent())?, query.overlay.as_ref());
        let view = maze.patched_view(&layer, (&query.movement, overlay), &mut by.patches)?;
        let mut graph = RuledMaze::new(view.graph, (price, least_cost), &mut by.links)
            .for_field(query.least_value());
        by.field.labels.fill_by_search(query, &mut graph, (&mut by.record, &mut Watch::default()))
    }
}
