//! LDtk's projects and levels, as its JSON schema describes them: <https://ldtk.io/json>.

mod document;
mod meanings;
mod place;
mod project;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use grid_geometry::Size;

use self::document::{Definitions, Instance, invalid};
use crate::choices::{Format, Setting};
use crate::error::{FormatError, excerpt};
use crate::layers::words::is_like_walls;
use crate::layers::{Budget, KIND_COST, Lattice, Layer, Level, Piece, Properties};
use crate::legend::{Legend, Meaning};
use crate::note::Log;
use crate::options::ReadOptions;
use crate::reading::Reading;
use crate::resolver::Resolver;

const INT_GRID: &str = "IntGrid";

pub(crate) fn read(
    text: &str,
    options: &ReadOptions,
    mut resolver: Resolver<'_>,
    log: &Log,
) -> Result<Reading, FormatError> {
    log.honour(Setting::LdtkLevel);
    let (mut instances, definitions) =
        project::open(text, options.ldtk_level.as_deref(), &mut resolver)?;
    instances.reverse();
    let (mut budget, mut properties) = (Budget::new(Format::Ldtk), Properties::new(options));
    let mut grids = instances.iter().filter(|instance| instance.kind == INT_GRID);
    grids.try_for_each(|grid| budget.spend(u64::from(grid.width) * u64::from(grid.height)))?;
    instances
        .iter_mut()
        .filter(|instance| instance.kind == INT_GRID)
        .try_for_each(Instance::unpack)?;

    let none = Definitions::default();
    let known = definitions.as_ref().unwrap_or(&none);
    let mut layers = describe(&instances, known, &mut properties, options, &mut budget)?;
    settle_roles(&instances, &mut layers, options);
    if definitions.is_none() && !options.names_cells() && options.terrain.is_empty() {
        check_without_project(&instances, &layers, options, log)?;
    }

    let legend = Legend::for_ids(options, log)?;
    let rank = |(instance, layer): &(&Instance, &Layer)| {
        let is_entities = instance.kind == "Entities";
        (is_entities, !gives_cells(layer, &legend), instance.kind != INT_GRID, instance.side)
    };
    let (finest, _) = instances
        .iter()
        .zip(&layers)
        .min_by_key(rank)
        .ok_or_else(|| invalid("the level has no layers"))?;
    let (size, side) = (Size::new(finest.width, finest.height)?, finest.side());
    for (instance, layer) in instances.iter().zip(&mut layers) {
        instance.place(layer, size, side, &mut budget)?;
    }
    let lattice = Lattice { from_view: kurbo::Affine::scale(side).inverse(), stagger: None };
    let bounds = size.bounds();
    Level { format: Format::Ldtk, lattice, bounds, is_infinite: false, layers, properties }
        .read(legend, budget)
}

/// The layers, with what is on them, as yet without its places.
fn describe(
    instances: &[Instance],
    definitions: &Definitions,
    properties: &mut Properties<'_>,
    options: &ReadOptions,
    budget: &mut Budget,
) -> Result<Vec<Layer>, FormatError> {
    let tilesets = definitions.tilesets.0.iter();
    let tags: BTreeMap<_, _> =
        tilesets.map(|tileset| (Some(tileset.uid), meanings::tags(tileset))).collect();
    let describe = |instance: &Instance| {
        let definition = definitions.layers.0.iter().find(|one| one.identifier == instance.name);
        let name = excerpt(&instance.name, 200);
        let mut layer = Layer {
            meaning: is_like_walls(&name).then_some(Meaning::Wall),
            path: vec![name],
            is_hidden: instance.visible == Some(false),
            has_parallax: definition
                .is_some_and(|one| one.parallax_factor_x != 0.0 || one.parallax_factor_y != 0.0),
            objects: instance
                .entity_instances
                .iter()
                .map(|one| meanings::entity(one, properties))
                .collect(),
            ..Layer::default()
        };
        if instance.kind == INT_GRID {
            let named = definition.map(meanings::values).unwrap_or_default();
            let runs = instance.values().chunk_by(u32::eq).map(|run| run[0]);
            for value in runs.filter(|&value| value != 0) {
                if let Entry::Vacant(entry) = layer.tiles.entry(value) {
                    budget.keep(KIND_COST)?;
                    let piece = named.get(&value).cloned().unwrap_or_default();
                    entry.insert(Piece { id: Some(value), ..piece });
                }
            }
            let has = |meaning| named.values().any(|piece| piece.meaning == meaning);
            // A level with no walls painted yet has nothing else to show that it was understood.
            if has(Some(Meaning::Wall)) && layer.tiles.is_empty() {
                layer.meaning = Some(Meaning::Wall);
            }
            // A layer of nothing but floors is meant whole, if the caller calls it walls.
            if layer.is_chosen(options) && !has(Some(Meaning::Wall)) && !has(None) {
                layer.tiles.values_mut().for_each(|tile| tile.meaning = None);
            }
        } else {
            for id in instance.tiles().map(|tile| tile.t) {
                if let Entry::Vacant(entry) = layer.tiles.entry(place::key_of(id)) {
                    budget.keep(KIND_COST)?;
                    let tags = tags.get(&instance.tileset).and_then(|tags| tags.get(&id));
                    let piece = meanings::tile(tags.map_or(&[], |tags| tags), properties);
                    entry.insert(Piece { id: Some(id), ..piece });
                }
            }
        }
        Ok(layer)
    };
    instances.iter().map(describe).collect()
}

