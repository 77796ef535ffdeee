//! Reading a map.

use std::io;

use values::{Result, array, map_value, object};
use wasm_bindgen::prelude::*;

use crate::advice::{explain, note_value};
use crate::map_file::options_json;
use crate::options::JsReadOptions;
use crate::raster::placement_value;

#[wasm_bindgen]
extern "C" {
    pub type JsFiles;

    /// It throws why the file cannot be had.
    #[wasm_bindgen(method, catch)]
    fn read(this: &JsFiles, path: &str) -> std::result::Result<Vec<u8>, JsValue>;

    type Error;

    #[wasm_bindgen(method, getter)]
    fn message(this: &Error) -> String;
}

/// The package's `Reading`.
#[wasm_bindgen(js_name = readMap)]
pub fn read_map(
    bytes: &[u8],
    heights: Option<Vec<u8>>,
    options: &JsReadOptions,
    files: &JsFiles,
) -> Result<JsValue> {
    let resolve = |path: &str| {
        files.read(path).map_err(|error| io::Error::other(error.unchecked_ref::<Error>().message()))
    };
    let options = options.options()?;
    let reading = match heights {
        None => options.inspect_with(bytes, resolve),
        Some(heights) if heights == bytes && options.names_no_numbers() => {
            options.as_heights(true).inspect(bytes)
        }
        Some(heights) => options
            .inspect_with(bytes, resolve)
            .and_then(|reading| reading.with_heights(options.for_heights().inspect(&heights)?)),
    };
    let reading = reading.map_err(explain)?;
    Ok(object(&[
        ("map", map_value(reading.map(), reading.resolution())),
        ("kind", reading.format().name().into()),
        ("notes", array(reading.notes().iter().map(note_value))),
        ("layers", array(reading.layers().iter().map(JsValue::from))),
        ("heuristic", reading.heuristic().map_or(JsValue::NULL, JsValue::from)),
        ("options", options_json(reading.options())?.into()),
        ("placement", reading.georeference().map_or(JsValue::NULL, placement_value)),
    ]))
}
