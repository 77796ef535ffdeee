use grid_core::Map;
use grid_geometry::Point;

use crate::general::{Ground, MazeGround};
use crate::prepared::Lookup;
use crate::scratch::{Scratch, touch};
use crate::trip::{Trip, check};
use crate::{Field, FieldQuery, Maze, Place, PreparedMaze, Query, Route, Rule, SearchError};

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
    Ok((outcome == Outcome::Found).then_some(searcher.scratch.route))
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub enum Outcome {
    /// [`Searcher::route`] is a route to an end.
    Found,
    /// No end can be reached, and [`Searcher::route`] goes as near as it can.
    Closest,
    /// No end can be reached.
    Unreachable,
    /// The budget is spent. [`Searcher::resume`] goes on.
    Paused,
    /// The maze was edited while the search was paused, so it must be asked again.
    Stale,
}

/// Runs searches, and keeps their memory for the next.
///
/// It serves any maze, and holds on to none. Once it has made a search as large as the one asked
/// for, it allocates nothing. It holds one search at a time: a new one drops a paused one.
#[derive(Clone, Debug, Default)]
pub struct Searcher {
    trip: Trip,
    scratch: Scratch,
    lookup: Lookup,
    field: Field,
    /// What [`Searcher::route`] shows while a paused search holds half a route.
    no_route: Route,
}

impl Searcher {
    /// A searcher with no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the memory that most searches of `maze` need now, so that the first are not slower.
    /// It drops a paused search.
    pub fn warm_up(&mut self, maze: &Maze) {
        self.clear();
        let cells = maze.size().area();
        let listed = cells.min(1 << 16);
        self.scratch.marks.warm_up(cells, listed);
        self.scratch.queue.reserve(listed / 4);
        touch(&mut self.scratch.explored, listed);
        touch(&mut self.scratch.route.cells, listed);
        if maze.is_uniform() {
            self.trip.uniform.warm_up(cells, listed);
        } else {
            self.trip.general.warm_up(cells);
        }
        self.clear();
    }

    /// As [`Searcher::warm_up`], for [`Searcher::search_prepared`].
    pub fn warm_up_prepared(&mut self, prepared: &PreparedMaze) {
        self.warm_up(prepared.maze());
        self.lookup.warm_up(prepared);
    }

    /// Searches `maze`.
    ///
    /// # Errors
    ///
    /// If a point is outside the maze, or blocked with no option that allows it; if a number of the
    /// movement is out of range; or if the algorithm named cannot honour the query.
    pub fn search(&mut self, maze: &Maze, query: &Query) -> Result<Outcome, SearchError> {
        self.begin(&MazeGround::new(maze, &query.movement), Some(maze), query)
    }

    /// Searches by the caller's own `rule`, with A*.
    ///
    /// # Errors
    ///
    /// As [`Searcher::search`], or if the rule gives a cost that is out of range.
    pub fn search_by<F>(&mut self, rule: &Rule<F>, query: &Query) -> Result<Outcome, SearchError>
    where
        F: Fn(Point, Point) -> Option<f64>,
    {
        self.begin(&rule.ground(&query.movement), None, query)
    }

    /// Finds a shortest route in a prepared maze, under the rule that it was prepared for.
    ///
    /// # Errors
    ///
    /// If `start` or `end` is outside the maze or on a wall.
    pub fn search_prepared(
        &mut self,
        prepared: &PreparedMaze,
        start: Point,
        end: Point,
    ) -> Result<Outcome, SearchError> {
        self.clear();
        let query = Query::new(start, end).movement(prepared.diagonals());
        check(&MazeGround::new(prepared.maze(), &query.movement), &query)?;
        match self.lookup.search(prepared, &mut self.scratch, start, end) {
            Some(outcome) => self.conclude(Ok(outcome)),
            None => self.search(prepared.maze(), &query),
        }
    }

