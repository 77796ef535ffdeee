//! Why a crowd refused a change.

use grid_core::MapError;
use grid_geometry::{Point, Size};
use maze_search::SearchError;

use super::unit::Unit;

/// Why a crowd refused a change, which leaves it as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CrowdError {
    /// A unit's cell or goal is not in the maze.
    #[error("{point} is outside the {size} maze")]
    #[non_exhaustive]
    Outside {
        /// The point.
        point: Point,
        /// The maze's size.
        size: Size,
    },
    /// A unit would be added on a wall.
    #[error("{point} is a wall")]
    #[non_exhaustive]
    Blocked {
        /// The point.
        point: Point,
    },
    /// A unit, or something that blocks one, would be put where a unit stands.
    #[error("{unit} is on {point}")]
    #[non_exhaustive]
    Occupied {
        /// The point.
        point: Point,
        /// The unit that is there.
        unit: Unit,
    },
    /// The unit has been removed, or was never added.
    #[error("there is no {unit}")]
    #[non_exhaustive]
    Unknown {
        /// The unit.
        unit: Unit,
    },
    /// A unit would be added where it does not fit, or on an area that it cannot enter.
    #[error("a unit of size {size} with this movement cannot stand on {point}")]
    #[non_exhaustive]
    DoesNotFit {
        /// The unit's top-left cell.
        point: Point,
        /// The cells on its side.
        size: u32,
    },
    /// A movement has something that a crowd cannot honour.
    #[error("a crowd's unit cannot have {option}")]
    #[non_exhaustive]
    Unsupported {
        /// What it has.
        option: &'static str,
    },
    /// The units would have too many different movements.
    #[error("a crowd's units may have at most {limit} different movements at once")]
    #[non_exhaustive]
    TooManyMovements {
        /// The most.
        limit: usize,
    },
    /// A saved crowd is not one that a crowd could have written.
    #[error("the saved crowd is damaged: {reason}")]
    #[non_exhaustive]
    Damaged {
        /// What is wrong with it.
        reason: &'static str,
    },
    /// The maze refused an edit.
    #[error(transparent)]
    Map(#[from] MapError),
    /// The maze cannot be searched with this movement.
    #[error(transparent)]
    Search(#[from] SearchError),
}
