//! Smoothing a route for the agent that it was found for.

use grid_geometry::Point;
use grid_sight::{Obstacles, SmoothRoute};

use super::maze::Maze;
use super::searcher::Searcher;
use crate::SearchError;
use crate::cells::Spot;

impl Searcher {
    /// The last search's route as a few waypoints, joined by straight legs at any angle. `maze` must
    /// be the one that was searched.
    ///
    /// The legs keep to the cells where the agent fits, with its size and its clearance, and stop at
    /// each of the query's [`via`](crate::Query::via) cells that the route gets to. It needs the
    /// `smooth` feature.
    ///
    /// ```
    /// use maze_search::{Maze, Outcome, Point, Query, Searcher};
    ///
    /// let (maze, mut searcher) = (Maze::new(".....\n.....\n.....\n.....".parse()?), Searcher::new());
    /// let query = Query::new(Point::new(0, 0), Point::new(4, 3));
    /// assert_eq!(searcher.search(&maze, &query)?, Outcome::Found);
    /// assert_eq!((searcher.route().cost(), searcher.smooth(&maze)?.length()), (7.0, 5.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the maze has hexagons, or has thin walls and the agent is large; or if the route is not one
    /// of this maze.
    #[doc(alias = "string_pulling", alias = "any_angle")]
    pub fn smooth(&self, maze: &Maze) -> Result<SmoothRoute, SearchError> {
        let (query, mut smoothed) = (&self.trip.query, SmoothRoute::new());
        if self.route().is_empty() {
            return Ok(smoothed);
        }
        if query.movement.agent_size > 1 && maze.map().has_thin_walls() {
            return Err(SearchError::Conflict {
                option: "smoothing for a large agent",
                other: "thin walls",
                reason: "a leg is checked only for the agent's top-left cell",
            });
        }
        let space = maze.view(&query.movement)?.graph.space;
        let room = Obstacles::on(maze.map(), |point: Point| !space.fits(Spot::of(point)));
        smoothed.compute_via(&room, self.route().points(), &query.via[..self.trip.leg])?;
        Ok(smoothed)
    }
}
