use alloc::vec::Vec;
use core::ops::ControlFlow;

use grid_core::Map;
use grid_geometry::{Point, Size};

use super::field::Field;
use super::field_query::FieldQuery;
use super::maze::Maze;
use super::outcome::Outcome;
use super::query::Query;
use crate::cells::{Numbering, Spot};
use crate::field::FieldBuilder;
use crate::layer::{Patches, View};
use crate::record::Record;
use crate::space::{Link, Memo};
use crate::trip::{Pause, Plan, Resumer, Trip};
use crate::watch::Watch;
use crate::{Movement, Place, Route, SearchError};

/// A shortest route in four directions from the map's start to the nearest of its ends, or `None`
/// if there is no route.
///
/// For more than one search, or any option, keep a [`Maze`] and a [`Searcher`].
///
/// # Errors
///
/// If the map has no start or no end, or they are on walls.
pub fn solve(map: &Map) -> Result<Option<Route>, SearchError> {
    let start = map.start().ok_or(SearchError::Missing { place: Place::Start })?;
    let query = Query::any(start, map.ends().iter().copied());
    let mut searcher = Searcher::new();
    let outcome = searcher.search(&Maze::new(map.clone()), &query)?;
    Ok((outcome == Outcome::Found).then_some(searcher.record.route))
}

impl Maze {
    /// Whether an agent can get from one cell to the other, which it cannot if it does not fit at
    /// either. The maze keeps its connected components up to date, so this takes no search unless
    /// some thin wall or portal is one-way.
    ///
    /// # Errors
    ///
    /// If a point is outside the maze, a number of the movement is out of range, or it makes no sense
    /// on this maze.
    #[doc(alias = "reachable")]
    pub fn connected(
        &self,
        from: Point,
        to: Point,
        movement: impl Into<Movement>,
    ) -> Result<bool, SearchError> {
        let (movement, size) = (movement.into(), self.size());
        let layer = self.layer(movement.agent())?;
        let view = self.view(&layer, movement.agent().gait);
        if let Some((place, point)) = [(Place::Start, from), (Place::End, to)]
            .into_iter()
            .find(|&(_, point)| !size.contains(point))
        {
            return Err(SearchError::Outside { place, point, size });
        }
        let (components, space) = (view.components()?, view.graph.space);
        let component = |point| {
            Some(Spot::of(point))
                .filter(|&spot| space.fits(spot))
                .map(|spot| components.of(space.numbering.cell(spot)))
        };
        let are_joined = component(from).is_some_and(|one| component(to) == Some(one));
        let query = Query::new(from, to).movement(movement.turn_cost(0.0));
        Ok(are_joined
            && (!view.graph.is_directed || Searcher::new().search(self, &query)? == Outcome::Found))
    }
}

/// Runs searches, and keeps their memory for the next.
///
/// It serves any maze, and holds on to none. Once it has made a search as large as the one asked
/// for, it allocates nothing. It holds one search at a time: a new one drops a paused one.
///
/// ```
/// use maze_search::{Maze, Outcome, Point, Query, Searcher};
///
/// let (maze, mut searcher) = (Maze::new(".#.\n...".parse()?), Searcher::new());
/// let outcome = searcher.search(&maze, &Query::new(Point::new(0, 0), Point::new(2, 0)))?;
/// assert_eq!((outcome, searcher.route().cost()), (Outcome::Found, 4.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Searcher {
    pub(super) trip: Trip,
    pub(super) record: Record,
    pub(super) pause: Option<Pause>,
    resumer: Resumer,
    pub(super) memo: Memo,
    /// The portals of a maze under a rule.
    pub(super) links: Vec<Link>,
    pub(super) field: Field,
    pub(super) builder: FieldBuilder,
    pub(super) patches: Patches,
    /// Whether the last search had a patch.
    pub(super) is_patched: bool,
    /// What [`Searcher::route`] shows while a paused search holds half a route.
    no_route: Route,
}

impl Searcher {
    /// A searcher with no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Has `maze` study its map for `movement`, and takes the memory that most such searches need,
    /// so that the first is not slower. It drops a paused search, and leaves errors to the next.
    pub fn warm_up_for(&mut self, maze: &Maze, movement: impl Into<Movement>) {
        let query = Query::new(Point::ZERO, Point::ZERO).movement(movement);
        if let Ok(layer) = maze.layer(query.agent())
            && let view = maze.view(&layer, &query.movement)
            && let Ok(plan) = Plan::new(Some(&view), &query)
        {
            view.label_components();
            self.trip.warm_up(&view, plan, &mut self.record);
        }
        self.clear_for(maze.size());
    }

