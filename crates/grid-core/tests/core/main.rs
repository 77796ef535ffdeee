//! Grids, maps and scenes, through their public interface.

mod arrays;
mod edges;
mod floors;
mod grids;
mod map;
mod scene;
mod shape;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "serde")]
mod stored_terrain;
mod terrain;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
