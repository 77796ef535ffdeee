//! Where a raster lies on the earth.

mod crs;
mod geo_keys;
mod geojson;
mod georeference;

pub use crs::{Crs, Unit};
pub(crate) use geo_keys::GeoKeys;
pub use georeference::Georeference;
