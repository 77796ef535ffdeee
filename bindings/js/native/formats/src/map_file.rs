//! Writing a map file, and the options that one holds, which cross as JSON with names in camel case.

use grid_formats::{MapFile, Placement, SavedOptions};
use maze_search::{Options, RouteOptions, Spelling};
use values::{JsMap, Result, Thrown};
use wasm_bindgen::prelude::*;

use crate::raster::place;

#[wasm_bindgen(js_name = writeMap)]
pub fn write_map(map: &JsMap, options: &str, stored: Option<String>) -> Result<Vec<u8>> {
    let given: SavedOptions = serde_json::from_str(options)?;
    RouteOptions::deserialize_spelled(&given, Spelling::Camel)
        .map_err(|error| Thrown::type_error(&error.to_string()))?;
    let options = RouteOptions::declarations().into_iter().filter_map(|option| {
        Some((option.name.into(), given.get(&Spelling::Camel.spell(option.name))?.clone()))
    });
    let (resolution, map, mut file) = (map.resolution(), map.map()?, Vec::new());
    let at_zero = || Some(Placement::new(map.size(), resolution?, [0.0; 3])?.into());
    let place = stored.as_deref().map(place).transpose()?.or_else(at_zero);
    MapFile::new(&map).options(options.collect()).georeference(place.as_ref()).write(&mut file)?;
    Ok(file)
}

pub fn options_json(saved: &SavedOptions) -> Result<String> {
    RouteOptions::deserialize_spelled(saved, Spelling::Snake)?;
    let options = saved.iter().map(|(name, value)| (Spelling::Camel.spell(name), value.clone()));
    Ok(serde_json::to_string(&SavedOptions::from_iter(options))?)
}
