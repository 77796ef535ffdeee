//! Why a map was refused.

use grid_geometry::{HexLayout, Point, Size, SizeError};

/// Why a map could not be read or changed. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// The map would be empty or too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A point is not on the map.
    #[error("{point} is outside the {size} map")]
    #[non_exhaustive]
    Outside {
        /// The point given.
        point: Point,
        /// The map's size.
        size: Size,
    },
    /// A cost is not a positive number, or is too large to sum.
    #[error("the cost at {point} is {cost:?}; a cost must be above 0 and at most {limit:e}")]
    #[non_exhaustive]
    Cost {
        /// The cell.
        point: Point,
        /// The cost given.
        cost: f64,
        /// The highest cost allowed.
        limit: f64,
    },
    /// A row is longer or shorter than the first.
    #[error("line {line} has {length} cells, but the first has {expected}")]
    #[non_exhaustive]
    RaggedRow {
        /// The row's line.
        line: usize,
        /// Its length.
        length: usize,
        /// The first row's length.
        expected: usize,
    },
    /// A character is none of `#.SE`.
    #[error("line {line}, column {column}: {symbol:?} is not one of '#', '.', 'S' and 'E'")]
    #[non_exhaustive]
    UnknownSymbol {
        /// The character's line.
        line: usize,
        /// Its column.
        column: usize,
        /// The character.
        symbol: char,
    },
    /// There is more than one `S`.
    #[error("line {line}, column {column}: a second start; a map has at most one")]
    #[non_exhaustive]
    SecondStart {
        /// The second start's line.
        line: usize,
        /// Its column.
        column: usize,
    },
    /// A thin wall would be between two cells that share no side.
    #[error("a thin wall must be between two cells that share a side, and {a} and {b} do not")]
    #[non_exhaustive]
    NotNeighbors {
        /// One cell.
        a: Point,
        /// The other.
        b: Point,
    },
    /// The hexagons at opposite edges would not fit together.
    #[error(
        "{layout} hexagons wrap only with an even number of {}, so that shoved and unshoved ones \
         alternate across the seam; this map has {count}",
        if layout.shoves_rows() { "rows" } else { "columns" }
    )]
    #[non_exhaustive]
    OddHexWrap {
        /// The layout.
        layout: HexLayout,
        /// The number of rows or columns.
        count: u32,
    },
    /// A portal's entrance is its exit.
    #[error("the portal at {point} leads to its own cell")]
    #[non_exhaustive]
    PortalToItself {
        /// The cell.
        point: Point,
    },
    /// The map has as many portals as it may.
    #[error("a map has at most {limit} portals")]
    #[non_exhaustive]
    TooManyPortals {
        /// The most portals on a map.
        limit: usize,
    },
    /// A cost is negative, not a number or too large to sum, on a map where 0 is free.
    #[error("the cost at {point} is {cost:?}; a cost must be from 0 to {limit:e}")]
    #[non_exhaustive]
    FreeCost {
        /// The cell.
        point: Point,
        /// The cost given.
        cost: f64,
        /// The highest cost allowed.
        limit: f64,
    },
    /// A grid of values for the cells has another size than the map.
    #[error("the {what} are {size}, but the map is {expected}")]
    #[non_exhaustive]
    WrongSize {
        /// What the values are.
        what: &'static str,
        /// Their size.
        size: Size,
        /// The map's size.
        expected: Size,
    },
    /// A list has more or fewer values than the map has cells.
    #[error("there are {count} values, but the map is {size}")]
    #[non_exhaustive]
    WrongCount {
        /// The values given.
        count: usize,
        /// The map's size.
        size: Size,
    },
    /// There is no memory for one more value in each cell.
    #[error("there is not enough memory for {bytes} more bytes on this {size} map")]
    #[non_exhaustive]
    OutOfMemory {
        /// The map's size.
        size: Size,
        /// The bytes asked for.
        bytes: u64,
    },
    /// A height is infinite, or too large to sum.
    #[error("the height at {point} is {height:?}; a height must be within {limit:e} of 0")]
    #[non_exhaustive]
    Height {
        /// The cell.
        point: Point,
        /// The height given.
        height: f64,
        /// The greatest height or depth allowed.
        limit: f64,
    },
    /// A cell with no height would be open.
    #[error("{point} has no height, so it is a wall; give it a height before opening it")]
    #[non_exhaustive]
    NoHeight {
        /// The cell.
        point: Point,
    },
    /// A cell's width or height is not a positive number, or is too large.
    #[error(
        "a cell is {width:?} wide and {height:?} high; both must be above 0 and at most {limit:e}"
    )]
    #[non_exhaustive]
    CellSize {
        /// The width given.
        width: f64,
        /// The height given.
        height: f64,
        /// The longest side allowed.
        limit: f64,
    },
    /// A map would have both hexagons and a cell size.
    #[error("a cell size is for rectangles, and does not combine with hexagons")]
    CellSizeOnHexagons,
    /// An edge would be between two cells that no move joins.
    #[error("an edge must be between two neighbours on one floor, and {a} and {b} are not")]
    #[non_exhaustive]
    NotAnEdge {
        /// One cell.
        a: Point,
        /// The other.
        b: Point,
    },
    /// An edge's scale or extra is out of range.
    #[error(
        "the edge from {from} to {to} has the scale {scale:?} and the extra {extra:?}; a scale \
         must be above 0, an extra 0 or more, and both at most {limit:e}"
    )]
    #[non_exhaustive]
    EdgeCost {
        /// The cell left.
        from: Point,
        /// The cell entered.
        to: Point,
        /// The scale given.
        scale: f64,
        /// The extra given.
        extra: f64,
        /// The highest of either.
        limit: f64,
    },
    /// The list of floors is empty.
    #[error("a map needs at least one floor")]
    NoFloors,
    /// The columns cannot be shared equally among the floors.
    #[error("{width} columns are not {count} equal floors")]
    #[non_exhaustive]
    UnequalFloors {
        /// The map's width.
        width: u32,
        /// The number of floors asked for.
        count: u32,
    },
    /// A floor cannot be in one map with the others.
    #[error("floor {floor} {reason}, so the floors cannot be one map")]
    #[non_exhaustive]
    Floor {
        /// Its number, from 0.
        floor: usize,
        /// What is wrong with it.
        reason: &'static str,
    },
    /// A map would have both floors and a seam.
    #[error("floors do not combine with wrapping edges")]
    FloorsWrap,
    /// Shoved and unshoved columns would swap from one floor to the next.
    #[error(
        "{layout} hexagons need floors of an even width, and these are {width} wide; make each \
         floor hexagons before joining them"
    )]
    #[non_exhaustive]
    OddHexFloors {
        /// The layout.
        layout: HexLayout,
        /// Each floor's width.
        width: u32,
    },
    /// The thin wall between two floors would be removed.
    #[error("{a} and {b} are on different floors, which only stairs can join")]
    #[non_exhaustive]
    FloorBoundary {
        /// One cell.
        a: Point,
        /// The other.
        b: Point,
    },
    /// A floor's number is too high.
    #[error("there is no floor {floor}; the map has {count}, numbered from 0")]
    #[non_exhaustive]
    NoSuchFloor {
        /// The number given.
        floor: usize,
        /// The number of floors.
        count: usize,
    },
    /// A cell is not on its floor.
    #[error("{cell} is outside floor {floor}, which is {size}")]
    #[non_exhaustive]
    OutsideFloor {
        /// The floor.
        floor: usize,
        /// The cell given.
        cell: Point,
        /// Each floor's size.
        size: Size,
    },
}
