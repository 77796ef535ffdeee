//! What each point costs one kind of agent: the costliest cell that it covers there, areas included.

use alloc::vec::Vec;

use grid_core::Map;

use super::configuration::inside;
use crate::cells::{Rect, Spot};
use crate::memory::{OutOfMemory, refill};
use crate::movement::AreaCosts;

/// What one cell costs. Off the map, where no agent fits, it is 0.
#[inline]
pub(super) fn own_cost(map: &Map, areas: Option<&AreaCosts>, spot: Spot) -> f64 {
    let Some(point) = inside(map, spot).map(Spot::point) else { return 0.0 };
    let factor = areas.zip(map.area(point)).map_or(1.0, |(areas, area)| areas.factor(area));
    map.cost(point).map_or(0.0, |cost| cost * factor)
}

/// The costs of the points in `window`, row by row, for an agent `side` cells wide.
pub(super) fn survey(
    map: &Map,
    areas: Option<&AreaCosts>,
    side: usize,
    window: Rect,
) -> Result<Vec<f64>, OutOfMemory> {
    let covered = window.grown(0, side as i32 - 1);
    let ([width, height], mut costs) = (covered.sides(), Vec::new());
    refill(&mut costs, width * height, 0.0)?;
    for (y, row) in (covered.low.y..).zip(costs.chunks_exact_mut(width)) {
        let spots = (covered.low.x..).map(|x| Spot { x, y });
        row.iter_mut().zip(spots).for_each(|(cost, spot)| *cost = own_cost(map, areas, spot));
    }
    // Each pass doubles the run of cells whose greatest cost an entry holds.
    for stride in [1, width] {
        let mut run = 1;
        while run < side {
            let reach = run.min(side - run);
            for at in 0..costs.len() - reach * stride {
                costs[at] = costs[at].max(costs[at + reach * stride]);
            }
            run += reach;
        }
    }
    let [columns, rows] = window.sides();
    (1..rows).for_each(|y| costs.copy_within(y * width..y * width + columns, y * columns));
    costs.truncate(columns * rows);
    Ok(costs)
}
