//! ROS occupancy grids, a YAML file and its picture, as the `map_server` of nav2 1.5 loads them
//! (`nav2_map_server/src/map_io.cpp`).

use std::collections::BTreeMap;
use std::fmt;

use grid_geometry::Size;
use image::{DynamicImage, GenericImageView};
use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};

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

/// The YAML's values as text, since yaml-cpp takes a number in quotes too.
#[derive(Default)]
struct Metadata {
    /// Of two with the same key, the first holds, as in yaml-cpp.
    scalars: BTreeMap<String, String>,
    origin: Option<Vec<String>>,
}

impl<'de> Visitor<'de> for Metadata {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("keys such as image and resolution")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(key) = entries.next_key::<String>()? {
            match &*key {
                "origin" => drop(self.origin.get_or_insert(entries.next_value()?)),
                "image" | "resolution" | "occupied_thresh" | "free_thresh" | "negate" | "mode" => {
                    self.scalars.entry(key).or_insert(entries.next_value()?);
                }
                _ => drop(entries.next_value::<IgnoredAny>()?),
            }
        }
        Ok(self)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

impl Metadata {
    /// Reads the first document, and no more.
    fn parse(text: &str) -> Result<Self, FormatError> {
        if text.len() > MOST_BYTES {
            return Err(invalid(format_args!("its YAML is past the limit of {MOST_BYTES} bytes")));
        }
        // OpenCV writes this directive, which is no YAML, but which yaml-cpp skips.
        let text = text.strip_prefix("%YAML:1.0").unwrap_or(text);
        let first = serde_norway::Deserializer::from_str(text)
            .next()
            .ok_or_else(|| invalid("it is empty"))?;
        first.deserialize_map(Self::default()).map_err(invalid)
    }

    fn text(&self, key: &str) -> Result<&str, FormatError> {
        self.scalars
            .get(key)
            .map(String::as_str)
            .ok_or_else(|| invalid(format_args!("it has no {key}")))
    }

    fn number(&self, key: &str) -> Result<f64, FormatError> {
        number(key, self.text(key)?)
    }

    fn origin(&self) -> Result<[f64; 3], FormatError> {
        match self.origin.as_deref() {
            Some([_, _, yaw]) if yaw.to_ascii_lowercase().ends_with("nan") => {
                Err(invalid(format_args!(
                    "the origin's yaw is {yaw:.8}, as map_saver writes for a map that has no orientation; write 0 in its place"
                )))
            }
            Some([x, y, yaw]) => {
                Ok([number("origin", x)?, number("origin", y)?, number("origin", yaw)?])
            }
            _ => Err(invalid("it needs an origin of [x, y, yaw]")),
        }
    }

    fn scale(&self) -> Result<Scale, FormatError> {
        let word = |key| self.text(key).ok().map(str::to_ascii_lowercase);
        let mode = match word("mode").as_deref() {
            None | Some("trinary") => Mode::Trinary,
            Some("scale") => Mode::Scale,
            Some("raw") => Mode::Raw,
            Some(other) => {
                return Err(invalid(format_args!(
                    "the mode {other:.20} is not trinary, scale or raw"
                )));
            }
        };
        let is_negated = match word("negate").as_deref() {
            None | Some("n" | "no" | "off") => false,
            Some("y" | "yes" | "on") => true,
            Some(_) => self.number("negate")? != 0.0,
        };
        let (free, occupied) =
            (self.number("free_thresh")? as f32, self.number("occupied_thresh")? as f32);
        Ok(Scale { mode, is_negated, free, occupied })
    }
}

fn number(key: &str, text: &str) -> Result<f64, FormatError> {
    let number = parse_number(text).filter(|number| number.is_finite());
    number.ok_or_else(|| invalid(format_args!("{key}: {:?} is not a number", excerpt(text, 40))))
}

/// How greys become occupancy, which nav2 works out in single precision.
struct Scale {
    mode: Mode,
    is_negated: bool,
    free: f32,
    occupied: f32,
}

impl Scale {
    /// From 0 for free to 100 for occupied, unless it is unknown. Negating a raw map changes nothing.
    fn occupancy(&self, [grey, alpha]: [u8; 2]) -> Option<f64> {
        let (light, free, occupied) = (f32::from(grey) / 255.0, self.free, self.occupied);
        let share = if self.is_negated { light } else { 1.0 - light };
        match self.mode {
            Mode::Raw => (grey <= 100).then_some(grey.into()),
            _ if alpha < u8::MAX => None,
            _ if share <= free => Some(0.0),
            _ if share >= occupied => Some(100.0),
            Mode::Trinary => None,
            Mode::Scale => Some(((share - free) / (occupied - free) * 100.0).round().into()),
        }
    }
}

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
    let (image, _) = decode(&bytes).map_err(|error| match error {
        FormatError::Picture { .. } => {
            failed(path, "it is no picture of a known kind, or is broken")
        }
        past_limit => past_limit,
    })?;
    // nav2 applies no EXIF orientation, and the origin is that of the pixels as they are stored.
    let size = Size::new(image.width(), image.height())?;
    Ok((image, size))
}

fn invalid(cause: impl fmt::Display) -> FormatError {
    FormatError::invalid(Format::Ros, format_args!("cannot read the ROS map: {cause}"))
}
