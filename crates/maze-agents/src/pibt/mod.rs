//! One tick for every agent, which a crowd and a whole plan both build on.

mod floor;
mod guide;
mod step;
mod swap;

pub(crate) use floor::{Cell, Floor, NONE};
pub(crate) use guide::Guide;
pub(crate) use step::{Pibt, is_free};
