//! Sight and smoothing, held against plain versions of their definitions.

mod shapes;
mod smoothing;
mod view;

use grid_core::Wrap;
use grid_sight::{Map, Size};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Maps from open to crowded, narrower than `width` and lower than `height`. Half of them wrap.
fn maps(width: u32, height: u32) -> impl Strategy<Value = Map> {
    let wrap = prop::option::of(prop::sample::select(vec![Wrap::X, Wrap::Y, Wrap::Both]));
    (1..width, 1..height, 0.01..0.4, wrap).prop_flat_map(|(width, height, share, wrap)| {
        let size = Size::new(width, height).unwrap();
        prop::collection::vec(prop::bool::weighted(share), size.area()).prop_map(move |walls| {
            let mut map = Map::from_fn(size, |point| walls[size.index_of(point).unwrap()]);
            map.set_wrap(wrap.unwrap_or_default()).unwrap();
            map
        })
    })
}
