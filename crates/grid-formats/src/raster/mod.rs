//! Rasters: a number for each cell, of which some are missing, and a place on the earth.

pub(crate) mod ascii_grid;
#[cfg(feature = "geotiff")]
pub(crate) mod geotiff;
mod heights;
mod write;

use grid_core::{CellSize, Grid, Map, Zero};
use grid_geometry::Size;
pub use write::RasterFormat;

use crate::choices::{Format, Setting};
use crate::error::FormatError;
use crate::geo::{Crs, Georeference, Unit};
use crate::legend::{Legend, Meaning};
use crate::memory;
use crate::note::Log;
use crate::options::ReadOptions;
use crate::reading::Reading;
use crate::resolver::{Ending, Files};
use crate::rows::Rows;

/// Of a text that goes with a raster, such as its `.prj`.
const MOST_BYTES_BESIDE: usize = 1 << 20;

/// What a raster file holds.
pub(crate) struct Raster {
    format: Format,
    /// NaN where there is no data.
    values: Grid<f64>,
    /// The value that the file names for that.
    nodata: Option<f64>,
    place: Option<Georeference>,
}

impl Raster {
    pub(crate) fn read(mut self, options: &ReadOptions, log: &Log) -> Result<Reading, FormatError> {
        if let Some(nodata) = options.nodata {
            log.honour(Setting::Nodata);
            blank(self.values.as_mut_slice(), nodata);
        }
        let (format, place) = (self.format, self.place.take());
        let mut map = self.into_map(options, log)?;
        if let Some(place) = place.as_ref().filter(|_| options.cell_size.is_none()) {
            map.set_cell_size(cell_size(place, format, log)?)?;
        }
        options.mark(&mut map)?;
        Ok(Reading { georeference: place, ..Reading::new(map, format) })
    }

    fn into_map(self, options: &ReadOptions, log: &Log) -> Result<Map, FormatError> {
        let Self { values, nodata, .. } = self;
        if options.as_heights {
            let mut map = Map::new(values.size());
            map.set_heights(values)?;
            return Ok(map);
        }
        let zero = options.zero.unwrap_or(if nodata.is_some() { Zero::Free } else { Zero::Wall });
        let is_plain = options.costs
            && !(options.names_cells() || options.invert)
            && options.terrain.is_empty()
            && options.start_mark.is_none()
            && options.end_mark.is_none();
        if is_plain {
            if options.zero.is_none() && values.as_slice().contains(&0.0) {
                let (text, other) = match zero {
                    Zero::Free => ("0 is free to cross, as the file names its no-data", Zero::Wall),
                    Zero::Wall => ("0 is a wall, as the file names no no-data value", Zero::Free),
                };
                log.offer(text, Setting::Zero, other);
            }
            [Setting::Costs, Setting::Zero].into_iter().for_each(|setting| log.honour(setting));
            return Ok(Map::from_raster(values, zero, Some(f64::NAN))?);
        }
        let options = options.clone().zero(zero);
        let legend = Legend::for_numbers(&options, log)?;
        let width = values.size().width() as usize;
        let map = Rows::fill(values.size(), &legend, |x, y, place| {
            match values.as_slice()[y * width + x] {
                value if !value.is_nan() => legend.number(value, place),
                _ => Ok(legend.named_number(nodata.unwrap_or(f64::NAN)).unwrap_or(Meaning::Wall)),
            }
        });
        legend.finish(map)
    }
}

/// Room for a value in each cell, and for the walls, taken before any is decoded.
fn reserve(size: Size) -> Result<Vec<f64>, FormatError> {
    let mut values = Vec::new();
    memory::reserve(&mut values, size.area())?;
    memory::check_room(size.area() as u64 / 4)?;
    Ok(values)
}

/// Whether `value` stands for no data. Files hold `nodata` as text, so it may have more digits than a
/// 32-bit cell or, at the end of that type's range, fewer.
#[inline]
pub(crate) fn is_nodata(value: f64, nodata: f64) -> bool {
    let is_huge = nodata.abs() > Map::MAX_COST && nodata.is_finite();
    let slack = if is_huge { 1e-5 * nodata.abs() } else { 0.0 };
    value.is_nan() | (value == f64::from(nodata as f32)) | ((value - nodata).abs() <= slack)
}

