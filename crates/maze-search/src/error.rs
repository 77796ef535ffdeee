use core::fmt;

use grid_geometry::{Point, Size};

use crate::Algorithm;

/// Which of a query's points an error is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// The start of a route.
    Start,
    /// An end of a route.
    End,
    /// A cell that a route must pass.
    Waypoint,
    /// A source of a field.
    Source,
    /// A cell that an overlay adds to.
    Overlay,
    /// A cell of a zone of control.
    Zone,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Start => "start",
            Self::End => "end",
            Self::Waypoint => "waypoint",
            Self::Source => "source",
            Self::Overlay => "overlay's cell",
            Self::Zone => "zone of control",
        })
    }
}

/// Why a search could not be made. Finding no route is an [`Outcome`](crate::Outcome), not an error.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// There is no start, no end or no source.
    #[error("there is no {place}")]
    #[non_exhaustive]
    Missing {
        /// What is missing.
        place: Place,
    },
    /// A point is not in the maze.
    #[error("the {place} {point} is outside the {size} maze")]
    #[non_exhaustive]
    Outside {
        /// What the point is for.
        place: Place,
        /// The point.
        point: Point,
        /// The maze's size.
        size: Size,
    },
    /// A point is on a wall.
    #[error("the {place} {point} is on a wall")]
    #[non_exhaustive]
    Blocked {
        /// What the point is for.
        place: Place,
        /// The point.
        point: Point,
    },
    /// The agent would overlap a wall or the edge.
    #[error("an agent of size {agent_size} does not fit at the {place} {point}")]
    #[non_exhaustive]
    DoesNotFit {
        /// What the point is for.
        place: Place,
        /// The agent's top-left cell.
        point: Point,
        /// The cells on its side.
        agent_size: u32,
    },
    /// The algorithm named would have to ignore part of the query or the maze.
    #[error("{algorithm} cannot honour {option}")]
    #[non_exhaustive]
    Unsupported {
        /// The algorithm.
        algorithm: Algorithm,
        /// What it cannot honour, in words.
        option: &'static str,
    },
    /// A maze cannot be prepared for this kind of search.
    #[error("a prepared maze cannot honour {option}")]
    #[non_exhaustive]
    NotPreparable {
        /// What it cannot honour, in words.
        option: &'static str,
    },
    /// The cost of a diagonal is not a positive number, or is too large to sum.
    #[error("the diagonal cost is {cost:?}; it must be above 0 and at most {limit:e}")]
    #[non_exhaustive]
    DiagonalCost {
        /// The cost given.
        cost: f64,
        /// The highest cost allowed.
        limit: f64,
    },
    /// The cost of a turn is negative, not a number, or too large to sum.
    #[error("the turn cost is {cost:?}; it must be from 0 to {limit:e}")]
    #[non_exhaustive]
    TurnCost {
        /// The cost given.
        cost: f64,
        /// The highest cost allowed.
        limit: f64,
    },
    /// The cost of climbing is negative, not a number, or too large to sum.
    #[error("the climb cost is {cost:?}; it must be from 0 to {limit:e}")]
    #[non_exhaustive]
    ClimbCost {
        /// The cost given.
        cost: f64,
        /// The highest cost allowed.
        limit: f64,
    },
    /// The limit on a step up or down is negative or not a number.
    #[error("the maximum {what} is {height:?}; it must be 0 or more")]
    #[non_exhaustive]
    HeightLimit {
        /// "climb" or "drop".
        what: &'static str,
        /// The height given.
        height: f64,
    },
    /// An area's cost is not a positive number, or is too large to sum.
    #[error("area {area} costs {cost:?}; that must be above 0 and at most {limit:e}, or infinity")]
    #[non_exhaustive]
    AreaCost {
        /// The area.
        area: u8,
        /// The cost given.
        cost: f64,
        /// The highest finite cost allowed.
        limit: f64,
    },
    /// An overlay's cost is negative, not a number, or too large to sum.
    #[error("the overlay adds {cost:?} at {point}; that must be from 0 to {limit:e}, or infinity")]
    #[non_exhaustive]
    OverlayCost {
        /// The cell.
        point: Point,
        /// The cost given.
        cost: f64,
        /// The highest finite cost allowed.
        limit: f64,
    },
    /// A turn's movement points, or those already spent, are out of range.
    #[error(
        "a turn has {points:?} movement points, with {spent:?} spent; it must have above 0 and at \
         most {limit:e}, with from 0 to all of them spent"
    )]
    #[non_exhaustive]
    MovementPoints {
        /// Those of each turn.
        points: f64,
        /// Those that are gone from the first.
        spent: f64,
        /// The most allowed.
        limit: f64,
    },
    /// The maze is too large to keep a cost for each heading in each cell.
    #[error("a {size} maze is past the limit of {limit} cells for a search with a turn cost")]
    #[non_exhaustive]
    TooLargeForTurns {
        /// The maze's size.
        size: Size,
        /// The most cells allowed.
        limit: u32,
    },
    /// The agent's size is 0 or too large.
    #[error("the agent size is {agent_size}; it must be from 1 to {limit}")]
    #[non_exhaustive]
    AgentSize {
        /// The size given.
        agent_size: u32,
        /// The largest size allowed.
        limit: u32,
    },
    /// A field's range is negative or not a number.
    #[error("the range is {range:?}; it must be 0 or more")]
    #[non_exhaustive]
    Range {
        /// The range given.
        range: f64,
    },
    /// A [`Rule`](crate::Rule)'s least cost is not a positive number, or is too large to sum.
    #[error("the rule's least cost is {cost:?}; it must be above 0 and at most {limit:e}")]
    #[non_exhaustive]
    LeastCost {
        /// The cost given.
        cost: f64,
        /// The highest cost allowed.
        limit: f64,
    },
    /// A [`Rule`](crate::Rule) gave a cost below its least, not a number, or too large to sum.
    #[error(
        "the rule prices {from} to {to} at {cost:?}; a cost must be from {least:?} to {limit:e}"
    )]
    #[non_exhaustive]
    RuleCost {
        /// The cell left.
        from: Point,
        /// The cell entered.
        to: Point,
        /// The cost given.
        cost: f64,
        /// The least cost that the rule stated.
        least: f64,
        /// The highest cost allowed.
        limit: f64,
    },
    /// There is nothing to resume.
    #[error("the searcher has no paused search")]
    NotPaused,
    /// A point is within the clearance of a wall.
    #[error("the {place} {point} is within the clearance of {clearance} from a wall")]
    #[non_exhaustive]
    TooNear {
        /// What the point is for.
        place: Place,
        /// The point.
        point: Point,
        /// The clearance, in cells.
        clearance: f64,
    },
    /// Two options, or an option and the maze's shape, make no sense together.
    #[error("{option} cannot go with {other}: {reason}")]
    #[non_exhaustive]
    Conflict {
        /// One of them, in words.
        option: &'static str,
        /// The other.
        other: &'static str,
        /// Why not.
        reason: &'static str,
    },
    /// The clearance is negative, not a number, or too wide.
    #[error("the clearance is {clearance:?}; it must be from 0 to {limit}")]
    #[non_exhaustive]
    Clearance {
        /// The clearance given.
        clearance: f64,
        /// The widest allowed.
        limit: f64,
    },
    /// The cap on a route's cost is negative or not a number.
    #[error("the maximum cost is {cost:?}; it must be 0 or more")]
    #[non_exhaustive]
    MaxCost {
        /// The cost given.
        cost: f64,
    },
    /// A source's starting value is not a number, or is too large to sum.
    #[error("the source {point} starts at {value:?}; that must be from -{limit:e} to {limit:e}")]
    #[non_exhaustive]
    SourceValue {
        /// The source.
        point: Point,
        /// The value given.
        value: f64,
        /// The largest allowed.
        limit: f64,
    },
    /// A caller's estimate is negative, infinite or not a number.
    #[error("the estimate at {point} is {estimate:?}; it must be a number, 0 or more")]
    #[non_exhaustive]
    Estimate {
        /// The cell.
        point: Point,
        /// The estimate given.
        estimate: f64,
    },
    /// A route cannot be smoothed.
    #[cfg(feature = "smooth")]
    #[error(transparent)]
    Smoothing(#[from] grid_sight::SightError),
    /// The system would not give the memory that the search needs.
    #[error("there is not enough memory for this search")]
    OutOfMemory,
    /// The caller's own function, told of the progress, asked to stop.
    #[error("the search was stopped")]
    Stopped,
}
