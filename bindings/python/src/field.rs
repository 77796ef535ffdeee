//! A distance field, as arrays.

use std::sync::Arc;

use grid_core::Point;
use maze_search::{FieldOptions, FieldQuery};
use numpy::ndarray::Array3;
use numpy::{IntoPyArray, PyArray2, PyArray3};
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use crate::convert::{Any, number, point, point_or_points, shape};
use crate::errors::OrRaise;
use crate::lock::Lock;
use crate::maze::{Maze, Shared};
use crate::options::{self, Keywords};
use crate::{interrupt, memory};

/// What a field takes for each state that it reaches, with some to spare.
const BYTES_PER_STATE: usize = 16;

#[pyclass(frozen, module = "gridtrail._native")]
pub struct Field {
    /// It is locked before the maze.
    field: Arc<Lock<maze_search::Field>>,
    shared: Arc<Shared>,
}

type Steps<'py> = PyResult<Bound<'py, PyArray3<i32>>>;

impl Field {
    /// For each cell, what to add to it to get the `next` one.
    fn steps<'py>(
        &self,
        py: Python<'py>,
        next: impl Fn(&maze_search::Field, Point) -> Option<Point> + Sync,
    ) -> Steps<'py> {
        let (rows, cols) = shape(self.shared.size);
        let mut steps = memory::list(rows * cols * 2)?;
        let steps = py.detach(|| {
            steps.resize(rows * cols * 2, 0);
            self.field.read(|field| {
                for (point, _) in field.reached() {
                    let step = next(field, point).unwrap_or(point) - point;
                    let at = 2 * (point.y as usize * cols + point.x as usize);
                    (steps[at], steps[at + 1]) = (step.dy as i32, step.dx as i32);
                }
            });
            Array3::from_shape_vec((rows, cols, 2), steps).expect("each cell has a step")
        });
        Ok(steps.into_pyarray(py))
    }
}

#[pymethods]
impl Field {
    #[new]
    fn new(
        maze: &Maze,
        sources: &Any<'_>,
        outward: bool,
        options: &Keywords<'_>,
        resolution: Option<f64>,
    ) -> PyResult<Self> {
        let begin = if outward { FieldQuery::outward_from } else { FieldQuery::toward };
        let query = match sources.cast::<PyMapping>() {
            Ok(values) => values.items()?.iter().try_fold(begin(Vec::new()), |query, item| {
                let (source, value) = item.extract()?;
                PyResult::Ok(query.source(point(&source)?, number("a source's value", &value)?))
            })?,
            Err(_) => begin(point_or_points(sources)?),
        };
        let (py, shared) = (options.py(), maze.0.clone());
        let options = options::search(options, |it: &FieldOptions| &it.movement)?;
        let query = options.apply(query, resolution).or_raise()?;
        interrupt::run(py, shared.size.area(), move |_| {
            let field = shared.with_searcher(|searcher| {
                let field = shared.maze.read(|maze| searcher.field(maze, &query)).or_raise()?;
                memory::check_room(field.reached().count() * BYTES_PER_STATE)?;
                PyResult::Ok(field.clone())
            });
            Ok(Self { field: Arc::new(Lock::new(field?)), shared })
        })
    }

    fn repair(&self, py: Python<'_>) -> PyResult<()> {
        let (field, shared) = (self.field.clone(), self.shared.clone());
        interrupt::run(py, shared.size.area(), move |_| {
            shared.with_searcher(|searcher| {
                field
                    .write(|field| shared.maze.read(|maze| searcher.repair(maze, field)))
                    .or_raise()
            })
        })
    }

    fn distances<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let distances = py.detach(|| {
            let mut distances = memory::array(self.shared.size, |_| f64::INFINITY)?;
            self.field.read(|field| {
                for (point, distance) in field.reached() {
                    distances[[point.y as usize, point.x as usize]] = distance;
                }
            });
            PyResult::Ok(distances)
        });
        Ok(distances?.into_pyarray(py))
    }

    fn toward<'py>(&self, py: Python<'py>) -> Steps<'py> {
        self.steps(py, maze_search::Field::next_toward)
    }

    fn away<'py>(&self, py: Python<'py>) -> Steps<'py> {
        self.steps(py, |field, point| Some(self.shared.size.wrap(point + field.step_away(point)?)))
    }
}
