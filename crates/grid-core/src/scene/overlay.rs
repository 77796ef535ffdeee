//! What a scene shows that belongs to no single cell.

use grid_geometry::Point;

use super::cell::Cell;

/// A line or a mark that lies over the cells. Its points count in the cells of its scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overlay {
    /// A straight line between two waypoints. Either may be outside the scene.
    #[non_exhaustive]
    Leg {
        /// One end.
        from: Point,
        /// The other.
        to: Point,
        /// How it looks.
        cell: Cell,
    },
    /// The step of a path through a portal.
    #[non_exhaustive]
    Jump {
        /// Where the path goes in.
        from: Point,
        /// Where it comes out.
        to: Point,
    },
    /// The line between two floors, from the top of the scene to the bottom.
    #[non_exhaustive]
    FloorBoundary {
        /// The first column to its right, which is never the scene's first.
        column: i64,
    },
    /// One end of a portal.
    #[non_exhaustive]
    Portal {
        /// Where it is.
        spot: Point,
        /// The portal's place in its map's list, which its two ends share.
        number: usize,
        /// False at the exit of a one-way portal.
        is_entrance: bool,
    },
}
