use grid_core::MapError;
use grid_geometry::{Size, SizeError};

use crate::Format;

/// How much of a file's text an error repeats.
const SHOWN_CHARACTERS: usize = 40;

/// Why a file could not be read. Lines, rows and columns count from 1.
///
/// In a table or an array, a column is a cell's place in its row.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// The bytes are neither text nor a known kind of picture.
    #[error("this is neither text nor a PNG, JPEG, PGM or PBM picture")]
    NotText,
    /// There are no cells.
    #[error("there is no maze here: the file has no rows of cells")]
    Empty,
    /// The map would be too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The map could not be made.
    #[error(transparent)]
    Map(#[from] MapError),
    /// There is too much of something.
    #[error("line {line}: the file is past the limit of {limit} {things}")]
    #[non_exhaustive]
    PastLimit {
        /// The line where the limit was passed.
        line: usize,
        /// The most allowed.
        limit: u64,
        /// Of what.
        things: &'static str,
    },
    /// The format asks for something else here.
    #[error("line {line}: expected {expected}, but found {found}")]
    #[non_exhaustive]
    Expected {
        /// The line.
        line: usize,
        /// What belongs there.
        expected: &'static str,
        /// What is there.
        found: String,
    },
    /// A cell is none of the known symbols.
    #[error("line {line}, column {column}: {symbol:?} is not a wall, an open cell or a marker")]
    #[non_exhaustive]
    UnknownSymbol {
        /// The cell's line.
        line: usize,
        /// Its column.
        column: usize,
        /// What it holds, cut short if it is long.
        symbol: String,
    },
    /// A table that writes out its open cells has a blank among them.
    #[error("line {line}, column {column}: the cell is empty")]
    #[non_exhaustive]
    EmptyCell {
        /// The cell's line.
        line: usize,
        /// Its column.
        column: usize,
    },
    /// A number is neither 0 nor 1, and numbers are not being read as costs.
    #[error("line {line}, column {column}: {number:?} is neither 0 (open) nor 1 (wall)")]
    #[non_exhaustive]
    UnexpectedCost {
        /// The cell's line.
        line: usize,
        /// Its column.
        column: usize,
        /// The number.
        number: f64,
    },
    /// A cost is negative, not a number, or too large to sum.
    #[error(
        "line {line}, column {column}: the cost is {cost:?}; it must be from 0 (a wall) to {limit:e}"
    )]
    #[non_exhaustive]
    Cost {
        /// The cell's line.
        line: usize,
        /// Its column.
        column: usize,
        /// The cost given.
        cost: f64,
        /// The highest cost allowed.
        limit: f64,
    },
    /// A row is longer or shorter than the first, or than the file's header says.
    #[error("line {line}: row {row} has {length} {}, but {} {expected}", if *.length == 1 { "cell" } else { "cells" }, if *.by_header { "the header says" } else { "row 1 has" })]
    #[non_exhaustive]
    RaggedRow {
        /// The row's line.
        line: usize,
        /// The row.
        row: usize,
        /// Its length.
        length: usize,
        /// The length that it should have.
        expected: usize,
        /// Whether a header set that length.
        by_header: bool,
    },
    /// There are more or fewer rows than the file's header says.
    #[error("the map has {rows} rows, but the header says {expected}")]
    #[non_exhaustive]
    WrongHeight {
        /// The rows in the file.
        rows: usize,
        /// The rows that there should be.
        expected: usize,
    },
    /// The file marks more than one start, and the options give none.
    #[error("line {line}, column {column}: a second start; a maze has only one")]
    #[non_exhaustive]
    SecondStart {
        /// The second start's line.
        line: usize,
        /// Its column.
        column: usize,
    },
    /// The file can be read in two ways. [`ReadOptions::format`](crate::ReadOptions::format) settles it.
    #[error("line {line}: {doubt}")]
    #[non_exhaustive]
    Ambiguous {
        /// The line that raises the doubt.
        line: usize,
        /// The two readings, in words.
        doubt: &'static str,
        /// The formats that settle it, one way or the other.
        formats: &'static [Format],
    },
    /// A picture is broken, or of a kind that cannot be read.
    #[error("cannot read the picture: {cause}")]
    #[non_exhaustive]
    Picture {
        /// What went wrong.
        cause: String,
    },
    /// The start from the options is not on the map.
    #[error("the start ({x}, {y}) is outside the {size} map")]
    #[non_exhaustive]
    StartOutside {
        /// Its `x`, as given.
        x: i64,
        /// Its `y`, as given.
        y: i64,
        /// The map's size.
        size: Size,
    },
    /// An end from the options is not on the map.
    #[error("the end ({x}, {y}) is outside the {size} map")]
    #[non_exhaustive]
    EndOutside {
        /// Its `x`, as given.
        x: i64,
        /// Its `y`, as given.
        y: i64,
        /// The map's size.
        size: Size,
    },
}

impl FormatError {
    pub(crate) fn expected(line: usize, expected: &'static str, found: &str) -> Self {
        let found =
            if found.is_empty() { "nothing".to_owned() } else { format!("{:?}", excerpt(found)) };
        Self::Expected { line, expected, found }
    }
}

pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(SHOWN_CHARACTERS) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}
