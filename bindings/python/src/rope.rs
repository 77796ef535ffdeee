//! The rope.

use pyo3::prelude::*;
use rope_sim::Commands;

use crate::convert::{Any, Pairs, choice, direction, points, whole};
use crate::errors::OrRaise;
use crate::interrupt;

/// Does `work` on the commands, whose time follows their number times the knots.
fn follow<T: Send + 'static>(
    text: String,
    knots: &Any<'_>,
    work: fn(&Commands, usize) -> Result<T, rope_sim::RopeError>,
) -> PyResult<T> {
    let (py, knots) = (knots.py(), whole("knots", knots)?);
    // A byte of text is far less work than a cell of a maze.
    interrupt::run(py, text.len().saturating_mul(knots) / 64, move |_| {
        work(&text.parse().or_raise()?, knots).or_raise()
    })
}

#[pyfunction]
pub fn tail_visits(text: String, knots: &Any<'_>) -> PyResult<u64> {
    follow(text, knots, Commands::tail_visits)
}

/// In the order of the fields of Python's `Trail`.
#[pyfunction]
pub fn tail_trail(text: String, knots: &Any<'_>) -> PyResult<(u64, Pairs, Pairs)> {
    follow(text, knots, |commands, knots| {
        let trail = commands.tail_trail(knots)?;
        let knots = trail.rope().knots().iter().copied();
        Ok((trail.visits(), trail.corners().collect(), knots.collect()))
    })
}

#[pyclass(module = "gridtrail._native")]
pub struct Rope(rope_sim::Rope);

#[pymethods]
impl Rope {
    #[new]
    fn new(knots: &Any<'_>, follow: &Any<'_>) -> PyResult<Self> {
        let rope = match knots.try_iter() {
            Ok(cells) => rope_sim::Rope::from_knots(points(&cells)?),
            Err(_) => rope_sim::Rope::new(whole("knots", knots)?),
        };
        Ok(Self(rope.or_raise()?.follow(choice("follow", follow)?)))
    }

    fn step(&mut self, way: &Any<'_>) -> PyResult<usize> {
        Ok(self.0.step(direction("direction", way)?))
    }

    fn knots(&self) -> Pairs {
        self.0.knots().iter().copied().collect()
    }
}
