//! Labels as whole numbers in 32 bits.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};

use super::lanes::{Number, Square, Vector};
use super::transpose;
use super::wide::Wide;
use crate::space::tiling::SIDE;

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
    fn shrunk(self, bits: u32) -> Self {
        let parts = self >> bits;
        (parts << bits) - parts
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
