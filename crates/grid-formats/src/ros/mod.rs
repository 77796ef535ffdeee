//! ROS occupancy grids, a YAML file and its picture, as the `map_server` of nav2 1.5 loads them
//! (`nav2_map_server/src/map_io.cpp`).

mod metadata;
mod tiff;

use grid_geometry::Size;
use image::{DynamicImage, GenericImageView};

use self::metadata::{Metadata, invalid};
use crate::choices::{Format, Setting, UnknownSpace};
use crate::error::FormatError;
use crate::legend::{Legend, Meaning};
use crate::note::Log;
use crate::options::ReadOptions;
use crate::picture::{decode, luma};
use crate::placement::Placement;
use crate::reading::Reading;
use crate::resolver::{Resolver, failed, is_under};
use crate::rows::Rows;
use crate::signature::is_tiff;

/// The grey that `map_saver` writes for unknown space.
const SAVED_UNKNOWN: u8 = 205;

pub(crate) fn read(
    text: &str,
    options: &ReadOptions,
    mut resolver: Resolver<'_>,
    log: &Log,
) -> Result<Reading, FormatError> {
    let metadata = Metadata::parse(text)?;
    let (scale, resolution, origin) =
        (metadata.scale()?, metadata.number("resolution")?, metadata.origin()?);
    let (image, size) = fetch_image(metadata.text("image")?, options, &mut resolver, log)?;
    let placement = Placement::new(size, resolution, origin)
        .ok_or_else(|| invalid("it needs a resolution above 0"))?;

    let (mut unknown, mut partly, mut freed) = (0, 0, 0);
    let legend = Legend::for_numbers(options, log)?;
    let mut map = Rows::fill(size, &legend, |x, y, _| {
        let pixel = image.get_pixel(x as u32, y as u32).0;
        let grey = luma(pixel);
        Ok(match (scale.occupancy([grey, pixel[3]]), options.threshold) {
            (_, Some(threshold)) if (grey < threshold) != scale.is_negated => Meaning::Wall,
            (Some(100.0..), _) => Meaning::Wall,
            (None, _) => {
                unknown += 1;
                if options.unknown == Some(UnknownSpace::Open) {
                    Meaning::Open
                } else {
                    Meaning::Wall
                }
            }
            (Some(percent @ 1.0..), _) => {
                partly += 1;
                if options.costs { Meaning::Cost(1.0 + percent) } else { Meaning::Open }
            }
            _ => {
                freed += usize::from(grey == SAVED_UNKNOWN);
                Meaning::Open
            }
        })
    })?;
    options.mark(&mut map)?;
    [Setting::Unknown, Setting::Threshold].into_iter().for_each(|setting| log.honour(setting));
    if unknown > 0 && options.unknown.is_none() {
        log.offer("unknown space is a wall", Setting::Unknown, UnknownSpace::Open);
    }
    if freed > 0 && options.unknown != Some(UnknownSpace::Open) {
        let text = "the grey 205, which is usually unknown space, is free under this free_thresh";
        log.offer(text, Setting::Threshold, 206);
    }
    match (partly, options.costs) {
        (0, _) => {}
        (_, true) => log.honour(Setting::Costs),
        (_, false) => log.guess("cells that are partly occupied are plain floor", Setting::Costs),
    }
    Ok(Reading { georeference: Some(placement.into()), ..Reading::new(map, Format::Ros) })
}

/// Reads the picture, which is shown to whoever sent the YAML, so it must not be any on the disk.
fn fetch_image(
    path: &str,
    options: &ReadOptions,
    resolver: &mut Resolver<'_>,
    log: &Log,
) -> Result<(DynamicImage, Size), FormatError> {
    log.honour(Setting::Root);
    let root = options.root.as_deref();
    let outside = || {
        let nor = if root.is_some() { " and the root" } else { "" };
        FormatError::option(
            Setting::Root,
            path,
            format_args!("the picture is outside the YAML's folder{nor}"),
        )
    };
    // `map_saver` may write a whole path, which is wrong once the two files are copied elsewhere.
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let beside = |resolver: &mut Resolver<'_>| {
        let is_there = name != path && resolver.files.is_within(name, root).unwrap_or(false);
        let bytes = is_there.then(|| resolver.fetch(name).ok()).flatten()?;
        log.remark(format_args!(
            "the picture is not at its path, so {name:?} beside the YAML is read"
        ));
        Some(bytes)
    };
    let bytes = match resolver.files.is_within(path, root) {
        Ok(true) => resolver.fetch(path).or_else(|failure| beside(resolver).ok_or(failure))?,
        Ok(false) => return Err(outside()),
        // Whether a file outside exists is not told either.
        Err(_) if !is_under(path, ".") && root.is_none() => beside(resolver).ok_or_else(outside)?,
        Err(error) => beside(resolver).ok_or_else(|| failed(path, error))?,
    };
    // A decoder's error may quote the file.
    let broken = || failed(path, "it is no picture of a known kind, or is broken");
    // nav2 applies no EXIF orientation, and the origin is that of the pixels as they are stored.
    let decoded =
        if is_tiff(&bytes) { tiff::decode(&bytes) } else { decode(&bytes).map(|it| it.0) };
    let image = match decoded {
        Err(FormatError::Picture { .. } | FormatError::Invalid { .. }) => return Err(broken()),
        decoded => decoded?,
    };
    let size = Size::new(image.width(), image.height())?;
    Ok((image, size))
}
