//! A tile layer's ids, from any of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::document::{Node, invalid};
use super::tilesets::ID_BITS;
use crate::error::{FormatError, excerpt};
use crate::memory::{check_room, reserve};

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
            // The parser unescapes it into a buffer that grows, and copies that.
            check_room(3 * raw.len() as u64)?;
            string = serde_json::from_str(raw).map_err(|error| broken(&error))?;
            &string
        }
    };
    let mut ids = Vec::new();
    match &*layer.encoding {
        _ if text.trim().is_empty() => return Ok(Vec::new()),
        "base64" if !raw.starts_with('[') => {
            reserve(&mut ids, count + 1)?;
            check_room(2 * text.len() as u64)?;
            unpack(text, &layer.compression, count, &mut ids).map_err(|error| broken(&error))?;
        }
        "" | "csv" | "base64" => {
            let fields = text.split([',', '\n']).map(str::trim).filter(|field| !field.is_empty());
            let id = |field: &str| {
                field.parse().map_err(|_| broken(&format_args!("{field:.20} is no tile id")))
            };
            reserve(&mut ids, count.min(text.len()) + 1)?;
            fields.take(count + 1).try_for_each(|field| id(field).map(|id| ids.push(id)))?;
        }
        other => return Err(broken(&format_args!("the encoding {other:.20} is unknown"))),
    }
    if ids.len() != count {
        let amount = if ids.len() > count { "more" } else { "fewer" };
        return Err(broken(&format_args!(
            "it has {amount} tiles than its {} × {}",
            patch.width, patch.height
        )));
    }
    Ok(ids.into_iter().map(|id| if id & ID_BITS == 0 { 0 } else { id }).collect())
}

/// Stops one id past the `expected` number, however far the data would expand.
fn unpack(
    text: &str,
    compression: &str,
    expected: usize,
    ids: &mut Vec<u32>,
) -> Result<(), Box<dyn std::error::Error>> {
    let mut digits = String::with_capacity(text.len());
    digits.extend(text.split_ascii_whitespace());
    let packed = STANDARD_PAD_INDIFFERENT.decode(digits)?;
    let source: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..])?),
        other => return Err(format!("the compression {other:.20} is unknown").into()),
    };
    let (mut source, mut bytes) = (source.take(4 * expected as u64 + 4), Vec::new());
    while source.by_ref().take(1 << 16).read_to_end(&mut bytes)? > 0 {
        ids.extend(bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)));
        bytes.clear();
    }
    Ok(())
}
