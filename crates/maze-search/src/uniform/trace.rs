//! Writes out every cell of a route that is known by its turns.

use alloc::vec::Vec;
use core::array;

use super::metric::{Line, Metric};
use crate::Route;
use crate::cells::Spot;

/// Whole blocks and a cut are quicker than a loop whose end the processor cannot guess.
const BLOCK: usize = 16;

/// For each direction, what the first moves of a line add to a cell's number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tracer {
    width: u32,
    ramps: [[u32; BLOCK]; 9],
}

impl Tracer {
    /// Extends `route`, which ends at `from`, across open ground to each of `turns`. A diagonal
    /// costs `diagonal_cost`.
    #[inline]
    pub(crate) fn trace(
        &mut self,
        route: &mut Route,
        (metric, diagonal_cost): (Metric, f64),
        mut from: Spot,
        turns: impl IntoIterator<Item = Spot>,
    ) {
        self.fit(route.numbering.size.width());
        let (mut cells, mut diagonal_moves) = (core::mem::take(&mut route.cells), 0);
        let cells_before = cells.len();
        for turn in turns {
            let [first, last] = metric.lines(from, turn);
            let bend = Spot {
                x: from.x + first.step.x * first.moves,
                y: from.y + first.step.y * first.moves,
            };
            self.push(&mut cells, route.numbering.cell(from), first);
            self.push(&mut cells, route.numbering.cell(bend), last);
            diagonal_moves += if metric == Metric::Octile { first.moves as u32 } else { 0 };
            from = turn;
        }
        let straight_moves = (cells.len() - cells_before) as u32 - diagonal_moves;
        route.cost += f64::from(straight_moves) + f64::from(diagonal_moves) * diagonal_cost;
        route.cells = cells;
    }

    fn fit(&mut self, width: u32) {
        if self.width != width {
            self.width = width;
            self.ramps = array::from_fn(|direction| {
                let stride = (direction as i32 / 3 - 1) * width as i32 + direction as i32 % 3 - 1;
                array::from_fn(|at| stride.wrapping_mul(at as i32 + 1) as u32)
            });
        }
    }

    #[inline(always)]
    fn push(&self, cells: &mut Vec<u32>, mut from: u32, Line { step, moves }: Line) {
        let ramp = &self.ramps[(4 + 3 * step.y + step.x) as usize];
        let end = cells.len() + moves as usize;
        loop {
            cells.extend(ramp.iter().map(|&along| from.wrapping_add(along)));
            if cells.len() >= end {
                break;
            }
            from = from.wrapping_add(ramp[BLOCK - 1]);
        }
        cells.truncate(end);
    }
}
