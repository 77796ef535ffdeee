//! A maze that threads share: its lock, its searchers and its contents.

use std::sync::Arc;

use grid_core::{Map, Point, Size};
use maze_search::Searcher;
use numpy::{Element, IntoPyArray, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::convert::{self, Any, RowCol, row_col, whole};
use crate::editor::{Editor, Owner};
use crate::errors::OrRaise;
use crate::lock::Lock;
use crate::maps::{self, Array, World};
use crate::options::{self, Keywords, movement, take};
use crate::scene::Scene;
use crate::{interrupt, memory};

/// Mazes of up to so many cells pass their memory on, so that a new one starts warm. A larger maze
/// has its own, which goes when it does.
pub const MOST_CELLS_REUSED: usize = 1 << 22;

/// One for each search that has run at the same time as others.
type Searchers = Lock<Vec<Box<Searcher>>>;

static SEARCHERS: Searchers = Lock::new(Vec::new());

pub struct Shared {
    pub maze: Lock<maze_search::Maze>,
    searchers: Searchers,
    pub size: Size,
    pub has_floors: bool,
}

impl Shared {
    pub fn new(maze: maze_search::Maze) -> Self {
        let (size, has_floors) = (maze.size(), maze.map().floor_count() > 1);
        Self { size, has_floors, maze: Lock::new(maze), searchers: Lock::new(Vec::new()) }
    }

    /// Lends the searcher that was last used, whose memory is likeliest to be in the cache.
    pub fn with_searcher<T>(&self, work: impl FnOnce(&mut Searcher) -> T) -> T {
        let is_small = self.size.area() <= MOST_CELLS_REUSED;
        let spares = if is_small { &SEARCHERS } else { &self.searchers };
        let mut searcher = spares.write(Vec::pop).unwrap_or_default();
        let result = work(&mut searcher);
        spares.write(|spares| spares.push(searcher));
        result
    }
}

#[pyclass(frozen, module = "gridtrail._native")]
pub struct Maze(pub Arc<Shared>);

impl From<maze_search::Maze> for Maze {
    fn from(maze: maze_search::Maze) -> Self {
        Self(Arc::new(Shared::new(maze)))
    }
}

impl From<Map> for Maze {
    fn from(map: Map) -> Self {
        maze_search::Maze::new(map).into()
    }
}

/// A maze or a crowd, which keeps its map under a lock.
pub trait MapOwner {
    fn look<T: Send>(&self, py: Python<'_>, look: impl FnOnce(&Map) -> T + Send) -> T;
}

impl MapOwner for Shared {
    fn look<T: Send>(&self, py: Python<'_>, look: impl FnOnce(&Map) -> T + Send) -> T {
        py.detach(|| self.maze.read(|maze| look(maze.map())))
    }
}

impl Maze {
    pub fn look<T: Send>(&self, py: Python<'_>, look: impl FnOnce(&Map) -> T + Send) -> T {
        self.0.look(py, look)
    }

    pub fn copy_map(&self, py: Python<'_>) -> PyResult<Map> {
        self.look(py, Map::try_clone).or_raise()
    }

    pub fn copy_maze(&self, py: Python<'_>) -> PyResult<maze_search::Maze> {
        py.detach(|| {
            self.0
                .maze
                .read(|maze| memory::check_room(memory::of_map(maze.map())).map(|()| maze.clone()))
        })
    }

    fn cells<'py, T: Element + Send>(
        &self,
        py: Python<'py>,
        cell: impl Fn(&Map, Point) -> T + Send + Sync,
    ) -> PyResult<Bound<'py, PyArray2<T>>> {
        Ok(self.look(py, |map| memory::array(map.size(), |at| cell(map, at)))?.into_pyarray(py))
    }
}

#[pymethods]
impl Maze {
    #[new]
    fn new(
        walls: Option<&Array<'_>>,
        costs: Option<&Array<'_>>,
        heights: Option<&Array<'_>>,
        world: &Keywords<'_>,
    ) -> PyResult<Self> {
        let shape = World::take(world)?;
        let mut map = shape.build([walls, costs, heights])?;
        maps::take_areas(world, &mut map)?;
        options::finish(world).map(|()| map.into())
    }

    #[staticmethod]
    fn load(py: Python<'_>, stored: &[u8]) -> PyResult<Self> {
        memory::check_room(stored.len().saturating_mul(memory::STORED_COPIES))?;
        py.detach(|| postcard::from_bytes::<Map>(stored)).or_raise().map(Self::from)
    }

    fn store<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let stored = self.look(py, |map| {
            let bytes = map.size().area() + memory::of_map(map);
            memory::check_room(bytes.saturating_mul(memory::STORED_COPIES))?;
            postcard::to_allocvec(map).or_raise()
        })?;
        Ok(PyBytes::new(py, &stored))
    }

    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        self.copy_maze(py).map(Self::from)
    }

    fn shape(&self) -> (usize, usize) {
        convert::shape(self.0.size)
    }

    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        self.cells(py, Map::is_wall)
    }

    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        self.cells(py, |map, at| map.cost(at).filter(|_| map.is_open(at)).unwrap_or(f64::INFINITY))
    }

    fn heights<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyArray2<f64>>>> {
        let heights = || self.cells(py, |map, at| map.height_at(at).unwrap_or(f64::NAN));
        self.look(py, |map| map.heights().is_some()).then(heights).transpose()
    }

    fn areas<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        self.cells(py, |map, at| map.area(at).unwrap_or(0))
    }

    fn cell_size(&self, py: Python<'_>) -> Option<(f64, f64)> {
        self.look(py, Map::cell_size).map(|size| (size.height, size.width))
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

    fn text(&self, py: Python<'_>) -> String {
        self.look(py, |map| Scene::printed(map.size(), |scene| map.draw(scene)))
    }

    /// The bytes that the tables would need, if they did not fit.
    fn prepare(&self, options: &Keywords<'_>, resolution: Option<f64>) -> PyResult<Option<u64>> {
        let budget = take(options, "memory_budget", |bytes| whole("memory_budget", bytes))?;
        let budget = budget.unwrap_or(maze_search::Maze::MEMORY_BUDGET);
        let (movement, shared) = (movement(options, &self.0, resolution)?, self.0.clone());
        interrupt::run(options.py(), self.0.size.area(), move |_| {
            let preparation = shared.maze.write(|maze| maze.prepare_within(movement, budget));
            Ok(preparation.or_raise()?.over_budget())
        })
    }

    fn connected(
        &self,
        start: &Any<'_>,
        end: &Any<'_>,
        options: &Keywords<'_>,
        resolution: Option<f64>,
    ) -> PyResult<bool> {
        let (start, end, movement) =
            (self.0.point(start)?, self.0.point(end)?, movement(options, &self.0, resolution)?);
        options.py().detach(|| self.0.maze.read(|it| it.connected(start, end, movement))).or_raise()
    }

    fn fits(
        &self,
        cell: &Any<'_>,
        options: &Keywords<'_>,
        resolution: Option<f64>,
    ) -> PyResult<bool> {
        let (cell, movement) = (self.0.point(cell)?, movement(options, &self.0, resolution)?);
        options.py().detach(|| self.0.maze.read(|maze| maze.fits(cell, movement))).or_raise()
    }

    fn editor(&self) -> Editor {
        let Shared { size, has_floors, .. } = *self.0;
        Editor { owner: Owner::Maze(self.0.clone()), size, has_floors }
    }
}
