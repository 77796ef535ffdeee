//! Search spaces: what the states are, and the moves out of each.
//!
//! A [`Graph`] joins cells, and is a maze, a caller's rule or both. [`Motion`] makes a search space of one,
//! with a heading in each state if turns cost.

mod cell_costs;
mod cheapest;
mod configuration;
mod escape;
mod footprint;
mod formula;
mod goals;
mod graph;
mod links;
mod maze_graph;
mod motion;
mod moves;
mod patch;
mod profile;
mod rim;
mod rule;
mod ruled_maze;
mod states;
pub(crate) mod tiling;

pub(crate) use self::cheapest::Cheapest;
pub(crate) use self::configuration::{ConfigSpace, inside};
pub(crate) use self::escape::Escape;
pub(crate) use self::formula::Formula;
pub(crate) use self::goals::{Approach, Goal, Goals};
pub(crate) use self::graph::{Edge, FarEnd, Flow, Graph};
pub(crate) use self::links::Link;
pub(crate) use self::maze_graph::MazeGraph;
pub(crate) use self::motion::{BIAS, FREE, Motion, TIE, TurnModel, unless_free};
pub(crate) use self::patch::Patch;
pub(crate) use self::profile::Profile;
pub(crate) use self::rim::list_rim;
pub(crate) use self::rule::Memo;
pub use self::rule::Rule;
pub use self::ruled_maze::Move;
pub(crate) use self::ruled_maze::RuledMaze;
pub(crate) use self::states::StateTable;
