//! Seeded inputs, so that every run measures the same work.

use grid_core::Map;
use grid_geometry::Point;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// A seeded source of inputs.
#[derive(Debug)]
pub struct Chance(Pcg32);

impl Chance {
    /// The same seed gives the same inputs.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0))
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// An open cell of `map`, which must have one.
    pub fn open_point(&mut self, map: &Map) -> Point {
        loop {
            let [x, y] =
                [map.size().width(), map.size().height()].map(|side| self.below(side).into());
            if map.is_open(Point::new(x, y)) {
                return Point::new(x, y);
            }
        }
    }
}
