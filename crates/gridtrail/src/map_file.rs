//! A maze file, read as the flags say.

use std::path::Path;

use grid_formats::{ReadOptions, Reading};

use crate::advice::{explain, tell_note};
use crate::failure::Failure;
use crate::input::read_bytes;
use crate::overwrite::check_input;

/// Reads the file at `path`, and tells its notes.
pub(crate) fn read_map_file(path: &Path, options: &ReadOptions) -> Result<Reading, Failure> {
    let reading = options.inspect_at(path, &read_bytes(path)?);
    let reading = reading.map_err(|error| explain(&error).in_file(path))?;
    reading.referred_files().iter().try_for_each(|file| check_input(file))?;
    reading.notes().iter().for_each(|note| tell_note(note, path));
    Ok(reading)
}
