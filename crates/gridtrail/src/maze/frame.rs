//! Points as the user writes and reads them.

use std::fmt;
use std::str::FromStr;

use grid_formats::{Georeference, Placement, Reading, Unit};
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
    /// Only a ROS map has one.
    pub(super) placement: Option<Placement>,
    /// Only a raster has one. It is kept for the whole run, so that a frame is cheap to copy.
    pub(super) georeference: Option<&'static Georeference>,
    /// The side of a cell in metres, if it is known.
    pub(super) resolution: Option<f64>,
}

impl Frame {
    pub(super) fn of(reading: &Reading) -> Self {
        let georeference = reading.georeference().map(|place| &*Box::leak(Box::new(place.clone())));
        let (origin, size) = (reading.origin(), reading.map().size());
        let (placement, resolution) = (reading.placement(), reading.resolution());
        Self { origin, size, placement, georeference, resolution }
    }

    pub(super) fn point(self, xy: Xy) -> Result<Point, Failure> {
        let position @ Position([x, y], unit) = match xy {
            Xy::Cell([x, y]) => return Ok(self.origin.point(x, y, self.size)),
            Xy::Position(position) => position,
        };
        let on_raster = self.georeference.map(|place| place.cell_at(x, y));
        let cell = on_raster.or(self.placement.map(|placement| placement.cell_at(x, y)));
        let corners = [self.size.bounds().top_left(), self.size.bounds().bottom_right()];
        let (Some(cell), [Some(first), Some(last)]) = (cell, corners.map(|at| self.position(at)))
        else {
            return Err(OptionError::NoResolution.into());
        };
        let cause = match first.1 == unit {
            true if self.size.contains(cell) => return Ok(cell),
            true => "outside the map",
            false => "not in the map's unit",
        };
        Err(Failure::new(format_args!("{position} is {cause}"))
            .hint(format_args!("its cells run from {first} to {last}")))
    }

    /// The centre of `cell`, if the map has coordinates of its own.
    pub(super) fn position(self, cell: Point) -> Option<Position> {
        let in_frame = self.placement.map(|place| Position(place.center_of(cell), Unit::Metre));
        let on_raster = |place: &Georeference| Position(place.center_of(cell), place.crs().unit());
        self.georeference.map(on_raster).or(in_frame)
    }

    /// Where the map lies, be it a raster or a ROS map.
    pub(super) fn place(self) -> Option<Georeference> {
        self.georeference.cloned().or(self.placement.map(Georeference::from))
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
