use alloc::vec::Vec;
use core::ops::ControlFlow;

use grid_geometry::Point;

use super::field_query::FieldQuery;
use super::maze::Maze;
use super::searcher::Searcher;
use crate::watch::Watch;
use crate::{Movement, SearchError};

impl Searcher {
    /// The cost of a cheapest route from each of `starts` to each of `ends`, with a row for each start:
    /// that from start `i` to end `j` is at `i * ends.len() + j`. It is infinite where there is no route,
    /// or the agent does not fit at a point.
    ///
    /// ```
    /// use maze_search::{Diagonals, Maze, Point, Searcher};
    ///
    /// let (maze, points) = (Maze::new("..#.".parse()?), [0, 1, 3].map(|x| Point::new(x, 0)));
    /// let matrix = Searcher::new().distances(&maze, &points[..1], &points, Diagonals::Never)?;
    /// assert_eq!(matrix, [0.0, 1.0, f64::INFINITY]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a point is outside the maze, or a number of the movement is out of range.
    #[doc(alias = "distance matrix", alias = "many-to-many")]
    pub fn distances(
        &mut self,
        maze: &Maze,
        starts: &[Point],
        ends: &[Point],
        movement: impl Into<Movement>,
    ) -> Result<Vec<f64>, SearchError> {
        self.distances_with_progress(maze, starts, ends, movement, |_| ControlFlow::Continue(()))
    }

    /// As [`Searcher::distances`], with `progress` as in [`Searcher::field_with_progress`].
    ///
    /// # Errors
    ///
    /// As [`Searcher::distances`], or [`SearchError::Stopped`].
    pub fn distances_with_progress(
        &mut self,
        maze: &Maze,
        starts: &[Point],
        ends: &[Point],
        movement: impl Into<Movement>,
        mut progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Vec<f64>, SearchError> {
        self.clear_for(maze.size());
        let query = FieldQuery::toward([]).movement(movement);
        let layer = maze.layer(query.agent())?;
        let graph = maze.view(&layer, &query.movement).graph;
        let watch = (&mut self.record, &mut Watch::new(&mut progress));
        self.builder.distances(query, [starts, ends], graph, watch)
    }
}
