//! Places Tiled's tiles and objects in the pixels of its view.

use kurbo::{Affine, Point, Rect, Size, Vec2};

use super::document::{Object, PropertyList};
use super::library::TileRef;
use super::projection::{Cells, Projection};
use super::tilesets::Tile;
use crate::error::{FormatError, excerpt};
use crate::layers::words::is_class_of_walls;
use crate::layers::{Body, Budget, Piece, Properties, Shape};
use crate::legend::Meaning;

/// Longer names are cut, since each layer keeps those of all the groups that it is in.
pub(super) const LONGEST_NAME: usize = 200;
/// What keeping one vertex or property costs, in cells of the budget.
const ITEM_COST: u64 = 16;

pub(super) struct Placer<'a> {
    pub(super) projection: Projection,
    pub(super) properties: Properties<'a>,
    pub(super) budget: Budget,
}

impl Placer<'_> {
    /// A tile of a tile layer, from the centre of its cell.
    pub(super) fn tile(&mut self, tile: &TileRef) -> Result<Piece, FormatError> {
        let Projection { tile: cell, to_corner, cells, .. } = self.projection;
        let (tileset, unlisted) = (&tile.tileset, Tile::default());
        let own = tileset.tiles.get(&tile.local).unwrap_or(&unlisted);
        let picture = tileset.size_of(own, cell);
        let size = if tileset.fits_grid() { cell } else { picture };
        let frame = Rect::from_origin_size((to_corner.x, to_corner.y - size.height), size);
        let drawing = tileset.drawing(picture, frame, tile.gid, cells);
        // An offset may only centre a large picture on its cell, so the tile leaves its cell only as
        // far as its picture does.
        let offset =
            tileset.drawing(picture, frame, 0, cells) * picture.to_rect().center() - frame.center();
        let slack = (size - cell).max(Size::ZERO);
        let absorbed =
            Vec2::new(offset.x.max(-slack.width).min(0.0), offset.y.max(0.0).min(slack.height));
        let body = if is_larger(size, cell) { Body::Foot } else { Body::Cell };
        let mut piece = self.described(&own.class, &[&own.properties])?;
        piece.colliders = self.colliders(tile, own, &[&own.properties], drawing)?;
        Ok(Piece { id: tile.id, spot: (offset - absorbed).to_point(), body, ..piece })
    }

    /// An object that has all it inherits from its template, whose properties are `inherited`.
    pub(super) fn object(
        &mut self,
        object: &Object,
        tile: Option<&TileRef>,
        inherited: &PropertyList,
    ) -> Result<Piece, FormatError> {
        let listed = [&object.polygon, &object.polyline].into_iter().flatten().map(Vec::len);
        self.budget.keep(listed.sum::<usize>() as u64 * ITEM_COST)?;
        let mut piece = match tile {
            Some(tile) => self.tile_object(object, tile, inherited)?,
            None => {
                let placement = object.placement(self.projection.to_view);
                let outline = object.outline();
                let middle =
                    outline.as_ref().map_or(object.size().to_rect().center(), Shape::middle);
                let body = outline
                    .map_or(Body::Nothing, |shape| Body::Shape(shape.transformed(placement)));
                let piece = self.described(object.class(), &[&object.properties, inherited])?;
                Piece { spot: placement * middle, body, ..piece }
            }
        };
        piece.name = excerpt(&object.name, LONGEST_NAME);
        piece.is_hidden = object.visible == Some(false);
        Ok(piece)
    }

    fn tile_object(
        &mut self,
        object: &Object,
        tile: &TileRef,
        inherited: &PropertyList,
    ) -> Result<Piece, FormatError> {
        let Projection { tile: cell, to_view, cells, .. } = self.projection;
        let (tileset, unlisted) = (&tile.tileset, Tile::default());
        let own = tileset.tiles.get(&tile.local).unwrap_or(&unlisted);
        let picture = tileset.size_of(own, cell);
        let side = |given: f64, usual| if given > 0.0 { given } else { usual };
        let size =
            Size::new(side(object.width, picture.width), side(object.height, picture.height));
        let anchor = tileset.anchor(cells);
        let corner = to_view * Point::new(object.x, object.y)
            - Vec2::new(anchor.x * size.width, anchor.y * size.height);
        let (frame, turn) = (Rect::from_origin_size(corner, size), object.turn(to_view));
        let drawn =
            tileset.drawing(picture, frame, 0, cells).transform_rect_bbox(picture.to_rect());
        // A picture that is taller than a cell stands on its foot.
        let foot = Point::new(drawn.center().x, drawn.y1 - drawn.height().min(cell.height) / 2.0);
        let body = match cells {
            Cells::Boxes => Body::Shape(Shape::rectangle(drawn).transformed(turn)),
            _ if is_larger(size, cell) => Body::Foot,
            _ => Body::Cell,
        };
        let class = Some(object.class()).filter(|class| !class.is_empty()).unwrap_or(&own.class);
        let lists = [&object.properties, inherited, &own.properties];
        let mut piece = self.described(class, &lists)?;
        let drawing = turn * tileset.drawing(picture, frame, tile.gid, cells);
        piece.colliders = self.colliders(tile, own, &lists, drawing)?;
        Ok(Piece { id: tile.id, spot: turn * foot, body, ..piece })
    }

    /// A piece with its class and its meaning. Of two lists that have a property, the first holds.
    fn described(&mut self, class: &str, lists: &[&PropertyList]) -> Result<Piece, FormatError> {
        self.budget.spend(lists.iter().map(|list| list.len() as u64 * ITEM_COST).sum())?;
        let class = excerpt(class, LONGEST_NAME);
        let by_class = is_class_of_walls(&class).then_some(Meaning::Wall);
        let meaning = self.properties.judge(PropertyList::merged(lists)).or(by_class);
        Ok(Piece { class, meaning, ..Piece::default() })
    }

    /// A tile's collision shapes, where `drawing` puts its picture.
    fn colliders(
        &mut self,
        tile: &TileRef,
        own: &Tile,
        lists: &[&PropertyList],
        drawing: Affine,
    ) -> Result<Vec<Shape>, FormatError> {
        let mut shapes = Vec::new();
        if self.properties.lets_pass(PropertyList::merged(lists)) {
            return Ok(shapes);
        }
        let space = tile.tileset.collision_space(tile.tileset.size_of(own, self.projection.tile));
        for object in &own.objectgroup.objects {
            let is_sensor = self.properties.lets_pass(PropertyList::merged(&[&object.properties]));
            let outline = object.outline().filter(|_| !is_sensor);
            let items = 1
                + object.properties.len()
                + outline.as_ref().map_or(0, |shape| shape.vertices.len());
            self.budget.keep(items as u64 * ITEM_COST)?;
            shapes
                .extend(outline.map(|shape| shape.transformed(drawing * object.placement(space))));
        }
        Ok(shapes)
    }
}

/// Whether a picture reaches the centre of a neighbouring cell.
fn is_larger(picture: Size, cell: Size) -> bool {
    picture.width > 1.5 * cell.width || picture.height > 1.5 * cell.height
}
