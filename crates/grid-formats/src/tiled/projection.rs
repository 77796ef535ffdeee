//! Where Tiled draws a map's cells, as the renderers in its `libtiled` do.

use grid_geometry::HexLayout;
use kurbo::{Affine, Size, Vec2};

use super::document::{Document, invalid};
use crate::error::FormatError;
use crate::layers::{Lattice, Stagger};

#[derive(Clone, Copy)]
pub(super) struct Projection {
    /// From the coordinates that objects are stored in to the view's pixels.
    pub(super) to_view: Affine,
    /// The size of a cell's box.
    pub(super) tile: Size,
    /// From a cell's centre to where its tile's picture has its bottom left corner.
    pub(super) to_corner: Vec2,
    pub(super) cells: Cells,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cells {
    Boxes,
    Isometric,
    Staggered,
    Hexagons,
}

/// From isometric coordinates, which measure both axes in tile heights, to pixels from the top corner.
pub(super) fn isometric(tile: Size) -> Affine {
    let across = tile.width / tile.height / 2.0;
    Affine::new([across, 0.5, -across, 0.5, 0.0, 0.0])
}

pub(super) fn new(document: &Document) -> Result<(Projection, Lattice), FormatError> {
    let tile = Size::new(document.tilewidth.max(1.0), document.tileheight.max(1.0));
    let (cells, to_view) = match &*document.orientation {
        "" | "orthogonal" => (Cells::Boxes, Affine::IDENTITY),
        "oblique" => {
            (Cells::Boxes, Affine::skew(document.skewx / tile.height, document.skewy / tile.width))
        }
        "isometric" => (Cells::Isometric, isometric(tile)),
        "staggered" => (Cells::Staggered, Affine::IDENTITY),
        "hexagonal" => (Cells::Hexagons, Affine::IDENTITY),
        other => return Err(invalid(format_args!("the orientation {other:.20} is unknown"))),
    };
    if !to_view.determinant().is_normal() {
        return Err(invalid("its skew flattens the cells"));
    }
    let (size, stagger) = match cells {
        Cells::Boxes => (tile, None),
        Cells::Isometric => (Size::new(tile.height, tile.height), None),
        Cells::Staggered | Cells::Hexagons => {
            let (size, stagger) = staggered(document, tile, cells == Cells::Staggered);
            (size, Some(stagger))
        }
    };
    let to_corner = match cells {
        Cells::Isometric => Vec2::new(-tile.width, tile.height) / 2.0,
        _ => (to_view * kurbo::Point::new(-size.width / 2.0, size.height / 2.0)).to_vec2(),
    };
    let from_view = (to_view * Affine::scale_non_uniform(size.width, size.height)).inverse();
    Ok((Projection { to_view, tile, to_corner, cells }, Lattice { from_view, stagger }))
}

/// Tiled halves in whole pixels, so a cell's box may be a pixel smaller than a tile.
fn staggered(document: &Document, tile: Size, has_diamonds: bool) -> (Size, Stagger) {
    let layout = match (&*document.staggeraxis, &*document.staggerindex) {
        ("x", "even") => HexLayout::EvenQ,
        ("x", _) => HexLayout::OddQ,
        (_, "even") => HexLayout::EvenR,
        _ => HexLayout::OddR,
    };
    let side = if has_diamonds { 0.0 } else { document.hexsidelength.max(0.0) };
    let sides = if layout.shoves_rows() { Vec2::new(0.0, side) } else { Vec2::new(side, 0.0) };
    let slope = ((tile.to_vec2() - sides) / 2.0).trunc();
    let size = (sides + 2.0 * slope).to_size().max(Size::new(1.0, 1.0));
    let step = match layout.shoves_rows() {
        true => Vec2::new(1.0, (slope.y + side).max(1.0) / size.height),
        false => Vec2::new((slope.x + side).max(1.0) / size.width, 1.0),
    };
    (size, Stagger { layout, step, has_diamonds })
}
