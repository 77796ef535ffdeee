//! Points, maps, edits and errors, to and from JavaScript.
//!
//! The package's TypeScript checks the type of every value before it gets here, but for the options
//! that a library declares.

mod edge;
mod edit;
mod error;
mod grid;
mod map;
mod memory;
mod name;
mod object;
mod options;
mod point;

pub use edge::edges_in;
pub use edit::{Change, Editable, change_all, pairs, refused_first, update};
pub use error::{Result, Thrown, shown};
pub use grid_core::Map;
pub use grid_geometry::Point;
pub use map::{JsLink, JsMap, map_value};
pub use name::{direction_name, named};
pub use object::{JsOptions, array, object};
pub use options::{movement, preparation_value, read_options};
pub use point::{JsPoint, indexes, point_value, points_value};
