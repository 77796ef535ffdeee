//! Manhattan, octile, Chebyshev and hex distances to a rectangle, across a seam if the map wraps.
//!
//! Each is a norm, so as a heuristic it is admissible and consistent.

use grid_core::Map;
use grid_geometry::{HexLayout, Wrap};

use crate::cells::{Rect, Spot};

/// Where cells' centres lie. Hexagons are in doubled coordinates, with their lines as rows. Unless
/// they are stacked, floors are so far apart that all of a cell's own is nearer to it than any other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plane {
    hex: Option<HexLayout>,
    wrap: Wrap,
    /// How far round each axis is.
    period: Spot,
    /// A floor's width and the gap after it, if there are several. A gap of minus the width stacks them.
    floors: Option<[i32; 2]>,
}

impl Plane {
    const ENDLESS: i32 = i32::MAX;

    /// With no seam and one floor.
    pub(crate) fn flat(hex: Option<HexLayout>) -> Self {
        let period = Spot { x: Self::ENDLESS, y: Self::ENDLESS };
        Self { hex, wrap: Wrap::None, period, floors: None }
    }

    pub(crate) fn of(map: &Map) -> Self {
        let (floor, wrap) = (map.floor_size(), map.wrap());
        let (width, height) = (floor.width() as i32, floor.height() as i32);
        let round = |wraps: bool, cells: i32| if wraps { cells } else { Self::ENDLESS };
        let period = match map.hex().map(HexLayout::shoves_rows) {
            None => Spot { x: round(wrap.x(), width), y: round(wrap.y(), height) },
            Some(true) => Spot { x: round(wrap.x(), 2 * width), y: round(wrap.y(), height) },
            Some(false) => Spot { x: round(wrap.y(), 2 * height), y: round(wrap.x(), width) },
        };
        let gap = width + height + width.min(height);
        let floors = (map.floor_count() > 1).then_some([width, gap + gap % 2]);
        Self { hex: map.hex(), wrap, period, floors }
    }

    /// The floors as seen from above, one on top of another. It is `None` if there is only one.
    pub(crate) fn stacked(self) -> Option<Self> {
        self.floors.map(|[width, _]| Self { floors: Some([width, -width]), ..self })
    }

    pub(crate) fn is_hex(&self) -> bool {
        self.hex.is_some()
    }

    pub(crate) fn wrap(&self) -> Wrap {
        self.wrap
    }

    pub(crate) fn wraps(&self) -> bool {
        self.wrap != Wrap::None
    }

    pub(crate) fn floor_width(&self) -> Option<u32> {
        self.floors.map(|[width, _]| width as u32)
    }

    /// Whether every cell projects onto itself.
    #[inline]
    pub(crate) fn is_square(&self) -> bool {
        self.hex.is_none() && self.floors.is_none()
    }

    #[inline(always)]
    pub(crate) fn project(&self, spot: Spot) -> Spot {
        let x = self.floors.map_or(spot.x, |[width, gap]| spot.x + spot.x / width * gap);
        let Some(hex) = self.hex else { return Spot { x, ..spot } };
        let (along, line) = if hex.shoves_rows() { (x, spot.y) } else { (spot.y, x) };
        Spot { x: along.saturating_mul(2) | i32::from(hex.is_shoved(spot.point())), y: line }
    }

    /// How far apart a projected spot and rectangle are on each axis.
    #[inline(always)]
    fn gaps(&self, at: Spot, Rect { low, high }: Rect) -> [i32; 2] {
        let gap = |at: i32, low: i32, high: i32, period: i32| {
            let direct = (low - at).max(at - high);
            direct.min(period.saturating_sub(high - low + direct)).max(0)
        };
        [gap(at.x, low.x, high.x, self.period.x), gap(at.y, low.y, high.y, self.period.y)]
    }

    /// Four times the square of the straight line from a projected spot to a rectangle.
    #[inline]
    pub(crate) fn squared_gap(&self, at: Spot, rect: Rect) -> f64 {
        let [across, down] = self.gaps(at, rect).map(f64::from);
        let (wide, tall) = if self.is_hex() { (1.0, 3.0) } else { (4.0, 4.0) };
        across * across * wide + down * down * tall
    }

