use alloc::sync::Arc;

use grid_core::Map;
use grid_geometry::Point;
use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use crate::SearchError;

/// Costs and walls that a query adds to a maze without editing it: other units, say, or danger.
///
/// Keep one from tick to tick, and give it to any number of queries. That copies nothing, and a
/// query keeps the overlay as it was when it was given.
///
/// ```
/// use maze_search::{Maze, Outcome, Overlay, Point, Query, Searcher};
///
/// let (maze, mut searcher) = (Maze::new("...\n...".parse()?), Searcher::new());
/// let mut guards = Overlay::new();
/// guards.set(Point::new(1, 0), f64::INFINITY)?;
/// guards.set(Point::new(1, 1), 10.0)?;
///
/// let query = Query::new(Point::new(0, 0), Point::new(2, 0)).overlay(&guards);
/// assert_eq!(searcher.search(&maze, &query)?, Outcome::Found);
/// assert_eq!(searcher.route().cost(), 14.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "influence map", alias = "dynamic obstacles")]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlay(Arc<HashMap<Point, f64, FxBuildHasher>>);

impl Overlay {
    /// An overlay that adds nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `cost` to the cell at `point`, in place of what the overlay had there. Infinity makes the
    /// cell a wall, and 0 takes it out of the overlay.
    ///
    /// # Errors
    ///
    /// If `cost` is not from 0 to [`Map::MAX_COST`] or infinity, or there is not enough memory.
    pub fn set(&mut self, point: Point, cost: f64) -> Result<(), SearchError> {
        let limit = Map::MAX_COST;
        if !(0.0..=limit).contains(&cost) && cost != f64::INFINITY {
            return Err(SearchError::OverlayCost { point, cost, limit });
        }
        let costs = Arc::make_mut(&mut self.0);
        if cost == 0.0 {
            costs.remove(&point);
        } else {
            costs.try_reserve(1).map_err(|_| SearchError::OutOfMemory)?;
            costs.insert(point, cost);
        }
        Ok(())
    }

    /// What it adds at `point`.
    pub fn get(&self, point: Point) -> f64 {
        self.0.get(&point).copied().unwrap_or(0.0)
    }

    /// Takes every cell out.
    pub fn clear(&mut self) {
        match Arc::get_mut(&mut self.0) {
            Some(costs) => costs.clear(),
            None => self.0 = Arc::new(HashMap::with_capacity_and_hasher(self.len(), FxBuildHasher)),
        }
    }

    /// How many cells it adds to.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it adds nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each cell that it adds to, with how much, in no set order.
    pub fn iter(&self) -> impl Iterator<Item = (Point, f64)> + Clone {
        self.0.iter().map(|(&point, &cost)| (point, cost))
    }

    /// Whether the two are unchanged copies of one overlay.
    pub(crate) fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The form in which a query keeps it, so that an empty one slows no search.
    pub(crate) fn unless_empty(&self) -> Option<Self> {
        (!self.is_empty()).then(|| self.clone())
    }
}
