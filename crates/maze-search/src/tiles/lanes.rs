//! The numbers that labels are kept in, and sixteen of them as one vector.
//!
//! *Narrow* labels are whole numbers in 32 bits, and *wide* ones are `f64`. No operation here is
//! fused or approximate, so every vector width gives the same bits.

use core::fmt::Debug;
use core::ops::{Index, IndexMut};

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, mask32x16, mask64x8, u32x16};
use grid_geometry::Offset;

use super::transpose;
use crate::kernel::ROUNDING;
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

/// Added before a narrow number is rounded down, since 0.1 × 30 is just under 3 in `f64`.
const SLIVER: f64 = 1e-6;

impl Number for u32 {
    type Vector<S: Simd> = u32x16<S>;

    /// Two of them add up without overflow.
    const INFINITE: Self = Self::MAX / 2;
    const ORIGIN: Self = 0;
    const IS_WHOLE: bool = true;

    #[inline(always)]
    fn at_most(units: f64) -> Self {
        ((units + SLIVER) as Self).min(Self::INFINITE)
    }

    #[inline(always)]
    fn weight(units: f64) -> Self {
        Self::at_most(units).max(1)
    }

    #[inline(always)]
    fn after(self, weight: Self) -> Self {
        (self + weight).min(Self::INFINITE)
    }

    #[inline(always)]
    fn rank(self) -> u64 {
        self.into()
    }

    #[inline(always)]
    fn transpose<S: Simd>(simd: S, from: &Square<Self>, to: &mut Square<Self>) {
        transpose::narrow(simd, &from.0, &mut to.0);
    }
}

impl<S: Simd> Vector<S, u32> for u32x16<S> {
    type Change = Self;

    #[inline(always)]
    fn load(simd: S, line: &[u32; SIDE]) -> Self {
        Self::load_array_ref(simd, line)
    }

    #[inline(always)]
    fn splat(simd: S, number: u32) -> Self {
        SimdBase::splat(simd, number)
    }

    #[inline(always)]
    fn convert(simd: S, costs: &[f64; SIDE], units: f64, is_weight: bool) -> Self {
        /// Adding it leaves the nearest whole number in the low 32 bits.
        const ROUND: f64 = (3_u64 << 51) as f64;
        let top = Wide::splat(simd, u32::INFINITE.into());
        let Wide(low, high) = Wide::convert(simd, costs, units, is_weight).lesser(top);
        let low: Self = (low - (0.5 - SLIVER) + ROUND).bitcast();
        let high: Self = (high - (0.5 - SLIVER) + ROUND).bitcast();
        let whole = match cfg!(target_endian = "little") {
            true => low.unzip_low(high),
            false => low.unzip_high(high),
        };
        whole.max(u32::from(is_weight))
    }

    #[inline(always)]
    fn store(self, line: &mut [u32; SIDE]) {
        self.store_slice(line);
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.max(other) - other
    }

    #[inline(always)]
    fn nudged(self, _factor: f64) -> Self {
        self
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        self.min(other)
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        self.max(other)
    }

    #[inline(always)]
    fn least(self) -> u32 {
        self.reduce_min()
    }

    #[inline(always)]
    fn greatest(self) -> u32 {
        self.reduce_max()
    }

    #[inline(always)]
    fn below(self, other: Self) -> u16 {
        self.simd_lt(other).to_bitmask() as u16
    }

    #[inline(always)]
    fn improves(self, other: Self) -> u16 {
        self.below(other)
    }

    #[inline(always)]
    fn leads_to(self, other: Self, weight: Self) -> u16 {
        (self.simd_lt(other) & (self + weight).simd_le(other)).to_bitmask() as u16
    }

    #[inline(always)]
    fn only(self, lanes: u16) -> Self {
        let infinite: Self = SimdBase::splat(self.simd, u32::INFINITE);
        mask32x16::from_bitmask(self.simd, lanes.into()).select(self, infinite)
    }

    #[inline(always)]
    fn next(self) -> Self {
        self.slide::<1>(u32::INFINITE)
    }

    #[inline(always)]
    fn previous(self) -> Self {
        <Self as SimdBase<S>>::splat(self.simd, u32::INFINITE).slide::<15>(self)
    }

    #[inline(always)]
    fn no_change(simd: S) -> Self {
        SimdBase::splat(simd, 0)
    }

    #[inline(always)]
    fn note_change(self, before: Self, change: Self) -> Self {
        change | (self ^ before)
    }

    #[inline(always)]
    fn has_changed(change: Self) -> bool {
        change.simd_eq(0).any_false()
    }
}

impl Number for f64 {
    type Vector<S: Simd> = Wide<S>;

    const INFINITE: Self = Self::INFINITY;
    /// Lost in any sum, but [`NUDGE`] raises it, which it would not raise 0.
    const ORIGIN: Self = 1e-280;
    const IS_WHOLE: bool = false;

