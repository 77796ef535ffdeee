use alloc::string::String;

use grid_geometry::{Size, SizeError};

use crate::Place;

/// Why a classic request cannot be made.
///
/// Rows and columns count from 1 at the top left, as the maze is written. Points are as given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClassicError {
    /// The maze is empty or too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A row is longer or shorter than the first.
    #[error("row {row} of the maze has {length} cells, but the first has {expected}")]
    #[non_exhaustive]
    RaggedRow {
        /// The row.
        row: usize,
        /// Its length.
        length: usize,
        /// The first row's length.
        expected: usize,
    },
    /// A cell is neither 0 nor 1.
    #[error("row {row}, column {column} of the maze is {value}; a cell is 0 (open) or 1 (blocked)")]
    #[non_exhaustive]
    UnknownCell {
        /// The cell's row.
        row: usize,
        /// Its column.
        column: usize,
        /// What it holds.
        value: u8,
    },
    /// The start or the end is not in the maze.
    #[error("the {place} [{x}, {y}] is outside the {size} maze")]
    #[non_exhaustive]
    Outside {
        /// Which of the two.
        place: Place,
        /// Its column, from the left.
        x: i64,
        /// Its row, from the bottom.
        y: i64,
        /// The maze's size.
        size: Size,
    },
    /// The start or the end is on a wall.
    #[error("the {place} [{x}, {y}] is on a wall; [0, 0] is the bottom left")]
    #[non_exhaustive]
    Blocked {
        /// Which of the two.
        place: Place,
        /// Its column, from the left.
        x: i64,
        /// Its row, from the bottom.
        y: i64,
    },
    /// A name is not that of a [`Heuristic`](crate::Heuristic).
    #[error("the heuristic {name:?} is not one of breadthFirst, depthFirst, linear and manhattan")]
    #[non_exhaustive]
    UnknownHeuristic {
        /// The name given, cut short if it is long.
        name: String,
    },
}
