//! Reads options from any self-describing serde format, through [`Options::set`].

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};
use serde::{Serialize, Serializer, ser};

use super::declare::{Options, Spelling};
use super::value::OptionValue;

pub(super) fn read<'de, T: Options, D: Deserializer<'de>>(
    deserializer: D,
    spelling: Spelling,
) -> Result<T, D::Error> {
    deserializer.deserialize_map(MapVisitor { options: T::default(), spelling })
}

struct MapVisitor<T> {
    options: T,
    spelling: Spelling,
}

impl<'de, T: Options> Visitor<'de> for MapVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map of options")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<T, A::Error> {
        while let Some(name) = map.next_key::<String>()? {
            let value =
                map.next_value().map_err(|error| A::Error::custom(format_args!("{name}: {error}")));
            self.options.set(&name, &value?, self.spelling).map_err(A::Error::custom)?;
        }
        Ok(self.options)
    }
}

/// As a settings file keeps it. JSON has no infinity, so that is the text `inf` in a table, and
/// elsewhere an error.
impl Serialize for OptionValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Unset => serializer.serialize_none(),
            Self::Flag(flag) => serializer.serialize_bool(*flag),
            Self::Number(number) if number.is_finite() => serializer.serialize_f64(*number),
            Self::Number(_) => Err(ser::Error::custom(format_args!("{self} cannot be saved"))),
            Self::Text(text) | Self::Other(text) => serializer.serialize_str(text),
            Self::Table(entries) => serializer.collect_map(entries.iter().map(|(key, value)| {
                let key = if let Self::Text(text) = key { text.clone() } else { key.to_string() };
                (key, if *value == f64::INFINITY.into() { "inf".into() } else { value.clone() })
            })),
        }
    }
}

impl<'de> Deserialize<'de> for OptionValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = OptionValue;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("true, false, a number, a string or a map")
    }

    fn visit_unit<E>(self) -> Result<OptionValue, E> {
        Ok(OptionValue::Unset)
    }

    fn visit_none<E>(self) -> Result<OptionValue, E> {
        Ok(OptionValue::Unset)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<OptionValue, E> {
        Ok(flag.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<OptionValue, E> {
        Ok((number as f64).into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<OptionValue, E> {
        Ok((number as f64).into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<OptionValue, E> {
        Ok(number.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<OptionValue, E> {
        Ok(text.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<OptionValue, A::Error> {
        let entries = core::iter::from_fn(|| map.next_entry().transpose());
        entries.collect::<Result<Vec<_>, _>>().map(OptionValue::Table)
    }
}
