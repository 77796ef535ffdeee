//! A result in the form of the npm package `snake`.

use alloc::vec::Vec;

use grid_core::{Role, Scene};
use grid_geometry::Point;

use crate::ClassicRequest;

/// The answer to a [`ClassicRequest`].
///
/// With the `serde` feature it reads and writes the npm package's
/// `{msg, status, elapsed, numVisited, route, cost}`.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassicResult {
    route: Vec<[i64; 2]>,
    num_visited: u64,
    elapsed: f64,
}

impl ClassicResult {
    /// The [`msg`](Self::msg) of a result with a route.
    pub const FOUND: &str = "found exit";
    /// The [`msg`](Self::msg) of a result with none.
    pub const NOT_FOUND: &str = "maze is impossible to solve for start and end positions specified";

    pub(super) fn new(route: Vec<[i64; 2]>, num_visited: u64, elapsed: f64) -> Self {
        Self { route, num_visited, elapsed }
    }

    /// Whether there is a route.
    pub fn is_found(&self) -> bool {
        !self.route.is_empty()
    }

    /// [`FOUND`](Self::FOUND) or [`NOT_FOUND`](Self::NOT_FOUND).
    pub fn msg(&self) -> &'static str {
        if self.is_found() { Self::FOUND } else { Self::NOT_FOUND }
    }

    /// 1 if there is a route, and 0 if not.
    pub fn status(&self) -> u8 {
        self.is_found().into()
    }

    /// The milliseconds that the search took. It is 0 without the `std` feature, and on
    /// `wasm32-unknown-unknown`, which has no clock.
    pub fn elapsed(&self) -> f64 {
        self.elapsed
    }

    /// For `breadthFirst`, the cells ever queued, the start included. For the other heuristics, the
    /// cells entered, the start excluded.
    pub fn num_visited(&self) -> u64 {
        self.num_visited
    }

    /// Every cell from the start to the end, as `[x, y]` from the bottom left. Empty if not found.
    pub fn route(&self) -> &[[i64; 2]] {
        &self.route
    }

    /// The number of **cells** in the route, which is one more than its moves.
    pub fn cost(&self) -> Option<u64> {
        self.is_found().then_some(self.route.len() as u64)
    }

    /// The maze of `request` at full size, with this route on it.
    ///
    /// The scene prints as plain text, or in colour through [`Scene::colored`].
    pub fn paint(&self, request: &ClassicRequest) -> Scene {
        let size = request.map().size();
        let mut scene = Scene::new(size.bounds(), size);
        request.draw(&mut scene);
        for &[x, y] in &self.route {
            scene.draw_cell(Point::from_bottom_left(x, y, size), Role::Route);
        }
        scene
    }
}
