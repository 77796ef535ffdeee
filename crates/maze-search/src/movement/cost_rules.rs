//! The named choices in the formula for a move's cost.

use core::fmt;
use core::str::FromStr;

use crate::names::{NameError, parse};

/// Which cells a move pays for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepCost {
    /// The cell that it enters, as in most games.
    #[default]
    Entered,
    /// The mean of the cell that it leaves and the cell that it enters, as in GIS tools.
    Mean,
}

impl StepCost {
    /// Every rule.
    pub const ALL: &[Self] = &[Self::Entered, Self::Mean];

    /// The name that it prints as, and is parsed from.
    pub const fn name(self) -> &'static str {
        ["entered", "mean"][self as usize]
    }
}

impl fmt::Display for StepCost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for StepCost {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        parse(name, Self::ALL, Self::name)
    }
}

/// What a move's gradient multiplies its cost by, on a map with heights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Slope {
    /// Nothing.
    #[default]
    None,
    /// Tobler's hiking function, scaled so that level ground keeps its cost:
    /// exp(3.5 × (|s + 0.05| − 0.05)), where s is the height gained over the move's length.
    Tobler,
}

impl Slope {
    /// Every function.
    pub const ALL: &[Self] = &[Self::None, Self::Tobler];

    /// The name that it prints as, and is parsed from.
    pub const fn name(self) -> &'static str {
        ["none", "tobler"][self as usize]
    }
}

impl fmt::Display for Slope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Slope {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        parse(name, Self::ALL, Self::name)
    }
}
