//! Places a layer's values, tiles and entities on the map's cells, which may be of another size.

use grid_geometry::{Bounds, Point, Size};
use kurbo::{Rect, Vec2};

use super::document::{Entity, Instance, Tile, invalid};
use crate::error::{FormatError, excerpt};
use crate::layers::{Body, Budget, Layer, Patch, Piece, Shape};
use crate::memory::{filled, reserve};

/// What keeping one tile costs beside its cells, in cells of the budget.
const PATCH_COST: u64 = 24;

/// A patch has 0 for no tile, and LDtk's first tile is 0.
pub(super) fn key_of(tile: u32) -> u32 {
    tile.saturating_add(1)
}

impl Instance {
    pub(super) fn side(&self) -> f64 {
        self.side.max(1).into()
    }

    pub(super) fn values(&self) -> &[u32] {
        self.int_grid_csv.as_deref().unwrap_or_default()
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.grid_tiles.iter().chain(&self.auto_layer_tiles)
    }

    /// Gives an IntGrid a value for each cell, whichever way the file lists them.
    pub(super) fn unpack(&mut self) -> Result<(), FormatError> {
        let size = Size::new(self.width, self.height)?;
        let wrong = || {
            invalid(format_args!(
                "the values of layer {:?} do not fit its {size} cells",
                excerpt(&self.name, 40)
            ))
        };
        if self.int_grid_csv.is_none() {
            let cells = self.int_grid.as_ref().ok_or_else(wrong)?;
            let mut values = filled(size.area(), 0)?;
            for cell in cells {
                *values.get_mut(cell.coord_id).ok_or_else(wrong)? = cell.v.saturating_add(1);
            }
            self.int_grid_csv = Some(values);
        }
        (self.values().len() == size.area()).then_some(()).ok_or_else(wrong)
    }

    /// Fills in `layer` for a map of `size` cells of `side` pixels. A cell takes what is at its centre.
    pub(super) fn place(
        &self,
        layer: &mut Layer,
        size: Size,
        side: f64,
        budget: &mut Budget,
    ) -> Result<(), FormatError> {
        let offset = Vec2::new(self.offset_x.into(), self.offset_y.into());
        for (entity, piece) in self.entity_instances.iter().zip(&mut layer.objects) {
            entity.place(piece, offset, self.side(), side);
        }
        if self.kind == super::INT_GRID {
            budget.spend((size.area() as u64).saturating_sub(self.values().len() as u64))?;
            let own = Size::new(self.width, self.height)?;
            let along = |at: i64, offset: f64| {
                (((at as f64 + 0.5) * side - offset) / self.side()).floor() as i64
            };
            let under = |cell: Point| {
                own.index_of(Point::new(along(cell.x, offset.x), along(cell.y, offset.y)))
            };
            let mut keys = Vec::new();
            reserve(&mut keys, size.area())?;
            keys.extend(size.points().map(|cell| under(cell).map_or(0, |at| self.values()[at])));
            layer.patches.push(Patch { bounds: size.bounds(), keys });
            return Ok(());
        }
        for &Tile { px: [x, y], t } in self.tiles() {
            // The first cell whose centre is at or past a pixel.
            let from = |at: f64| (at / side - 0.5).ceil() as i32 as i64;
            let frame = Rect::from_origin_size((x, y), (self.side(), self.side())) + offset;
            let (first, last) = (
                Point::new(from(frame.x0), from(frame.y0)),
                Point::new(from(frame.x1) - 1, from(frame.y1) - 1),
            );
            if first.x <= last.x && first.y <= last.y {
                let bounds = Bounds::new(first, last);
                let cells = bounds.width().saturating_mul(bounds.height());
                budget.keep(cells.saturating_add(PATCH_COST))?;
                layer.patches.push(Patch { bounds, keys: vec![key_of(t); cells as usize] });
            }
        }
        Ok(())
    }
}

impl Entity {
    /// Its layer's cells are `own_side` pixels across, and the map's are `side`.
    fn place(&self, piece: &mut Piece, offset: Vec2, own_side: f64, side: f64) {
        let ([x, y], [across, down]) =
            self.px.zip(self.pivot).unwrap_or((self.cell.map(|at| at * own_side), [0.0; 2]));
        let (width, height) = (self.width.unwrap_or(own_side), self.height.unwrap_or(own_side));
        let frame =
            Rect::from_origin_size((x - across * width, y - down * height), (width, height));
        // Its pivot lies on its edge as a rule, so it stands in the cell just inside.
        let inward = Vec2::new((0.5 - across) * width.min(side), (0.5 - down) * height.min(side));
        piece.spot = kurbo::Point::new(x, y) + inward + offset;
        piece.body = Body::Shape(Shape::rectangle(frame + offset));
    }
}
