//! Where a robot's map lies in the world.

use grid_geometry::{Point, Size};

/// Turns metres in a ROS map's frame into cells, and back. `y` in metres grows up the picture.
///
/// ```
/// use grid_formats::{Placement, Point, Size};
///
/// let placement = Placement::new(Size::new(4, 4)?, 0.5, [-1.0, -1.0, 0.0]).unwrap();
/// assert_eq!(placement.cell_at(0.1, 0.6), Point::new(2, 0));
/// assert_eq!(placement.center_of(Point::new(2, 0)), [0.25, 0.75]);
/// # Ok::<(), grid_formats::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "MapMetaData")]
pub struct Placement {
    size: Size,
    resolution: f64,
    origin: [f64; 3],
}

impl Placement {
    /// A map of `size` with cells `resolution` metres across, whose bottom left corner has the pose
    /// `[x, y, yaw]`. `None` unless all are finite, and the resolution is above 0.
    pub fn new(size: Size, resolution: f64, origin: [f64; 3]) -> Option<Self> {
        (resolution > 0.0 && resolution.is_finite() && origin.iter().all(|part| part.is_finite()))
            .then_some(Self { size, resolution, origin })
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// The side of a cell, in metres.
    pub fn resolution(&self) -> f64 {
        self.resolution
    }

    /// The pose of the bottom left corner: `x` and `y` in metres, and the yaw in radians.
    pub fn origin(&self) -> [f64; 3] {
        self.origin
    }

    /// A length in cells, to nine places: 0.15 / 0.05 alone would fall just short of 3.
    pub fn cells_in(&self, metres: f64) -> f64 {
        to_nine_places(metres / self.resolution)
    }

    /// The cell that holds a position. It may be outside the map.
    pub fn cell_at(&self, x: f64, y: f64) -> Point {
        let (dx, dy) = (x - self.origin[0], y - self.origin[1]);
        let (sin, cos) = self.origin[2].sin_cos();
        let cells = |metres: f64| self.cells_in(metres).floor() as i64;
        Point::from_bottom_left(cells(dx * cos + dy * sin), cells(dy * cos - dx * sin), self.size)
    }

    /// The position of a cell's centre, to the nanometre.
    pub fn center_of(&self, cell: Point) -> [f64; 2] {
        let [x, y] = cell.to_bottom_left(self.size).map(|at| (at as f64 + 0.5) * self.resolution);
        let (sin, cos) = self.origin[2].sin_cos();
        [self.origin[0] + x * cos - y * sin, self.origin[1] + x * sin + y * cos].map(to_nine_places)
    }
}

fn to_nine_places(number: f64) -> f64 {
    (number * 1e9).round() / 1e9
}
