//! Maps of the Tiled editor, as its manual's "TMX Map Format", "JSON Map Format" and "Global Tile IDs"
//! describe them: <https://doc.mapeditor.org/en/stable/reference/tmx-map-format/>.

mod data;
mod document;
mod objects;
mod projection;
mod tilesets;
mod xml;

use std::collections::BTreeMap;

use grid_geometry::{Bounds, Offset, Point, Size};

use self::document::{Document, Node, Object, Template, invalid, parse};
use self::objects::Shape;
use self::projection::Projection;
use self::tilesets::Tilesets;
use crate::choices::Format;
use crate::error::{FormatError, excerpt};
use crate::layers::{Budget, Layer, Level, MOST_LAYERS, Marker};
use crate::legend::Legend;
use crate::note::Log;
use crate::options::ReadOptions;
use crate::reading::Reading;
use crate::resolver::Resolver;

/// Longer names are cut, since each layer keeps those of all the groups that it is in.
const LONGEST_NAME: usize = 200;

pub(crate) fn read(
    text: &str,
    options: &ReadOptions,
    mut resolver: Resolver<'_>,
    log: &Log,
) -> Result<Reading, FormatError> {
    let document: Document = parse(text)?;
    let world = extent(&document)?;
    let size = Size::from_u64(world.width(), world.height())?;
    let budget = weigh(&document, size)?;
    if world.top_left() != Point::ZERO {
        let corner = world.top_left();
        log.remark(format_args!("points count from the top left tile, which Tiled calls {corner}"));
    }
    let mut reader = Reader {
        options,
        log,
        projection: Projection::new(&document)?,
        tilesets: Tilesets::load(&document.tilesets, &mut resolver),
        resolver,
        templates: BTreeMap::new(),
        budget,
        world,
        size,
        layers: Vec::new(),
        markers: Vec::new(),
    };
    document.layers.iter().try_for_each(|node| reader.add(node, &[], [0.0; 2]))?;
    let Reader {
        projection, tilesets: Tilesets { properties, failure, .. }, layers, markers, ..
    } = reader;
    let level = Level { format: Format::Tiled, size, layers, properties, markers };
    // A tileset matters only for what it says of its tiles.
    let failure =
        failure.filter(|_| options.costs || options.layer.is_empty() && !options.names_cells());
    let mut reading = match (level.read(Legend::for_numbers(options, log)?), failure) {
        (Err(FormatError::Option { setting, cause }), Some(failure)) => {
            return Err(FormatError::Option {
                setting,
                cause: format!("{cause}; also, {failure}"),
            });
        }
        (reading, Some(failure)) => {
            log.remark(format_args!("a tileset is left out: {failure}"));
            reading?
        }
        (reading, None) => reading?,
    };
    projection.shape(&mut reading.map, log)?;
    Ok(reading)
}

/// The map's own size or, if it is infinite, from tile 0,0 to its farthest chunks.
fn extent(document: &Document) -> Result<Bounds, FormatError> {
    let mut chunks =
        document.nodes().flat_map(|node| &node.chunks).filter_map(bounds_of).peekable();
    if chunks.peek().is_none() {
        return Ok(Size::new(document.width, document.height)?.bounds());
    }
    Ok(chunks.fold(Bounds::new(Point::ZERO, Point::ZERO), |so_far, chunk| {
        // An even corner keeps the same rows and columns of hexagons shoved.
        let corner = Point::new(chunk.top_left().x & !1, chunk.top_left().y & !1);
        so_far.including(corner).including(chunk.bottom_right())
    }))
}

/// Holds all the tile layers against the limits, before any is unpacked.
fn weigh(document: &Document, size: Size) -> Result<Budget, FormatError> {
    if document.nodes().count() > MOST_LAYERS {
        return Err(invalid(format_args!("it is past the limit of {MOST_LAYERS} layers")));
    }
    let mut budget = Budget::new(Format::Tiled);
    for layer in document.nodes().filter(|node| node.holds_tiles()) {
        // Chunks that overlap, or a layer that is larger than its map, cost what they unpack to.
        let cells =
            layer.patches().iter().map(|patch| u64::from(patch.width) * u64::from(patch.height));
        budget.spend(cells.fold(0, u64::saturating_add).max(size.area() as u64))?;
    }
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
    resolver: Resolver<'r>,
    projection: Projection,
    tilesets: Tilesets,
    templates: BTreeMap<String, Object>,
    budget: Budget,
    world: Bounds,
    size: Size,
    layers: Vec<Layer>,
    markers: Vec<Marker>,
}

