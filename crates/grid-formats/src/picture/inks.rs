//! Decodes a picture, and sorts its pixels into dark, green and red.

use std::io::Cursor;

use grid_core::BitGrid;
use grid_geometry::{Bounds, Point, Size};
use image::{DynamicImage, ImageDecoder, ImageReader};

use crate::FormatError;

const MID_GREY: i32 = 128;
/// Tones that are closer than this are one colour.
const LEAST_CONTRAST: i32 = 32;

/// The walls are the pixels darker than `tone` or, inverted, the others.
#[derive(Clone, Copy)]
struct Cut {
    tone: i32,
    invert: bool,
}

pub(super) struct Inks {
    pub(super) dark: BitGrid,
    pub(super) green: BitGrid,
    pub(super) red: BitGrid,
}

impl Inks {
    pub(super) fn decode(bytes: &[u8], invert: bool) -> Result<Self, FormatError> {
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(broken)?;
        let mut decoder = reader.into_decoder().map_err(broken)?;
        let (width, height) = decoder.dimensions();
        Size::new(width, height)?;
        // A header may ask for more memory than there is, and the decoder would abort.
        let needed = usize::try_from(decoder.total_bytes()).map_err(broken)?;
        Vec::<u8>::new().try_reserve_exact(needed).map_err(broken)?;
        let orientation = decoder.orientation().map_err(broken)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(broken)?;
        image.apply_orientation(orientation);

        let size = Size::new(image.width(), image.height())?;
        Ok(match image {
            DynamicImage::ImageLuma8(pixels) => {
                Self::of(size, &pixels, invert, |[grey]| [grey, grey, grey, 255])
            }
            DynamicImage::ImageRgb8(pixels) => {
                Self::of(size, &pixels, invert, |[r, g, b]| [r, g, b, 255])
            }
            other => Self::of(size, &other.into_rgba8(), invert, |rgba| rgba),
        })
    }

    /// Parts the pixels at mid-grey or, if next to none are on one side of it, between their own tones.
    fn of<const CHANNELS: usize>(
        size: Size,
        bytes: &[u8],
        invert: bool,
        rgba: impl Fn([u8; CHANNELS]) -> [u8; 4] + Copy,
    ) -> Self {
        let inks = Self::sort(size, bytes, Cut { tone: MID_GREY, invert }, rgba);
        let (dark, marked) = (inks.dark.count(), inks.green.count() + inks.red.count());
        // JPEG leaves a dark fringe around a mark.
        if dark.min(size.area() - dark) > marked {
            return inks;
        }
        let mut counts = [0; 256];
        for pixel in bytes.as_chunks().0.iter().copied().map(rgba) {
            let [_, is_green, is_red] = inks_of(pixel, Cut { tone: MID_GREY, invert });
            counts[if pixel[3] < 128 { 255 } else { tone(pixel) as usize }] +=
                usize::from(!is_green && !is_red);
        }
        let past_fringe = |mut passed: usize| {
            move |&tone: &i32| {
                passed += counts[tone as usize];
                passed > marked / 4
            }
        };
        match ((0..256).find(past_fringe(0)), (0..256).rfind(past_fringe(0))) {
            (Some(darkest), Some(lightest))
                if lightest - darkest >= LEAST_CONTRAST
                    && !(darkest + 1..=lightest).contains(&MID_GREY) =>
            {
                Self::sort(size, bytes, Cut { tone: (darkest + lightest) / 2, invert }, rgba)
            }
            _ => inks,
        }
    }

    fn sort<const CHANNELS: usize>(
        size: Size,
        bytes: &[u8],
        cut: Cut,
        rgba: impl Fn([u8; CHANNELS]) -> [u8; 4],
    ) -> Self {
        let [mut dark, mut green, mut red] = [(); 3].map(|()| BitGrid::new(size));
        for (y, row) in (0..).zip(bytes.as_chunks().0.chunks_exact(size.width() as usize)) {
            for (x, pixels) in (0..).step_by(64).zip(row.chunks(64)) {
                let mut words = [0; 3];
                for (at, &pixel) in pixels.iter().enumerate() {
                    let inks = inks_of(rgba(pixel), cut);
                    words
                        .iter_mut()
                        .zip(inks)
                        .for_each(|(word, is_ink)| *word |= u64::from(is_ink) << at);
                }
                for (grid, word) in [&mut dark, &mut green, &mut red].into_iter().zip(words) {
                    grid.set_word(Point::new(x, y), word);
                }
            }
        }
        let mut inks = Self { dark, green, red };
        inks.clear_marks();
        inks
    }

    /// Opens the green and the red, unless the walls themselves are drawn in that colour.
    fn clear_marks(&mut self) {
        let dark = self.dark.count();
        for ink in [&mut self.green, &mut self.red] {
            let inked = ink.points().filter(|&point| self.dark.get(point)).count();
            let span = Bounds::around(ink.points());
            let size = ink.size();
            let is_everywhere = span.is_some_and(|span| {
                span.width() * 2 > size.width().into() && span.height() * 2 > size.height().into()
            });
            if inked * 2 > dark && is_everywhere {
                ink.clear();
            }
            ink.points().for_each(|point| self.dark.set(point, false));
        }
    }
}

/// Whether a pixel is dark, green and red. A mark must be fairly bright, since JPEG tints the black
/// beside it.
#[inline]
fn inks_of(rgba: [u8; 4], cut: Cut) -> [bool; 3] {
    let [red, green, blue, alpha] = rgba.map(i32::from);
    let is_dark = tone(rgba) < cut.tone;
    let is_green = (green >= 90) & (green >= red + 48) & (green >= blue + 32);
    let is_red = (red >= 110) & (red >= green + 64) & (red >= blue + 64) & (green < 128 + blue / 2);
    [is_dark != cut.invert, is_green, is_red].map(|is_ink| is_ink & (alpha >= 128))
}

/// From 0 for black to 255 for white.
#[inline]
fn tone(rgba: [u8; 4]) -> i32 {
    let [red, green, blue, _] = rgba.map(i32::from);
    (77 * red + 150 * green + 29 * blue) >> 8
}

fn broken(error: impl ToString) -> FormatError {
    FormatError::Picture { cause: error.to_string() }
}
