//! A raster's own coordinates.

use grid_core::CellSize;
use grid_geometry::{Point, Size};

use super::crs::{Crs, Unit};
use crate::placement::Placement;

/// The WGS 84 ellipsoid's radius at the equator, in metres, and its eccentricity squared.
const RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;
/// Two rasters line up if their corners are within this part of a cell, as after rounding in a header.
const SLACK: f64 = 0.01;

/// Turns a raster's or a ROS map's own coordinates into cells, and back. `x` is the easting or the
/// longitude.
///
/// ```
/// use grid_formats::{Crs, Georeference, Point, Size};
///
/// let transform = [500_000.0, 30.0, 0.0, 4_100_000.0, 0.0, -30.0];
/// let place = Georeference::new(Size::new(4, 3)?, transform, Crs::default()).unwrap();
/// assert_eq!(place.cell_at(500_070.0, 4_099_990.0), Point::new(2, 0));
/// assert_eq!(place.center_of(Point::new(2, 0)), [500_075.0, 4_099_985.0]);
/// # Ok::<(), grid_formats::SizeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
#[doc(alias = "GeoTransform")]
pub struct Georeference {
    size: Size,
    transform: [f64; 6],
    crs: Crs,
    /// A ROS map's exact frame. Its cells include their bottom edges, where a raster's include their top.
    placement: Option<Placement>,
}

impl Georeference {
    /// A raster of `size` with GDAL's geotransform `t`: the corner of column `i` and row `j` is at
    /// `t[0] + i t[1] + j t[2]`, `t[3] + i t[4] + j t[5]`. `None` unless it is finite, and gives cells
    /// an area.
    pub fn new(size: Size, transform: [f64; 6], crs: Crs) -> Option<Self> {
        let place = Self { size, transform, crs, placement: None };
        (transform.iter().all(|part| part.is_finite()) && place.determinant().is_normal())
            .then_some(place)
    }

    /// The raster's width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The geotransform, as in [`new`](Self::new).
    pub fn transform(&self) -> [f64; 6] {
        self.transform
    }

    /// The reference system.
    pub fn crs(&self) -> &Crs {
        &self.crs
    }

    /// The resolution and the origin, if it is a ROS map's.
    pub fn placement(&self) -> Option<Placement> {
        self.placement
    }

    /// The cell that holds a position. It may be outside the raster.
    pub fn cell_at(&self, x: f64, y: f64) -> Point {
        if let Some(placement) = self.placement {
            return placement.cell_at(x, y);
        }
        let [left, a, b, top, c, d] = self.transform;
        // A raster of longitudes from 0 to 360 holds -84 as 276.
        let turns = match self.crs.unit() {
            Unit::Degree => ((self.middle()[0] - x) / 360.0).round().clamp(-1.0, 1.0),
            _ => 0.0,
        };
        let (dx, dy) = (x + 360.0 * turns - left, y - top);
        // Rounding puts a point that is written on a cell's edge on that edge.
        let cell = |along: f64| match (along / self.determinant() * 1e9).round() / 1e9 {
            at if at.is_nan() => i64::MIN,
            at => at.floor() as i64,
        };
        Point::new(cell(dx * d - dy * b), cell(dy * a - dx * c))
    }

    /// The position of a cell's centre.
    pub fn center_of(&self, cell: Point) -> [f64; 2] {
        match self.placement {
            Some(placement) => placement.center_of(cell),
            None => self.position(cell.x as f64 + 0.5, cell.y as f64 + 0.5),
        }
    }

    /// The size of a cell in the raster's own unit or, if that is the degree, in metres at its middle.
    pub fn cell_size(&self) -> CellSize {
        self.cell_size_at(self.middle()[1])
    }

    /// The side of a cell in metres, if cells are square.
    pub fn resolution(&self) -> Option<f64> {
        if let Some(placement) = self.placement {
            return Some(placement.resolution());
        }
        let CellSize { width, height } = self.cell_size();
        let metres = if self.crs.unit() == Unit::Foot { Unit::METRES_IN_A_FOOT } else { 1.0 };
        ((width - height).abs() <= 1e-6 * width).then_some(width * metres)
    }

