//! Tilesets, and where a tile's picture is drawn, as Tiled's `CellRenderer` draws it.

use std::collections::BTreeMap;

use kurbo::{Affine, Rect, Size, Vec2};
use serde::Deserialize;
use serde_json::Value;

use super::document::{Object, PropertyList, invalid};
use super::projection::{Cells, isometric};
use crate::error::FormatError;

const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
/// On hexagons, a turn of 60°.
const TRANSPOSED: u32 = 1 << 29;
const TURNED_120: u32 = 1 << 28;
/// The rest of a global id, below those four flags.
pub(super) const ID_BITS: u32 = TURNED_120 - 1;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    tilewidth: f64,
    tileheight: f64,
    tileoffset: Pair,
    grid: Grid,
    objectalignment: String,
    tilerendersize: String,
    fillmode: String,
    #[serde(skip)]
    pub(super) tiles: BTreeMap<u32, Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Pair {
    x: f64,
    y: f64,
}

/// What the collision editor draws on.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Grid {
    orientation: String,
    width: f64,
    height: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    id: u32,
    #[serde(alias = "type")]
    pub(super) class: String,
    /// Of its part of its own image, and of all that image, in a collection of images.
    width: Option<f64>,
    height: Option<f64>,
    imagewidth: Option<f64>,
    imageheight: Option<f64>,
    pub(super) properties: PropertyList,
    pub(super) objectgroup: Colliders,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Colliders {
    pub(super) objects: Vec<Object>,
}

impl Tileset {
    pub(super) fn new(mut json: Value) -> Result<Self, FormatError> {
        let [tiles, properties] =
            ["tiles", "tileproperties"].map(|key| json.get_mut(key).map(Value::take));
        let mut tileset = Self::deserialize(json).map_err(invalid)?;
        // Before Tiled 1.2, JSON kept the tiles by id, and their properties apart from them.
        let by_id = |json: Option<Value>| -> Vec<(Option<u32>, Value)> {
            match json {
                Some(Value::Array(tiles)) => tiles.into_iter().map(|tile| (None, tile)).collect(),
                Some(Value::Object(tiles)) => {
                    tiles.into_iter().map(|(id, tile)| (id.parse().ok(), tile)).collect()
                }
                _ => Vec::new(),
            }
        };
        for (id, tile) in by_id(tiles) {
            let tile = Tile::deserialize(tile).map_err(invalid)?;
            tileset.tiles.insert(id.unwrap_or(tile.id), tile);
        }
        for (id, list) in by_id(properties).into_iter().filter_map(|(id, list)| Some((id?, list))) {
            tileset.tiles.entry(id).or_default().properties = list.into();
        }
        Ok(tileset)
    }

    /// The size of a tile's picture, or `usual` if the file gives none.
    pub(super) fn size_of(&self, tile: &Tile, usual: Size) -> Size {
        let side = |sides: [Option<f64>; 3]| sides.into_iter().flatten().find(|&side| side > 0.0);
        Size::new(
            side([tile.width, tile.imagewidth, Some(self.tilewidth)]).unwrap_or(usual.width),
            side([tile.height, tile.imageheight, Some(self.tileheight)]).unwrap_or(usual.height),
        )
    }

    /// Whether a tile layer scales its tiles to the cells.
    pub(super) fn fits_grid(&self) -> bool {
        self.tilerendersize == "grid"
    }

    /// The point of a tile object that its position gives, as shares of its size.
    pub(super) fn anchor(&self, cells: Cells) -> Vec2 {
        let name = match &*self.objectalignment {
            "" | "unspecified" if cells == Cells::Isometric => "bottom",
            "" | "unspecified" => "bottomleft",
            name => name,
        };
        let share = |low, high| match name {
            _ if name.contains(low) => 0.0,
            _ if name.contains(high) => 1.0,
            _ => 0.5,
        };
        Vec2::new(share("left", "right"), share("top", "bottom"))
    }

    /// From the pixels of a `picture` to the view's, when it is drawn in `frame` with the flags of `gid`.
    pub(super) fn drawing(&self, picture: Size, frame: Rect, gid: u32, cells: Cells) -> Affine {
        let mut scale = Vec2::new(frame.width() / picture.width, frame.height() / picture.height);
        if self.fillmode == "preserve-aspect-fit" {
            scale = Vec2::splat(scale.x.min(scale.y));
        }
        let mut center =
            frame.center() + Vec2::new(self.tileoffset.x * scale.x, self.tileoffset.y * scale.y);
        let has = |flag| gid & flag != 0;
        let (mut flips, mut degrees) = ([has(FLIPPED_ACROSS), has(FLIPPED_DOWN)], 0.0);
        if cells == Cells::Hexagons {
            degrees = 60.0 * f64::from(has(TRANSPOSED)) + 120.0 * f64::from(has(TURNED_120));
        } else if has(TRANSPOSED) {
            (flips, degrees) = ([flips[1], !flips[0]], 90.0);
            center += Vec2::splat((frame.height() - frame.width()) / 2.0);
        }
        let [across, down] = flips.map(|is_flipped| if is_flipped { -1.0 } else { 1.0 });
        Affine::translate(picture.to_vec2() / -2.0)
            .then_scale_non_uniform(scale.x * across, scale.y * down)
            .then_rotate(degrees.to_radians())
            .then_translate(center.to_vec2())
    }

    /// From the collision editor's coordinates to the pixels of a `picture`.
    pub(super) fn collision_space(&self, picture: Size) -> Affine {
        let grid = Size::new(self.grid.width.max(1.0), self.grid.height.max(1.0));
        match &*self.grid.orientation {
            "isometric" => isometric(grid)
                .then_translate(Vec2::new(grid.width / 2.0, picture.height - grid.height)),
            _ => Affine::IDENTITY,
        }
    }
}
