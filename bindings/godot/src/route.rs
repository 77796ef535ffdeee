//! `GridtrailRoute`.

use godot::prelude::*;
use maze_search::{Outcome, Searcher};

use crate::error::Result;
use crate::raw::id_array;
use crate::world::World;

/// What [method GridtrailGrid2D.find_route] found.
///
/// With no route, or after an error, it has no ids and its cost is `INF`.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub(crate) struct GridtrailRoute {
    /// Every point from the start to the end. With the option `smooth`, only the ends of its straight legs.
    #[var(no_set)]
    ids: Array<Vector2i>,
    /// The positions of [member ids].
    #[var(no_set)]
    points: PackedVector2Array,
    /// What the moves cost, before any smoothing.
    #[var(no_set)]
    #[init(val = f64::INFINITY)]
    cost: f64,
    /// Whether it gets to an end. With the option `closest`, a route that does not goes as near as it can.
    #[var(no_set)]
    found: bool,
    /// With the option `all_best`, every point that is on any cheapest route.
    #[var(no_set)]
    best_ids: Array<Vector2i>,
}

impl Default for GridtrailRoute {
    fn default() -> Self {
        let (ids, points, best_ids) = Default::default();
        Self { ids, points, cost: f64::INFINITY, found: false, best_ids }
    }
}

impl GridtrailRoute {
    pub(crate) fn new(
        world: &World,
        searcher: &Searcher,
        outcome: Outcome,
        smooth: bool,
    ) -> Result<Self> {
        let ids = match smooth {
            true => world.frame.ids(searcher.smooth(world.maze())?.waypoints().iter().copied()),
            false => world.frame.ids(searcher.route().points()),
        };
        Ok(Self {
            ids: id_array(&ids),
            points: world.frame.positions(&ids),
            cost: searcher.route().cost(),
            found: outcome == Outcome::Found,
            best_ids: id_array(&world.frame.ids(searcher.best_cells())),
        })
    }
}
