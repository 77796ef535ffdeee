//! Shortest distances within one tile, by the fast sweeping method.
//!
//! A sweep lowers each row from the row before it, sixteen cells at a time. The sweeps down and up
//! take turns with those right and left, which run on a transposed copy, until none lowers a label.
//! They need no queue, and hardly a branch.

use fearless_simd::{Simd, dispatch};
use grid_geometry::Direction8::{
    self, Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight,
};

use super::lanes::{Line, Number, Padded, Square, Vector};
use super::scale::Scale;
use super::weights::Weights;
use crate::cells::ones;
use crate::space::tiling::SIDE;
use crate::space::{Flow, MazeGraph};
use crate::vectors;

/// What one tile's sweeps count for in a query's budget. They take as long as so many cells do in A*.
pub(super) const SWEEP_WORK: u64 = 32;

/// The way that a pair of sweeps runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Vertical,
    Horizontal,
}

impl Axis {
    /// The directions of the line before and of the line after: the straight one, then those toward
    /// the previous lane and the next.
    const fn directions(self) -> [[Direction8; 3]; 2] {
        match self {
            Self::Vertical => [[Up, UpLeft, UpRight], [Down, DownLeft, DownRight]],
            Self::Horizontal => [[Left, UpLeft, DownLeft], [Right, UpRight, DownRight]],
        }
    }
}

/// For one row, the three bits of the direction in which each cell's label comes from a lower one,
/// and then the cells for which there is such a direction.
pub(super) type Steps = [u16; 4];

#[derive(Clone, Debug)]
pub(super) struct Sweeper<N> {
    pub(super) weights: Weights<N>,
    /// The planes that the horizontal sweeps use, and the labels, with rows for columns.
    transposed: [Square<N>; 8],
    columns: Square<N>,
    /// A copy of the labels, for reading each cell's neighbours.
    padded: Padded<N>,
}

impl<N: Number> Default for Sweeper<N> {
    fn default() -> Self {
        Self {
            weights: Weights::new(),
            transposed: [Square::INFINITE; 8],
            columns: Square::INFINITE,
            padded: Padded::new(N::INFINITE),
        }
    }
}

impl<N: Number> Sweeper<N> {
    /// Takes up a tile's weights.
    #[inline(never)]
    pub(super) fn load(&mut self, graph: &MazeGraph<'_>, tile: u32, flow: Flow, scale: Scale) {
        dispatch!(vectors::level(), simd => {
            self.weights.fill(simd, graph, (tile, flow), scale);
            for plane in Left as usize..self.weights.directions {
                N::transpose(simd, &self.weights.planes[plane], &mut self.transposed[plane]);
            }
        });
    }

    /// Spreads `labels` over the tile, beginning along `axis`. Each move multiplies a wide label by
    /// `nudge`. It gives the number of pairs of sweeps that this took.
    #[inline(never)]
    pub(super) fn solve(&mut self, labels: &mut Square<N>, axis: Axis, nudge: f64) -> u32 {
        dispatch!(vectors::level(), simd => self.solve_with(simd, labels, axis, nudge))
    }

    #[inline(always)]
    fn solve_with<S: Simd>(
        &mut self,
        simd: S,
        rows: &mut Square<N>,
        mut axis: Axis,
        nudge: f64,
    ) -> u32 {
        let has_diagonals = self.weights.directions == 8;
        let (mut pairs, mut quiet, mut are_columns_stale) = (0, 0, true);
        // Without diagonals, a second pair of sweeps along one axis never finds more than the first.
        while quiet < 2 {
            if axis == Axis::Horizontal && are_columns_stale {
                N::transpose(simd, rows, &mut self.columns);
            }
            let (labels, planes) = match axis {
                Axis::Vertical => (&mut *rows, &self.weights.planes),
                Axis::Horizontal => (&mut self.columns, &self.transposed),
            };
            let [before, after] = axis.directions();
            let planes = [
                [
                    &planes[before[0] as usize],
                    &planes[before[1] as usize],
                    &planes[before[2] as usize],
                ],
                [
                    &planes[after[0] as usize],
                    &planes[after[1] as usize],
                    &planes[after[2] as usize],
                ],
            ];
            // A pair that lowered nothing has already checked every diagonal.
            let has_changed = match has_diagonals && quiet == 0 {
                true => sweep_both_ways::<S, N, true>(simd, labels, planes, nudge),
                false => sweep_both_ways::<S, N, false>(simd, labels, planes, nudge),
            };
            if axis == Axis::Horizontal && has_changed {
                N::transpose(simd, &self.columns, rows);
            }
            are_columns_stale = axis == Axis::Vertical && (has_changed || are_columns_stale);
            quiet = if has_changed { u32::from(!has_diagonals) } else { quiet + 1 };
            axis = if axis == Axis::Vertical { Axis::Horizontal } else { Axis::Vertical };
            pairs += 1;
        }
        pairs
    }

