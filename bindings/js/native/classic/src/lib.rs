//! The interface of the npm package `snake`.

use maze_search::{ClassicRequest, Heuristic, Point, Role, Scene};
use values::{JsPoint, Result, array, object};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Array, js_name = of)]
    fn pair(x: u32, y: u32) -> JsValue;
}

#[wasm_bindgen]
pub struct Classic(ClassicRequest);

#[wasm_bindgen]
impl Classic {
    /// The points count from the bottom left.
    #[wasm_bindgen(constructor)]
    pub fn new(
        walls: &[u8],
        width: usize,
        start: &JsPoint,
        end: &JsPoint,
        heuristic: &str,
    ) -> Result<Self> {
        let rows = Vec::from_iter(walls.chunks(width));
        let [start, end] = [start, end].map(JsPoint::point).map(|Point { x, y }| [x, y]);
        Ok(Self(ClassicRequest::new(&rows, start, end, heuristic.parse::<Heuristic>()?)?))
    }

    pub fn solve(&self) -> JsValue {
        let result = self.0.solve();
        let pair = |&[x, y]: &[i64; 2]| pair(x as u32, y as u32);
        object(&[
            ("msg", result.msg().into()),
            ("status", result.status().into()),
            ("numVisited", (result.num_visited() as f64).into()),
            ("route", array(result.route().iter().map(pair))),
            ("cost", result.cost().map_or(JsValue::NULL, |cost| (cost as f64).into())),
        ])
    }

    pub fn paint(&self, route: Vec<JsPoint>, is_colored: bool) -> String {
        let size = self.0.map().size();
        let mut scene = Scene::new(size.bounds(), size);
        self.0.draw(&mut scene);
        for Point { x, y } in route.iter().map(JsPoint::point) {
            scene.draw_cell(Point::from_bottom_left(x, y, size), Role::Route);
        }
        if is_colored { scene.colored().to_string() } else { scene.to_string() }
    }
}
