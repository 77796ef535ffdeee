//! Whole-number distances on open ground, and the one route that stands for each.

use core::f64::consts::SQRT_2;

use grid_geometry::Direction8;

use crate::cells::Spot;
use crate::{Diagonals, Route};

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

/// Extends a route from place to place across open ground. The cost is added when it is dropped.
pub(crate) struct Tracer<'a> {
    route: &'a mut Route,
    metric: Metric,
    at: Spot,
    cells_before: usize,
    diagonal_moves: u32,
}

impl<'a> Tracer<'a> {
    /// `at` is where `route` ends.
    #[inline]
    pub(crate) fn new(route: &'a mut Route, metric: Metric, at: Spot) -> Self {
        Self { cells_before: route.cells.len(), route, metric, at, diagonal_moves: 0 }
    }

    #[inline]
    pub(crate) fn go_to(&mut self, next: Spot) {
        let width = self.route.numbering.size.width() as i32;
        let lines = self.metric.lines(self.at, next);
        let mut cell = self.route.numbering.cell(self.at);
        for Line { step, moves } in lines {
            cell = self.route.push_line(cell, step.y * width + step.x, moves as u32);
        }
        if self.metric == Metric::Octile {
            self.diagonal_moves += lines[0].moves as u32;
        }
        self.at = next;
    }
}

impl Drop for Tracer<'_> {
    fn drop(&mut self) {
        let straight_moves =
            (self.route.cells.len() - self.cells_before) as u32 - self.diagonal_moves;
        self.route.cost += f64::from(straight_moves) + f64::from(self.diagonal_moves) * SQRT_2;
    }
}
