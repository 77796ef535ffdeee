//! The parts of LDtk's JSON that are read.

use std::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::choices::Format;
use crate::error::FormatError;
use crate::layers::MOST_LAYERS;
use crate::named_files::mention_all;
use crate::resolver::Files;
use crate::weight::Weight;

/// Of JSON objects, tiles aside.
const MOST_RECORDS: u64 = 1 << 22;

/// A project, one of its worlds, or a level. A level may be a file of its own.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Node {
    pub(super) identifier: String,
    pub(super) defs: Option<Definitions>,
    pub(super) worlds: Vec<Node>,
    pub(super) levels: Vec<Node>,
    pub(super) external_rel_path: Option<String>,
    pub(super) layer_instances: Option<Layers<Instance>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub(super) layers: Layers<Definition>,
    pub(super) tilesets: Layers<Tileset>,
}

/// A list that is refused as soon as it passes the limit.
#[derive(Default)]
pub(super) struct Layers<T>(pub(super) Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Layers<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Layers<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of layers")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(layer) = list.next_element()? {
            if self.0.len() == MOST_LAYERS {
                return Err(Error::custom(format_args!(
                    "it is past the limit of {MOST_LAYERS} layers"
                )));
            }
            self.0.push(layer);
        }
        Ok(self)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Definition {
    pub(super) identifier: String,
    pub(super) int_grid_values: Vec<ValueName>,
    pub(super) int_grid_values_groups: Vec<ValueName>,
    pub(super) parallax_factor_x: f64,
    pub(super) parallax_factor_y: f64,
}

/// An IntGrid's value, or a group of them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ValueName {
    pub(super) value: Option<u32>,
    pub(super) identifier: Option<String>,
    /// A value's group, or a group's own id.
    #[serde(alias = "uid")]
    pub(super) group_uid: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tileset {
    pub(super) uid: i64,
    pub(super) enum_tags: Vec<Tag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Tag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: Vec<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Instance {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__cWid")]
    pub(super) width: u32,
    #[serde(rename = "__cHei")]
    pub(super) height: u32,
    #[serde(rename = "__gridSize")]
    pub(super) side: u32,
    #[serde(rename = "__pxTotalOffsetX")]
    pub(super) offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY")]
    pub(super) offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset: Option<i64>,
    pub(super) visible: Option<bool>,
    pub(super) int_grid_csv: Option<Vec<u32>>,
    /// Before LDtk 0.8, the cells that have a value, counted from 0.
    pub(super) int_grid: Option<Vec<OldCell>>,
    pub(super) grid_tiles: Vec<Tile>,
    pub(super) auto_layer_tiles: Vec<Tile>,
    pub(super) entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct OldCell {
    pub(super) coord_id: usize,
    pub(super) v: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) px: [f64; 2],
    pub(super) t: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "__grid")]
    pub(super) cell: [f64; 2],
    /// Where `px` is in its box, as shares of its size. Before LDtk 0.7, it has neither.
    #[serde(rename = "__pivot")]
    pub(super) pivot: Option<[f64; 2]>,
    pub(super) px: Option<[f64; 2]>,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    #[serde(rename = "__tags")]
    pub(super) tags: Vec<String>,
    pub(super) field_instances: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "__value")]
    pub(super) value: Option<Box<RawValue>>,
}

/// Reads a project or a level, and tells `files` of those that it names from the project's `folder`.
pub(super) fn parse(text: &str, folder: &str, files: &mut dyn Files) -> Result<Node, FormatError> {
    // A list takes up to twice its items' size while it grows.
    let item_bytes = |keys: &[&str]| match keys {
        [.., "intGridCsv"] => Some(8),
        [.., "intGrid" | "gridTiles" | "autoLayerTiles"] => Some(48),
        _ => None,
    };
    Weight::of_json(text, item_bytes).check(Format::Ldtk, MOST_RECORDS)?;
    let node: Node = serde_json::from_str(text).map_err(invalid)?;
    // A level that was opened alone lies one folder below its project.
    let is_lone_level = folder.is_empty() && node.layer_instances.is_some();
    mention_all(text, if is_lone_level { "../" } else { folder }, files);
    Ok(node)
}

pub(super) fn invalid(cause: impl fmt::Display) -> FormatError {
    FormatError::invalid(Format::Ldtk, format_args!("cannot read the LDtk file: {cause}"))
}
