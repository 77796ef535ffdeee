//! Searches.

use maze_search::Query;
use values::{JsPoint, Result, indexes, object, points_value};
use wasm_bindgen::prelude::*;

use crate::maze::Maze;
use crate::overlay::LastOverlay;
use crate::query::JsQuery;

#[wasm_bindgen]
pub enum Outcome {
    Found = "found",
    Closest = "closest",
    Unreachable = "unreachable",
    Paused = "paused",
    Stale = "stale",
}

impl From<maze_search::Outcome> for Outcome {
    fn from(outcome: maze_search::Outcome) -> Self {
        match outcome {
            maze_search::Outcome::Found => Self::Found,
            maze_search::Outcome::Closest => Self::Closest,
            maze_search::Outcome::Paused => Self::Paused,
            maze_search::Outcome::Stale => Self::Stale,
            _ => Self::Unreachable,
        }
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Searcher {
    pub(crate) inner: maze_search::Searcher,
    pub(crate) overlay: LastOverlay,
    /// That of the maze last searched.
    width: u32,
}

#[wasm_bindgen]
impl Searcher {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn search(
        &mut self,
        maze: &Maze,
        start: &JsPoint,
        ends: Vec<JsPoint>,
        options: &JsQuery,
        can_pause: bool,
    ) -> Result<Outcome> {
        let query = Query::any(start.point(), ends.iter().map(JsPoint::point));
        let query = options.route(query, can_pause, maze.resolution, &mut self.overlay)?;
        self.width = maze.inner.size().width();
        Ok(self.inner.search(&maze.inner, &query)?.into())
    }

    pub fn resume(&mut self, maze: &Maze) -> Result<Outcome> {
        Ok(self.inner.resume(&maze.inner)?.into())
    }

    pub fn cost(&self) -> f64 {
        self.inner.route().cost()
    }

    pub fn route(&self) -> Vec<u32> {
        indexes(self.inner.route().points(), self.width)
    }

    #[wasm_bindgen(js_name = bestCells)]
    pub fn best_cells(&self) -> Vec<u32> {
        indexes(self.inner.best_cells(), self.width)
    }

    pub fn visited(&self) -> f64 {
        self.inner.visited() as f64
    }

    pub fn explored(&self, from: usize) -> Vec<u32> {
        indexes(self.inner.explored().skip(from), self.width)
    }

    pub fn smooth(&self, maze: &Maze) -> Result<JsValue> {
        let smooth = self.inner.smooth(&maze.inner)?;
        Ok(object(&[
            ("waypoints", points_value(smooth.waypoints().iter().copied())),
            ("length", smooth.length().into()),
        ]))
    }
}
