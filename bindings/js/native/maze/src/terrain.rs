//! A maze's areas and edges.

use maze_search::{Direction8, EdgeCost, Grid};
use values::{JsLink, JsPoint, Result, edge_cost, named, pairs};
use wasm_bindgen::prelude::*;

use crate::maze::Maze;

#[wasm_bindgen]
impl Maze {
    pub fn area(&self, point: &JsPoint) -> Result<u8> {
        self.cost(point).map(|_| self.inner.map().area(point.point()).unwrap_or(0))
    }

    /// There is one area for each cell, or one for all. The edit that would be refused goes first.
    #[wasm_bindgen(js_name = setAreas)]
    pub fn set_areas(&mut self, cells: &[f64], areas: &[u8]) -> Result {
        let (edits, size) = (|| pairs(cells).zip(areas.iter().cycle()), self.inner.size());
        let mut edits = edits().find(|&(cell, _)| !size.contains(cell)).into_iter().chain(edits());
        Ok(edits.try_for_each(|(cell, &area)| self.inner.set_area(cell, area))?)
    }

    /// Sets the edge, or else removes it.
    #[wasm_bindgen(js_name = setEdgeCost)]
    pub fn set_edge_cost(&mut self, edge: &JsLink, is_set: bool) -> Result {
        let ((from, to), maze) = (edge.ends(), &mut self.inner);
        Ok(match (is_set, edge.is_one_way()) {
            (true, true) => maze.set_one_way_edge_cost(from, to, edge.edge_cost()),
            (true, false) => maze.set_edge_cost(from, to, edge.edge_cost()),
            (false, true) => maze.remove_one_way_edge_cost(from, to),
            (false, false) => maze.remove_edge_cost(from, to),
        }?)
    }

    /// Each list has a value for every cell, or one for all.
    #[wasm_bindgen(js_name = setEdgeCosts)]
    pub fn set_edge_costs(&mut self, direction: &str, scales: &[f64], extras: &[f64]) -> Result {
        let direction = named("direction", direction, &Direction8::ALL, Direction8::name)?;
        let mut costs = scales.iter().cycle().zip(extras.iter().cycle());
        let edges = Grid::from_fn(self.inner.size(), |_| {
            let edge = costs.next().map(|(&scale, &extra)| edge_cost(scale, extra));
            edge.filter(|&edge| edge != EdgeCost::new())
        });
        Ok(self.inner.set_edge_costs(direction, &edges)?)
    }
}
