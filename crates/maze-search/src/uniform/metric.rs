//! Whole-number distances on open ground, and the one route that stands for each.

use grid_geometry::Direction8;

use crate::Diagonals;
use crate::cells::Spot;

/// How far apart two cells are when nothing is in the way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Metric {
    #[default]
    Manhattan,
    Octile,
}

impl Metric {
    /// A straight move. 3363/2378 is within one part in twenty million of √2.
    pub(crate) const STRAIGHT: i64 = 2378;
    pub(crate) const DIAGONAL: i64 = 3363;

    pub(crate) fn of(diagonals: Diagonals) -> Self {
        if diagonals == Diagonals::Never { Self::Manhattan } else { Self::Octile }
    }

    #[inline]
    pub(crate) fn distance(self, from: Spot, to: Spot) -> i64 {
        let (across, down) = (i64::from(to.x - from.x).abs(), i64::from(to.y - from.y).abs());
        let saved = match self {
            Self::Manhattan => 0,
            Self::Octile => 2 * Self::STRAIGHT - Self::DIAGONAL,
        };
        (across + down) * Self::STRAIGHT - across.min(down) * saved
    }

    /// The directions that a sweep runs along, scanning to both flanks at each step.
    #[inline]
    pub(crate) fn spines(self) -> &'static [Direction8] {
        match self {
            Self::Manhattan => &Direction8::ALL[..2],
            Self::Octile => &Direction8::ALL[4..],
        }
    }

    /// The route across open ground: along a spine first, and then straight.
    #[inline]
    pub(crate) fn lines(self, from: Spot, to: Spot) -> [Line; 2] {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let (x, y, across, down) = (dx.signum(), dy.signum(), dx.abs(), dy.abs());
        let line = |x, y, moves| Line { step: Spot { x, y }, moves };
        match self {
            Self::Manhattan => [line(0, y, down), line(x, 0, across)],
            Self::Octile => {
                let is_across = i32::from(across > down);
                let rest = line(x * is_across, y * (1 - is_across), (across - down).abs());
                [line(x, y, across.min(down)), rest]
            }
        }
    }
}

/// Equal moves in a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub(crate) step: Spot,
    pub(crate) moves: i32,
}
