//! A map's serialised form, kept apart from its private fields so that they can change.
//!
//! Every map has four fields. It has `shape` and `terrain` only if it uses something in them.
//! Formats such as postcard store neither names nor a count of fields, so there a last row of
//! `walls` announces each of the two.

mod terrain;

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use grid_geometry::{HexLayout, Point, Wrap};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use terrain::Terrain;

use super::{Lattice, Map, MapError, Portal};

const SHAPE_FOLLOWS: &str = "shape follows";
const TERRAIN_FOLLOWS: &str = "terrain follows";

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
    #[serde(default, skip_serializing_if = "Shape::is_flat_square")]
    shape: Shape,
    #[serde(default, skip_serializing_if = "Terrain::is_unused")]
    terrain: Terrain,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Shape {
    hex: Option<HexLayout>,
    /// On both axes.
    wrap: bool,
    /// Each blocked move, from and to, but for those between floors.
    thin_walls: Vec<(Point, Point)>,
    portals: Vec<Portal>,
}

impl Shape {
    fn of(map: &Map) -> Self {
        let (thin_walls, portals) = (map.placed_thin_walls().collect(), map.portals.clone());
        Self { hex: map.hex(), wrap: map.wrap() == Wrap::Both, thin_walls, portals }
    }

    fn is_flat_square(&self) -> bool {
        *self == Self::default()
    }

    fn give_to(self, map: &mut Map) -> Result<(), MapError> {
        let wrap = map.wrap().union(self.wrap.into());
        map.reshape(Lattice { hex: self.hex, wrap, ..map.lattice })?;
        self.thin_walls.iter().try_for_each(|&(from, to)| map.set_one_way_wall(from, to, true))?;
        self.portals.into_iter().try_for_each(|portal| map.add_portal(portal))
    }
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = Self::from_walls(self.walls.clone()).to_string();
        let mut wire = WireMap {
            walls: text.lines().map(String::from).collect(),
            costs: self.costs().map(|costs| costs.as_slice().to_vec()),
            start: self.start,
            ends: self.ends.clone(),
            shape: Shape::of(self),
            terrain: Terrain::of(self),
        };
        if !serializer.is_human_readable() && !wire.shape.is_flat_square() {
            wire.walls.push(SHAPE_FOLLOWS.into());
        }
        if !serializer.is_human_readable() && !wire.terrain.is_unused() {
            wire.walls.push(TERRAIN_FOLLOWS.into());
        }
        wire.serialize(serializer)
    }
}

struct WireVisitor;

impl<'de> Visitor<'de> for WireVisitor {
    type Value = WireMap;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map's walls, costs, start and ends")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<WireMap, A::Error> {
        WireMap::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<WireMap, A::Error> {
        let walls: Vec<String> = fields.next_element()?.ok_or(Error::missing_field("walls"))?;
        let costs = fields.next_element()?.unwrap_or_default();
        let start = fields.next_element()?.unwrap_or_default();
        let ends = fields.next_element()?.unwrap_or_default();
        let announces = |field| walls.iter().rev().take(2).any(|row| row == field);
        let shape = if announces(SHAPE_FOLLOWS) {
            fields.next_element()?.ok_or(Error::missing_field("shape"))?
        } else {
            Shape::default()
        };
        let terrain = if announces(TERRAIN_FOLLOWS) {
            fields.next_element()?.ok_or(Error::missing_field("terrain"))?
        } else {
            Terrain::default()
        };
        Ok(WireMap { walls, costs, start, ends, shape, terrain })
    }
}

impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const FIELDS: &[&str] = &["walls", "costs", "start", "ends", "shape", "terrain"];
        let mut wire = deserializer.deserialize_struct("Map", FIELDS, WireVisitor)?;
        wire.walls.pop_if(|row| row == TERRAIN_FOLLOWS);
        wire.walls.pop_if(|row| row == SHAPE_FOLLOWS);
        let mut map: Self = wire.walls.join("\n").parse().map_err(D::Error::custom)?;
        wire.terrain.give_rules_to(&mut map)?;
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
        wire.shape.give_to(&mut map).map_err(D::Error::custom)?;
        wire.terrain.give_values_to(&mut map)?;
        Ok(map)
    }
}
