//! A maze that threads share: its lock, its searchers, its contents and its edits.

use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use grid_core::{Map, MapError, Point, Portal, Size};
use maze_search::Searcher;
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::convert::{self, Any, RowCol, choice, flag, point, points, row_col};
use crate::errors::OrRaise;
use crate::interrupt;
use crate::options::{Keywords, MovementOptions};
use crate::scene::Scene;

/// Mazes of up to so many cells share their searchers, so that a new one starts with a warm one. A
/// larger maze has its own, whose memory goes when it does.
const MOST_CELLS_SHARED: usize = 1 << 20;
/// A backdrop with no more cells than this keeps its costs and its shape.
const MOST_CELLS_IN_FULL: usize = 1 << 12;

type Searchers = Mutex<Vec<Box<Searcher>>>;

static SEARCHERS: Searchers = Mutex::new(Vec::new());

/// No thread waits for this lock while it holds the interpreter's, or the other way round.
pub struct Shared {
    maze: RwLock<maze_search::Maze>,
    searchers: Searchers,
    pub size: Size,
}

impl Shared {
    pub fn read(&self) -> RwLockReadGuard<'_, maze_search::Maze> {
        self.maze.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, maze_search::Maze> {
        self.maze.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lends a searcher. It never waits for the spare ones, whose lock a fork could leave held.
    pub fn with_searcher<T>(&self, work: impl FnOnce(&mut Searcher) -> T) -> T {
        let is_small = self.size.area() <= MOST_CELLS_SHARED;
        let spares = || if is_small { &SEARCHERS } else { &self.searchers }.try_lock().ok();
        let mut searcher = spares().and_then(|mut spares| spares.pop()).unwrap_or_default();
        let result = work(&mut searcher);
        if let Some(mut spares) = spares() {
            spares.push(searcher);
        }
        result
    }
}

#[pyclass(frozen, module = "gridtrail._native")]
pub struct Maze(pub Arc<Shared>);

impl From<maze_search::Maze> for Maze {
    fn from(maze: maze_search::Maze) -> Self {
        let size = maze.size();
        Self(Arc::new(Shared { maze: RwLock::new(maze), searchers: Mutex::default(), size }))
    }
}

impl From<Map> for Maze {
    fn from(map: Map) -> Self {
        maze_search::Maze::new(map).into()
    }
}

impl Maze {
    /// Gives `map` the layout and the wrapping that are asked for, beside any that it has.
    pub fn shaped(mut map: Map, wrap: &Any<'_>, hex: Option<Any<'_>>) -> PyResult<Self> {
        let hex = hex.map(|hex| choice("hex", &hex)).transpose()?;
        map.set_hex(hex.or(map.hex())).or_raise()?;
        map.set_wrap(map.wrap().union(flag("wrap", wrap)?.into())).or_raise()?;
        Ok(map.into())
    }

    pub fn look<T: Send>(&self, py: Python<'_>, look: impl FnOnce(&Map) -> T + Send) -> T {
        py.detach(|| look(self.0.read().map()))
    }

    fn edit<T: Send>(
        &self,
        py: Python<'_>,
        edit: impl FnOnce(&mut maze_search::Maze) -> Result<T, MapError> + Send,
    ) -> PyResult<T> {
        py.detach(|| edit(&mut self.0.write())).or_raise()
    }

    fn cells<'py, T: numpy::Element + Send>(
        &self,
        py: Python<'py>,
        cell: impl Fn(&Map, Point) -> T + Send + Sync,
    ) -> Bound<'py, PyArray2<T>> {
        let cells = self.look(py, |map| {
            Array2::from_shape_fn(self.shape(), |(row, col)| {
                cell(map, Point::from_row_col(row as i64, col as i64))
            })
        });
        cells.into_pyarray(py)
    }
}

#[pymethods]
impl Maze {
    #[staticmethod]
    fn load(py: Python<'_>, stored: &[u8]) -> PyResult<Self> {
        py.detach(|| postcard::from_bytes::<Map>(stored)).or_raise().map(Self::from)
    }

