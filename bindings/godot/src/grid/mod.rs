//! `GridtrailGrid2D`, with a file for each group of its methods.

mod cells;
mod class;
mod direct;
mod instances;
mod links;
mod paths;
mod points;
mod script;
mod searches;

use self::class::GridtrailGrid2D;
use crate::enums::{CellShape, DiagonalMode, Heuristic};

/// Adds what the `godot` crate's macros cannot.
pub(crate) fn register() {
    Heuristic::register::<GridtrailGrid2D>();
    DiagonalMode::register::<GridtrailGrid2D>();
    CellShape::register::<GridtrailGrid2D>();
    points::register();
}
