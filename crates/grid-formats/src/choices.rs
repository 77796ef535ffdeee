//! The options that are one of a few names.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A name that is none of an option's choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what} is one of {}", names.join(", "))]
pub struct ParseChoiceError {
    what: &'static str,
    names: &'static [&'static str],
}

/// Gives an enum `ALL`, `name`, and the traits that parse and print it by that name.
macro_rules! names {
    ($choice:ident, $what:literal, $($variant:ident = $name:literal),+) => {
        impl $choice {
            /// Every choice.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name that it prints as, and is parsed from.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl FromStr for $choice {
            type Err = ParseChoiceError;

            fn from_str(name: &str) -> Result<Self, ParseChoiceError> {
                let found = Self::ALL.iter().find(|choice| choice.name() == name);
                found.copied().ok_or(ParseChoiceError { what: $what, names: &[$($name),+] })
            }
        }

        impl fmt::Display for $choice {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl Serialize for $choice {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> Deserialize<'de> for $choice {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }

        #[cfg(feature = "clap")]
        impl clap::ValueEnum for $choice {
            fn value_variants<'a>() -> &'a [Self] {
                Self::ALL
            }

            fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
                Some(self.name().into())
            }
        }
    };
}

/// A kind of maze file.
///
/// ```
/// use grid_formats::Format;
///
/// assert_eq!("moving-ai".parse(), Ok(Format::MovingAi));
/// assert_eq!(Format::ThinWall.to_string(), "thin-wall");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Whichever the content shows it to be.
    #[default]
    Auto,
    /// Text art: one cell for each character.
    Text,
    /// Cells separated by commas, semicolons, tabs, bars or spaces, or packed digits.
    #[doc(alias = "csv")]
    Table,
    /// An array of rows, from JSON, source code or numpy.
    Array,
    /// A Moving AI `.map`.
    MovingAi,
    /// A PNG, JPEG, BMP, GIF, WebP or Netpbm picture, with one cell for each pixel. It needs the
    /// `pictures` feature.
    #[doc(alias = "image")]
    Picture,
    /// Walls drawn between the cells, in the micromouse, underscore or `+--+` style.
    #[doc(alias = "micromouse")]
    ThinWall,
    /// A Tiled `.tmx` or `.tmj` map. It needs the `tiled` feature.
    #[doc(alias = "tmx")]
    Tiled,
    /// An LDtk project or level. It needs the `ldtk` feature.
    Ldtk,
    /// A ROS `map.yaml`, which names its picture. It needs the `ros` feature.
    #[doc(alias = "occupancy grid")]
    Ros,
    /// A numpy `.npy` array.
    Npy,
    /// A request of the npm package `snake`: `{maze, start, end, heuristic}`.
    Classic,
    /// A GeoTIFF, or any TIFF of numbers. It needs the `geotiff` feature.
    Geotiff,
    /// An Esri ASCII grid, `.asc`.
    AsciiGrid,
    /// Gridtrail's own [`MapFile`](crate::MapFile).
    Gridtrail,
}

names! {
    Format, "a format", Auto = "auto", Text = "text", Table = "table", Array = "array",
    MovingAi = "moving-ai", Picture = "picture", ThinWall = "thin-wall", Tiled = "tiled",
    Ldtk = "ldtk", Ros = "ros", Npy = "npy", Classic = "classic", Geotiff = "geotiff",
    AsciiGrid = "ascii-grid", Gridtrail = "gridtrail"
}

/// Whether a route may go round the outside of a maze's outer wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Margin {
    /// It is closed if the ends are inside the wall, unless it is the only way between them.
    #[default]
    Auto,
    /// It is left as it is drawn.
    Open,
    /// All that is outside the wall is a wall too.
    Closed,
}

names! { Margin, "a margin", Auto = "auto", Open = "open", Closed = "closed" }

/// What the unknown space of a ROS map is taken for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UnknownSpace {
    /// A wall, so that routes keep to what the robot has seen.
    #[default]
    Wall,
    /// Open floor.
    Open,
}

names! { UnknownSpace, "unknown space", Wall = "wall", Open = "open" }

/// One of the [`ReadOptions`](crate::ReadOptions), as a [`Note`](crate::Note) refers to it. Its name
/// is the option's in every language: `no_header` is `--no-header` and `noHeader`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is documented at the setter of the same name")]
pub enum Setting {
    Format,
    Walls,
    Open,
    Terrain,
    Costs,
    Invert,
    NoHeader,
    Start,
    End,
    StartMark,
    EndMark,
    Threshold,
    Margin,
    Layer,
    LdtkLevel,
    Unknown,
    Root,
    Nodata,
    Zero,
    CellSize,
    Areas,
    WallProperty,
}

names! {
    Setting, "a setting", Format = "input_format", Walls = "wall", Open = "open", Terrain = "terrain",
    Costs = "costs", Invert = "invert", NoHeader = "no_header", Start = "start", End = "end",
    StartMark = "start_mark", EndMark = "end_mark", Threshold = "threshold", Margin = "margin",
    Layer = "layer", LdtkLevel = "ldtk_level", Unknown = "unknown", Root = "root",
    Nodata = "nodata", Zero = "zero", CellSize = "cell_size",
    Areas = "areas", WallProperty = "wall_property"
}
