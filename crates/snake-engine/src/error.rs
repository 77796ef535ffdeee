//! Why a game could not be set up.

use core::fmt;

use grid_geometry::{Point, Size, SizeError};

/// Why a game could not be set up. Pieces, cells, lines and columns count from 1.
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
        /// Its number in the list.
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
        /// Its number in the list.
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
    /// The level has something that the rules of snake do not cover.
    #[error("the level has {feature}, which snake cannot be played with")]
    #[non_exhaustive]
    UnsupportedLevel {
        /// What it has, in words.
        feature: &'static str,
    },
    /// A starting body has no cells.
    #[error("the body has no cells; it needs at least its head")]
    EmptyBody,
    /// A cell of a starting body is not on the board.
    #[error("cell {cell} of the body, at {}, is outside the board, {}", RowCol(*.point), Extent(*.size))]
    #[non_exhaustive]
    BodyOutside {
        /// Its number in the body, from the head.
        cell: usize,
        /// Where it is.
        point: Point,
        /// The board's size.
        size: Size,
    },
    /// A cell of a starting body is in a wall.
    #[error("cell {cell} of the body, at {}, is in a wall", RowCol(*.point))]
    #[non_exhaustive]
    BodyInWall {
        /// Its number in the body, from the head.
        cell: usize,
        /// Where it is.
        point: Point,
    },
    /// A starting body lists a cell twice.
    #[error("cell {cell} of the body, at {}, is listed twice", RowCol(*.point))]
    #[non_exhaustive]
    BodyOverlaps {
        /// Its number in the body, from the head.
        cell: usize,
        /// Where it is.
        point: Point,
    },
    /// A cell of a starting body is not one move from the one before it.
    #[error("cell {cell} of the body, at {}, is not next to the one before it", RowCol(*.point))]
    #[non_exhaustive]
    BodyBroken {
        /// Its number in the body, from the head.
        cell: usize,
        /// Where it is.
        point: Point,
    },
    /// A starting position's piece is outside the board, in a wall or under the snake.
    #[error("the position's food at {} is not on a free cell", RowCol(*.point))]
    #[non_exhaustive]
    FoodNotFree {
        /// Where it would be.
        point: Point,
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
