//! The crate, through its public interface.

mod budgets;
mod by_name;
mod classic;
mod distances;
mod errors;
mod fields;
mod generate;
mod kinds;
mod lockstep;
mod options;
mod portals;
mod prepared;
mod reported;
mod reuse;
mod rules;
#[cfg(feature = "smooth")]
mod smoothing;
mod states;
mod work;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