/// An IntGrid is there to say what the ground is, where tiles may only picture it.
fn settle_roles(instances: &[Instance], layers: &mut [Layer], options: &ReadOptions) {
    let grids: Vec<usize> =
        (0..layers.len()).filter(|&at| instances[at].kind == INT_GRID).collect();
    let is_walls = |layer: &Layer| layer.meaning == Some(Meaning::Wall);
    let has_grid_of_walls = grids.iter().any(|&at| is_walls(&layers[at]));
    let names_ids =
        options.names_cells() || !options.terrain.is_empty() || !options.areas.is_empty();
    let has_marks = options.start_mark.is_some() || options.end_mark.is_some();
    for (instance, layer) in instances.iter().zip(layers.iter_mut()) {
        // The caller's numbers are an IntGrid's values, unless only tiles can be meant.
        let is_tagged = layer.tiles.values().any(|tile| tile.meaning.is_some());
        let counts = match &*instance.kind {
            "Tiles" if is_walls(layer) => !(names_ids && has_grid_of_walls),
            "Tiles" => is_tagged && !names_ids && !has_marks,
            "AutoLayer" => is_tagged && options.wall_property.is_some() && !names_ids,
            _ => true,
        };
        layer.is_decoration = !counts && !grids.is_empty();
    }
    let has_walls = |layer: &Layer| {
        let mut pieces = layer.tiles.values().chain(&layer.objects);
        !layer.is_decoration
            && (is_walls(layer) || pieces.any(|piece| piece.meaning == Some(Meaning::Wall)))
    };
    let is_unsaid =
        options.terrain.is_empty() && options.wall_property.is_none() && !options.names_cells();
    let is_tiled = layers.iter().any(|layer| layer.objects.is_empty() && has_walls(layer));
    if let (&[lone], true) = (&grids[..], is_unsaid && !is_tiled) {
        layers[lone].meaning = Some(Meaning::Wall);
    }
}

/// Whether it has walls, or cells that the caller names. The finest such layer sets the map's cells.
fn gives_cells(layer: &Layer, legend: &Legend<'_>) -> bool {
    let options = legend.options();
    let is_wall = |tile: &Piece| match options.names_cells() {
        true => legend.named_if(&tile.name, |_| true).is_some(),
        false => tile.meaning == Some(Meaning::Wall),
    };
    !layer.tiles.is_empty() && layer.may_hold_walls(options)
        || options.layer.is_empty() && !layer.is_decoration && layer.tiles.values().any(is_wall)
}

/// Only the project names the values, so without it the walls of a layer of several are unknown.
fn check_without_project(
    instances: &[Instance],
    layers: &[Layer],
    options: &ReadOptions,
    log: &Log,
) -> Result<(), FormatError> {
    const MISSING: &str = "the level's project, which names its values, is not above its folder";
    let mut grids = instances.iter().zip(layers).filter(|(instance, _)| instance.kind == INT_GRID);
    match grids.find(|(_, layer)| layer.tiles.len() > 1 && layer.may_hold_walls(options)) {
        Some((_, layer)) if options.layer.is_empty() => {
            let values: Vec<_> = layer.tiles.keys().take(20).map(u32::to_string).collect();
            let cause = format!(
                "{MISSING}; open the project, or say which of the values {} in {:?} are walls",
                values.join(", "),
                layer.name()
            );
            return Err(FormatError::needs(Setting::Walls, cause));
        }
        _ => log.remark(MISSING),
    }
    Ok(())
}
