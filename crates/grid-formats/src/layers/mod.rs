//! Flattens a level editor's layers into one map, the same way for Tiled and LDtk.

mod layer;
mod markers;

use std::collections::BTreeMap;

use grid_geometry::Size;

use self::layer::is_like_walls;
pub(crate) use self::layer::{Budget, Layer, MOST_LAYERS};
pub(crate) use self::markers::Marker;
use crate::choices::{Format, Setting};
use crate::error::FormatError;
use crate::legend::{Legend, Meaning};
use crate::reading::Reading;
use crate::rows::Rows;

const MOST_LISTED: usize = 20;

pub(crate) struct Level {
    pub(crate) format: Format,
    pub(crate) size: Size,
    /// From the lowest up.
    pub(crate) layers: Vec<Layer>,
    /// What the tilesets say that an id is, in any layer.
    pub(crate) properties: BTreeMap<u32, Meaning>,
    pub(crate) markers: Vec<Marker>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// Only its markers count.
    Ignored,
    /// A tile is open unless something says otherwise.
    Floor,
    Walls,
}

impl Level {
    pub(crate) fn read(self, legend: Legend<'_>) -> Result<Reading, FormatError> {
        let options = legend.options();
        let roles = self.roles(&legend)?;
        let mut known = vec![(0, None); self.layers.len()];
        let filled: Vec<usize> =
            (0..roles.len()).filter(|&at| !self.layers[at].ids.is_empty()).collect();
        let mut map = Rows::fill(self.size, &legend, |x, y, _| {
            let mut cell = None;
            for &at in &filled {
                let id = self.layers[at].ids[y * self.size.width() as usize + x];
                if id != known[at].0 {
                    known[at] = (id, self.meaning(&self.layers[at], roles[at], id, &legend));
                }
                cell = cover(cell, known[at].1);
            }
            Ok(cell.or_else(|| legend.named_number(0.0)).unwrap_or(legend.blank()))
        })?;
        markers::mark(&mut map, &self.markers, &legend)?;
        options.mark(&mut map)?;
        let layers = self.layers.iter().map(|layer| layer.name().to_owned()).collect();
        legend.finish(Ok(Reading { layers, ..Reading::new(map, self.format) }))
    }

    fn roles(&self, legend: &Legend<'_>) -> Result<Vec<Role>, FormatError> {
        let (options, log) = (legend.options(), legend.log());
        log.honour(Setting::Layer);
        let is_missing = |name: &&String| !self.layers.iter().any(|layer| layer.answers_to(name));
        if let Some(name) = options.layer.iter().find(is_missing) {
            let cause = format!("there is no such layer, only {}", list(self.layers.iter()));
            return Err(FormatError::option(Setting::Layer, name, cause));
        }
        let (is_chosen, has_terrain) = (!options.layer.is_empty(), !options.terrain.is_empty());
        let mut holds_walls: Vec<bool> =
            self.layers.iter().map(|layer| layer.may_hold_walls(options)).collect();
        let (has_named, has_traits) = (holds_walls.contains(&true), self.has_traits());
        if !has_named && !has_traits && !options.names_cells() && !has_terrain {
            // An IntGrid is there to say what the ground is, where a tile layer may only decorate it.
            if self.format != Format::Ldtk || self.layers.len() != 1 {
                let cause = format!(
                    "nothing says which tiles are walls; the layers are {}",
                    list(self.layers.iter())
                );
                return Err(FormatError::Option { setting: Setting::Layer, cause });
            }
            holds_walls = vec![true];
        }
        // Each LDtk layer numbers its own values.
        let is_narrowed =
            is_chosen || has_named && self.format == Format::Ldtk && options.names_cells();
        let role = |(layer, &holds_walls): (&Layer, &bool)| match holds_walls {
            true if layer.is_shapes && (is_chosen || !options.names_cells()) => Role::Walls,
            false if is_narrowed => Role::Ignored,
            true if !(options.names_cells() || is_chosen && has_terrain) => {
                // A layer with no gaps is the ground, if its tiles say which of them block.
                if has_traits && !layer.ids.contains(&0) { Role::Floor } else { Role::Walls }
            }
            _ if layer.is_shapes => Role::Ignored,
            _ => Role::Floor,
        };
        let roles: Vec<Role> = self.layers.iter().zip(&holds_walls).map(role).collect();
        let walls = || {
            self.layers
                .iter()
                .zip(&roles)
                .filter(|&(_, &role)| role == Role::Walls)
                .map(|(layer, _)| layer)
        };
        if !is_chosen && walls().next().is_some() {
            let setting = if self.layers.len() > 1 { Setting::Layer } else { Setting::Walls };
            log.guess(format_args!("all that is in {} is wall", list(walls())), setting);
        } else if walls().any(|layer| !layer.ids.is_empty() && !layer.ids.contains(&0)) {
            log.guess(
                format_args!("every cell is a wall, as {} has no gaps", list(walls())),
                Setting::Walls,
            );
        }
        if has_traits && !options.names_cells() && roles.contains(&Role::Floor) {
            log.guess("tiles are walls or costly as the file describes them", Setting::Walls);
        }
        Ok(roles)
    }

