use core::fmt;

use grid_geometry::{Point, Size, SizeError};

/// Why a game could not be set up. Pieces, lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The board would be empty or too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A listed piece of food is not on the board.
    #[error("food piece {piece} at {} is outside the board, {}", RowCol(*.point), Extent(*.size))]
    #[non_exhaustive]
    FoodOutside {
        /// Its place in the list.
        piece: usize,
        /// Where it would be.
        point: Point,
        /// The board's size.
        size: Size,
    },
    /// A listed piece of food is in a wall.
    #[error("food piece {piece} at {} is in a wall", RowCol(*.point))]
    #[non_exhaustive]
    FoodInWall {
        /// Its place in the list.
        piece: usize,
        /// Where it would be.
        point: Point,
    },
    /// The start is not on the board.
    #[error("the start at {} is outside the board, {}", RowCol(*.point), Extent(*.size))]
    #[non_exhaustive]
    StartOutside {
        /// The start.
        point: Point,
        /// The board's size.
        size: Size,
    },
    /// The start is in a wall.
    #[error("the start at {} is in a wall", RowCol(*.point))]
    #[non_exhaustive]
    StartInWall {
        /// The start.
        point: Point,
    },
    /// The level is all wall.
    #[error("the level has no open cell for the snake to start on")]
    NoOpenCell,
    /// A character names no direction.
    #[error("line {line}, column {column} of the moves: {symbol:?} is not one of U, D, L and R")]
    #[non_exhaustive]
    UnknownMove {
        /// The character's line within the moves.
        line: usize,
        /// Its column.
        column: usize,
        /// The character.
        symbol: char,
    },
}

struct RowCol(Point);

impl fmt::Display for RowCol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0.to_row_col())
    }
}

struct Extent(Size);

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = self.0.bounds().bottom_right();
        write!(f, "where [row, col] runs from [0, 0] to {}", RowCol(last))
    }
}
