//! A ROS map's picture as a TIFF.
//!
//! The `image` crate's own TIFF feature would bring a second copy of its JPEG decoder.

use std::io::Cursor;

use grid_geometry::Size;
use image::{DynamicImage, ImageBuffer};
use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult};

/// The first picture in `bytes`, if it is grey or RGB, with or without alpha.
pub(super) fn decode(bytes: &[u8]) -> Option<DynamicImage> {
    let mut tiff = Decoder::new(Cursor::new(bytes)).ok()?;
    let ((width, height), color) = (tiff.dimensions().ok()?, tiff.colortype().ok()?);
    Size::new(width, height).ok()?;
    let samples = match (tiff.read_image().ok()?, color) {
        (DecodingResult::U8(packed), ColorType::Gray(bits @ (1 | 2 | 4))) => {
            unpack(&packed, width as usize, bits.into())
        }
        (DecodingResult::U8(samples), _) => samples,
        (DecodingResult::U16(samples), _) => {
            samples.iter().map(|sample| (sample >> 8) as u8).collect()
        }
        _ => return None,
    };
    match color {
        ColorType::Gray(_) => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLuma8)
        }
        ColorType::GrayA(_) | ColorType::Multiband { num_samples: 2, .. } => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLumaA8)
        }
        ColorType::RGB(_) => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgb8)
        }
        ColorType::RGBA(_) => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgba8)
        }
        _ => None,
    }
}

/// Greys of fewer `bits` than a byte, whose rows each begin at a byte, as greys from 0 to 255.
fn unpack(packed: &[u8], width: usize, bits: usize) -> Vec<u8> {
    let white = (1_u8 << bits) - 1;
    let grey = |row: &[u8], at: usize| (row[at / 8] >> (8 - bits - at % 8) & white) * (255 / white);
    let rows = packed.chunks_exact((width * bits).div_ceil(8));
    rows.flat_map(|row| (0..width).map(move |x| grey(row, x * bits))).collect()
}
