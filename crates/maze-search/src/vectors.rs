//! Which vector instructions the searches use. The choice changes their speed, and never an answer.

use core::sync::atomic::{AtomicU32, Ordering};

use fearless_simd::Level;

static WIDEST: AtomicU32 = AtomicU32::new(u32::MAX);

/// Keeps every later search in this process to vectors of at most `bits`, for tests and benchmarks.
#[doc(hidden)]
pub fn limit_vector_width(bits: u32) {
    WIDEST.store(bits, Ordering::Relaxed);
}

/// The widest vectors that this processor has. With no operating system to ask, those of the build.
#[inline]
pub(crate) fn level() -> Level {
    let level = Level::try_detect().unwrap_or(Level::baseline());
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    match WIDEST.load(Ordering::Relaxed) {
        512.. => {}
        256.. => return level.as_avx2().map_or(level, fearless_simd::Simd::level),
        128.. => return level.as_sse4_2().map_or(level, fearless_simd::Simd::level),
        _ => return Level::baseline(),
    }
    level
}
