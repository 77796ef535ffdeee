//! Maps from arrays, and from a seed.

use std::cell::Cell;

use grid_core::{BitGrid, HexLayout, Map, Size, Wrap, Zero};
use maze_search::{Generator, Style};
use numpy::{PyArray2, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;

use crate::convert::{self, Any, choice, flag, row_col, size, whole};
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
pub fn from_arrays(walls: Option<&Array<'_>>, costs: Option<&Array<'_>>) -> PyResult<Map> {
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
    let Some(costs) = costs else { return Ok(Map::from_walls(blocked)) };
    if costs.dtype().kind() == b'b' {
        let (mut map, mut closed) = (Map::from_walls(blocked), BitGrid::new(size));
        let bytes = as_numbers(costs)?.cast_into::<PyArray2<u8>>()?.try_readonly()?;
        closed.fill_from(bytes.as_slice()?, |is_open| is_open == 0);
        return map.add_walls(&closed).or_raise().map(|()| map);
    }
    // A small map that is kept must not hold on to a large one's memory.
    let mut spare = SPARE.take();
    spare.shrink_to(size.area());
    let map = with_cells!(costs, |cells| {
        Map::from_array(blocked, cells, |cell| cell as f64, Zero::Wall, None, &mut spare)
    });
    keep(spare);
    map.or_raise()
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
}

impl World {
    pub fn take(keywords: &Keywords<'_>) -> PyResult<Self> {
        Ok(Self {
            wrap: take(keywords, "wrap", |wrap| flag("wrap", wrap).map(Wrap::from))?,
            hex: take(keywords, "hex", |hex| choice("hex", hex))?,
        })
    }

    /// Adds to any shape that `map` has.
    pub fn shape(self, mut map: Map) -> PyResult<Map> {
        map.set_hex(self.hex.or(map.hex())).or_raise()?;
        map.set_wrap(self.wrap.unwrap_or_default().union(map.wrap())).or_raise()?;
        Ok(map)
    }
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
    interrupt::run(rows.py(), size.area(), move |_| Ok(generator.generate().into()))
}
