//! Where a `TileSet` puts its isometric and hexagonal cells, as in `TileSet::map_to_local`.
//!
//! Every layout numbers the same staggered rows in its own way. In *doubled* coordinates, `u` counts half
//! tiles along a row and `v` counts rows. With a vertical offset axis, the rows are the screen's columns.

use godot::prelude::*;
use maze_search::{HexLayout, Point};

/// `TileSet.TileLayout`, for a horizontal offset axis.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Numbering {
    Stacked,
    StackedOffset,
    StairsRight,
    StairsDown,
    DiamondRight,
    DiamondDown,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TileLayout {
    pub(crate) numbering: Numbering,
    pub(crate) is_vertical: bool,
    /// Six neighbours, as half-offset squares have too. Otherwise the cells are isometric.
    pub(crate) is_hex: bool,
    /// The distance between rows, in tiles.
    pub(crate) row_pitch: f32,
}

impl TileLayout {
    /// Whether ids are already the coordinates of a grid of squares or of offset hexagons.
    pub(crate) fn keeps_ids(self) -> bool {
        match self.numbering {
            Numbering::Stacked | Numbering::StackedOffset => self.is_hex,
            Numbering::DiamondRight | Numbering::DiamondDown => !self.is_hex,
            Numbering::StairsRight | Numbering::StairsDown => false,
        }
    }

    /// Such coordinates for `id`.
    pub(crate) fn to_lattice(self, id: Point) -> Point {
        let (u, v) = self.doubled(id);
        let even_u = u - self.stagger();
        match self.is_hex {
            true => self.point(u >> 1, v),
            false => self.point((v + even_u) / 2, (v - even_u) / 2),
        }
    }

    pub(crate) fn to_id(self, point: Point) -> Point {
        let (x, y) = self.pair(point);
        let (u, v) = match self.is_hex {
            true => (2 * x + ((y + self.stagger()) & 1), y),
            false => (x - y + self.stagger(), x + y),
        };
        match self.numbering {
            Numbering::Stacked | Numbering::StackedOffset => self.point(u >> 1, v),
            Numbering::StairsRight => self.point((u - v) / 2, v),
            Numbering::StairsDown => self.point(u, (v - u) / 2),
            Numbering::DiamondRight => self.point((u - v) / 2, (u + v) / 2),
            Numbering::DiamondDown => self.point((u + v) / 2, (v - u) / 2),
        }
    }

    /// The top-left corner of a cell's tile, in tiles.
    pub(crate) fn position(self, id: Point) -> Vector2 {
        let (u, v) = self.doubled(id);
        let (along, across) = (u as f32 / 2.0, v as f32 * self.row_pitch);
        if self.is_vertical { Vector2::new(across, along) } else { Vector2::new(along, across) }
    }

    /// The hexagons of a map whose first cell is at `corner` of the lattice.
    pub(crate) fn hex(self, corner: Point) -> Option<HexLayout> {
        let shoves_odd = (self.pair(corner).1 + self.stagger()) & 1 == 0;
        self.is_hex.then_some(match (self.is_vertical, shoves_odd) {
            (false, true) => HexLayout::OddR,
            (false, false) => HexLayout::EvenR,
            (true, true) => HexLayout::OddQ,
            (true, false) => HexLayout::EvenQ,
        })
    }

    fn doubled(self, id: Point) -> (i64, i64) {
        let (x, y) = self.pair(id);
        match self.numbering {
            Numbering::Stacked | Numbering::StackedOffset => {
                (2 * x + ((y + self.stagger()) & 1), y)
            }
            Numbering::StairsRight => (2 * x + y, y),
            Numbering::StairsDown => (x, 2 * y + x),
            Numbering::DiamondRight => (x + y, y - x),
            Numbering::DiamondDown => (x - y, x + y),
        }
    }

    /// 1 if the even rows are the shoved ones.
    fn stagger(self) -> i64 {
        (self.numbering == Numbering::StackedOffset).into()
    }

    fn pair(self, Point { x, y }: Point) -> (i64, i64) {
        if self.is_vertical { (y, x) } else { (x, y) }
    }

    fn point(self, along: i64, across: i64) -> Point {
        let (x, y) = self.pair(Point::new(along, across));
        Point::new(x, y)
    }
}
