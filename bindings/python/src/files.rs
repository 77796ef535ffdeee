//! Mazes and scenarios from files.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use grid_core::Size;
use grid_formats::{FormatError, Note, Placement, ReadOptions, Setting, read_file};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{Any, Pairs, RowCol, point, point_or_points, row_col};
use crate::errors::{OrRaise, Refusal};
use crate::interrupt;
use crate::maps::World;
use crate::maze::Maze;
use crate::options::{self, Keywords, take};

/// The resolution and the origin of a ROS map.
type Pose = (f64, [f64; 3]);

/// The maze, the guesses made, the options that did nothing, and where a ROS map lies.
#[derive(IntoPyObject)]
pub struct Reading(Maze, Vec<String>, Vec<String>, Option<Pose>);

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
pub fn read_maze(path: PathBuf, options: &Keywords<'_>) -> PyResult<Reading> {
    let (py, world, options) = (options.py(), World::take(options)?, read_options(options)?);
    let reading = read(py, path, move |path, bytes| {
        let reading = options.inspect_at(path, bytes);
        reading.map_err(|error| match hint(&error) {
            Some(hint) => PyValueError::new_err(format!("{error}; {hint}")),
            None => error.into_exception(),
        })
    })?;
    let notes = |are_warnings| {
        let notes = reading.notes().iter().filter(|note| note.is_warning() == are_warnings);
        notes.map(worded).collect()
    };
    let (guesses, warnings) = (notes(false), notes(true));
    let pose = reading.placement().map(|placement| (placement.resolution(), placement.origin()));
    Ok(Reading(world.shape(reading.into_map())?.into(), guesses, warnings, pose))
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
            FormatError::UnexpectedCost { .. } => "add costs=True, or name the walls with wall=",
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

fn placement((rows, cols): (u32, u32), (resolution, origin): Pose) -> PyResult<Placement> {
    let placement = Placement::new(Size::new(cols, rows).or_raise()?, resolution, origin);
    placement.ok_or_else(|| PyValueError::new_err("the resolution or the origin is out of range"))
}

#[pyfunction]
pub fn cell_at(shape: (u32, u32), pose: Pose, x: f64, y: f64) -> PyResult<RowCol> {
    if !(x.is_finite() && y.is_finite()) {
        return Err(PyValueError::new_err(format!("({x}, {y}) is not a position")));
    }
    Ok(row_col(placement(shape, pose)?.cell_at(x, y)))
}

#[pyfunction]
pub fn center_of(shape: (u32, u32), pose: Pose, cell: &Any<'_>) -> PyResult<(f64, f64)> {
    Ok(placement(shape, pose)?.center_of(point(cell)?).into())
}
