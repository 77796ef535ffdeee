//! The libraries' errors as Python's exceptions.
//!
//! The libraries print `(x, y)` and `width × height`, so each point and size is turned round first.

use std::fmt::Display;
use std::mem::swap;

use grid_core::{MapError, Point, Size, SizeError};
use grid_formats::FormatError;
use grid_render::RenderError;
use grid_sight::SightError;
use maze_agents::{CrowdError, PlanError};
use maze_search::{ClassicError, GenerateError, OptionError, SearchError};
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyTypeError, PyValueError};
use pyo3::{PyErr, PyResult};
use rope_sim::RopeError;
use snake_engine::GameError;
use snake_gym::GymError;
use snake_pilot::PilotError;

pub enum Exception {
    Value,
    Type,
    Index,
    Memory,
}

pub trait Refusal: Display + Sized {
    /// Puts rows before columns, and says which exception this is.
    fn transpose(&mut self) -> Exception {
        Exception::Value
    }

    fn into_exception(mut self) -> PyErr {
        match self.transpose() {
            Exception::Value => PyValueError::new_err(self.to_string()),
            Exception::Type => PyTypeError::new_err(self.to_string()),
            Exception::Index => PyIndexError::new_err(self.to_string()),
            Exception::Memory => PyMemoryError::new_err(self.to_string()),
        }
    }
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Refusal> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(E::into_exception)
    }
}

fn at<const N: usize>(points: [&mut Point; N]) -> Exception {
    points.into_iter().for_each(|point| swap(&mut point.x, &mut point.y));
    Exception::Value
}

fn sized(size: &mut Size) -> Exception {
    *size = size.transposed();
    Exception::Value
}

fn outside(point: &mut Point, size: &mut Size) -> Exception {
    at([point]);
    sized(size);
    Exception::Index
}

impl Refusal for MapError {
    fn transpose(&mut self) -> Exception {
        match self {
            Self::Outside { point, size, .. } => outside(point, size),
            Self::Cost { point, .. }
            | Self::FreeCost { point, .. }
            | Self::Height { point, .. }
            | Self::NoHeight { point, .. }
            | Self::PortalToItself { point, .. } => at([point]),
            Self::NotNeighbors { a, b, .. }
            | Self::NotAnEdge { a, b, .. }
            | Self::FloorBoundary { a, b, .. }
            | Self::EdgeCost { from: a, to: b, .. } => at([a, b]),
            Self::OutsideFloor { cell, size, .. } => outside(cell, size),
            Self::NoSuchFloor { .. } => Exception::Index,
            Self::OutOfMemory { size, .. } => {
                sized(size);
                Exception::Memory
            }
            _ => Exception::Value,
        }
    }
}

impl Refusal for SearchError {
    fn transpose(&mut self) -> Exception {
        match self {
            Self::Outside { point, size, .. } => outside(point, size),
            Self::Blocked { point, .. }
            | Self::DoesNotFit { point, .. }
            | Self::TooNear { point, .. }
            | Self::OverlayCost { point, .. }
            | Self::SourceValue { point, .. } => at([point]),
            Self::TooLargeForTurns { size, .. } => sized(size),
            Self::Smoothing(error) => error.transpose(),
            Self::OutOfMemory => Exception::Memory,
            _ => Exception::Value,
        }
    }
}

impl Refusal for OptionError {
    fn transpose(&mut self) -> Exception {
        if self.is_type_error() { Exception::Type } else { Exception::Value }
    }
}

impl Refusal for SightError {
    fn transpose(&mut self) -> Exception {
        match self {
            Self::Outside { point, size, .. } => outside(point, size),
            Self::NotAMove { from, to, .. } => at([from, to]),
            Self::NotOnRoute { point, .. } => at([point]),
            _ => Exception::Value,
        }
    }
}

impl Refusal for CrowdError {
    fn transpose(&mut self) -> Exception {
        match self {
            Self::Outside { point, size, .. } => outside(point, size),
            Self::Blocked { point, .. }
            | Self::Occupied { point, .. }
            | Self::DoesNotFit { point, .. } => at([point]),
            Self::Map(error) => error.transpose(),
            Self::Search(error) => error.transpose(),
            _ => Exception::Value,
        }
    }
}

impl Refusal for PlanError {
    fn transpose(&mut self) -> Exception {
        match self {
            Self::Outside { point, size, .. } => outside(point, size),
            Self::Blocked { point, .. } | Self::Shared { point, .. } => at([point]),
            Self::Unreachable { start, goal, .. } => at([start, goal]),
            Self::Cost { from, to, .. } | Self::OneWay { from, to, .. } => at([from, to]),
            _ => Exception::Value,
        }
    }
}

impl Refusal for FormatError {
    fn transpose(&mut self) -> Exception {
        match self {
            Self::StartOutside { x, y, size, .. } | Self::EndOutside { x, y, size, .. } => {
                swap(x, y);
                sized(size);
                Exception::Index
            }
            Self::Map(error) => error.transpose(),
            Self::OutOfMemory { .. } => Exception::Memory,
            _ => Exception::Value,
        }
    }
}

impl Refusal for RopeError {
    fn transpose(&mut self) -> Exception {
        match self {
            Self::Apart { point, .. } => at([point]),
            _ => Exception::Value,
        }
    }
}

impl Refusal for PilotError {
    fn transpose(&mut self) -> Exception {
        match self {
            Self::TooLarge { size, .. } => sized(size),
            _ => Exception::Value,
        }
    }
}

/// The snake already speaks of rows and columns.
impl Refusal for GameError {
    fn transpose(&mut self) -> Exception {
        match self {
            Self::FoodOutside { .. } | Self::StartOutside { .. } | Self::BodyOutside { .. } => {
                Exception::Index
            }
            _ => Exception::Value,
        }
    }
}

/// The classic request keeps its own `[x, y]`.
impl Refusal for ClassicError {
    fn transpose(&mut self) -> Exception {
        if matches!(self, Self::Outside { .. }) { Exception::Index } else { Exception::Value }
    }
}

impl Refusal for GenerateError {}
impl Refusal for GymError {}
impl Refusal for RenderError {}
impl Refusal for SizeError {}
impl Refusal for postcard::Error {}
impl Refusal for serde_json::Error {}
