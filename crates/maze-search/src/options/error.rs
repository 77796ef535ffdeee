//! Why an option was refused.

use alloc::string::String;
use alloc::vec::Vec;

use super::value::{OptionKind, OptionValue};

/// Why [`Options`](crate::Options) could not be set or used. Names are as the user spells them.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// No option has this name.
    #[error("{} is not an option; it must be one of {}", OptionValue::from(name.as_str()), known.join(", "))]
    #[non_exhaustive]
    Unknown {
        /// The name given.
        name: String,
        /// The valid names. A binding may add the options that it handles itself.
        known: Vec<String>,
    },
    /// The option does not take this value.
    #[error("{name} is {value}; it must be {kind}")]
    #[non_exhaustive]
    Value {
        /// The option.
        name: String,
        /// The value given.
        value: OptionValue,
        /// What the option takes.
        kind: OptionKind,
    },
    /// A length is in metres, on a map that has no resolution.
    #[error("this map has no scale in metres")]
    NoResolution,
    /// A length is a bare number under 1, on a map that has a resolution.
    #[error(
        "a length of {cells:?} counts cells, and is less than one; for metres, give \"{cells:?}m\""
    )]
    #[non_exhaustive]
    UnderOneCell {
        /// The number given.
        cells: f64,
    },
}

impl OptionError {
    pub(super) fn refusing(name: &str, value: &OptionValue, kind: OptionKind) -> Self {
        Self::Value { name: name.into(), value: value.clone(), kind }
    }

    /// Whether it is a `TypeError` in languages that have one: an unknown name, or a value of the
    /// wrong type. Otherwise the type is right, and the value is not.
    #[doc(hidden)]
    pub fn is_type_error(&self) -> bool {
        match self {
            Self::Unknown { .. } => true,
            Self::Value { value, kind, .. } => match (value, kind) {
                (OptionValue::Text(_), OptionKind::Choice(_) | OptionKind::Length) => false,
                (OptionValue::Text(_) | OptionValue::Table(_), OptionKind::Table) => false,
                (OptionValue::Number(number), OptionKind::Count) => number % 1.0 != 0.0,
                _ => true,
            },
            Self::NoResolution | Self::UnderOneCell { .. } => false,
        }
    }
}
