//! The rope, by commands or a step at a time.

use rope_sim::{Commands, Direction8, Follow};
use values::{JsPoint, Result, Thrown, named, object, point_value, points_value};
use wasm_bindgen::prelude::*;

/// `Number.MAX_SAFE_INTEGER`. The most commands at the highest count go a little past it.
const MAX_STEPS: u64 = (1 << 53) - 1;

fn commands(text: &str) -> Result<Commands> {
    let commands: Commands = text.parse()?;
    if commands.steps() >= MAX_STEPS {
        return Err(Thrown::new("the commands make more steps than a number holds exactly"));
    }
    Ok(commands)
}

#[wasm_bindgen(js_name = tailVisits)]
pub fn tail_visits(text: &str, knots: usize) -> Result<f64> {
    Ok(commands(text)?.tail_visits(knots)? as f64)
}

#[wasm_bindgen(js_name = tailTrail)]
pub fn tail_trail(text: &str, knots: usize) -> Result<JsValue> {
    let trail = commands(text)?.tail_trail(knots)?;
    Ok(object(&[
        ("visits", (trail.visits() as f64).into()),
        ("corners", points_value(trail.corners())),
        ("knots", points_value(trail.rope().knots().iter().copied())),
    ]))
}

#[wasm_bindgen]
pub struct Rope(rope_sim::Rope);

#[wasm_bindgen]
impl Rope {
    pub fn coiled(knots: usize, follow: &str) -> Result<Self> {
        Self::following(rope_sim::Rope::new(knots)?, follow)
    }

    pub fn laid(knots: Vec<JsPoint>, follow: &str) -> Result<Self> {
        Self::following(rope_sim::Rope::from_knots(knots.iter().map(JsPoint::point))?, follow)
    }

    fn following(rope: rope_sim::Rope, follow: &str) -> Result<Self> {
        Ok(Self(rope.follow(named("follow", follow, Follow::ALL, Follow::name)?)))
    }

    pub fn step(&mut self, direction: &str) -> Result<usize> {
        Ok(self.0.step(named("direction", direction, &Direction8::ALL, Direction8::name)?))
    }

    pub fn head(&self) -> JsValue {
        point_value(self.0.head())
    }

    pub fn tail(&self) -> JsValue {
        point_value(self.0.tail())
    }

    pub fn knots(&self) -> JsValue {
        points_value(self.0.knots().iter().copied())
    }
}