    /// The length in metres of a short, straight line between two positions.
    pub fn metres_between(&self, from: [f64; 2], to: [f64; 2]) -> f64 {
        let [east, north] = self.scale_at(f64::midpoint(from[1], to[1]));
        let length = ((to[0] - from[0]) * east).hypot((to[1] - from[1]) * north);
        if self.crs.unit() == Unit::Foot { length * Unit::METRES_IN_A_FOOT } else { length }
    }

    pub(crate) fn cell_size_at(&self, latitude: f64) -> CellSize {
        let ([_, a, b, _, c, d], [east, north]) = (self.transform, self.scale_at(latitude));
        CellSize { width: (a * east).hypot(c * north), height: (b * east).hypot(d * north) }
    }

    /// Whether rows and columns meet at other than a right angle.
    pub(crate) fn is_sheared(&self) -> bool {
        let [_, a, b, _, c, d] = self.transform;
        (a * b + c * d).abs() > 1e-6 * self.determinant().abs()
    }

    /// Whether each cell is where `other` has it, given the same size and reference system.
    pub(crate) fn lines_up_with(&self, other: &Self) -> bool {
        let [_, a, b, _, c, d] = self.transform;
        let slack = SLACK * a.hypot(c).min(b.hypot(d));
        let mut corners = self.corners().into_iter().zip(other.corners());
        corners.all(|([x, y], [u, v])| (x - u).hypot(y - v) <= slack)
    }

    /// The outer corners, from the first cell's to the last cell's.
    pub(crate) fn corners(&self) -> [[f64; 2]; 4] {
        let (right, bottom) = (self.size.width().into(), self.size.height().into());
        [(0.0, 0.0), (right, 0.0), (0.0, bottom), (right, bottom)].map(|(i, j)| self.position(i, j))
    }

    pub(crate) fn middle(&self) -> [f64; 2] {
        self.position(f64::from(self.size.width()) / 2.0, f64::from(self.size.height()) / 2.0)
    }

    /// The lengths of a unit of `x` and of `y`: 1, or a degree's in metres.
    fn scale_at(&self, latitude: f64) -> [f64; 2] {
        if self.crs.unit() != Unit::Degree {
            return [1.0; 2];
        }
        let (sin, cos) = latitude.to_radians().sin_cos();
        let squeeze = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
        let across = RADIUS / squeeze.sqrt();
        [across * cos.abs(), across * (1.0 - ECCENTRICITY_SQUARED) / squeeze].map(f64::to_radians)
    }

    fn position(&self, column: f64, row: f64) -> [f64; 2] {
        let [left, a, b, top, c, d] = self.transform;
        [left + column * a + row * b, top + column * c + row * d]
    }

    fn determinant(&self) -> f64 {
        let [_, a, b, _, c, d] = self.transform;
        a * d - b * c
    }
}

/// A ROS map's frame, which is in metres and has no reference system.
impl From<Placement> for Georeference {
    fn from(placement: Placement) -> Self {
        let (size, [x, y, yaw]) = (placement.size(), placement.origin());
        let [sin, cos] = <[f64; 2]>::from(yaw.sin_cos()).map(|part| part * placement.resolution());
        let rows = f64::from(size.height());
        let transform = [x - rows * sin, cos, sin, y + rows * cos, sin, -cos];
        Self { size, transform, crs: Crs::default(), placement: Some(placement) }
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Stored {
    width: u32,
    height: u32,
    transform: [f64; 6],
    crs: Crs,
    /// A ROS map's resolution and origin.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    placement: Option<(f64, [f64; 3])>,
}

impl From<Georeference> for Stored {
    fn from(Georeference { size, transform, crs, placement }: Georeference) -> Self {
        let placement = placement.map(|it| (it.resolution(), it.origin()));
        Self { width: size.width(), height: size.height(), transform, crs, placement }
    }
}

impl TryFrom<Stored> for Georeference {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let place = |size| match stored.placement {
            Some((resolution, origin)) => Placement::new(size, resolution, origin).map(Self::from),
            None => Self::new(size, stored.transform, stored.crs),
        };
        let place = Size::new(stored.width, stored.height).ok().and_then(place);
        place.ok_or("the georeference has no cells, or they have no area")
    }
}
