//! Points as the user writes and reads them.

use std::str::FromStr;

use grid_formats::Placement;
use grid_geometry::{Origin, Point, Size};
use maze_search::OptionError;

use crate::failure::Failure;

/// A point as the user wrote it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Xy {
    /// From whichever corner they count from.
    Cell([i64; 2]),
    /// In a ROS map's own frame, written `1.5m,-2m`.
    Metres([f64; 2]),
}

impl Xy {
    pub(super) fn cell(self) -> Option<[i64; 2]> {
        match self {
            Self::Cell(cell) => Some(cell),
            Self::Metres(_) => None,
        }
    }
}

impl FromStr for Xy {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let xy = text.split_once(',').and_then(|(x, y)| {
            let [x, y] = [x, y].map(|part| part.trim_matches([' ', '(', ')', '[', ']']));
            Some(match y.strip_suffix('m') {
                Some(y) => Self::Metres([finite(x.strip_suffix('m').unwrap_or(x))?, finite(y)?]),
                None => Self::Cell([x.parse().ok()?, y.parse().ok()?]),
            })
        });
        xy.ok_or("a point is two whole numbers, X,Y, such as 3,14, or on a ROS map 1.5m,-2m")
    }
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// Turns the user's points into the maze's, and back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) origin: Origin,
    pub(super) size: Size,
    /// Only a ROS map has one.
    pub(super) placement: Option<Placement>,
}

impl Frame {
    pub(super) fn point(self, xy: Xy) -> Result<Point, Failure> {
        let [x, y] = match xy {
            Xy::Cell([x, y]) => return Ok(self.origin.point(x, y, self.size)),
            Xy::Metres(metres) => metres,
        };
        let placement = self.scale()?;
        Some(placement.cell_at(x, y)).filter(|&cell| self.size.contains(cell)).ok_or_else(|| {
            let corners = [self.size.bounds().top_left(), self.size.bounds().bottom_right()];
            let [[left, top], [right, bottom]] = corners.map(|cell| placement.center_of(cell));
            Failure::new(format_args!("{x}m,{y}m is outside the map"))
                .hint(format_args!("its cells run from {left}m,{top}m to {right}m,{bottom}m"))
        })
    }

    /// The map's place in the world, which anything given in metres needs.
    pub(super) fn scale(self) -> Result<Placement, Failure> {
        Ok(self.placement.ok_or(OptionError::NoResolution)?)
    }

    /// The side of a cell in metres, if it is known.
    pub(super) fn resolution(self) -> Option<f64> {
        self.placement.map(|placement| placement.resolution())
    }

    pub(super) fn x_y(self, point: Point) -> [i64; 2] {
        self.origin.x_y(point, self.size)
    }

    /// `point` with the user's numbers in it, to print.
    pub(super) fn shown(self, point: Point) -> Point {
        let [x, y] = self.x_y(point);
        Point::new(x, y)
    }
}
