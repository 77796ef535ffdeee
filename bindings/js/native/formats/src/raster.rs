//! Where a map lies, and rasters and GeoJSON that keep that place.

use grid_formats::{Georeference, Point, RasterFormat, Size};
use values::{JsPoint, Result, Thrown, array, object, point_value};
use wasm_bindgen::prelude::*;

/// The package's `Placement`. It comes back as the JSON in `stored`.
pub fn placement_value(place: &Georeference) -> JsValue {
    let (crs, placement) = (place.crs(), place.placement());
    let (resolution, origin) =
        placement.map_or_else(|| pose_of_raster(place), |it| (it.resolution(), it.origin()));
    object(&[
        ("resolution", resolution.into()),
        ("origin", array(origin.map(JsValue::from))),
        ("transform", array(place.transform().map(JsValue::from))),
        ("crs", crs.name().map_or(JsValue::NULL, JsValue::from)),
        ("unit", crs.unit().symbol().into()),
        ("prj", crs.wkt().map_or(JsValue::NULL, JsValue::from)),
        ("stored", serde_json::to_string(place).unwrap_or_default().into()),
    ])
}

fn pose_of_raster(raster: &Georeference) -> (f64, [f64; 3]) {
    let rows = raster.size().height();
    let [west, east] = [0, 1].map(|x| raster.center_of(Point::new(x, (rows / 2).into())));
    let ([left, a, b, top, c, d], rows) = (raster.transform(), f64::from(rows));
    (raster.metres_between(west, east), [left + rows * b, top + rows * d, c.atan2(a)])
}

pub fn place(stored: &str) -> Result<Georeference> {
    Ok(serde_json::from_str(stored)?)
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
