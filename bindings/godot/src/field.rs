//! `GridtrailField`.

use std::sync::Arc;

use godot::prelude::*;
use maze_search::{Field, Point};

use crate::error::{Report, refuse};
use crate::frame::Frame;
use crate::raw::id_array;
use crate::state::Shared;

/// Every point's cost from or toward some sources, and its next step.
///
/// [method GridtrailGrid2D.get_flow_field] and [method GridtrailGrid2D.get_movement_range] make one. It shows the grid as it
/// was then, until you call [method repair]. After an error it is empty, and reaches no point.
#[derive(GodotClass, Default)]
#[class(init, base = RefCounted)]
pub(crate) struct GridtrailField {
    /// `None` for an empty field.
    grid: Option<(Arc<Shared>, Frame)>,
    field: Field,
}

#[godot_api]
impl GridtrailField {
    /// The cost between the point and its nearest source, or `INF` if it is not reached.
    #[func]
    fn get_cost(&self, id: Vector2i) -> f64 {
        self.at(id, |_, point| self.field.distance(point)).unwrap_or(f64::INFINITY)
    }

    /// The next point toward the nearest source. It is `id` itself on a source, or if that is not reached.
    #[func]
    fn get_next_id(&self, id: Vector2i) -> Vector2i {
        self.at(id, |frame, point| Some(frame.id(self.field.next_toward(point)?))).unwrap_or(id)
    }

    /// The neighbour that is farthest from the sources, to flee to. It is `id` itself if none is farther.
    #[func]
    fn get_next_id_away(&self, id: Vector2i) -> Vector2i {
        let away = |frame: &Frame, point| {
            Some(frame.id(frame.size().wrap(point + self.field.step_away(point)?)))
        };
        self.at(id, away).unwrap_or(id)
    }

    /// The way to [method get_next_id] in pixels, with a length of 1. It is zero if there is no move, or that is through a portal.
    #[func]
    fn get_direction(&self, id: Vector2i) -> Vector2 {
        let direction = |frame: &Frame, point| {
            let next = frame.id(point + self.field.step_toward(point)?);
            (frame.position(next) - frame.position(id)).try_normalized()
        };
        self.at(id, direction).unwrap_or_default()
    }

    /// A cheapest path between the point and its nearest source, in the direction of travel. It is empty if the point is not
    /// reached.
    #[func]
    fn get_id_path(&self, id: Vector2i) -> Array<Vector2i> {
        self.at(id, |frame, point| Some(id_array(&frame.ids(self.field.path(point)?))))
            .unwrap_or_default()
    }

    /// Which of the sources is nearest the point, as its index among those given, or -1 if the point is not reached.
    #[func]
    fn get_nearest_source(&self, id: Vector2i) -> i64 {
        self.at(id, |_, point| self.field.nearest(point)).map_or(-1, |index| index as i64)
    }

    /// Every point that is reached.
    #[func]
    fn get_reached_ids(&self) -> Array<Vector2i> {
        let points = self.field.reached().map(|(point, _)| point);
        self.grid.as_ref().map(|(_, frame)| id_array(&frame.ids(points))).unwrap_or_default()
    }

    /// Takes in the grid's edits, in time that follows what they changed, and says whether it could.
    #[func]
    fn repair(&mut self) -> bool {
        let Some((shared, frame)) = &self.grid else { return false };
        shared
            .search(|_, world, searcher| {
                if world.frame != *frame {
                    refuse!("the grid has been updated to other cells; make a new field");
                }
                searcher.repair(world.maze(), &mut self.field)?;
                Ok(true)
            })
            .or_report()
    }

    pub(crate) fn new(shared: &Arc<Shared>, frame: Frame, field: Field) -> Self {
        Self { grid: Some((Arc::clone(shared), frame)), field }
    }

    fn at<T>(&self, id: Vector2i, get: impl FnOnce(&Frame, Point) -> Option<T>) -> Option<T> {
        let (_, frame) = self.grid.as_ref()?;
        frame.point(id).map(|point| get(frame, point)).or_report()
    }
}
