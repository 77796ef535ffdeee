//! A crowd, tick by tick. `ticking.rs` gives the order of the parts, and `world.rs` what they share.

mod arrival;
mod avoidance;
mod budget;
mod editing;
mod error;
mod flags;
mod member;
mod navigation;
mod path;
mod roster;
mod routing;
#[cfg(feature = "serde")]
mod saving;
mod slots;
mod ticking;
mod unit;
mod world;

pub use error::CrowdError;
pub use roster::Crowd;
#[cfg(feature = "serde")]
pub use saving::SavedCrowd;
pub use unit::{Move, Status, Unit};
