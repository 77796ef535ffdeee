//! Many units on one maze: a whole plan, or a tick at a time.

use maze_agents::{Agent, Outcome, Unit};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{Any, Pairs, RowCol, choice, point, points, row_col, whole};
use crate::errors::OrRaise;
use crate::interrupt;
use crate::maze::Maze;
use crate::scene::Scene;

/// The work between two looks at the clock and for Ctrl-C: some tens of milliseconds.
const BUDGET: u64 = 50_000;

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
        let (shared, seed) = (maze.0.clone(), whole("seed", seed)?);
        interrupt::run(py, shared.size.area().saturating_mul(agents.len()), move |_| {
            Ok(Self(maze_agents::Planner::new(&shared.read(), &agents).or_raise()?.seed(seed)))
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

#[pyclass(module = "gridtrail._native")]
pub struct Crowd(maze_agents::Crowd);

fn unit_of(number: &Any<'_>) -> PyResult<Unit> {
    whole("unit", number).map(Unit::new)
}

#[pymethods]
impl Crowd {
    #[new]
    fn new(maze: &Maze, diagonals: &Any<'_>, seed: &Any<'_>) -> PyResult<Self> {
        let (py, diagonals) = (seed.py(), choice("diagonals", diagonals)?);
        let crowd = py.detach(|| maze_agents::Crowd::new(maze.0.read().clone(), diagonals));
        Ok(Self(crowd.or_raise()?.seed(whole("seed", seed)?)))
    }

    fn __deepcopy__(&self, _memo: &Any<'_>) -> Self {
        Self(self.0.clone())
    }

    fn add(&mut self, cell: &Any<'_>) -> PyResult<u64> {
        self.0.add(point(cell)?).or_raise().map(Unit::number)
    }

    fn remove(&mut self, unit: &Any<'_>) -> PyResult<()> {
        self.0.remove(unit_of(unit)?).or_raise()
    }

    fn set_goal(&mut self, unit: &Any<'_>, goal: Option<Any<'_>>) -> PyResult<()> {
        self.0.set_goal(unit_of(unit)?, goal.as_ref().map(point).transpose()?).or_raise()
    }

    fn tick(&mut self, py: Python<'_>) -> Vec<(u64, RowCol)> {
        py.detach(|| self.0.tick().iter().map(|go| (go.unit.number(), row_col(go.to))).collect())
    }

    fn units(&self) -> Vec<u64> {
        self.0.units().map(Unit::number).collect()
    }

    fn unit_at(&self, cell: &Any<'_>) -> PyResult<Option<u64>> {
        Ok(self.0.unit_at(point(cell)?).map(Unit::number))
    }

    fn goal(&self, unit: &Any<'_>) -> PyResult<Option<RowCol>> {
        Ok(self.0.goal(unit_of(unit)?).or_raise()?.map(row_col))
    }

    fn position(&self, unit: &Any<'_>) -> PyResult<RowCol> {
        self.0.position(unit_of(unit)?).or_raise().map(row_col)
    }

    fn status(&self, unit: &Any<'_>) -> PyResult<String> {
        Ok(self.0.status(unit_of(unit)?).or_raise()?.to_string())
    }

    fn set_wall(&mut self, cell: &Any<'_>, wall: bool) -> PyResult<()> {
        self.0.set_wall(point(cell)?, wall).or_raise()
    }

    fn set_cost(&mut self, cell: &Any<'_>, cost: f64) -> PyResult<()> {
        self.0.set_cost(point(cell)?, cost).or_raise()
    }

    fn scene(&self) -> Scene {
        Scene::of(self.0.maze().size(), |scene| {
            self.0.maze().map().draw(scene);
            self.0.draw(scene);
        })
    }
}
