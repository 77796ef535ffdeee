//! Maps from arrays, and from a seed.

use std::cell::Cell;

use grid_core::{BitGrid, CellSize, Grid, HexLayout, Map, Size, Wrap, Zero};
use grid_formats::ReadOptions;
use maze_search::{Generator, Style};
use numpy::{PyArray2, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;

use crate::convert::{self, Any, choice, flag, number, row_col, shown, size, whole};
use crate::errors::OrRaise;
use crate::maze::{MOST_CELLS_REUSED, Maze};
use crate::options::{Keywords, take};
use crate::{interrupt, memory};

/// Two dimensions of bools, integers or floats, aligned, in C order and in this machine's byte order.
pub type Array<'py> = Bound<'py, PyUntypedArray>;

thread_local! {
    /// The costs of the last map that lasted one call. Fresh pages would take longer than a search.
    static SPARE: Cell<Vec<f64>> = const { Cell::new(Vec::new()) };
}

/// Evaluates `$work` with `$cells` as the array's own memory, compiled for each type of number.
///
/// The interpreter lock stays held, since another thread could write to the array.
macro_rules! with_cells {
    ($array:ident, |$cells:ident| $work:expr) => {
        with_cells!($array, $cells, $work, b'f': f32 f64, b'i': i8 i16 i32 i64, b'u': u8 u16 u32 u64)
    };
    ($array:ident, $cells:ident, $work:expr, $($kind:literal: $($number:ty)+),+) => {{
        let $array = &as_numbers($array)?;
        let dtype = $array.dtype();
        match (dtype.kind(), dtype.itemsize()) {
            $($(($kind, bytes) if bytes == size_of::<$number>() => {
                let borrowed = $array.cast::<PyArray2<$number>>()?.try_readonly()?;
                let $cells = borrowed.as_slice()?;
                $work
            })+)+
            _ => return Err(PyTypeError::new_err(format!("cannot read an array of {dtype}"))),
        }
    }};
}

/// Refuses a shape before numpy is asked to copy an array of it.
#[pyfunction]
pub fn check_shape(rows: &Any<'_>, cols: &Any<'_>) -> PyResult<()> {
    size(rows, cols).map(drop)
}

/// A map from either array, or from both.
#[allow(clippy::unnecessary_cast, reason = "one cast serves every type of number")]
pub fn from_arrays(
    walls: Option<&Array<'_>>,
    costs: Option<&Array<'_>>,
    zero: Zero,
    nodata: Option<f64>,
) -> PyResult<Map> {
    let Some(first) = walls.or(costs) else {
        return Err(PyTypeError::new_err("give the grid as walls= or costs="));
    };
    let (rows, cols) = shape_of(first);
    if let Some(other) = costs.map(shape_of).filter(|&other| other != (rows, cols)) {
        let message = format!("walls has the shape ({rows}, {cols}), but costs has {other:?}");
        return Err(PyValueError::new_err(message));
    }
    let size = Size::from_u64(cols as u64, rows as u64).or_raise()?;
    memory::check_room(size.area() / 8)?;
    let mut blocked = BitGrid::new(size);
    if let Some(walls) = walls {
        with_cells!(walls, |cells| fill(&mut blocked, cells, |cell| cell as f64))?;
    }
    let Some(costs) = costs else {
        let mut map = Map::from_walls(blocked);
        map.set_zero(zero);
        return Ok(map);
    };
    if costs.dtype().kind() == b'b' && (zero, nodata) == (Zero::Wall, None) {
        let (mut map, mut closed) = (Map::from_walls(blocked), BitGrid::new(size));
        let bytes = as_numbers(costs)?.cast_into::<PyArray2<u8>>()?.try_readonly()?;
        closed.fill_from(bytes.as_slice()?, |is_open| is_open == 0);
        return map.add_walls(&closed).or_raise().map(|()| map);
    }
    // A small map that is kept must not hold on to a large one's memory.
    let mut spare = SPARE.take();
    spare.shrink_to(size.area());
    let nodata = Some(as_stored(nodata, costs));
    let map = with_cells!(costs, |cells| {
        Map::from_array(blocked, cells, |cell| cell as f64, zero, nodata, &mut spare)
    });
    keep(spare);
    map.or_raise()
}

/// `nodata` as `array` would hold it, or NaN if there is none.
fn as_stored(nodata: Option<f64>, array: &Array<'_>) -> f64 {
    let is_single = (array.dtype().kind(), array.dtype().itemsize()) == (b'f', 4);
    nodata.map_or(f64::NAN, |value| if is_single { (value as f32).into() } else { value })
}

#[allow(clippy::unnecessary_cast, reason = "one cast serves every type of number")]
pub fn add_heights(
    map: &mut Map,
    heights: Option<&Array<'_>>,
    nodata: Option<f64>,
) -> PyResult<()> {
    let Some(heights) = heights else { return Ok(()) };
    let (given, own) = (shape_of(heights), convert::shape(map.size()));
    let (mut values, nodata) = (memory::list(given.0 * given.1)?, as_stored(nodata, heights));
    let height = |value: f64| if value == nodata { f64::NAN } else { value };
    with_cells!(heights, |cells| values.extend(cells.iter().map(|&cell| height(cell as f64))));
    let message = || format!("heights has the shape {given:?}, but the maze has {own:?}");
    let grid = Grid::from_vec(map.size(), values).filter(|_| given == own);
    map.set_heights(grid.ok_or_else(|| PyValueError::new_err(message()))?).or_raise()
}

/// Moves the `areas`, which the package has made bytes, from `keywords` to `map`.
pub fn take_areas(keywords: &Keywords<'_>, map: &mut Map) -> PyResult<()> {
    let areas = take(keywords, "areas", |areas| {
        let areas = areas.cast::<PyArray2<u8>>()?.try_readonly()?;
        let (given, own) = (areas.as_array().dim(), convert::shape(map.size()));
        let mut values = memory::list(given.0 * given.1)?;
        values.extend(areas.as_array());
        let message = || format!("areas has the shape {given:?}, but the maze has {own:?}");
        let grid = Grid::from_vec(map.size(), values).filter(|_| given == own);
        grid.ok_or_else(|| PyValueError::new_err(message()))
    })?;
    areas.map_or(Ok(()), |areas| map.set_areas(areas).or_raise())
}

/// Takes a map's costs away, and keeps their memory for this thread's next.
pub fn recycle(map: &mut Map) {
    map.take_costs().into_iter().for_each(keep);
}

fn keep(spare: Vec<f64>) {
    if spare.capacity() <= MOST_CELLS_REUSED {
        SPARE.set(spare);
    }
}

/// numpy lets a bool be any byte, and Rust does not.
fn as_numbers<'py>(array: &Array<'py>) -> PyResult<Array<'py>> {
    if array.dtype().kind() != b'b' {
        return Ok(array.clone());
    }
    let py = array.py();
    Ok(array.call_method1(intern!(py, "view"), (numpy::dtype::<u8>(py),))?.cast_into()?)
}

