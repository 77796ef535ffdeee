//! Where a map lies, and rasters and GeoJSON that keep that place.

use grid_formats::{Georeference, Placement, Point, RasterFormat, Reading, Size};
use values::{JsPoint, Result, Thrown, array, object, point_value};
use wasm_bindgen::prelude::*;

/// The package's `Placement`, which crosses as JSON.
pub struct Place {
    pub raster: Georeference,
    /// A ROS map's own resolution and origin, which the transform would round.
    pose: Option<(f64, [f64; 3])>,
}

impl Place {
    pub fn of(reading: &Reading) -> Option<Self> {
        let frame = reading.placement();
        let raster = reading.georeference().cloned().or(frame.map(Georeference::from))?;
        Some(Self { raster, pose: frame.map(|frame| (frame.resolution(), frame.origin())) })
    }

    pub fn restore(stored: &str) -> Result<Self> {
        let (raster, pose) = serde_json::from_str(stored)?;
        Ok(Self { raster, pose })
    }

    pub fn frame(&self) -> Option<Placement> {
        let (resolution, origin) = self.pose?;
        Placement::new(self.raster.size(), resolution, origin)
    }

    pub fn value(&self) -> JsValue {
        let (raster, crs) = (&self.raster, self.raster.crs());
        let (resolution, origin) = self.pose.unwrap_or_else(|| self.pose_of_raster());
        let stored = serde_json::to_string(&(raster, self.pose)).unwrap_or_default();
        object(&[
            ("resolution", resolution.into()),
            ("origin", array(origin.map(JsValue::from))),
            ("transform", array(raster.transform().map(JsValue::from))),
            ("crs", crs.name().map_or(JsValue::NULL, JsValue::from)),
            ("unit", crs.unit().symbol().into()),
            ("prj", crs.wkt().map_or(JsValue::NULL, JsValue::from)),
            ("stored", stored.into()),
        ])
    }

    fn pose_of_raster(&self) -> (f64, [f64; 3]) {
        let (raster, rows) = (&self.raster, self.raster.size().height());
        let [west, east] = [0, 1].map(|x| raster.center_of(Point::new(x, (rows / 2).into())));
        let ([left, a, b, top, c, d], rows) = (raster.transform(), f64::from(rows));
        (raster.metres_between(west, east), [left + rows * b, top + rows * d, c.atan2(a)])
    }
}

fn place(stored: &str) -> Result<Georeference> {
    Ok(Place::restore(stored)?.raster)
}

#[wasm_bindgen(js_name = cellAt)]
pub fn cell_at(stored: &str, x: f64, y: f64) -> Result<JsValue> {
    Ok(point_value(place(stored)?.cell_at(x, y)))
}

#[wasm_bindgen(js_name = centerOf)]
pub fn center_of(stored: &str, cell: &JsPoint) -> Result<JsValue> {
    Ok(array(place(stored)?.center_of(cell.point()).map(JsValue::from)))
}

#[wasm_bindgen]
pub fn geojson(stored: &str, cells: Vec<JsPoint>, cost: f64) -> Result<String> {
    Ok(place(stored)?.geojson(cells.iter().map(JsPoint::point), cost))
}

#[wasm_bindgen(js_name = writeRaster)]
pub fn write_raster(
    name: &str,
    values: &[f64],
    width: u32,
    height: u32,
    stored: Option<String>,
) -> Result<Vec<u8>> {
    let format = RasterFormat::of_path(name)
        .ok_or_else(|| Thrown::new("a raster's name ends in .tif, .asc or .npy"))?;
    let (place, mut file) = (stored.as_deref().map(place).transpose()?, Vec::new());
    format.write(&mut file, Size::new(width, height)?, values.iter().copied(), place.as_ref())?;
    Ok(file)
}
