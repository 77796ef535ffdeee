//! How much searching a tick may do. Work is counted, never timed, so that ticks repeat exactly.

use grid_core::Map;
use maze_search::Route;

/// 1 is about the time that a search takes for one cell.
pub(super) type Work = i64;

/// The work of one cell of a flow field, which seldom finds its cells in the processor's cache.
pub(super) const PER_FIELD_CELL: Work = 2;

/// The default budget for each unit: about twice what it takes to steer one.
pub(super) const PER_UNIT: Work = 12;
/// The least default budget, so that a small crowd is not kept waiting for a cheap search.
pub(super) const LEAST: Work = 24_000;
/// The largest budget: in effect none, and exact as a JavaScript number.
pub(super) const MOST: Work = 1 << 52;

/// Checking paths against edits may take the budget divided by this, and so may looking for better
/// paths. No unit waits for either.
pub(super) const BACKGROUND_SHARE: Work = 8;
/// The cells of a path that are read or copied in one unit of work.
const STEPS_PER_WORK: usize = 8;

/// The work of going once over so many cells.
pub(super) fn of_steps(steps: usize) -> Work {
    1 + (steps / STEPS_PER_WORK) as Work
}

/// A search by `maze-search`, whose work is estimated from its result.
///
/// The searcher's own count will not do. It depends on what the maze has cached, so it would
/// differ between a crowd and its restored copy.
#[derive(Clone, Copy)]
pub(super) struct Search {
    pub(super) is_prepared: bool,
    pub(super) has_overlay: bool,
    /// The number of cells in the maze.
    pub(super) cells: usize,
}

impl Search {
    /// The work of any search, however short.
    const OVERHEAD: Work = 60;
    /// The cells that the maze's tiles sweep in one unit of work.
    const SWEPT_PER_WORK: Work = 3;

    pub(super) fn work(self, route: &Route) -> Work {
        let moves = route.moves() as Work;
        let looks_uniform = (moves as f64..=1.5 * moves as f64).contains(&route.cost());
        // Jump point search and prepared tables take time linear in the route's length. Sweeping
        // tiles takes time quadratic in it.
        let swept = (moves * moves).min(self.cells as Work) / Self::SWEPT_PER_WORK;
        let (per_move, swept) = match (self.is_prepared, looks_uniform && !self.has_overlay) {
            (true, true) => (2, 0),
            (true, false) | (false, true) => (10, 0),
            (false, false) => (10, swept),
        };
        Self::OVERHEAD + per_move * moves + swept
    }

    /// The maze's connected components tell at once that there is no route, but not if an overlay or a
    /// one-way move is the cause.
    pub(super) fn work_to_fail(self, map: &Map) -> Work {
        let may_flood = self.has_overlay || map.has_thin_walls() || !map.portals().is_empty();
        Self::OVERHEAD + Work::from(may_flood) * self.cells as Work / (2 * Self::SWEPT_PER_WORK)
    }
}
