//! Maps of the Tiled editor, as its manual's "TMX Map Format", "JSON Map Format" and "Global Tile IDs"
//! describe them: <https://doc.mapeditor.org/en/stable/reference/tmx-map-format/>.

mod data;
mod document;
mod library;
mod pieces;
mod projection;
mod shapes;
mod tilesets;
mod xml;

use std::collections::btree_map::Entry;

use grid_geometry::{Bounds, Offset, Point, Size};
use kurbo::Vec2;

use self::document::{Document, Node, Object, PropertyList, invalid, parse};
use self::library::Library;
use self::pieces::{LONGEST_NAME, Placer};
use crate::choices::Format;
use crate::error::{FormatError, excerpt};
use crate::layers::words::is_like_walls;
use crate::layers::{Budget, KIND_COST, Layer, Level, MOST_LAYERS, Patch, Piece, Properties};
use crate::legend::{Legend, Meaning};
use crate::note::Log;
use crate::options::ReadOptions;
use crate::reading::Reading;
use crate::resolver::Resolver;

pub(crate) fn read(
    text: &str,
    options: &ReadOptions,
    resolver: Resolver<'_>,
    log: &Log,
) -> Result<Reading, FormatError> {
    let mut document: Document = parse(text, "", resolver.files)?;
    let chunks = document.nodes().flat_map(|node| &node.chunks).filter_map(bounds_of);
    let chunks = Bounds::around(chunks.flat_map(|chunk| [chunk.top_left(), chunk.bottom_right()]));
    let bounds = match chunks {
        Some(chunks) => Size::from_u64(chunks.width(), chunks.height()).map(|_| chunks),
        None => Size::new(document.width, document.height).map(Size::bounds),
    }?;
    let (projection, lattice) = projection::new(&document)?;
    let placer =
        Placer { projection, properties: Properties::new(options), budget: weigh(&document)? };
    let library = Library::new(std::mem::take(&mut document.tilesets), resolver)?;
    let mut reader = Reader { options, log, library, placer, layers: Vec::new() };
    document.layers.iter().try_for_each(|node| reader.add(node, &Layer::default()))?;

    let Reader { library, placer: Placer { properties, budget, .. }, layers, .. } = reader;
    let is_infinite = chunks.is_some();
    let level = Level { format: Format::Tiled, lattice, bounds, is_infinite, layers, properties };
    match (level.read(Legend::for_ids(options, log)?, budget), library.failure) {
        (Err(FormatError::Option { setting, cause, layers }), Some(failure)) => {
            Err(FormatError::Option { setting, cause: format!("{cause}; also, {failure}"), layers })
        }
        (reading, Some(failure)) => {
            log.remark(format_args!("a tileset is left out: {failure}"));
            reading
        }
        (reading, None) => reading,
    }
}

/// Holds all the tile layers against the limits, before any is unpacked.
fn weigh(document: &Document) -> Result<Budget, FormatError> {
    if document.nodes().count() > MOST_LAYERS {
        return Err(invalid(format_args!("it is past the limit of {MOST_LAYERS} layers")));
    }
    let mut budget = Budget::new(Format::Tiled);
    let mut patches = document.nodes().filter(|node| node.holds_tiles()).flat_map(Node::patches);
    patches.try_for_each(|patch| budget.spend(u64::from(patch.width) * u64::from(patch.height)))?;
    Ok(budget)
}

fn bounds_of(patch: &Node) -> Option<Bounds> {
    let corner = Point::new(patch.x as i32 as i64, patch.y as i32 as i64);
    let [across, down] = [patch.width.checked_sub(1)?, patch.height.checked_sub(1)?].map(i64::from);
    Some(Bounds::new(corner, corner + Offset::new(across, down)))
}

struct Reader<'a, 'r> {
    options: &'a ReadOptions,
    log: &'a Log,
    library: Library<'r>,
    placer: Placer<'a>,
    layers: Vec<Layer>,
}

impl Reader<'_, '_> {
    /// Adds a layer, with what it inherits from its `group`. Both parsers limit how deep groups nest.
    fn add(&mut self, node: &Node, group: &Layer) -> Result<(), FormatError> {
        let [name, class] = [&node.name, &node.class].map(|name| excerpt(name, LONGEST_NAME));
        let by_name = (is_like_walls(&name) || is_like_walls(&class)).then_some(Meaning::Wall);
        let by_properties = self.placer.properties.judge(PropertyList::merged(&[&node.properties]));
        let has_parallax =
            [node.parallaxx, node.parallaxy].into_iter().flatten().any(|factor| factor != 1.0);
        let mut layer = Layer {
            path: [&group.path[..], &[name]].concat(),
            meaning: by_properties.or(by_name).or(group.meaning),
            is_hidden: group.is_hidden || node.visible == Some(false),
            has_parallax: group.has_parallax || has_parallax,
            offset: group.offset + Vec2::new(node.offsetx, node.offsety),
            ..Layer::default()
        };
        match &*node.kind {
            _ if node.holds_tiles() => self.add_tiles(node, &mut layer)?,
            "group" => return node.layers.iter().try_for_each(|inner| self.add(inner, &layer)),
            "objectgroup" => {
                let objects = node.objects.iter().map(|object| self.object(object, &layer));
                layer.objects = objects.collect::<Result<_, _>>()?;
            }
            _ => return Ok(()),
        }
        if layer.is_chosen(self.options) && self.options.wall_property.is_none() {
            // The caller's word beats a property that lets things pass.
            let passable =
                layer.tiles.values_mut().filter(|tile| tile.meaning == Some(Meaning::Open));
            passable.for_each(|tile| tile.meaning = None);
            layer.meaning = None;
        }
        self.layers.push(layer);
        Ok(())
    }

    fn add_tiles(&mut self, node: &Node, layer: &mut Layer) -> Result<(), FormatError> {
        for (patch, bounds) in
            node.patches().iter().filter_map(|patch| Some((patch, bounds_of(patch)?)))
        {
            let keys = data::ids(node, patch)?;
            for run in keys.chunk_by(u32::eq).filter(|run| run[0] != 0) {
                if let Entry::Vacant(entry) = layer.tiles.entry(run[0]) {
                    self.placer.budget.keep(KIND_COST)?;
                    entry.insert(self.placer.tile(&self.library.tile(run[0]))?);
                }
            }
            layer.patches.extend((!keys.is_empty()).then_some(Patch { bounds, keys }));
        }
        Ok(())
    }

    fn object(&mut self, object: &Object, layer: &Layer) -> Result<Piece, FormatError> {
        let own_tile = object.gid.filter(|&gid| gid != 0).map(|gid| self.library.tile(gid));
        let base = match object.template.as_ref().map(|path| self.library.template(path)) {
            Some(Ok(base)) => base,
            Some(Err(failure)) if layer.may_hold_walls(self.options) => return Err(failure),
            Some(Err(failure)) => {
                self.log.remark(format_args!("a template is left out: {failure}"));
                Default::default()
            }
            None => Default::default(),
        };
        let (base, base_tile) = &*base;
        let tile = own_tile.as_ref().or(base_tile.as_ref());
        self.placer.object(&object.inheriting(base), tile, &base.properties)
    }
}
