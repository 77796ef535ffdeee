//! The options of routes and fields, declared once for the command and every binding.

mod declare;
mod error;
mod length;
mod search;
mod table;
mod value;
#[cfg(feature = "serde")]
mod wire;

pub use self::declare::{Declaration, Options, Spelling};
pub use self::error::OptionError;
pub use self::length::Length;
pub use self::search::{FieldOptions, MovementOptions, RouteOptions, SearchOptions};
pub use self::value::{OptionKind, OptionValue};
