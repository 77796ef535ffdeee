#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod algorithm;
mod cells;
mod classic;
mod error;
mod exits;
mod field;
mod general;
mod generate;
mod maze;
mod movement;
mod prepared;
mod query;
mod queue;
mod route;
mod rule;
mod scratch;
mod searcher;
mod trip;
mod uniform;
mod walk;

pub use algorithm::Algorithm;
pub use classic::{ClassicError, ClassicRequest, ClassicResult, Heuristic};
pub use error::{Place, SearchError};
pub use field::{Field, FieldQuery};
pub use generate::{GenerateError, Generator, Style};
pub use grid_core::{BitGrid, Cell, Grid, Map, MapError, Rgb, Role, Scene};
pub use grid_geometry::{Bounds, Direction, Direction8, Offset, Point, Size, SizeError};
pub use maze::Maze;
pub use movement::{Diagonals, Movement};
pub use prepared::PreparedMaze;
pub use query::Query;
pub use route::Route;
pub use rule::Rule;
pub use searcher::{Outcome, Searcher, solve};
