//! The numbers that labels are kept in, and sixteen of them as one vector.
//!
//! *Narrow* labels are whole numbers in 32 bits, and *wide* ones are `f64`. No operation here is
//! fused or approximate, so every vector width gives the same bits.

use core::fmt::Debug;
use core::ops::{Index, IndexMut};

use fearless_simd::Simd;
use grid_geometry::Offset;

use crate::space::tiling::{Local, SIDE};

/// One side of a tile.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Line<N>(pub(super) [N; SIDE]);

impl<N: Number> Line<N> {
    pub(super) const INFINITE: Self = Self([N::INFINITE; SIDE]);
}

/// A number for each cell of a tile.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Square<N>(pub(super) [[N; SIDE]; SIDE]);

impl<N: Number> Square<N> {
    pub(super) const INFINITE: Self = Self([[N::INFINITE; SIDE]; SIDE]);
}

/// A tile's numbers with spare rows above and below, so that each cell's neighbours can be read at once.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Padded<N>([[N; SIDE]; SIDE + 2 * MARGIN]);
const MARGIN: usize = 2;

impl<N: Copy> Padded<N> {
    pub(super) const fn new(blank: N) -> Self {
        Self([[blank; SIDE]; SIDE + 2 * MARGIN])
    }

    #[inline(always)]
    pub(super) fn rows_mut(&mut self) -> &mut [[N; SIDE]] {
        &mut self.0[MARGIN..MARGIN + SIDE]
    }

    /// For each cell, the number of the one at this offset. Past a side of the tile it is any number.
    #[inline(always)]
    pub(super) fn shifted(&self, Offset { dx, dy }: Offset) -> &[[N; SIDE]] {
        let first = (MARGIN * SIDE).wrapping_add_signed(dy as isize * SIDE as isize + dx as isize);
        &self.0.as_flattened()[first..].as_chunks().0[..SIDE]
    }
}

impl<N> Index<Local> for Square<N> {
    type Output = N;

    #[inline(always)]
    fn index(&self, local: Local) -> &N {
        &self.0.as_flattened()[usize::from(local)]
    }
}

impl<N> IndexMut<Local> for Square<N> {
    #[inline(always)]
    fn index_mut(&mut self, local: Local) -> &mut N {
        &mut self.0.as_flattened_mut()[usize::from(local)]
    }
}

/// A label or a weight, which is never negative.
pub(super) trait Number: Copy + Debug + Default + PartialOrd + Into<f64> {
    type Vector<S: Simd>: Vector<S, Self>;

    /// The label of a cell that is not reached, and the weight of a move that is blocked.
    const INFINITE: Self;
    /// The label of a source.
    const ORIGIN: Self;
    /// Whether sums are exact, so that a label which has not fallen by more than rounding is unchanged.
    const IS_WHOLE: bool;

    /// The greatest number that is no more than `units`, and at least [`Number::ORIGIN`].
    fn at_most(units: f64) -> Self;
    /// The weight of a move of so many `units`.
    fn weight(units: f64) -> Self;
    /// The label after a move of this `weight`, which is always higher.
    fn after(self, weight: Self) -> Self;
    /// Orders labels in 44 bits, and takes those that differ only by rounding as equal.
    fn rank(self) -> u64;
    fn transpose<S: Simd>(simd: S, from: &Square<Self>, to: &mut Square<Self>);

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        if other < self { other } else { self }
    }
}

/// Sixteen numbers. A set of lanes is a `u16`, with the first lane in its lowest bit.
pub(super) trait Vector<S: Simd, N>: Copy {
    /// Gathers whether any label has fallen.
    type Change: Copy;

    fn load(simd: S, line: &[N; SIDE]) -> Self;
    fn splat(simd: S, number: N) -> Self;
    /// As [`Number::at_most`] for each of `costs` times `units`. A weight is never 0 if it is narrow.
    fn convert(simd: S, costs: &[f64; SIDE], units: f64, is_weight: bool) -> Self;
    fn store(self, line: &mut [N; SIDE]);

    /// It may be above infinity, until it is compared with a label.
    fn plus(self, other: Self) -> Self;
    /// It is 0 where it would be less.
    fn minus(self, other: Self) -> Self;
    /// Multiplies a wide label by `factor`, which may be [`NUDGE`].
    fn nudged(self, factor: f64) -> Self;
    /// Less by at least one part in two to the power of `bits`.
    fn shrunk(self, bits: u32) -> Self;
    fn lesser(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
    fn least(self) -> N;
    fn greatest(self) -> N;

    fn below(self, other: Self) -> u16;
    /// The lanes that are below `other` by more than rounding.
    fn improves(self, other: Self) -> u16;
    /// The lanes that are below `other`, and no higher than it after a move of this `weight`.
    fn leads_to(self, other: Self, weight: Self) -> u16;
    /// Infinity in all but these `lanes`.
    fn only(self, lanes: u16) -> Self;
    /// Each lane takes the one after it, or before it. Infinity comes in at the end.
    fn next(self) -> Self;
    fn previous(self) -> Self;

    fn no_change(simd: S) -> Self::Change;
    fn note_change(self, before: Self, change: Self::Change) -> Self::Change;
    fn has_changed(change: Self::Change) -> bool;
}

/// Raises a wide label by its last bit. Then even a free move raises it, and a route that is traced
/// from each label to a lower one cannot go round in a loop.
pub(super) const NUDGE: f64 = 1.0 + f64::EPSILON;
