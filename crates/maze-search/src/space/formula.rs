//! What a move between neighbours costs. Every search ends here, one move or one tile at a time.
//!
//! ```text
//! length × ground × slope × the edge's scale + the edge's extra + climb_cost × the height gained
//! ```

use grid_core::Map;
use grid_geometry::Direction8;

use super::configuration::inside;
use crate::cells::{Spot, flanks};
use crate::heuristic::greater;
use crate::movement::Gait;
use crate::{Diagonals, Slope, StepCost};

/// The part of a movement that prices its moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Formula {
    /// Of a vertical move, a horizontal one and a diagonal one.
    pub(crate) lengths: [f64; 3],
    pub(crate) step_cost: StepCost,
    slope: Slope,
    climb_cost: f64,
}

impl Formula {
    #[inline]
    pub(crate) fn of(map: &Map, gait: &Gait) -> Self {
        let (down, across, diagonal) = match map.cell_size() {
            Some(cell) => (cell.height, cell.width, libm::hypot(cell.width, cell.height)),
            None => (1.0, 1.0, gait.diagonal_cost),
        };
        let diagonal = match gait.diagonals {
            _ if map.hex().is_some() => 1.0,
            Diagonals::Never => down + across,
            _ => diagonal,
        };
        let Gait { step_cost, slope, climb_cost, .. } = *gait;
        Self { lengths: [down, across, diagonal], step_cost, slope, climb_cost }
    }

    #[inline(always)]
    pub(crate) fn length(&self, direction: Direction8) -> f64 {
        self.lengths[(direction as usize / 2).min(2)]
    }

    /// What the two cells of a move cost together.
    #[inline(always)]
    pub(crate) fn ground(&self, left: f64, entered: f64) -> f64 {
        match self.step_cost {
            StepCost::Entered => entered,
            StepCost::Mean => (left + entered) * 0.5,
        }
    }

    /// The map's heights, if they change any cost.
    #[inline]
    pub(crate) fn heights<'a>(&self, map: &'a Map) -> Option<&'a [f64]> {
        let heights = map.heights().filter(|_| self.slope != Slope::None || self.climb_cost > 0.0);
        heights.map(|heights| heights.as_slice())
    }

    /// What a move that would cost `level` costs when it gains `rise`. A wall may have no height, and
    /// a move onto or off it is then level.
    #[inline(always)]
    pub(crate) fn uphill(&self, level: f64, rise: f64, length: f64) -> f64 {
        let rise = if rise.is_nan() { 0.0 } else { rise };
        let slope = match self.slope {
            Slope::None => 1.0,
            Slope::Tobler => exp(3.5 * ((rise / length + 0.05).abs() - 0.05)),
        };
        level * slope + self.climb_cost * if rise > 0.0 { rise } else { 0.0 }
    }

    /// The least that a slope multiplies a cost by.
    #[inline]
    pub(crate) fn least_slope(&self, map: &Map) -> f64 {
        /// Just under exp(−0.175), which is Tobler's value on a descent of one in twenty.
        const EASIEST: f64 = 0.839_457_020_769;
        if self.slope == Slope::Tobler && map.heights().is_some() { EASIEST } else { 1.0 }
    }

    /// What a move that would cost `level` costs with the map's heights and edges: the most that it
    /// does for any cell of an agent `side` cells wide.
    pub(crate) fn with_relief(
        &self,
        map: &Map,
        (corner, side): (Spot, i32),
        direction: Direction8,
        level: f64,
    ) -> f64 {
        let (heights, width, mut most) = (self.heights(map), map.size().width() as usize, None);
        for y in 0..side {
            for part in (0..side).map(|x| corner.moved(x, y)) {
                let ends = inside(map, part).zip(inside(map, part.step(direction, 1)));
                let Some((from, to)) = ends else { continue };
                let (scale, extra) =
                    if map.has_edge_costs() { edge(map, from, direction) } else { (1.0, 0.0) };
                let cost = heights.map_or(level * scale, |heights| {
                    let height = |Spot { x, y }| heights[y as usize * width + x as usize];
                    self.uphill(level * scale, height(to) - height(from), self.length(direction))
                });
                most = Some(greater(cost + extra, most.unwrap_or(0.0)));
            }
        }
        most.unwrap_or(level)
    }
}

/// A move's scale and extra. A diagonal with no edge of its own pays the extras on the cheaper way
/// round its corner, so that it hops no river for free.
#[inline]
fn edge(map: &Map, from: Spot, direction: Direction8) -> (f64, f64) {
    let own = |from: Spot, direction| *map.edge_costs(direction)?.get(from.point())?;
    if let Some(edge) = own(from, direction) {
        return (edge.scale(), edge.extra());
    } else if !direction.is_diagonal() || map.hex().is_some() {
        return (1.0, 0.0);
    }
    let extra = |from: Option<Spot>, direction| {
        from.and_then(|from| own(from, direction)).map_or(0.0, |edge| edge.extra())
    };
    let round =
        |first, then| extra(Some(from), first) + extra(inside(map, from.step(first, 1)), then);
    let [one, other] = flanks(direction);
    (1.0, round(one, other).min(round(other, one)))
}

/// e to the power of `x`, which is at least −1. Unlike a library's, it has no branch and the same
/// bits on every platform, so a loop over it is vectorised and lockstep games agree.
#[inline(always)]
fn exp(x: f64) -> f64 {
    /// Adding it leaves the nearest whole number in the low bits.
    const ROUND: f64 = (3_u64 << 51) as f64;
    /// ln 2 in two parts, the first of which has an exact product with any exponent.
    const LN_2: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];
    const LARGEST: f64 = 709.0;
    let x = if x < LARGEST { x } else { LARGEST };
    let rounded = x * core::f64::consts::LOG2_E + ROUND;
    let exponent = rounded - ROUND;
    let rest = x - exponent * LN_2[0] - exponent * LN_2[1];
    let mut series = 1.0;
    for term in [12.0, 11.0, 10.0, 9.0, 8.0, 7.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0] {
        series = 1.0 + series * (rest * (1.0 / term));
    }
    series * f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52)
}

#[cfg(test)]
mod tests {
    #[test]
    fn exp_agrees_with_the_library() {
        assert_eq!(super::exp(0.0), 1.0);
        for x in (-1000..709_000).step_by(37).map(|thousandths| f64::from(thousandths) / 1000.0) {
            assert!((super::exp(x) / libm::exp(x) - 1.0).abs() < 1e-15, "{x}");
        }
    }
}