impl Reader<'_, '_> {
    /// Both parsers limit how deep groups can nest.
    fn add(&mut self, node: &Node, groups: &[String], offset: [f64; 2]) -> Result<(), FormatError> {
        let path = [groups, &[excerpt(&node.name, LONGEST_NAME)]].concat();
        let offset = [offset[0] + node.offsetx, offset[1] + node.offsety];
        let mut layer = Layer { path, is_shapes: node.kind == "objectgroup", ..Layer::default() };
        match &*node.kind {
            _ if node.holds_tiles() => layer.ids = self.tiles(node)?,
            "group" => {
                return node
                    .layers
                    .iter()
                    .try_for_each(|inner| self.add(inner, &layer.path, offset));
            }
            "objectgroup" => self.add_objects(&node.objects, offset, &mut layer)?,
            _ => return Ok(()),
        }
        self.layers.push(layer);
        Ok(())
    }

    fn blank_layer(&self) -> Result<Vec<u32>, FormatError> {
        let mut ids = Vec::new();
        ids.try_reserve_exact(self.size.area()).map_err(invalid)?;
        ids.resize(self.size.area(), 0);
        Ok(ids)
    }

    fn tiles(&self, layer: &Node) -> Result<Vec<u32>, FormatError> {
        let mut ids = self.blank_layer()?;
        for (patch, bounds) in
            layer.patches().iter().filter_map(|patch| Some((patch, bounds_of(patch)?)))
        {
            let cells = Size::new(patch.width, patch.height)?.points();
            for (cell, id) in cells.zip(data::ids(layer, patch)?) {
                let at = self.size.index_of(cell + (bounds.top_left() - self.world.top_left()));
                at.into_iter().for_each(|at| ids[at] = id);
            }
        }
        Ok(ids)
    }

    fn add_objects(
        &mut self,
        objects: &[Object],
        offset: [f64; 2],
        layer: &mut Layer,
    ) -> Result<(), FormatError> {
        let is_walls = layer.may_hold_walls(self.options);
        if is_walls {
            self.budget.spend(self.size.area() as u64)?;
            layer.ids = self.blank_layer()?;
        }
        let shift = Point::ZERO - self.world.top_left();
        for object in objects {
            let object = self.with_template(object)?;
            let shape = Shape::new(&object, offset, &self.projection, &self.tilesets);
            let is_point = object.gid.is_none()
                && object.polygon.is_none()
                && object.polyline.is_none()
                && object.width.unwrap_or(0.0) + object.height.unwrap_or(0.0) == 0.0;
            if is_walls && !is_point {
                let fill = |cell| {
                    self.size.index_of(cell + shift).into_iter().for_each(|at| layer.ids[at] = 1)
                };
                shape.cover(self.world, &self.projection, &mut self.budget, fill)?;
            }
            let of_tile =
                object.gid.and_then(|id| self.tilesets.classes.get(&(id & data::ID_BITS)));
            let class = [&object.kind, &object.class]
                .into_iter()
                .flatten()
                .chain(of_tile)
                .find(|class| !class.is_empty());
            let names = [object.name.as_ref(), class]
                .map(|name| excerpt(name.map_or("", |name| name), LONGEST_NAME));
            self.markers.push(Marker { names, cell: self.projection.cell_at(shape.spot) + shift });
        }
        Ok(())
    }

    fn with_template(&mut self, object: &Object) -> Result<Object, FormatError> {
        let Some(path) = &object.template else { return Ok(object.clone()) };
        if !self.templates.contains_key(path) {
            let read = self.resolver.parse(path, "a template", |text| parse::<Template>(text).ok());
            let base = read.map(|template| template.object).unwrap_or_else(|failure| {
                self.log.remark(format_args!("a template is left out: {failure}"));
                Object::default()
            });
            self.templates.insert(path.clone(), base);
        }
        let base = &self.templates[path];
        let texts = [&base.name, &base.kind, &base.class].into_iter().flatten().map(String::len);
        let outlines = [&base.polygon, &base.polyline].into_iter().flatten().map(Vec::len);
        self.budget.spend(texts.chain(outlines).sum::<usize>() as u64)?;
        Ok(object.clone().inherit(base))
    }
}
