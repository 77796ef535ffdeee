#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod bit_grid;
mod grid;
mod map;
mod scene;

pub use bit_grid::BitGrid;
pub use grid::Grid;
pub use grid_geometry::{
    Bounds, Direction, Direction8, HexLayout, Offset, Point, Size, SizeError, Wrap,
};
pub use map::{CellSize, EdgeCost, Map, MapError, ParseZeroError, Portal, Zero};
pub use scene::{Cell, Overlay, Rgb, Role, Scene, ThinWall};