    /// The shortest offset between two projected spots.
    pub(crate) fn offset(&self, from: Spot, to: Spot) -> [f64; 2] {
        [(to.x - from.x, self.period.x), (to.y - from.y, self.period.y)].map(|(gap, period)| {
            f64::from(if gap.abs() > period / 2 { gap - period * gap.signum() } else { gap })
        })
    }
}

/// The flat square grid.
impl Default for Plane {
    fn default() -> Self {
        Self::flat(None)
    }
}

/// Lower bounds on what moves cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LeastCosts {
    /// Of a vertical move, a horizontal one and a diagonal one. With no diagonals, the last is the sum.
    pub(crate) moves: [f64; 3],
    /// How many cells are cheaper than these bounds allow for.
    pub(crate) outliers: u32,
}

impl LeastCosts {
    /// For square cells that all cost `cost`, which a diagonal multiplies by `diagonal`.
    #[inline]
    pub(crate) fn even(cost: f64, diagonal: Option<f64>) -> Self {
        Self { moves: [cost, cost, cost * diagonal.unwrap_or(2.0)], outliers: 0 }
    }

    #[inline]
    pub(crate) fn biased(mut self, bias: f64) -> Self {
        self.moves[2] *= bias;
        self
    }

    #[inline]
    pub(crate) fn of_any_move(&self) -> f64 {
        lesser(lesser(self.moves[0], self.moves[1]), self.moves[2])
    }

    /// Whether no bound is below that of `other`.
    pub(crate) fn is_as_high_as(&self, other: &Self) -> bool {
        (0..3).all(|at| self.moves[at] >= other.moves[at]) && self.outliers <= other.outliers
    }
}

/// What it costs to cross a plane with no walls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Distance {
    pub(crate) plane: Plane,
    /// The distance is the greater of two weighted sums of the gaps.
    weights: [[f64; 2]; 2],
    /// The most that a whole route can save on the outliers.
    pub(crate) discount: f64,
}

impl Distance {
    #[inline]
    pub(crate) fn new(plane: Plane, LeastCosts { moves, outliers }: LeastCosts) -> Self {
        /// Raises the discount a little, so that rounding cannot make the estimate too high.
        const MARGIN: f64 = 1.0 + 1e-6;
        let diagonal = lesser(moves[2], moves[0] + moves[1]);
        // Where diagonals are cheaper than straight moves, a zigzag of them beats a straight line.
        let [down, across] = [moves[0], moves[1]].map(|straight| lesser(straight, diagonal));
        let weights = match plane.hex {
            None => [[across, diagonal - across], [diagonal - down, down]],
            Some(_) => [[0.0, down], [down / 2.0, down / 2.0]],
        };
        Self { plane, weights, discount: f64::from(outliers) * diagonal * MARGIN }
    }

    /// From a projected spot to a rectangle.
    #[inline(always)]
    pub(crate) fn between(&self, at: Spot, rect: Rect) -> f64 {
        let [across, down] = self.plane.gaps(at, rect);
        self.across(across.into(), down.into())
    }

    #[inline(always)]
    pub(crate) fn across(&self, across: f64, down: f64) -> f64 {
        let [one, other] = &self.weights;
        greater(one[0] * across + one[1] * down, other[0] * across + other[1] * down)
    }
}

/// A rectangle, kept in the form in which the distance to it is quickest to work out.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Target {
    low: [f64; 2],
    high: [f64; 2],
    /// The two ways round to it, on each axis, add up to this.
    around: [f64; 2],
    cost: f64,
}

impl Target {
    #[inline]
    pub(crate) fn new(plane: Plane, rect: Rect, cost: f64) -> Self {
        let [low, high, period] =
            [rect.low, rect.high, plane.period].map(|at| [at.x, at.y].map(f64::from));
        Self { low, high, around: [0, 1].map(|axis| period[axis] - (high[axis] - low[axis])), cost }
    }

    /// What it costs to finish here, from a projected spot.
    #[inline(always)]
    pub(crate) fn from(&self, distance: &Distance, at: Spot) -> f64 {
        let gap = |axis: usize, at: f64| {
            let direct = greater(self.low[axis] - at, at - self.high[axis]);
            greater(lesser(direct, self.around[axis] - direct), 0.0)
        };
        distance.across(gap(0, at.x.into()), gap(1, at.y.into())) + self.cost
    }
}

/// Unlike `f64::max`, these need not think of NaN, and so are one instruction.
#[inline(always)]
pub(crate) fn greater(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}

#[inline(always)]
pub(crate) fn lesser(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}
