//! A maze, and what can be asked of it with no searcher.

use grid_sight::Obstacles;
use values::{JsMap, JsOptions, JsPoint, Map, Point, Result, Thrown, indexes};
use values::{movement, pairs, preparation_value};
use wasm_bindgen::prelude::*;

use crate::searcher::Searcher;

#[wasm_bindgen]
pub struct Maze {
    pub(crate) inner: maze_search::Maze,
    /// Metres to a cell.
    pub(crate) resolution: Option<f64>,
}

values::map_methods!(Maze);

impl Maze {
    fn map(&self) -> &Map {
        self.inner.map()
    }

    fn is_occupied(&self, _: Point) -> bool {
        false
    }

    fn admits_area(&self, _: Point, _: u8) -> bool {
        true
    }
}

#[wasm_bindgen]
impl Maze {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &JsMap) -> Result<Self> {
        Ok(Self { inner: maze_search::Maze::new(map.map()?), resolution: map.resolution() })
    }

    pub fn prepare(&mut self, options: &JsOptions) -> Result<JsValue> {
        let movement = movement(options, &["memoryBudget"], self.resolution)?;
        let budget = options.get("memoryBudget").as_f64();
        let budget = budget.map_or(maze_search::Maze::MEMORY_BUDGET, |bytes| bytes as usize);
        Ok(preparation_value(self.inner.prepare_within(movement, budget)?))
    }

    /// Row by row.
    pub fn distances(
        &self,
        searcher: &mut Searcher,
        starts: &[f64],
        ends: &[f64],
        options: &JsOptions,
    ) -> Result<Vec<f64>> {
        let [starts, ends] = [starts, ends].map(|list| Vec::from_iter(pairs(list)));
        let movement = movement(options, &[], self.resolution)?;
        Ok(searcher.inner.distances(&self.inner, &starts, &ends, movement)?)
    }

    pub fn fits(&self, point: &JsPoint, options: &JsOptions) -> Result<bool> {
        Ok(self.inner.fits(point.point(), movement(options, &[], self.resolution)?)?)
    }

    pub fn connected(&self, from: &JsPoint, to: &JsPoint, options: &JsOptions) -> Result<bool> {
        let movement = movement(options, &[], self.resolution)?;
        Ok(self.inner.connected(from.point(), to.point(), movement)?)
    }

    #[wasm_bindgen(js_name = fieldOfView)]
    pub fn field_of_view(
        &self,
        origin: &JsPoint,
        radius: f64,
        solid_corners: bool,
    ) -> Result<Vec<u32>> {
        let world = Obstacles::of(self.map()).solid_corners(solid_corners);
        let view = grid_sight::field_of_view(&world, origin.point(), radius)?;
        Ok(indexes(view.points(), self.inner.size().width()))
    }

    #[wasm_bindgen(js_name = lineOfSight)]
    pub fn line_of_sight(&self, from: &JsPoint, to: &JsPoint, solid_corners: bool) -> Result<bool> {
        let world = Obstacles::of(self.map()).solid_corners(solid_corners);
        Ok(grid_sight::line_of_sight(&world, from.point(), to.point())?)
    }
}
