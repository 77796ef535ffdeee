//! The methods that scripts call for every cell.

use godot::prelude::*;

use super::class::GridtrailGrid2D;
use super::direct;
use crate::constants::add_help;
use crate::error::{Report, Result};
use crate::frame::contains;
use crate::state::Shared;
use crate::world::{cost_of, edit};

#[expect(unsafe_code, reason = "the macro writes the engine's way in to each method")]
pub(super) fn register() {
    direct::register!(set_point_solid(id, solid: bool = true));
    direct::register!(set_point_weight_scale(id, weight_scale: f64; or i64));
    direct::register!(is_point_solid(id) -> bool);
    direct::register!(get_point_weight_scale(id) -> f64);
    direct::register!(get_point_position(id) -> Vector2);
    direct::register!(is_in_boundsv(id) -> bool);
}

add_help!(GridtrailGrid2D, methods_xml: r#"
<method name="set_point_solid"><description>
Keeps paths out of the point, or opens it. It keeps its weight. A point under a unit of the crowd cannot be made solid.
</description></method>
<method name="set_point_weight_scale"><description>
Sets what the length of a move into the point is multiplied by. 0 is free, and [code]INF[/code] is a last resort.
</description></method>
<method name="is_point_solid"><description>Whether paths keep out of the point.</description></method>
<method name="get_point_weight_scale"><description>
What the length of a move into the point is multiplied by: 1 unless set.
</description></method>
<method name="get_point_position"><description>Where the point is, in pixels.</description></method>
<method name="is_in_boundsv"><description>Whether [member region] holds [param id].</description></method>"#);

#[inline]
fn set_point_solid(grid: &Shared, id: Vector2i, solid: bool) -> Result {
    grid.edit(|world| edit!(world, set_wall(world.frame.point(id)?, solid)))
}

#[inline]
fn set_point_weight_scale(grid: &Shared, id: Vector2i, weight_scale: f64) -> Result {
    grid.edit(|world| edit!(world, set_cost(world.frame.point(id)?, cost_of(weight_scale as f32)?)))
}

fn is_point_solid(grid: &Shared, id: Vector2i) -> Result<bool> {
    grid.read(|_, world| Ok(world.map().is_wall(world.frame.point(id)?)))
}

fn get_point_weight_scale(grid: &Shared, id: Vector2i) -> Result<f64> {
    grid.read(|_, world| Ok(world.weight(world.frame.point(id)?)))
}

fn get_point_position(grid: &Shared, id: Vector2i) -> Result<Vector2> {
    grid.read(|_, world| world.frame.point(id).map(|_| world.frame.position(id)))
}

fn is_in_boundsv(grid: &Shared, id: Vector2i) -> Result<bool> {
    Ok(grid.get(|state| contains(state.geometry.region, id)))
}
