//! GeoTIFF (OGC GeoTIFF 1.1), with the no-data value, the masks and the scale that GDAL adds.

mod aux_xml;
mod place;

use grid_core::Grid;
use grid_geometry::Size;
use tiff::ColorType;
use tiff::tags::{PhotometricInterpretation, Tag};

use self::aux_xml::AuxXml;
use super::{Raster, blank, reserve};
use crate::choices::Format;
use crate::error::FormatError;
use crate::memory::filled;
use crate::note::Log;
use crate::number::parse_number;
use crate::resolver::{Ending, Files};
use crate::tiff_file::{MOST_IMAGES, Tiff, decode_band, invalid, open};

const GDAL_METADATA: Tag = Tag::Unknown(42112);
/// The bits of `NewSubfileType` that mark an overview and a mask.
const OVERVIEW: u32 = 1;
const MASK: u32 = 4;

pub(crate) fn read(bytes: &[u8], files: &mut dyn Files, log: &Log) -> Result<Raster, FormatError> {
    let (mut tiff, size) = open(bytes)?;
    let is_rgb = tiff.inner().colors() == Some(PhotometricInterpretation::RGB);
    let bands = match tiff.colortype()? {
        ColorType::Gray(_) if !is_rgb => 1,
        ColorType::Multiband { num_samples, .. } if !is_rgb => usize::from(num_samples),
        _ => {
            let advice = "export it as PNG, or take one band with gdal_translate -b 1";
            return Err(FormatError::Unsupported { kind: "a TIFF in colour", advice });
        }
    };
    let extras = tiff.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples)?.unwrap_or_default();
    let has_alpha = bands > 1 && matches!(extras.last(), Some(1 | 2));
    if bands > 1 + usize::from(has_alpha) {
        log.remark(format_args!("only the first of its {bands} bands is read"));
    }
    let nodata = text(&mut tiff, Tag::GdalNodata)?.filter(|text| !text.trim().is_empty());
    let nodata = nodata.map(|text| {
        parse_number(text.trim()).ok_or_else(|| invalid("its no-data value is not a number"))
    });
    let AuxXml { transform, crs, nodata: aux_nodata, scale, offset } = AuxXml::read(files)?;
    let nodata = aux_nodata.or(nodata.transpose()?);
    let place = place::read(&mut tiff, size, (transform, crs), files, log)?;
    let metadata = text(&mut tiff, GDAL_METADATA)?.unwrap_or_default();

    let mut values = reserve(size)?;
    // The values grow as they are decoded, so that a broken file fails before it fills the memory.
    let missing = nodata.unwrap_or(0.0);
    decode_band(&mut tiff, (0, 0), size, &mut |at, run| {
        values.resize(values.len().max(at + run.len()), missing);
        values[at..][..run.len()].copy_from_slice(run);
    })?;
    values.resize(size.area(), missing);
    nodata.into_iter().for_each(|nodata| blank(&mut values, nodata));
    if has_alpha {
        apply_mask(&mut tiff, (0, bands - 1), size, &mut values)?;
    }
    if let Some(image) = find_mask(&mut tiff, size, log)? {
        apply_mask(&mut tiff, (image, 0), size, &mut values)?;
    } else if let Some(bytes) = files.companion(Ending::Added("msk"))? {
        match open(&bytes)? {
            (mut mask, own) if own == size => apply_mask(&mut mask, (0, 0), size, &mut values)?,
            _ => return Err(invalid("the .msk file beside it is of another size")),
        }
    }
    let scale = scale.or_else(|| item(&metadata, "scale")).unwrap_or(1.0);
    let offset = offset.or_else(|| item(&metadata, "offset")).unwrap_or(0.0);
    if (scale, offset) != (1.0, 0.0) {
        log.remark(format_args!(
            "each number is times {scale} and plus {offset}, as the file says"
        ));
        values.iter_mut().for_each(|value| *value = *value * scale + offset);
    }
    let values = Grid::from_vec(size, values).ok_or(FormatError::Empty)?;
    Ok(Raster { format: Format::Geotiff, values, nodata, place })
}

fn text(tiff: &mut Tiff<'_>, tag: Tag) -> Result<Option<String>, FormatError> {
    let mut bytes = tiff::tags::ValueBuffer::empty(tiff::tags::Type::ASCII);
    let found = tiff.image_ifd().find_tag_buf(tag, &mut bytes)?;
    // Names of places are often in a Windows code page, and the keys count in bytes.
    let ascii = |&byte: &u8| if byte.is_ascii() { char::from(byte) } else { '?' };
    Ok(found.map(|_| bytes.as_bytes().iter().take_while(|&&byte| byte != 0).map(ascii).collect()))
}

/// Moves on to the image that is the first one's mask, and gives its number.
fn find_mask(tiff: &mut Tiff<'_>, size: Size, log: &Log) -> Result<Option<usize>, FormatError> {
    for image in 1..MOST_IMAGES {
        if !tiff.more_images() {
            break;
        }
        tiff.next_image()?;
        let kind = tiff.find_tag_unsigned::<u32>(Tag::NewSubfileType)?.unwrap_or(0);
        match kind & (MASK | OVERVIEW) {
            MASK if tiff.dimensions()? == (size.width(), size.height()) => return Ok(Some(image)),
            0 => log.remark("only the first of its images is read"),
            _ => {}
        }
    }
    Ok(None)
}

/// Takes out the values where a band is 0, as it is in the chunks that a sparse file leaves out.
fn apply_mask(
    tiff: &mut Tiff<'_>,
    band: (usize, usize),
    size: Size,
    values: &mut [f64],
) -> Result<(), FormatError> {
    let mut is_kept = filled(size.area(), false)?;
    decode_band(tiff, band, size, &mut |at, run| {
        is_kept[at..].iter_mut().zip(run).for_each(|(is_kept, &mask)| *is_kept = mask != 0.0);
    })?;
    values.iter_mut().zip(is_kept).filter(|pair| !pair.1).for_each(|(value, _)| *value = f64::NAN);
    Ok(())
}

/// The first band's number in GDAL's `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
fn item(metadata: &str, role: &str) -> Option<f64> {
    let role = format!("role=\"{role}\"");
    let mut items = metadata.split('<').filter_map(|item| item.split_once('>'));
    let (_, value) = items.find(|(tag, _)| tag.contains(&role) && tag.contains("sample=\"0\""))?;
    value.trim().parse().ok()
}
