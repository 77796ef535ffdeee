//! The moves that each kind of unit can make, and small searches over them.

pub(super) mod directions;
pub(super) mod kind;
pub(super) mod nav_grid;
pub(super) mod one_way;
pub(super) mod rejoining;
pub(super) mod search_tree;
pub(super) mod space;
