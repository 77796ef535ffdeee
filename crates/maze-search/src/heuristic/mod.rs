//! Lower bounds on the cost of finishing a route.

mod anchors;
mod distance;
mod estimate;
mod portals;

pub(crate) use self::anchors::{Anchor, Anchors};
pub(crate) use self::distance::{Distance, LeastCosts, Plane, Target, greater, lesser};
pub(crate) use self::estimate::Estimate;
pub(crate) use self::portals::Portals;
