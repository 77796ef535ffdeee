//! Units that walk one maze, a tick at a time.

use std::sync::Arc;

use grid_core::{Map, Point, Portal, Size};
use maze_agents::{CrowdError, Movement, SavedCrowd, Unit};
use maze_search::MovementOptions;
use numpy::{Element, IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::convert::{self, Any, Pairs, RowCol, is_point, row_col, whole};
use crate::errors::OrRaise;
use crate::lock::Lock;
use crate::maps::Array;
use crate::maze::{Maze, Numbers};
use crate::options::{self, Keywords};
use crate::scene::Scene;
use crate::{edits, floors, interrupt, memory};

type Inner = maze_agents::Crowd;

/// What a crowd takes for each cell, besides its maze.
const BYTES_PER_CELL: usize = 16;

/// A tick that Ctrl-C has left behind still holds the lock, and the next call waits for it.
#[pyclass(frozen, module = "gridtrail._native")]
pub struct Crowd {
    inner: Arc<Lock<Inner>>,
    size: Size,
    has_floors: bool,
    movement: Movement,
}

impl From<Inner> for Crowd {
    fn from(crowd: Inner) -> Self {
        Self {
            size: crowd.maze().size(),
            has_floors: crowd.maze().map().floor_count() > 1,
            movement: crowd.movement(),
            inner: Arc::new(Lock::new(crowd)),
        }
    }
}

fn unit_of(number: &Any<'_>) -> PyResult<Unit> {
    whole("unit", number).map(Unit::new)
}

/// `base`, with the options that are given in place of its own.
fn movement(keywords: &Keywords<'_>, base: Movement) -> PyResult<Movement> {
    let options: MovementOptions = options::search(keywords, |options| options)?;
    options.apply(base, None).or_raise()
}

fn set_cost(crowd: &mut Inner, cell: Point, cost: f64) -> Result<(), CrowdError> {
    if cost == f64::INFINITY { crowd.set_wall(cell, true) } else { crowd.set_cost(cell, cost) }
}

impl Crowd {
    /// `(row, col)` or, if there are floors, `(floor, row, col)`.
    fn point(&self, value: &Any<'_>) -> PyResult<Point> {
        match self.has_floors.then(|| value.extract()) {
            Some(Ok(place)) => {
                self.inner.briefly(value.py(), |crowd| floors::locate(crowd.maze().map(), place))
            }
            _ => convert::point(value),
        }
    }

    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Inner) -> Result<T, CrowdError> + Send,
    ) -> PyResult<T> {
        self.inner.briefly(py, work).or_raise()
    }

    /// Runs a tick, which searches about its budget of cells and at most one whole maze more.
    fn advance<T: Send + 'static>(&self, py: Python<'_>, tick: fn(&mut Inner) -> T) -> PyResult<T> {
        let (budget, units) = self.inner.briefly(py, |it| (it.budget(), it.units().len()));
        let cells =
            self.size.area().saturating_mul(units).min(budget.try_into().unwrap_or(usize::MAX));
        let crowd = self.inner.clone();
        interrupt::run(py, cells.max(self.size.area()), move |_| Ok(crowd.write(tick)))
    }

    /// Makes an edit of many cells. One that `is_refused` goes first, so that none is made.
    fn edit_all<T: Element + Copy>(
        &self,
        cells: &Numbers<'_>,
        values: &PyReadonlyArray1<'_, T>,
        is_refused: fn(&Inner, Point, T) -> bool,
        edit: fn(&mut Inner, Point, T) -> Result<(), CrowdError>,
    ) -> PyResult<()> {
        let edits = cells.as_slice()?.iter().zip(values.as_slice()?);
        let edits =
            edits.filter_map(|(&cell, &value)| Some((self.size.point_at(cell as usize)?, value)));
        let make = |crowd: &mut Inner| {
            let refused = edits.clone().find(|&(cell, value)| is_refused(crowd, cell, value));
            refused.into_iter().chain(edits).try_for_each(|(cell, value)| edit(crowd, cell, value))
        };
        cells.py().detach(|| self.inner.write(make)).or_raise()
    }
}

#[pymethods]
impl Crowd {
    #[new]
    fn new(maze: &Maze, options: &Keywords<'_>, seed: &Any<'_>) -> PyResult<Self> {
        let (py, movement, seed) =
            (seed.py(), movement(options, Movement::new())?, convert::seed(seed)?);
        let maze = maze.copy_maze(py)?;
        memory::check_room(maze.size().area() * BYTES_PER_CELL)?;
        Ok(py.detach(|| Inner::new(maze, movement)).or_raise()?.seed(seed).into())
    }

    #[staticmethod]
    fn load(py: Python<'_>, stored: &[u8]) -> PyResult<Self> {
        memory::check_room(stored.len().saturating_mul(BYTES_PER_CELL))?;
        let saved = py.detach(|| postcard::from_bytes::<SavedCrowd>(stored)).or_raise()?;
        py.detach(|| Inner::restore(saved)).or_raise().map(Self::from)
    }

