//! Strokes, the one shape that every format has to draw over the cells.

use grid_core::Rgb;

use crate::layout::{Layout, Place};

/// The least width of a route, as a share of the picture's longer side.
const THINNEST_PATH: f32 = 1.0 / 400.0;
/// The least width of a mark, likewise.
const SMALLEST_MARK: f32 = 1.0 / 48.0;

/// How a stroke looks. Its width is in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Nib {
    pub(crate) width: f32,
    pub(crate) color: Rgb,
    /// Whether the ends are square. Only a horizontal or vertical stroke's are, so it is a rectangle.
    pub(crate) is_square: bool,
}

impl Nib {
    pub(crate) fn round(width: f32, color: Rgb) -> Self {
        Self { width, color, is_square: false }
    }
}

/// The line between two places. A dot, if they are one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub(crate) from: Place,
    pub(crate) to: Place,
    pub(crate) nib: Nib,
}

/// Gathers strokes, the lowest first.
pub(crate) struct Pen {
    pub(crate) layout: Layout,
    pub(crate) strokes: Vec<Stroke>,
}

impl Pen {
    /// `width`, or more if a line so thin would be lost in the picture.
    pub(crate) fn visible(&self, width: f32) -> f32 {
        width.max(self.layout.longest() as f32 * THINNEST_PATH)
    }

    /// The width of a mark.
    pub(crate) fn mark_width(&self) -> f32 {
        (self.layout.longest() as f32 * SMALLEST_MARK).max(0.92)
    }

    pub(crate) fn line(&mut self, from: Place, to: Place, nib: Nib) {
        self.strokes.push(Stroke { from, to, nib });
    }

    pub(crate) fn dot(&mut self, at: Place, width: f32, color: Rgb) {
        self.line(at, at, Nib::round(width, color));
    }

    /// A thin line through `points` of a mark at `at` that is `across` wide.
    pub(crate) fn write(&mut self, at: Place, across: f32, points: &[Place], color: Rgb) {
        self.trace(at, across, points, Nib::round(0.1 * across, color));
    }

    /// As [`Self::write`], with any nib.
    pub(crate) fn trace(&mut self, at: Place, across: f32, points: &[Place], nib: Nib) {
        let place = |[x, y]: Place| [at[0] + x * across, at[1] + y * across];
        for pair in points.windows(2) {
            self.line(place(pair[0]), place(pair[1]), nib);
        }
    }
}

/// The place `share` of the way from `from` to `to`.
pub(crate) fn between(from: Place, to: Place, share: f32) -> Place {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}
