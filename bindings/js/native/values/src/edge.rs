//! The edges of a map, as a list of plain objects.

use grid_core::{EdgeCost, Grid, Map};
use grid_geometry::Direction8;
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::map::JsLink;
use crate::name::named;
use crate::object::{array, object};
use crate::point::point_value;

fn edge_cost(scale: f64, extra: f64) -> EdgeCost {
    EdgeCost::new().with_scale(scale).with_extra(extra)
}

/// The edges in one direction. Each list has a value for every cell, or one for all.
pub fn edges_in(
    map: &Map,
    direction: &str,
    scales: &[f64],
    extras: &[f64],
) -> Result<(Direction8, Grid<Option<EdgeCost>>)> {
    let direction = named("direction", direction, &Direction8::ALL, Direction8::name)?;
    let mut costs = scales.iter().cycle().zip(extras.iter().cycle());
    let edges = Grid::from_fn(map.size(), |_| {
        let edge = costs.next().map(|(&scale, &extra)| edge_cost(scale, extra));
        edge.filter(|&edge| edge != EdgeCost::new())
    });
    Ok((direction, edges))
}

impl JsLink {
    pub fn edge_cost(&self) -> EdgeCost {
        edge_cost(self.scale().unwrap_or(1.0), self.extra().unwrap_or(0.0))
    }
}

/// An edge that is the same both ways comes once.
pub(crate) fn edges_value(map: &Map) -> JsValue {
    if !map.has_edge_costs() {
        return JsValue::UNDEFINED;
    }
    array(map.edges().filter_map(|(from, to, cost)| {
        let is_one_way = map.edge_cost(to, from) != Some(cost);
        (is_one_way || from < to).then(|| {
            object(&[
                ("from", point_value(from)),
                ("to", point_value(to)),
                ("scale", cost.scale().into()),
                ("extra", cost.extra().into()),
                ("oneWay", is_one_way.into()),
            ])
        })
    }))
}
