//! Files and standard input, read whole.

use std::io;
use std::path::Path;

use grid_formats::{decode_text, read_file, read_stream};

use crate::failure::Failure;
use crate::overwrite::check_input;

/// The bytes of the file at `path`, or of standard input for `-`.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    check_input(path)?;
    let bytes =
        if path == Path::new("-") { read_stream(io::stdin().lock()) } else { read_file(path) };
    bytes.map_err(|error| Failure::new(format_args!("cannot read the file: {error}")).in_file(path))
}

/// What `parse` makes of the text at `path`.
pub(crate) fn parse_text<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let bytes = read_bytes(path)?;
    let text = decode_text(&bytes).map_err(|error| Failure::new(error).in_file(path))?;
    parse(&text).map_err(|failure| match text.contains(char::REPLACEMENT_CHARACTER) {
        true => failure.hint("some characters are not UTF-8; save the file as UTF-8"),
        false => failure,
    })
}
