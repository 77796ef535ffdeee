use grid_core::MapError;
use grid_geometry::{Size, SizeError};

/// Why a file could not be read. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// The bytes are not text.
    #[error("this is not text in any known encoding")]
    NotText,
    /// The map would be empty or too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The map could not be made.
    #[error(transparent)]
    Map(#[from] MapError),
    /// The format asks for something else here.
    #[error("line {line}: expected {expected}, but found {found}")]
    #[non_exhaustive]
    Expected {
        /// The line.
        line: usize,
        /// What belongs there.
        expected: &'static str,
        /// What is there.
        found: String,
    },
    /// A start or an end from the options is not on the map.
    #[error("the {role} ({x}, {y}) is outside the {size} map")]
    #[non_exhaustive]
    Outside {
        /// `"start"` or `"end"`.
        role: &'static str,
        /// Its `x`, as given.
        x: i64,
        /// Its `y`, as given.
        y: i64,
        /// The map's size.
        size: Size,
    },
}

impl FormatError {
    pub(crate) fn expected(line: usize, expected: &'static str, found: &str) -> Self {
        Self::Expected { line, expected, found: format!("{found:?}") }
    }
}
