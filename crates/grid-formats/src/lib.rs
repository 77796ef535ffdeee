#![doc = include_str!("../README.md")]

mod encoding;
mod error;
mod moving_ai;
mod options;
mod scenario;

pub use encoding::decode_text;
pub use error::FormatError;
pub use grid_core::{Map, MapError};
pub use grid_geometry::{Origin, Point, Size, SizeError};
pub use options::{Format, ReadOptions, read_map};
pub use scenario::{Scenario, read_scenarios};
