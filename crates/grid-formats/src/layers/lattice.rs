//! Where a level's cells lie among the pixels of the editor's view.

use grid_core::{Map, MapError};
use grid_geometry::{Direction, HexLayout, Offset, Point};
use kurbo::{Affine, Vec2};

/// No map reaches this far, and sums of such coordinates cannot overflow.
const FARTHEST: f64 = (1_u64 << 40) as f64;

/// Positions here are in *tiles*: the view's pixels, transformed so that a cell's box is 1 × 1.
pub(crate) struct Lattice {
    /// From pixels to tiles.
    pub(crate) from_view: Affine,
    pub(crate) stagger: Option<Stagger>,
}

/// Cells of which every second row or column is shoved by half a tile.
pub(crate) struct Stagger {
    pub(crate) layout: HexLayout,
    /// From one column's centres to the next, and one row's.
    pub(crate) step: Vec2,
    /// They are the diamonds of a staggered isometric map, and not hexagons.
    pub(crate) has_diamonds: bool,
}

impl Lattice {
    pub(crate) fn center_of(&self, cell: Point) -> kurbo::Point {
        let (x, y) = (cell.x as f64, cell.y as f64);
        let Some(Stagger { layout, step, .. }) = self.stagger else {
            return (x + 0.5, y + 0.5).into();
        };
        let shove = if layout.is_shoved(cell) { 0.5 } else { 0.0 };
        let (right, down) = if layout.shoves_rows() { (shove, 0.0) } else { (0.0, shove) };
        (x * step.x + 0.5 + right, y * step.y + 0.5 + down).into()
    }

    pub(crate) fn cell_at(&self, at: kurbo::Point) -> Point {
        let whole = |at: f64| at.floor().clamp(-FARTHEST, FARTHEST) as i64;
        let Some(Stagger { step, has_diamonds, .. }) = self.stagger else {
            return Point::new(whole(at.x), whole(at.y));
        };
        // Tiled picks the hexagon whose centre is nearest in pixels.
        let [across, _, _, down, ..] = self.from_view.as_coeffs();
        let distance = |&cell: &Point| {
            let gap = at - self.center_of(cell);
            let in_pixels = Vec2::new(gap.x / across, gap.y / down);
            if has_diamonds { gap.x.abs() + gap.y.abs() } else { in_pixels.hypot2() }
        };
        let near = Point::new(whole(at.x / step.x), whole(at.y / step.y));
        let around = (0..9).map(|at| near + Offset::new(at % 3 - 1, at / 3 - 1));
        around.min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or(near)
    }

    /// The cells that share a side with `cell`.
    pub(crate) fn neighbors(&self, cell: Point) -> impl Iterator<Item = Point> {
        let (mut all, mut count) = ([cell; 6], 4);
        match &self.stagger {
            Some(stagger) => (all, count) = (stagger.layout.neighbors(cell), 6),
            None => all[..4].copy_from_slice(&Direction::ALL.map(|side| cell + side)),
        }
        let corner = self.corner_step();
        all.into_iter().take(count).filter(move |&other| {
            corner.is_none_or(|step| cell + step != other && other + step != cell)
        })
    }

    /// The step between diamonds that would be neighbours as hexagons, but only touch at a corner.
    fn corner_step(&self) -> Option<Offset> {
        let layout = self.stagger.as_ref().filter(|stagger| stagger.has_diamonds)?.layout;
        Some(if layout.shoves_rows() { Offset::new(1, 0) } else { Offset::new(0, 1) })
    }

    /// Gives `map` its neighbours, and returns whether it had to wall off the corners of diamonds.
    pub(super) fn shape(&self, map: &mut Map) -> Result<bool, MapError> {
        map.set_hex(self.stagger.as_ref().map(|stagger| stagger.layout))?;
        let (Some(step), size) = (self.corner_step(), map.size()) else { return Ok(false) };
        let mut cells = size.points().filter(|&cell| size.contains(cell + step));
        cells.try_for_each(|cell| map.set_thin_wall(cell, cell + step, true)).map(|()| true)
    }
}
