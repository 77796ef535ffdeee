//! A tile layer's ids, from any of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::document::{Node, invalid};
use super::tilesets::ID_BITS;
use crate::error::{FormatError, excerpt};

/// The ids of `patch`, which is `layer` itself or one of its chunks, row by row, with their flags.
pub(super) fn ids(layer: &Node, patch: &Node) -> Result<Vec<u32>, FormatError> {
    let broken = |cause: &dyn std::fmt::Display| {
        invalid(format_args!("layer {:?}: {cause}", excerpt(&layer.name, 40)))
    };
    let count = patch.width as usize * patch.height as usize;
    let raw = patch.data.as_ref().map_or("[]", |raw| raw.get());
    let string: String;
    let text = match raw.strip_prefix('[') {
        Some(list) => list.trim_end_matches(']'),
        None => {
            string = serde_json::from_str(raw).map_err(|error| broken(&error))?;
            &string
        }
    };
    let ids: Vec<u32> = match &*layer.encoding {
        _ if text.trim().is_empty() => return Ok(Vec::new()),
        "base64" if !raw.starts_with('[') => {
            let bytes =
                unpack(text, &layer.compression, count * 4).map_err(|error| broken(&error))?;
            bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect()
        }
        "" | "csv" | "base64" => {
            let fields = text.split([',', '\n']).map(str::trim).filter(|field| !field.is_empty());
            let id = |field: &str| {
                field.parse().map_err(|_| broken(&format_args!("{field:.20} is no tile id")))
            };
            fields.take(count + 1).map(id).collect::<Result<_, _>>()?
        }
        other => return Err(broken(&format_args!("the encoding {other:.20} is unknown"))),
    };
    if ids.len() != count {
        let amount = if ids.len() > count { "more" } else { "fewer" };
        return Err(broken(&format_args!(
            "it has {amount} tiles than its {} × {}",
            patch.width, patch.height
        )));
    }
    Ok(ids.into_iter().map(|id| if id & ID_BITS == 0 { 0 } else { id }).collect())
}

/// Stops one id past the `expected` bytes, however far the data would expand.
fn unpack(
    text: &str,
    compression: &str,
    expected: usize,
) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let packed =
        STANDARD_PAD_INDIFFERENT.decode(text.split_ascii_whitespace().collect::<String>())?;
    let source: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..])?),
        other => return Err(format!("the compression {other:.20} is unknown").into()),
    };
    let mut bytes = Vec::new();
    source.take(expected as u64 + 4).read_to_end(&mut bytes)?;
    Ok(bytes)
}
