#![doc = include_str!("../README.md")]

mod array;
mod art;
mod choices;
mod components;
mod enclosure;
mod encoding;
mod error;
mod flag_line;
#[cfg(feature = "fs")]
mod fs;
mod geo;
mod heading;
mod json;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod layers;
#[cfg(feature = "ldtk")]
mod ldtk;
mod legend;
mod literal;
mod map_file;
mod memory;
mod moving_ai;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod named_files;
mod note;
mod npy;
mod number;
mod options;
#[cfg(feature = "pictures")]
mod picture;
mod placement;
mod raster;
mod read;
mod reading;
mod recognize;
mod request;
mod resolver;
#[cfg(feature = "ros")]
mod ros;
mod rows;
mod scenario;
mod signature;
mod symbols;
mod table;
mod thin_wall;
#[cfg(any(feature = "geotiff", feature = "ros"))]
mod tiff_file;
#[cfg(feature = "tiled")]
mod tiled;
mod weight;

pub use choices::{Format, Margin, ParseChoiceError, Setting, UnknownSpace};
pub use encoding::decode_text;
pub use error::FormatError;
#[cfg(feature = "fs")]
pub use fs::{read_beside, read_file, read_stream};
pub use geo::{Crs, Georeference, Unit};
pub use grid_core::{CellSize, Map, MapError, Zero};
pub use grid_geometry::{Origin, Point, Size, SizeError};
pub use json::strict_json;
pub use map_file::{MapFile, SavedOptions};
pub use note::Note;
pub use options::ReadOptions;
pub use placement::Placement;
pub use raster::RasterFormat;
pub use read::read_map;
pub use reading::Reading;
pub use scenario::{Scenario, read_scenarios};
