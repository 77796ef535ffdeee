//! A map's serialised form, kept apart from its private fields so that they can change.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use grid_geometry::Point;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Map;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Map", deny_unknown_fields)]
struct WireMap {
    /// Rows of `#` and `.`, from the top.
    walls: Vec<String>,
    /// One for each cell, row by row.
    #[serde(default)]
    costs: Option<Vec<f64>>,
    #[serde(default)]
    start: Option<Point>,
    #[serde(default)]
    ends: Vec<Point>,
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = Self::from_walls(self.walls.clone()).to_string();
        let wire = WireMap {
            walls: text.lines().map(String::from).collect(),
            costs: self.costs().map(|costs| costs.as_slice().to_vec()),
            start: self.start,
            ends: self.ends.clone(),
        };
        wire.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let wire = WireMap::deserialize(deserializer)?;
        let mut map: Self = wire.walls.join("\n").parse().map_err(D::Error::custom)?;
        if let Some(costs) = wire.costs {
            if costs.len() != map.size().area() {
                return Err(D::Error::invalid_length(costs.len(), &"one cost for each cell"));
            }
            for (point, cost) in map.size().points().zip(costs) {
                map.set_cost(point, cost).map_err(D::Error::custom)?;
            }
        }
        if let Some(start) = wire.start {
            map.set_start(start).map_err(D::Error::custom)?;
        }
        for end in wire.ends {
            map.add_end(end).map_err(D::Error::custom)?;
        }
        Ok(map)
    }
}
