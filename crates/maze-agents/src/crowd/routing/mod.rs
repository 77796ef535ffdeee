//! Finding units their paths, within a tick's budget.

pub(super) mod flow_field;
pub(super) mod pathfinder;
pub(super) mod router;
pub(super) mod validation;