fn blank(values: &mut [f64], nodata: f64) {
    for value in values {
        *value = if is_nodata(*value, nodata) { f64::NAN } else { *value };
    }
}

/// The place of a raster whose own file names no reference system, which a `.prj` beside it may.
fn place_by_prj(
    format: Format,
    size: Size,
    transform: [f64; 6],
    files: &mut dyn Files,
    log: &Log,
) -> Result<Option<Georeference>, FormatError> {
    let text = text_beside(files, Ending::Changed("prj"), format)?;
    if let Some(crs) = Crs::from_wkt(&text) {
        return Ok(Georeference::new(size, transform, crs));
    }
    // ArcInfo wrote a line for each setting, such as `Projection GEOGRAPHIC`.
    let says = |key: &str, value: &str| {
        let mut lines = text.lines().filter_map(|line| line.split_once(char::is_whitespace));
        lines.any(|line| {
            line.0.eq_ignore_ascii_case(key) && line.1.trim().eq_ignore_ascii_case(value)
        })
    };
    let Some(bare) = Georeference::new(size, transform, Crs::default()) else { return Ok(None) };
    let unit = match () {
        () if says("projection", "geographic") => Unit::Degree,
        () if says("units", "feet") => Unit::Foot,
        () if says("units", "meters") || !looks_like_degrees(&bare) => Unit::Metre,
        () => {
            let text = "no reference system is named, and the coordinates look like degrees";
            log.guess(text, Setting::CellSize);
            Unit::Degree
        }
    };
    Ok(Georeference::new(size, transform, Crs::in_unit(unit)))
}

/// The text of a file that goes with the raster, which is empty if there is none.
fn text_beside(
    files: &mut dyn Files,
    ending: Ending,
    format: Format,
) -> Result<String, FormatError> {
    let bytes = files.companion(ending)?.unwrap_or_default();
    let refused = |cause: &str| {
        let cause = format!("the .{} file beside it {cause}", ending.extension());
        FormatError::invalid(format, cause)
    };
    if bytes.len() > MOST_BYTES_BESIDE {
        return Err(refused("is past the limit of 1 MiB"));
    }
    crate::decode_text(&bytes).map(Into::into).map_err(|_| refused("is not text"))
}

/// Cells of a few seconds or minutes of arc are tiny, or no round number, if taken for metres.
fn looks_like_degrees(place: &Georeference) -> bool {
    let side = place.cell_size().width;
    let is_round = (side * 1e3 - (side * 1e3).round()).abs() < 1e-6;
    (side < 0.01 || side < 0.5 && !is_round)
        && place.corners().iter().all(|[x, y]| x.abs() <= 361.0 && y.abs() <= 91.0)
}

/// The size that moves are measured by, with a note. Cells of 1 by 1 need none.
fn cell_size(
    place: &Georeference,
    format: Format,
    log: &Log,
) -> Result<Option<CellSize>, FormatError> {
    if place.is_sheared() {
        let cause = "its cells are not rectangles; resample it first, as with gdalwarp";
        return Err(FormatError::invalid(format, cause));
    }
    let size @ CellSize { width, height } = place.cell_size();
    let short = |length: f64| if length < 1.0 { length } else { (length * 1e3).round() / 1e3 };
    let (across, down) = (short(width), short(height));
    let text = match place.crs().unit() {
        Unit::Degree if place.middle()[1].abs() >= 90.0 => {
            let cause = "it is said to be in degrees, but its latitudes are past a pole";
            return Err(FormatError::needs(Setting::CellSize, cause.into()));
        }
        Unit::Degree => {
            let widths = place.corners().map(|[_, latitude]| place.cell_size_at(latitude).width);
            let error = widths.iter().map(|edge| (edge / width - 1.0).abs()).fold(0.0, f64::max);
            format!(
                "it is in degrees, so a cell is taken as {across} by {down} m, its size at the \
                 middle (the width is {:.1}% off at the edge)",
                error * 100.0
            )
        }
        _ if (width, height) == (1.0, 1.0) => return Ok(None),
        unit => format!("a cell is {across} by {down} {unit}, so a move's length is in {unit}"),
    };
    log.guess(text, Setting::CellSize);
    Ok(Some(size))
}
