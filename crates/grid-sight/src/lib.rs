#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod barrier;
mod error;
mod leg;
mod line;
mod price;
mod scan;
mod sector;
mod smooth;
mod stretch;
mod view;
mod viewpoint;
mod wedge;
mod window;
mod world;

pub use error::SightError;
pub use grid_core::{Map, Scene};
pub use grid_geometry::{Point, Size};
pub use line::line_of_sight;
pub use smooth::{SmoothRoute, smooth};
pub use view::{FieldOfView, field_of_view};
pub use world::{Obstacles, World};
