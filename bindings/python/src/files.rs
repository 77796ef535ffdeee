//! Mazes and scenarios from files.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use grid_formats::{FormatError, MapFile, Note, ReadOptions, Setting, read_file};
use maze_search::{Options, RouteOptions, Spelling};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde_json::json;

use crate::convert::{Pairs, point, point_or_points};
use crate::errors::{OrRaise, Refusal};
use crate::interrupt;
use crate::maps::{self, Array, World};
use crate::maze::Maze;
use crate::options::{self, Keywords, take};
use crate::place::{Place, Pose, stored};

/// The maze, the guesses made, the options that did nothing, where a ROS map lies, a raster's
/// transform and reference system, and a map file's options as JSON.
#[derive(IntoPyObject)]
pub struct Reading(
    Maze,
    Vec<String>,
    Vec<String>,
    Option<Pose>,
    Option<([f64; 6], String)>,
    String,
);

/// Reads a file and has `parse` make something of it. A pipe may never end, so Ctrl-C is heard.
pub fn read<T: Send + 'static>(
    py: Python<'_>,
    path: PathBuf,
    parse: impl FnOnce(&Path, &[u8]) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let name = path.display().to_string();
    let parsed = interrupt::run(py, usize::MAX, move |_| {
        let bytes = read_file(&path).map_err(|error| match error.kind() {
            ErrorKind::FileTooLarge => PyValueError::new_err(error.to_string()),
            kind => io::Error::new(kind, format!("{}: {error}", path.display())).into(),
        })?;
        parse(&path, &bytes)
    });
    parsed.map_err(|error| match error.is_instance_of::<PyValueError>(py) {
        true => PyValueError::new_err(format!("{name}: {}", error.value(py))),
        false => error,
    })
}

#[pyfunction]
pub fn read_maze(
    path: PathBuf,
    heights_path: Option<PathBuf>,
    heights: Option<&Array<'_>>,
    options: &Keywords<'_>,
) -> PyResult<Reading> {
    let (py, world) = (options.py(), World::take(options)?);
    let options = world.for_reading(read_options(options)?);
    let is_own = |other: &PathBuf| other.canonicalize().ok() == path.canonicalize().ok();
    let reading = match heights_path {
        Some(other) if options.names_no_numbers() && is_own(&other) => {
            inspect(py, path, options.as_heights(true))?
        }
        Some(other) => {
            let for_heights = options.for_heights();
            inspect(py, path, options)?.with_heights(inspect(py, other, for_heights)?).or_raise()?
        }
        None => inspect(py, path, options)?,
    };
    let notes = |are_warnings| {
        let notes = reading.notes().iter().filter(|note| note.is_warning() == are_warnings);
        notes.map(worded).collect()
    };
    let (guesses, warnings) = (notes(false), notes(true));
    let pose = reading.placement().map(|placement| (placement.resolution(), placement.origin()));
    RouteOptions::deserialize_spelled(reading.options(), Spelling::Snake)
        .map_err(|error| PyValueError::new_err(format!("the map file's options: {error}")))?;
    let saved = json!(reading.options()).to_string();
    let raster = reading.georeference().filter(|_| pose.is_none());
    let raster = raster.map(|place| (place.transform(), stored(place.crs())));
    let mut map = reading.into_map();
    maps::add_heights(&mut map, heights, world.nodata_of_heights())?;
    Ok(Reading(world.shape(map)?.into(), guesses, warnings, pose, raster, saved))
}

fn inspect(py: Python<'_>, path: PathBuf, options: ReadOptions) -> PyResult<grid_formats::Reading> {
    read(py, path, move |path, bytes| {
        options.inspect_at(path, bytes).map_err(|error| match hint(&error) {
            Some(hint) => PyValueError::new_err(format!("{error}; {hint}")),
            None => error.into_exception(),
        })
    })
}

/// The bytes of a map file.
#[pyfunction]
pub fn map_file<'py>(
    maze: &Maze,
    keywords: &Keywords<'py>,
    place: Option<&Place>,
) -> PyResult<Bound<'py, PyBytes>> {
    let (py, saved) = (keywords.py(), options::saved(keywords, &maze.0)?);
    let (place, mut file) = (place.map(|place| &place.0), Vec::new());
    maze.look(py, |map| MapFile::new(map).options(saved).georeference(place).write(&mut file))
        .map_err(|error| PyValueError::new_err(error.to_string()))?;
    Ok(PyBytes::new(py, &file))
}

fn read_options(keywords: &Keywords<'_>) -> PyResult<ReadOptions> {
    let (start, ends) = (take(keywords, "start", point)?, take(keywords, "end", point_or_points)?);
    let options = start.iter().fold(options::reading(keywords)?, |it, at| it.start(at.x, at.y));
    Ok(ends.iter().flatten().fold(options, |it, at| it.end(at.x, at.y)))
}

fn worded(note: &Note) -> String {
    match note.setting().map(Setting::name) {
        Some(keyword) if note.is_warning() => format!("{keyword}=: {note}"),
        Some(keyword) => format!("{note}; {keyword}= changes that"),
        None => note.to_string(),
    }
}

/// The keyword that answers `error`.
fn hint(error: &FormatError) -> Option<String> {
    Some(
        match error {
            FormatError::UnknownSymbol { .. } => {
                "name the walls with wall=, or the floor with open="
            }
            FormatError::UnexpectedCost { .. } => {
                "add costs=True, name the walls with wall=, or give the file as heights= too"
            }
            FormatError::SecondStart { .. } => "choose one with start=",
            FormatError::Ambiguous { .. } => "say which with input_format=",
            FormatError::Option { setting, .. } => {
                return Some(format!("set it with {}=", setting.name()));
            }
            _ => return None,
        }
        .to_owned(),
    )
}

/// The starts, the ends and the lengths.
#[pyfunction]
pub fn read_scenarios(py: Python<'_>, path: PathBuf) -> PyResult<(Pairs, Pairs, Vec<f64>)> {
    let rows = read(py, path, |_, bytes| grid_formats::read_scenarios(bytes).or_raise())?;
    Ok((
        rows.iter().map(|row| row.start()).collect(),
        rows.iter().map(|row| row.end()).collect(),
        rows.iter().map(|row| row.length().unwrap_or(f64::INFINITY)).collect(),
    ))
}
