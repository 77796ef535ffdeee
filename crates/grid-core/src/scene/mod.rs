//! A picture as cells, which scales a large world down as it is drawn.

mod cell;
mod overlay;
mod palette;
mod path;
mod raster;
mod segment;
mod shape;
mod sheet;
mod text;

use alloc::string::String;
use alloc::vec::Vec;

pub use cell::{Cell, Role};
use grid_geometry::{Bounds, HexLayout, Point, Size, Wrap};
pub use overlay::Overlay;
pub use palette::Rgb;

use crate::{BitGrid, Grid};

/// A picture of part of the world, never larger than asked.
///
/// A world that does not fit is scaled down as it is drawn: each cell of the scene stands for a
/// square block of the world, and keeps the highest-ranked [`Role`] drawn into it, so the order of
/// drawing does not matter. Anything outside the bounds is left out.
///
/// It prints as plain text, or through [`Scene::colored`] in colour.
///
/// ```
/// use grid_core::{Point, Role, Scene, Size};
///
/// let mut scene = Scene::new(Size::new(400, 100)?.bounds(), Size::new(4, 4)?);
/// scene.draw_cell(Point::new(399, 0), Role::End);
/// assert_eq!((scene.scale(), scene.to_string()), (100, ". . . E \n".into()));
/// # Ok::<(), grid_core::SizeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    world: Bounds,
    scale: u64,
    cells: Grid<Cell>,
    beneath: Grid<Beneath>,
    overlays: Vec<Overlay>,
    key: Vec<(Cell, String)>,
    hex: Option<HexLayout>,
    /// How the world wraps, and its size.
    wrap: (Wrap, Size),
    has_thin_walls: bool,
    has_portals: bool,
    /// Whether the cells that are not seen lie in shadow.
    has_shadow: bool,
}

/// What stands on one side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ThinWall {
    /// It blocks both ways.
    Solid,
    /// It lets a move into the cell, but not out.
    InOnly,
    /// It lets a move out of the cell, but not in.
    OutOnly,
}

/// What a picture shows of a cell besides its highest role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Beneath {
    /// The highest of the roles up to wall.
    ground: Cell,
    /// The highest of heat, explored and trail.
    wash: Cell,
    /// A bit for each of [`Direction8::ALL`](crate::Direction8::ALL) in which a path goes on.
    joins: u8,
    /// Likewise, the sides on which a thin wall blocks the move out, and the move in.
    no_exit: u8,
    no_entry: u8,
    is_seen: bool,
    /// The steps by which a slope is lit or, below 0, shaded.
    light: i8,
}

impl Scene {
    /// An empty picture of `world`, at most `largest` cells across and down.
    pub fn new(world: Bounds, largest: Size) -> Self {
        let across = world.width().div_ceil(largest.width().into());
        let down = world.height().div_ceil(largest.height().into());
        let scale = across.max(down);
        let size = Size::from_u64(world.width().div_ceil(scale), world.height().div_ceil(scale));
        let size = size.unwrap_or(largest);
        let beneath = Grid::new(size, Beneath::default());
        Self {
            world,
            scale,
            cells: Grid::new(size, Cell::default()),
            beneath,
            overlays: Vec::new(),
            key: Vec::new(),
            hex: None,
            wrap: (Wrap::None, Size::ONE),
            has_thin_walls: false,
            has_portals: false,
            has_shadow: false,
        }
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

    /// The colour behind any path or mark at `spot`, a point of [`Scene::cells`].
    pub fn backdrop(&self, spot: Point) -> Rgb {
        let beneath = self.beneath.get(spot).copied().unwrap_or_default();
        let color = palette::lit(palette::backdrop(beneath.ground, beneath.wash), beneath.light);
        if self.is_hidden(spot) { palette::in_shadow(color) } else { color }
    }

    /// The lines and marks that lie over the cells, in the order they were drawn.
    pub fn overlays(&self) -> &[Overlay] {
        &self.overlays
    }

    /// Lights the cells that are seen, and puts all that were never lit in shadow.
    ///
    /// Text without colour leaves the shadow blank, but for paths and marks.
    pub fn draw_seen(&mut self, seen: impl IntoIterator<Item = Point>) {
        self.has_shadow = true;
        for point in seen {
            if let Some(beneath) = self.spot_of(point).and_then(|spot| self.beneath.get_mut(spot)) {
                beneath.is_seen = true;
            }
        }
    }

    fn is_hidden(&self, spot: Point) -> bool {
        self.has_shadow && self.beneath.get(spot).is_some_and(|beneath| !beneath.is_seen)
    }

    /// Draws one cell of the world.
    #[inline]
    pub fn draw_cell(&mut self, point: Point, cell: impl Into<Cell>) {
        if let Some(spot) = self.spot_of(point) {
            self.keep_highest(spot, cell.into());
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

    /// The scene's cell that stands for the world's `point`.
    #[inline]
    fn spot_of(&self, point: Point) -> Option<Point> {
        let corner = self.world.top_left();
        let along = |at: i64, first: i64| (at.abs_diff(first) / self.scale) as i64;
        let spot = Point::new(along(point.x, corner.x), along(point.y, corner.y));
        self.world.contains(point).then_some(spot)
    }

    #[inline]
    pub(crate) fn keep_highest(&mut self, spot: Point, cell: Cell) {
        if let (Some(shown), Some(beneath)) = (self.cells.get_mut(spot), self.beneath.get_mut(spot))
        {
            *shown = cell.max(*shown);
            if cell.role() <= Role::Wall {
                beneath.ground = cell.max(beneath.ground);
            } else if cell.role() <= Role::Trail {
                beneath.wash = cell.max(beneath.wash);
            }
        }
    }
}
