//! Units that walk one maze, a tick at a time.

use std::sync::Arc;

use maze_agents::{CrowdError, Movement, SavedCrowd, Unit};
use maze_search::MovementOptions;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::convert::{self, Any, Pairs, RowCol, row_col, whole};
use crate::editor::{Editor, Owner};
use crate::errors::OrRaise;
use crate::lock::Lock;
use crate::maze::MapOwner;
use crate::maze::Maze;
use crate::options::{self, Keywords};
use crate::scene::Scene;
use crate::{interrupt, memory};

type Inner = maze_agents::Crowd;

/// What a crowd takes for each cell, besides its maze.
const BYTES_PER_CELL: usize = 16;

/// A tick that Ctrl-C has left behind still holds the lock, and the next call waits for it.
#[pyclass(frozen, module = "gridtrail._native")]
pub struct Crowd {
    inner: Arc<Lock<Inner>>,
    editor: Editor,
    movement: Movement,
}

impl From<Inner> for Crowd {
    fn from(crowd: Inner) -> Self {
        let (size, has_floors) = (crowd.maze().size(), crowd.maze().map().floor_count() > 1);
        let (movement, inner) = (crowd.movement(), Arc::new(Lock::new(crowd)));
        let editor = Editor { owner: Owner::Crowd(inner.clone()), size, has_floors };
        Self { inner, editor, movement }
    }
}

fn unit_of(number: &Any<'_>) -> PyResult<Unit> {
    whole("unit", number).map(Unit::new)
}

/// `base`, with the options that are given in place of its own.
fn movement(keywords: &Keywords<'_>, owner: &impl MapOwner, base: Movement) -> PyResult<Movement> {
    let options: MovementOptions = options::search(keywords, owner, |options| options)?;
    options.apply(base, None).or_raise()
}

impl Crowd {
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
        let cells = self
            .editor
            .size
            .area()
            .saturating_mul(units)
            .min(budget.try_into().unwrap_or(usize::MAX));
        let crowd = self.inner.clone();
        interrupt::run(py, cells.max(self.editor.size.area()), move |_| Ok(crowd.write(tick)))
    }
}

#[pymethods]
impl Crowd {
    #[new]
    fn new(maze: &Maze, options: &Keywords<'_>, seed: &Any<'_>) -> PyResult<Self> {
        let (py, movement, seed) =
            (seed.py(), movement(options, &*maze.0, Movement::new())?, convert::seed(seed)?);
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
        memory::check_room(self.editor.size.area() * BYTES_PER_CELL)?;
        Ok(py.detach(|| self.inner.read(Clone::clone)).into())
    }

    fn prepare(&self, options: &Keywords<'_>) -> PyResult<Option<u64>> {
        let (movement, crowd) =
            (movement(options, &self.editor, self.movement)?, self.inner.clone());
        interrupt::run(options.py(), self.editor.size.area(), move |_| {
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
            (cell.py(), self.editor.point(cell)?, movement(options, &self.editor, self.movement)?);
        self.with(py, |crowd| crowd.add_with(cell, movement)).map(Unit::number)
    }

    fn remove(&self, unit: &Any<'_>) -> PyResult<()> {
        let (py, unit) = (unit.py(), unit_of(unit)?);
        self.with(py, |crowd| crowd.remove(unit))
    }

    fn set_goal(&self, unit: &Any<'_>, goal: Option<Any<'_>>) -> PyResult<()> {
        let (py, unit, goal) =
            (unit.py(), unit_of(unit)?, goal.map(|goal| self.editor.point(&goal)).transpose()?);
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

    fn units(&self, py: Python<'_>) -> Vec<u64> {
        self.inner.briefly(py, |crowd| crowd.units().map(Unit::number).collect())
    }

    fn positions(&self, py: Python<'_>) -> Pairs {
        self.inner.briefly(py, |crowd| crowd.positions().collect())
    }

    fn unit_at(&self, cell: &Any<'_>) -> PyResult<Option<u64>> {
        let (py, cell) = (cell.py(), self.editor.point(cell)?);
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

    fn editor(&self) -> Editor {
        self.editor.clone()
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
