//! Reads a `TileMapLayer`. Its methods are called by name, since bindings for every engine class are slow to compile.

use std::collections::hash_map::{Entry, HashMap};

use godot::prelude::*;
use maze_search::{Map, Wrap};

use crate::error::{Error, Result, refuse};
use crate::frame::{Frame, Shape};
use crate::options::number;
use crate::tile_layout::{Numbering, TileLayout};
use crate::world::{World, cost_of};

pub(crate) struct Tiles {
    pub(crate) region: Rect2i,
    pub(crate) offset: Vector2,
    pub(crate) cell_size: Vector2,
    /// `None` for a layer with no tiles.
    pub(crate) world: Option<World>,
}

#[derive(Clone, Copy)]
struct Tile {
    is_solid: bool,
    cost: f64,
    area: u8,
}

impl Tile {
    const PLAIN: Self = Self { is_solid: false, cost: 1.0, area: 0 };
}

/// `names` are the custom data layers of solidity, weight and area. An empty name is none.
pub(crate) fn read(layer: Option<Gd<Node2D>>, names: [GString; 3], wrap: Wrap) -> Result<Tiles> {
    let Some(layer) = layer.filter(|layer| layer.is_class("TileMapLayer")).map(Gd::upcast) else {
        refuse!("the layer must be a TileMapLayer");
    };
    let Some(tile_set) = call(&layer, "get_tile_set", &[])? else {
        refuse!("the layer has no tile set")
    };
    let [solid, weight, area] = &names;
    let data = [
        data_layer(&tile_set, solid, "a bool", &[VariantType::BOOL])?,
        data_layer(
            &tile_set,
            weight,
            "a float or an int",
            &[VariantType::FLOAT, VariantType::INT],
        )?,
        data_layer(&tile_set, area, "an int", &[VariantType::INT])?,
    ];
    let region: Rect2i = call(&layer, "get_used_rect", &[])?;
    let cell_size = call::<Vector2i>(&tile_set, "get_tile_size", &[])?.to_vector2();
    let offset = cell_size / 2.0;
    let world = match region.size == Vector2i::ZERO {
        true => None,
        false => {
            let frame = Frame::new(region, shape(&tile_set)?, offset, cell_size)?;
            Some(World::new(frame, cells(&layer, &frame, data)?, wrap)?)
        }
    };
    Ok(Tiles { region, offset, cell_size, world })
}

pub(crate) fn area_of(area: i64) -> Result<u8> {
    area.try_into().or_else(|_| refuse!("the area is {area}; it must be from 0 to 255"))
}

fn cells(layer: &Gd<Object>, frame: &Frame, data: [Option<i64>; 3]) -> Result<Map> {
    let (mut map, mut tiles) = (Map::from_fn(frame.size(), |_| true), HashMap::new());
    for id in call::<Array<Vector2i>>(layer, "get_used_cells", &[])?.iter_shared() {
        // A scene tile has no data.
        let tile =
            match call::<Option<Gd<Object>>>(layer, "get_cell_tile_data", &[id.to_variant()])? {
                None => Tile::PLAIN,
                Some(tile_data) => match tiles.entry(tile_data.instance_id()) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => *new.insert(tile(&tile_data, data)?),
                },
            };
        let point = frame.point(id)?;
        map.set_wall(point, tile.is_solid)?;
        map.set_cost(point, tile.cost)?;
        map.set_area(point, tile.area)?;
    }
    Ok(map)
}

fn tile(tile_data: &Gd<Object>, data: [Option<i64>; 3]) -> Result<Tile> {
    let [solid, weight, area] = data.map(|index| match index {
        Some(index) => call(tile_data, "get_custom_data_by_layer_id", &[index.to_variant()]),
        None => Ok(Variant::nil()),
    });
    // Custom data is 0 until it is set, so a tile that nobody gave a weight must not be free.
    let weight = number(&weight?).filter(|&weight| weight != 0.0).unwrap_or(1.0);
    let area = area_of(area?.try_to().unwrap_or(0))?;
    Ok(Tile { is_solid: solid?.booleanize(), cost: cost_of(weight as f32)?, area })
}

fn data_layer(
    tile_set: &Gd<Object>,
    name: &GString,
    kind: &str,
    types: &[VariantType],
) -> Result<Option<i64>> {
    if name.is_empty() {
        return Ok(None);
    }
    let index: i64 = call(tile_set, "get_custom_data_layer_by_name", &[name.to_variant()])?;
    if index < 0 {
        refuse!("the tile set has no custom data layer {:?}", name.to_string());
    }
    let found: i32 = call(tile_set, "get_custom_data_layer_type", &[index.to_variant()])?;
    if !types.iter().any(|wanted| wanted.ord() == found) {
        refuse!("the custom data layer {:?} must hold {kind}", name.to_string());
    }
    Ok(Some(index))
}

/// The numbers are those of `TileSet`'s enums.
fn shape(tile_set: &Gd<Object>) -> Result<Shape> {
    use Numbering::*;
    let (is_hex, row_pitch) = match call::<i64>(tile_set, "get_tile_shape", &[])? {
        0 => return Ok(Shape::Square),
        1 => (false, 0.5),
        2 => (true, 1.0),
        3 => (true, 0.75),
        other => refuse!("the tile shape {other} is unknown"),
    };
    let is_vertical = call::<i64>(tile_set, "get_tile_offset_axis", &[])? == 1;
    // Swapping the axes swaps right with down.
    let numbering = match (call::<i64>(tile_set, "get_tile_layout", &[])?, is_vertical) {
        (0, _) => Stacked,
        (1, _) => StackedOffset,
        (2, false) | (3, true) => StairsRight,
        (3, false) | (2, true) => StairsDown,
        (4, false) | (5, true) => DiamondRight,
        (5, false) | (4, true) => DiamondDown,
        (other, _) => refuse!("the tile layout {other} is unknown"),
    };
    Ok(Shape::Tiles(TileLayout { numbering, is_vertical, is_hex, row_pitch }))
}

fn call<T: FromGodot>(object: &Gd<Object>, method: &str, args: &[Variant]) -> Result<T> {
    let value = object.clone().try_call(method, args)?;
    value
        .try_to()
        .map_err(|error| Error::Plain(format!("{method} gave an unexpected value: {error}")))
}
