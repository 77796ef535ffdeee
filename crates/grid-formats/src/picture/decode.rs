//! Bytes to pixels, within the limits.

use std::borrow::Cow;
use std::io::Cursor;

use grid_geometry::Size;
use image::codecs::pnm::PnmDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader};

use crate::error::FormatError;
use crate::memory::check_room;

/// The picture, as it is stored, and the turn that its metadata asks for. Of an animation, the first frame.
pub(crate) fn decode(bytes: &[u8]) -> Result<(DynamicImage, Orientation), FormatError> {
    let bytes = without_stray_line_feed(bytes)?.map_or_else(|| without_comments(bytes), Cow::Owned);
    let reader = ImageReader::new(Cursor::new(&*bytes)).with_guessed_format().map_err(broken)?;
    let mut decoder = reader.into_decoder().map_err(broken)?;
    let (width, height) = decoder.dimensions();
    Size::new(width, height)?;
    // A header may ask for more memory than there is, and the decoder would abort.
    check_room(decoder.total_bytes())?;
    let orientation = decoder.orientation().map_err(broken)?;
    Ok((DynamicImage::from_decoder(decoder).map_err(broken)?, orientation))
}

/// One byte ends a binary Netpbm header, so the LF of a CR LF would be a pixel, and shift the rest.
fn without_stray_line_feed(bytes: &[u8]) -> Result<Option<Vec<u8>>, FormatError> {
    let [b'P', kind @ b'4'..=b'6', ..] = *bytes else { return Ok(None) };
    let decoder = PnmDecoder::new(bytes).map_err(broken)?;
    let (width, height) = decoder.dimensions();
    let needed = if kind == b'4' {
        u64::from(width.div_ceil(8)) * u64::from(height)
    } else {
        decoder.total_bytes()
    };
    let (header, pixels) = bytes.split_at(bytes.len() - decoder.into_inner().0.len());
    match (header, pixels) {
        ([.., b'\r'], [b'\n', rest @ ..]) if rest.len() as u64 >= needed => {
            match &rest[needed as usize..] {
                b"" | b"\n" | b"\r\n" => Ok(Some([header, rest].concat())),
                _ => Err(broken(
                    "its line ends were changed to CR LF, among its pixels too; copy it as a binary file",
                )),
            }
        }
        _ => Ok(None),
    }
}

/// Netpbm's own tools allow comments among the pixels of a plain file, and not only in its header.
fn without_comments(bytes: &[u8]) -> Cow<'_, [u8]> {
    if !matches!(bytes, [b'P', b'1'..=b'3', ..]) || !bytes.contains(&b'#') {
        return bytes.into();
    }
    let lines = bytes.split_inclusive(|byte| b"\r\n".contains(byte));
    let uncommented = lines.map(|line| match line.iter().position(|&byte| byte == b'#') {
        Some(at) if at == 0 || line[at - 1].is_ascii_whitespace() => &line[..at],
        _ => line,
    });
    uncommented.flatten().copied().collect()
}

/// The file's own number for white, where the decoder scales that up: a Netpbm header's maximum, or
/// the highest grey of a PNG of 1, 2 or 4 bits.
pub(super) fn own_white(bytes: &[u8]) -> Option<u32> {
    match (bytes, bytes.get(24..26)) {
        ([0x89, b'P', b'N', b'G', ..], Some(&[depth @ ..8, 0])) => Some((1 << depth) - 1),
        _ => Some(PnmDecoder::new(bytes).ok()?.header().maximal_sample()),
    }
}

pub(super) fn broken(error: impl ToString) -> FormatError {
    FormatError::Picture { cause: error.to_string() }
}
