//! Keywords, as the libraries' own structs of options, which hold the names and the checks.

use std::ffi::CString;
use std::sync::LazyLock;

use grid_formats::{ReadOptions, SavedOptions, Setting};
use maze_search::{
    FieldOptions, Map, Movement, MovementOptions, OptionKind, OptionValue, Options, RouteOptions,
    Size, Spelling,
};
use pyo3::exceptions::{PyTypeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyMapping, PyString};
use pythonize::depythonize;

use crate::convert::{Any, flag, shown};
use crate::errors::OrRaise;
use crate::maze::{MapOwner, Shared};

pub type Keywords<'py> = Bound<'py, PyDict>;

/// Removes a keyword that the libraries leave to us, such as a point.
pub fn take<'py, T>(
    keywords: &Keywords<'py>,
    name: &str,
    convert: impl FnOnce(&Any<'py>) -> PyResult<T>,
) -> PyResult<Option<T>> {
    let value = if keywords.is_empty() { None } else { keywords.get_item(name)? };
    let Some(value) = value else { return Ok(None) };
    keywords.del_item(name)?;
    (!value.is_none()).then(|| convert(&value)).transpose()
}

/// Refuses any keyword that was not taken.
pub fn finish(keywords: &Keywords<'_>) -> PyResult<()> {
    keywords.iter().next().map_or(Ok(()), |(name, _)| Err(unexpected(&name)))
}

fn unexpected(name: &Any<'_>) -> PyErr {
    PyTypeError::new_err(format!("unexpected keyword argument {}", shown(name)))
}

/// The options of a search, with a warning for each that does nothing.
pub fn search<T: Options>(
    keywords: &Keywords<'_>,
    owner: &impl MapOwner,
    movement: fn(&T) -> &MovementOptions,
) -> PyResult<T> {
    let (py, mut options) = (keywords.py(), T::default());
    for (name, value) in keywords {
        options
            .set(name.cast::<PyString>()?.to_str()?, &option_value(&value)?, Spelling::Snake)
            .or_raise()?;
    }
    warn(py, movement(&options), owner)?;
    Ok(options)
}

/// The options of a route, as a map file keeps them.
pub fn saved(keywords: &Keywords<'_>, maze: &Shared) -> PyResult<SavedOptions> {
    search(keywords, maze, |options: &RouteOptions| &options.movement)?;
    let entry = |(name, value): (Any<'_>, _)| {
        let value = serde_json::to_value(option_value(&value)?)
            .map_err(|error| PyValueError::new_err(format!("{name}: {error}")))?;
        Ok((name.extract()?, value))
    };
    keywords.iter().map(entry).collect()
}

/// `resolution` is the side of a cell in metres, if the map says.
pub fn movement(
    keywords: &Keywords<'_>,
    maze: &Shared,
    resolution: Option<f64>,
) -> PyResult<Movement> {
    search(keywords, maze, |options| options)?.to_movement(resolution).or_raise()
}

fn warn(py: Python<'_>, options: &MovementOptions, owner: &impl MapOwner) -> PyResult<()> {
    // No map lacks more than a bare one, so most calls need not wait for the maze's lock.
    static BARE: LazyLock<Map> = LazyLock::new(|| Map::new(Size::ONE));
    let warnings = |map: &Map| options.warnings(map, Spelling::Snake);
    if warnings(&BARE).is_empty() {
        return Ok(());
    }
    let (kind, warnings) = (py.get_type::<PyUserWarning>(), owner.look(py, warnings));
    warnings.into_iter().try_for_each(|text| PyErr::warn(py, &kind, &CString::new(text)?, 2))
}

fn option_value(value: &Any<'_>) -> PyResult<OptionValue> {
    let scalar_value = scalar(value);
    let (OptionValue::Other(_), Ok(table)) = (&scalar_value, value.cast::<PyMapping>()) else {
        return Ok(scalar_value);
    };
    let entries: Vec<(Any<'_>, Any<'_>)> = table.items()?.extract()?;
    Ok(OptionValue::Table(entries.iter().map(|(key, cost)| (scalar(key), scalar(cost))).collect()))
}

/// Unlike `depythonize`, it takes numpy's numbers.
fn scalar(value: &Any<'_>) -> OptionValue {
    if value.is_none() {
        return OptionValue::Unset;
    }
    (value.extract::<&str>().map(OptionValue::from))
        .or_else(|_| value.extract().map(OptionValue::Flag))
        .or_else(|_| value.extract().map(OptionValue::Number))
        .unwrap_or_else(|_| OptionValue::Other(shown(value)))
}

pub fn reading(keywords: &Keywords<'_>) -> PyResult<ReadOptions> {
    let (py, defaults) = (keywords.py(), serde_json::json!(ReadOptions::new()));
    let given = PyDict::new(py);
    for (key, mut value) in keywords {
        let name = key.extract::<&str>()?;
        let default = defaults.get(name).ok_or_else(|| unexpected(&key))?;
        if value.is_none() {
            continue;
        } else if default.is_boolean() {
            // pythonize would take "no" for true.
            value = flag(name, &value)?.into_pyobject(py)?.to_owned().into_any();
        } else if value.hasattr("__fspath__")? {
            value = value.call_method0("__fspath__")?;
        }
        // Serde's errors do not name their field, so each is tried alone.
        let alone = [(name, &value)].into_py_dict(py)?;
        let _: ReadOptions = depythonize(&alone).map_err(|error| {
            let error = PyErr::from(error);
            let message = format!("{name}: {}", error.value(py));
            match error.is_instance_of::<PyTypeError>(py) {
                true => PyTypeError::new_err(message),
                false => PyValueError::new_err(message),
            }
        })?;
        given.set_item(name, value)?;
    }
    Ok(depythonize(&given)?)
}

/// An option's name, its kind and its choices.
type Declared = (&'static str, &'static str, Vec<&'static str>);

/// The libraries' options for a movement, a route and a field, and the names of those for reading.
/// A test holds the package's types against them.
#[pyfunction]
pub fn declared_options() -> ([Vec<Declared>; 3], Vec<&'static str>) {
    let searches =
        [MovementOptions::declarations, RouteOptions::declarations, FieldOptions::declarations];
    let declared = |option: maze_search::Declaration| match option.kind {
        OptionKind::Flag => (option.name, "flag", Vec::new()),
        OptionKind::Number => (option.name, "number", Vec::new()),
        OptionKind::Count => (option.name, "count", Vec::new()),
        OptionKind::Length => (option.name, "length", Vec::new()),
        OptionKind::Table => (option.name, "table", Vec::new()),
        OptionKind::Choice(names) => (option.name, "choice", names),
    };
    (
        searches.map(|options| options().into_iter().map(declared).collect()),
        Setting::ALL.iter().map(|setting| setting.name()).collect(),
    )
}
