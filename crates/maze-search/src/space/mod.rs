//! Search spaces: what the states are, and the moves out of each.
//!
//! A [`Graph`] joins cells, and is a maze or a caller's rule. [`Motion`] makes a search space of one,
//! with a heading in each state if turns cost.

mod configuration;
mod footprint;
mod goals;
mod graph;
mod maze_graph;
mod motion;
mod rim;
mod rule;
mod states;

pub(crate) use self::configuration::{ConfigSpace, Profile, inside};
pub(crate) use self::goals::{Approach, Goal, Goals};
pub(crate) use self::graph::{FarEnd, Flow, Graph};
pub(crate) use self::maze_graph::MazeGraph;
pub(crate) use self::motion::{Motion, Pace, TIE};
pub(crate) use self::rim::list_rim;
pub(crate) use self::rule::Memo;
pub use self::rule::Rule;
pub(crate) use self::states::StateTable;
