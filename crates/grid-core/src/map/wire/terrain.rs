//! The last field of a serialised map. Postcard stores no names, so its fields can never change.

use alloc::vec::Vec;

use grid_geometry::{Point, Wrap};
use serde::de::Error;
use serde::{Deserialize, Serialize};

use crate::Grid;
use crate::map::{CellSize, EdgeCost, Map, Zero};

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Terrain {
    /// The axis, if the map wraps on just one.
    wrap: Option<Wrap>,
    /// How many, if there are several.
    floors: Option<u32>,
    zero: Zero,
    cell_size: Option<CellSize>,
    /// One for each cell, row by row.
    areas: Option<Vec<u8>>,
    /// Likewise, with `None` for no height, since JSON has no NaN.
    heights: Option<Vec<Option<f64>>>,
    edges: Vec<Edge>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Edge {
    from: Point,
    to: Point,
    scale: f64,
    extra: f64,
}

impl Terrain {
    pub(super) fn of(map: &Map) -> Self {
        let known = |&height: &f64| (!height.is_nan()).then_some(height);
        let edge = |(from, to, cost): (_, _, EdgeCost)| Edge {
            from,
            to,
            scale: cost.scale(),
            extra: cost.extra(),
        };
        Self {
            wrap: Some(map.wrap()).filter(|wrap| wrap.x() != wrap.y()),
            floors: Some(map.floor_count() as u32).filter(|&count| count > 1),
            zero: map.zero(),
            cell_size: map.cell_size(),
            areas: map.areas().map(|areas| areas.as_slice().to_vec()),
            heights: map.heights().map(|heights| heights.as_slice().iter().map(known).collect()),
            edges: map.edges().map(edge).collect(),
        }
    }

    pub(super) fn is_unused(&self) -> bool {
        *self == Self::default()
    }

    /// Sets what the map's costs and thin walls are checked against.
    pub(super) fn give_rules_to<E: Error>(&self, map: &mut Map) -> Result<(), E> {
        map.set_zero(self.zero);
        map.set_floor_count(self.floors.unwrap_or(1) as usize).map_err(E::custom)?;
        map.set_wrap(self.wrap.unwrap_or_default()).map_err(E::custom)
    }

    /// Sets the rest, once the map has its shape.
    pub(super) fn give_values_to<E: Error>(self, map: &mut Map) -> Result<(), E> {
        map.set_cell_size(self.cell_size).map_err(E::custom)?;
        if let Some(areas) = self.areas {
            map.set_areas(grid(map, areas, "one area for each cell")?).map_err(E::custom)?;
        }
        if let Some(heights) = self.heights {
            let heights = heights.into_iter().map(|height| height.unwrap_or(f64::NAN)).collect();
            map.set_heights(grid(map, heights, "one height for each cell")?).map_err(E::custom)?;
        }
        self.edges.into_iter().try_for_each(|Edge { from, to, scale, extra }| {
            let cost = EdgeCost::new().with_scale(scale).with_extra(extra);
            map.set_one_way_edge_cost(from, to, cost).map_err(E::custom)
        })
    }
}

fn grid<T, E: Error>(map: &Map, cells: Vec<T>, expected: &str) -> Result<Grid<T>, E> {
    let length = cells.len();
    Grid::from_vec(map.size(), cells).ok_or_else(|| E::invalid_length(length, &expected))
}
