//! A picture as a table of numbers: its greys as costs, or as named walls and floor.

use grid_core::Map;
use grid_geometry::Size;
use image::DynamicImage;

use super::decode::{broken, own_white};
use super::marks::Marks;
use super::tones::luma;
use crate::choices::Setting;
use crate::error::FormatError;
use crate::legend::{Legend, Meaning};
use crate::note::Log;
use crate::number::parse_number;
use crate::options::ReadOptions;
use crate::rows::Rows;

/// The values are the file's own: up to the white of its bit depth, or a Netpbm header's maximum.
pub(super) fn read(
    bytes: &[u8],
    (image, size): (DynamicImage, Size),
    marks: &Marks,
    options: &ReadOptions,
    log: &Log,
) -> Result<Map, FormatError> {
    let mut names =
        [&options.wall, &options.open].into_iter().flatten().flat_map(|list| list.split(','));
    if names.any(|name| parse_number(name.trim()).is_none()) {
        return Err(broken("its pixels have no symbols, so its walls or floor are named by grey"));
    }
    let is_deep = image.color().bytes_per_pixel() > image.color().channel_count();
    let scale = if is_deep { 65535.0 } else { 255.0 };
    let white = own_white(bytes).map_or(scale, f64::from);
    let pixels: Vec<[u16; 2]> = match is_deep {
        true => image.into_luma_alpha16().pixels().map(|pixel| [pixel[0], pixel[1] >> 8]).collect(),
        false => image
            .into_rgba8()
            .pixels()
            .map(|pixel| [luma(pixel.0), pixel[3]].map(u16::from))
            .collect(),
    };
    // Inverting is done here, on every grey, and not by the legend on 0 and 1.
    let (invert, upright) =
        (options.invert && !options.names_cells(), options.clone().invert(false));
    if invert {
        log.honour(Setting::Invert);
    } else if !options.names_cells() && !options.as_heights {
        log.guess(
            "each grey is its cell's cost, so white costs most, and black is a wall",
            Setting::Invert,
        );
    }
    let legend = Legend::for_numbers(&upright, log)?;
    let map = Rows::fill(size, &legend, |x, y, place| {
        let at = y * size.width() as usize + x;
        let [grey, alpha] = pixels[at];
        let share = f64::from(grey) / scale;
        let is_below = |threshold: u8| ((share * 255.0).round() < threshold.into()) != invert;
        match size.point_at(at).is_some_and(|point| marks.opened.get(point)) {
            true => Ok(Meaning::Open),
            _ if alpha < 128 => Ok(legend.blank()),
            _ if options.threshold.is_some_and(is_below) => Ok(Meaning::Wall),
            _ => legend.number((if invert { 1.0 - share } else { share } * white).round(), place),
        }
    });
    legend.finish(map)
}
