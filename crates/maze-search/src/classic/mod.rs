//! The interface of the npm package `snake`, whose points count from the bottom left.

mod clock;
mod error;
mod heuristic;
mod request;
mod result;
#[cfg(feature = "serde")]
mod wire;

pub use error::ClassicError;
pub use heuristic::Heuristic;
pub use request::ClassicRequest;
pub use result::ClassicResult;
