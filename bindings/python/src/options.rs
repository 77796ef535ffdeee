//! Keyword options, under the names of the command's flags.

use std::ffi::CStr;

use grid_core::Point;
use maze_search::{Algorithm, Diagonals, Movement, Query};
use pyo3::exceptions::{PyTypeError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::convert::{Any, choice, direction, flag, number, point_or_points, whole};

pub type Keywords<'py> = Bound<'py, PyDict>;

/// Gives each keyword that is not `None` to `take`, which says whether it knows the name.
pub fn each(
    keywords: &Keywords<'_>,
    mut take: impl FnMut(&str, &Any<'_>) -> PyResult<bool>,
) -> PyResult<()> {
    for (name, value) in keywords.iter().filter(|(_, value)| !value.is_none()) {
        let name = name.cast::<PyString>()?.to_str()?;
        if !take(name, &value)? {
            return Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'")));
        }
    }
    Ok(())
}

/// A [`Movement`] as its keywords are read.
#[derive(Default)]
pub struct MovementOptions {
    movement: Movement,
    is_diagonal: bool,
    has_diagonal_cost: bool,
    has_turn_cost: bool,
    has_facing: bool,
}

impl MovementOptions {
    pub fn read(keywords: &Keywords<'_>) -> PyResult<Movement> {
        let mut options = Self::default();
        each(keywords, |name, value| options.take(name, value))?;
        options.finish(keywords.py())
    }

    pub fn take(&mut self, name: &str, value: &Any<'_>) -> PyResult<bool> {
        self.movement = match name {
            "diagonals" => {
                let diagonals = choice(name, value)?;
                self.is_diagonal = diagonals != Diagonals::Never;
                self.movement.diagonals(diagonals)
            }
            "diagonal_cost" => {
                self.has_diagonal_cost = true;
                self.movement.diagonal_cost(number(name, value)?)
            }
            "turn_cost" => {
                let cost = number(name, value)?;
                self.has_turn_cost = cost != 0.0;
                self.movement.turn_cost(cost)
            }
            "facing" => {
                self.has_facing = true;
                self.movement.facing(direction(name, value)?)
            }
            "agent_size" => self.movement.agent_size(whole(name, value)?),
            "clearance" => self.movement.clearance(number(name, value)?),
            _ => return Ok(false),
        };
        Ok(true)
    }

    /// Warns of the options that do nothing without another.
    pub fn finish(&self, py: Python<'_>) -> PyResult<Movement> {
        let warn = |text: &CStr| PyErr::warn(py, &py.get_type::<PyUserWarning>(), text, 2);
        if self.has_diagonal_cost && !self.is_diagonal {
            warn(c"diagonal_cost has no effect without diagonals")?;
        }
        if self.has_facing && !self.has_turn_cost {
            warn(c"facing has no effect without turn_cost")?;
        }
        Ok(self.movement)
    }
}

/// All of a [`Query`] but its ends, so that one set serves a batch.
#[derive(Default)]
pub struct RouteOptions {
    pub all_best: bool,
    pub smooth: bool,
    movement: Movement,
    via: Vec<Point>,
    algorithm: Algorithm,
    closest: bool,
    leave_blocked_start: bool,
    enter_blocked_end: bool,
    stop_beside_end: bool,
    within: Option<u32>,
    max_cost: Option<f64>,
    straight: bool,
}

impl RouteOptions {
    pub fn read(keywords: &Keywords<'_>) -> PyResult<Self> {
        let (mut options, mut moving) = (Self::default(), MovementOptions::default());
        each(keywords, |name, value| {
            match name {
                "via" => options.via = point_or_points(value)?,
                "all_best" => options.all_best = flag(name, value)?,
                "smooth" => options.smooth = flag(name, value)?,
                "algorithm" => options.algorithm = choice(name, value)?,
                "closest" => options.closest = flag(name, value)?,
                "leave_blocked_start" => options.leave_blocked_start = flag(name, value)?,
                "enter_blocked_end" => options.enter_blocked_end = flag(name, value)?,
                "stop_beside_end" => options.stop_beside_end = flag(name, value)?,
                "within" => options.within = Some(whole(name, value)?),
                "max_cost" => options.max_cost = Some(number(name, value)?),
                "straight" => options.straight = flag(name, value)?,
                _ => return moving.take(name, value),
            }
            Ok(true)
        })?;
        Ok(Self { movement: moving.finish(keywords.py())?, ..options })
    }

    pub fn query(&self, start: Point, ends: &[Point]) -> Query {
        let query = match *ends {
            [end] => Query::new(start, end),
            _ => Query::any(start, ends.iter().copied()),
        };
        let query = self.via.iter().copied().fold(query, Query::via);
        let query = self.within.into_iter().fold(query, Query::within);
        let query = self.max_cost.into_iter().fold(query, Query::max_cost);
        query
            .movement(self.movement)
            .algorithm(self.algorithm)
            .closest(self.closest)
            .leave_blocked_start(self.leave_blocked_start)
            .enter_blocked_end(self.enter_blocked_end)
            .stop_beside_end(self.stop_beside_end)
            .straight(self.straight)
            .all_best(self.all_best)
    }
}
