//! The grid's class, and its properties.

use std::sync::Arc;

use godot::prelude::*;
use maze_search::{Map, Wrap};

use crate::constants::add_help;
use crate::enums::{CellShape, DiagonalMode, Heuristic};
use crate::error::{Report, Result, refuse};
use crate::frame::{Frame, Shape, contains};
use crate::state::{Geometry, Shared};
use crate::world::World;

/// Finds the cheapest paths on a grid, and drops in for [AStarGrid2D].
///
/// It has the properties, methods and constants of [AStarGrid2D]. Set [member region] and call [method update], or call
/// [method update_from_layer] with a [TileMapLayer]. Call [method prepare] to make searches many times faster.
///
/// ```gdscript
/// var grid := GridtrailGrid2D.new()
/// grid.region = Rect2i(0, 0, 32, 32)
/// grid.update()
/// grid.set_point_solid(Vector2i(1, 1))
/// print(grid.get_id_path(Vector2i(0, 0), Vector2i(3, 4)))
/// ```
///
/// Any number of threads may search at once, and an edit waits for them. Bad input logs an error, changes nothing and
/// gives an empty result.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub(crate) struct GridtrailGrid2D {
    base: Base<RefCounted>,
    pub(super) shared: Arc<Shared>,

    /// The ids of the cells, which may be negative. After a change, call [method update].
    #[var(get, set)]
    region: PhantomVar<Rect2i>,
    /// The size of [member region]. After a change, call [method update].
    #[var(get, set)]
    size: PhantomVar<Vector2i>,
    /// Added to every position. After a change, call [method update].
    #[var(get, set)]
    offset: PhantomVar<Vector2>,
    /// The size of a cell, for positions only. After a change, call [method update].
    #[var(get, set)]
    cell_size: PhantomVar<Vector2>,
    /// A [enum CellShape], for positions only. After a change, call [method update].
    #[var(get, set)]
    cell_shape: PhantomVar<i64>,
    /// Whether paths hold only their ends and turns. Weights still count, and searches are as fast either way.
    #[var(get = is_jumping_enabled, set)]
    jumping_enabled: PhantomVar<bool>,
    /// The [enum Heuristic] that gives a move's length, which is multiplied by the weight of the point entered.
    #[var(get, set)]
    default_compute_heuristic: PhantomVar<i64>,
    /// The [enum Heuristic] by which a partial path ends nearest its goal. It never makes a path costlier.
    #[var(get, set)]
    default_estimate_heuristic: PhantomVar<i64>,
    /// A [enum DiagonalMode].
    #[var(get, set)]
    diagonal_mode: PhantomVar<i64>,
    /// Whether the left and right edges are joined. After a change, call [method update].
    #[var(get, set)]
    wrap_x: PhantomVar<bool>,
    /// Whether the top and bottom edges are joined. After a change, call [method update].
    #[var(get, set)]
    wrap_y: PhantomVar<bool>,
}

add_help!(GridtrailGrid2D, constants_xml: Heuristic::HELP);
add_help!(GridtrailGrid2D, constants_xml: DiagonalMode::HELP);
add_help!(GridtrailGrid2D, constants_xml: CellShape::HELP);

#[godot_api]
impl GridtrailGrid2D {
    /// Makes the cells anew if the grid [method is_dirty]. That clears every solid point, weight, area, height, thin wall,
    /// edge cost and portal, what [method prepare] made, and the crowd.
    #[func]
    fn update(&self) {
        self.shared
            .write(|state| {
                if state.is_dirty {
                    (state.world, state.is_dirty) = (open_world(state.geometry)?, false);
                }
                Ok(())
            })
            .or_report();
    }

    /// Removes every cell, and empties [member region].
    #[func]
    fn clear(&self) {
        self.shared.set(|state| (state.world, state.geometry.region) = Default::default());
    }

    /// Whether a property has changed, so that [method update] must be called.
    #[func]
    fn is_dirty(&self) -> bool {
        self.shared.get(|state| state.is_dirty)
    }

    /// Whether [member region] holds this id.
    #[func]
    fn is_in_bounds(&self, x: i32, y: i32) -> bool {
        contains(self.geometry().region, Vector2i::new(x, y))
    }

    /// Override it to give the length of each move, from 0 up. It is multiplied by the weight of `to_id`.
    ///
    /// This is a slow path: [method get_id_path] and [method get_point_path] call it for every move out of every cell that is
    /// cheaper to reach than the goal. The other searches cannot honour it, and report an error.
    #[func(virtual)]
    fn compute_cost(&self, from_id: Vector2i, to_id: Vector2i) -> f64 {
        from_id.distance_to(to_id).into()
    }

    /// Override it to say which cell is nearest the goal of a partial path. Whole paths are the cheapest whatever the
    /// estimate, so it is called only when the goal cannot be reached, once for each cell that can.
    #[func(virtual)]
    fn estimate_cost(&self, from_id: Vector2i, end_id: Vector2i) -> f64 {
        from_id.distance_to(end_id).into()
    }

