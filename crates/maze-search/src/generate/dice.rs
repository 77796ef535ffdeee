//! Chance that repeats on every platform.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// The default stream of PCG's reference implementation.
const STREAM: u64 = 0x0a02_bdbf_7bb3_c0a7;

pub(super) struct Dice(Pcg32);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, STREAM))
    }

    /// A number in `0..limit`.
    pub(super) fn below(&mut self, limit: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(limit)) >> 32) as u32
    }

    /// Whether something with `chances` in `total` happens.
    pub(super) fn happens(&mut self, chances: u32, total: u32) -> bool {
        self.below(total) < chances
    }
}
