//! The searches that `AStarGrid2D` does not have.

use godot::prelude::*;
use grid_sight::{Obstacles, field_of_view, line_of_sight};
use maze_search::{FieldOptions, FieldQuery, Point, Query, RouteOptions};

use super::class::GridtrailGrid2D;
use super::script::{COMPUTE_COST, Script};
use crate::crowd::GridtrailCrowd;
use crate::error::{Report, Result, refuse};
use crate::field::GridtrailField;
use crate::options::{Named, Search, ids};
use crate::raw::id_array;
use crate::route::GridtrailRoute;
use crate::world::edit;

#[godot_api(secondary)]
impl GridtrailGrid2D {
    /// Builds tables that make paths many times faster, for the present [member diagonal_mode] and
    /// [member default_compute_heuristic], and says whether it could. Call it again with the `options` of each other kind
    /// of unit, such as `agent_size` and `area_costs`.
    ///
    /// The grid can still be edited, and paths stay the cheapest. Searches mend the tables a little at a time.
    #[func]
    fn prepare(&self, #[opt(default = &Named::default())] options: Named) -> bool {
        let prepare = |()| {
            self.shared.write(|state| {
                let movement = options.movement(state, Default::default())?.to_movement(None)?;
                edit!(state.world_mut()?, prepare(movement)).map(|_| true)
            })
        };
        self.check_costs().and_then(prepare).or_report()
    }

    /// A cheapest route to `to_ids`: one id, or the cheapest to reach of an array of them. A solid start, or only solid ends,
    /// is an error unless an option allows it.
    ///
    /// ```gdscript
    /// var route := grid.find_route(tank, [depot, port], {"agent_size": 2, "area_costs": {WATER: INF}})
    /// ```
    ///
    /// - How the unit moves: `agent_size`, `clearance`, `area_costs`, `diagonals`, `diagonal_cost`, `turn_cost`, `facing`,
    ///   `step_cost`, `slope`, `climb_cost`, `max_climb` and `max_drop`.
    /// - Where it ends: `closest`, `within`, `stop_beside_end`, `enter_blocked_end`, `leave_blocked_start`, `allow_no_goal`
    ///   and `max_cost`.
    /// - Which route: `via` (ids to pass in order), `overlay` (a [GridtrailOverlay]), `straight`, `smooth`, `all_best` and
    ///   `algorithm`.
    /// - Play by turns: `movement_points` and `points_spent`.
    #[func]
    fn find_route(
        &self,
        from_id: Vector2i,
        to_ids: Variant,
        #[opt(default = &Named::default())] options: Named,
    ) -> Gd<GridtrailRoute> {
        let find = |()| {
            self.shared.search(|state, world, searcher| {
                let Search::<RouteOptions> { options, overlay, via } = options.search(state)?;
                let (from, ends) =
                    (world.frame.point(from_id)?, world.frame.points(&ids("to_ids", &to_ids)?)?);
                let query =
                    via.into_iter().fold(Query::any(from, ends).overlay(&overlay), Query::via);
                let outcome = searcher.search(world.maze(), &options.apply(query, None)?)?;
                GridtrailRoute::new(world, searcher, outcome, options.smooth)
            })
        };
        Gd::from_object(self.check_costs().and_then(find).or_report())
    }

