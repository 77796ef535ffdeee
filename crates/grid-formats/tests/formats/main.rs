//! The crate, through its public interface.

mod damage;
mod encodings;
mod json;
#[cfg(feature = "ldtk")]
mod ldtk;
mod map_file;
mod moving_ai;
mod notes;
mod npy;
mod options;
#[cfg(feature = "pictures")]
mod pictures;
mod rasters;
#[cfg(all(feature = "fs", feature = "ros", feature = "tiled", feature = "ldtk"))]
mod references;
mod refusals;
#[cfg(feature = "ros")]
mod ros;
mod texts;
mod thin_walls;
#[cfg(feature = "tiled")]
mod tiled;
#[cfg(feature = "tiled")]
mod tiled_geometry;
#[cfg(feature = "tiled")]
mod tiled_meaning;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
