//! Searches and fields.

use maze_search::{Direction8, Point};
use values::{JsPoint, Result, array, indexes, object, points_value};
use wasm_bindgen::prelude::*;

use crate::maze::Maze;
use crate::query::{JsFieldQuery, JsQuery};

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
pub struct Searcher(maze_search::Searcher);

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
    ) -> Result<Outcome> {
        Ok(self.0.search(&maze.0, &options.query(start, &ends)?)?.into())
    }

    pub fn resume(&mut self, maze: &Maze) -> Result<Outcome> {
        Ok(self.0.resume(&maze.0)?.into())
    }

    pub fn cost(&self) -> f64 {
        self.0.route().cost()
    }

    pub fn route(&self, maze: &Maze) -> Vec<u32> {
        indexes(self.0.route().points(), maze.0.size())
    }

    #[wasm_bindgen(js_name = bestCells)]
    pub fn best_cells(&self, maze: &Maze) -> Vec<u32> {
        indexes(self.0.best_cells(), maze.0.size())
    }

    pub fn visited(&self) -> f64 {
        self.0.visited() as f64
    }

    pub fn explored(&self, maze: &Maze, from: usize) -> Vec<u32> {
        indexes(self.0.explored().skip(from), maze.0.size())
    }

    pub fn smooth(&self, maze: &Maze) -> Result<JsValue> {
        let smooth = self.0.smooth(&maze.0)?;
        Ok(object(&[
            ("waypoints", points_value(smooth.waypoints().iter().copied())),
            ("length", smooth.length().into()),
        ]))
    }

    /// The package's `FieldTable`.
    pub fn field(&mut self, maze: &Maze, options: &JsFieldQuery) -> Result<JsValue> {
        let (field, size) = (self.0.field(&maze.0, &options.query()?)?, maze.0.size());
        let (points, distances): (Vec<Point>, Vec<f64>) = field.reached().unzip();
        let points = points.iter().copied();
        let next = points.clone().map(|point| field.next_toward(point).unwrap_or(point));
        let steps = |step: fn(&_, Point) -> Option<Direction8>| {
            let numbers = points.clone().map(|point| step(field, point));
            Vec::from_iter(numbers.map(|step| step.map_or(u8::MAX, |step| step as u8))).into()
        };
        Ok(object(&[
            ("cells", indexes(points.clone(), size).into()),
            ("distances", distances.into()),
            ("next", indexes(next, size).into()),
            ("toward", steps(maze_search::Field::step_toward)),
            ("away", steps(maze_search::Field::step_away)),
            ("directions", array(Direction8::ALL.map(|direction| direction.name().into()))),
        ]))
    }
}