fn shape_of(array: &Array<'_>) -> (usize, usize) {
    if let [rows, cols] = *array.shape() { (rows, cols) } else { (0, 0) }
}

fn fill<T: Copy + Default + PartialEq>(
    walls: &mut BitGrid,
    cells: &[T],
    number: impl Fn(T) -> f64,
) -> PyResult<()> {
    let (is_nan, mut has_nan) = (|cell| number(cell).is_nan(), false);
    walls.fill_from(cells, |cell| {
        has_nan |= is_nan(cell);
        cell != T::default()
    });
    let first = has_nan.then(|| cells.iter().position(|&cell| is_nan(cell))).flatten();
    match first.and_then(|index| walls.size().point_at(index)) {
        Some(at) => Err(PyValueError::new_err(format!("walls is NaN at {:?}", row_col(at)))),
        None => Ok(()),
    }
}

/// The keywords that shape a map, which go with its array or its file.
pub struct World {
    wrap: Option<Wrap>,
    hex: Option<HexLayout>,
    cell_size: Option<CellSize>,
    nodata: Option<f64>,
    zero: Option<Zero>,
}

impl World {
    pub fn take(keywords: &Keywords<'_>) -> PyResult<Self> {
        Ok(Self {
            wrap: take(keywords, "wrap", wrap)?,
            hex: take(keywords, "hex", |hex| choice("hex", hex))?,
            cell_size: take(keywords, "cell_size", cell_size)?,
            nodata: take(keywords, "nodata", |nodata| number("nodata", nodata))?,
            zero: take(keywords, "zero", |zero| choice("zero", zero))?,
        })
    }

