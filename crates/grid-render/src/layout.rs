//! Where a scene's cells fall in a picture, the same for every format.

use grid_core::{Rgb, Scene};
use grid_geometry::Size;

use crate::RenderError;

/// The most cells across or down in a scene that is to be a picture.
pub const MAX_SIDE: u32 = 4096;

/// About how many pixels a still picture has on its longer side.
pub(crate) const STILL_SIDE: u32 = 1000;
/// Likewise for an animation.
pub(crate) const FRAME_SIDE: u32 = 640;
/// A tiny board is not blown up past this many pixels a cell.
const LARGEST_CELL: u32 = 48;

/// Square cells of whole pixels, inside a margin that gives marks on the edge their room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) cells: Size,
    /// Pixels on a cell's side.
    pub(crate) cell: u32,
    /// Pixels between the cells and each edge.
    pub(crate) margin: u32,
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
        Ok(Self { cells, cell, margin: (longest * cell / 64).max(8) })
    }

    pub(crate) fn width(self) -> u32 {
        self.cells.width() * self.cell + 2 * self.margin
    }

    pub(crate) fn height(self) -> u32 {
        self.cells.height() * self.cell + 2 * self.margin
    }

    /// Cells on the longer side.
    pub(crate) fn longest(self) -> u32 {
        self.cells.width().max(self.cells.height())
    }

    /// The margin's colour, which sets it off from open floor.
    pub(crate) const PAPER: Rgb = Rgb { red: 255, green: 255, blue: 255 };
}
