//! Labels as `f64`, for the costs that no whole numbers suit.

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, mask64x8};

use super::lanes::{NUDGE, Number, Square, Vector};
use super::transpose;
use crate::kernel::ROUNDING;
use crate::space::tiling::SIDE;

impl Number for f64 {
    type Vector<S: Simd> = Wide<S>;

    const INFINITE: Self = Self::INFINITY;
    /// Stands for 0. It vanishes in any sum, but unlike 0 it grows when multiplied by [`NUDGE`].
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
pub(super) struct Wide<S: Simd>(pub(super) f64x8<S>, pub(super) f64x8<S>);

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
    fn shrunk(self, bits: u32) -> Self {
        self.nudged(1.0 - 1.0 / f64::from(1 << bits))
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
