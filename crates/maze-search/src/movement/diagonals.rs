use core::fmt;
use core::ops::{BitAnd, BitOr, Not};
use core::str::FromStr;

use crate::names::{NameError, parse};

/// When a move may be diagonal, going by the two cells that it passes between.
///
/// ```
/// use maze_search::Diagonals;
///
/// assert_eq!("no-corners".parse(), Ok(Diagonals::NoCorners));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Diagonals {
    /// No move is diagonal.
    #[default]
    Never,
    /// Both cells must be open. This is the rule of the Moving AI benchmarks.
    NoCorners,
    /// At least one must be open.
    OneCorner,
    /// Both may be walls.
    Always,
}

impl Diagonals {
    /// Every rule.
    pub const ALL: &[Self] = &[Self::Never, Self::NoCorners, Self::OneCorner, Self::Always];

    /// The name that it prints as, and is parsed from.
    pub const fn name(self) -> &'static str {
        ["never", "no-corners", "one-corner", "always"][self as usize]
    }

    /// The corner rule: whether a diagonal is allowed, given whether each cell beside it is open.
    /// It takes one answer as a `bool`, or 64 as the bits of a word.
    #[inline(always)]
    pub(crate) fn passes<T>(self, one: T, other: T) -> T
    where
        T: Copy + Not<Output = T> + BitAnd<Output = T> + BitOr<Output = T>,
    {
        match self {
            Self::Never => one & !one,
            Self::NoCorners => one & other,
            Self::OneCorner => one | other,
            Self::Always => one | !one,
        }
    }

    /// Whether a diagonal may pass a wall's corner.
    pub(crate) fn cuts_corners(self) -> bool {
        self.passes(true, false)
    }
}

impl fmt::Display for Diagonals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Diagonals {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        parse(name, Self::ALL, Self::name)
    }
}
