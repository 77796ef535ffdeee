//! Units that walk one maze.

use base64::prelude::{BASE64_STANDARD, Engine};
use maze_agents::{Crowd as Inner, Maze, Movement, Unit};
use maze_search::MovementOptions;
use values::{JsMap, JsOptions, JsPoint, Map, Point, Result, Thrown};
use values::{array, movement, point_value, preparation_value, read_options};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Crowd {
    inner: Inner,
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
    pub fn new(map: &JsMap, options: &JsOptions, seed: u64) -> Result<Self> {
        let resolution = map.resolution();
        let movement = movement(options, &["seed", "budget"], resolution)?;
        Ok(Self { inner: Inner::new(Maze::new(map.map()?), movement)?.seed(seed), resolution })
    }

    pub fn restore(state: &str, width: u32, height: u32, resolution: Option<f64>) -> Result<Self> {
        let damaged = || Thrown::new("the saved crowd is damaged, or from a later release");
        let bytes = BASE64_STANDARD.decode(state).map_err(|_| damaged())?;
        let inner = Inner::restore(postcard::from_bytes(&bytes).map_err(|_| damaged())?)?;
        let size = inner.maze().size();
        let is_whole = (size.width(), size.height()) == (width, height);
        is_whole.then_some(Self { inner, resolution }).ok_or_else(damaged)
    }

    pub fn save(&mut self) -> Result<String> {
        let bytes = postcard::to_allocvec(&self.inner.save()?);
        Ok(BASE64_STANDARD.encode(bytes.map_err(|_| Thrown::new("the crowd cannot be saved"))?))
    }

    pub fn prepare(&mut self, options: &JsOptions) -> Result<JsValue> {
        Ok(preparation_value(self.inner.prepare(self.movement(options)?)?))
    }

    pub fn budget(&self) -> f64 {
        self.inner.budget() as f64
    }

    #[wasm_bindgen(js_name = setBudget)]
    pub fn set_budget(&mut self, work: Option<f64>) {
        self.inner.set_budget(work.map(|work| work as u64));
    }

    pub fn add(&mut self, point: &JsPoint, options: &JsOptions) -> Result<JsValue> {
        Ok(number(self.inner.add_with(point.point(), self.movement(options)?)?))
    }

    pub fn hold(&mut self, number: f64, is_held: bool) -> Result {
        Ok(self.inner.hold(unit(number), is_held)?)
    }

    pub fn remove(&mut self, number: f64) -> Result {
        Ok(self.inner.remove(unit(number))?)
    }

    #[wasm_bindgen(js_name = setGoal)]
    pub fn set_goal(&mut self, number: f64, goal: Option<JsPoint>) -> Result {
        Ok(self.inner.set_goal(unit(number), goal.as_ref().map(JsPoint::point))?)
    }

    /// Five numbers for each move: the unit, and its old and new points. JavaScript makes the
    /// objects, which is far quicker than a call across the boundary for each field.
    pub fn tick(&mut self) -> Vec<f64> {
        let numbers = self.inner.tick().iter().flat_map(|step| {
            [step.unit.number() as i64, step.from.x, step.from.y, step.to.x, step.to.y]
        });
        numbers.map(|number| number as f64).collect()
    }

    pub fn positions(&self) -> Vec<i32> {
        self.inner.positions().flat_map(|point| [point.x as i32, point.y as i32]).collect()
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

    fn is_occupied(&self, cell: Point) -> bool {
        self.inner.unit_at(cell).is_some()
    }

    fn admits_area(&self, cell: Point, area: u8) -> bool {
        self.inner.check_area(cell, area).is_ok()
    }

    /// The crowd's movement, with the options that are given in place of its own.
    fn movement(&self, options: &JsOptions) -> Result<Movement> {
        let options: MovementOptions = read_options(options, &[])?;
        Ok(options.apply(self.inner.movement(), self.resolution)?)
    }
}
