//! A map's grids as typed arrays.

use grid_core::Map;
use wasm_bindgen::prelude::*;

/// The cells that cross to JavaScript at a time, by way of the stack.
const RUN: usize = 4096;

#[wasm_bindgen]
extern "C" {
    type Uint8Array;

    #[wasm_bindgen(constructor)]
    fn new(length: usize) -> Uint8Array;
    #[wasm_bindgen(method)]
    fn set(this: &Uint8Array, cells: &[u8], offset: usize);

    type Float64Array;

    #[wasm_bindgen(constructor)]
    fn new(cells: &[f64]) -> Float64Array;

    /// Makes `JSON.stringify` write `grid` as an array.
    #[wasm_bindgen(js_namespace = host, js_name = listedInJson)]
    fn listed_in_json(grid: JsValue) -> JsValue;
}

pub fn walls_value(map: &Map) -> JsValue {
    let (area, mut points) = (map.size().area(), map.size().points());
    let (walls, mut buffer) = (Uint8Array::new(area), [0; RUN]);
    for offset in (0..area).step_by(RUN) {
        let run = &mut buffer[..RUN.min(area - offset)];
        run.iter_mut().zip(&mut points).for_each(|(cell, at)| *cell = map.is_wall(at).into());
        walls.set(run, offset);
    }
    listed_in_json(walls.into())
}

pub fn costs_value(costs: &[f64]) -> JsValue {
    listed_in_json(Float64Array::new(costs).into())
}

pub fn areas_value(areas: &[u8]) -> JsValue {
    let copy = Uint8Array::new(areas.len());
    copy.set(areas, 0);
    listed_in_json(copy.into())
}