    /// Whether any path leads from one point to the other. It seldom needs a search. The `options` say how the unit moves, as
    /// for [method find_route].
    #[func]
    fn are_points_connected(
        &self,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = &Named::default())] options: Named,
    ) -> bool {
        self.shared
            .read(|state, world| {
                let movement = options.movement(state, Default::default())?.to_movement(None)?;
                Ok(world.maze().connected(
                    world.frame.point(from_id)?,
                    world.frame.point(to_id)?,
                    movement,
                )?)
            })
            .or_report()
    }

    /// The cost from every point to the nearest of `to_ids`, which is one id or an array, and each point's next step.
    ///
    /// The `options` are those for how the unit moves in [method find_route], `overlay`, `range` (the highest cost to keep),
    /// `blocked_sources` (count ids that are solid), `allow_no_goal`, `movement_points` and `points_spent`.
    #[func]
    fn get_flow_field(
        &self,
        to_ids: Variant,
        #[opt(default = &Named::default())] options: Named,
    ) -> Gd<GridtrailField> {
        self.field(ids("to_ids", &to_ids), &options, |sources, _| Ok(FieldQuery::toward(sources)))
    }

    /// The points that a unit at `from_ids` can reach for at most `max_cost`, with the cost and the path to each. The `options`
    /// are those of [method get_flow_field], but for `range`.
    #[func]
    fn get_movement_range(
        &self,
        from_ids: Variant,
        max_cost: f64,
        #[opt(default = &Named::default())] options: Named,
    ) -> Gd<GridtrailField> {
        self.field(ids("from_ids", &from_ids), &options, |sources, options| {
            if options.range.replace(max_cost).is_some() {
                refuse!("a movement range takes its range from max_cost, and not from an option");
            }
            Ok(FieldQuery::outward_from(sources))
        })
    }

    /// The points within `radius` cells that are seen from `from_id`, solid ones too. Solid points and thin walls block
    /// sight, and one open point sees another exactly when it is seen by it. With `solid_corners`, sight does not pass between
    /// two solid points that touch at a corner.
    #[func]
    fn get_field_of_view(
        &self,
        from_id: Vector2i,
        radius: f64,
        #[opt(default = false)] solid_corners: bool,
    ) -> Array<Vector2i> {
        self.shared
            .read(|_, world| {
                let walls = Obstacles::of(world.map()).solid_corners(solid_corners);
                let view = field_of_view(&walls, world.frame.point(from_id)?, radius)?;
                Ok(id_array(&world.frame.ids(view.points())))
            })
            .or_report()
    }

    /// Whether `to_id` is in the [method get_field_of_view] of `from_id`, at any distance.
    #[func]
    fn has_line_of_sight(
        &self,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = false)] solid_corners: bool,
    ) -> bool {
        self.shared
            .read(|_, world| {
                let walls = Obstacles::of(world.map()).solid_corners(solid_corners);
                Ok(line_of_sight(&walls, world.frame.point(from_id)?, world.frame.point(to_id)?)?)
            })
            .or_report()
    }

    /// Makes a crowd, whose units walk this grid without colliding and see its edits at once. It ends any earlier crowd of the grid.
    /// The `options` say how units move, as for [method find_route]. After an error it gives `null`.
    #[func]
    fn create_crowd(
        &self,
        #[opt(default = &Named::default())] options: Named,
    ) -> Option<Gd<GridtrailCrowd>> {
        let crowd = self.check_costs().and_then(|()| GridtrailCrowd::new(&self.shared, &options));
        crowd.map(|crowd| Some(Gd::from_object(crowd))).or_report()
    }

    fn field(
        &self,
        sources: Result<Vec<Vector2i>>,
        options: &Named,
        query: impl FnOnce(Vec<Point>, &mut FieldOptions) -> Result<FieldQuery>,
    ) -> Gd<GridtrailField> {
        let build = |sources: Vec<Vector2i>| {
            self.shared.search(|state, world, searcher| {
                let Search { mut options, overlay, .. } = options.search(state)?;
                let query = query(world.frame.points(&sources)?, &mut options)?.overlay(&overlay);
                searcher.field(world.maze(), &options.apply(query, None)?)?;
                Ok(GridtrailField::new(&self.shared, world.frame, searcher.take_field()))
            })
        };
        Gd::from_object(self.check_costs().and(sources).and_then(build).or_report())
    }

    fn check_costs(&self) -> Result {
        if Script::of(self, COMPUTE_COST).is_some() {
            refuse!(
                "only get_id_path and get_point_path can honour {COMPUTE_COST}; use weights, areas or edge costs"
            );
        }
        Ok(())
    }
}
