//! The `--output` flag, which saves a field as a raster.

use std::path::PathBuf;

use grid_formats::{Georeference, RasterFormat};
use maze_search::Field;

use super::frame::Frame;
use crate::failure::{Failure, file_name, warn};
use crate::progress::spinner;
use crate::save::{savable, save};

/// A raster to save, checked with the arguments so that no work is done in vain.
#[derive(Clone, Debug)]
pub(super) struct Export {
    pub(super) path: PathBuf,
    format: RasterFormat,
}

impl Export {
    pub(super) fn new(path: PathBuf) -> Result<Self, &'static str> {
        let format =
            RasterFormat::of_path(&path).ok_or("the name must end in .tif, .asc or .npy")?;
        Ok(Self { path: savable(path)?, format })
    }

    pub(super) fn save(&self, field: &Field, frame: Frame) -> Result<(), Failure> {
        let (place, spinner) = (frame.place, spinner(frame.size, "saving"));
        let distances = (0..frame.size.area()).map(|at| {
            frame.size.point_at(at).and_then(|cell| field.distance(cell)).unwrap_or(f64::INFINITY)
        });
        save(&self.path, |out| self.format.write(out, frame.size, distances, place))?;
        drop(spinner);
        match place.filter(|_| self.format == RasterFormat::AsciiGrid) {
            Some(place) => self.save_prj(place),
            None => Ok(()),
        }
    }

    /// An ASCII grid's reference system goes in a file beside it. One that is there may be another
    /// file's, such as a shapefile's of the same name, so it stays.
    fn save_prj(&self, place: &Georeference) -> Result<(), Failure> {
        let path = self.path.with_extension("prj");
        let warning = match (place.crs().wkt(), std::fs::read(&path)) {
            (Some(wkt), Ok(old)) if old.trim_ascii() == wkt.as_bytes() => return Ok(()),
            _ if path.exists() => "is there already, and may name another reference system",
            (Some(wkt), _) => return save(&path, |out| out.write_all(wkt.as_bytes())),
            _ if place.crs().is_known() => {
                "cannot be made for this reference system; a .tif keeps it"
            }
            _ => return Ok(()),
        };
        warn(format!("{} {warning}", file_name(&path)));
        Ok(())
    }
}
