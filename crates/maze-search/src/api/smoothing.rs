//! Smoothing a route for the agent that it was found for.

use grid_core::Map;
use grid_geometry::Point;
use grid_sight::{Obstacles, SmoothRoute};

use super::maze::Maze;
use super::searcher::Searcher;
use crate::cells::Spot;
use crate::movement::Gait;
use crate::space::Graph;
use crate::{SearchError, Slope, StepCost};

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
    /// If the maze has hexagons; if the agent minds the slope; if it is large, among thin walls, edge
    /// costs or heights; or if the route is not one of this maze.
    #[doc(alias = "string_pulling", alias = "any_angle")]
    pub fn smooth(&self, maze: &Maze) -> Result<SmoothRoute, SearchError> {
        let (query, mut smoothed) = (&self.trip.query, SmoothRoute::new());
        if self.route().is_empty() {
            return Ok(smoothed);
        }
        let (gait, layer) = (&query.movement, maze.layer(query.agent())?);
        query.movement_points.refuse([(true, "smoothing")])?;
        check(maze.map(), gait)?;
        let patch = self.patches.latest().filter(|_| self.is_patched);
        let graph = maze.view(&layer, gait).with_patch(patch).graph;
        let cell = |point| graph.numbering().cell(Spot::of(point));
        let cell_cost = |point| graph.cell_cost(cell(point));
        let toll = |from, to| {
            let height = |point| maze.map().height_at(point).unwrap_or(f64::NAN);
            match height(to) - height(from) {
                rise if rise > gait.max_climb || -rise > gait.max_drop => f64::INFINITY,
                rise => gait.climb_cost * rise.max(0.0),
            }
        };
        let (route, via) = (self.route().points(), &query.via[..self.trip.leg]);
        let is_mean = gait.step_cost == StepCost::Mean;
        let minds_heights = maze.map().heights().is_some() && gait.minds_heights();
        let has_own_costs = patch.is_some() || gait.agent_size > 1 || query.area_costs.is_some();
        if !has_own_costs && !minds_heights && layer.space.is_one_cell() {
            smoothed.compute_via(&Obstacles::of(maze.map()).mean_step_cost(is_mean), route, via)?;
            return Ok(smoothed);
        }
        let mut room = Obstacles::on(maze.map(), |point: Point| !graph.fits(Spot::of(point)));
        if has_own_costs && (patch.is_some() || !graph.costs.is_empty()) {
            room = room.cell_costs(&cell_cost);
        }
        if minds_heights {
            room = room.tolls(&toll);
        }
        smoothed.compute_via(&room.mean_step_cost(is_mean), route, via)?;
        Ok(smoothed)
    }
}

fn check(map: &Map, gait: &Gait) -> Result<(), SearchError> {
    let (is_large, has_heights) = (gait.agent_size > 1, map.heights().is_some());
    let (large, one_cell) =
        ("smoothing for a large agent", "a leg is checked only for the agent's top-left cell");
    let conflicts = [
        (is_large && map.has_thin_walls_on_floors(), large, "thin walls", one_cell),
        (is_large && map.has_edge_costs(), large, "edge costs", one_cell),
        (is_large && has_heights && gait.minds_heights(), large, "heights", one_cell),
        (
            has_heights && gait.slope != Slope::None,
            "smoothing",
            "a slope",
            "a leg is not as steep as its moves",
        ),
    ];
    match conflicts.into_iter().find(|conflict| conflict.0) {
        Some((_, option, other, reason)) => Err(SearchError::Conflict { option, other, reason }),
        None => Ok(()),
    }
}
