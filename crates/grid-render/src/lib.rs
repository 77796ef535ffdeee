#![doc = include_str!("../README.md")]

mod animation;
mod canvas;
mod error;
mod figures;
mod key;
mod layout;
mod letters;
mod overlays;
mod pace;
mod pen;
mod still;
mod svg;

pub use animation::write_gif;
pub use error::RenderError;
pub use grid_core::{Cell, Role, Scene};
pub use grid_geometry::{Bounds, Point, Size};
pub use layout::MAX_SIDE;
pub use still::write_png;
pub use svg::write_svg;
