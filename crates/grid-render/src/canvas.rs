//! A scene as pixels.

use std::ops::Range;

use grid_core::{Rgb, Scene};
use grid_geometry::Point;

use crate::figures::{Stroke, strokes};
use crate::layout::Layout;

/// Red, green and blue.
pub(crate) type Pixel = [u8; 3];

/// Steps between a pixel that a stroke misses and one that it covers. Few steps make few colours.
const EDGE_STEPS: u32 = 8;

pub(crate) struct Canvas {
    pub(crate) width: usize,
    /// Row by row from the top left.
    pub(crate) pixels: Vec<Pixel>,
}

impl Canvas {
    pub(crate) fn paint(scene: &Scene, layout: Layout) -> Self {
        let width = layout.width() as usize;
        let pixels = [pixel(Layout::PAPER)].repeat(width * layout.height() as usize);
        let mut canvas = Self { width, pixels };
        canvas.paint_backdrop(scene, layout);
        strokes(scene, layout, |stroke| canvas.paint_stroke(stroke, layout));
        canvas
    }

    fn paint_backdrop(&mut self, scene: &Scene, layout: Layout) {
        let (cell, margin) = (layout.cell as usize, layout.margin as usize);
        for y in 0..layout.cells.height() {
            let top = (margin + y as usize * cell) * self.width;
            let line = &mut self.pixels[top + margin..top + self.width - margin];
            for (x, run) in (0..).zip(line.chunks_exact_mut(cell)) {
                run.fill(pixel(scene.backdrop(Point::new(x, y.into()))));
            }
            for below in 1..cell {
                self.pixels.copy_within(top..top + self.width, top + below * self.width);
            }
        }
    }

    /// Covers each pixel by how far its centre lies inside the stroke, which smooths the edge.
    fn paint_stroke(&mut self, stroke: Stroke, layout: Layout) {
        let place = |at: f32| at * layout.cell as f32 + layout.margin as f32 - 0.5;
        let ([from_x, from_y], [to_x, to_y]) = (stroke.from.map(place), stroke.to.map(place));
        let (run, rise) = (to_x - from_x, to_y - from_y);
        let length_squared = (run * run + rise * rise).max(f32::MIN_POSITIVE);
        let reach = stroke.width * layout.cell as f32 / 2.0 + 0.5;
        let color = pixel(stroke.color);

        for y in span(from_y, to_y, reach, layout.height()) {
            let down = y as f32 - from_y;
            // Only the stretch of the line near this row can reach it, so a slant costs no more.
            let [left, right] = if rise == 0.0 {
                [from_x, to_x]
            } else {
                [down - reach, down + reach].map(|at| from_x + run * (at / rise).clamp(0.0, 1.0))
            };
            for x in span(left, right, reach, layout.width()) {
                let across = x as f32 - from_x;
                let along = ((across * run + down * rise) / length_squared).clamp(0.0, 1.0);
                let (off_x, off_y) = (across - along * run, down - along * rise);
                let depth = reach - (off_x * off_x + off_y * off_y).sqrt();
                let cover = ((depth * EDGE_STEPS as f32 + 0.5) as u32).min(EDGE_STEPS);
                blend(&mut self.pixels[y * self.width + x], color, cover);
            }
        }
    }
}

/// The pixels of `0..length` within `reach` of the stretch between two ends.
fn span(one: f32, other: f32, reach: f32, length: u32) -> Range<usize> {
    let last = (one.max(other) + reach) as usize;
    (one.min(other) - reach).ceil() as usize..(last + 1).min(length as usize)
}

fn blend(under: &mut Pixel, over: Pixel, cover: u32) {
    match cover {
        0 => {}
        EDGE_STEPS => *under = over,
        _ => {
            for (under, over) in under.iter_mut().zip(over) {
                let sum = u32::from(*under) * (EDGE_STEPS - cover) + u32::from(over) * cover;
                *under = (sum / EDGE_STEPS) as u8;
            }
        }
    }
}

fn pixel(color: Rgb) -> Pixel {
    [color.red, color.green, color.blue]
}
