//! Converts between Godot's ids, the points of a map, and positions in pixels.

use godot::prelude::*;
use maze_search::{HexLayout, Point, Size};

use crate::error::{Error, Result, refuse};
use crate::tile_layout::TileLayout;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    Square,
    IsometricRight,
    IsometricDown,
    Tiles(TileLayout),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Frame {
    region: Rect2i,
    shape: Shape,
    offset: Vector2,
    cell_size: Vector2,
    /// A layout whose ids must be renumbered. The region is then a slanted part of a larger map.
    renumbering: Option<TileLayout>,
    /// Where the map's first cell is on the lattice.
    corner: Point,
    size: Size,
}

impl Frame {
    /// The region must not be empty.
    pub(crate) fn new(
        region: Rect2i,
        shape: Shape,
        offset: Vector2,
        cell_size: Vector2,
    ) -> Result<Self> {
        let [first, end] = corners(region);
        if end.x.max(end.y) > i32::MAX.into() {
            refuse!("the region {region} reaches past the largest id");
        }
        let renumbering = match shape {
            Shape::Tiles(layout) if !layout.keeps_ids() => Some(layout),
            _ => None,
        };
        // Rows are staggered, so an extreme may be in the second row or column from an edge.
        let rim = |first: i64, last: i64| [first, last.min(first + 1), first.max(last - 1), last];
        let ids =
            rim(first.x, end.x - 1).map(|x| rim(first.y, end.y - 1).map(|y| Point::new(x, y)));
        let points = ids.as_flattened().iter().map(|&id| to_lattice(renumbering, id));
        let [least, most] = [i64::min, i64::max].map(|pick| {
            let pick = |a: Point, b: Point| Point::new(pick(a.x, b.x), pick(a.y, b.y));
            points.clone().reduce(pick).unwrap_or_default()
        });
        let size = Size::from_u64(most.x.abs_diff(least.x) + 1, most.y.abs_diff(least.y) + 1)?;
        Ok(Self { region, shape, offset, cell_size, renumbering, corner: least, size })
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn is_renumbered(&self) -> bool {
        self.renumbering.is_some()
    }

    pub(crate) fn hex(&self) -> Option<HexLayout> {
        if let Shape::Tiles(layout) = self.shape { layout.hex(self.corner) } else { None }
    }

    #[inline(always)]
    pub(crate) fn point(&self, id: Vector2i) -> Result<Point> {
        if !contains(self.region, id) {
            return Err(self.outside(id));
        }
        let point = to_lattice(self.renumbering, widen(id));
        Ok(Point::new(point.x - self.corner.x, point.y - self.corner.y))
    }

    #[cold]
    fn outside(&self, id: Vector2i) -> Error {
        Error::Plain(format!("{id} is outside the region {}", self.region))
    }

    pub(crate) fn points(&self, ids: &[Vector2i]) -> Result<Vec<Point>> {
        ids.iter().map(|&id| self.point(id)).collect()
    }

    pub(crate) fn id(&self, point: Point) -> Vector2i {
        let point = Point::new(point.x + self.corner.x, point.y + self.corner.y);
        narrow(self.renumbering.map_or(point, |layout| layout.to_id(point)))
    }

    /// Leaves out the walls that fill the map round a slanted region.
    pub(crate) fn ids(&self, points: impl IntoIterator<Item = Point>) -> Vec<Vector2i> {
        points
            .into_iter()
            .map(|point| self.id(point))
            .filter(|&id| contains(self.region, id))
            .collect()
    }

    /// The points of the region that are in `part`, row by row of ids.
    pub(crate) fn points_in(self, part: Rect2i) -> impl Iterator<Item = Point> + Clone {
        let ([first, end], [least, bound]) = (corners(part), corners(self.region));
        let (xs, ys) =
            (first.x.max(least.x)..end.x.min(bound.x), first.y.max(least.y)..end.y.min(bound.y));
        let ids = ys.flat_map(move |y| xs.clone().map(move |x| narrow(Point::new(x, y))));
        ids.filter_map(move |id| self.point(id).ok())
    }

    /// In `AStarGrid2D`'s order of operations, so that both round alike.
    pub(crate) fn position(&self, id: Vector2i) -> Vector2 {
        let (Point { x, y }, offset, size) = (widen(id), self.offset, self.cell_size);
        let place = |shift: f32, steps: [f32; 2], scale: f32| Vector2 {
            x: offset.x + (shift * size.x + steps[0] * (scale * size.x)),
            y: offset.y + (shift * size.y + steps[1] * (scale * size.y)),
        };
        match self.shape {
            Shape::Square => place(0.0, [x as f32, y as f32], 1.0),
            Shape::IsometricRight => place(0.5, [(x + y) as f32, (y - x) as f32], 0.5),
            Shape::IsometricDown => place(0.5, [(x - y) as f32, (x + y) as f32], 0.5),
            Shape::Tiles(layout) => offset + layout.position(widen(id)) * size,
        }
    }

    pub(crate) fn positions(&self, ids: &[Vector2i]) -> PackedVector2Array {
        Vec::from_iter(ids.iter().map(|&id| self.position(id))).as_slice().into()
    }
}

#[inline]
pub(crate) fn contains(region: Rect2i, id: Vector2i) -> bool {
    let ([first, end], id) = (corners(region), widen(id));
    (first.x..end.x).contains(&id.x) && (first.y..end.y).contains(&id.y)
}

#[inline]
pub(crate) fn widen(id: Vector2i) -> Point {
    Point::new(id.x.into(), id.y.into())
}

pub(crate) fn narrow(point: Point) -> Vector2i {
    Vector2i { x: point.x as i32, y: point.y as i32 }
}

/// The first id, and the one past the last on both axes.
#[inline]
fn corners(region: Rect2i) -> [Point; 2] {
    let (first, size) = (widen(region.position), widen(region.size));
    [first, Point::new(first.x + size.x, first.y + size.y)]
}

#[inline]
fn to_lattice(renumbering: Option<TileLayout>, id: Point) -> Point {
    renumbering.map_or(id, |layout| layout.to_lattice(id))
}
