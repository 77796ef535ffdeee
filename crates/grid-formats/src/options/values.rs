//! The values of options, as serde and a command line write them.

use std::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub(super) fn one_or_more<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<String>, D::Error> {
    deserializer.deserialize_any(Texts)
}

struct Texts;

impl<'de> Visitor<'de> for Texts {
    type Value = Vec<String>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string or a list of strings")
    }

    fn visit_unit<E>(self) -> Result<Vec<String>, E> {
        Ok(Vec::new())
    }

    fn visit_str<E>(self, text: &str) -> Result<Vec<String>, E> {
        Ok(vec![text.to_owned()])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<String>, A::Error> {
        std::iter::from_fn(|| list.next_element().transpose()).collect()
    }
}

/// Reads `30` or `74,92`.
#[cfg(feature = "clap")]
pub(super) fn parse_cell_size(text: &str) -> Result<grid_core::CellSize, &'static str> {
    let (width, height) = text.split_once(',').unwrap_or((text, text));
    match [width, height].map(|side| side.trim().parse()) {
        [Ok(width), Ok(height)] => Ok(grid_core::CellSize { width, height }),
        _ => Err("a cell's size is its width and height, such as 74,92, or one number for both"),
    }
}

pub(super) mod zero {
    use grid_core::Zero;

    use super::{Deserialize, Deserializer, Serialize, Serializer, de};

    pub(crate) fn serialize<S: Serializer>(zero: &Option<Zero>, to: S) -> Result<S::Ok, S::Error> {
        zero.map(Zero::name).serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<Zero>, D::Error> {
        let name = Option::<String>::deserialize(from)?;
        name.map(|name| name.parse().map_err(de::Error::custom)).transpose()
    }
}

pub(super) mod cell_size {
    use grid_core::CellSize;

    use super::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Sides {
        width: f64,
        height: f64,
    }

    pub(crate) fn serialize<S: Serializer>(
        size: &Option<CellSize>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        size.map(|CellSize { width, height }| Sides { width, height }).serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<CellSize>, D::Error> {
        Ok(Option::deserialize(from)?.map(|Sides { width, height }| CellSize { width, height }))
    }
}
