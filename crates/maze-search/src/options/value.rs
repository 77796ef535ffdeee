//! The values that users give, and how each type of option is read from one.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use grid_geometry::{Direction, Direction8};

use super::error::OptionError;
use super::length::{Length, decimal};
use crate::names::{SHOWN_LETTERS, parse};
use crate::{Algorithm, Diagonals, Slope, StepCost};

/// The most entries of a table that an error quotes.
const SHOWN_ENTRIES: usize = 8;

/// An option's value, as a binding or the command passes it in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum OptionValue {
    /// `None`, `null` or `undefined`, which stands for the default.
    Unset,
    /// True or false.
    Flag(bool),
    /// Any number, whole or not.
    Number(f64),
    /// A string.
    Text(String),
    /// A dictionary or an object: each key with its value.
    Table(Vec<(Self, Self)>),
    /// A value of a type that no option takes. The text describes it for the error, such as `an array`.
    Other(String),
}

impl From<bool> for OptionValue {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<f64> for OptionValue {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for OptionValue {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => f.write_str("unset"),
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Number(number) => f.write_str(format!("{number:?}").trim_end_matches(".0")),
            Self::Text(text) => write!(f, "{:?}", format!("{text:.SHOWN_LETTERS$}")),
            Self::Table(entries) => {
                f.write_str("{")?;
                for (at, (key, value)) in entries.iter().take(SHOWN_ENTRIES).enumerate() {
                    write!(f, "{}{key}: {value}", if at == 0 { "" } else { ", " })?;
                }
                f.write_str(if entries.len() > SHOWN_ENTRIES { ", …}" } else { "}" })
            }
            Self::Other(shown) => write!(f, "{shown:.SHOWN_LETTERS$}"),
        }
    }
}

/// The values that an option takes. It prints as a phrase, such as `a number`.
///
/// It is exhaustive, so that code which generates flags or types must handle a new kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionKind {
    /// True or false, or 1 or 0.
    Flag,
    /// Any number.
    Number,
    /// A whole number that fits a `u32`.
    Count,
    /// A number of cells, or text such as `0.22m`.
    Length,
    /// One of these names, in any letter case and with `_` for `-`.
    Choice(Vec<&'static str>),
    /// A cost for each of some areas: an [`OptionValue::Table`], or text such as `1=3,5=inf`. JSON has
    /// no infinity, so a cost may be the text `inf` in a table too.
    Table,
}

impl fmt::Display for OptionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag => f.write_str("true or false"),
            Self::Number => f.write_str("a number"),
            Self::Count => write!(f, "a whole number from 0 to {}", u32::MAX),
            Self::Length => f.write_str("a number of cells, such as 1.5, or on a ROS map \"0.2m\""),
            Self::Choice(names) => write!(f, "one of {}", names.join(", ")),
            Self::Table => {
                f.write_str("areas from 0 to 255, each once and with a cost, such as \"1=3,5=inf\"")
            }
        }
    }
}

/// The type of a field in a struct of options: `bool`, or an `Option` of a [`FromValue`].
pub(super) trait Slot {
    fn kind() -> OptionKind
    where
        Self: Sized;

    fn fill(&mut self, name: &str, value: &OptionValue) -> Result<(), OptionError>;
}

impl Slot for bool {
    fn kind() -> OptionKind {
        OptionKind::Flag
    }

    fn fill(&mut self, name: &str, value: &OptionValue) -> Result<(), OptionError> {
        *self = match *value {
            OptionValue::Flag(flag) => flag,
            OptionValue::Number(1.0) => true,
            OptionValue::Number(0.0) | OptionValue::Unset => false,
            _ => return Err(OptionError::refusing(name, value, OptionKind::Flag)),
        };
        Ok(())
    }
}

impl<T: FromValue> Slot for Option<T> {
    fn kind() -> OptionKind {
        T::kind()
    }

    fn fill(&mut self, name: &str, value: &OptionValue) -> Result<(), OptionError> {
        let read =
            || T::from_value(value).ok_or_else(|| OptionError::refusing(name, value, T::kind()));
        *self = (*value != OptionValue::Unset).then(read).transpose()?;
        Ok(())
    }
}

/// The type of an option that is not a flag.
pub(super) trait FromValue: Sized {
    fn kind() -> OptionKind;
    fn from_value(value: &OptionValue) -> Option<Self>;
}

impl FromValue for f64 {
    fn kind() -> OptionKind {
        OptionKind::Number
    }

    fn from_value(value: &OptionValue) -> Option<Self> {
        if let OptionValue::Number(number) = *value { Some(number) } else { None }
    }
}

impl FromValue for u32 {
    fn kind() -> OptionKind {
        OptionKind::Count
    }

    fn from_value(value: &OptionValue) -> Option<Self> {
        let number = f64::from_value(value)?;
        Some(number as Self).filter(|&count| f64::from(count) == number)
    }
}

impl FromValue for Length {
    fn kind() -> OptionKind {
        OptionKind::Length
    }

    fn from_value(value: &OptionValue) -> Option<Self> {
        match text(value) {
            Some(text) => decimal(text.trim().strip_suffix('m')?.trim()).map(Self::Metres),
            None => f64::from_value(value).map(Self::Cells),
        }
    }
}

impl FromValue for Direction8 {
    fn kind() -> OptionKind {
        OptionKind::Choice(Self::ALL.map(Self::name).into())
    }

    fn from_value(value: &OptionValue) -> Option<Self> {
        let text = text(value)?;
        let by_letter = text.parse().ok().and_then(Direction::from_letter).map(Self::from);
        by_letter.or_else(|| parse(text, &Self::ALL, Self::name).ok())
    }
}

/// For enums that have `ALL`, `name` and `FromStr`.
macro_rules! choices {
    ($($choice:ty),+) => {$(
        impl FromValue for $choice {
            fn kind() -> OptionKind {
                OptionKind::Choice(Self::ALL.iter().copied().map(Self::name).collect())
            }

            fn from_value(value: &OptionValue) -> Option<Self> {
                text(value)?.parse().ok()
            }
        }
    )+};
}

choices!(Algorithm, Diagonals, Slope, StepCost);

fn text(value: &OptionValue) -> Option<&str> {
    if let OptionValue::Text(text) = value { Some(text) } else { None }
}
