//! A picture as one grey for each pixel, and the pixels that are green or red.

use grid_core::BitGrid;
use grid_geometry::{Point, Size};
use image::DynamicImage;

use crate::choices::Setting;
use crate::note::Log;

/// Tones that are closer than this are one colour.
pub(super) const LEAST_CONTRAST: u8 = 32;
/// A colour's strongest channel exceeds its weakest by this, where a tinted grey's does not.
const LEAST_CHROMA: u8 = 96;

pub(super) struct Tones {
    pub(super) size: Size,
    /// Row by row, and already inverted if asked, so that walls are the low ones.
    pub(super) greys: Vec<u8>,
    /// Green, then red.
    pub(super) inks: [BitGrid; 2],
    /// The pixels of any other strong colour.
    pub(super) vivid: BitGrid,
    /// It is light paint on a transparent ground, so the paint is the wall.
    pub(super) is_light_stencil: bool,
}

impl Tones {
    pub(super) fn new(mut image: DynamicImage, size: Size, invert: bool, log: &Log) -> Self {
        stretch(&mut image);
        let flip = if invert { 255 } else { 0 };
        let mut inks = [(); 3].map(|()| BitGrid::new(size));
        let mut is_light_stencil = false;
        let greys = match image {
            DynamicImage::ImageLuma8(pixels) => {
                pixels.into_raw().into_iter().map(|grey| grey ^ flip).collect()
            }
            DynamicImage::ImageRgb8(pixels) => {
                let pixels = pixels.as_chunks().0;
                inks = inks_of(size, pixels, |[red, green, blue]| [red, green, blue, 255]);
                pixels
                    .iter()
                    .map(|&[red, green, blue]| luma([red, green, blue, 255]) ^ flip)
                    .collect()
            }
            other => {
                let pixels = other.into_rgba8();
                inks = inks_of(size, pixels.as_chunks().0, |rgba| rgba);
                let greys;
                (greys, is_light_stencil) = flatten(pixels.as_chunks().0, flip, log);
                greys
            }
        };
        let [green, red, vivid] = inks;
        Self { size, greys, inks: [green, red], vivid, is_light_stencil }
    }

    /// The pixels whose grey is below `threshold`.
    pub(super) fn below(&self, threshold: u16) -> BitGrid {
        select(self.size, &self.greys, |grey| u16::from(grey) < threshold)
    }
}

/// Spreads 10-bit or 12-bit values, as cameras store them in 16 bits, over the whole range.
fn stretch(image: &mut DynamicImage) {
    let (samples, colours, channels): (&mut [u16], _, _) = match image {
        DynamicImage::ImageLuma16(pixels) => (pixels, 1, 1),
        DynamicImage::ImageLumaA16(pixels) => (pixels, 1, 2),
        DynamicImage::ImageRgb16(pixels) => (pixels, 3, 3),
        DynamicImage::ImageRgba16(pixels) => (pixels, 3, 4),
        _ => return,
    };
    let highest = samples.chunks(channels).flat_map(|pixel| &pixel[..colours]).max();
    let white = u32::from(u16::MAX >> highest.map_or(0, |highest| (highest | 1).leading_zeros()));
    for sample in samples.chunks_mut(channels).flat_map(|pixel| &mut pixel[..colours]) {
        *sample = (u32::from(*sample) * 65535 / white) as u16;
    }
}

/// Lays the picture on open floor. If it is all one colour, that colour is the walls; the
/// flag tells if it is a light one.
fn flatten(pixels: &[[u8; 4]], flip: u8, log: &Log) -> (Vec<u8>, bool) {
    let painted = pixels.iter().filter(|&&pixel| pixel[3] >= 128 && ink_of(pixel) == [false; 2]);
    let (darkest, lightest) = painted
        .map(|&pixel| luma(pixel))
        .fold((255, 0), |(low, high), grey| (grey.min(low), grey.max(high)));
    let is_stencil = lightest.checked_sub(darkest).is_some_and(|range| range < LEAST_CONTRAST)
        && pixels.iter().any(|pixel| pixel[3] < 128);
    if is_stencil && darkest >= 128 {
        if flip == 0 {
            let text = "what is painted is wall, and what is transparent is open";
            log.offer(text, Setting::Open, lightest);
        }
        return (pixels.iter().map(|pixel| !pixel[3]).collect(), true);
    }
    // Inverted, a dark stencil would otherwise have no walls at all.
    let (before, after) = if is_stencil { (0, flip) } else { (flip, 0) };
    let on_white =
        |pixel: [u8; 4]| !((u16::from(!(luma(pixel) ^ before)) * u16::from(pixel[3]) / 255) as u8);
    (pixels.iter().map(|&pixel| on_white(pixel) ^ after).collect(), false)
}

fn inks_of<T: Copy>(size: Size, pixels: &[T], rgba: impl Fn(T) -> [u8; 4]) -> [BitGrid; 3] {
    let green = select(size, pixels, |pixel| ink_of(rgba(pixel))[0]);
    let red = select(size, pixels, |pixel| ink_of(rgba(pixel))[1]);
    [green, red, select(size, pixels, |pixel| is_vivid(rgba(pixel)))]
}

#[inline]
fn is_vivid(rgba @ [red, green, blue, alpha]: [u8; 4]) -> bool {
    let chroma = red.max(green).max(blue) - red.min(green).min(blue);
    chroma >= LEAST_CHROMA && alpha >= 128 && ink_of(rgba) == [false; 2]
}

fn select<T: Copy>(size: Size, pixels: &[T], is_chosen: impl Fn(T) -> bool) -> BitGrid {
    let mut chosen = BitGrid::new(size);
    for (y, row) in (0..).zip(pixels.chunks_exact(size.width() as usize)) {
        for (x, run) in (0..).step_by(64).zip(row.chunks(64)) {
            let bits = run.iter().enumerate().map(|(at, &pixel)| u64::from(is_chosen(pixel)) << at);
            chosen.set_word(Point::new(x, y), bits.fold(0, |word, bit| word | bit));
        }
    }
    chosen
}

/// Whether a pixel is green, and red. A mark must be fairly bright, since JPEG tints the black beside it.
#[inline]
fn ink_of(rgba: [u8; 4]) -> [bool; 2] {
    let [red, green, blue, alpha] = rgba.map(i32::from);
    let is_green = (green >= 90) & (green >= red + 48) & (green >= blue + 32);
    let is_red = (red >= 110) & (red >= green + 64) & (red >= blue + 64) & (green < 128 + blue / 2);
    [is_green, is_red].map(|is_ink| is_ink & (alpha >= 128))
}

/// From 0 for black to 255 for white, with the weights of Rec. 601.
#[inline]
pub(crate) fn luma(rgba: [u8; 4]) -> u8 {
    let [red, green, blue, _] = rgba.map(u32::from);
    ((77 * red + 150 * green + 29 * blue) >> 8) as u8
}
