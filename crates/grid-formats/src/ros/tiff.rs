//! A ROS map's picture as a TIFF.

use image::{DynamicImage, ImageBuffer};
use tiff::tags::{PhotometricInterpretation as Colors, Tag};

use crate::error::FormatError;
use crate::memory::filled;
use crate::tiff_file::{decode_band, invalid, open};

const UNSIGNED: u16 = 1;
/// What `ExtraSamples` calls a band that is no alpha.
const UNSPECIFIED: u16 = 0;

/// The first picture in `bytes`, if it is grey, RGB or of a palette, with or without alpha.
pub(super) fn decode(bytes: &[u8]) -> Result<DynamicImage, FormatError> {
    let (mut tiff, size) = open(bytes)?;
    let (colors, bits) = (tiff.inner().colors(), tiff.colortype()?.bit_depth());
    let mut list = |tag| tiff.find_tag_unsigned_vec::<u16>(tag).map(Option::unwrap_or_default);
    let samples = usize::from(*list(Tag::SamplesPerPixel)?.first().unwrap_or(&1));
    let is_unsigned = list(Tag::SampleFormat)?.iter().all(|&format| format == UNSIGNED);
    let (extras, palette) = (list(Tag::ExtraSamples)?, list(Tag::ColorMap)?);
    let (bands, channels) = match colors.filter(|_| is_unsigned && (1..=16).contains(&bits)) {
        Some(Colors::BlackIsZero | Colors::WhiteIsZero) => (1, 1),
        Some(Colors::RGBPalette) if palette.len() == 3 << bits => (1, 3),
        Some(Colors::RGB) if samples >= 3 => (3, 3),
        _ => return Err(invalid("it is no picture")),
    };
    let has_alpha = samples > bands && extras.first() != Some(&UNSPECIFIED);
    let (stride, white) = (channels + usize::from(has_alpha), (1_usize << bits) - 1);
    let byte = |sample: usize| if bits > 8 { sample >> (bits - 8) } else { sample * 255 / white };
    let mut pixels = filled(size.area() * stride, 0)?;
    for channel in 0..stride {
        let level = |sample| match colors {
            _ if channel == channels => byte(sample) as u8,
            Some(Colors::WhiteIsZero) => byte(white - sample) as u8,
            Some(Colors::RGBPalette) => (palette[(channel << bits) + sample] >> 8) as u8,
            _ => byte(sample) as u8,
        };
        let levels = Vec::from_iter((0..=white).map(level));
        let band = if channel == channels { bands } else { channel % bands };
        decode_band(&mut tiff, (0, band), size, &mut |at, run| {
            for (pixel, &sample) in pixels[at * stride..].chunks_mut(stride).zip(run) {
                pixel[channel] = levels[white.min(sample as usize)];
            }
        })?;
    }
    let (width, height) = (size.width(), size.height());
    match stride {
        1 => ImageBuffer::from_raw(width, height, pixels).map(DynamicImage::ImageLuma8),
        2 => ImageBuffer::from_raw(width, height, pixels).map(DynamicImage::ImageLumaA8),
        3 => ImageBuffer::from_raw(width, height, pixels).map(DynamicImage::ImageRgb8),
        _ => ImageBuffer::from_raw(width, height, pixels).map(DynamicImage::ImageRgba8),
    }
    .ok_or(FormatError::Empty)
}
