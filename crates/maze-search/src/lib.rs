#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod algorithm;
mod api;
mod cells;
mod classic;
mod error;
mod field;
mod general;
mod generate;
mod heuristic;
mod history;
mod kernel;
mod layer;
mod memory;
mod movement;
mod movement_points;
mod names;
mod options;
mod overlay;
mod prepared;
mod record;
mod route;
mod sort;
mod space;
mod sync;
mod tiles;
mod trip;
mod uniform;
mod vectors;
mod watch;

pub use algorithm::Algorithm;
pub use api::{
    Field, FieldQuery, Maze, OnMaze, Outcome, Preparation, Pricing, Query, Searcher, StateRoute,
    StateSearch, solve, solve_states,
};
pub use classic::{ClassicError, ClassicRequest, ClassicResult, Heuristic};
pub use error::{Place, SearchError};
pub use generate::{GenerateError, Generator, Style};
pub use grid_core::{
    BitGrid, Cell, CellSize, EdgeCost, Grid, Map, MapError, Portal, Rgb, Role, Scene, Zero,
};
pub use grid_geometry::{
    Bounds, Direction, Direction8, HexLayout, Offset, Point, Size, SizeError, Wrap,
};
#[cfg(feature = "smooth")]
pub use grid_sight::{SightError, SmoothRoute};
pub use movement::{Diagonals, Movement, Slope, StepCost};
pub use names::NameError;
pub use options::{
    Declaration, FieldOptions, Length, MovementOptions, OptionError, OptionKind, OptionValue,
    Options, RouteOptions, SearchOptions, Spelling,
};
pub use overlay::Overlay;
pub use route::{Route, Step};
pub use space::{Move, Rule};
pub use vectors::limit_vector_width;
