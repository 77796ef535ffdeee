//! The file readers, for the package's TypeScript to wrap. Nothing here is seen by users.

mod advice;
mod map;
mod map_file;
mod options;
mod raster;
mod recording;
