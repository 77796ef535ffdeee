//! The slow paths, for a script that extends the grid with its own costs or estimates.

use std::cell::RefCell;

use godot::prelude::*;
use maze_search::{Map, Point, solve_states};

use super::class::GridtrailGrid2D;
use crate::error::{Result, refuse};
use crate::frame::Frame;
use crate::state::Shared;

pub(super) const COMPUTE_COST: &str = "_compute_cost";
pub(super) const ESTIMATE_COST: &str = "_estimate_cost";

/// A script's override. It may call the grid back, so the grid must not be locked.
pub(super) struct Script {
    object: Gd<Object>,
    method: StringName,
}

impl Script {
    pub(super) fn of(grid: &GridtrailGrid2D, method: &str) -> Option<Self> {
        let method = StringName::from(method);
        grid.base().has_method(&method).then(|| Self { object: grid.to_gd().upcast(), method })
    }

    pub(super) fn call(&self, a: Vector2i, b: Vector2i) -> Result<f64> {
        let value =
            self.object.clone().try_call(&self.method, &[a.to_variant(), b.to_variant()])?;
        match crate::options::number(&value) {
            Some(number) if !number.is_nan() => Ok(number),
            _ => refuse!("{}({a}, {b}) gave {value}; it must give a number", self.method),
        }
    }

    /// Dijkstra's search, since nothing bounds a script's costs. It offers `is_goal` each cell in order of cost.
    pub(super) fn search(
        &self,
        shared: &Shared,
        (frame, from): (&Frame, Point),
        mut is_goal: impl FnMut(Point) -> bool,
    ) -> Result<Vec<Point>> {
        let failure = RefCell::new(None);
        let moves = |at, _: &()| {
            self.moves(shared, frame, at)
                .map_err(|error| failure.replace(Some(error)))
                .unwrap_or_default()
        };
        let is_over = |at, _: &()| failure.borrow().is_some() || is_goal(at);
        let route = solve_states(frame.size(), (from, ()), moves, |_, _| 0.0, is_over)?;
        failure.into_inner().map_or(Ok(()), Err)?;
        Ok(route.iter().flat_map(|route| route.states()).map(|&(point, ())| point).collect())
    }

    fn moves(&self, shared: &Shared, frame: &Frame, from: Point) -> Result<Vec<(Point, (), f64)>> {
        let neighbors = shared.read(|state, world| {
            if world.frame != *frame {
                refuse!("the grid was updated during a search");
            }
            Ok(Vec::from_iter(world.maze().neighbors(from, state.movement().diagonal_cost(1.0))?))
        })?;
        let price = |(to, weight): (Point, f64)| {
            let (from_id, to_id) = (frame.id(from), frame.id(to));
            match self.call(from_id, to_id)? {
                length @ ..0.0 => refuse!(
                    "{COMPUTE_COST}({from_id}, {to_id}) gave {length}; it must give 0 or more"
                ),
                length => Ok((to, (), (length.min(Map::MAX_COST) * weight).min(Map::MAX_COST))),
            }
        };
        neighbors.into_iter().map(price).collect()
    }
}
