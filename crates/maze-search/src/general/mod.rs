//! A* cell by cell, which honours every option on a maze of any shape, or by a caller's rule.

mod a_star;
mod closest;
mod ties;
mod waypoints;

pub(crate) use self::a_star::{AStar, Leg};
pub(crate) use self::closest::Closest;