    /// Column `x` of the `labels` that were solved last.
    #[inline(always)]
    pub(super) fn column(&self, labels: &Square<N>, x: usize) -> Line<N> {
        Line(if N::IS_WHOLE { self.columns.0[x] } else { labels.0.map(|row| row[x]) })
    }

    /// Where each of the solved `labels` in these `rows` comes from: by a straight move, if one is as good.
    #[inline(never)]
    pub(super) fn steps(&mut self, labels: &Square<N>, rows: u16) -> [Steps; SIDE] {
        dispatch!(vectors::level(), simd => self.steps_with(simd, labels, rows))
    }

    #[inline(always)]
    fn steps_with<S: Simd>(&mut self, simd: S, labels: &Square<N>, rows: u16) -> [Steps; SIDE] {
        let (mut tight, mut words) = ([[0; SIDE]; 8], [[0; SIDE]; 4]);
        self.padded.rows_mut().copy_from_slice(&labels.0);
        let others = Direction8::ALL.map(|direction| self.padded.shifted(direction.offset()));
        for y in ones(rows).map(|y| y % SIDE) {
            let own = N::Vector::load(simd, &labels.0[y]);
            for plane in 0..self.weights.directions.min(8) {
                let weights = N::Vector::load(simd, &self.weights.planes[plane].0[y]);
                tight[plane][y] = N::Vector::load(simd, &others[plane][y]).leads_to(own, weights);
            }
        }
        for (plane, tight) in tight.iter().enumerate().take(self.weights.directions) {
            for y in 0..SIDE {
                let first = tight[y] & !words[3][y];
                for (bit, word) in words.iter_mut().enumerate() {
                    word[y] |= if (plane | 8) >> bit & 1 == 1 { first } else { 0 };
                }
            }
        }
        core::array::from_fn(|y| [words[0][y], words[1][y], words[2][y], words[3][y]])
    }
}

/// Sweeps down and up at once, since each step of one waits for the step before. It says whether any
/// label fell.
#[inline(always)]
fn sweep_both_ways<S: Simd, N: Number, const DIAGONALS: bool>(
    simd: S,
    labels: &mut Square<N>,
    planes: [[&Square<N>; 3]; 2],
    nudge: f64,
) -> bool {
    let mut change = N::Vector::no_change(simd);
    let mut carried =
        [N::Vector::load(simd, &labels.0[0]), N::Vector::load(simd, &labels.0[SIDE - 1])];
    for step in 1..SIDE {
        for way in 0..2 {
            let (y, from) = ([step, SIDE - 1 - step][way], carried[way]);
            let [straight, previous, next] = planes[way];
            let mut offer = from.plus(N::Vector::load(simd, &straight.0[y]));
            if DIAGONALS {
                offer = offer.lesser(from.previous().plus(N::Vector::load(simd, &previous.0[y])));
                offer = offer.lesser(from.next().plus(N::Vector::load(simd, &next.0[y])));
            }
            let before = N::Vector::load(simd, &labels.0[y]);
            carried[way] = before.lesser(offer.nudged(nudge));
            change = carried[way].note_change(before, change);
            carried[way].store(&mut labels.0[y]);
        }
    }
    N::Vector::<S>::has_changed(change)
}
