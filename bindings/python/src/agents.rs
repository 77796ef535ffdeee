//! A whole plan for many agents.

use maze_agents::{Agent, Outcome};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{self, Any, Pairs, points};
use crate::errors::OrRaise;
use crate::maze::Maze;
use crate::{interrupt, memory};

/// The work between two looks at the clock and for Ctrl-C: some tens of milliseconds.
const BUDGET: u64 = 50_000;
/// What a plan's graph takes for each open cell, while its lists grow.
const PLAN_BYTES_PER_CELL: usize = 64;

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
