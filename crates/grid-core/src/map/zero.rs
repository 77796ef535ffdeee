//! What a cost of 0 means.

use core::fmt;
use core::str::FromStr;

/// What a cell that costs 0 is.
///
/// ```
/// use grid_core::Zero;
///
/// assert_eq!("free".parse(), Ok(Zero::Free));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Zero {
    /// A wall, as in most games.
    #[default]
    Wall,
    /// Open, and free to cross, as in GIS tools.
    Free,
}

/// A name that is no [`Zero`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("zero is one of wall and free")]
#[non_exhaustive]
pub struct ParseZeroError;

impl Zero {
    /// Both meanings.
    pub const ALL: [Self; 2] = [Self::Wall, Self::Free];

    /// `wall` or `free`.
    pub const fn name(self) -> &'static str {
        ["wall", "free"][self as usize]
    }
}

impl FromStr for Zero {
    type Err = ParseZeroError;

    fn from_str(name: &str) -> Result<Self, ParseZeroError> {
        Self::ALL.into_iter().find(|zero| zero.name() == name).ok_or(ParseZeroError)
    }
}

impl fmt::Display for Zero {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
