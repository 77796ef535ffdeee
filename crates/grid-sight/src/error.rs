//! Why a question about sight has no answer.

use grid_geometry::{Point, Size};

/// Why a field of view, a line of sight or a smooth route could not be found.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SightError {
    /// A point is not on the map.
    #[error("{point} is outside the {size} map")]
    #[non_exhaustive]
    Outside {
        /// The point given.
        point: Point,
        /// The map's size.
        size: Size,
    },
    /// The radius is negative or not a number.
    #[error("the radius is {radius}; it must be 0 or more")]
    #[non_exhaustive]
    Radius {
        /// The radius given.
        radius: f64,
    },
    /// A route to smooth is on hexagons.
    #[error("smoothing is defined on square cells, and this map has hexagons")]
    Hexagons,
    /// Two cells that follow each other in a route are not neighbours on one floor, and do not
    /// have a portal between them.
    #[error("no move leads from {from} to {to}; a route to smooth must list every cell")]
    #[non_exhaustive]
    NotAMove {
        /// The earlier cell.
        from: Point,
        /// The later one.
        to: Point,
    },
    /// A cell to keep is not on the route, or comes only before the one listed ahead of it.
    #[error("the route does not pass {point} in its turn")]
    #[non_exhaustive]
    NotOnRoute {
        /// The cell.
        point: Point,
    },
}
