//! Rays from the origin as exact fractions, and the sectors between two of them.

use core::ops::RangeInclusive;

/// Columns per depth. A `run` of 0 points straight to the side; none is negative.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slope {
    rise: i64,
    run: i64,
}

impl Slope {
    /// Through the centre of a cell.
    #[inline]
    pub(crate) fn toward(depth: i64, column: i64) -> Self {
        Self { rise: column, run: depth }
    }

    /// Through the side of a cell that faces the lower columns.
    #[inline]
    pub(crate) fn before(depth: i64, column: i64) -> Self {
        Self { rise: 2 * column - 1, run: 2 * depth }
    }

    #[inline]
    pub(crate) fn is_below(self, other: Self) -> bool {
        self.rise * other.run < other.rise * self.run
    }

    /// The cell at `depth` that the ray falls on. A tie goes to the higher column.
    #[inline]
    pub(crate) fn column(self, depth: i64) -> i64 {
        (2 * depth * self.rise + self.run).div_euclid(2 * self.run)
    }
}

/// The rays between two slopes, both included. A lit one is never a single ray.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sector {
    pub(crate) start: Slope,
    pub(crate) end: Slope,
}

impl Sector {
    /// The rays that fall on one cell.
    #[inline]
    pub(crate) fn through(depth: i64, column: i64) -> Self {
        Self { start: Slope::before(depth, column), end: Slope::before(depth, column + 1) }
    }

    /// The least sector that holds this one and `ray`.
    #[inline]
    pub(crate) fn including(self, ray: Slope) -> Self {
        Self {
            start: if ray.is_below(self.start) { ray } else { self.start },
            end: if self.end.is_below(ray) { ray } else { self.end },
        }
    }

    /// The rays that are in both, if there is more than one.
    #[inline]
    pub(crate) fn overlap(self, other: Self) -> Option<Self> {
        let start = if self.start.is_below(other.start) { other.start } else { self.start };
        let end = if other.end.is_below(self.end) { other.end } else { self.end };
        start.is_below(end).then_some(Self { start, end })
    }

    /// The cells at `depth` that more than one of the rays falls on.
    #[inline]
    pub(crate) fn columns(self, depth: i64) -> RangeInclusive<i64> {
        self.start.column(depth)..=-Slope { rise: -self.end.rise, ..self.end }.column(depth)
    }

    #[inline]
    pub(crate) fn holds_centre(self, depth: i64, column: i64) -> bool {
        let Self { start, end } = self;
        column * start.run >= depth * start.rise && column * end.run <= depth * end.rise
    }
}