    /// The map of these arrays. With only `heights`, every cell costs 1.
    pub fn build(self, [walls, costs, heights]: [Option<&Array<'_>>; 3]) -> PyResult<Map> {
        let mut map = match (walls.or(costs), heights.map(shape_of)) {
            (None, Some((rows, cols))) => {
                let mut map = Map::new(Size::from_u64(cols as u64, rows as u64).or_raise()?);
                map.set_zero(self.zero.unwrap_or_default());
                map
            }
            _ => from_arrays(walls, costs, self.zero.unwrap_or_default(), self.nodata)?,
        };
        if self.nodata.is_some() && costs.or(heights).is_none() {
            return Err(PyValueError::new_err("nodata= goes with costs= or heights="));
        }
        let nodata = if costs.is_some() { self.nodata_of_heights() } else { self.nodata };
        add_heights(&mut map, heights, nodata)?;
        map.set_cell_size(self.cell_size).or_raise()?;
        self.shape(map)
    }

    /// The no-data value of heights that go with costs.
    pub fn nodata_of_heights(&self) -> Option<f64> {
        self.nodata.filter(|&value| value <= ReadOptions::HIGHEST_SHARED_NODATA)
    }

    /// Hands a reader the keywords that say what a file's numbers are.
    pub fn for_reading(&self, options: ReadOptions) -> ReadOptions {
        let options = self.cell_size.into_iter().fold(options, ReadOptions::cell_size);
        let options = self.nodata.into_iter().fold(options, ReadOptions::nodata);
        self.zero.into_iter().fold(options, ReadOptions::zero)
    }

    /// Adds to any shape that `map` has.
    pub fn shape(self, mut map: Map) -> PyResult<Map> {
        map.set_hex(self.hex.or(map.hex())).or_raise()?;
        map.set_wrap(self.wrap.unwrap_or_default().union(map.wrap())).or_raise()?;
        Ok(map)
    }
}

fn wrap(value: &Any<'_>) -> PyResult<Wrap> {
    let wanted = || format!("wrap must be True, False, 'x' or 'y', not {}", shown(value));
    match value.extract::<&str>() {
        Ok("x") => Ok(Wrap::X),
        Ok("y") => Ok(Wrap::Y),
        _ => flag("wrap", value).map(Wrap::from).map_err(|_| PyTypeError::new_err(wanted())),
    }
}

/// One number, or a height and a width.
fn cell_size(value: &Any<'_>) -> PyResult<CellSize> {
    let sides = value.extract().or_else(|_| value.extract().map(|side| [side; 2]));
    let wanted = || format!("cell_size is a number, or (height, width), not {}", shown(value));
    let [height, width] = sides.map_err(|_: PyErr| PyTypeError::new_err(wanted()))?;
    Ok(CellSize { width, height })
}

#[pyfunction]
pub fn generate(
    rows: &Any<'_>,
    cols: &Any<'_>,
    style: &Any<'_>,
    seed: &Any<'_>,
    spacing: Option<Any<'_>>,
    density: Option<Any<'_>>,
) -> PyResult<Maze> {
    let (size, style) = (size(rows, cols)?, choice("style", style)?);
    let mut generator = Generator::new(size).or_raise()?.style(style).seed(convert::seed(seed)?);
    if let Some(spacing) = spacing {
        generator = match whole("spacing", &spacing)? {
            cells @ 1.. if style != Style::Blocks => generator.spacing(cells),
            _ => return Err(PyValueError::new_err("spacing is 1 or more, and not for blocks")),
        };
    }
    if let Some(density) = density {
        generator = match whole("density", &density)? {
            percent @ ..=100 if style == Style::Blocks => generator.density(percent),
            _ => return Err(PyValueError::new_err("density is 0 to 100, and only for blocks")),
        };
    }
    interrupt::run(rows.py(), size.area(), move |_| {
        // The walls take a bit a cell, and the walk that carves them up to half a byte.
        memory::check_room(size.area())?;
        Ok(generator.generate().into())
    })
}
