//! Gridtrail's own map file: a serialised [`Map`] in versioned JSON, with the options of a route.

mod lines;
mod write;

use grid_core::Map;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::write::MapFile;
use crate::choices::Format;
use crate::error::FormatError;
use crate::geo::{Crs, Georeference};
use crate::json::{try_strict_json, without_zero_fractions};
use crate::memory::check_room;
use crate::options::ReadOptions;
use crate::placement::Placement;
use crate::reading::Reading;
use crate::rows::MOST_ENDS;
use crate::weight::Weight;

/// The options of a route by their names in snake case, from which `maze-search`'s `RouteOptions`
/// can be deserialised. This crate keeps them, and does not check them.
pub type SavedOptions = serde_json::Map<String, Value>;

const NAME: &str = "gridtrail-map";
/// The version that is written. It and all before it are read.
const LATEST_VERSION: u64 = 1;
/// Of JSON objects, outside the map's lists.
const MOST_RECORDS: u64 = 1 << 10;

/// `M` is the map, or a reference to it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Document<M> {
    format: String,
    version: u64,
    #[serde(default, skip_serializing_if = "SavedOptions::is_empty")]
    options: SavedOptions,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    placement: Option<Pose>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    georeference: Option<RasterPlace>,
    map: M,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pose {
    resolution: f64,
    origin: [f64; 3],
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RasterPlace {
    transform: [f64; 6],
    crs: Crs,
}

/// What every version has, whatever else it holds.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: f64,
}

/// Whether `text` is a JSON object that names this format. Its keys may be in any order.
pub(crate) fn is_one(text: &str) -> bool {
    text.match_indices(NAME).any(|(at, _)| {
        let quoted_key = text[..at].trim_end_matches(['"', '\'']).trim_end().strip_suffix(':');
        quoted_key.is_some_and(|key| key.trim_end_matches(['"', '\'', ' ']).ends_with("format"))
    })
}

pub(crate) fn read(text: &str, given: &ReadOptions) -> Result<Reading, FormatError> {
    let mended;
    let (json, Header { format, version }) = match serde_json::from_str(text) {
        Ok(header) => (text, header),
        Err(_) => {
            mended =
                try_strict_json(text)?.ok_or_else(|| invalid("there is no JSON object here"))?;
            (&*mended, serde_json::from_str(&mended).map_err(invalid)?)
        }
    };
    if format != NAME {
        return Err(invalid(format_args!("the format is {format:?}, and not {NAME:?}")));
    }
    if !(1..=LATEST_VERSION).any(|known| known as f64 == version) {
        return Err(invalid(format_args!(
            "the map file has version {version}, and the latest that this Gridtrail reads is {LATEST_VERSION}"
        )));
    }
    weigh(json)?;
    let Document { options, placement, georeference, mut map, .. } = parse(json)?;
    if map.ends().len() > MOST_ENDS {
        return Err(invalid(format_args!("the file is past the limit of {MOST_ENDS} ends")));
    }
    let georeference = match (placement, georeference) {
        (Some(_), Some(_)) => Err("a map has a placement or a georeference, and not both"),
        (Some(Pose { resolution, origin }), None) => Placement::new(map.size(), resolution, origin)
            .map(|placement| Some(placement.into()))
            .ok_or("the resolution must be above 0"),
        (None, Some(RasterPlace { transform, crs })) => {
            Georeference::new(map.size(), transform, crs)
                .map(Some)
                .ok_or("the transform gives the cells no area")
        }
        (None, None) => Ok(None),
    };
    let georeference = georeference.map_err(invalid)?;
    let (start, ends) = (map.start(), map.ends().to_vec());
    given.mark_over(&mut map, start, &ends)?;
    Ok(Reading { options, georeference, ..Reading::new(map, Format::Gridtrail) })
}

/// Tries again with each `3.0` as `3`. Few files need that scan, so it waits for a failure.
fn parse(json: &str) -> Result<Document<Map>, FormatError> {
    serde_json::from_str(json).or_else(|_| {
        check_room(json.len() as u64)?;
        serde_json::from_str(&without_zero_fractions(json)).map_err(invalid)
    })
}

/// A list takes up to twice its items' size while it grows, and the map then has its own copy.
fn weigh(json: &str) -> Result<(), FormatError> {
    let item_bytes = |keys: &[&str]| match keys {
        ["", "map", .., "areas"] => Some(2),
        ["", "map", .., "costs"] => Some(24),
        ["", "map", .., "heights"] => Some(32),
        ["", "map", ..] => Some(128),
        _ => None,
    };
    let mut weight = Weight::of_json(json, item_bytes);
    // The rows of walls are copied once more, to be joined.
    weight.bytes += json.bytes().filter(|byte| matches!(byte, b'#' | b'.')).count() as u64 * 2;
    weight.check(Format::Gridtrail, MOST_RECORDS)
}

fn invalid(cause: impl std::fmt::Display) -> FormatError {
    FormatError::invalid(Format::Gridtrail, cause)
}
