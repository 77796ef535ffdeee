//! Pictures, with one cell for each pixel.

mod decode;
mod marks;
mod numbers;
mod threshold;
mod tones;

use grid_core::{BitGrid, Map};
use grid_geometry::Size;
use image::metadata::Orientation;
use image::{ColorType, DynamicImage};

pub(crate) use self::decode::decode;
use self::marks::Marks;
use self::tones::Tones;
#[cfg(feature = "ros")]
pub(crate) use self::tones::luma;
use crate::choices::{Format, Setting};
use crate::enclosure::{settle_picture, settle_text};
use crate::error::FormatError;
use crate::memory::check_room;
use crate::note::Log;
use crate::options::ReadOptions;
use crate::reading::Reading;

pub(crate) fn read(bytes: &[u8], options: &ReadOptions, log: &Log) -> Result<Reading, FormatError> {
    log.honour(Setting::Threshold);
    let (mut image, orientation) = decode(bytes)?;
    let as_numbers = options.has_costs() || options.names_cells();
    check_room(working_bytes(&image, as_numbers || orientation != Orientation::NoTransforms))?;
    image.apply_orientation(orientation);
    let size = Size::new(image.width(), image.height())?;
    if as_numbers {
        let marks = Marks::find(&Tones::new(image.clone(), size, false, &Log::default()), log);
        let mut map = numbers::read(bytes, (image, size), &marks, options, log)?;
        mark(&mut map, &marks, options)?;
        match options.has_costs() {
            true if options.as_heights => {}
            true => settle_text(&mut map, options, log)?,
            false => drop(settle_picture(&mut map, options.margin, log)?),
        }
        return Ok(Reading::new(map, Format::Picture));
    }
    log.honour(Setting::Invert);
    let tones = Tones::new(image, size, options.invert, log);
    let mut marks = Marks::find(&tones, log);
    if options.threshold.is_none() {
        marks.open_other_colours(&tones, log);
    }
    let threshold = match options.threshold.map(u16::from) {
        Some(threshold) => {
            if options.invert {
                256 - threshold
            } else {
                threshold
            }
        }
        None => threshold::choose(&tones, &marks, options.invert, log),
    };
    let mut walls = marks.open(tones.below(threshold));
    let has_floor = walls.count() + marks.opened.count() < size.area();
    let may_swap = !options.invert && options.threshold.is_none() && has_floor;
    let is_swapped = may_swap && (marks.are_buried(&walls) || marks.fill_a_corridor_of(&walls));
    if is_swapped {
        walls = marks.open(BitGrid::from_fn(size, |point| !walls.get(point)));
        let text = "the lighter tone is the wall, as both marks lie in the darker";
        log.offer(text, Setting::Threshold, threshold.min(255));
    }
    let wall_count = walls.count();
    let mut map = Map::from_walls(walls);
    mark(&mut map, &marks, options)?;
    // An outer wall with a way in and a way out shows which tone is the wall.
    let is_plain =
        settle_picture(&mut map, options.margin, log)? && wall_count * 3 < size.area() * 2;
    if !is_plain && !is_swapped && !tones.is_light_stencil && !options.invert && wall_count > 0 {
        log.guess("the darker tone is the wall", Setting::Invert);
    }
    Ok(Reading::new(map, Format::Picture))
}

/// The most that is held beside the picture: its greys and masks, and perhaps a copy in RGBA.
fn working_bytes(image: &DynamicImage, is_copied: bool) -> u64 {
    let each = match image.color() {
        color if is_copied => 8 + color.bytes_per_pixel(),
        ColorType::L8 | ColorType::Rgb8 | ColorType::Rgba8 => 2,
        _ => 6,
    };
    u64::from(image.width()) * u64::from(image.height()) * u64::from(each)
}

fn mark(map: &mut Map, marks: &Marks, options: &ReadOptions) -> Result<(), FormatError> {
    options.mark(map)?;
    let [start, end] = marks.spots.map(|spot| Some(spot?.middle));
    if let Some(start) = start.filter(|_| map.start().is_none()) {
        map.set_start(start)?;
    }
    if let Some(end) = end.filter(|_| map.ends().is_empty()) {
        map.add_end(end)?;
    }
    Ok(())
}
