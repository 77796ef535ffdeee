//! Flattens a level editor's layers into one map, the same way for Tiled and LDtk.
//!
//! A reader places every tile and object in the pixels of the editor's view. `roles` then says what
//! each means, and `paint` puts it on the `canvas`, with `raster` for every shape.

mod canvas;
mod lattice;
mod layer;
mod markers;
mod paint;
mod properties;
mod raster;
mod roles;
pub(crate) mod words;

use grid_geometry::{Bounds, Point};

use self::canvas::Canvas;
pub(crate) use self::lattice::Lattice;
#[cfg(feature = "tiled")]
pub(crate) use self::lattice::Stagger;
pub(crate) use self::layer::{Body, Budget, KIND_COST, Layer, MOST_LAYERS, Patch, Piece};
use self::paint::Painter;
pub(crate) use self::properties::Properties;
pub(crate) use self::raster::Shape;
use crate::choices::{Format, Margin, Setting};
use crate::error::FormatError;
use crate::legend::Legend;
use crate::reading::Reading;

/// An infinite map counts from the editor's tile 0,0, unless that would add more cells than this.
const MOST_PADDING: u128 = 1 << 24;

pub(crate) struct Level<'a> {
    pub(crate) format: Format,
    pub(crate) lattice: Lattice,
    /// Its cells, in the editor's coordinates. An infinite level grows to hold all that is on it.
    pub(crate) bounds: Bounds,
    pub(crate) is_infinite: bool,
    /// From the lowest up.
    pub(crate) layers: Vec<Layer>,
    pub(crate) properties: Properties<'a>,
}

impl Level<'_> {
    pub(crate) fn read(self, legend: Legend<'_>, budget: Budget) -> Result<Reading, FormatError> {
        let (options, log) = (legend.options(), legend.log());
        let (roles, marks) = (self.roles(&legend)?, self.marks(&legend));
        let marked: Vec<Point> = marks.iter().flat_map(|marks| &marks.cells).copied().collect();
        let bounds = if self.is_infinite { self.extent(&marked) } else { self.bounds };
        if bounds.top_left() != Point::ZERO {
            let corner = bounds.top_left();
            log.remark(format_args!(
                "points count from the top left tile, which Tiled calls {corner}"
            ));
        }
        if self.properties.has_bad_cost {
            log.remark("a cost property that is no number up to 1e15 is left out");
        }
        let canvas = Canvas::new(bounds)?;
        let mut painter = Painter { canvas, lattice: &self.lattice, legend: &legend, budget };
        self.layers.iter().zip(roles).try_for_each(|(layer, role)| painter.paint(layer, role))?;
        let mut canvas = painter.canvas;
        if self.is_infinite {
            log.honour(Setting::Margin);
            let (start, is_closed) =
                (marks[0].cells.first().copied(), options.margin == Margin::Closed);
            let is_left = options.margin == Margin::Open || legend.is_named('0');
            if !is_left && canvas.close_blanks(&marked, start, is_closed) && !is_closed {
                log.offer(
                    "the unpainted rest of the infinite map is wall",
                    Setting::Margin,
                    Margin::Open,
                );
            }
        }
        let shift = canvas.shift();
        let read =
            self.layers.iter().filter(|layer| !layer.is_decoration || layer.is_chosen(options));
        let has_tile_zero =
            read.flat_map(|layer| layer.tiles.values()).any(|tile| tile.id == Some(0));
        let mut map = canvas.into_map(&self.lattice, has_tile_zero, &legend)?;
        markers::mark(&mut map, &marks, shift, &legend)?;
        options.mark(&mut map)?;
        let layers = self.layers.iter().map(|layer| layer.name().to_owned()).collect();
        legend.finish(Ok(Reading { layers, ..Reading::new(map, self.format) }))
    }

    /// The cells of an infinite map: its chunks where they are drawn, and the `marked` cells.
    fn extent(&self, marked: &[Point]) -> Bounds {
        let lattice = &self.lattice;
        let drawn = self.layers.iter().flat_map(|layer| {
            let corners = layer
                .patches
                .iter()
                .flat_map(|patch| [patch.bounds.top_left(), patch.bounds.bottom_right()]);
            let moved = lattice.from_view * layer.offset.to_point()
                - lattice.from_view * kurbo::Point::ZERO;
            corners.map(move |corner| lattice.cell_at(lattice.center_of(corner) + moved))
        });
        let own = drawn.chain(marked.iter().copied()).fold(self.bounds, Bounds::including);
        let area = |bounds: Bounds| u128::from(bounds.width()) * u128::from(bounds.height());
        let padded = own.including(Point::ZERO);
        let bounds = if area(padded) - area(own) > MOST_PADDING { own } else { padded };
        // An even corner keeps the same rows and columns of hexagons shoved.
        bounds.including(Point::new(bounds.top_left().x & !1, bounds.top_left().y & !1))
    }
}
