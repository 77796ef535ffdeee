mod cell;
mod palette;
mod segment;
mod text;

pub use cell::{Cell, Role};
use grid_geometry::{Bounds, Point, Size};
pub use palette::Rgb;

use crate::{BitGrid, Grid};

/// A picture of part of the world, never larger than asked.
///
/// A world that does not fit is scaled down as it is drawn: each cell of the scene stands for a
/// square block of the world, and keeps the highest-ranked [`Role`] drawn into it, so the order of
/// drawing does not matter. Anything outside the bounds is left out.
///
/// It prints as plain text, or through [`Scene::colored`] in colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    world: Bounds,
    scale: u64,
    cells: Grid<Cell>,
}

impl Scene {
    /// An empty picture of `world`, at most `largest` cells across and down.
    pub fn new(world: Bounds, largest: Size) -> Self {
        let across = world.width().div_ceil(largest.width().into());
        let down = world.height().div_ceil(largest.height().into());
        let scale = across.max(down);
        let size = Size::from_u64(world.width().div_ceil(scale), world.height().div_ceil(scale));
        Self { world, scale, cells: Grid::new(size.unwrap_or(largest), Cell::default()) }
    }

    /// The part of the world shown.
    pub fn bounds(&self) -> Bounds {
        self.world
    }

    /// How many of the world's cells stand side by side in one of the scene's: 1 if it fits.
    pub fn scale(&self) -> u64 {
        self.scale
    }

    /// The picture, already scaled.
    pub fn cells(&self) -> &Grid<Cell> {
        &self.cells
    }

    /// Draws one cell of the world.
    #[inline]
    pub fn draw_cell(&mut self, point: Point, cell: impl Into<Cell>) {
        if self.world.contains(point) {
            let corner = self.world.top_left();
            let x = point.x.abs_diff(corner.x) / self.scale;
            let y = point.y.abs_diff(corner.y) / self.scale;
            self.keep_highest(Point::new(x as i64, y as i64), cell.into());
        }
    }

    /// Draws the cells in `bits`. A block that they only partly cover is shaded by their share.
    pub fn draw_bits(&mut self, bits: &BitGrid, role: Role) {
        let (corner, last) = (self.world.top_left(), self.world.bottom_right());
        for spot in self.cells.size().points() {
            let columns = self.block(spot.x, corner.x, last.x, bits.size().width());
            let rows = self.block(spot.y, corner.y, last.y, bits.size().height());
            let (mut set, mut all) = (0_u64, 0_u64);
            for x in columns.clone().step_by(64) {
                let span = (columns.end - x).min(64);
                for y in rows.clone() {
                    set += u64::from((bits.word(Point::new(x, y)) << (64 - span)).count_ones());
                    all += span as u64;
                }
            }
            match set {
                0 => {}
                _ if set == all => self.keep_highest(spot, role.into()),
                _ => self.keep_highest(spot, Cell::shaded(role, (set * 255 / all) as u8)),
            }
        }
    }

    /// Along one axis, the world's cells in `0..length` that the scene's `spot` stands for.
    fn block(&self, spot: i64, first: i64, last: i64, length: u32) -> core::ops::Range<i64> {
        let start = i128::from(first) + i128::from(spot) * i128::from(self.scale);
        let end = (start + i128::from(self.scale)).min(i128::from(last) + 1);
        let clamp = |edge: i128| edge.clamp(0, length.into()) as i64;
        clamp(start)..clamp(end)
    }

    #[inline]
    fn keep_highest(&mut self, spot: Point, cell: Cell) {
        if let Some(shown) = self.cells.get_mut(spot) {
            *shown = cell.max(*shown);
        }
    }
}