    /// Gives a paused search another budget. `maze` must be the one that it began on, unedited.
    ///
    /// # Errors
    ///
    /// If no search is paused.
    pub fn resume(&mut self, maze: &Maze) -> Result<Outcome, SearchError> {
        self.go_on(&MazeGround::new(maze, &self.trip.query.movement), Some(maze))
    }

    /// As [`Searcher::resume`], for a search by a rule. The searcher cannot see into the caller's
    /// tiles, so after changing them, search again.
    ///
    /// # Errors
    ///
    /// If no search is paused, or the rule gives a cost that is out of range.
    pub fn resume_by<F>(&mut self, rule: &Rule<F>) -> Result<Outcome, SearchError>
    where
        F: Fn(Point, Point) -> Option<f64>,
    {
        self.go_on(&rule.ground(&self.trip.query.movement), None)
    }

    /// Builds a field over `maze`. Clone it to keep it past this searcher's next field.
    ///
    /// # Errors
    ///
    /// If there is no source, one is outside the maze or all are blocked, or if the range or a
    /// number of the movement is out of range.
    pub fn field(&mut self, maze: &Maze, query: &FieldQuery) -> Result<&Field, SearchError> {
        self.fill_field(&MazeGround::new(maze, &query.movement), query)
    }

    /// Builds a field by the caller's own `rule`.
    ///
    /// # Errors
    ///
    /// As [`Searcher::field`], or if the rule gives a cost that is out of range.
    pub fn field_by<F>(&mut self, rule: &Rule<F>, query: &FieldQuery) -> Result<&Field, SearchError>
    where
        F: Fn(Point, Point) -> Option<f64>,
    {
        self.fill_field(&rule.ground(&query.movement), query)
    }

    /// The last search's route. It is empty unless the outcome was found or closest.
    pub fn route(&self) -> &Route {
        if self.trip.paused_on.is_some() { &self.no_route } else { &self.scratch.route }
    }

    /// How many cells the last search has looked at: the length of [`Searcher::explored`].
    pub fn visited(&self) -> u64 {
        self.scratch.explored.len() as u64
    }

    /// The cells that the last search has looked at, in order. A cell comes again for each leg and
    /// each heading that reaches it. Jump point search lists only the cells where it stopped.
    pub fn explored(&self) -> impl ExactSizeIterator<Item = Point> + Clone {
        self.scratch.explored.iter().map(|&cell| self.scratch.route.numbering.spot(cell).point())
    }

    fn clear(&mut self) {
        self.trip.paused_on = None;
        self.scratch.explored.clear();
        self.scratch.route.clear();
    }

    fn begin(
        &mut self,
        ground: &impl Ground,
        maze: Option<&Maze>,
        query: &Query,
    ) -> Result<Outcome, SearchError> {
        self.clear();
        let outcome = self.trip.begin(ground, maze, query, &mut self.scratch);
        self.conclude(outcome)
    }

    fn go_on(&mut self, ground: &impl Ground, maze: Option<&Maze>) -> Result<Outcome, SearchError> {
        let outcome = match self.trip.paused_on.take().ok_or(SearchError::NotPaused)? {
            stamp if stamp == ground.stamp() => self.trip.run(ground, maze, &mut self.scratch),
            _ => Ok(Outcome::Stale),
        };
        self.conclude(outcome)
    }

    fn conclude(&mut self, outcome: Result<Outcome, SearchError>) -> Result<Outcome, SearchError> {
        if !matches!(outcome, Ok(Outcome::Found | Outcome::Closest | Outcome::Paused)) {
            self.scratch.route.clear();
        }
        outcome
    }

    fn fill_field(
        &mut self,
        ground: &impl Ground,
        query: &FieldQuery,
    ) -> Result<&Field, SearchError> {
        self.clear();
        self.scratch.route.numbering = *ground.numbering();
        self.field.fill(ground, query, &mut self.trip.general, &mut self.scratch)?;
        Ok(&self.field)
    }
}
