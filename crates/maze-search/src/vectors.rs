//! Which vector instructions the searches use. The choice changes their speed, and never an answer.

use core::sync::atomic::{AtomicU32, Ordering};

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x64};

static WIDEST: AtomicU32 = AtomicU32::new(u32::MAX);

/// Keeps every later search in this process to vectors of at most `bits`, for tests and benchmarks.
#[doc(hidden)]
pub fn limit_vector_width(bits: u32) {
    WIDEST.store(bits, Ordering::Relaxed);
}

/// The widest vectors that this processor has. A target with no operating system cannot detect them,
/// and gets those that it was compiled for.
#[inline]
pub(crate) fn level() -> Level {
    let level = Level::try_detect().unwrap_or(Level::baseline());
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    match WIDEST.load(Ordering::Relaxed) {
        512.. => {}
        256.. => return level.as_avx2().map_or(level, Simd::level),
        128.. => return level.as_sse4_2().map_or(level, Simd::level),
        _ => return Level::baseline(),
    }
    level
}

/// Loads a `run` of up to 64 bytes, padded with zeros.
#[inline(always)]
pub(crate) fn load_run<S: Simd>(simd: S, run: &[u8]) -> u8x64<S> {
    let mut bytes = [0; 64];
    match run.first_chunk() {
        Some(whole) => bytes = *whole,
        None => bytes[..run.len()].copy_from_slice(run),
    }
    u8x64::load_array(simd, bytes)
}

/// Stores as many of `bytes` as fit in `run`, which is at most 64 long.
#[inline(always)]
pub(crate) fn store_run<S: Simd>(bytes: u8x64<S>, run: &mut [u8]) {
    let bytes: [u8; 64] = bytes.into();
    match run.first_chunk_mut() {
        Some(whole) => *whole = bytes,
        None => run.copy_from_slice(&bytes[..run.len()]),
    }
}

/// Prefetches the cache line that `value` begins in. It does nothing except on x86-64.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    prefetch_on_x86(core::ptr::from_ref(value).cast());
    let _ = value;
}

#[cfg(target_arch = "x86_64")]
#[rustversion::since(1.95)]
#[inline(always)]
fn prefetch_on_x86(address: *const i8) {
    use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    fearless_simd::kernel!(
        #[inline(always)]
        fn hint(sse2: Sse2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    );
    if let Some(sse2) = Level::baseline().as_sse2() {
        hint(sse2, address);
    }
}

/// In an older Rust the instruction is `unsafe`. Without it, prepared routes take an eighth longer.
#[cfg(target_arch = "x86_64")]
#[rustversion::before(1.95)]
fn prefetch_on_x86(_address: *const i8) {}