    fn store<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let stored = py.detach(|| {
            postcard::to_allocvec(&self.inner.write(Inner::save).or_raise()?).or_raise()
        })?;
        Ok(PyBytes::new(py, &stored))
    }

    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        memory::check_room(self.size.area() * BYTES_PER_CELL)?;
        Ok(py.detach(|| self.inner.read(Clone::clone)).into())
    }

    fn prepare(&self, options: &Keywords<'_>) -> PyResult<Option<u64>> {
        let (movement, crowd) = (movement(options, self.movement)?, self.inner.clone());
        interrupt::run(options.py(), self.size.area(), move |_| {
            Ok(crowd.write(|crowd| crowd.prepare(movement)).or_raise()?.over_budget())
        })
    }

    fn budget(&self, py: Python<'_>) -> u64 {
        self.inner.briefly(py, |crowd| crowd.budget())
    }

    fn set_budget(&self, py: Python<'_>, work: Option<Any<'_>>) -> PyResult<()> {
        let count = |work: Any<'_>| {
            if work.eq(f64::INFINITY)? { Ok(u64::MAX) } else { whole("budget", &work) }
        };
        let work = work.map(count).transpose()?;
        self.inner.briefly(py, |crowd| crowd.set_budget(work));
        Ok(())
    }

    fn add(&self, cell: &Any<'_>, options: &Keywords<'_>) -> PyResult<u64> {
        let (py, cell, movement) =
            (cell.py(), self.point(cell)?, movement(options, self.movement)?);
        self.with(py, |crowd| crowd.add_with(cell, movement)).map(Unit::number)
    }

    fn remove(&self, unit: &Any<'_>) -> PyResult<()> {
        let (py, unit) = (unit.py(), unit_of(unit)?);
        self.with(py, |crowd| crowd.remove(unit))
    }

    fn set_goal(&self, unit: &Any<'_>, goal: Option<Any<'_>>) -> PyResult<()> {
        let (py, unit, goal) =
            (unit.py(), unit_of(unit)?, goal.map(|goal| self.point(&goal)).transpose()?);
        self.with(py, |crowd| crowd.set_goal(unit, goal))
    }

    fn hold(&self, unit: &Any<'_>, held: bool) -> PyResult<()> {
        let (py, unit) = (unit.py(), unit_of(unit)?);
        self.with(py, |crowd| crowd.hold(unit, held))
    }

    fn tick(&self, py: Python<'_>) -> PyResult<Vec<(u64, RowCol)>> {
        self.advance(py, |crowd| {
            crowd.tick().iter().map(|go| (go.unit.number(), row_col(go.to))).collect()
        })
    }

    fn step(&self, py: Python<'_>) -> PyResult<usize> {
        self.advance(py, |crowd| crowd.tick().len())
    }

    fn units(&self, py: Python<'_>) -> Vec<u64> {
        self.inner.briefly(py, |crowd| crowd.units().map(Unit::number).collect())
    }

    fn positions(&self, py: Python<'_>) -> Pairs {
        self.inner.briefly(py, |crowd| crowd.positions().collect())
    }

    fn unit_at(&self, cell: &Any<'_>) -> PyResult<Option<u64>> {
        let (py, cell) = (cell.py(), self.point(cell)?);
        Ok(self.inner.briefly(py, |crowd| crowd.unit_at(cell)).map(Unit::number))
    }

    fn goal(&self, unit: &Any<'_>) -> PyResult<Option<RowCol>> {
        let (py, unit) = (unit.py(), unit_of(unit)?);
        Ok(self.with(py, |crowd| crowd.goal(unit))?.map(row_col))
    }

    fn position(&self, unit: &Any<'_>) -> PyResult<RowCol> {
        let (py, unit) = (unit.py(), unit_of(unit)?);
        self.with(py, |crowd| crowd.position(unit)).map(row_col)
    }

    fn status(&self, unit: &Any<'_>) -> PyResult<String> {
        let (py, unit) = (unit.py(), unit_of(unit)?);
        Ok(self.with(py, |crowd| crowd.status(unit))?.to_string())
    }

    fn maze(&self, py: Python<'_>) -> PyResult<Maze> {
        py.detach(|| self.inner.read(|crowd| crowd.maze().map().try_clone()))
            .or_raise()
            .map(Maze::from)
    }

    fn shape(&self) -> (usize, usize) {
        convert::shape(self.size)
    }

    fn numbers<'py>(&self, cells: &Any<'py>) -> PyResult<(Bound<'py, PyArray1<i64>>, bool)> {
        let points = match is_point(cells) {
            true => vec![self.point(cells)?],
            false => convert::points_by(cells, |cell| self.point(cell))?,
        };
        let numbers: PyResult<Vec<_>> =
            points.into_iter().map(|it| edits::number(self.size, it)).collect();
        Ok((numbers?.into_pyarray(cells.py()), is_point(cells)))
    }

    fn set_walls(&self, cells: Numbers<'_>, walls: PyReadonlyArray1<'_, u8>) -> PyResult<()> {
        let is_refused = |crowd: &Inner, cell, wall| match wall {
            0 => crowd.maze().map().height_at(cell).is_some_and(f64::is_nan),
            _ => crowd.unit_at(cell).is_some(),
        };
        self.edit_all(&cells, &walls, is_refused, |crowd, cell, wall| {
            crowd.set_wall(cell, wall != 0)
        })
    }

    fn set_costs(&self, cells: Numbers<'_>, costs: PyReadonlyArray1<'_, f64>) -> PyResult<()> {
        let is_refused = |crowd: &Inner, cell, cost| match cost {
            f64::INFINITY => crowd.unit_at(cell).is_some(),
            _ => crowd.maze().map().check_cost(cell, cost).is_err(),
        };
        self.edit_all(&cells, &costs, is_refused, set_cost)
    }

    fn set_areas(&self, cells: Numbers<'_>, areas: PyReadonlyArray1<'_, u8>) -> PyResult<()> {
        let is_refused = |crowd: &Inner, cell, area| crowd.check_area(cell, area).is_err();
        self.edit_all(&cells, &areas, is_refused, Inner::set_area)
    }

    fn set_heights(&self, cells: Numbers<'_>, heights: PyReadonlyArray1<'_, f64>) -> PyResult<()> {
        let is_refused = |crowd: &Inner, cell, height: f64| {
            height.abs() > Map::MAX_HEIGHT || height.is_nan() && crowd.unit_at(cell).is_some()
        };
        self.edit_all(&cells, &heights, is_refused, Inner::set_height)
    }

    /// Updates a copy of its maze, and takes the walls and the costs of that.
    fn update(
        &self,
        py: Python<'_>,
        walls: Option<&Array<'_>>,
        costs: Option<&Array<'_>>,
        nodata: Option<f64>,
    ) -> PyResult<()> {
        let edited = self.maze(py)?;
        edited.update(py, walls, costs, nodata)?;
        let take = |crowd: &mut Inner, new: &Map| {
            let buried =
                new.size().points().find(|&at| new.is_wall(at) && crowd.unit_at(at).is_some());
            for cell in buried.into_iter().chain(new.size().points()) {
                crowd.set_wall(cell, new.is_wall(cell))?;
                if let Some(cost) =
                    new.cost(cell).filter(|&it| Some(it) != crowd.maze().map().cost(cell))
                {
                    crowd.set_cost(cell, cost)?;
                }
            }
            Ok::<(), CrowdError>(())
        };
        let new = edited.copy_map(py)?;
        py.detach(|| self.inner.write(|crowd| take(crowd, &new))).or_raise()
    }

    fn set_thin_wall(&self, a: &Any<'_>, b: &Any<'_>, wall: bool, one_way: bool) -> PyResult<()> {
        let set = if one_way { Inner::set_one_way_wall } else { Inner::set_thin_wall };
        let (py, a, b) = (a.py(), self.point(a)?, self.point(b)?);
        self.with(py, |crowd| set(crowd, a, b, wall))
    }

    /// `cost` is a scale and an extra. With none, it removes the edge.
    fn set_edge_cost(
        &self,
        a: &Any<'_>,
        b: &Any<'_>,
        cost: Option<[f64; 2]>,
        one_way: bool,
    ) -> PyResult<()> {
        let (py, a, b) = (a.py(), self.point(a)?, self.point(b)?);
        self.with(py, |crowd| match (cost.map(edits::edge), one_way) {
            (Some(cost), true) => crowd.set_one_way_edge_cost(a, b, cost),
            (Some(cost), false) => crowd.set_edge_cost(a, b, cost),
            (None, true) => crowd.remove_one_way_edge_cost(a, b),
            (None, false) => crowd.remove_edge_cost(a, b),
        })
    }

    fn set_edge_costs(
        &self,
        direction: &Any<'_>,
        scales: PyReadonlyArray1<'_, f64>,
        extras: PyReadonlyArray1<'_, f64>,
    ) -> PyResult<()> {
        let way = convert::direction("direction", direction)?;
        let edges = edits::edges(self.size, scales.as_slice()?, extras.as_slice()?)?;
        direction
            .py()
            .detach(|| self.inner.write(|crowd| crowd.set_edge_costs(way, &edges)))
            .or_raise()
    }

    fn add_portal(&self, a: &Any<'_>, b: &Any<'_>, cost: f64, one_way: bool) -> PyResult<()> {
        let join = if one_way { Portal::one_way } else { Portal::two_way };
        let portal = join(self.point(a)?, self.point(b)?).with_cost(cost);
        self.with(a.py(), |crowd| crowd.add_portal(portal))
    }

    fn remove_portal(&self, a: &Any<'_>, b: &Any<'_>) -> PyResult<bool> {
        let (py, a, b) = (a.py(), self.point(a)?, self.point(b)?);
        self.with(py, |crowd| crowd.remove_portal(a, b))
    }

    fn scene(&self, py: Python<'_>) -> Scene {
        self.inner.briefly(py, |crowd| {
            Scene::of(crowd.maze().size(), |scene| {
                crowd.maze().map().draw(scene);
                crowd.draw(scene);
            })
        })
    }
}