    fn store<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &self.look(py, postcard::to_allocvec).or_raise()?))
    }

    fn copy(&self, py: Python<'_>) -> Self {
        py.detach(|| self.0.read().clone()).into()
    }

    /// Enough to draw a route on, in about a bit a cell.
    fn backdrop(&self, py: Python<'_>) -> PyResult<Self> {
        let map = self.look(py, |map| {
            if map.size().area() <= MOST_CELLS_IN_FULL {
                return Ok(map.clone());
            }
            let mut walls = Map::from_walls(map.walls().clone());
            walls.set_hex(map.hex()).and(walls.set_wrap(map.wrap())).map(|()| walls)
        });
        map.or_raise().map(Self::from)
    }

    fn shape(&self) -> (usize, usize) {
        convert::shape(self.0.size)
    }

    fn walls<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<bool>> {
        self.cells(py, Map::is_wall)
    }

    fn costs<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<f64>> {
        self.cells(py, |map, at| map.cost(at).filter(|_| map.is_open(at)).unwrap_or(f64::INFINITY))
    }

    fn start(&self, py: Python<'_>) -> Option<RowCol> {
        self.look(py, Map::start).map(row_col)
    }

    fn ends(&self, py: Python<'_>) -> Vec<RowCol> {
        self.look(py, |map| map.ends().iter().copied().map(row_col).collect())
    }

    fn scene(&self, py: Python<'_>) -> Scene {
        self.look(py, |map| Scene::of(map.size(), |scene| map.draw(scene)))
    }

    /// The bytes that the tables would need, if they did not fit.
    fn prepare(&self, options: &Keywords<'_>) -> PyResult<Option<usize>> {
        let (movement, shared) = (MovementOptions::read(options)?, self.0.clone());
        interrupt::run(options.py(), self.0.size.area(), move |_| {
            Ok(shared.write().prepare(movement).or_raise()?.over_budget())
        })
    }

    fn connected(&self, start: &Any<'_>, end: &Any<'_>, options: &Keywords<'_>) -> PyResult<bool> {
        let (start, end, movement) = (point(start)?, point(end)?, MovementOptions::read(options)?);
        options.py().detach(|| self.0.read().connected(start, end, movement)).or_raise()
    }

    /// Only a lone cell can be outside, so a refusal changes nothing.
    fn set_walls(&self, cells: &Any<'_>, walls: PyReadonlyArray1<'_, u8>) -> PyResult<()> {
        let (py, cells, walls) = (cells.py(), points(cells)?, walls.as_array().to_vec());
        self.edit(py, |maze| {
            cells.into_iter().zip(walls).try_for_each(|(cell, wall)| maze.set_wall(cell, wall != 0))
        })
    }

    fn set_costs(&self, cells: &Any<'_>, costs: PyReadonlyArray1<'_, f64>) -> PyResult<()> {
        let (py, cells, costs) = (cells.py(), points(cells)?, costs.as_array().to_vec());
        let edits = cells.iter().copied().zip(costs.iter().copied());
        // A cost that will be refused goes first, so that a refusal changes nothing.
        let bad = edits.clone().find(|&(_, cost)| !(cost > 0.0 && cost <= Map::MAX_COST));
        self.edit(py, |maze| {
            bad.into_iter().chain(edits).try_for_each(|(cell, cost)| maze.set_cost(cell, cost))
        })
    }

    fn set_thin_wall(&self, a: &Any<'_>, b: &Any<'_>, wall: bool, one_way: bool) -> PyResult<()> {
        let (py, a, b) = (a.py(), point(a)?, point(b)?);
        self.edit(py, |maze| match one_way {
            true => maze.set_one_way_wall(a, b, wall),
            false => maze.set_thin_wall(a, b, wall),
        })
    }

    fn add_portal(&self, a: &Any<'_>, b: &Any<'_>, cost: f64, one_way: bool) -> PyResult<()> {
        let join = if one_way { Portal::one_way } else { Portal::two_way };
        let portal = join(point(a)?, point(b)?).with_cost(cost);
        self.edit(a.py(), |maze| maze.add_portal(portal))
    }

    fn remove_portal(&self, a: &Any<'_>, b: &Any<'_>) -> PyResult<bool> {
        let (py, a, b) = (a.py(), point(a)?, point(b)?);
        self.edit(py, |maze| maze.remove_portal(a, b))
    }
}