    /// Searches `maze`.
    ///
    /// # Errors
    ///
    /// If a point is outside the maze, or blocked with no option that allows it; if a number is out
    /// of range; if two options make no sense together; if the algorithm named cannot honour the
    /// query; or if there is not enough memory.
    pub fn search(&mut self, maze: &Maze, query: &Query) -> Result<Outcome, SearchError> {
        self.clear_for(maze.size());
        if query.movement_points.is_set() {
            return self.search_by_turns(maze, Some(query));
        }
        let layer = maze.layer(query.agent())?;
        // A prepared route takes a microsecond, of which copying a view about would be a twentieth.
        let view = &match query.overlay.is_some() || query.leave_blocked_start {
            true => maze.view_for_route(&layer, query, &mut self.patches)?,
            false => View::new(&maze.ground, &layer, &query.movement),
        };
        self.is_patched = view.graph.patch.is_some();
        let outcome = self.trip.begin(&mut { view.graph }, Some(view), query, &mut self.record);
        let pause = matches!(outcome, Ok(Outcome::Paused))
            .then(|| Pause::new(maze.ground.stamp(), Some(view)));
        self.conclude(outcome, pause)
    }

    /// Gives a paused search another budget. `maze` must be the one that it began on.
    ///
    /// It takes in the edits made meanwhile, and its route is a cheapest one in the maze as it is at
    /// the end. It is [stale](Outcome::Stale) only if an edit may have changed its answer.
    ///
    /// # Errors
    ///
    /// If no search is paused.
    pub fn resume(&mut self, maze: &Maze) -> Result<Outcome, SearchError> {
        let pause = self.pause.take().ok_or(SearchError::NotPaused)?;
        if self.trip.query.movement_points.is_set() {
            return match pause.stamp == maze.ground.stamp() {
                true => self.search_by_turns(maze, None),
                false => self.conclude(Ok(Outcome::Stale), None),
            };
        }
        let Self { trip, record, resumer, patches, .. } = self;
        let edits = maze.ground.history.since(maze.map(), pause.stamp);
        let (Some(edits), Ok(layer)) = (edits, maze.layer(trip.query.agent())) else {
            return self.conclude(Ok(Outcome::Stale), None);
        };
        let view = maze.view_for_route(&layer, &trip.query, patches)?;
        let outcome = match resumer.catch_up(trip, (&view, pause), edits, record) {
            Ok(true) => trip.run(&mut { view.graph }, Some(&view), record),
            other => other.map(|_| Outcome::Stale),
        };
        let pause = Pause::new(maze.ground.stamp(), Some(&view));
        self.conclude(outcome, Some(pause))
    }

    /// Builds a field over `maze`. Clone it to keep it past this searcher's next field.
    ///
    /// # Errors
    ///
    /// If there is no source, one is outside the maze or all are blocked, or if the range or a
    /// number of the movement is out of range.
    pub fn field(&mut self, maze: &Maze, query: &FieldQuery) -> Result<&Field, SearchError> {
        self.watched_field(maze, query, &mut Watch::default())
    }

