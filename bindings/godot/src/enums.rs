//! `AStarGrid2D`'s enums, and what they mean to a search.

use std::f64::consts::SQRT_2;

use maze_search::{Diagonals, Point};

use crate::constants::script_enum;

script_enum!(Heuristic ending in "HEURISTIC_MAX" {
    Euclidean: "HEURISTIC_EUCLIDEAN", "The straight-line distance. A diagonal move is √2 long.";
    Manhattan: "HEURISTIC_MANHATTAN", "The sum of the distances on both axes. A diagonal move is 2 long.";
    Octile: "HEURISTIC_OCTILE", "The distance by straight and diagonal moves. A diagonal move is √2 long.";
    Chebyshev: "HEURISTIC_CHEBYSHEV", "The greater of the distances on both axes. A diagonal move is 1 long.";
});

script_enum!(DiagonalMode ending in "DIAGONAL_MODE_MAX" {
    Always: "DIAGONAL_MODE_ALWAYS", "A diagonal move may pass between two solid points.";
    Never: "DIAGONAL_MODE_NEVER", "No move is diagonal. Hexagons need this mode.";
    AtLeastOneWalkable: "DIAGONAL_MODE_AT_LEAST_ONE_WALKABLE", "A diagonal move may pass one solid point.";
    OnlyIfNoObstacles: "DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES", "A diagonal move needs both points beside it open.";
});

script_enum!(CellShape ending in "CELL_SHAPE_MAX" {
    Square: "CELL_SHAPE_SQUARE", "Rectangles.";
    IsometricRight: "CELL_SHAPE_ISOMETRIC_RIGHT", "Diamonds, with x going up and right, and y down and right.";
    IsometricDown: "CELL_SHAPE_ISOMETRIC_DOWN", "Diamonds, with x going down and right, and y down and left.";
});

impl Heuristic {
    /// The length of a diagonal move, unless it is √2.
    pub(crate) fn diagonal_cost(self) -> Option<f64> {
        match self {
            Self::Euclidean | Self::Octile => None,
            Self::Manhattan => Some(2.0),
            Self::Chebyshev => Some(1.0),
        }
    }

    pub(crate) fn distance(self, a: Point, b: Point) -> f64 {
        let (dx, dy) = (a.x.abs_diff(b.x) as f64, a.y.abs_diff(b.y) as f64);
        match self {
            Self::Euclidean => (dx * dx + dy * dy).sqrt(),
            _ => (dx - dy).abs() + dx.min(dy) * self.diagonal_cost().unwrap_or(SQRT_2),
        }
    }
}

impl DiagonalMode {
    pub(crate) fn rule(self) -> Diagonals {
        match self {
            Self::Always => Diagonals::Always,
            Self::Never => Diagonals::Never,
            Self::AtLeastOneWalkable => Diagonals::OneCorner,
            Self::OnlyIfNoObstacles => Diagonals::NoCorners,
        }
    }
}
