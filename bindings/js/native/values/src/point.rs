//! Points, one at a time and in lists.

use grid_geometry::Point;
use wasm_bindgen::prelude::*;

use crate::object::array;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Object)]
    pub type JsPoint;

    #[wasm_bindgen(constructor, js_class = Object)]
    fn new() -> JsPoint;
    #[wasm_bindgen(method, getter)]
    fn x(this: &JsPoint) -> f64;
    #[wasm_bindgen(method, getter)]
    fn y(this: &JsPoint) -> f64;
    #[wasm_bindgen(method, setter)]
    fn set_x(this: &JsPoint, x: f64);
    #[wasm_bindgen(method, setter)]
    fn set_y(this: &JsPoint, y: f64);
    /// What a field's source starts at.
    #[wasm_bindgen(method, getter)]
    pub fn value(this: &JsPoint) -> Option<f64>;
}

impl JsPoint {
    pub fn point(&self) -> Point {
        Point::new(self.x() as i64, self.y() as i64)
    }
}

/// `{x, y}`, or `null`.
pub fn point_value(point: impl Into<Option<Point>>) -> JsValue {
    point.into().map_or(JsValue::NULL, |point| {
        let value = JsPoint::new();
        value.set_x(point.x as f64);
        value.set_y(point.y as f64);
        value.into()
    })
}

pub fn points_value(points: impl IntoIterator<Item = Point>) -> JsValue {
    array(points.into_iter().map(point_value))
}

/// Cells of a grid of this `width`, each as `y * width + x`.
#[inline]
pub fn indexes(points: impl Iterator<Item = Point>, width: u32) -> Vec<u32> {
    points.map(|point| point.y as u32 * width + point.x as u32).collect()
}
