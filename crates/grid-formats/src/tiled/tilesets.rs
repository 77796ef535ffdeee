//! What tilesets say of their tiles: collision shapes, `collides` and `cost` properties, and classes.

use std::collections::BTreeMap;

use grid_core::Map;
use serde_json::Value;

use super::data::ID_BITS;
use super::document::{invalid, parse};
use crate::error::FormatError;
use crate::legend::Meaning;
use crate::number::parse_number;
use crate::resolver::Resolver;

const BLOCKING: [&str; 6] = ["collides", "collide", "collision", "collidable", "solid", "blocked"];
const PASSING: [&str; 2] = ["walkable", "passable"];

#[derive(Default)]
pub(super) struct Tilesets {
    pub(super) properties: BTreeMap<u32, Meaning>,
    pub(super) classes: BTreeMap<u32, String>,
    /// By first id: the point of a tile object that its position gives, as shares of its size.
    anchors: BTreeMap<u32, Option<[f64; 2]>>,
    /// Why the first tileset that could not be had could not.
    pub(super) failure: Option<FormatError>,
}

impl Tilesets {
    pub(super) fn load(entries: &[Value], resolver: &mut Resolver<'_>) -> Self {
        let mut tilesets = Self::default();
        for entry in entries {
            let first = entry["firstgid"].as_u64().unwrap_or(1).min(ID_BITS.into()) as u32;
            let added = match entry["source"].as_str() {
                Some(path) => resolver
                    .parse(path, "a tileset", |text| parse(text).ok())
                    .and_then(|tileset| tilesets.add(first, &tileset)),
                None => tilesets.add(first, entry),
            };
            tilesets.failure = tilesets.failure.or(added.err());
        }
        tilesets
    }

    pub(super) fn anchor(&self, id: u32) -> Option<[f64; 2]> {
        *self.anchors.range(..=id).next_back()?.1
    }

    fn add(&mut self, first: u32, tileset: &Value) -> Result<(), FormatError> {
        let alignment = tileset["objectalignment"].as_str().filter(|&name| name != "unspecified");
        let share = |name: &str, low, high| match name {
            _ if name.contains(low) => 0.0,
            _ if name.contains(high) => 1.0,
            _ => 0.5,
        };
        let anchor =
            alignment.map(|name| [share(name, "left", "right"), share(name, "top", "bottom")]);
        self.anchors.insert(first, anchor);

        let id = |local: Option<u32>| local?.checked_add(first);
        let listed = tileset["tiles"].as_array().into_iter().flatten();
        let listed =
            listed.map(|tile| (tile["id"].as_u64().and_then(|at| at.try_into().ok()), tile));
        // Before Tiled 1.2, JSON kept the tiles by id, and their properties apart from them.
        let keyed = |key| {
            tileset[key].as_object().into_iter().flatten().map(|(at, tile)| (at.parse().ok(), tile))
        };
        for (id, tile) in
            listed.chain(keyed("tiles")).filter_map(|(at, tile)| Some((id(at)?, tile)))
        {
            if tile["objectgroup"]["objects"].as_array().is_some_and(|shapes| !shapes.is_empty()) {
                self.properties.insert(id, Meaning::Wall);
            }
            self.classes.extend(
                tile["type"]
                    .as_str()
                    .or(tile["class"].as_str())
                    .map(|class| (id, class.to_owned())),
            );
            let properties = tile["properties"].as_array().into_iter().flatten();
            self.describe(
                id,
                properties.filter_map(|one| Some((one["name"].as_str()?, &one["value"]))),
            )?;
        }
        for (id, tile) in keyed("tileproperties").filter_map(|(at, tile)| Some((id(at)?, tile))) {
            self.describe(
                id,
                tile.as_object().into_iter().flatten().map(|(name, value)| (&**name, value)),
            )?;
        }
        Ok(())
    }

    /// A property has the last word over a collision shape, and `collides` over a cost.
    fn describe<'a>(
        &mut self,
        id: u32,
        properties: impl Iterator<Item = (&'a str, &'a Value)>,
    ) -> Result<(), FormatError> {
        let (mut blocks, mut cost) = (None, None);
        for (name, value) in properties {
            let name = name.to_ascii_lowercase();
            let number =
                value.as_str().map_or_else(|| parse_number(&value.to_string()), parse_number);
            match &*name {
                "cost" => {
                    let is_cost = |&cost: &f64| cost <= Map::MAX_COST || cost == f64::INFINITY;
                    let wrong = || {
                        invalid(format_args!("the cost of tile {id} must be a number up to 1e15"))
                    };
                    cost = Some(number.filter(is_cost).ok_or_else(wrong)?);
                }
                name if BLOCKING.contains(&name) => blocks = number.map(|number| number != 0.0),
                name if PASSING.contains(&name) => blocks = number.map(|number| number == 0.0),
                _ => {}
            }
        }
        let has_shape = self.properties.get(&id) == Some(&Meaning::Wall);
        self.properties.insert(
            id,
            match (blocks, cost) {
                (Some(true), _) | (_, Some(..=0.0 | f64::INFINITY)) => Meaning::Wall,
                (None, _) if has_shape => Meaning::Wall,
                (_, Some(cost)) => Meaning::Cost(cost),
                (Some(false), None) => Meaning::Open,
                (None, None) => return Ok(()),
            },
        );
        Ok(())
    }
}
