//! LDtk's projects and levels, as its JSON schema describes them: <https://ldtk.io/json>.

use std::collections::BTreeMap;
use std::fmt;

use grid_geometry::{Point, Size};
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::choices::{Format, Setting};
use crate::error::{FormatError, excerpt};
use crate::layers::{Budget, Layer, Level, MOST_LAYERS, Marker};
use crate::legend::Legend;
use crate::note::Log;
use crate::options::ReadOptions;
use crate::reading::Reading;
use crate::resolver::Resolver;

/// A project, one of its worlds, or a level. A level may be a file of its own.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Node {
    identifier: String,
    defs: Definitions,
    worlds: Vec<Node>,
    levels: Vec<Node>,
    external_rel_path: Option<String>,
    layer_instances: Option<Layers<Instance>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definitions {
    layers: Layers<Definition>,
}

/// A list that is refused as soon as it passes the limit.
#[derive(Default)]
struct Layers<T>(Vec<T>);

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
struct Definition {
    identifier: String,
    int_grid_values: Vec<ValueName>,
}

#[derive(Deserialize)]
struct ValueName {
    value: Option<u32>,
    identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Instance {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: u32,
    #[serde(rename = "__cHei")]
    height: u32,
    #[serde(rename = "__gridSize")]
    side: u32,
    int_grid_csv: Option<Vec<u32>>,
    /// Before LDtk 0.8, the cells that have a value, counted from 0.
    int_grid: Option<Vec<OldCell>>,
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OldCell {
    coord_id: usize,
    v: u32,
}

#[derive(Deserialize)]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__grid")]
    cell: [i32; 2],
}

pub(crate) fn read(
    text: &str,
    options: &ReadOptions,
    mut resolver: Resolver<'_>,
    log: &Log,
) -> Result<Reading, FormatError> {
    log.honour(Setting::LdtkLevel);
    let mut project: Node = serde_json::from_str(text).map_err(invalid)?;
    let definitions = std::mem::take(&mut project.defs).layers.0;
    let mut level = choose_level(project, options.ldtk_level.as_deref())?;
    if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
        level = resolver.parse(path, "an LDtk level", |text| serde_json::from_str(text).ok())?;
    }
    let instances = level.layer_instances.unwrap_or_default().0;
    // LDtk lists its layers from the top down.
    let grids: Vec<&Instance> =
        instances.iter().rev().filter(|layer| layer.kind == "IntGrid").collect();
    let mut layers: Vec<Layer> = grids.iter().map(|grid| grid.as_layer(&definitions)).collect();
    // Layers may differ in the size of their cells. The finest that holds walls sets the map's.
    let rank = |&at: &usize| (!layers[at].may_hold_walls(options), grids[at].side);
    let finest = (0..grids.len())
        .min_by_key(rank)
        .ok_or_else(|| invalid("the level has no IntGrid layer"))?;
    let (size, side) = (Size::new(grids[finest].width, grids[finest].height)?, grids[finest].side);

    let mut budget = Budget::new(Format::Ldtk);
    for grid in &grids {
        budget.spend((u64::from(grid.width) * u64::from(grid.height)).max(size.area() as u64))?;
    }
    for (layer, grid) in layers.iter_mut().zip(grids) {
        let own_size = Size::new(grid.width, grid.height)?;
        let values = grid.values(own_size)?;
        let value =
            |cell| own_size.index_of(rescale(cell, side, grid.side)).map_or(0, |at| values[at]);
        layer.ids = size.points().map(value).collect();
    }
    let markers = instances.iter().flat_map(|layer| {
        layer.entity_instances.iter().map(|Entity { name, cell: [x, y] }| Marker {
            names: [name.clone(), String::new()],
            cell: rescale(Point::new((*x).into(), (*y).into()), layer.side, side),
        })
    });
    let (properties, markers) = (BTreeMap::new(), markers.collect());
    Level { format: Format::Ldtk, size, layers, properties, markers }
        .read(Legend::for_numbers(options, log)?)
}

/// A level is named alone or, where two worlds share its name, as `World/Level`.
fn choose_level(mut project: Node, wanted: Option<&str>) -> Result<Node, FormatError> {
    let mut levels: Vec<(String, Node)> = Vec::new();
    for world in std::mem::take(&mut project.worlds) {
        let name = excerpt(&world.identifier, 100);
        levels.extend(
            world.levels.into_iter().map(|level| (format!("{name}/{}", level.identifier), level)),
        );
    }
    let own = std::mem::take(&mut project.levels)
        .into_iter()
        .chain(project.layer_instances.is_some().then_some(project));
    levels.extend(own.map(|level| (level.identifier.clone(), level)));
    let mut names: Vec<String> =
        levels.iter().take(40).map(|(name, _)| excerpt(name, 60)).collect();
    names.extend((levels.len() > names.len()).then(|| "…".to_owned()));
    levels.retain(|(path, level)| {
        wanted.is_none_or(|wanted| {
            [path, &level.identifier].iter().any(|name| name.eq_ignore_ascii_case(wanted))
        })
    });
    let cause = match (levels.pop(), wanted) {
        (Some((_, level)), _) if levels.is_empty() => return Ok(level),
        _ if names.is_empty() => return Err(invalid("it has no levels")),
        (None, Some(wanted)) => format!("there is no level {wanted:?}, only {}", names.join(", ")),
        _ => format!("the project has several levels: {}", names.join(", ")),
    };
    Err(FormatError::Option { setting: Setting::LdtkLevel, cause })
}

impl Instance {
    /// Its name and its values' names, as yet without its cells.
    fn as_layer(&self, definitions: &[Definition]) -> Layer {
        let definition = definitions.iter().find(|definition| definition.identifier == self.name);
        let values =
            (1..).zip(definition.into_iter().flat_map(|found| &found.int_grid_values).take(1024));
        let labels = values.filter_map(|(at, name)| {
            Some((name.value.unwrap_or(at), excerpt(name.identifier.as_ref()?, 100)))
        });
        Layer { path: vec![excerpt(&self.name, 200)], labels: labels.collect(), ..Layer::default() }
    }

    fn values(&self, size: Size) -> Result<Vec<u32>, FormatError> {
        let wrong = || {
            invalid(format_args!(
                "the values of layer {:?} do not fit its {size} cells",
                excerpt(&self.name, 40)
            ))
        };
        if let Some(values) = &self.int_grid_csv {
            return (values.len() == size.area()).then(|| values.clone()).ok_or_else(wrong);
        }
        let mut values = vec![0; size.area()];
        for cell in self.int_grid.as_ref().ok_or_else(wrong)? {
            *values.get_mut(cell.coord_id).ok_or_else(wrong)? = cell.v.saturating_add(1);
        }
        Ok(values)
    }
}

/// The cell `to` pixels across that holds the centre of `cell`, which is `from` pixels across.
fn rescale(cell: Point, from: u32, to: u32) -> Point {
    let [from, to] = [from, to].map(|side| i64::from(side.clamp(1, 1 << 24)));
    let scaled = |at: i64| ((2 * at + 1) * from).div_euclid(2 * to);
    Point::new(scaled(cell.x), scaled(cell.y))
}

fn invalid(cause: impl std::fmt::Display) -> FormatError {
    FormatError::invalid(Format::Ldtk, format_args!("cannot read the LDtk file: {cause}"))
}
