//! Swaps a tile's rows for its columns, so that a horizontal sweep can run along vectors too.

use fearless_simd::prelude::*;

use crate::space::tiling::SIDE;

type Rows<T> = [[T; SIDE]; SIDE];

#[inline(always)]
pub(super) fn narrow<S: Simd>(simd: S, from: &Rows<u32>, to: &mut Rows<u32>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2().filter(|_| S::u32s::LEN == 8) {
        return avx2::narrow(avx2, from, to);
    }
    by_interleaving::<S, S::u32s>(simd, from, to);
}

#[inline(always)]
pub(super) fn wide<S: Simd>(simd: S, from: &Rows<f64>, to: &mut Rows<f64>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2().filter(|_| S::f64s::LEN == 4) {
        return avx2::wide(avx2, from, to);
    }
    by_interleaving::<S, S::f64s>(simd, from, to);
}

/// Works in blocks as wide as the processor's own vector `V`. Interleaving the two halves of a block's
/// rows, once for each bit of its width, transposes it.
#[inline(always)]
fn by_interleaving<S: Simd, V: SimdBase<S>>(
    simd: S,
    from: &Rows<V::Element>,
    to: &mut Rows<V::Element>,
) {
    let width = V::LEN;
    for block in 0..(SIDE / width).pow(2) {
        let (top, left) = (block / (SIDE / width) * width, block % (SIDE / width) * width);
        let mut rows = [V::from_slice(simd, &from[top][left..left + width]); SIDE];
        for y in 1..width {
            rows[y] = V::from_slice(simd, &from[top + y][left..left + width]);
        }
        for _ in 0..width.ilog2() {
            let before = rows;
            for y in 0..width / 2 {
                (rows[2 * y], rows[2 * y + 1]) = before[y].interleave(before[y + width / 2]);
            }
        }
        for x in 0..width {
            rows[x].store_slice(&mut to[left + x][top..top + width]);
        }
    }
}

/// AVX2 is slow to move lanes between the halves of a vector. So each half is loaded from a row of its
/// own, and is then transposed where it is.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use core::arch::x86_64::{
        __m256d, __m256i, _mm256_unpackhi_epi32, _mm256_unpackhi_pd, _mm256_unpacklo_epi32,
        _mm256_unpacklo_pd,
    };

    use fearless_simd::prelude::*;
    use fearless_simd::{f64x2, f64x4, kernel, u32x4, u32x8};

    use super::{Rows, SIDE};

    kernel!(
        #[inline(always)]
        pub(super) fn narrow(simd: Avx2, from: &Rows<u32>, to: &mut Rows<u32>) {
            for block in 0..SIDE * SIDE / 32 {
                let (top, left) = (block / 4 * 8, block % 4 * 4);
                let half = |y: usize| u32x4::from_slice(simd, &from[top + y][left..left + 4]);
                let row = |y| __m256i::from(half(y).combine(half(y + 4)));
                let mut rows = [row(0), row(1), row(2), row(3)];
                for _ in 0..2 {
                    let [a, b, c, d] = rows;
                    let (low, high) = (_mm256_unpacklo_epi32, _mm256_unpackhi_epi32);
                    rows = [low(a, c), high(a, c), low(b, d), high(b, d)];
                }
                for (x, column) in rows.into_iter().enumerate() {
                    u32x8::simd_from(simd, column).store_slice(&mut to[left + x][top..top + 8]);
                }
            }
        }
    );

    kernel!(
        #[inline(always)]
        pub(super) fn wide(simd: Avx2, from: &Rows<f64>, to: &mut Rows<f64>) {
            for top in [0, 4, 8, 12] {
                for left in [0, 2, 4, 6, 8, 10, 12, 14] {
                    let half = |y: usize| f64x2::from_slice(simd, &from[top + y][left..left + 2]);
                    let row = |y| __m256d::from(half(y).combine(half(y + 2)));
                    let (a, b) = (row(0), row(1));
                    let columns = [_mm256_unpacklo_pd(a, b), _mm256_unpackhi_pd(a, b)];
                    for (x, column) in columns.into_iter().enumerate() {
                        f64x4::simd_from(simd, column).store_slice(&mut to[left + x][top..top + 4]);
                    }
                }
            }
        }
    );
}
