//! The key to a raster's colours: a row of swatches under the cells, each with its number.

use grid_core::{Cell, Role, Scene};

use crate::letters::figure;
use crate::pen::{Nib, Pen};

/// From one figure to the next, in the widths of the marks that they are written on.
const PITCH: f32 = 0.3;
/// The room for the longest number, likewise.
const SWATCH: f32 = 8.0 * PITCH;

pub(crate) fn draw(pen: &mut Pen, scene: &Scene) {
    let (layout, count) = (pen.layout, scene.key().len() as f32);
    let ([width, bottom], room) = (layout.extent(), layout.footer as f32 / layout.cell as f32);
    let across = (0.55 * room).min(width / (count * SWATCH));
    let (swatch, thickness) = (SWATCH * across, 0.55 * across);
    let (left, y) = ((width - count * swatch) / 2.0, bottom + 0.2 * room + thickness / 2.0);
    for (at, (cell, label)) in (0_u8..).zip(scene.key()) {
        let middle = left + (f32::from(at) + 0.5) * swatch;
        let [from, to] = [-0.5, 0.5].map(|side| [middle + side * (swatch - thickness), y]);
        pen.line(from, to, Nib { is_square: true, ..Nib::round(thickness, cell.color()) });
        let first = middle - (label.len() - 1) as f32 * PITCH * across / 2.0;
        for (at, symbol) in (0_u8..).zip(label.chars()) {
            let place = [first + f32::from(at) * PITCH * across, y + 0.75 * across];
            let nib = Nib::round(0.055 * across, Cell::from(Role::Wall).color());
            pen.trace(place, across, &figure(symbol, 0.0), nib);
        }
    }
}
