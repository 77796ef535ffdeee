//! Points as the user writes and reads them.

use std::fmt;
use std::str::FromStr;

use grid_formats::{Georeference, Reading, Unit};
use grid_geometry::{Origin, Point, Size};
use maze_search::OptionError;

use crate::failure::Failure;

/// A point as the user wrote it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Xy {
    /// From whichever corner they count from.
    Cell([i64; 2]),
    /// In a ROS map's or a raster's own coordinates, written `1.5m,-2m` or `-84.3deg,36.6deg`.
    Position(Position),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Position(pub(super) [f64; 2], pub(super) Unit);

impl Position {
    /// The centre of `cell`.
    pub(super) fn of(place: &Georeference, cell: Point) -> Self {
        Self(place.center_of(cell), place.crs().unit())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([x, y], unit) = (self.0.map(|part| (part * 1e9).round() / 1e9), self.1);
        write!(f, "{x}{unit},{y}{unit}")
    }
}

impl Xy {
    pub(super) fn cell(self) -> Option<[i64; 2]> {
        match self {
            Self::Cell(cell) => Some(cell),
            Self::Position(_) => None,
        }
    }
}

impl FromStr for Xy {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.replace('°', Unit::Degree.symbol());
        let xy = text.split_once(',').and_then(|(x, y)| {
            let [x, y] = [x, y].map(|part| part.trim_matches([' ', '(', ')', '[', ']']));
            Some(match Unit::ALL.into_iter().find(|unit| y.ends_with(unit.symbol())) {
                Some(unit) => {
                    let [x, y] =
                        [x, y].map(|part| part.strip_suffix(unit.symbol()).unwrap_or(part));
                    Self::Position(Position([finite(x)?, finite(y)?], unit))
                }
                None => Self::Cell([x.parse().ok()?, y.parse().ok()?]),
            })
        });
        xy.ok_or("a point is two whole numbers, X,Y, such as 3,14, or a position with its unit: 1.5m,-2m or -84.3deg,36.6deg")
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
    /// Where a raster or a ROS map lies. It is kept for the whole run, so that a frame is cheap to copy.
    pub(super) place: Option<&'static Georeference>,
}

impl Frame {
    pub(super) fn of(reading: &Reading) -> Self {
        let place = reading.georeference().map(|place| &*Box::leak(Box::new(place.clone())));
        Self { origin: reading.origin(), size: reading.map().size(), place }
    }

    pub(super) fn point(self, xy: Xy) -> Result<Point, Failure> {
        let position @ Position([x, y], unit) = match xy {
            Xy::Cell([x, y]) => return Ok(self.origin.point(x, y, self.size)),
            Xy::Position(position) => position,
        };
        let place = self.place.ok_or(OptionError::NoResolution)?;
        let (cell, bounds) = (place.cell_at(x, y), self.size.bounds());
        let [first, last] =
            [bounds.top_left(), bounds.bottom_right()].map(|cell| Position::of(place, cell));
        let cause = match first.1 == unit {
            true if self.size.contains(cell) => return Ok(cell),
            true => "outside the map",
            false => "not in the map's unit",
        };
        Err(Failure::new(format_args!("{position} is {cause}"))
            .hint(format_args!("its cells run from {first} to {last}")))
    }

    /// Where the map lies, unless it is a ROS map.
    pub(super) fn raster(self) -> Option<&'static Georeference> {
        self.place.filter(|place| place.placement().is_none())
    }

    /// The side of a cell in metres, if it is known.
    pub(super) fn resolution(self) -> Option<f64> {
        self.place?.resolution()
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
