//! The types that a user keeps, and the planner that picks a method for each query.

mod checks;
mod cost_range;
mod field;
mod field_query;
mod head_start;
mod history;
mod layer;
mod maze;
mod outcome;
mod planner;
mod preparation;
mod query;
mod repair;
mod resume;
mod searcher;
#[cfg(feature = "smooth")]
mod smoothing;
mod state_search;
mod trip;

pub use self::field::Field;
pub use self::field_query::FieldQuery;
pub use self::maze::Maze;
pub use self::outcome::Outcome;
pub use self::preparation::Preparation;
pub use self::query::Query;
pub use self::searcher::{Searcher, solve};
pub use self::state_search::{StateRoute, StateSearch, solve_states};
