#![doc = include_str!("../README.md")]
#![no_std]

mod bounds;
mod direction;
mod hex;
mod offset;
mod origin;
mod point;
mod size;
mod wrap;

pub use bounds::Bounds;
pub use direction::{Direction, Direction8};
pub use hex::{HexLayout, ParseHexLayoutError};
pub use offset::Offset;
pub use origin::{Origin, ParseOriginError};
pub use point::Point;
pub use size::{Size, SizeError};
pub use wrap::{ParseWrapError, Wrap};
