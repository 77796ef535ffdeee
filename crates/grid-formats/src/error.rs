//! Why a file could not be read.

use std::fmt::Display;

use grid_core::MapError;
use grid_geometry::{Size, SizeError};

use crate::choices::{Format, Setting};

/// Why a file could not be read. Lines, rows and columns count from 1.
///
/// In a table or an array, a column is a cell's place in its row.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// The bytes are neither text nor a known kind of picture.
    #[error(
        "this is neither text nor a picture or an array of a known kind; if it is text, save it as UTF-8"
    )]
    NotText,
    /// Some cells are in another encoding.
    #[error("line {line}: a character is not UTF-8; save the file as UTF-8")]
    #[non_exhaustive]
    NotUtf8 {
        /// The first such cell's line.
        line: usize,
    },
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
        /// The first dozen such symbols in the file, each with the number of cells that hold it.
        unknown: Vec<(String, u64)>,
        /// The symbols in the file that are known as walls.
        walls: String,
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
    /// A cost is not a number, or too large to sum.
    #[error(
        "line {line}, column {column}: the cost is {cost:?}; it must be a number up to {limit:e}"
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
    /// The file is of a known kind that is not read.
    #[error("this is {kind}, which cannot be read; {advice}")]
    #[non_exhaustive]
    Unsupported {
        /// What it is.
        kind: &'static str,
        /// How to get a file that can be read.
        advice: &'static str,
    },
    /// The file breaks the rules of its format, or is past one of that format's limits.
    #[error("{cause}")]
    #[non_exhaustive]
    Invalid {
        /// The format that it was read as.
        format: Format,
        /// What is wrong.
        cause: String,
    },
    /// A file that this one refers to could not be had.
    #[error("cannot read {path:?}, which the file refers to: {cause}")]
    #[non_exhaustive]
    Reference {
        /// The path, as the file writes it.
        path: String,
        /// Why not.
        cause: String,
    },
    /// The system has no room for the file's cells.
    #[error("there is not enough memory for the {bytes} bytes that reading it takes")]
    #[non_exhaustive]
    OutOfMemory {
        /// The bytes asked for.
        bytes: u64,
    },
    /// The heights are not of the map's cells.
    #[error("the heights do not line up with the map: {misfit}")]
    #[non_exhaustive]
    Misaligned {
        /// How the two differ.
        misfit: String,
    },
    /// An option is needed for this file, or the one given is malformed or does not fit it.
    #[error("{cause}")]
    #[non_exhaustive]
    Option {
        /// The option to give or to change.
        setting: Setting,
        /// What is wrong, with the choices that the file offers.
        cause: String,
        /// The names of the level's layers, if naming some of them would settle it.
        layers: Vec<String>,
    },
}

impl FormatError {
    pub(crate) fn expected(line: usize, expected: &'static str, found: &str) -> Self {
        let found = if found.is_empty() {
            "nothing".to_owned()
        } else {
            format!("{:?}", excerpt(found, 40))
        };
        Self::Expected { line, expected, found }
    }

    pub(crate) fn invalid(format: Format, cause: impl Display) -> Self {
        Self::Invalid { format, cause: excerpt(&cause.to_string(), 300) }
    }

    pub(crate) fn option(setting: Setting, value: &str, cause: impl Display) -> Self {
        Self::needs(setting, format!("{:?}: {cause}", excerpt(value, 40)))
    }

    pub(crate) fn needs(setting: Setting, cause: String) -> Self {
        Self::Option { setting, cause, layers: Vec::new() }
    }
}

/// `text`, cut short if it has more than `most` characters.
pub(crate) fn excerpt(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}
