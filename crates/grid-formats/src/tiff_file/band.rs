//! One band of a TIFF's image, decoded a strip or a tile at a time.

use grid_geometry::Size;
use tiff::decoder::{ChunkType, DecodingResult};
use tiff::tags::Tag;

use super::{Tiff, invalid};
use crate::error::FormatError;
use crate::memory::{check_room, reserve};

/// Tiles may reach past a small image, but by no more than this many samples in all.
const MOST_PADDING: u64 = 1 << 26;

/// Calls `put` with the index of a run of cells, and their numbers in `band` of the current `image`.
/// Chunks that a sparse file leaves out are skipped.
pub(crate) fn decode_band(
    tiff: &mut Tiff<'_>,
    (image, band): (usize, usize),
    size: Size,
    put: &mut dyn FnMut(usize, &[f64]),
) -> Result<(), FormatError> {
    let mut tag = |tag, usual| tiff.find_tag_unsigned(tag).map(|value| value.unwrap_or(usual));
    let is_planar = tag(Tag::PlanarConfiguration, 1_u16)? == 2;
    let (samples, sample_format) =
        (tag(Tag::SamplesPerPixel, 1)?, tiff.find_tag_unsigned_vec::<u16>(Tag::SampleFormat)?);
    let bits = usize::from(tiff.colortype()?.bit_depth());
    let (plane, first, stride) = if is_planar { (band, 0, 1) } else { (0, band, samples.into()) };
    let is_float = sample_format.is_some_and(|formats| formats.first() == Some(&3));
    if !matches!((bits, is_float), (1..=8, false) | (16 | 32 | 64, _)) {
        let advice = "save it again with gdal_translate -ot Float32";
        return Err(invalid(format_args!("its numbers have {bits} bits; {advice}")));
    }
    let [offsets, lengths] = match tiff.get_chunk_type() {
        ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
        ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
    }
    .map(|tag| tiff.get_tag_u64_vec(tag));
    let (offsets, lengths) = (offsets?, lengths?);

    let (width, height) = (size.width() as usize, size.height() as usize);
    let (chunk_width, chunk_height) = tiff.chunk_dimensions();
    let (chunk_width, chunk_height) = (chunk_width as usize, height.min(chunk_height as usize));
    let (across, down) = (width.div_ceil(chunk_width), height.div_ceil(chunk_height));
    let stored = (across as u64 * chunk_width as u64 * height as u64).saturating_mul(stride as u64);
    if stored > 16 * size.area() as u64 + MOST_PADDING {
        return Err(invalid("its tiles are far larger than its image, or it has too many bands"));
    }
    // The whole image may be one strip.
    let chunk_samples = (chunk_width as u64 * chunk_height as u64).saturating_mul(stride as u64);
    let mut run = Vec::new();
    reserve(&mut run, chunk_width.min(width).saturating_mul(stride))?;
    check_room(chunk_samples * bits.div_ceil(8) as u64)?;
    for at in 0..across * down {
        let chunk = plane * across * down + at;
        let (Some(&offset), Some(&length @ 1..)) = (offsets.get(chunk), lengths.get(chunk)) else {
            continue;
        };
        tiff.inner().begin_chunk(image, offset, length).map_err(invalid)?;
        let numbers = tiff.read_chunk(chunk as u32);
        tiff.inner().end_chunk();
        let (numbers, left, top) =
            (numbers?, at % across * chunk_width, at / across * chunk_height);
        let (columns, rows) = (chunk_width.min(width - left), chunk_height.min(height - top));
        for row in 0..rows {
            run.clear();
            push_row(&numbers, bits, row, columns * stride, &mut run);
            if stride > 1 {
                let mut bands = (0..stride).cycle();
                run.retain(|_| bands.next() == Some(first));
            }
            put((top + row) * width + left, &run);
        }
    }
    Ok(())
}

/// Adds the `length` samples of one row of a chunk to `run`.
fn push_row(numbers: &DecodingResult, bits: usize, row: usize, length: usize, run: &mut Vec<f64>) {
    macro_rules! push {
        ($numbers:expr, $to_f64:expr) => {
            run.extend($numbers.chunks(length).nth(row).unwrap_or_default().iter().map($to_f64))
        };
    }
    match numbers {
        // Narrow samples are packed from the highest bit, and each row starts a new byte.
        DecodingResult::U8(bytes) if bits < 8 => {
            let bytes = bytes.chunks((length * bits).div_ceil(8)).nth(row).unwrap_or_default();
            let byte = |at: usize| bytes.get(at).copied().unwrap_or(0);
            run.extend((0..length * bits).step_by(bits).map(|at| {
                let pair = u16::from_be_bytes([byte(at / 8), byte(at / 8 + 1)]);
                f64::from(pair << (at % 8) >> (16 - bits))
            }));
        }
        DecodingResult::U8(numbers) => push!(numbers, |&number| f64::from(number)),
        DecodingResult::U16(numbers) => push!(numbers, |&number| f64::from(number)),
        DecodingResult::U32(numbers) => push!(numbers, |&number| f64::from(number)),
        DecodingResult::U64(numbers) => push!(numbers, |&number| number as f64),
        DecodingResult::I8(numbers) => push!(numbers, |&number| f64::from(number)),
        DecodingResult::I16(numbers) => push!(numbers, |&number| f64::from(number)),
        DecodingResult::I32(numbers) => push!(numbers, |&number| f64::from(number)),
        DecodingResult::I64(numbers) => push!(numbers, |&number| number as f64),
        DecodingResult::F16(numbers) => push!(numbers, |&number| f64::from(number)),
        DecodingResult::F32(numbers) => push!(numbers, |&number| f64::from(number)),
        DecodingResult::F64(numbers) => push!(numbers, |&number| number),
    }
}
