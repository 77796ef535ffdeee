//! What lies between cells: thin walls, edge costs and portals.

use godot::prelude::*;
use maze_search::{EdgeCost, Point, Portal};

use super::class::GridtrailGrid2D;
use crate::error::{Report, Result};
use crate::world::{World, edit};

#[godot_api(secondary)]
impl GridtrailGrid2D {
    /// Blocks or allows the move between two points that share a side. A thin wall also blocks sight.
    #[func]
    fn set_thin_wall(
        &self,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = true)] solid: bool,
        #[opt(default = true)] bidirectional: bool,
    ) {
        self.link(from_id, to_id, |world, from, to| match bidirectional {
            true => edit!(world, set_thin_wall(from, to, solid)),
            false => edit!(world, set_one_way_wall(from, to, solid)),
        });
    }

    /// Multiplies the cost of the move between two neighbours by `scale`, and then adds `extra`: for a road, or a river.
    #[func]
    fn set_edge_cost(
        &self,
        from_id: Vector2i,
        to_id: Vector2i,
        scale: f64,
        #[opt(default = 0.0)] extra: f64,
        #[opt(default = true)] bidirectional: bool,
    ) {
        let cost = EdgeCost::new().with_scale(scale).with_extra(extra);
        self.link(from_id, to_id, |world, from, to| match bidirectional {
            true => edit!(world, set_edge_cost(from, to, cost)),
            false => edit!(world, set_one_way_edge_cost(from, to, cost)),
        });
    }

    /// Undoes [method set_edge_cost].
    #[func]
    fn remove_edge_cost(
        &self,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = true)] bidirectional: bool,
    ) {
        self.link(from_id, to_id, |world, from, to| match bidirectional {
            true => edit!(world, remove_edge_cost(from, to)),
            false => edit!(world, remove_one_way_edge_cost(from, to)),
        });
    }

    /// Joins two points by one move, however far apart they are. It costs `cost`, in place of the weight.
    #[func]
    fn add_portal(
        &self,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = 1.0)] cost: f64,
        #[opt(default = true)] bidirectional: bool,
    ) {
        let portal = if bidirectional { Portal::two_way } else { Portal::one_way };
        self.link(from_id, to_id, |world, from, to| {
            edit!(world, add_portal(portal(from, to).with_cost(cost)))
        });
    }

    /// Removes every portal that leads from one point to the other, and says whether there was any.
    #[func]
    fn remove_portal(&self, from_id: Vector2i, to_id: Vector2i) -> bool {
        self.link(from_id, to_id, |world, from, to| edit!(world, remove_portal(from, to)))
    }

    fn link<T: Default>(
        &self,
        from_id: Vector2i,
        to_id: Vector2i,
        edit: impl FnOnce(&mut World, Point, Point) -> Result<T>,
    ) -> T {
        self.shared
            .edit(|world| {
                let (from, to) = (world.frame.point(from_id)?, world.frame.point(to_id)?);
                edit(world, from, to)
            })
            .or_report()
    }
}
