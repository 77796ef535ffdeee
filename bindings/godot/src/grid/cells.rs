//! Reading and filling cells. The methods that scripts call for every cell are in `points`.

use godot::prelude::*;
use maze_search::Point;

use super::class::{GridtrailGrid2D, check_region};
use crate::enums::{CellShape, DiagonalMode};
use crate::error::{Report, Result, refuse};
use crate::state::Geometry;
use crate::tile_map::{self, area_of};
use crate::world::{World, cost_of, edit};

#[godot_api(secondary)]
impl GridtrailGrid2D {
    /// Makes the cells anew from a [TileMapLayer] of any shape and layout, and says whether it could. Ids are the layer's
    /// coordinates, and positions are those of [method TileMapLayer.map_to_local]. A cell with no tile is solid.
    ///
    /// The other arguments name custom data layers of the [TileSet]: a `bool` that makes a tile solid, a number that is its
    /// weight, and an `int` that is its area. A weight that is left at 0 counts as 1.
    ///
    /// It sets [member region], [member cell_size] and [member offset]. On hexagons and half-offset squares it sets
    /// [member diagonal_mode] to [constant DIAGONAL_MODE_NEVER]. Later changes to the layer do not reach the grid.
    #[func]
    fn update_from_layer(
        &self,
        layer: Option<Gd<Node2D>>,
        #[opt(default = "")] solid_data: GString,
        #[opt(default = "")] weight_data: GString,
        #[opt(default = "")] area_data: GString,
    ) -> bool {
        let wrap = self.shared.get(|state| state.geometry.wrap);
        let update = |tiles: tile_map::Tiles| {
            let tile_map::Tiles { region, offset, cell_size, world } = tiles;
            self.shared.write(|state| {
                if world.as_ref().is_some_and(|world| world.frame.hex().is_some()) {
                    state.diagonal_mode = DiagonalMode::Never;
                }
                state.geometry =
                    Geometry { region, offset, cell_size, cell_shape: CellShape::Square, wrap };
                (state.world, state.is_dirty) = (world, false);
                Ok(true)
            })
        };
        tile_map::read(layer, [solid_data, weight_data, area_data], wrap)
            .and_then(update)
            .or_report()
    }

    /// The point's area: 0 unless set.
    #[func]
    fn get_point_area(&self, id: Vector2i) -> i64 {
        self.cell(id, |world, point| world.map().area(point).unwrap_or(0).into())
    }

    /// Puts the point in an area from 0 to 255, such as road or water. The option `area_costs` prices areas for each search.
    #[func]
    fn set_point_area(&self, id: Vector2i, area: i64) {
        self.shared
            .edit(|world| edit!(world, set_area(world.frame.point(id)?, area_of(area)?)))
            .or_report();
    }

    /// The point's height: 0 unless set.
    #[func]
    fn get_point_height(&self, id: Vector2i) -> f64 {
        self.cell(id, |world, point| world.map().height_at(point).unwrap_or(0.0))
    }

    /// Sets the point's height, for the options `climb_cost`, `max_climb`, `max_drop` and `slope`.
    #[func]
    fn set_point_height(&self, id: Vector2i, height: f64) {
        self.shared
            .edit(|world| {
                if height.is_nan() {
                    refuse!("the height of {id} is not a number");
                }
                edit!(world, set_height(world.frame.point(id)?, height))
            })
            .or_report();
    }

    /// The `id`, `position`, `solid` and `weight_scale` of each point of the grid that is in `region`, row by row.
    #[func]
    fn get_point_data_in_region(&self, region: Rect2i) -> Array<VarDictionary> {
        let data = |world: &World, point| {
            let (id, mut data) = (world.frame.id(point), VarDictionary::new());
            data.set("id", id);
            data.set("position", world.frame.position(id));
            data.set("solid", world.map().is_wall(point));
            data.set("weight_scale", world.weight(point));
            data
        };
        self.shared
            .get(|state| {
                state.check_updated().and(check_region(region))?;
                let Some(world) = &state.world else { return Ok(Array::new()) };
                Ok(world.frame.points_in(region).map(|point| data(world, point)).collect())
            })
            .or_report()
    }

    /// Makes every point of the grid that is in `region` solid, or opens it.
    #[func]
    fn fill_solid_region(&self, region: Rect2i, #[opt(default = true)] solid: bool) {
        self.fill(region, |world| {
            let mut points = world.frame.points_in(region);
            world.check_units(points.clone(), |crowd, point| match crowd.unit_at(point) {
                Some(unit) if solid => refuse!("{unit} is on {}", world.frame.id(point)),
                _ => Ok(()),
            })?;
            points.try_for_each(|point| edit!(world, set_wall(point, solid)))
        });
    }

    /// Sets the weight of every point of the grid that is in `region`.
    #[func]
    fn fill_weight_scale_region(&self, region: Rect2i, weight_scale: f32) {
        self.fill(region, |world| {
            let cost = cost_of(weight_scale)?;
            world.frame.points_in(region).try_for_each(|point| edit!(world, set_cost(point, cost)))
        });
    }

    /// Sets the area of every point of the grid that is in `region`.
    #[func]
    fn fill_area_region(&self, region: Rect2i, area: i64) {
        self.fill(region, |world| {
            let (mut points, area) = (world.frame.points_in(region), area_of(area)?);
            world.check_units(points.clone(), |crowd, point| Ok(crowd.check_area(point, area)?))?;
            points.try_for_each(|point| edit!(world, set_area(point, area)))
        });
    }

    fn cell<T: Default>(&self, id: Vector2i, get: impl FnOnce(&World, Point) -> T) -> T {
        self.shared.read(|_, world| Ok(get(world, world.frame.point(id)?))).or_report()
    }

    /// A grid with no cells has nothing to fill, which is no error.
    fn fill(&self, region: Rect2i, fill: impl FnOnce(&mut World) -> Result) {
        self.shared
            .write(|state| {
                state.check_updated().and(check_region(region))?;
                state.world.as_mut().map_or(Ok(()), fill)
            })
            .or_report();
    }
}
