#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod commands;
mod crossings;
mod error;
mod lines;
mod link;
mod parse;
mod plane;
mod rope;
mod stages;
mod tables;
mod trail;
mod usual;

pub use commands::{Commands, tail_visits};
pub use error::RopeError;
pub use grid_core::{BitGrid, Cell, Rgb, Role, Scene};
pub use grid_geometry::{Bounds, Direction, Direction8, Offset, Point, Size, SizeError};
pub use rope::{Follow, Rope};
pub use trail::Trail;
