//! Where a TIFF lies, by its tags or by a world file beside it.

use grid_geometry::Size;
use tiff::decoder::ifd::Value;
use tiff::tags::Tag;

use super::text;
use crate::choices::{Format, Setting};
use crate::error::FormatError;
use crate::geo::{Crs, GeoKeys, Georeference};
use crate::note::Log;
use crate::number::parse_number;
use crate::raster::{place_by_prj, text_beside};
use crate::resolver::{Ending, Files};
use crate::tiff_file::{Tiff, invalid};

/// A transform or a reference system that is given overrides the file's.
pub(super) fn read(
    tiff: &mut Tiff<'_>,
    size: Size,
    (transform, crs): (Option<[f64; 6]>, Option<Crs>),
    files: &mut dyn Files,
    log: &Log,
) -> Result<Option<Georeference>, FormatError> {
    let keys = GeoKeys {
        directory: tiff.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default(),
        numbers: numbers(tiff, Tag::GeoDoubleParamsTag)?,
        texts: text(tiff, Tag::GeoAsciiParamsTag)?.unwrap_or_default(),
    };
    let scale = numbers(tiff, Tag::ModelPixelScaleTag)?;
    let ties = numbers(tiff, Tag::ModelTiepointTag)?;
    let tagged = match (&scale[..], &ties[..], &numbers(tiff, Tag::ModelTransformationTag)?[..]) {
        // GDAL takes a negative scale for a writer's mistake, and keeps north up.
        (&[width, height, ..], &[i, j, _, x, y, _, ..], _) if width != 0.0 && height != 0.0 => {
            Some([x - i * width, width, 0.0, y + j * height.abs(), 0.0, -height.abs()])
        }
        (.., &[a, b, _, left, c, d, _, top, ..]) => Some([left, a, b, top, c, d]),
        _ => None,
    };
    let tagged =
        transform.or(if keys.is_pixel_a_point() { tagged.map(from_center) } else { tagged });
    let Some(transform) = (if tagged.is_some() { tagged } else { world_file(files)? }) else {
        if !ties.is_empty() {
            log.guess(
                "it is placed only by control points, so a cell is 1 across",
                Setting::CellSize,
            );
        }
        return Ok(None);
    };
    let place = match crs.unwrap_or_else(|| keys.into_crs()) {
        crs if crs == Default::default() => {
            place_by_prj(Format::Geotiff, size, transform, files, log)?
        }
        crs => Georeference::new(size, transform, crs),
    };
    place.map(Some).ok_or_else(|| invalid("its geotransform gives its cells no area"))
}

fn numbers(tiff: &mut Tiff<'_>, tag: Tag) -> Result<Vec<f64>, FormatError> {
    Ok(tiff.find_tag(tag)?.map(Value::into_f64_vec).transpose()?.unwrap_or_default())
}

/// From a transform whose origin is the first cell's centre.
fn from_center([x, a, b, y, c, d]: [f64; 6]) -> [f64; 6] {
    [x - (a + b) / 2.0, a, b, y - (c + d) / 2.0, c, d]
}

fn world_file(files: &mut dyn Files) -> Result<Option<[f64; 6]>, FormatError> {
    let text = text_beside(files, Ending::Changed("tfw"), Format::Geotiff)?;
    match Vec::from_iter(text.split_whitespace().take(6).map(parse_number))[..] {
        [] => Ok(None),
        [Some(a), Some(c), Some(b), Some(d), Some(x), Some(y)] => {
            Ok(Some(from_center([x, a, b, y, c, d])))
        }
        _ => Err(invalid("the .tfw file beside it does not hold six numbers")),
    }
}
