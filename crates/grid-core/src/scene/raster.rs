//! What a scene of a raster adds: light on its slopes, and a key to its colours.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use grid_geometry::Point;

use super::{Cell, Scene};
use crate::{BitGrid, Grid};

/// The entries that fit side by side under a picture.
const MOST_IN_A_KEY: usize = 8;

impl Scene {
    /// What the colours stand for, from the least number up. A picture shows it below the cells.
    pub fn key(&self) -> &[(Cell, String)] {
        &self.key
    }

    /// Replaces the key. Of many `steps`, a few at even intervals are kept.
    pub fn set_key(&mut self, steps: impl IntoIterator<Item = (Cell, f64)>) {
        let steps = Vec::from_iter(steps);
        let kept = steps.len().min(MOST_IN_A_KEY);
        let picked = (0..kept).map(|at| steps[at * (steps.len() - 1) / (kept.max(2) - 1)]);
        self.key = picked.map(|(cell, number)| (cell, label(number))).collect();
    }

    /// Makes `spot` lighter by so many steps, or darker.
    pub(crate) fn set_light(&mut self, spot: Point, light: i8) {
        self.beneath.get_mut(spot).into_iter().for_each(|beneath| beneath.light = light);
    }

    /// For each cell of the scene, the mean of `values` in its block, walls aside, or else NaN.
    pub(crate) fn block_means(&self, values: &Grid<f64>, walls: &BitGrid) -> Grid<f64> {
        let (corner, last, size) =
            (self.world.top_left(), self.world.bottom_right(), values.size());
        Grid::from_fn(self.cells.size(), |spot| {
            let columns = self.block(spot.x, corner.x, last.x, size.width());
            let rows = self.block(spot.y, corner.y, last.y, size.height());
            let block = rows.flat_map(|y| columns.clone().map(move |x| Point::new(x, y)));
            let open = block.filter(|&cell| !walls.get(cell)).filter_map(|cell| values.get(cell));
            let (sum, count) =
                open.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
            sum / count
        })
    }
}

/// At most 7 characters, with at least two digits that count.
fn label(number: f64) -> String {
    let places = match number.abs() {
        0.0 | 100.0..1e6 => 0,
        10.0..100.0 => 1,
        0.1..10.0 => 2,
        0.01..0.1 => 3,
        _ => return format!("{number:.1e}"),
    };
    let text = format!("{number:.places$}");
    if places == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}
