//! A route as GeoJSON.

use grid_geometry::Point;
use serde_json::{Value, json};

use super::crs::WGS_84;
use super::georeference::Georeference;

impl Georeference {
    /// A GeoJSON `FeatureCollection` with a line through the centres of `cells`, or with no feature if
    /// there are none. The line has `cost` and `length_m` as its properties.
    ///
    /// RFC 7946 allows only longitude and latitude on WGS 84. Other coordinates get the `crs` member
    /// of the 2008 specification, which GDAL and QGIS honour; it is null if the system has no
    /// [name](crate::Crs::name).
    ///
    /// ```
    /// use grid_formats::{Crs, Georeference, Point, Size, Unit};
    ///
    /// let (transform, crs) = ([0.0, 2.0, 0.0, 2.0, 0.0, -2.0], Crs::from_epsg(32616, Unit::Metre));
    /// let place = Georeference::new(Size::new(2, 1)?, transform, crs).unwrap();
    /// let text = place.geojson([Point::new(0, 0), Point::new(1, 0)], 2.0);
    /// assert!(text.contains("[[1.0,1.0],[3.0,1.0]]") && text.contains("EPSG::32616"));
    /// # Ok::<(), grid_formats::SizeError>(())
    /// ```
    pub fn geojson(&self, cells: impl IntoIterator<Item = Point>, cost: f64) -> String {
        let mut line: Vec<_> = cells.into_iter().map(|cell| self.center_of(cell)).collect();
        if let [only] = line[..] {
            // A line has at least two positions.
            line.push(only);
        }
        let length: f64 = line.windows(2).map(|leg| self.metres_between(leg[0], leg[1])).sum();
        let is_standard = self.crs().epsg() == Some(WGS_84);
        let parts = if is_standard { cut_at_antimeridian(&line) } else { vec![line] };
        let geometry = match &parts[..] {
            [line] => json!({"type": "LineString", "coordinates": line}),
            _ => json!({"type": "MultiLineString", "coordinates": parts}),
        };
        let properties = json!({"cost": cost, "length_m": length});
        let feature = json!({"type": "Feature", "properties": properties, "geometry": geometry});
        let features = Vec::from_iter(Some(feature).filter(|_| !parts[0].is_empty()));
        let mut collection = json!({"type": "FeatureCollection", "features": features});
        if !is_standard {
            let code = self.crs().epsg().map(|code| format!("urn:ogc:def:crs:EPSG::{code}"));
            let named = |name| json!({"type": "name", "properties": {"name": name}});
            collection["crs"] = code.or(self.crs().name()).map_or(Value::Null, named);
        }
        collection.to_string()
    }
}

/// The line with longitudes from -180 to 180, in parts that do not cross there (RFC 7946, 3.1.9).
fn cut_at_antimeridian(line: &[[f64; 2]]) -> Vec<Vec<[f64; 2]>> {
    let (mut parts, mut part) = (Vec::new(), Vec::<[f64; 2]>::new());
    for &[x, y] in line {
        let x = if x.abs() > 180.0 { (x + 180.0).rem_euclid(360.0) - 180.0 } else { x };
        if let Some(&[last_x, last_y]) = part.last().filter(|last| (x - last[0]).abs() > 180.0) {
            let edge = 180.0_f64.copysign(last_x);
            let share = (edge - last_x) / (x + 2.0 * edge - last_x);
            let crossing = last_y + (y - last_y) * if share.is_finite() { share } else { 0.0 };
            part.push([edge, crossing]);
            parts.push(std::mem::replace(&mut part, vec![[-edge, crossing]]));
        }
        part.push([x, y]);
    }
    parts.push(part);
    parts
}
