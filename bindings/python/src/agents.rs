//! Many units on one maze: a whole plan, or a tick at a time.

use std::sync::Arc;

use maze_agents::{Agent, Outcome, Unit};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{self, Any, Pairs, RowCol, choice, point, points, row_col, whole};
use crate::errors::OrRaise;
use crate::lock::Lock;
use crate::maze::Maze;
use crate::scene::Scene;
use crate::{interrupt, memory};

/// The work between two looks at the clock and for Ctrl-C: some tens of milliseconds.
const BUDGET: u64 = 50_000;
/// What a plan's graph takes for each open cell, while its lists grow.
const PLAN_BYTES_PER_CELL: usize = 64;
/// What a crowd takes for each cell, besides its maze.
const CROWD_BYTES_PER_CELL: usize = 9;
/// A tick seldom searches more than one cell in so many for each unit.
const CELLS_PER_SEARCHED: usize = 64;

#[pyclass(module = "gridtrail._native")]
pub struct Planner(maze_agents::Planner);

#[pymethods]
impl Planner {
    #[new]
    fn new(maze: &Maze, starts: &Any<'_>, goals: &Any<'_>, seed: &Any<'_>) -> PyResult<Self> {
        let (py, starts, goals) = (seed.py(), points(starts)?, points(goals)?);
        if starts.len() != goals.len() {
            let (starts, goals) = (starts.len(), goals.len());
            let refusal = format!("there are {starts} starts but {goals} goals");
            return Err(PyValueError::new_err(refusal));
        }
        let agents = Vec::from_iter(starts.into_iter().zip(goals).map(|(a, b)| Agent::new(a, b)));
        let (shared, seed) = (maze.0.clone(), convert::seed(seed)?);
        interrupt::run(py, shared.size.area().saturating_mul(agents.len()), move |_| {
            shared.maze.read(|maze| {
                let open = maze.size().area() - maze.map().walls().count();
                // Two bits for each agent on each cell, up to the limit past which it refuses.
                let distances = (open.saturating_mul(agents.len()) / 4).min(1 << 31);
                memory::check_room(
                    open.saturating_mul(PLAN_BYTES_PER_CELL).saturating_add(distances),
                )?;
                Ok(Self(maze_agents::Planner::new(maze, &agents).or_raise()?.seed(seed)))
            })
        })
    }

    /// Works for a moment, and says whether the search has come to an end.
    fn solve(&mut self, py: Python<'_>) -> bool {
        py.detach(|| self.0.solve(BUDGET)) != Outcome::OutOfBudget
    }

    /// Works for a moment, and says whether there may be more to gain.
    fn improve(&mut self, py: Python<'_>) -> bool {
        py.detach(|| self.0.improve(BUDGET)).is_some_and(|cost| cost > self.0.lower_bound())
    }

    /// In the order of the fields of Python's `Plan`.
    fn plan(&self) -> Option<(Vec<Pairs>, u64, u64, usize)> {
        let plan = self.0.plan()?;
        let paths = plan.paths().iter().map(|path| path.iter().copied().collect()).collect();
        Some((paths, plan.sum_of_costs(), plan.lower_bound(), plan.makespan()))
    }
}

/// A tick that Ctrl-C has left behind still holds the lock, and the next call waits for it.
#[pyclass(frozen, module = "gridtrail._native")]
pub struct Crowd(Arc<Lock<maze_agents::Crowd>>);

impl From<maze_agents::Crowd> for Crowd {
    fn from(crowd: maze_agents::Crowd) -> Self {
        Self(Arc::new(Lock::new(crowd)))
    }
}

fn unit_of(number: &Any<'_>) -> PyResult<Unit> {
    whole("unit", number).map(Unit::new)
}

