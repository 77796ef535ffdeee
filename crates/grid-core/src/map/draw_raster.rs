//! Draws a raster: its costs or heights in colours by quantile, with hillshading.

use alloc::vec::Vec;

use grid_geometry::Point;

use super::Map;
use crate::Grid;
use crate::scene::{Cell, Role, Scene};

/// A map with more costs than this is a raster, and not a game's few kinds of ground.
const MOST_TERRAINS: usize = 16;
/// Few colours keep an SVG and a GIF small.
const COLORS: usize = 24;
/// The quantiles are estimated from about this many values.
const SAMPLES: usize = 1 << 14;
/// The levels of hillshading on each side of neutral.
const SHADE_LEVELS: f64 = 4.0;

impl Map {
    pub(super) fn is_raster(&self) -> bool {
        let mut seen = Vec::new();
        let has_many_costs = |cost: &f64| {
            if !seen.contains(cost) {
                seen.push(*cost);
            }
            seen.len() > MOST_TERRAINS
        };
        self.heights.is_some()
            || self.cell_size.is_some()
            || self.costs.iter().flat_map(Grid::as_slice).any(has_many_costs)
    }

    /// Colours the costs, or else the heights, and lights the slopes from the top left.
    pub(super) fn draw_raster(&self, scene: &mut Scene) {
        let means = |layer| scene.block_means(layer, &self.walls);
        let (costs, heights) = (self.costs().map(means), self.heights().map(means));
        match (&costs, &heights) {
            (Some(costs), _) => color_by_rank(scene, costs, Role::Cost),
            (_, Some(heights)) => color_by_rank(scene, heights, Role::Height),
            _ => {}
        }
        heights.iter().for_each(|heights| hillshade(scene, heights));
    }
}

/// Each colour gets an equal share of the distinct values, so neither a few outliers nor a common
/// class can wash out the rest.
fn color_by_rank(scene: &mut Scene, values: &Grid<f64>, role: Role) {
    let known = || values.as_slice().iter().copied().filter(|value| !value.is_nan());
    let extremes = [known().reduce(f64::min), known().reduce(f64::max)];
    let sampled = known().step_by((values.size().area() / SAMPLES) | 1);
    let mut ranked: Vec<f64> = sampled.chain(extremes.into_iter().flatten()).collect();
    ranked.sort_unstable_by(f64::total_cmp);
    ranked.dedup();
    let colors = ranked.len().min(COLORS);
    let least: Vec<f64> = (0..colors).map(|at| ranked[at * ranked.len() / colors]).collect();
    let cell = |color: usize| Cell::shaded(role, (color * 255 / (colors.max(2) - 1)) as u8);
    for (spot, value) in values.size().points().zip(values.as_slice()) {
        if let Some(color) = least.partition_point(|least| least <= value).checked_sub(1) {
            scene.keep_highest(spot, cell(color));
        }
    }
    scene.set_key(least.iter().enumerate().map(|(color, &value)| (cell(color), value)));
}

/// Slopes are scaled by the map's mean slope, so that gentle ground shows its relief too.
fn hillshade(scene: &mut Scene, heights: &Grid<f64>) {
    let rise = |spot: Point| {
        let own = heights.get(spot).copied().unwrap_or(f64::NAN);
        let at = |dx, dy| {
            let height = heights.get(Point::new(spot.x + dx, spot.y + dy));
            height.copied().filter(|height| !height.is_nan()).unwrap_or(own)
        };
        Some(at(1, 0) - at(-1, 0) + at(0, 1) - at(0, -1)).filter(|rise| !rise.is_nan())
    };
    let rises = heights.size().points().filter_map(rise);
    let (sum, count) = rises.fold((0.0, 0.0), |(sum, count), rise| (sum + rise.abs(), count + 1.0));
    for spot in heights.size().points() {
        let share = rise(spot).map_or(0.0, |rise| rise / (rise.abs() + 1.5 * sum / count));
        scene.set_light(spot, (share * (SHADE_LEVELS + 1.0)) as i8);
    }
}
