//! The crate, through its public interface.

mod damage;
mod moving_ai;
#[cfg(feature = "pictures")]
mod pictures;
mod refusals;
mod texts;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