#[pymethods]
impl Crowd {
    #[new]
    fn new(maze: &Maze, diagonals: &Any<'_>, seed: &Any<'_>) -> PyResult<Self> {
        let (py, diagonals) =
            (seed.py(), choice::<maze_search::Diagonals>("diagonals", diagonals)?);
        let (maze, seed) = (maze.copy_maze(py)?, convert::seed(seed)?);
        memory::check_room(maze.size().area() * CROWD_BYTES_PER_CELL)?;
        Ok(py.detach(|| maze_agents::Crowd::new(maze, diagonals)).or_raise()?.seed(seed).into())
    }

    fn __deepcopy__(&self, memo: &Any<'_>) -> Self {
        memo.py().detach(|| self.0.read(Clone::clone)).into()
    }

    fn add(&self, cell: &Any<'_>) -> PyResult<u64> {
        let (py, cell) = (cell.py(), point(cell)?);
        self.0.briefly(py, |crowd| crowd.add(cell)).or_raise().map(Unit::number)
    }

    fn remove(&self, unit: &Any<'_>) -> PyResult<()> {
        let (py, unit) = (unit.py(), unit_of(unit)?);
        self.0.briefly(py, |crowd| crowd.remove(unit)).or_raise()
    }

    fn set_goal(&self, unit: &Any<'_>, goal: Option<Any<'_>>) -> PyResult<()> {
        let (py, unit, goal) = (unit.py(), unit_of(unit)?, goal.as_ref().map(point).transpose()?);
        self.0.briefly(py, |crowd| crowd.set_goal(unit, goal)).or_raise()
    }

    fn tick(&self, py: Python<'_>) -> PyResult<Vec<(u64, RowCol)>> {
        let (cells, units) = self.0.briefly(py, |it| (it.maze().size().area(), it.units().len()));
        let crowd = self.0.clone();
        interrupt::run(py, cells.saturating_mul(units) / CELLS_PER_SEARCHED, move |_| {
            crowd.write(|crowd| {
                Ok(crowd.tick().iter().map(|go| (go.unit.number(), row_col(go.to))).collect())
            })
        })
    }

    fn units(&self, py: Python<'_>) -> Vec<u64> {
        self.0.briefly(py, |crowd| crowd.units().map(Unit::number).collect())
    }

    fn unit_at(&self, cell: &Any<'_>) -> PyResult<Option<u64>> {
        let (py, cell) = (cell.py(), point(cell)?);
        Ok(self.0.briefly(py, |crowd| crowd.unit_at(cell)).map(Unit::number))
    }

    fn goal(&self, unit: &Any<'_>) -> PyResult<Option<RowCol>> {
        let (py, unit) = (unit.py(), unit_of(unit)?);
        Ok(self.0.briefly(py, |crowd| crowd.goal(unit)).or_raise()?.map(row_col))
    }

    fn position(&self, unit: &Any<'_>) -> PyResult<RowCol> {
        let (py, unit) = (unit.py(), unit_of(unit)?);
        self.0.briefly(py, |crowd| crowd.position(unit)).or_raise().map(row_col)
    }

    fn status(&self, unit: &Any<'_>) -> PyResult<String> {
        let (py, unit) = (unit.py(), unit_of(unit)?);
        Ok(self.0.briefly(py, |crowd| crowd.status(unit)).or_raise()?.to_string())
    }

    fn set_wall(&self, cell: &Any<'_>, wall: bool) -> PyResult<()> {
        let (py, cell) = (cell.py(), point(cell)?);
        self.0.briefly(py, |crowd| crowd.set_wall(cell, wall)).or_raise()
    }

    fn set_cost(&self, cell: &Any<'_>, cost: f64) -> PyResult<()> {
        let (py, cell) = (cell.py(), point(cell)?);
        self.0.briefly(py, |crowd| match cost {
            f64::INFINITY => crowd.set_wall(cell, true).or_raise(),
            _ => crowd.set_cost(cell, cost).or_raise(),
        })
    }

    fn scene(&self, py: Python<'_>) -> Scene {
        self.0.briefly(py, |crowd| {
            Scene::of(crowd.maze().size(), |scene| {
                crowd.maze().map().draw(scene);
                crowd.draw(scene);
            })
        })
    }
}
