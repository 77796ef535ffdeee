//! Where a map lies, and rasters and GeoJSON that keep that place.

use grid_formats::{Georeference, RasterFormat, Reading, Size};
use values::{JsPoint, Result, Thrown, array, object, point_value};
use wasm_bindgen::prelude::*;

/// What the package's `Georeference` is made from: its fields, and itself as JSON.
pub fn georeference_value(reading: &Reading) -> JsValue {
    let place = reading.georeference().cloned().or(reading.placement().map(Georeference::from));
    place.map_or(JsValue::NULL, |place| {
        object(&[
            ("transform", array(place.transform().map(JsValue::from))),
            ("crs", place.crs().name().map_or(JsValue::NULL, JsValue::from)),
            ("unit", place.crs().unit().symbol().into()),
            ("prj", place.crs().wkt().map_or(JsValue::NULL, JsValue::from)),
            ("stored", serde_json::to_string(&place).unwrap_or_default().into()),
        ])
    })
}

fn place(stored: &str) -> Result<Georeference> {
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
