//! A maze file, read as the flags say.

use std::path::Path;

use grid_formats::{FormatError, RasterFormat, ReadOptions, Reading};

use crate::advice::{explain, tell_note};
use crate::failure::Failure;
use crate::input::read_bytes;
use crate::overwrite::{check_input, is_same_file};

/// Reads the file at `path` and that of its `heights`, and tells their notes. One file that is given
/// as both holds no costs.
pub(crate) fn read_maze_file(
    path: &Path,
    heights: Option<&Path>,
    options: ReadOptions,
) -> Result<Reading, Failure> {
    let reading = match heights {
        None => read(path, &options)?,
        Some(heights)
            if options.names_no_numbers() && (heights == path || is_same_file(heights, path)) =>
        {
            read(path, &options.as_heights(true))?
        }
        Some(heights) => read(path, &options)?
            .with_heights(read(heights, &options.for_heights())?)
            .map_err(|error| explain(&error).in_file(heights))?,
    };
    reading.notes().iter().for_each(|note| tell_note(note, path));
    Ok(reading)
}

fn read(path: &Path, options: &ReadOptions) -> Result<Reading, Failure> {
    let reading = options.inspect_at(path, &read_bytes(path)?);
    let is_raster = RasterFormat::of_path(path).is_some_and(|kind| kind != RasterFormat::Npy);
    let reading = reading.map_err(|error| match error {
        FormatError::UnexpectedCost { .. } if is_raster => Failure::new(
            error.to_string().replacen("line", "row", 1),
        )
        .in_file(path)
        .hint(
            "add --costs if the numbers are costs, name this file again after --heights if they \
             are heights, or give each class a cost with --terrain",
        ),
        _ => explain(&error).in_file(path),
    })?;
    reading.referred_files().iter().try_for_each(|file| check_input(file))?;
    Ok(reading)
}
