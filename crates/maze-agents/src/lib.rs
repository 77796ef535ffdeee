#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod crowd;
mod dice;
mod drawing;
mod moves;
mod pibt;
mod plan;

#[cfg(feature = "serde")]
pub use crowd::SavedCrowd;
pub use crowd::{Crowd, CrowdError, Move, Status, Unit};
pub use grid_core::{EdgeCost, Grid, Map, MapError, Portal, Scene};
pub use grid_geometry::{Direction8, Point, Size};
pub use maze_search::{Diagonals, Maze, Movement, Place, Preparation, SearchError};
pub use plan::{Agent, Fault, Outcome, Plan, PlanError, Planner, check};