    #[inline(always)]
    fn at_most(units: f64) -> Self {
        units.max(Self::ORIGIN)
    }

    #[inline(always)]
    fn weight(units: f64) -> Self {
        units
    }

    #[inline(always)]
    fn after(self, weight: Self) -> Self {
        (self + weight) * NUDGE
    }

    #[inline(always)]
    fn rank(self) -> u64 {
        (self.to_bits() + (1 << 19)) >> 20
    }

    #[inline(always)]
    fn transpose<S: Simd>(simd: S, from: &Square<Self>, to: &mut Square<Self>) {
        transpose::wide(simd, &from.0, &mut to.0);
    }
}

/// The first eight lanes and the last eight.
#[derive(Clone, Copy)]
pub(super) struct Wide<S: Simd>(f64x8<S>, f64x8<S>);

/// WebAssembly's own minimum takes eight instructions, for the sake of NaN.
#[inline(always)]
fn min<S: Simd>(one: f64x8<S>, other: f64x8<S>) -> f64x8<S> {
    if cfg!(target_family = "wasm") {
        other.simd_lt(one).select(other, one)
    } else {
        one.min(other)
    }
}

impl<S: Simd> Vector<S, f64> for Wide<S> {
    type Change = mask64x8<S>;

    #[inline(always)]
    fn load(simd: S, line: &[f64; SIDE]) -> Self {
        Self(f64x8::from_slice(simd, &line[..8]), f64x8::from_slice(simd, &line[8..]))
    }

    #[inline(always)]
    fn splat(simd: S, number: f64) -> Self {
        Self(f64x8::splat(simd, number), f64x8::splat(simd, number))
    }

    #[inline(always)]
    fn convert(simd: S, costs: &[f64; SIDE], units: f64, _is_weight: bool) -> Self {
        Self::load(simd, costs).nudged(units)
    }

    #[inline(always)]
    fn store(self, line: &mut [f64; SIDE]) {
        self.0.store_slice(&mut line[..8]);
        self.1.store_slice(&mut line[8..]);
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        let zero = f64x8::splat(self.0.simd, 0.0);
        Self(
            other.0.simd_lt(self.0).select(self.0 - other.0, zero),
            other.1.simd_lt(self.1).select(self.1 - other.1, zero),
        )
    }

    #[inline(always)]
    fn nudged(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        Self(min(self.0, other.0), min(self.1, other.1))
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1.max(other.1))
    }

    #[inline(always)]
    fn least(self) -> f64 {
        min(self.0, self.1).reduce_min()
    }

    #[inline(always)]
    fn greatest(self) -> f64 {
        self.0.max(self.1).reduce_max()
    }

    #[inline(always)]
    fn below(self, other: Self) -> u16 {
        (self.0.simd_lt(other.0).to_bitmask() | self.1.simd_lt(other.1).to_bitmask() << 8) as u16
    }

    #[inline(always)]
    fn improves(self, other: Self) -> u16 {
        self.nudged(ROUNDING).below(other)
    }

    #[inline(always)]
    fn leads_to(self, other: Self, weight: Self) -> u16 {
        let low = self.0.simd_lt(other.0) & (self.0 + weight.0).simd_le(other.0);
        let high = self.1.simd_lt(other.1) & (self.1 + weight.1).simd_le(other.1);
        (low.to_bitmask() | high.to_bitmask() << 8) as u16
    }

    #[inline(always)]
    fn only(self, lanes: u16) -> Self {
        let (simd, [low, high]) = (self.0.simd, lanes.to_le_bytes());
        let infinite = f64x8::splat(simd, f64::INFINITY);
        Self(
            mask64x8::from_bitmask(simd, low.into()).select(self.0, infinite),
            mask64x8::from_bitmask(simd, high.into()).select(self.1, infinite),
        )
    }

    #[inline(always)]
    fn next(self) -> Self {
        Self(self.0.slide::<1>(self.1), self.1.slide::<1>(f64::INFINITY))
    }

    #[inline(always)]
    fn previous(self) -> Self {
        Self(f64x8::splat(self.0.simd, f64::INFINITY).slide::<7>(self.0), self.0.slide::<7>(self.1))
    }

    #[inline(always)]
    fn no_change(simd: S) -> mask64x8<S> {
        mask64x8::splat(simd, false)
    }

    #[inline(always)]
    fn note_change(self, before: Self, change: mask64x8<S>) -> mask64x8<S> {
        let raised = self.nudged(ROUNDING);
        change | raised.0.simd_lt(before.0) | raised.1.simd_lt(before.1)
    }

    #[inline(always)]
    fn has_changed(change: mask64x8<S>) -> bool {
        change.any_true()
    }
}
