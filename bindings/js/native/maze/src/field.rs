//! Fields, which stay here so that they can be repaired.

use maze_search::{Direction8, Point};
use values::{JsPoint, Result, array, indexes, object, point_value, points_value};
use wasm_bindgen::prelude::*;

use crate::maze::Maze;
use crate::query::JsQuery;
use crate::searcher::Searcher;

#[wasm_bindgen]
pub struct Field {
    inner: maze_search::Field,
    width: u32,
}

fn direction_value(direction: Option<Direction8>) -> JsValue {
    direction.map_or(JsValue::NULL, |direction| direction.name().into())
}

#[wasm_bindgen]
impl Field {
    #[wasm_bindgen(constructor)]
    pub fn new(searcher: &mut Searcher, maze: &Maze, options: &JsQuery) -> Result<Self> {
        searcher
            .inner
            .field(&maze.inner, &options.field(maze.resolution, &mut searcher.overlay)?)?;
        Ok(Self { inner: searcher.inner.take_field(), width: maze.inner.size().width() })
    }

    pub fn repair(&mut self, searcher: &mut Searcher, maze: &Maze) -> Result {
        Ok(searcher.inner.repair(&maze.inner, &mut self.inner)?)
    }

    pub fn distance(&self, point: &JsPoint) -> Option<f64> {
        self.inner.distance(point.point())
    }

    #[wasm_bindgen(js_name = nextToward)]
    pub fn next_toward(&self, point: &JsPoint) -> JsValue {
        point_value(self.inner.next_toward(point.point()))
    }

    #[wasm_bindgen(js_name = stepToward)]
    pub fn step_toward(&self, point: &JsPoint) -> JsValue {
        direction_value(self.inner.step_toward(point.point()))
    }

    #[wasm_bindgen(js_name = stepAway)]
    pub fn step_away(&self, point: &JsPoint) -> JsValue {
        direction_value(self.inner.step_away(point.point()))
    }

    pub fn path(&self, point: &JsPoint) -> JsValue {
        self.inner.path(point.point()).map_or(JsValue::NULL, points_value)
    }

    pub fn nearest(&self, point: &JsPoint) -> Option<u32> {
        self.inner.nearest(point.point()).map(|source| source as u32)
    }

    /// The package's `Columns`.
    pub fn columns(&self) -> Result<JsValue> {
        let (field, width) = (&self.inner, self.width);
        let (points, distances): (Vec<Point>, Vec<f64>) = field.reached().unzip();
        let points = points.iter().copied();
        let next = points.clone().map(|point| field.next_toward(point).unwrap_or(point));
        let steps = |step: fn(&_, Point) -> Option<Direction8>| {
            let numbers = points.clone().map(|point| step(field, point));
            Vec::from_iter(numbers.map(|step| step.map_or(u8::MAX, |step| step as u8))).into()
        };
        let nearest = Vec::from_iter(field.nearest_sources()?.map(|(_, source)| source as u32));
        Ok(object(&[
            ("nearest", nearest.into()),
            ("cells", indexes(points.clone(), width).into()),
            ("distances", distances.into()),
            ("next", indexes(next, width).into()),
            ("toward", steps(maze_search::Field::step_toward)),
            ("away", steps(maze_search::Field::step_away)),
            ("directions", array(Direction8::ALL.map(|direction| direction.name().into()))),
        ]))
    }
}