    #[func]
    fn get_region(&self) -> Rect2i {
        self.geometry().region
    }

    #[func]
    fn set_region(&self, region: Rect2i) {
        self.reshape(|geometry| check_region(region).map(|()| geometry.region = region));
    }

    #[func]
    fn get_size(&self) -> Vector2i {
        self.geometry().region.size
    }

    #[func]
    fn set_size(&self, size: Vector2i) {
        self.set_region(Rect2i { size, ..self.get_region() });
    }

    #[func]
    fn get_offset(&self) -> Vector2 {
        self.geometry().offset
    }

    #[func]
    fn set_offset(&self, offset: Vector2) {
        self.reshape(|geometry| move_to(&mut geometry.offset, offset));
    }

    #[func]
    fn get_cell_size(&self) -> Vector2 {
        self.geometry().cell_size
    }

    #[func]
    fn set_cell_size(&self, cell_size: Vector2) {
        self.reshape(|geometry| move_to(&mut geometry.cell_size, cell_size));
    }

    #[func]
    fn get_cell_shape(&self) -> i64 {
        self.geometry().cell_shape as i64
    }

    #[func]
    fn set_cell_shape(&self, cell_shape: i64) {
        self.reshape(|geometry| cell_shape.try_into().map(|shape| geometry.cell_shape = shape));
    }

    #[func]
    fn get_wrap_x(&self) -> bool {
        self.geometry().wrap.x()
    }

    #[func]
    fn set_wrap_x(&self, wraps: bool) {
        self.reshape(|Geometry { wrap, .. }| {
            *wrap = Wrap::new(wraps, wrap.y());
            Ok(())
        });
    }

    #[func]
    fn get_wrap_y(&self) -> bool {
        self.geometry().wrap.y()
    }

    #[func]
    fn set_wrap_y(&self, wraps: bool) {
        self.reshape(|Geometry { wrap, .. }| {
            *wrap = Wrap::new(wrap.x(), wraps);
            Ok(())
        });
    }

    #[func]
    fn is_jumping_enabled(&self) -> bool {
        self.shared.get(|state| state.jumping_enabled)
    }

    #[func]
    fn set_jumping_enabled(&self, enabled: bool) {
        self.shared.set(|state| state.jumping_enabled = enabled);
    }

    #[func]
    fn get_default_compute_heuristic(&self) -> i64 {
        self.shared.get(|state| state.compute_heuristic as i64)
    }

    #[func]
    fn set_default_compute_heuristic(&self, heuristic: i64) {
        self.shared
            .write(|state| heuristic.try_into().map(|it| state.compute_heuristic = it))
            .or_report();
    }

    #[func]
    fn get_default_estimate_heuristic(&self) -> i64 {
        self.shared.get(|state| state.estimate_heuristic as i64)
    }

    #[func]
    fn set_default_estimate_heuristic(&self, heuristic: i64) {
        self.shared
            .write(|state| heuristic.try_into().map(|it| state.estimate_heuristic = it))
            .or_report();
    }

    #[func]
    fn get_diagonal_mode(&self) -> i64 {
        self.shared.get(|state| state.diagonal_mode as i64)
    }

    #[func]
    fn set_diagonal_mode(&self, mode: i64) {
        self.shared.write(|state| mode.try_into().map(|it| state.diagonal_mode = it)).or_report();
    }

    fn geometry(&self) -> Geometry {
        self.shared.get(|state| state.geometry)
    }

    /// Makes the grid dirty if `change` changes anything.
    fn reshape(&self, change: impl FnOnce(&mut Geometry) -> Result) {
        self.shared
            .write(|state| {
                let before = state.geometry;
                change(&mut state.geometry)?;
                state.is_dirty |= state.geometry != before;
                Ok(())
            })
            .or_report();
    }
}

pub(super) fn check_region(region: Rect2i) -> Result {
    if region.size.x < 0 || region.size.y < 0 {
        refuse!("the region {region} has a negative size");
    }
    Ok(())
}

/// `AStarGrid2D` takes a change within rounding for none, and so keeps its cells.
fn move_to(vector: &mut Vector2, to: Vector2) -> Result {
    if !to.is_finite() {
        refuse!("{to} is not finite");
    }
    if !godot::builtin::math::ApproxEq::approx_eq(vector, &to) {
        *vector = to;
    }
    Ok(())
}

fn open_world(
    Geometry { region, offset, cell_size, cell_shape, wrap }: Geometry,
) -> Result<Option<World>> {
    if region.size.x == 0 || region.size.y == 0 {
        return Ok(None);
    }
    let shape = match cell_shape {
        CellShape::Square => Shape::Square,
        CellShape::IsometricRight => Shape::IsometricRight,
        CellShape::IsometricDown => Shape::IsometricDown,
    };
    let frame = Frame::new(region, shape, offset, cell_size)?;
    World::new(frame, Map::new(frame.size()), wrap).map(Some)
}
