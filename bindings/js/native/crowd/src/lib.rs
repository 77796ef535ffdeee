//! Units that walk one maze.

use maze_agents::{Diagonals, Maze, Unit};
use values::{JsMap, JsPoint, Map, Point, Result, Thrown, array, named, object, point_value};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Crowd {
    inner: maze_agents::Crowd,
    resolution: Option<f64>,
}

fn unit(number: f64) -> Unit {
    Unit::new(number as u64)
}

fn number(unit: Unit) -> JsValue {
    (unit.number() as f64).into()
}

#[wasm_bindgen]
impl Crowd {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &JsMap, diagonals: &str, seed: u64) -> Result<Self> {
        let diagonals = named("diagonals", diagonals, Diagonals::ALL, Diagonals::name)?;
        let crowd = maze_agents::Crowd::new(Maze::new(map.map()?), diagonals)?;
        Ok(Self { inner: crowd.seed(seed), resolution: map.resolution() })
    }

    pub fn add(&mut self, point: &JsPoint) -> Result<JsValue> {
        Ok(number(self.inner.add(point.point())?))
    }

    pub fn remove(&mut self, number: f64) -> Result {
        Ok(self.inner.remove(unit(number))?)
    }

    #[wasm_bindgen(js_name = setGoal)]
    pub fn set_goal(&mut self, number: f64, goal: Option<JsPoint>) -> Result {
        Ok(self.inner.set_goal(unit(number), goal.as_ref().map(JsPoint::point))?)
    }

    pub fn tick(&mut self) -> JsValue {
        array(self.inner.tick().iter().map(|step| {
            object(&[
                ("unit", number(step.unit)),
                ("from", point_value(step.from)),
                ("to", point_value(step.to)),
            ])
        }))
    }

    pub fn units(&self) -> JsValue {
        array(self.inner.units().map(number))
    }

    #[wasm_bindgen(js_name = unitAt)]
    pub fn unit_at(&self, point: &JsPoint) -> JsValue {
        self.inner.unit_at(point.point()).map_or(JsValue::NULL, number)
    }

    pub fn position(&self, number: f64) -> Result<JsValue> {
        Ok(point_value(self.inner.position(unit(number))?))
    }

    pub fn goal(&self, number: f64) -> Result<JsValue> {
        Ok(point_value(self.inner.goal(unit(number))?))
    }

    pub fn status(&self, number: f64) -> Result<String> {
        Ok(self.inner.status(unit(number))?.to_string())
    }
}

values::map_methods!(Crowd);

impl Crowd {
    fn map(&self) -> &Map {
        self.inner.maze().map()
    }

    fn set_one_way_wall(&mut self, _: Point, _: Point, _: bool) -> Result {
        Err(Thrown::new("a crowd's thin walls cannot be one-way"))
    }
}