    /// Whether the file itself says of any id in use that it is a wall or has a cost.
    fn has_traits(&self) -> bool {
        let is_telling =
            |id: &u32| self.properties.get(id).is_some_and(|&meaning| meaning != Meaning::Open);
        self.layers.iter().filter(|layer| !layer.is_shapes).any(|layer| {
            layer.labels.values().any(|label| is_like_walls(label))
                || !self.properties.is_empty() && layer.ids.iter().any(is_telling)
        })
    }

    /// What `id` makes of a cell, unless it leaves it to the other layers.
    fn meaning(&self, layer: &Layer, role: Role, id: u32, legend: &Legend<'_>) -> Option<Meaning> {
        if id == 0 || layer.is_shapes {
            return (id != 0 && role == Role::Walls).then_some(Meaning::Wall);
        }
        let (options, label) = (legend.options(), layer.labels.get(&id));
        if role == Role::Ignored {
            return legend.marker_number(id.into());
        }
        let named = legend.named_number(id.into()).or_else(|| legend.named(label?));
        let own = self.properties.get(&id).copied();
        if matches!(own, Some(Meaning::Cost(_))) {
            legend.log().honour(Setting::Costs);
        }
        named.or(Some(match own {
            Some(cost @ Meaning::Cost(_)) if options.costs && options.open.is_none() => cost,
            _ if options.names_cells() => legend.blank(),
            Some(Meaning::Open) | None if role == Role::Walls && !options.layer.is_empty() => {
                Meaning::Wall
            }
            Some(own) => own,
            None if role == Role::Walls || label.is_some_and(|label| is_like_walls(label)) => {
                Meaning::Wall
            }
            None => Meaning::Open,
        }))
    }
}

/// A marker shows through anything, a wall through any floor, and of two costs the upper holds.
fn cover(lower: Option<Meaning>, upper: Option<Meaning>) -> Option<Meaning> {
    let rank = |meaning: Option<Meaning>| match meaning {
        None => 0,
        Some(Meaning::Open) => 1,
        Some(Meaning::Cost(_)) => 2,
        Some(Meaning::Wall) => 3,
        Some(Meaning::Start | Meaning::End) => 4,
    };
    if rank(upper) >= rank(lower) { upper } else { lower }
}

fn list<'a>(mut layers: impl Iterator<Item = &'a Layer>) -> String {
    let mut listed: Vec<String> = layers.by_ref().take(MOST_LISTED).map(Layer::summary).collect();
    listed.extend(layers.next().map(|_| "…".to_owned()));
    if listed.is_empty() { "none".to_owned() } else { listed.join(", ") }
}
