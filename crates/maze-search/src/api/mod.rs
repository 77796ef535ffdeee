//! The types that a user keeps. They hold no search logic.

mod by_turns;
mod distances;
mod edits;
mod field;
mod field_query;
mod maze;
mod outcome;
mod patching;
mod preparation;
mod query;
mod rules;
mod searcher;
#[cfg(feature = "smooth")]
mod smoothing;
mod state_search;

pub use self::field::Field;
pub use self::field_query::FieldQuery;
pub use self::maze::Maze;
pub use self::outcome::Outcome;
pub use self::preparation::Preparation;
pub use self::query::Query;
pub use self::rules::{OnMaze, Pricing};
pub use self::searcher::{Searcher, solve};
pub use self::state_search::{StateRoute, StateSearch, solve_states};
