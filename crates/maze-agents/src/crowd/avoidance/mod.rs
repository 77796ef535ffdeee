//! Local avoidance: how units that have paths get past one another.

pub(super) mod corridors;
mod detours;
pub(super) mod jams;
pub(super) mod retreats;
pub(super) mod right_of_way;
pub(super) mod scripts;
pub(super) mod steering;
