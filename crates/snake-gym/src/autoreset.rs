//! When a game whose episode is over starts the next.

use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use crate::GymError;

/// When a game whose episode is over starts the next, as Gymnasium's `AutoresetMode` defines it.
///
/// ```
/// use snake_gym::Autoreset;
///
/// assert_eq!("same-step".parse(), Ok(Autoreset::SameStep));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "AutoresetMode")]
pub enum Autoreset {
    /// The step that ends an episode gives its last observation. The next step ignores the game's
    /// action and gives the new episode's first observation, a reward of 0 and neither flag.
    #[default]
    NextStep,
    /// The step that ends an episode gives its reward and flags with the new episode's first
    /// observation. The last one goes to [`final_observations`](crate::Buffers::final_observations).
    SameStep,
    /// The caller must [reset the game](crate::Gym::reset_game) before the next step.
    Disabled,
}

impl Autoreset {
    /// Every mode.
    pub const ALL: &[Self] = &[Self::NextStep, Self::SameStep, Self::Disabled];

    /// The name that `Display` writes and `FromStr` reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::NextStep => "next-step",
            Self::SameStep => "same-step",
            Self::Disabled => "disabled",
        }
    }
}

impl fmt::Display for Autoreset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Autoreset {
    type Err = GymError;

    fn from_str(name: &str) -> Result<Self, GymError> {
        let mode = Self::ALL.iter().copied().find(|mode| mode.name() == name);
        mode.ok_or_else(|| GymError::UnknownAutoreset { name: String::from(name) })
    }
}
