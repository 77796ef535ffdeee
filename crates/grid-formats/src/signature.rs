//! Tells the formats that announce themselves, and refuses by name the files that hold no maze.

use crate::choices::Format;
use crate::error::FormatError;
use crate::map_file;
use crate::raster::ascii_grid;

/// How far into an archive the names of its files are looked for.
const HEAD: usize = 4096;
/// How far into a text its keys are looked for.
const TEXT_HEAD: usize = 1 << 14;
const WORKBOOK: (&str, &str) = ("a workbook", "export the sheet as CSV (File, Save As)");

/// The binary format of `bytes` if they have one, or else `given`.
pub(crate) fn of_bytes(bytes: &[u8], given: Format) -> Result<Format, FormatError> {
    let head = &bytes[..bytes.len().min(HEAD)];
    let has = |word: &[u8]| head.windows(word.len()).any(|window| window == word);
    let (kind, advice) = match bytes {
        [b'P', b'K', 3, 4, ..] if has(b".npy") => {
            ("a numpy .npz archive", "write the one array with numpy.save")
        }
        [b'P', b'K', 3, 4, ..] if has(b"xl/") || has(b"[Content_Types]") || has(b"spreadsheet") => {
            WORKBOOK
        }
        [b'P', b'K', 3, 4, ..] => {
            ("a zip archive or a workbook", "unpack it, or export the sheet as CSV")
        }
        [0xd0, 0xcf, 0x11, 0xe0, ..] => WORKBOOK,
        [0x80, 2..=5, ..] => ("a Python pickle", "write the array with numpy.save"),
        [0x1f, 0x8b, ..] => ("a gzip archive", "unpack it first"),
        [b'%', b'P', b'D', b'F', b'-', ..] => ("a PDF", "export the page as PNG"),
        _ if is_tiff(bytes) => return Ok(Format::Geotiff),
        _ if given != Format::Auto => return Ok(given),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => return Ok(Format::Npy),
        _ => return Ok(if is_picture(bytes) { Format::Picture } else { given }),
    };
    Err(FormatError::Unsupported { kind, advice })
}

pub(crate) fn is_tiff(bytes: &[u8]) -> bool {
    matches!(bytes, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
}

/// `image::guess_format` would take any text that begins `BM` or `P1` for a picture.
fn is_picture(bytes: &[u8]) -> bool {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => true,
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => true,
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => true,
        [b'B', b'M', rest @ ..] => rest.get(13..16) == Some(&[0; 3]),
        // A Netpbm comment may follow at once, and the width is then on a line of its own.
        [b'P', b'1'..=b'7', b'#', rest @ ..] => {
            let mut lines = rest.split(|&byte| byte == b'\n').skip(1);
            let sizes = lines.find(|line| !line.starts_with(b"#"));
            sizes.is_some_and(|line| line.trim_ascii().first().is_some_and(u8::is_ascii_digit))
        }
        [b'P', b'1'..=b'7', space, ..] => space.is_ascii_whitespace(),
        _ => false,
    }
}

/// The map maker that wrote `text` if one did, or else `given`.
pub(crate) fn of_text(text: &str, given: Format) -> Result<Format, FormatError> {
    let text = text.trim_start();
    let head = &text[..text.char_indices().nth(TEXT_HEAD).map_or(text.len(), |(cut, _)| cut)];
    // A key may be quoted, or stand in braces as JSON's do.
    let has_key = |key: &str| {
        let mut values = head
            .split(['\n', '{', ','])
            .filter_map(|line| line.trim_start().trim_start_matches(['"', '\'']).strip_prefix(key));
        values.any(|value| value.trim_start_matches(['"', '\'', ' ', '\t']).starts_with(':'))
    };
    let tags = [
        "<?xml",
        "<!DOCTYPE",
        "<!doctype",
        "<!-- ",
        "<!--\n",
        "<!--\r",
        "<map",
        "<svg",
        "<html",
        "<tileset ",
    ];
    let (kind, advice) = match text.as_bytes().first() {
        _ if given != Format::Auto => return Ok(given),
        _ if map_file::is_one(text) => return Ok(Format::Gridtrail),
        Some(b'<') if tags.iter().any(|tag| head.starts_with(tag)) => match root_element(text) {
            "map" => return Ok(Format::Tiled),
            "svg" => ("an SVG drawing", "export it as PNG"),
            "tileset" => ("a Tiled tileset", "give the map that uses it"),
            "template" => ("a Tiled template", "give the map that uses it"),
            _ if head.contains("spreadsheet") => WORKBOOK,
            _ => ("XML or HTML, but no Tiled map", "export the maze as CSV or PNG"),
        },
        Some(b'{') if text.contains("\"layerInstances\"") => return Ok(Format::Ldtk),
        Some(b'{') if text.contains("\"tilewidth\"") && text.contains("\"layers\"") => {
            return Ok(Format::Tiled);
        }
        _ if ascii_grid::is_one(head) => return Ok(Format::AsciiGrid),
        _ if has_key("image")
            && has_key("resolution")
            && (!text.starts_with('{') || has_key("origin")) =>
        {
            return Ok(Format::Ros);
        }
        _ => return Ok(given),
    };
    Err(FormatError::Unsupported { kind, advice })
}

/// The name of the first element of `xml`, past its declaration, its type and any comments.
fn root_element(mut xml: &str) -> &str {
    while let Some((_, tag)) = xml.split_once('<') {
        xml = match tag.as_bytes() {
            [b'!', b'-', b'-', ..] => tag.split_once("-->").map_or("", |(_, rest)| rest),
            [b'!' | b'?', ..] => tag,
            _ => return tag.split([' ', '\t', '\r', '\n', '>', '/']).next().unwrap_or_default(),
        };
    }
    ""
}
