//! Timing, where there is a clock. `wasm32-unknown-unknown` has `std`, but panics if asked the time.

/// What `work` returns, and the milliseconds that it took.
#[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
pub(super) fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = std::time::Instant::now();
    (work(), began.elapsed().as_secs_f64() * 1e3)
}

/// What `work` returns, and 0 for its time.
#[cfg(not(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown")))))]
pub(super) fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    (work(), 0.0)
}
