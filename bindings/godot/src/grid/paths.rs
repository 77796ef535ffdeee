//! `AStarGrid2D`'s two searches, with its rules for solid ends and partial paths.

use godot::init::GdextBuild;
use godot::prelude::*;
use maze_search::{FieldQuery, Point, Query};

use super::class::GridtrailGrid2D;
use super::script::{COMPUTE_COST, ESTIMATE_COST, Script};
use crate::enums::Heuristic;
use crate::error::{Report, Result};
use crate::frame::Frame;
use crate::raw::id_array;

#[godot_api(secondary)]
impl GridtrailGrid2D {
    /// The ids of a cheapest path, with both ends. It is empty if there is none, unless `allow_partial_path` lets it end at
    /// the nearest point that can be reached.
    ///
    /// As with [AStarGrid2D], a solid start has no path from Godot 4.6 on, and may be left before that.
    #[func]
    fn get_id_path(
        &self,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = false)] allow_partial_path: bool,
    ) -> Array<Vector2i> {
        self.path(from_id, to_id, allow_partial_path).map(|(_, ids)| id_array(&ids)).or_report()
    }

    /// The positions of the points that [method get_id_path] gives.
    #[func]
    fn get_point_path(
        &self,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = false)] allow_partial_path: bool,
    ) -> PackedVector2Array {
        self.path(from_id, to_id, allow_partial_path)
            .map(|(frame, ids)| frame.positions(&ids))
            .or_report()
    }

    fn path(
        &self,
        from_id: Vector2i,
        to_id: Vector2i,
        is_partial: bool,
    ) -> Result<(Frame, Vec<Vector2i>)> {
        let (frame, heuristic, is_jumping, is_shut_in) = self.shared.read(|state, world| {
            let is_shut_in =
                world.map().is_wall(world.frame.point(from_id)?) && GdextBuild::since_api("4.6");
            Ok((world.frame, state.estimate_heuristic, state.jumping_enabled, is_shut_in))
        })?;
        let (from, to) = (frame.point(from_id)?, frame.point(to_id)?);
        if is_shut_in || from == to {
            return Ok((frame, frame.ids((!is_shut_in).then_some(from))));
        }
        let trip = Trip { grid: self, frame, from, costs: Script::of(self, COMPUTE_COST) };
        let estimates = is_partial.then(|| Script::of(self, ESTIMATE_COST)).flatten();
        // The library's own nearest cell is by straight-line distance.
        let is_plain =
            trip.costs.is_none() && estimates.is_none() && heuristic == Heuristic::Euclidean;
        let mut points = trip.to(to, is_partial && is_plain)?;
        if points.is_empty() && is_partial {
            let nearest = trip.nearest(|point| match &estimates {
                Some(script) => script.call(frame.id(point), to_id),
                None => Ok(heuristic.distance(point, to)),
            })?;
            points = trip.to(nearest, false)?;
        }
        Ok((frame, if is_jumping { frame.ids(turns(&frame, &points)) } else { frame.ids(points) }))
    }
}

struct Trip<'a> {
    grid: &'a GridtrailGrid2D,
    frame: Frame,
    from: Point,
    costs: Option<Script>,
}

impl Trip<'_> {
    fn to(&self, to: Point, closest: bool) -> Result<Vec<Point>> {
        if to == self.from {
            return Ok(vec![to]);
        }
        if let Some(script) = &self.costs {
            return script.search(&self.grid.shared, (&self.frame, self.from), |point| point == to);
        }
        self.grid.shared.search(|state, world, searcher| {
            if world.map().is_wall(to) && !closest {
                return Ok(Vec::new());
            }
            let query = Query::new(self.from, to).movement(state.movement()).closest(closest);
            _ = searcher
                .search(world.maze(), &query.leave_blocked_start(world.map().is_wall(self.from)))?;
            Ok(searcher.route().points().collect())
        })
    }

    /// The reachable point with the least `estimate`; of equals, the cheapest to reach.
    fn nearest(&self, estimate: impl Fn(Point) -> Result<f64>) -> Result<Point> {
        let mut best = (f64::INFINITY, f64::INFINITY, self.from);
        for (point, cost) in self.reachable()? {
            let estimate = estimate(point)?;
            if (estimate, cost) < (best.0, best.1) {
                best = (estimate, cost, point);
            }
        }
        Ok(best.2)
    }

    /// Each with a number that rises with its cost.
    fn reachable(&self) -> Result<Vec<(Point, f64)>> {
        let Some(script) = &self.costs else {
            return self.grid.shared.search(|state, world, searcher| {
                let query = FieldQuery::outward_from([self.from]).movement(state.movement());
                Ok(searcher.field(world.maze(), &query.blocked_sources(true))?.reached().collect())
            });
        };
        let mut reached = Vec::new();
        script.search(&self.grid.shared, (&self.frame, self.from), |point| {
            reached.push((point, reached.len() as f64));
            false
        })?;
        Ok(reached)
    }
}

/// The ends of a path, and each point where it changes its heading.
fn turns(frame: &Frame, points: &[Point]) -> Vec<Point> {
    // On hexagons, equal headings are equal steps only once the shove is counted in half cells.
    let unshoved = |point: Point| match frame.hex() {
        Some(hex) if hex.shoves_rows() => {
            Point::new(2 * point.x + i64::from(hex.is_shoved(point)), point.y)
        }
        Some(hex) => Point::new(point.x, 2 * point.y + i64::from(hex.is_shoved(point))),
        None => point,
    };
    let heading = |into: usize| unshoved(points[into]) - unshoved(points[into - 1]);
    let is_turn = |&at: &usize| at == 0 || at + 1 == points.len() || heading(at) != heading(at + 1);
    (0..points.len()).filter(is_turn).map(|at| points[at]).collect()
}
