//! The outlines of Tiled's objects, on a map or in a tile's collision editor.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, Point, Rect, Size, Vec2};

use super::document::{Object, Vertex};
use crate::layers::Shape;

/// A quarter of a curve has this many straight pieces, which stray by 0.12% of its radius.
const PIECES: u32 = 16;

impl Object {
    pub(super) fn size(&self) -> Size {
        Size::new(self.width, self.height)
    }

    /// Its turn about its own position, which Tiled makes in the view, after the projection.
    pub(super) fn turn(&self, to_view: Affine) -> Affine {
        Affine::rotate_about(
            self.rotation.unwrap_or(0.0).to_radians(),
            to_view * Point::new(self.x, self.y),
        )
    }

    /// From its own coordinates to the view's pixels.
    pub(super) fn placement(&self, to_view: Affine) -> Affine {
        self.turn(to_view) * to_view * Affine::translate((self.x, self.y))
    }

    /// In its own coordinates. A point and a text have none.
    pub(super) fn outline(&self) -> Option<Shape> {
        let listed = |list: &[Vertex], is_line| {
            Some(Shape {
                vertices: list.iter().map(|at| Point::new(at.x, at.y)).collect(),
                is_line,
            })
        };
        let frame = self.size().to_rect().abs();
        match (&self.polygon, &self.polyline) {
            _ if self.point || self.text.is_some() => None,
            (Some(polygon), _) => listed(polygon, false),
            (_, Some(line)) => listed(line, true),
            _ if frame.size().max_side() == 0.0 => None,
            _ if self.ellipse => Some(rounded(frame, frame.size().to_vec2() / 2.0)),
            _ if self.capsule => Some(rounded(frame, Vec2::splat(frame.size().min_side() / 2.0))),
            _ => Some(Shape::rectangle(frame)),
        }
    }
}

/// `frame` with each corner cut to a quarter of an ellipse of `radii`.
fn rounded(frame: Rect, radii: Vec2) -> Shape {
    let Rect { x0, y0, x1, y1 } = frame.inflate(-radii.x, -radii.y);
    let centers = [(x1, y1), (x0, y1), (x0, y0), (x1, y0)];
    let quarters = (0..).zip(centers).flat_map(|(quarter, (x, y))| {
        (0..=PIECES).map(move |piece| {
            let way = Vec2::from_angle(
                FRAC_PI_2 * f64::from(quarter * PIECES + piece) / f64::from(PIECES),
            );
            Point::new(x + way.x * radii.x, y + way.y * radii.y)
        })
    });
    Shape { vertices: quarters.collect(), is_line: false }
}
