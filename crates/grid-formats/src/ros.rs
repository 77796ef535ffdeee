//! ROS occupancy grids, a YAML file and its picture, as nav2's `map_server` loads them
//! (`nav2_map_server/src/map_io.cpp`).

use grid_geometry::Size;
use image::{DynamicImage, GenericImageView};
use serde::Deserialize;

use crate::choices::{Format, Setting, UnknownSpace};
use crate::error::{FormatError, excerpt};
use crate::legend::{Legend, Meaning};
use crate::note::Log;
use crate::number::parse_number;
use crate::options::ReadOptions;
use crate::picture::{decode, luma};
use crate::placement::Placement;
use crate::reading::Reading;
use crate::resolver::{Resolver, failed, is_under};
use crate::rows::Rows;

/// A map's YAML is seven lines, and the parser's time grows faster than its input.
const MOST_BYTES: usize = 1 << 14;
/// The grey that `map_saver` writes for unknown space.
const SAVED_UNKNOWN: u8 = 205;

#[derive(Deserialize)]
struct Metadata {
    image: String,
    resolution: Number,
    origin: Vec<Number>,
    occupied_thresh: Number,
    free_thresh: Number,
    /// 0 or 1 in ROS 1, and also `false` or `true` in ROS 2.
    negate: Option<Number>,
    mode: Option<String>,
}

/// Read from its text, since yaml-cpp takes a number in quotes too.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Number(f64);

impl TryFrom<String> for Number {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let number = parse_number(&text).filter(|number| number.is_finite());
        number.map(Self).ok_or_else(|| format!("{:?} is not a number", excerpt(&text, 40)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

impl Metadata {
    fn mode(&self) -> Result<Mode, FormatError> {
        match self.mode.as_deref().map(str::to_ascii_lowercase).as_deref() {
            None | Some("trinary") => Ok(Mode::Trinary),
            Some("scale") => Ok(Mode::Scale),
            Some("raw") => Ok(Mode::Raw),
            Some(other) => {
                Err(invalid(format_args!("the mode {other:.20} is not trinary, scale or raw")))
            }
        }
    }

    fn is_negated(&self) -> bool {
        self.negate.is_some_and(|Number(negate)| negate != 0.0)
    }

    /// From 0 for free to 100 for occupied, unless it is unknown. Negating a raw map changes nothing.
    fn occupancy(&self, mode: Mode, [grey, alpha]: [u8; 2]) -> Option<f64> {
        let share = f64::from(if self.is_negated() { grey } else { !grey }) / 255.0;
        let (Number(free), Number(occupied)) = (self.free_thresh, self.occupied_thresh);
        match mode {
            Mode::Raw => (grey <= 100).then_some(grey.into()),
            _ if alpha < u8::MAX => None,
            _ if share <= free => Some(0.0),
            _ if share >= occupied => Some(100.0),
            Mode::Trinary => None,
            Mode::Scale => Some(((share - free) / (occupied - free) * 100.0).round()),
        }
    }
}

pub(crate) fn read(
    text: &str,
    options: &ReadOptions,
    mut resolver: Resolver<'_>,
    log: &Log,
) -> Result<Reading, FormatError> {
    if text.len() > MOST_BYTES {
        return Err(invalid(format_args!("its YAML is past the limit of {MOST_BYTES} bytes")));
    }
    let metadata: Metadata = serde_norway::from_str(text).map_err(invalid)?;
    let (mode, is_negated) = (metadata.mode()?, metadata.is_negated());
    let (image, size) = fetch_image(&metadata.image, options, &mut resolver, log)?;
    let placement = <[Number; 3]>::try_from(&metadata.origin[..]).ok();
    let placement = placement
        .and_then(|origin| Placement::new(size, metadata.resolution.0, origin.map(|part| part.0)));
    let placement = placement
        .ok_or_else(|| invalid("it needs a resolution above 0, and an origin of [x, y, yaw]"))?;

    let (mut unknown, mut partly, mut freed) = (0, 0, 0);
    let legend = Legend::for_numbers(options, log)?;
    let mut map = Rows::fill(size, &legend, |x, y, _| {
        let pixel = image.get_pixel(x as u32, y as u32).0;
        let grey = luma(pixel);
        Ok(match (metadata.occupancy(mode, [grey, pixel[3]]), options.threshold) {
            (_, Some(threshold)) if (grey < threshold) != is_negated => Meaning::Wall,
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
    Ok(Reading { placement: Some(placement), ..Reading::new(map, Format::Ros) })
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
    decode(&bytes).map_err(|error| match error {
        FormatError::Picture { .. } => {
            failed(path, "it is no picture of a known kind, or is broken")
        }
        past_limit => past_limit,
    })
}

fn invalid(cause: impl std::fmt::Display) -> FormatError {
    FormatError::invalid(Format::Ros, format_args!("cannot read the ROS map: {cause}"))
}
