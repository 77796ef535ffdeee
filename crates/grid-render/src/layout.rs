//! Where a scene's cells fall in a picture, the same for every format.

use grid_core::{Rgb, Scene};
use grid_geometry::{HexLayout, Point, Size};

use crate::RenderError;

/// The most cells across or down in a scene that is to be a picture.
pub const MAX_SIDE: u32 = 4096;

/// About how many pixels a still picture has on its longer side.
pub(crate) const STILL_SIDE: u32 = 1000;
/// Likewise for an animation.
pub(crate) const FRAME_SIDE: u32 = 640;
/// A tiny board is not blown up past this many pixels a cell.
const LARGEST_CELL: u32 = 48;
/// With fewer pixels a cell than this, no shape shows: hexagons are squares, and so are lines' ends.
const SMALLEST_SHAPED_CELL: u32 = 5;

/// From the centre of a hexagon 1 across to a corner, which is also the length of a side.
const HEX_RADIUS: f32 = 0.577_350_3;

/// A place in a picture, in cells from the top left corner of the scene.
pub(crate) type Place = [f32; 2];

/// Cells whose centres are a whole number of pixels apart, inside a margin that gives marks on the edge their room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) cells: Size,
    pub(crate) hex: Option<HexLayout>,
    /// Pixels across a cell.
    pub(crate) cell: u32,
    /// Pixels between the cells and each edge.
    pub(crate) margin: u32,
    /// Pixels below the cells for the scene's key, if it has one.
    pub(crate) footer: u32,
}

impl Layout {
    /// A picture whose longer side is about `side` pixels, or a pixel a cell if that is more.
    pub(crate) fn new(scene: &Scene, side: u32) -> Result<Self, RenderError> {
        let cells = scene.cells().size();
        let longest = cells.width().max(cells.height());
        if longest > MAX_SIDE {
            return Err(RenderError::TooLarge { size: cells, limit: MAX_SIDE });
        }
        let cell = ((side + longest / 2) / longest).clamp(1, LARGEST_CELL);
        let hex = scene.hex().filter(|_| cell >= SMALLEST_SHAPED_CELL);
        let footer = if scene.key().is_empty() { 0 } else { (longest * cell / 15).max(40) };
        Ok(Self { cells, hex, cell, margin: (longest * cell / 64).max(8), footer })
    }

    pub(crate) fn width(self) -> u32 {
        self.pixels(self.extent()[0])
    }

    pub(crate) fn height(self) -> u32 {
        self.pixels(self.extent()[1]) + self.footer
    }

    fn pixels(self, cells: f32) -> u32 {
        (cells * self.cell as f32).ceil() as u32 + 2 * self.margin
    }

    /// The bottom right corner of the scene.
    pub(crate) fn extent(self) -> Place {
        let [width, height] = [self.cells.width(), self.cells.height()].map(|side| side as f32);
        let stacked = |lines: f32| (1.5 * lines + 0.5) * HEX_RADIUS;
        match self.hex.map(HexLayout::shoves_rows) {
            None => [width, height],
            Some(true) => [width + 0.5, stacked(height)],
            Some(false) => [stacked(width), height + 0.5],
        }
    }

    /// The centre of `spot`, which may be outside the scene.
    pub(crate) fn centre(self, spot: Point) -> Place {
        let (x, y) = (spot.x as f32, spot.y as f32);
        let Some(hex) = self.hex else { return [x + 0.5, y + 0.5] };
        let along = if hex.is_shoved(spot) { 1.0 } else { 0.5 };
        let stacked = |line: f32| (1.5 * line + 1.0) * HEX_RADIUS;
        if hex.shoves_rows() { [x + along, stacked(y)] } else { [stacked(x), y + along] }
    }

    /// The length of a cell's side.
    pub(crate) fn side(self) -> f32 {
        if self.hex.is_some() { HEX_RADIUS } else { 1.0 }
    }

    /// The corners of a hexagon, from its centre, drawn in far enough to leave a line between two.
    pub(crate) fn hexagon(self, hex: HexLayout) -> [Place; 6] {
        let across = 1.0 - (1.0 / self.cell as f32).max(0.03);
        let corners = [[0.0, 1.0], [0.5, 0.5], [0.5, -0.5], [0.0, -1.0], [-0.5, -0.5], [-0.5, 0.5]];
        corners.map(|[flat, pointy]| {
            let [flat, pointy] = [flat * across, pointy * HEX_RADIUS * across];
            if hex.shoves_rows() { [flat, pointy] } else { [pointy, flat] }
        })
    }

    /// Whether cells are too small for a round end to show.
    pub(crate) fn is_fine(self) -> bool {
        self.cell < SMALLEST_SHAPED_CELL
    }

    /// Cells on the longer side.
    pub(crate) fn longest(self) -> u32 {
        self.cells.width().max(self.cells.height())
    }

    /// The margin's colour, which sets it off from open floor.
    pub(crate) const PAPER: Rgb = Rgb { red: 255, green: 255, blue: 255 };
}
