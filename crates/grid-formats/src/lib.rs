#![doc = include_str!("../README.md")]

mod array;
mod art;
mod encoding;
mod error;
mod heading;
mod legend;
mod literal;
mod moving_ai;
mod named_walls;
mod options;
#[cfg(feature = "pictures")]
mod picture;
mod recognize;
mod rows;
mod scenario;
mod table;

pub use encoding::decode_text;
pub use error::FormatError;
pub use grid_core::{Map, MapError};
pub use grid_geometry::{Origin, Point, Size, SizeError};
pub use options::{Format, ReadOptions, read_map};
pub use scenario::{Scenario, read_scenarios};