    /// As [`Searcher::field`], and calls `progress` about once a millisecond with the share that is
    /// done, from 0 to 1. It stops if that breaks.
    ///
    /// # Errors
    ///
    /// As [`Searcher::field`], or [`SearchError::Stopped`].
    pub fn field_with_progress(
        &mut self,
        maze: &Maze,
        query: &FieldQuery,
        mut progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<&Field, SearchError> {
        self.watched_field(maze, query, &mut Watch::new(&mut progress))
    }

    fn watched_field(
        &mut self,
        maze: &Maze,
        query: &FieldQuery,
        watch: &mut Watch<'_>,
    ) -> Result<&Field, SearchError> {
        self.clear_for(maze.size());
        self.field.labels.clear(query);
        self.field.query.copy_from(query);
        (self.field.stamp, self.field.is_by_rule) = (None, false);
        if query.movement_points.is_set() {
            let field = (&mut self.field.labels, query);
            maze.fill_by_turns(field, &mut self.patches, (&mut self.record, watch))?;
            return Ok(&self.field);
        }
        let layer = maze.layer(query.agent())?;
        let view = maze.patched_view(
            &layer,
            (&query.movement, query.overlay.as_ref()),
            &mut self.patches,
        )?;
        let labels = &mut self.field.labels;
        let filled = self.builder.fill(labels, query, view.graph, (&mut self.record, watch));
        filled.inspect_err(|_| labels.clear(query))?;
        self.field.stamp = Some(maze.ground.stamp());
        Ok(&self.field)
    }

    /// Gives up the field that was built last, which spares a copy of a large one.
    pub fn take_field(&mut self) -> Field {
        core::mem::take(&mut self.field)
    }

    /// Brings `field` up to date with the edits of `maze` since it was built, in time that follows
    /// what changed. After a change of portals, or more than 16,384 edits, it is built again.
    ///
    /// ```
    /// use maze_search::{FieldQuery, Maze, Point, Searcher};
    ///
    /// let (mut maze, mut searcher) = (Maze::new("...\n...".parse()?), Searcher::new());
    /// let mut field = searcher.field(&maze, &FieldQuery::toward([Point::new(0, 0)]))?.clone();
    /// maze.set_wall(Point::new(1, 0), true)?;
    /// searcher.repair(&maze, &mut field)?;
    /// assert_eq!(field.distance(Point::new(2, 0)), Some(4.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Searcher::field`], as when every source has been blocked. It can be repaired later. A field
    /// that was built by a rule cannot be repaired.
    pub fn repair(&mut self, maze: &Maze, field: &mut Field) -> Result<(), SearchError> {
        self.clear_for(maze.size());
        let Field { query, stamp, labels, is_by_rule: false } = field else {
            let reason = "the field does not keep the rule; build it again";
            return Err(SearchError::Conflict { option: "a repair", other: "a rule", reason });
        };
        if query.movement_points.is_set() {
            return maze.fill_by_turns(
                (labels, query),
                &mut self.patches,
                (&mut self.record, &mut Watch::default()),
            );
        }
        let layer = maze.layer(query.agent())?;
        let view = maze.patched_view(
            &layer,
            (&query.movement, query.overlay.as_ref()),
            &mut self.patches,
        )?;
        match stamp.take().and_then(|stamp| maze.ground.history.since(maze.map(), stamp)) {
            Some(edits) => {
                self.builder.repair(labels, query, (view.graph, edits), &mut self.record)
            }
            None => self.builder.fill(
                labels,
                query,
                view.graph,
                (&mut self.record, &mut Watch::default()),
            ),
        }?;
        *stamp = Some(maze.ground.stamp());
        Ok(())
    }

    /// The last search's route. Unless the outcome was found or closest, it is empty, and its cost
    /// is infinite.
    pub fn route(&self) -> &Route {
        if self.pause.is_some() { &self.no_route } else { &self.record.route }
    }

    /// Every cell that is on any cheapest route, row by row, if the last search found one and its
    /// query asked for [`all_best`](Query::all_best).
    pub fn best_cells(&self) -> impl ExactSizeIterator<Item = Point> + Clone {
        self.points(if self.route().is_empty() {
            &[]
        } else {
            &self.trip.a_star.waypoints.best_cells
        })
    }

    /// How many cells the last search has looked at: the length of [`Searcher::explored`].
    pub fn visited(&self) -> u64 {
        self.record.explored_count() as u64
    }

    /// The work that the last search has done, in the expansions that a [budget](Query::budget) counts.
    pub fn work(&self) -> u64 {
        self.record.work
    }

    /// The name of the method that served the last leg of the last search, for tests and benchmarks.
    #[doc(hidden)]
    pub fn method(&self) -> &'static str {
        self.trip.method()
    }

    /// The cells that the last search has looked at, in order. A cell comes again for each leg and
    /// each heading that reaches it. Jump point search lists only the cells where it stopped, and the
    /// tables of a prepared maze list none. Sweeps list a tile of 15 × 15 cells at a time.
    pub fn explored(&self) -> impl ExactSizeIterator<Item = Point> + Clone {
        self.record.explored_cells().map(|cell| self.record.route.numbering.spot(cell).point())
    }

    fn points<'a>(&'a self, cells: &'a [u32]) -> impl ExactSizeIterator<Item = Point> + Clone {
        cells.iter().map(|&cell| self.record.route.numbering.spot(cell).point())
    }

    #[inline]
    pub(super) fn clear_for(&mut self, size: Size) {
        if self.record.route.numbering.size != size {
            self.record.route.numbering = Numbering::new(size);
        }
        self.pause = None;
        self.record.explored.clear();
        self.record.swept.clear();
        self.record.work = 0;
        self.record.route.truncate(0, 0.0);
        self.trip.a_star.waypoints.clear();
    }

    #[inline]
    pub(super) fn conclude(
        &mut self,
        outcome: Result<Outcome, SearchError>,
        pause: Option<Pause>,
    ) -> Result<Outcome, SearchError> {
        match outcome {
            Ok(Outcome::Found | Outcome::Closest) => {}
            Ok(Outcome::Paused) => self.pause = pause,
            _ => self.record.route.truncate(0, 0.0),
        }
        outcome
    }
}
