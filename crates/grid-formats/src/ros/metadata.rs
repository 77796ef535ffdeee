//! A ROS map's YAML, as yaml-cpp reads it, and the occupancy that it gives to each grey.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};

use crate::choices::Format;
use crate::error::{FormatError, excerpt};
use crate::number::parse_number;

/// A map's YAML is seven lines, and the parser's time grows faster than its input.
const MOST_BYTES: usize = 1 << 14;

/// The YAML's values as text, since yaml-cpp takes a number in quotes too.
#[derive(Default)]
pub(super) struct Metadata {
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
    pub(super) fn parse(text: &str) -> Result<Self, FormatError> {
        if text.len() > MOST_BYTES {
            return Err(invalid(format_args!("its YAML is past the limit of {MOST_BYTES} bytes")));
        }
        // OpenCV writes this directive, which is no YAML, but which yaml-cpp skips.
        let text = text.strip_prefix("%YAML:1.0").unwrap_or(text);
        let first = serde_norway::Deserializer::from_str(text)
            .next()
            .ok_or_else(|| invalid("it is empty"))?;
        first.deserialize_map(Self::default()).map_err(|error| match text.contains(":\u{a0}") {
            true => invalid("a no-break space follows a key; type a plain space there"),
            false => invalid(error),
        })
    }

    pub(super) fn text(&self, key: &str) -> Result<&str, FormatError> {
        self.scalars
            .get(key)
            .map(String::as_str)
            .ok_or_else(|| invalid(format_args!("it has no {key}")))
    }

    pub(super) fn number(&self, key: &str) -> Result<f64, FormatError> {
        number(key, self.text(key)?)
    }

    pub(super) fn origin(&self) -> Result<[f64; 3], FormatError> {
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

    pub(super) fn scale(&self) -> Result<Scale, FormatError> {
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
pub(super) struct Scale {
    mode: Mode,
    pub(super) is_negated: bool,
    free: f32,
    occupied: f32,
}

impl Scale {
    /// From 0 for free to 100 for occupied, unless it is unknown. Negating a raw map changes nothing.
    pub(super) fn occupancy(&self, [grey, alpha]: [u8; 2]) -> Option<f64> {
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

pub(super) fn invalid(cause: impl fmt::Display) -> FormatError {
    FormatError::invalid(Format::Ros, format_args!("cannot read the ROS map: {cause}"))
}
